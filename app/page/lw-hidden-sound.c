#include "page/lw-hidden-sound.h"

#include "files/lw-sandbox.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

/* A project knows whether it has a sound, and an expression never has one. */
static gboolean
has_lone_track (const LwInputs *inputs)
{
  for (guint i = 0; i < inputs->sources->len; i++)
    {
      const LwSource *source = inputs->sources->pdata[i];

      if (source->format != &lw_format_project && source->format != &lw_format_expression
          && lw_sandbox_shows_alone (source->path))
        return TRUE;
    }

  return FALSE;
}

static gboolean
may_hide_sound (LwClip *clip)
{
  const LwDocument *document = lw_clip_get_document (clip);

  if (document->sound_path != NULL)
    return lw_sandbox_may_hide (document->sound_path);

  return has_lone_track (lw_clip_get_inputs (clip))
         || (document->sound_name != NULL && lw_sandbox_may_hide (document->sound_name));
}

static char *
dup_question (const LwDocument *document)
{
  const char *wanted = document->sound_path != NULL ? document->sound_path : document->sound_name;
  g_autofree char *name = NULL;

  if (wanted == NULL)
    return g_strdup (_ ("Lipwright runs in a sandbox, which hides the files beside this track. "
                        "If it has a sound, choose that file as well."));

  name = g_filename_display_name (lw_path_get_last_part (wanted));
  return g_strdup_printf (_ ("Lipwright runs in a sandbox, and cannot see “%s” from there. "
                             "Choose that file, and you will hear it with the track."),
                          name);
}

static void
on_accepted (GtkWidget *page)
{
  gtk_widget_activate_action (page, "win.relink-sound", NULL);
}

static void
ask_for_sound (LwClipPage *page)
{
  g_autofree char *body = dup_question (lw_clip_page_get_document (page));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (lw_clip_page_get_window (page), _ ("Where Is the Sound?"), body));

  adw_message_dialog_add_responses (dialog, "close", _ ("_Not Now"), "accept",
                                    _ ("_Choose the Sound…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);

  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (on_accepted), page,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_clip_page_get_clip (page), "closed", G_CALLBACK (gtk_window_destroy),
                           dialog, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_clip_page_get_clip (page), "sound-changed",
                           G_CALLBACK (gtk_window_destroy), dialog, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lw_hidden_sound_check (LwClipPage *page)
{
  if (may_hide_sound (lw_clip_page_get_clip (page)))
    ask_for_sound (page);
}
