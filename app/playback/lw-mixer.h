#pragma once

#include "playback/lw-wsola.h"

#define LW_GRAIN_SECONDS 0.07
#define LW_GRAIN_FADE_SECONDS 0.01
#define LW_CROSS_FADE_SECONDS 0.004

typedef enum
{
  LW_MIXER_COMMAND_SILENCE,
  LW_MIXER_COMMAND_PLAY,
  LW_MIXER_COMMAND_GRAIN, /* a moment of the sound from the range's start, faded in and out */
} LwMixerCommandKind;

/* All that the mixer should be doing, so that only the latest command matters. */
typedef struct
{
  LwMixerCommandKind kind;
  guint run; /* a new number starts afresh; the same one changes the range without losing time */
  LwPlaybackRange range;
} LwMixerCommand;

/* A command that is being carried out. */
typedef struct
{
  LwMixerCommand command;
  gint64 n_frames; /* rendered since its run began */
  LwWsola wsola;
} LwMixerState;

/* Turns commands into samples. It knows no device and no clock, and every call is real-time safe.
 */
typedef struct
{
  const LwSound *sound;
  int rate;
  LwMixerState state;
  LwMixerState fading; /* the state before, while it fades out */
  int fade_left;       /* frames */
  LwMixerCommand next;
  gboolean has_next;
} LwMixer;

/* @sound must outlive the mixer. If @rate is the sound's own, full speed is sample-exact. */
void lw_mixer_init (LwMixer *self, const LwSound *sound, int rate);

/* Takes effect with the next frame, or once a cross-fade has ended. Replaces one that waits. */
void lw_mixer_send_command (LwMixer *self, const LwMixerCommand *command);

void lw_mixer_render (LwMixer *self, gint16 *frames, gsize n_frames);

/* Whether there is nothing to do until the next command. */
gboolean lw_mixer_is_idle (const LwMixer *self);
