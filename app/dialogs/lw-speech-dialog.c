#include "dialogs/lw-speech-dialog.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-detach.h"
#include "dialogs/lw-new-voice.h"
#include "dialogs/lw-option-control.h"
#include "edit/lw-apply-speech.h"
#include "edit/lw-voice-edit.h"
#include "files/lw-memory.h"
#include "formats/lw-format.h"
#include "jobs/lw-transcript-file.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "workspace/lw-speech-task.h"

#define PROGRESS_MILLISECONDS 100
#define MEMORY LW_DIALOG_MEMORY ("speech")

struct _LwSpeechDialog
{
  AdwWindow parent_instance;

  GtkWidget *form;
  GtkTextView *text;
  GtkListBox *rows;
  GtkLabel *status;
  GtkProgressBar *progress;

  LwClip *clip;
  LwVoice *voice; /* that may be replaced; nullable */
  guint index;
  LwRange part; /* of it that is selected; may be empty */
  char *script; /* of all the voices, if they can be analysed together */
  LwChoice places[5];
  LwOption into[2]; /* a table of one option, whose choices those are */
  LwSettings *settings;
  GPtrArray *controls;
  char *text_path;   /* of a file that needs its encoding named; nullable */
  gboolean is_typed; /* the text is the user's own, and so never replaced */

  LwSpeechTask *task; /* while it runs */
  GCancellable *cancellable;
  guint timer;
};

G_DEFINE_FINAL_TYPE (LwSpeechDialog, lw_speech_dialog, ADW_TYPE_WINDOW)

/* These belong to one clip or file, but for the language, which is a preference. */
static const char *const particular[] = { "into", "encoding", "language", NULL };

static const LwOption text_options[] = { LW_OPTION_ENCODING, { 0 } };

static void update (LwSpeechDialog *self);

static gboolean
goes_into (LwSpeechDialog *self, const char *place)
{
  return self->voice != NULL ? lw_settings_equals (self->settings, "into", place)
                             : g_str_equal (place, "new");
}

static LwRange
get_range (LwSpeechDialog *self)
{
  return goes_into (self, "part") ? self->part : (LwRange){ 0, lw_clip_get_duration (self->clip) };
}

static void
show_status (LwSpeechDialog *self, const char *text, gboolean is_error)
{
  g_autofree char *sentence = lw_dup_sentence (text);

  gtk_label_set_text (self->status, sentence);
  (is_error ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->status),
                                                                       "error");
}

static void
show_text (LwSpeechDialog *self, const char *text)
{
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->text), text, -1);
}

/* Returns %FALSE if it takes another @encoding, which is nullable. */
static gboolean
load_text (LwSpeechDialog *self, const char *path, const char *encoding)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = lw_transcript_load (path, encoding, NULL, &error);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *source = g_strdup_printf (_ ("The text is from “%s”"), name);

  if (text != NULL)
    show_text (self, text);
  show_status (self, text != NULL ? source : error->message, text == NULL);

  return !g_error_matches (error, LW_ERROR, LW_ERROR_ENCODING);
}

static void
show_file (LwSpeechDialog *self, const char *path)
{
  const char *encoding = lw_settings_get (self->settings, "encoding");

  /* An encoding that was named for an earlier file must not garble one in UTF-8. */
  g_clear_pointer (&self->text_path, g_free);
  if (!load_text (self, path, NULL))
    self->text_path = g_strdup (path);
  if (self->text_path != NULL && encoding != NULL)
    load_text (self, path, encoding);

  update (self);
}

/* Whoever brings a text wants it used, whatever method was chosen last time. */
static void
listen_for_text (LwSpeechDialog *self)
{
  lw_settings_set (self->settings, "method", NULL, NULL);
  for (guint i = 0; i < self->controls->len; i++)
    if (g_str_equal (lw_option_control_get_option (self->controls->pdata[i])->name, "method"))
      lw_option_control_load (self->controls->pdata[i], self->settings);
}

