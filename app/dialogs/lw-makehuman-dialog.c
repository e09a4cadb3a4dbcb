#include "dialogs/lw-makehuman-dialog.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-detach.h"
#include "face/lw-character-writer.h"
#include "face/makehuman/lw-human-build.h"
#include "io/lw-path.h"
#include "lw-accessible.h"
#include "lw-preferences.h"
#include "lw-task.h"
#include "model/lw-i18n.h"

/* A character on its way through other threads: built first, and then saved. */
typedef struct
{
  LwAssets *assets;
  guint standards;
  char **children;
  LwNotes *notes;
  LwCharacter *character;
  LwSkinning *skinning;
  char *path;
} Job;

struct _LwMakehumanDialog
{
  AdwWindow parent_instance;

  GtkSpinner *spinner;
  AdwPreferencesGroup *root_group;
  AdwPreferencesGroup *standard_group;
  AdwPreferencesGroup *child_group;
  GtkLabel *summary;

  GPtrArray *rows;     /* of all three groups */
  GHashTable *ticked;  /* the ids of standards, and the paths of children */
  GHashTable *touched; /* those that the user has ticked or unticked, which a recheck keeps */
  char *near;
  LwAssets *assets; /* %NULL until the first scan ends */
  Job *job;         /* nullable; only a worker touches it while that runs */
  GCancellable *closing;
};

G_DEFINE_FINAL_TYPE (LwMakehumanDialog, lw_makehuman_dialog, ADW_TYPE_WINDOW)

static guint saved_signal;

static void
job_free (Job *job)
{
  lw_assets_unref (job->assets);
  g_strfreev (job->children);
  g_ptr_array_unref (job->notes);
  g_clear_pointer (&job->character, lw_character_unref);
  g_clear_pointer (&job->skinning, lw_skinning_free);
  g_free (job->path);
  g_free (job);
}

/* @doing says what a worker is at, and is %NULL when none runs. */
static void
show_state (LwMakehumanDialog *self, const char *doing)
{
  gboolean has_base = self->assets != NULL && self->assets->base != NULL;
  const char *advice =
    has_base
      ? _ ("The character is saved as a GLB file, and then shown in the preview.")
      : _ (
        "The base mesh was not found. Install MPFB in Blender, or add the data folder that has 3dobjs/base.obj.");

  gtk_label_set_text (self->summary, doing != NULL ? doing : advice);
  gtk_spinner_set_spinning (self->spinner, doing != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.build", has_base && doing == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.recheck", doing == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.add-folder", doing == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.remove-folder", doing == NULL);
}

static void
run (LwMakehumanDialog *self, const char *doing, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = lw_task_new (self, self->closing, done);

  show_state (self, doing);
  g_task_set_task_data (task, self->job, NULL);
  g_task_run_in_thread (task, work);
}

/* Returns whether to go on. */
static gboolean
finish (LwMakehumanDialog *self, GAsyncResult *result, const char *title_of_failure)
{
  g_autoptr (GError) error = NULL;

  if (g_cancellable_is_cancelled (self->closing))
    return FALSE;

  show_state (self, NULL);
  if (g_task_propagate_boolean (G_TASK (result), &error))
    return TRUE;

  lw_show_error (GTK_WIDGET (self), title_of_failure, error->message);
  return FALSE;
}

/* The lists. */

static AdwActionRow *
add_row (LwMakehumanDialog *self,
         AdwPreferencesGroup *group,
         const char *title,
         const char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  adw_preferences_group_add (group, GTK_WIDGET (row));
  g_ptr_array_add (self->rows, row);
  return row;
}

static void
on_toggled (GtkCheckButton *check, LwMakehumanDialog *self)
{
  const char *key = gtk_widget_get_name (GTK_WIDGET (check));

  g_hash_table_add (self->touched, g_strdup (key));
  if (gtk_check_button_get_active (check))
    g_hash_table_add (self->ticked, g_strdup (key));
  else
    g_hash_table_remove (self->ticked, key);
}

