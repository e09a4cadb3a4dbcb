#include "window-survey.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "dialogs/lw-export-dialog.h"
#include "window-meter.h"
#include "workspace/lw-clip-edits.h"

typedef struct
{
  LwWindow *window;
  GStrv open_paths; /* unless the clip has changed since they were opened */
  char *failure;
  gboolean is_exporting;
} Survey;

static void
fail (Survey *self, const char *cause)
{
  if (self->failure == NULL)
    self->failure = g_strdelimit (g_strdup (cause), "\t\n", ' ');
}

static void
on_failed (Survey *self, const char *title, const char *cause)
{
  fail (self, cause);
}

static GStrv
dup_strings (JsonObject *order, const char *name)
{
  JsonArray *array = json_object_get_array_member (order, name);
  GStrv strings = g_new0 (char *, json_array_get_length (array) + 1);

  for (guint i = 0; i < json_array_get_length (array); i++)
    strings[i] = g_strdup (json_array_get_string_element (array, i));

  return strings;
}

static void
close_dialogs (Survey *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *each = windows; each != NULL; each = each->next)
    if (gtk_window_get_transient_for (each->data) == GTK_WINDOW (self->window))
      gtk_window_destroy (each->data);
}

static void
open_files (Survey *self, GStrv paths)
{
  LwWorkspace *workspace = lw_window_get_workspace (self->window);

  lw_workspace_open_as (workspace, (const char *const *) paths, LW_OPEN_IN_PLACE, LW_MODEL_AS_TRACK,
                        NULL);
  while (lw_workspace_is_busy (workspace))
    g_main_context_iteration (NULL, TRUE);

  if (meter_get_clip (self->window) == NULL)
    {
      fail (self, "nothing was opened");
      return;
    }

  meter_await_work (self->window);
  self->open_paths = g_strdupv (paths);
}

/* One after the other, as a user would change them. */
static void
change_recipe (Survey *self, GStrv recipe)
{
  for (GStrv setting = recipe; *setting != NULL; setting++)
    {
      g_auto (GStrv) halves = g_strsplit (*setting, "=", 2);

      lw_clip_set_recipe (meter_get_clip (self->window), halves[0], halves[1]);
      g_clear_pointer (&self->open_paths, g_strfreev);
    }

  meter_await_work (self->window);
}

static void
on_exported (GObject *object, GAsyncResult *result, gpointer data)
{
  Survey *self = g_object_get_data (object, "survey");
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    fail (self, error->message);
  self->is_exporting = FALSE;
}

static void
ignore_progress (gpointer owner, const LwExportTask *task)
{
}

/* The dialog is shown, and tries the export out. Only its file chooser is passed over. */
static void
export_file (Survey *self, const LwFormat *format, const char *path)
{
  LwClip *clip = meter_get_clip (self->window);
  LwExportDialog *dialog = lw_export_dialog_new (
    GTK_WINDOW (self->window), lw_window_get_workspace (self->window), format, 0, NULL);
  GObject *spinner =
    gtk_widget_get_template_child (GTK_WIDGET (dialog), LW_TYPE_EXPORT_DIALOG, "spinner");

  gtk_window_present (GTK_WINDOW (dialog));
  while (gtk_spinner_get_spinning (GTK_SPINNER (spinner)))
    g_main_context_iteration (NULL, TRUE);
  meter_await_frame (self->window);

  self->is_exporting = TRUE;
  lw_export_task_start (&(LwExport){ lw_clip_get_document (clip), format,
                                     lw_export_dialog_get_settings (dialog), path,
                                     lw_clip_get_sound (clip), lw_clip_get_character (clip) },
                        FALSE, self->window, NULL, ignore_progress, on_exported);
  while (self->is_exporting)
    g_main_context_iteration (NULL, TRUE);
}

static void
write_file (Survey *self, JsonObject *order)
{
  const char *path = json_object_get_string_member (order, "output");
  const LwFormat *format =
    lw_format_find_writer (json_object_get_string_member (order, "writer"), NULL);

  if (lw_format_exports (format))
    {
      export_file (self, format, path);
      return;
    }

  lw_clip_save (meter_get_clip (self->window), path, TRUE);
  meter_await_work (self->window);
  g_clear_pointer (&self->open_paths, g_strfreev);
}

static double
start_meter (void)
{
  meter_take_longest_hold ();
  return meter_get_cpu ();
}

/* Returns the CPU time of the step that the order is about, which is its last. */
static double
carry_out (Survey *self, JsonObject *order)
{
  g_auto (GStrv) paths = dup_strings (order, "paths");
  g_auto (GStrv) recipe = dup_strings (order, "recipe");
  gboolean writes = g_str_equal (json_object_get_string_member (order, "kind"), "write");
  gboolean only_opens = !writes && recipe[0] == NULL;
  double began = 0;

  if (only_opens || self->open_paths == NULL
      || !g_strv_equal ((const char *const *) paths, (const char *const *) self->open_paths))
    {
      g_clear_pointer (&self->open_paths, g_strfreev);
      meter_close (self->window);
      meter_await_frame (self->window);

      began = start_meter ();
      open_files (self, paths);
    }

  if (self->failure == NULL && recipe[0] != NULL)
    {
      began = start_meter ();
      change_recipe (self, recipe);
    }

  if (self->failure == NULL && writes)
    {
      began = start_meter ();
      write_file (self, order);
    }

  return meter_get_cpu () - began;
}

void
measure_survey (LwWindow *window)
{
  Survey self = { window };
  g_autofree char *line = NULL;
  size_t size = 0;

  g_object_set_data (G_OBJECT (window), "survey", &self);
  g_signal_connect_swapped (lw_window_get_workspace (window), "failed", G_CALLBACK (on_failed),
                            &self);

  while (getline (&line, &size, stdin) > 0)
    {
      g_autoptr (JsonNode) order = json_from_string (line, NULL);
      double cost = carry_out (&self, json_node_get_object (order));

      g_print ("%.3f\t%.3f\t%s\n", cost, meter_take_longest_hold (),
               self.failure != NULL ? self.failure : "");
      g_clear_pointer (&self.failure, g_free);
      close_dialogs (&self);
    }

  g_signal_handlers_disconnect_by_data (lw_window_get_workspace (window), &self);
  g_strfreev (self.open_paths);
}
