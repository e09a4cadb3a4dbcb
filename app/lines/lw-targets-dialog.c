#include "lines/lw-targets-dialog.h"

#include "episode/lw-episode-character.h"
#include "files/lw-export-memory.h"
#include "files/lw-memory.h"
#include "lines/lw-episode-name.h"
#include "lines/lw-target-group.h"
#include "model/lw-i18n.h"

#define MEMORY LW_DIALOG_MEMORY ("targets")

struct _LwTargetsDialog
{
  AdwWindow parent_instance;

  GtkButton *accept_button;
  GtkWidget *groups; /* of LwTargetGroup */
  GtkLabel *problem;

  LwOpenEpisode *episode;
  char *stem; /* of new targets' folders */
  gboolean exports;
};

G_DEFINE_FINAL_TYPE (LwTargetsDialog, lw_targets_dialog, ADW_TYPE_WINDOW)

static gboolean
writes_same_files (gconstpointer a, gconstpointer b)
{
  const LwEpisodeTarget *first = a;
  const LwEpisodeTarget *second = b;

  return g_str_equal (first->folder, second->folder)
         && g_strcmp0 (lw_format_get_suffix (first->format, first->settings),
                       lw_format_get_suffix (second->format, second->settings))
              == 0;
}

/* Returns what is wrong with them, or %NULL. */
static const char *
collect_targets (LwTargetsDialog *self, GPtrArray *targets)
{
  for (GtkWidget *group = gtk_widget_get_first_child (self->groups); group != NULL;
       group = gtk_widget_get_next_sibling (group))
    {
      g_autoptr (LwEpisodeTarget) target = lw_target_group_dup_target (LW_TARGET_GROUP (group));

      if (target == NULL)
        return _ ("An option has a value that it cannot take.");
      if (g_ptr_array_find_with_equal_func (targets, target, writes_same_files, NULL))
        return _ ("Two targets would write the same files. Give one another folder or format.");

      g_ptr_array_add (targets, g_steal_pointer (&target));
    }

  return self->exports && targets->len == 0 ? _ ("Add a target to export to.") : NULL;
}

static GPtrArray *
new_targets (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lw_episode_target_unref);
}

/* What does not keep @targets from being written, or %NULL. */
static const char *
find_warning (LwTargetsDialog *self, const GPtrArray *targets)
{
  for (guint i = 0; i < targets->len; i++)
    if (lw_episode_lacks_character (lw_open_episode_get_episode (self->episode), targets->pdata[i]))
      return _ (
        "With no character, the clips may move nothing. Drop your model on the window first, or name its mesh under Options.");

  return NULL;
}

static void
check (LwTargetsDialog *self)
{
  g_autoptr (GPtrArray) targets = new_targets ();
  const char *problem = collect_targets (self, targets);
  const char *text = problem != NULL ? problem : find_warning (self, targets);

  gtk_label_set_text (self->problem, text);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), text != NULL);
  gtk_widget_set_css_classes (
    GTK_WIDGET (self->problem),
    (const char *[]){ "dialog-footer", problem != NULL ? "error" : "warning", NULL });
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.accept", problem == NULL);
}

static void
remove_group (LwTargetsDialog *self, GtkWidget *group)
{
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  gtk_box_remove (GTK_BOX (self->groups), group);
  check (self);
}

static LwTargetGroup *
add_group (LwTargetsDialog *self, const LwFormat *format)
{
  LwTargetGroup *group = lw_target_group_new (format, self->stem);

  gtk_box_append (GTK_BOX (self->groups), GTK_WIDGET (group));
  g_signal_connect_object (group, "changed", G_CALLBACK (check), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (group, "removed", G_CALLBACK (remove_group), self, G_CONNECT_SWAPPED);
  check (self);

  return group;
}

static const LwFormat *
recall_format (void)
{
  g_autofree char *id = lw_memory_dup (MEMORY, "format");

  return id != NULL ? lw_format_find_writer (id, NULL) : NULL;
}

static gboolean
has_format (gconstpointer target, gconstpointer format)
{
  return ((const LwEpisodeTarget *) target)->format == format;
}

/* A second target in the same format would begin as a clash. Nullable. */
static const LwFormat *
find_unused_format (LwTargetsDialog *self)
{
  g_autoptr (GPtrArray) targets = new_targets ();

  collect_targets (self, targets);
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if (lw_format_exports (*format)
        && !g_ptr_array_find_with_equal_func (targets, *format, has_format, NULL))
      return *format;

  return NULL;
}

static void
add_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwTargetsDialog *self = LW_TARGETS_DIALOG (widget);

  add_group (self, find_unused_format (self));
}

static void
accept_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwTargetsDialog *self = LW_TARGETS_DIALOG (widget);
  g_autoptr (GPtrArray) targets = new_targets ();

  collect_targets (self, targets);
  if (targets->len > 0)
    {
      const LwEpisodeTarget *first = targets->pdata[0];

      lw_memory_set (MEMORY, "format", first->format->id);
      lw_export_remember (first->format, first->settings, NULL);
    }

  lw_open_episode_set_targets (self->episode, targets);
  if (self->exports)
    lw_open_episode_export_all (self->episode);
  gtk_window_close (GTK_WINDOW (self));
}

static void
lw_targets_dialog_finalize (GObject *object)
{
  LwTargetsDialog *self = LW_TARGETS_DIALOG (object);

  g_object_unref (self->episode);
  g_free (self->stem);

  G_OBJECT_CLASS (lw_targets_dialog_parent_class)->finalize (object);
}

static void
lw_targets_dialog_class_init (LwTargetsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_targets_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-targets-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwTargetsDialog, accept_button);
  gtk_widget_class_bind_template_child (widget_class, LwTargetsDialog, groups);
  gtk_widget_class_bind_template_child (widget_class, LwTargetsDialog, problem);
  gtk_widget_class_install_action (widget_class, "dialog.add", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "dialog.accept", NULL, accept_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_targets_dialog_init (LwTargetsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Beside the file or the folder that names the episode, and named after it. */
static char *
dup_stem (LwDocumentSaver *saver)
{
  const char *path = lw_document_saver_get_path (saver);
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : g_strdup (g_get_home_dir ());
  g_autofree char *name = lw_episode_dup_name (saver);

  return g_build_filename (folder, name, NULL);
}

LwTargetsDialog *
lw_targets_dialog_new (GtkWindow *parent, LwWorkspace *workspace, gboolean exports)
{
  LwTargetsDialog *self = g_object_new (LW_TYPE_TARGETS_DIALOG, "transient-for", parent, NULL);
  const GPtrArray *targets;

  self->episode = g_object_ref (lw_workspace_get_episode (workspace));
  self->stem = dup_stem (lw_workspace_get_saver (workspace));
  self->exports = exports;

  targets = lw_open_episode_get_episode (self->episode)->targets;
  for (guint i = 0; i < targets->len; i++)
    lw_target_group_load (add_group (self, NULL), targets->pdata[i]);
  if (targets->len == 0)
    add_group (self, recall_format ());

  gtk_button_set_label (self->accept_button, exports ? _ ("_Export All") : _ ("_Apply"));
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->accept_button));
  g_signal_connect_object (workspace, "notify::episode", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);

  return self;
}