static void
add_check (LwMakehumanDialog *self, AdwActionRow *row, const char *key, gboolean is_suggested)
{
  GtkWidget *check =
    g_object_new (GTK_TYPE_CHECK_BUTTON, "name", key, "valign", GTK_ALIGN_CENTER, NULL);

  if (!g_hash_table_contains (self->touched, key) && is_suggested)
    g_hash_table_add (self->ticked, g_strdup (key));
  else if (!g_hash_table_contains (self->touched, key))
    g_hash_table_remove (self->ticked, key);

  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), g_hash_table_contains (self->ticked, key));
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), self);
  lw_control_set_name (check, adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  adw_action_row_add_prefix (row, check);
  adw_action_row_set_activatable_widget (row, check);
}

static void
add_remove_button (AdwActionRow *row, const char *root)
{
  g_autofree char *label = g_strdup_printf (_ ("Remove %s"), root);
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "has-frame", FALSE,
                  "valign", GTK_ALIGN_CENTER, "tooltip-text", label, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", root);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "dialog.remove-folder");
  lw_control_set_name (button, label);
  adw_action_row_add_suffix (row, button);
}

static void
list_roots (LwMakehumanDialog *self)
{
  const LwAssets *assets = self->assets;
  g_autofree char *system =
    assets->base != NULL ? lw_assets_dup_root_of (assets, assets->base) : NULL;
  g_auto (GStrv) added = g_settings_get_strv (lw_preferences_get (), "data-roots");

  for (char **root = assets->roots; *root != NULL; root++)
    {
      g_autofree char *name = g_filename_display_name (*root);
      AdwActionRow *row = add_row (self, self->root_group, name,
                                   g_strcmp0 (*root, system) == 0 ? _ ("Has the base mesh") : "");

      if (g_strv_contains ((const char *const *) added, *root))
        add_remove_button (row, *root);
    }

  if (assets->roots[0] == NULL)
    add_row (self, self->root_group, _ ("No folder of MakeHuman or MPFB was found"), "");
}

static char *
describe_pack (LwStandard standard, guint n_found)
{
  guint n_targets = g_strv_length ((char **) lw_standard_get_names (standard));
  const char *pack = lw_standard_get_pack (standard);

  if (n_found == 0)
    return g_strdup_printf (_ ("The pack %s is not installed"), pack);
  if (n_found < n_targets)
    return g_strdup_printf (_ ("The pack %s has only %u of its %u targets"), pack, n_found,
                            n_targets);

  return g_strdup_printf (_ ("The pack %s is installed, with %u targets"), pack, n_targets);
}

static void
list_standards (LwMakehumanDialog *self)
{
  static const char *const titles[LW_N_STANDARDS] = {
    [LW_STANDARD_MICROSOFT] = N_ ("Microsoft visemes"),
    [LW_STANDARD_META] = N_ ("Meta visemes"),
    [LW_STANDARD_ARKIT] = N_ ("ARKit face units"),
  };

  for (LwStandard standard = 0; standard < LW_N_STANDARDS; standard++)
    {
      guint n_found = lw_assets_count_targets (self->assets, standard);
      g_autofree char *state = describe_pack (standard, n_found);

      add_check (self, add_row (self, self->standard_group, _ (titles[standard]), state),
                 lw_standard_get_id (standard), n_found > 0);
    }
}

