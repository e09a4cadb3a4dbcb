/* The one place where frames, the lag, the sound's offset and the crop are weighed together. */

#include <math.h>

#include "bake/plan/lw-plan-private.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define DAY (24 * 3600.0)

/* A rounding too small to show in a note's three decimals goes unsaid. */
#define WORTH_A_NOTE 0.0005

static void
choose_grids (LwPlan *self, LwNotes *notes)
{
  const LwDocument *document = self->document;
  LwRate rate = lw_settings_get_rate (self->recipe, "out-fps");
  int step = lw_settings_get_number (self->recipe, "step");
  double origin = lw_document_get_sound_start (document);
  gboolean snaps;

  self->timing = lw_timing_from_recipe (document, self->recipe);
  snaps = lw_rate_is_set (self->timing.grid.rate);
  self->resamples = lw_rate_is_set (rate);
  if (!self->resamples)
    rate = snaps || self->needs.counts_frames ? lw_timing_get_drawing_rate (document, self->recipe)
                                              : document->rate;
  if (step > 1 && !self->resamples)
    lw_notes_add_for (notes, "out-fps", _ ("the frames of each drawing are counted at %g fps"),
                      lw_rate_get_fps (rate));

  self->grid = (LwGrid){ rate, origin };
  self->mouth_grid = (LwGrid){ { rate.numerator, rate.denominator * step }, origin };
  self->file_timing = self->timing;
  if (self->needs.counts_frames)
    self->file_timing.grid = self->mouth_grid;
}

/* Snapping moves the clip's end to a frame too, unless something outlasts the cues. */
static double
choose_end (const LwPlan *self)
{
  const LwDocument *document = self->document;
  double end = 0;

  for (guint i = 0; i < self->voices->len && document->channels->len == 0; i++)
    if (lw_voice_get_duration (self->voices->pdata[i]) > document->duration - LW_SAME_TIME)
      end = fmax (end, lw_timing_get_end (&self->timing, self->voices->pdata[i]));

  return end > 0 ? end : document->duration;
}

/* A shift by part of a frame would blur each frame into the next, and unseal the lips. */
static void
round_lag (LwPlan *self, LwNotes *notes)
{
  double lag = lw_grid_round (LW_GRID (self->mouth_grid.rate), self->lag.seconds, LW_ROUND_NEAREST);

  if (fabs (lag - self->lag.seconds) > WORTH_A_NOTE)
    lw_notes_add_for (notes, "lag", _ ("the lag is rounded to whole frames, %.3f s"), lag);
  self->lag.seconds = lag;
}

/* A capture's own row serves as a frame, unless the face was lost there. */
static double
round_to_frame (const LwPlan *self, double time)
{
  const LwChannel *rows = self->map.capture;
  double reach = lw_rate_get_time (self->grid.rate, 0.5) + LW_SAME_TIME;
  double row = rows != NULL ? rows->times[lw_channel_find_nearest_key (rows, time)] : INFINITY;

  return fabs (row - time) <= reach ? row
                                    : lw_grid_round (self->mouth_grid, time, LW_ROUND_NEAREST);
}

static void
round_crop (LwPlan *self, LwNotes *notes)
{
  LwRange *source = &self->map.source;
  LwRange rounded = {
    source->start > MAX (self->map.sound_start, 0) ? round_to_frame (self, source->start)
                                                   : source->start,
    source->end < self->span.end ? round_to_frame (self, source->end) : source->end,
  };

  rounded.end = MIN (rounded.end, self->span.end);
  if (rounded.start > rounded.end - LW_SAME_TIME)
    return;

  if (fabs (rounded.start - source->start) > WORTH_A_NOTE)
    lw_notes_add_at (notes, rounded.start, "start",
                     _ ("the crop begins on the nearest frame, at %.3f s"), rounded.start);
  *source = rounded;
}

