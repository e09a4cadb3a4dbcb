#pragma once

#include "model/lw-channel.h"
#include "model/lw-voice.h"

/* Things move later by @offset, and what then lies outside @window is cut off. */

/* The result has keys on both edges of the window. */
LwChannel *lw_shift_channel (const LwChannel *channel, double offset, LwRange window);

/* One shift for many channels, so that those that shared their times go on doing so. */
typedef struct
{
  double offset;
  LwRange window;
  GBytes *before; /* the times of the last channel, or %NULL at first */
  GBytes *after;
} LwShift;

/* Replaces the channel at @index, so that only one is ever held twice. */
void lw_shift_apply (LwShift *self, GPtrArray *channels, guint index);
void lw_shift_clear (LwShift *self);

/* The window is from 0 to @duration, and the mouth rests where there were no cues. */
LwVoice *lw_shift_voice (const LwVoice *voice, double offset, double duration);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwShift, lw_shift_clear)
