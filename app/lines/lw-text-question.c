#include "lines/lw-text-question.h"

#include "dialogs/lw-question.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

typedef struct
{
  LwOpenEpisode *episode;
  char *id; /* a script may meanwhile move to another line, or remove this one */
  GtkTextBuffer *buffer;
} Question;

static void
question_free (gpointer data)
{
  Question *self = data;

  g_object_unref (self->episode);
  g_free (self->id);
  g_free (self);
}

static void
on_accepted (Question *self)
{
  LwOpenLine *line = lw_open_episode_find_line (self->episode, self->id);
  g_autofree char *text = NULL;

  g_object_get (self->buffer, "text", &text, NULL);
  if (line != NULL)
    lw_open_episode_set_text (self->episode, line, g_strstrip (text));
}

/* Enter accepts, as in a field of one line, and Shift+Enter breaks the line. */
static GtkWidget *
new_view (const char *text)
{
  GtkWidget *view =
    g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                  "left-margin", 8, "right-margin", 8, "top-margin", 6, "bottom-margin", 6, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (keys),
    gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Return|KP_Enter"),
                      gtk_named_action_new ("default.activate")));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (view, keys);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), text, -1);
  lw_control_set_name (view, _ ("Text"));

  return view;
}

void
lw_ask_for_line_text (GtkWindow *parent, LwWorkspace *workspace)
{
  LwOpenEpisode *episode = lw_workspace_get_episode (workspace);
  LwOpenLine *line = lw_open_episode_get_active (episode);
  GtkWidget *dialog = adw_message_dialog_new (
    parent, _ ("Change the Text"), _ ("The line is analysed again, and fixes follow their words."));
  GtkWidget *view = new_view (lw_open_line_get_text (line));
  Question *self = g_new (Question, 1);

  *self = (Question){ g_object_ref (episode), g_strdup (lw_open_line_get_id (line)),
                      gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)) };
  g_object_set_data_full (G_OBJECT (dialog), "lw-question", self, question_free);

  lw_question_lay_out (ADW_MESSAGE_DIALOG (dialog),
                       g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                                     "width-request", 440, "height-request", 96, NULL),
                       _ ("C_hange"));
  g_signal_connect_swapped (dialog, "response::accept", G_CALLBACK (on_accepted), self);
  g_signal_connect_object (workspace, "notify::episode", G_CALLBACK (gtk_window_destroy), dialog,
                           G_CONNECT_SWAPPED);

  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (view);
}
