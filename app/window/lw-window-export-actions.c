/* The Export menu. */

#include "dialogs/lw-batch-dialog.h"
#include "dialogs/lw-choosers.h"
#include "dialogs/lw-export-dialog.h"
#include "dialogs/lw-option-control.h"
#include "files/lw-export-memory.h"
#include "files/lw-export-task.h"
#include "jobs/lw-export-inputs.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

/* What Export Again repeats. */
struct _LwLastExport
{
  const LwFormat *format;
  LwSettings *settings;
  GHashTable *overrides; /* of the recipe */
  char *path;
  gboolean is_closed;   /* the document that it was made from */
  char *source;         /* the file that named that document then; nullable */
  GCancellable *repeat; /* of the latest; nullable */
};

void
_lw_last_export_free (LwLastExport *self)
{
  lw_settings_free (self->settings);
  g_hash_table_unref (self->overrides);
  g_clear_object (&self->repeat);
  g_free (self->source);
  g_free (self->path);
  g_free (self);
}

static void
announce (LwWindow *self, const LwExportTask *task)
{
  g_autofree char *name = g_filename_display_basename (task->path);
  g_autofree char *text = g_strdup_printf (_ ("Exported “%s”"), name);

  lw_watch_accept (self->watch, task->path);
  lw_session_set_export_notes (self->session, task->notes);
  _lw_window_toast (self, text, task->notes->len > 0);
}

static void
on_exported (LwExportDialog *dialog, const LwExportTask *task, LwWindow *self)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->last_export, _lw_last_export_free);
  self->last_export = g_new (LwLastExport, 1);
  *self->last_export = (LwLastExport){
    task->format,
    lw_settings_copy (task->settings),
    g_hash_table_ref (lw_export_dialog_get_overrides (dialog)),
    g_strdup (task->path),
    .is_closed = !lw_export_dialog_is_current (dialog),
  };

  if (!self->last_export->is_closed)
    lw_session_set_export (self->session, task->format->id, task->settings);

  if (!lw_export_remember (task->format, task->settings, &error))
    lw_notes_add (task->notes, _ ("the options could not be remembered: %s"), error->message);

  announce (self, task);
  _lw_window_update_actions (self);
}

