#include "dialogs/lw-mapping-dialog.h"

#include "bake/rig/lw-rig-file.h"
#include "dialogs/lw-choosers.h"
#include "lw-accessible.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "workspace/lw-clip-edits.h"

struct _LwMappingDialog
{
  AdwWindow parent_instance;

  GtkBox *rows;
  GtkStringList *sources;

  LwClip *clip;
  char *path; /* of the mapping file that is being edited, or %NULL for a preset */
};

G_DEFINE_FINAL_TYPE (LwMappingDialog, lw_mapping_dialog, ADW_TYPE_WINDOW)

static void
on_remove (GtkWidget *button, LwMappingDialog *self)
{
  gtk_box_remove (self->rows, gtk_widget_get_parent (button));
}

static GtkWidget *
add_cell (GtkWidget *row, GtkWidget *cell, const char *label)
{
  lw_control_set_name (cell, label);
  gtk_box_append (GTK_BOX (row), cell);

  return cell;
}

/* A row's cells are its source, its target, its weight and a button. */
static void
add_row (const char *source, const char *target, double weight, gpointer data)
{
  LwMappingDialog *self = data;
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  guint position = 0;
  const char *listed;
  GtkWidget *cell;

  while ((listed = gtk_string_list_get_string (self->sources, position)) != NULL
         && !g_str_equal (listed, source))
    position++;

  /* A file may name any of the document's curves. */
  if (listed == NULL)
    gtk_string_list_append (self->sources, source);

  add_cell (row,
            g_object_new (GTK_TYPE_DROP_DOWN, "model", self->sources, "selected", position,
                          "width-request", 190, NULL),
            _ ("Source"));
  add_cell (row,
            g_object_new (GTK_TYPE_ENTRY, "text", target, "placeholder-text",
                          _ ("The character’s shape"), "hexpand", TRUE, NULL),
            _ ("Target"));

  cell = add_cell (row, gtk_spin_button_new_with_range (-10, 10, 0.05), _ ("Weight"));
  gtk_spin_button_set_digits (GTK_SPIN_BUTTON (cell), 3);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (cell), weight);

  cell = add_cell (row,
                   g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame",
                                 FALSE, "tooltip-text", _ ("Remove Row"), NULL),
                   _ ("Remove Row"));
  g_signal_connect (cell, "clicked", G_CALLBACK (on_remove), self);
  gtk_box_append (self->rows, row);
}

static LwRig *
read_table (LwMappingDialog *self, GError **error)
{
  g_autoptr (LwRig) rig = lw_rig_new ("custom");

  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      GtkWidget *source = gtk_widget_get_first_child (row);
      GtkWidget *target = gtk_widget_get_next_sibling (source);
      GtkSpinButton *weight = GTK_SPIN_BUTTON (gtk_widget_get_next_sibling (target));
      g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (target))));

      gtk_spin_button_update (weight);
      if (!lw_rig_add_row (rig,
                           gtk_string_list_get_string (
                             self->sources, gtk_drop_down_get_selected (GTK_DROP_DOWN (source))),
                           name, gtk_spin_button_get_value (weight), error))
        {
          gtk_widget_grab_focus (target);
          return NULL;
        }
    }

  if (lw_rig_count_rows (rig) > 0)
    return g_steal_pointer (&rig);

  g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("the mapping has no rows"));
  return NULL;
}

static void
on_path_chosen (GtkWidget *owner, const char *const *paths)
{
  LwMappingDialog *self = LW_MAPPING_DIALOG (owner);
  g_autoptr (GError) error = NULL;
  g_autoptr (LwRig) rig = read_table (self, &error);

  if (rig != NULL)
    lw_rig_save (rig, paths[0], &error);
  if (error != NULL)
    {
      lw_show_error (owner, _ ("Could Not Save the Mapping"), error->message);
      return;
    }

  /* The recipe may have named this file already. */
  lw_clip_set_recipe (self->clip, "retarget", paths[0]);
  lw_baker_bake_again (lw_clip_get_baker (self->clip));
  gtk_window_close (GTK_WINDOW (self));
}

static void
save_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LwMappingDialog *self = LW_MAPPING_DIALOG (widget);
  g_autofree char *name =
    g_filename_display_basename (self->path != NULL ? self->path : "mapping.csv");
  g_autoptr (GError) error = NULL;
  g_autoptr (LwRig) rig = read_table (self, &error);

  if (error != NULL)
    lw_show_error (widget, _ ("Could Not Save the Mapping"), error->message);
  else
    lw_choose_output (widget, _ ("Save Mapping"), self->path, name, on_path_chosen);
}

/* A new row goes on top, where it is seen without scrolling far. */
static void
add_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LwMappingDialog *self = LW_MAPPING_DIALOG (widget);
  GtkWidget *scrolled = gtk_widget_get_ancestor (GTK_WIDGET (self->rows), GTK_TYPE_SCROLLED_WINDOW);
  GtkWidget *row;

  add_row (lw_viseme_get_name (LW_VISEME_AA), "", 1, self);
  row = gtk_widget_get_last_child (GTK_WIDGET (self->rows));
  gtk_box_reorder_child_after (self->rows, row, NULL);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scrolled)),
                            0);
  gtk_widget_grab_focus (gtk_widget_get_next_sibling (gtk_widget_get_first_child (row)));
}

static void
lw_mapping_dialog_finalize (GObject *object)
{
  LwMappingDialog *self = LW_MAPPING_DIALOG (object);

  g_object_unref (self->sources);
  g_object_unref (self->clip);
  g_free (self->path);

  G_OBJECT_CLASS (lw_mapping_dialog_parent_class)->finalize (object);
}

static void
lw_mapping_dialog_class_init (LwMappingDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_mapping_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-mapping-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwMappingDialog, rows);
  gtk_widget_class_install_action (widget_class, "dialog.add", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "dialog.save", NULL, save_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_mapping_dialog_init (LwMappingDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->sources = gtk_string_list_new (NULL);

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    gtk_string_list_append (self->sources, lw_viseme_get_name (viseme));
  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    gtk_string_list_append (self->sources, lw_arkit_get_name (unit));
}

LwMappingDialog *
lw_mapping_dialog_new (GtkWindow *parent, LwClip *clip)
{
  LwMappingDialog *self = g_object_new (LW_TYPE_MAPPING_DIALOG, "transient-for", parent, NULL);
  const LwRig *rig = lw_clip_get_lane_track (clip)->rig;
  gboolean has_capture = lw_clip_get_document (clip)->channels->len > 0;

  self->clip = g_object_ref (clip);
  if (lw_rig_is (rig, "custom"))
    self->path = g_strdup (lw_settings_get (
      lw_document_get_settings_for (lw_clip_get_document (clip), "retarget"), "retarget"));

  /* Without rows of its own, a captured mouth would be replaced by an estimate. */
  for (LwArkit unit = 0; has_capture && lw_rig_is (rig, "arkit") && unit < LW_ARKIT_N_WEIGHTS;
       unit++)
    if (lw_arkit_is_speech (unit))
      add_row (lw_arkit_get_name (unit), lw_arkit_get_name (unit), 1, self);
  lw_rig_foreach_row (rig, add_row, self);

  return self;
}