static void
list_children (LwMakehumanDialog *self)
{
  static const char *const kinds[] = {
    [LW_CHILD_TEETH] = N_ ("Teeth"),         [LW_CHILD_TONGUE] = N_ ("Tongue"),
    [LW_CHILD_EYES] = N_ ("Eyes"),           [LW_CHILD_EYEBROWS] = N_ ("Eyebrows"),
    [LW_CHILD_EYELASHES] = N_ ("Eyelashes"), [LW_CHILD_HAIR] = N_ ("Hair"),
    [LW_CHILD_CLOTHES] = N_ ("Clothes"),     [LW_CHILD_PROXY] = N_ ("Replaces the body"),
    [LW_CHILD_OTHER] = N_ ("Other"),
  };
  const GPtrArray *children = self->assets->children;
  LwChildKind previous = LW_CHILD_OTHER;

  for (guint i = 0; i < children->len; i++)
    {
      LwChildKind kind = lw_assets_get_child_kind (self->assets, children->pdata[i]);
      g_autofree char *stem = lw_path_dup_stem (children->pdata[i]);
      g_autofree char *name = g_filename_display_name (stem);

      /* One set of teeth is enough. */
      add_check (self, add_row (self, self->child_group, name, _ (kinds[kind])), children->pdata[i],
                 kind <= LW_CHILD_EYES && kind != previous);
      previous = kind;
    }

  if (children->len == 0)
    add_row (self, self->child_group, _ ("No teeth, tongue, eyes or clothes were found"),
             _ ("They come with MakeHuman’s system assets"));
}

/* Scanning. */

static void
scan_thread (GTask *task, gpointer source, gpointer roots, GCancellable *cancellable)
{
  g_task_return_pointer (task, lw_assets_scan (roots, cancellable),
                         (GDestroyNotify) lw_assets_unref);
}

static void
on_scanned (GObject *object, GAsyncResult *result, gpointer data)
{
  LwMakehumanDialog *self = LW_MAKEHUMAN_DIALOG (object);
  LwAssets *assets = g_task_propagate_pointer (G_TASK (result), NULL);

  if (assets == NULL)
    return;

  for (guint i = 0; i < self->rows->len; i++)
    adw_preferences_group_remove (ADW_PREFERENCES_GROUP (gtk_widget_get_ancestor (
                                    self->rows->pdata[i], ADW_TYPE_PREFERENCES_GROUP)),
                                  self->rows->pdata[i]);
  g_ptr_array_set_size (self->rows, 0);
  g_clear_pointer (&self->assets, lw_assets_unref);

  self->assets = assets;
  list_roots (self);
  list_standards (self);
  list_children (self);
  show_state (self, NULL);
}

static void
scan (LwMakehumanDialog *self)
{
  g_autoptr (GTask) task = lw_task_new (self, self->closing, on_scanned);

  show_state (self, _ ("Looking through the data folders…"));
  g_task_set_task_data (task, lw_preferences_dup_data_roots (), (GDestroyNotify) g_strfreev);
  g_task_run_in_thread (task, scan_thread);
}

static void
recheck_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  scan (LW_MAKEHUMAN_DIALOG (widget));
}

static void
remove_folder_action (GtkWidget *widget, const char *name, GVariant *root)
{
  lw_preferences_place_data_root (g_variant_get_string (root, NULL), FALSE);
  scan (LW_MAKEHUMAN_DIALOG (widget));
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths)
{
  if (!g_utf8_validate (paths[0], -1, NULL))
    {
      lw_show_error (owner, _ ("Could Not Add the Folder"), _ ("its path is not UTF-8"));
      return;
    }

  lw_preferences_place_data_root (paths[0], TRUE);
  scan (LW_MAKEHUMAN_DIALOG (owner));
}

static void
add_folder_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  lw_choose_folder (widget, _ ("Data Folder of MakeHuman or MPFB"), NULL, on_folder_chosen);
}

/* Building and saving. */