void
lw_speech_dialog_set_text (LwSpeechDialog *self, const char *text)
{
  listen_for_text (self);
  show_text (self, text);
  update (self);
}

void
lw_speech_dialog_load_text (LwSpeechDialog *self, const char *path)
{
  listen_for_text (self);
  show_file (self, path);
}

static char *
dup_present_words (LwSpeechDialog *self)
{
  if (goes_into (self, "all"))
    return g_strdup (self->script);

  return goes_into (self, "new") ? g_strdup ("")
                                 : lw_voice_dup_words (self->voice, get_range (self));
}

/* The words that the voice has there, or else those of a file beside the sound. */
static void
suggest_text (LwSpeechDialog *self)
{
  g_autofree char *words = dup_present_words (self);
  g_autofree char *path = *words == '\0' && !goes_into (self, "part")
                            ? lw_transcript_find (lw_clip_get_sound (self->clip)->path)
                            : NULL;

  show_text (self, words);
  if (path != NULL)
    show_file (self, path);
  self->is_typed = FALSE;
}

static void
update (LwSpeechDialog *self)
{
  gboolean is_valid = TRUE;

  for (guint i = 0; i < self->controls->len; i++)
    {
      const char *name = lw_option_control_get_option (self->controls->pdata[i])->name;
      GtkWidget *row = gtk_widget_get_ancestor (self->controls->pdata[i], GTK_TYPE_LIST_BOX_ROW);

      if (g_str_equal (name, "vocabulary"))
        gtk_widget_set_visible (row, goes_into (self, "new"));
      else if (g_str_equal (name, "encoding"))
        gtk_widget_set_visible (row, self->text_path != NULL);
      is_valid &= lw_option_control_is_valid (self->controls->pdata[i]);
    }

  gtk_widget_set_sensitive (GTK_WIDGET (self->text),
                            lw_settings_equals (self->settings, "method", "auto"));
  gtk_widget_set_sensitive (self->form, self->task == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), self->task != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.start", is_valid && self->task == NULL);
}

static void
on_option_changed (LwOptionControl *control, LwSpeechDialog *self)
{
  const char *name = lw_option_control_get_option (control)->name;

  lw_settings_set (self->settings, name, lw_option_control_get_value (control), NULL);
  if (g_str_equal (name, "into") && !self->is_typed && lw_clip_get_sound (self->clip) != NULL)
    suggest_text (self);
  else if (g_str_equal (name, "encoding") && self->text_path != NULL)
    load_text (self, self->text_path, lw_option_control_get_value (control));
  update (self);
}

static void
on_text_changed (LwSpeechDialog *self)
{
  self->is_typed = TRUE;
}

static const char *
summarise (const LwSpeechResult *speech_result, guint n_lost)
{
  if (speech_result->mismatches)
    return _ ("The text does not seem to be what is said");
  if (!lw_voice_speaks (speech_result->voice))
    return _ ("No speech was heard");
  if (n_lost > 0)
    return _ ("Cues were made, but not every fix could follow its word");

  return speech_result->method == LW_SPEECH_LOUDNESS ? _ ("Cues were made from loudness alone")
                                                     : _ ("Cues were made from the sound");
}

