#pragma once

#include "formats/capture/lw-clock.h"
#include "formats/capture/lw-faces.h"

/* A tracker's frames, as a table or JSON has them: with a clock in any form, frames where the face
 * was lost, values that are missing (NAN), and perhaps several faces. */
typedef struct
{
  LwReading *reading;
  LwFrames frames;
  LwClock clock;
  LwFaces faces;
  guint n_lost;
  guint n_gaps;
  guint first_lost_line;
  gsize n_frames_before_gap;
} LwTake;

void lw_take_init (LwTake *self, LwReading *reading);
void lw_take_clear (LwTake *self);

/* The frames so far, lost or not, which is the time of the next if there is no clock. */
static inline gsize
lw_take_count_frames (const LwTake *self)
{
  return self->frames.n_frames + self->n_lost;
}

/* Passes over a frame without a face. @time is its cell, and may be empty; @line may be 0. */
void lw_take_skip_frame (LwTake *self, LwSpan time, guint line);

void lw_take_note_gaps (const LwTake *self);

/* Notes the gaps, and makes the frames the document's channels. */
gboolean lw_take_finish (LwTake *self);

/* Whether @count of @total values sharing a time with another is more than a clock's hiccup. */
static inline gboolean
lw_many_times_are_shared (gsize count, gsize total)
{
  return count > 1 && count > total / 20;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwTake, lw_take_clear)