static void
save_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;

  if (lw_character_save (job->character, job->skinning, job->path, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *object, GAsyncResult *result, gpointer data)
{
  LwMakehumanDialog *self = LW_MAKEHUMAN_DIALOG (object);

  g_application_release (g_application_get_default ());
  if (!finish (self, result, _ ("Could Not Save the Character")))
    return;

  g_signal_emit (self, saved_signal, 0, self->job->path, self->job->notes);
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_output_chosen (GtkWidget *owner, const char *const *paths)
{
  LwMakehumanDialog *self = LW_MAKEHUMAN_DIALOG (owner);

  self->job->path = g_strdup (paths[0]);

  /* Quitting leaves no file half written. */
  g_application_hold (g_application_get_default ());
  run (self, _ ("Saving…"), save_thread, on_saved);
}

static void
build_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  job->character = lw_human_build (job->assets, job->standards, (const char *const *) job->children,
                                   &job->skinning, job->notes, &error);
  if (job->character != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_built (GObject *object, GAsyncResult *result, gpointer data)
{
  LwMakehumanDialog *self = LW_MAKEHUMAN_DIALOG (object);

  if (finish (self, result, _ ("Could Not Build the Character")))
    lw_choose_output (GTK_WIDGET (self), _ ("Save the Character"), self->near, "character.glb",
                      on_output_chosen);
}

static void
build_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwMakehumanDialog *self = LW_MAKEHUMAN_DIALOG (widget);
  g_autoptr (GStrvBuilder) children = g_strv_builder_new ();
  guint standards = 0;

  for (LwStandard standard = 0; standard < LW_N_STANDARDS; standard++)
    if (g_hash_table_contains (self->ticked, lw_standard_get_id (standard)))
      standards |= 1U << standard;
  for (guint i = 0; i < self->assets->children->len; i++)
    if (g_hash_table_contains (self->ticked, self->assets->children->pdata[i]))
      g_strv_builder_add (children, self->assets->children->pdata[i]);

  g_clear_pointer (&self->job, job_free);
  self->job = g_new (Job, 1);
  *self->job = (Job){ lw_assets_ref (self->assets), standards, g_strv_builder_end (children),
                      lw_notes_new () };
  run (self, _ ("Building…"), build_thread, on_built);
}

static void
lw_makehuman_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (LW_MAKEHUMAN_DIALOG (widget)->closing);

  GTK_WIDGET_CLASS (lw_makehuman_dialog_parent_class)->unrealize (widget);
}

static void
lw_makehuman_dialog_finalize (GObject *object)
{
  LwMakehumanDialog *self = LW_MAKEHUMAN_DIALOG (object);

  g_ptr_array_unref (self->rows);
  g_hash_table_unref (self->ticked);
  g_hash_table_unref (self->touched);
  g_free (self->near);
  g_clear_pointer (&self->assets, lw_assets_unref);
  g_clear_pointer (&self->job, job_free);
  g_object_unref (self->closing);

  G_OBJECT_CLASS (lw_makehuman_dialog_parent_class)->finalize (object);
}

static void
lw_makehuman_dialog_class_init (LwMakehumanDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_makehuman_dialog_finalize;
  widget_class->unrealize = lw_makehuman_dialog_unrealize;

  saved_signal = g_signal_new ("saved", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_PTR_ARRAY);

  gtk_widget_class_set_template_from_resource (
    widget_class, "/org/lipwright/Lipwright/ui/lw-makehuman-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwMakehumanDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, LwMakehumanDialog, root_group);
  gtk_widget_class_bind_template_child (widget_class, LwMakehumanDialog, standard_group);
  gtk_widget_class_bind_template_child (widget_class, LwMakehumanDialog, child_group);
  gtk_widget_class_bind_template_child (widget_class, LwMakehumanDialog, summary);
  gtk_widget_class_install_action (widget_class, "dialog.add-folder", NULL, add_folder_action);
  gtk_widget_class_install_action (widget_class, "dialog.remove-folder", "s", remove_folder_action);
  gtk_widget_class_install_action (widget_class, "dialog.recheck", NULL, recheck_action);
  gtk_widget_class_install_action (widget_class, "dialog.build", NULL, build_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_makehuman_dialog_init (LwMakehumanDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lw_dialog_detach_on_close (self);
  self->rows = g_ptr_array_new ();
  self->ticked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->touched = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->closing = g_cancellable_new ();
}

LwMakehumanDialog *
lw_makehuman_dialog_new (GtkWindow *parent, const char *near)
{
  LwMakehumanDialog *self = g_object_new (LW_TYPE_MAKEHUMAN_DIALOG, "transient-for", parent, NULL);

  self->near = g_strdup (near);
  scan (self);
  return self;
}