static gboolean
apply (LwSpeechDialog *self, const LwSpeechTask *task, GError **error)
{
  const LwDocument *open = lw_clip_get_document (self->clip);
  gboolean is_new = goes_into (self, "new");
  g_autoptr (LwDocument) before = NULL;
  g_autoptr (LwDocument) after = NULL;
  guint n_lost;
  int index;

  /* The dialog is modal, but scripts and files still reach the window. */
  if (lw_clip_is_closed (self->clip) || lw_clip_get_sound (self->clip) != task->sound
      || (!is_new
          && (self->index >= open->voices->len || open->voices->pdata[self->index] != self->voice)))
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("the track or its sound changed meanwhile; close this and try again"));

  before = is_new ? lw_new_voice_add (self->clip, NULL, self->settings) : lw_document_ref (open);
  index = (int) (is_new ? open->voices->len : self->index);
  after = lw_document_apply_speech (before, goes_into (self, "all") ? LW_ALL_VOICES : index,
                                    task->speech_result, task->range, &n_lost, task->notes, error);
  if (after == NULL)
    return FALSE;

  /* The speakers of a script may all have had their voices already. */
  if (is_new && open->voices->len > 0 && lw_voice_speaks (task->speech_result->voice)
      && !lw_voice_speaks (after->voices->pdata[index]))
    {
      g_autoptr (LwDocument) with_spare = after;

      after = lw_document_without_voice (with_spare, index);
    }

  lw_clip_set_speech_notes (self->clip, task->notes);
  lw_clip_edit (self->clip, after, _ ("Make Cues"), NULL);
  lw_clip_hint (self->clip, summarise (task->speech_result, n_lost), task->notes->len > 0);

  return TRUE;
}

static void
on_done (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSpeechDialog *self = LW_SPEECH_DIALOG (object);
  LwSpeechTask *task = g_steal_pointer (&self->task);
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->timer, g_source_remove);
  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  if (g_task_propagate_boolean (G_TASK (result), &error) && apply (self, task, &error))
    {
      gtk_window_destroy (GTK_WINDOW (self));
      return;
    }

  show_status (self, error->message, TRUE);
  update (self);
}

static gboolean
show_progress (gpointer data)
{
  LwSpeechDialog *self = data;

  gtk_progress_bar_set_fraction (self->progress, lw_speech_task_get_fraction (self->task));
  return G_SOURCE_CONTINUE;
}

void
lw_speech_dialog_start (LwSpeechDialog *self)
{
  g_autofree char *text = NULL;

  if (self->task != NULL || lw_clip_get_sound (self->clip) == NULL)
    return;

  g_object_get (gtk_text_view_get_buffer (self->text), "text", &text, NULL);
  if (*g_strstrip (text) == '\0' || !lw_settings_equals (self->settings, "method", "auto"))
    g_clear_pointer (&text, g_free);

  lw_memory_store (MEMORY, self->settings, particular, NULL);
  lw_preferences_remember_language (self->settings);
  self->task = lw_speech_task_start (lw_clip_get_sound (self->clip), text, self->settings,
                                     get_range (self), self, self->cancellable, on_done);
  self->timer = g_timeout_add (PROGRESS_MILLISECONDS, show_progress, self);
  show_status (self, _ ("Listening"), FALSE);
  show_progress (self);
  update (self);
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  lw_speech_dialog_start (LW_SPEECH_DIALOG (widget));
}

static void
on_text_chosen (GtkWidget *dialog, const char *const *paths)
{
  lw_speech_dialog_load_text (LW_SPEECH_DIALOG (dialog), paths[0]);
}

static void
load_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const LwSound *sound = lw_clip_get_sound (LW_SPEECH_DIALOG (widget)->clip);

  lw_choose_file_of_kind (widget, _ ("Load the Text"), sound != NULL ? sound->path : NULL,
                          _ ("Text"), (const char *const[]){ ".txt", ".srt", ".vtt", NULL },
                          on_text_chosen);
}

/* Closing, however it comes about, calls the work off. */
static void
lw_speech_dialog_unrealize (GtkWidget *widget)
{
  LwSpeechDialog *self = LW_SPEECH_DIALOG (widget);

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->timer, g_source_remove);

  GTK_WIDGET_CLASS (lw_speech_dialog_parent_class)->unrealize (widget);
}

static void
lw_speech_dialog_finalize (GObject *object)
{
  LwSpeechDialog *self = LW_SPEECH_DIALOG (object);

  g_object_unref (self->clip);
  g_object_unref (self->cancellable);
  g_clear_pointer (&self->voice, lw_voice_unref);
  lw_settings_free (self->settings);
  g_ptr_array_unref (self->controls);
  g_free (self->text_path);
  g_free (self->script);

  G_OBJECT_CLASS (lw_speech_dialog_parent_class)->finalize (object);
}

