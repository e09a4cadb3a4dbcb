/* Track ▸ Line Up with Sound. */

#include <math.h>

#include "dialogs/lw-detach.h"
#include "jobs/lw-line-up.h"
#include "lw-task.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "workspace/lw-clip-edits.h"

#define SAME_OFFSET (0.5 / LW_SYNC_RATE)

/* One search. Its dialog shows the wait and then the proposal, and holds the task. */
typedef struct
{
  LwDocument *document;
  LwSound *sound;
  LwNotes *notes;
  LwSync sync;
} Search;

static void
search_free (gpointer data)
{
  Search *self = data;

  lw_document_unref (self->document);
  lw_sound_unref (self->sound);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
search_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Search *self = data;
  GError *error = NULL;

  if (lw_line_up (self->document, self->sound, &self->sync, self->notes, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_accepted (AdwMessageDialog *dialog, const char *response, LwClip *clip)
{
  const Search *search = g_task_get_task_data (g_object_get_data (G_OBJECT (dialog), "lw-task"));

  /* A script or a reload can change the document behind the dialog. */
  if (lw_clip_get_document (clip) == search->document)
    lw_clip_offset_sound (clip, 0 - search->sync.offset, NULL);
  else
    lw_clip_hint (clip, _ ("The track has changed; line it up again"), FALSE);
}

static char *
describe (const Search *self, double move)
{
  GString *text = g_string_new (NULL);

  if (fabs (move) >= SAME_OFFSET)
    g_string_append_printf (text,
                            move > 0 ? _ ("The mouth fits best with the sound %.2f s later.\n\n")
                                     : _ ("The mouth fits best with the sound %.2f s earlier.\n\n"),
                            fabs (move));
  else
    g_string_append (text, _ ("The mouth fits best with the sound where it is.\n\n"));

  g_string_append_printf (text, _ ("Confidence: %.0f%%. %s"),
                          fmin (floor (self->sync.confidence * 100), 99),
                          lw_sync_describe (&self->sync));
  for (guint i = 0; i < self->notes->len; i++)
    g_string_append_printf (text, _ ("\n\nNote: %s."), lw_notes_get (self->notes, i)->text);

  return g_string_free (text, FALSE);
}

static void
show_message (AdwMessageDialog *dialog, const char *heading, const char *body)
{
  adw_message_dialog_set_heading (dialog, heading);
  adw_message_dialog_set_body (dialog, body);
  adw_message_dialog_set_response_label (dialog, "close", _ ("_Close"));
}

static void
propose (AdwMessageDialog *dialog, const Search *search)
{
  double move = -search->sync.offset - search->document->sound_offset;
  gboolean is_weak = search->sync.verdict == LW_SYNC_WEAK;
  g_autofree char *body = describe (search, move);

  if (fabs (move) < SAME_OFFSET)
    {
      show_message (dialog, is_weak ? _ ("No Clear Match") : _ ("Already Lined Up"), body);
      return;
    }

  adw_message_dialog_set_heading (dialog, is_weak ? _ ("No Clear Match") : _ ("Move the Sound?"));
  adw_message_dialog_set_body (dialog, body);
  adw_message_dialog_add_response (dialog, "accept", is_weak ? _ ("_Move Anyway") : _ ("_Move"));
  if (is_weak)
    return;

  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  gtk_window_set_focus (GTK_WINDOW (dialog), gtk_window_get_default_widget (GTK_WINDOW (dialog)));
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer data)
{
  const Search *search = g_task_get_task_data (G_TASK (result));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (source);
  g_autoptr (GError) error = NULL;

  if (!gtk_widget_get_visible (GTK_WIDGET (dialog))
      || gtk_window_get_transient_for (GTK_WINDOW (dialog)) == NULL)
    return;

  adw_message_dialog_set_extra_child (dialog, NULL);
  if (g_task_propagate_boolean (G_TASK (result), &error) && lw_sync_has_offset (&search->sync))
    propose (dialog, search);
  else
    show_message (dialog, _ ("Could Not Line Up the Sound"),
                  error != NULL ? error->message : lw_sync_describe (&search->sync));
}

static GtkWidget *
show_wait (LwClipPage *page)
{
  GtkWidget *dialog =
    adw_message_dialog_new (lw_clip_page_get_window (page), _ ("Line Up with Sound"),
                            _ ("Comparing the mouth with the sound…"));
  GtkWidget *spinner = g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (spinner), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Comparing"), -1);
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog), spinner);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Cancel"));
  lw_dialog_detach_on_close (dialog);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));

  return dialog;
}

static void
activate_line_up (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  GtkWidget *dialog = show_wait (page);
  LwClip *clip = lw_clip_page_get_clip (page);
  GTask *task = lw_task_new (dialog, NULL, on_searched);
  Search *search = g_new (Search, 1);

  *search = (Search){ lw_document_ref (lw_clip_get_document (clip)),
                      lw_sound_ref (lw_clip_get_sound (clip)), lw_notes_new () };
  g_task_set_task_data (task, search, search_free);
  g_object_set_data_full (G_OBJECT (dialog), "lw-task", task, g_object_unref);
  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (on_accepted), clip, 0);
  g_task_run_in_thread (task, search_thread);
}

static gboolean
can_line_up (LwClipPage *page, const LwPageAction *action)
{
  return lw_page_has_sound (page, action) && lw_page_has_track (page, action);
}

const LwPageAction lw_line_up_actions[] = {
  { "line-up", activate_line_up, NULL, can_line_up },
  { 0 },
};