static gboolean
choose_crop (LwPlan *self, GError **error)
{
  LwTimeMap *map = &self->map;
  gboolean has_end = lw_settings_is_set (self->recipe, "end");
  LwRange crop = self->stages & LW_STAGE_CUT ? lw_document_get_crop (self->document)
                                             : (LwRange){ 0, self->document->duration };

  map->is_cropped = crop.start > 0 || has_end;
  map->asked =
    (LwRange){ crop.start > 0 ? MAX (crop.start, map->sound_start) : map->sound_start, crop.end };
  map->source = (LwRange){ map->asked.start, MIN (crop.end, self->span.end) };

  if (crop.start >= crop.end && map->is_cropped
      && (has_end || lw_settings_is_set (self->recipe, "start")))
    return lw_fail (
      error, LW_ERROR_USAGE,
      _ ("start and end take times from 0 to %g s in this clip, with the start before the end"),
      self->document->duration);
  if (crop.start < crop.end && crop.start >= self->span.end)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("at this frame rate the clip ends at %g s, before the crop begins"),
                    self->span.end);
  if (map->sound_start > 0 && map->sound_start > map->source.end - LW_SAME_TIME)
    return lw_fail (
      error, LW_ERROR_USAGE,
      _ ("the sound begins at %.3f s, and all that would be exported comes before it"),
      map->sound_start);

  return TRUE;
}

/* A capture keeps its own rows, so long as they reach the clip's end. */
static const LwChannel *
find_own_rows (const LwPlan *self)
{
  const LwChannel *rows = lw_document_get_rows (self->document);

  return rows != NULL && !self->resamples
             && self->span.end - rows->times[rows->n_keys - 1]
                  < lw_rate_get_time (self->grid.rate, 1)
           ? rows
           : NULL;
}

static void
note_move (const LwPlan *self, LwNotes *notes)
{
  double start = self->map.sound_start;

  if (fabs (start - self->document->sound_offset) > WORTH_A_NOTE)
    lw_notes_add (notes, _ ("the sound’s offset is rounded to whole frames, %.3f s"), start);
  if (start < -LW_SAME_TIME)
    lw_notes_add (notes, _ ("everything comes %.3f s later, to line up with the sound file"),
                  -start);
  else if (start > LW_SAME_TIME)
    lw_notes_add (notes, _ ("everything comes %.3f s earlier, to line up with the sound file"),
                  start);
}

gboolean
_lw_plan_time (LwPlan *self, LwNotes *notes, GError **error)
{
  const LwDocument *document = self->document;
  const LwWriterNeeds *needs = &self->needs;
  gboolean follows_sound = !needs->keeps_clip_time && needs->payload != LW_PAYLOAD_POSE;
  LwTimeMap *map = &self->map;

  choose_grids (self, notes);
  map->sound_start = follows_sound ? self->grid.origin : 0;
  self->span = (LwRange){ MIN (map->sound_start, 0), choose_end (self) };
  map->rate = self->grid.rate;
  map->has_rows =
    needs->payload == LW_PAYLOAD_FRAMES || (self->resamples && needs->payload != LW_PAYLOAD_POSE);
  map->capture = needs->payload == LW_PAYLOAD_FRAMES ? find_own_rows (self) : NULL;
  if (lw_writer_needs_cues (needs))
    map->cue_rate = self->file_timing.grid.rate;

  if (follows_sound)
    note_move (self, notes);
  if (!choose_crop (self, error))
    return FALSE;

  if ((self->voices->len > 0 && lw_rate_is_set (self->timing.grid.rate))
      || (self->frames_speech && map->has_rows))
    round_lag (self, notes);
  if (map->has_rows || lw_rate_is_set (self->file_timing.grid.rate))
    round_crop (self, notes);

  /* With no timecode of its own, a clip counts from the sound's start. */
  map->timecode = document->timecode > 0 ? fmod (document->timecode + map->source.start + DAY, DAY)
                                         : map->source.start - map->sound_start;
  return TRUE;
}