static void
lw_speech_dialog_class_init (LwSpeechDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_speech_dialog_finalize;
  widget_class->unrealize = lw_speech_dialog_unrealize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-speech-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwSpeechDialog, form);
  gtk_widget_class_bind_template_child (widget_class, LwSpeechDialog, text);
  gtk_widget_class_bind_template_child (widget_class, LwSpeechDialog, rows);
  gtk_widget_class_bind_template_child (widget_class, LwSpeechDialog, status);
  gtk_widget_class_bind_template_child (widget_class, LwSpeechDialog, progress);
  gtk_widget_class_install_action (widget_class, "dialog.start", NULL, start_action);
  gtk_widget_class_install_action (widget_class, "dialog.load", NULL, load_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_speech_dialog_init (LwSpeechDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lw_dialog_detach_on_close (self);
  self->settings = lw_settings_new (text_options);
  self->controls = g_ptr_array_new ();
  self->cancellable = g_cancellable_new ();
  g_signal_connect_object (gtk_text_view_get_buffer (self->text), "changed",
                           G_CALLBACK (on_text_changed), self, G_CONNECT_SWAPPED);
}

static void
offer_voice (LwSpeechDialog *self, const LwVoice *voice, guint index, LwRange part)
{
  LwChoice *place = self->places;

  self->voice = lw_voice_ref (voice);
  self->index = index;
  self->script = lw_document_dup_script (lw_clip_get_document (self->clip));
  if (part.start < part.end)
    self->part = lw_voice_widen_to_words (voice, part);

  if (self->part.start < self->part.end)
    *place++ = (LwChoice){ "part", N_ ("The selection") };
  if (self->script != NULL)
    *place++ = (LwChoice){ "all", N_ ("All the voices") };
  *place++ = (LwChoice){ "whole", N_ ("The whole voice") };
  *place = (LwChoice){ "new", N_ ("A new voice") };

  self->into[0] = (LwOption){
    "into",           N_ ("Put the cues in"), N_ ("Cues that you edited or locked are kept"),
    LW_OPTION_CHOICE, self->places[0].value,  .choices = self->places
  };
  lw_settings_declare (self->settings, self->into);
}

static void
add_rows (LwSpeechDialog *self)
{
  for (guint i = 0; i < lw_settings_get_n_options (self->settings); i++)
    {
      LwOptionControl *control =
        lw_option_control_new (lw_settings_get_option (self->settings, i), TRUE);

      lw_option_control_load (control, self->settings);
      g_signal_connect (control, "changed", G_CALLBACK (on_option_changed), self);
      g_signal_connect_swapped (control, "checked", G_CALLBACK (update), self);
      g_ptr_array_add (self->controls, control);
      gtk_list_box_append (self->rows, lw_option_row_new (control));
    }
}

LwSpeechDialog *
lw_speech_dialog_new (
  GtkWindow *parent, LwClip *clip, const LwVoice *voice, guint index, LwRange part)
{
  LwSpeechDialog *self = g_object_new (LW_TYPE_SPEECH_DIALOG, "transient-for", parent, NULL);

  self->clip = g_object_ref (clip);
  if (voice != NULL)
    offer_voice (self, voice, index, part);
  lw_settings_declare (self->settings, lw_new_voice_options);
  if (!lw_new_voice_sets_rate (lw_clip_get_document (self->clip)))
    lw_settings_forget (self->settings, "fps");
  lw_settings_declare (self->settings, lw_speech_options);
  lw_memory_recall (MEMORY, self->settings, particular);
  lw_preferences_recall_language (self->settings);
  suggest_text (self);

  add_rows (self);
  update (self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->text));

  return self;
}
