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

  LwHearing *hearing;
  LwNotes *notes;
} LwListeningTask;

/* @on_done gets a GTask with a boolean. */
LwListeningTask *lw_listening_task_start (const LwSound *sound,
                                          const char *text,
                                          const LwSettings *settings,
                                          LwRange range,
                                          gpointer owner,
                                          GCancellable *cancellable,
                                          GAsyncReadyCallback on_done);
double lw_listening_task_get_fraction (const LwListeningTask *self);
