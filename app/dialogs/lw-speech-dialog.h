#pragma once

#include <adwaita.h>

#include "workspace/lw-clip.h"

/* Asks for a transcript, analyses the sound off the main thread, and makes the result one step of
 * the history. */
#define LW_TYPE_SPEECH_DIALOG (lw_speech_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwSpeechDialog, lw_speech_dialog, LW, SPEECH_DIALOG, AdwWindow)

/* @clip must have a sound. The dialog offers to replace @voice, which is the one at @index, or
 * only the @part of it. @voice may be %NULL, and @part empty. */
LwSpeechDialog *lw_speech_dialog_new (
  GtkWindow *parent, LwClip *clip, const LwVoice *voice, guint index, LwRange part);

void lw_speech_dialog_set_text (LwSpeechDialog *self, const char *text);
void lw_speech_dialog_load_text (LwSpeechDialog *self, const char *path);
void lw_speech_dialog_start (LwSpeechDialog *self);