static void
show_dialog (LwWindow *self, const LwFormat *format)
{
  double playhead = lw_viewport_get_playhead (lw_timeline_get_viewport (self->timeline));
  const char *near =
    self->last_export != NULL ? self->last_export->path : _lw_window_get_nearby_file (self);
  LwExportDialog *dialog =
    lw_export_dialog_new (GTK_WINDOW (self), self->session, format, playhead, near);

  g_signal_connect_object (dialog, "exported", G_CALLBACK (on_exported), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
activate_export (GSimpleAction *action, GVariant *id, gpointer data)
{
  g_autoptr (GError) error = NULL;
  const LwFormat *format = lw_format_find_writer (g_variant_get_string (id, NULL), &error);

  if (format == &lw_format_project)
    g_action_group_activate_action (data, "save-as", NULL);
  else if (format != NULL)
    show_dialog (data, format);
  else
    lw_show_error (data, _ ("Could Not Export"), error->message);
}

static void
on_exported_again (GObject *object, GAsyncResult *result, gpointer data)
{
  LwWindow *self = LW_WINDOW (object);
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    announce (self, g_task_get_task_data (G_TASK (result)));
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    lw_show_error (GTK_WIDGET (self), _ ("Could Not Export"), error->message);
}

static void
on_closing (LwWindow *self)
{
  LwLastExport *last = self->last_export;

  if (last != NULL && !last->is_closed)
    {
      last->is_closed = TRUE;
      last->source = g_strdup (lw_session_get_path (self->session));
    }
}

static gboolean
is_same_clip (LwWindow *self, const LwLastExport *last)
{
  return !last->is_closed
         || (last->source != NULL
             && (g_strcmp0 (last->source, lw_session_get_path (self->session)) == 0
                 || g_strcmp0 (last->source, lw_session_get_document (self->session)->path) == 0));
}

static gboolean
is_an_input (LwWindow *self, const LwLastExport *last)
{
  const LwExport export = { lw_session_get_document (self->session), last->format, last->settings,
                            last->path };

  return !lw_export_check_inputs (&export, NULL, NULL);
}

static void
activate_export_again (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  LwLastExport *last = self->last_export;
  g_autoptr (LwDocument) document = NULL;
  GHashTableIter iter;
  gpointer name, value;

  lw_option_control_finish_typing (GTK_WINDOW (self));

  /* Another clip must not replace this one's file, nor any clip its own source, without a word. */
  if (!is_same_clip (self, last) || is_an_input (self, last))
    {
      show_dialog (self, last->format);
      return;
    }

  document = lw_document_copy (lw_session_get_document (self->session));

  g_hash_table_iter_init (&iter, last->overrides);
  while (g_hash_table_iter_next (&iter, &name, &value))
    lw_settings_set (document->recipe, name, value, NULL);

  /* An earlier one that still runs could finish later, and put its older file in this one's place.
   */
  g_cancellable_cancel (last->repeat);
  g_clear_object (&last->repeat);
  last->repeat = g_cancellable_new ();

  /* The file is finished even if the window closes meanwhile. */
  g_application_hold (g_application_get_default ());
  lw_export_task_start (&(LwExport){ document, last->format, last->settings, last->path,
                                     lw_session_get_sound (self->session),
                                     lw_session_get_character (self->session) },
                        self, last->repeat, on_exported_again);
}

void
_lw_window_show_batch (LwWindow *self, const char *folder)
{
  const LwDocument *document = lw_session_get_document (self->session);
  const LwFormat *format = self->last_export != NULL ? self->last_export->format : NULL;

  gtk_window_present (GTK_WINDOW (lw_batch_dialog_new (
    GTK_WINDOW (self), folder, format, document != NULL ? document->recipe : NULL)));
}

static void
activate_batch (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  _lw_window_show_batch (data, NULL);
}

/* A column for each group: one list is taller than a small screen, and after a choice from a
 * submenu, GTK 4.8 opens another menu of the bar. */
static void
fill_menu (GMenu *menu)
{
  static const char *const headings[LW_N_FORMAT_GROUPS] = {
    [LW_FORMAT_ENGINE] = N_ ("Engines"),
    [LW_FORMAT_CUES] = N_ ("Mouth Cues"),
    [LW_FORMAT_CURVES] = N_ ("Curves and Captures"),
  };
  g_autoptr (GMenu) columns = g_menu_new ();
  g_autoptr (GMenuItem) row = g_menu_item_new_section (NULL, G_MENU_MODEL (columns));

  g_menu_append (menu, _ ("Export _Again"), "win.export-again");
  g_menu_append (menu, _ ("Convert a _Folder…"), "win.batch");

  for (LwFormatGroup group = 0; group < LW_N_FORMAT_GROUPS; group++)
    {
      g_autoptr (GMenu) writers = g_menu_new ();

      for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
        {
          g_autofree char *label = g_strconcat (_ ((*format)->label), "…", NULL);
          g_autofree char *action = g_strconcat ("win.export::", (*format)->id, NULL);

          if (lw_format_exports (*format) && (*format)->group == group)
            g_menu_append (writers, label, action);
        }

      g_menu_append_section (columns, _ (headings[group]), G_MENU_MODEL (writers));
    }

  g_menu_item_set_attribute (row, "display-hint", "s", "horizontal-buttons");
  g_menu_append_item (menu, row);
}

void
_lw_window_init_export_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "export", activate_export, "s" },
    { "export-again", activate_export_again },
    { "batch", activate_batch },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "closing", G_CALLBACK (on_closing), self,
                           G_CONNECT_SWAPPED);
  fill_menu (_lw_window_get_menu (self, "export_menu"));
}
