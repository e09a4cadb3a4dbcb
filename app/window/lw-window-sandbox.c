/* Files that the sandbox hides. Choosing one is what lets Lipwright read it. */

#include "window/lw-window-sandbox.h"

#include "dialogs/lw-choosers.h"
#include "files/lw-sandbox.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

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
may_hide_sound (LwSession *session)
{
  const LwDocument *document = lw_session_get_document (session);

  if (document->sound_path != NULL)
    return lw_sandbox_may_hide (document->sound_path);

  return has_lone_track (lw_session_get_inputs (session))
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
on_accepted (LwWindow *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self), "relink-sound", NULL);
}

static void
ask_for_sound (LwWindow *self)
{
  g_autofree char *body = dup_question (lw_session_get_document (self->session));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (GTK_WINDOW (self), _ ("Where Is the Sound?"), body));

  adw_message_dialog_add_responses (dialog, "close", _ ("_Not Now"), "accept",
                                    _ ("_Choose the Sound…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);

  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (on_accepted), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "closing", G_CALLBACK (gtk_window_destroy), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "sound-changed", G_CALLBACK (gtk_window_destroy), dialog,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_opened (LwWindow *self)
{
  if (lw_session_get_document (self->session) != NULL && may_hide_sound (self->session))
    ask_for_sound (self);
}

gboolean
_lw_window_refuse_hidden (LwWindow *self, char *const *paths)
{
  g_autofree char *name = NULL;
  g_autofree char *cause = NULL;

  while (*paths != NULL && !lw_sandbox_may_hide_offered (*paths))
    paths++;
  if (*paths == NULL)
    return FALSE;

  name = g_filename_display_name (*paths);
  cause = g_strdup_printf (
    _ ("Lipwright runs in a sandbox, and cannot see “%s” from there. "
       "Choose it through the menus, such as File ▸ Open, or move it into your home folder."),
    name);
  lw_show_error (GTK_WIDGET (self), _ ("Could Not Open the File"), cause);

  return TRUE;
}

void
_lw_window_init_sandbox (LwWindow *self)
{
  g_signal_connect_object (self->session, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
}
