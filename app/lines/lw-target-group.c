#include "lines/lw-target-group.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-format-list.h"
#include "dialogs/lw-option-control.h"
#include "files/lw-export-memory.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

struct _LwTargetGroup
{
  AdwPreferencesGroup parent_instance;

  GtkDropDown *format_list;
  AdwActionRow *folder_row;
  AdwExpanderRow *options_row;

  char *stem;
  char *folder; /* %NULL until one is chosen */
  LwSettings *settings;
  GPtrArray *controls;
};

G_DEFINE_FINAL_TYPE (LwTargetGroup, lw_target_group, ADW_TYPE_PREFERENCES_GROUP)

static char *
dup_folder (LwTargetGroup *self)
{
  return self->folder != NULL
           ? g_strdup (self->folder)
           : g_strconcat (self->stem, "-", lw_format_list_get (self->format_list)->id, NULL);
}

static void
update (LwTargetGroup *self)
{
  g_autofree char *folder = dup_folder (self);
  g_autofree char *name = g_filename_display_name (folder);

  adw_action_row_set_subtitle (self->folder_row, name);
  g_signal_emit_by_name (self, "changed");
}

static void
on_option_changed (LwOptionControl *control, LwTargetGroup *self)
{
  lw_settings_set (self->settings, lw_option_control_get_option (control)->name,
                   lw_option_control_get_value (control), NULL);
  update (self);
}

/* Takes @settings. */
static void
show_options (LwTargetGroup *self, LwSettings *settings)
{
  while (self->controls->len > 0)
    {
      GtkWidget *control = g_ptr_array_steal_index (self->controls, self->controls->len - 1);

      g_signal_handlers_disconnect_by_data (control, self);
      adw_expander_row_remove (self->options_row,
                               gtk_widget_get_ancestor (control, ADW_TYPE_ACTION_ROW));
    }

  g_clear_pointer (&self->settings, lw_settings_free);
  self->settings = settings;
  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      LwOptionControl *control = lw_option_control_new (lw_settings_get_option (settings, i), TRUE);

      lw_option_control_load (control, settings);
      g_signal_connect (control, "changed", G_CALLBACK (on_option_changed), self);
      g_signal_connect_swapped (control, "checked", G_CALLBACK (update), self);
      g_ptr_array_add (self->controls, control);
      adw_expander_row_add_row (self->options_row, lw_option_row_new (control));
    }

  gtk_widget_set_visible (GTK_WIDGET (self->options_row), self->controls->len > 0);
  update (self);
}

static void
on_format_changed (LwTargetGroup *self)
{
  show_options (self, lw_export_recall (lw_format_list_get (self->format_list)));
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths)
{
  LwTargetGroup *self = LW_TARGET_GROUP (owner);

  lw_set_string (&self->folder, paths[0]);
  update (self);
}

static void
choose_folder (LwTargetGroup *self)
{
  g_autofree char *folder = dup_folder (self);

  lw_choose_folder (GTK_WIDGET (self), _ ("Folder to Write To"), folder, on_folder_chosen);
}

static void
ask_for_removal (LwTargetGroup *self)
{
  g_signal_emit_by_name (self, "removed");
}

void
lw_target_group_load (LwTargetGroup *self, const LwEpisodeTarget *target)
{
  g_autofree char *usual = NULL;

  lw_format_list_set (self->format_list, target->format);
  usual = dup_folder (self);
  if (!g_str_equal (usual, target->folder))
    self->folder = g_strdup (target->folder);
  show_options (self, lw_settings_copy (target->settings));
}

LwEpisodeTarget *
lw_target_group_dup_target (LwTargetGroup *self)
{
  g_autofree char *folder = dup_folder (self);

  for (guint i = 0; i < self->controls->len; i++)
    if (!lw_option_control_is_valid (self->controls->pdata[i]))
      return NULL;

  return lw_episode_target_new (lw_format_list_get (self->format_list), self->settings, folder);
}

static void
lw_target_group_finalize (GObject *object)
{
  LwTargetGroup *self = LW_TARGET_GROUP (object);

  g_free (self->stem);
  g_free (self->folder);
  lw_settings_free (self->settings);
  g_ptr_array_unref (self->controls);

  G_OBJECT_CLASS (lw_target_group_parent_class)->finalize (object);
}

static void
lw_target_group_class_init (LwTargetGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_target_group_finalize;

  g_signal_new ("changed", LW_TYPE_TARGET_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("removed", LW_TYPE_TARGET_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-target-group.ui");
  gtk_widget_class_bind_template_child (widget_class, LwTargetGroup, format_list);
  gtk_widget_class_bind_template_child (widget_class, LwTargetGroup, folder_row);
  gtk_widget_class_bind_template_child (widget_class, LwTargetGroup, options_row);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, ask_for_removal);
}

static void
lw_target_group_init (LwTargetGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lw_format_list_fill (self->format_list);
  self->controls = g_ptr_array_new ();
}

LwTargetGroup *
lw_target_group_new (const LwFormat *format, const char *stem)
{
  LwTargetGroup *self = g_object_new (LW_TYPE_TARGET_GROUP, NULL);

  self->stem = g_strdup (stem);
  lw_format_list_set (self->format_list, format);
  g_signal_connect_object (self->format_list, "notify::selected", G_CALLBACK (on_format_changed),
                           self, G_CONNECT_SWAPPED);
  on_format_changed (self);

  return self;
}
