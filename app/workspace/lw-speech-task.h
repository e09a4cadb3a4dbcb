#pragma once

#include "audio/speech/lw-speech.h"

/* One analysis of a sound on another thread. It lasts until its callback returns. */
typedef struct
{
  LwSound *sound;
  char *text;
  LwSettings *settings;
  LwRange range;
  int thousandths; /* of the work that is done; atomic */

  LwSpeechResult *speech_result;
  LwNotes *notes;
} LwSpeechTask;

/* @text is plain, or that of a file of timed words. @on_done gets a GTask with a boolean. */
LwSpeechTask *lw_speech_task_start (const LwSound *sound,
                                    const char *text,
                                    const LwSettings *settings,
                                    LwRange range,
                                    gpointer owner,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback on_done);
double lw_speech_task_get_fraction (const LwSpeechTask *self);
