#pragma once

#include "playback/lw-stretch.h"

#define LW_GRAIN_SECONDS 0.07
#define LW_GRAIN_FADE_SECONDS 0.01
#define LW_CROSS_FADE_SECONDS 0.004

typedef enum
{
  LW_ORDER_SILENCE,
  LW_ORDER_PLAY,
  LW_ORDER_GRAIN, /* a moment of the sound from the course's start, faded in and out */
} LwOrderKind;

/* All that the mixer should be doing, so that only the latest order matters. */
typedef struct
{
  LwOrderKind kind;
  guint run; /* a new number starts afresh; the same one changes course without losing time */
  LwCourse course;
} LwOrder;

/* An order that is being carried out. */
typedef struct
{
  LwOrder order;
  gint64 n_frames; /* rendered since its run began */
  LwStretch stretch;
} LwTake;

/* Turns orders into samples. It knows no device and no clock, and every call is real-time safe. */
typedef struct
{
  const LwSound *sound;
  int rate;
  LwTake take;
  LwTake fading; /* the take before, while it fades out */
  int fade_left; /* frames */
  LwOrder next;
  gboolean has_next;
} LwMixer;

/* @sound must outlive the mixer. If @rate is the sound's own, full speed is sample-exact. */
void lw_mixer_init (LwMixer *self, const LwSound *sound, int rate);

/* Takes effect with the next frame, or once a cross-fade has ended. Replaces one that waits. */
void lw_mixer_order (LwMixer *self, const LwOrder *order);

void lw_mixer_render (LwMixer *self, gint16 *frames, gsize n_frames);

/* Whether there is nothing to do until the next order. */
gboolean lw_mixer_is_idle (const LwMixer *self);
