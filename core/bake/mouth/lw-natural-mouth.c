#include "bake/mouth/lw-natural-mouth.h"

#include <math.h>

#include "model/lw-ease.h"

/* Each motion is a mean of the targets of the sounds within its reach, weighted by their dominance
 * (after Cohen and Massaro). resources/motion/fit.py has the same constants. */
typedef struct
{
  double reach; /* the seconds over which a sound's weight fades, on each side of its edges */
  double lead;  /* by which the motion comes before the sound */
} Timing;

static const Timing timings[LW_N_MOTIONS] = {
  [LW_MOTION_JAW] = { 0.075, 0.01 },
  [LW_MOTION_PARTING] = { 0.075, 0.01 },
  [LW_MOTION_ROUNDING] = { 0.15, 0.02 },
  [LW_MOTION_SPREAD] = { 0.13, 0.01 },
};

/* A viseme is all of the mouth, so it must fade sooner to be seen at all. */
static const Timing viseme_timing = { 0.07, 0.01 }, rounded_timing = { 0.11, 0.02 };

#define MAX_REACH 0.2
#define SEAL_RAMP 0.05
#define JAW_SEAL_RAMP 0.085
#define SEALED_JAW 0.05f
#define LONGEST_SEAL_EDGE 0.03 /* of a long closure, such as a hum */

/* Beside a vowel's. A viseme of the tongue shows only a little of the mouth. */
#define TONGUE_DOMINANCE 0.55
#define MAX_VISEME_DOMINANCE 1.2

static inline const LwArticulation *
get_articulation (const LwNaturalMouth *self, guint index)
{
  return &g_array_index (self->articulations, LwArticulation, index);
}

/* Adds the weight of @range in each frame to @totals, and that times @target to @sums. */
static void
spread (
  const LwVisemeFrames *frames, LwRange range, Timing timing, LwAim aim, float *sums, float *totals)
{
  double start = range.start - timing.lead - timing.reach,
         end = range.end - timing.lead - timing.reach;
  double rate = 0.5 / timing.reach;
  LwKeySpan span = lw_viseme_frames_find (frames, (LwRange){ start, end + 2 * timing.reach });

  for (gsize i = span.first; i < span.end; i++)
    {
      float weight =
        aim.dominance
        * (lw_ease ((frames->times[i] - start) * rate) - lw_ease ((frames->times[i] - end) * rate));

      sums[i] += weight * aim.target;
      totals[i] += weight;
    }
}

static float *
blend_motion (const LwNaturalMouth *self, LwMotion motion, const LwStyle *style)
{
  gsize n_frames = self->frames->n_frames;
  g_autofree float *totals = g_new0 (float, n_frames);
  float *sums = g_new0 (float, n_frames);

  for (guint i = 0; i < self->articulations->len; i++)
    {
      const LwArticulation *sound = get_articulation (self, i);
      LwAim aim = sound->aims[motion];

      aim.target *= style->gains[lw_viseme_get_articulator (sound->viseme)];
      spread (self->frames, sound->range, timings[motion], aim, sums, totals);
    }

  for (gsize i = 0; i < n_frames; i++)
    sums[i] /= totals[i];

  return sums;
}

static float
get_viseme_dominance (const LwArticulation *sound)
{
  double firmest =
    MAX (sound->aims[LW_MOTION_JAW].dominance, sound->aims[LW_MOTION_ROUNDING].dominance);
  gboolean is_tongue = lw_viseme_get_articulator (sound->viseme) == LW_ARTICULATOR_TONGUE;

  return MIN (firmest * (is_tongue ? TONGUE_DOMINANCE : 1), MAX_VISEME_DOMINANCE);
}

static void
blend_visemes (const LwNaturalMouth *self)
{
  LwVisemeFrames *frames = self->frames;
  g_autofree float *totals = g_new0 (float, frames->n_frames);
  float *silence = lw_viseme_frames_ensure (frames, LW_VISEME_SIL);

  for (guint i = 0; i < self->articulations->len; i++)
    {
      const LwArticulation *sound = get_articulation (self, i);
      LwAim aim = { sound->viseme != LW_VISEME_SIL ? sound->amount : 0,
                    get_viseme_dominance (sound) };
      gboolean is_rounded = sound->viseme == LW_VISEME_O || sound->viseme == LW_VISEME_U;

      spread (frames, sound->range, is_rounded ? rounded_timing : viseme_timing, aim,
              lw_viseme_frames_ensure (frames, sound->viseme), totals);
    }

  for (gsize i = 0; i < frames->n_frames; i++)
    silence[i] = 1;
  for (LwViseme viseme = LW_VISEME_PP; viseme < LW_N_VISEMES; viseme++)
    for (gsize i = 0; frames->of[viseme] != NULL && i < frames->n_frames; i++)
      silence[i] -= frames->of[viseme][i] /= totals[i];
}

static void
scale_motions (const LwNaturalMouth *self, gsize frame, double factor)
{
  for (LwMotion motion = 0; motion < LW_N_MOTIONS; motion++)
    self->motions[motion][frame] *= factor;
}

/* The breath before a line must not be under way when the clip begins. */
static void
begin_at_rest (const LwNaturalMouth *self, const LwSpeechSources *sources)
{
  LwVisemeFrames *frames = self->frames;
  const LwCue *first = sources->voice->cues->len > 0 ? lw_voice_get_cue (sources->voice, 0) : NULL;

  if (first == NULL
      || lw_shape_map_get (sources->map, sources->voice, first->shape) != LW_VISEME_SIL)
    return;

  for (gsize i = 0; i < frames->n_frames && frames->times[i] < LW_CLOSING_SECONDS; i++)
    {
      double risen = lw_ease (frames->times[i] / LW_CLOSING_SECONDS);

      scale_motions (self, i, risen);
      lw_viseme_frames_blend (frames, i, LW_VISEME_SIL, 1 - risen);
    }
}

void
lw_natural_mouth_init (LwNaturalMouth *self,
                       LwVisemeFrames *frames,
                       const LwSpeechSources *sources,
                       const LwStyle *style)
{
  double reach = MAX_REACH + lw_rate_get_time (frames->grid.rate, 1);
  LwRange range = { frames->times[0] - reach, frames->times[frames->n_frames - 1] + reach };

  *self = (LwNaturalMouth){ frames, lw_articulations_new (sources, range) };
  for (LwMotion motion = 0; motion < LW_N_MOTIONS; motion++)
    self->motions[motion] = blend_motion (self, motion, style);
  blend_visemes (self);
  begin_at_rest (self, sources);
}

void
lw_natural_mouth_clear (LwNaturalMouth *self)
{
  g_clear_pointer (&self->articulations, g_array_unref);
  for (LwMotion motion = 0; motion < LW_N_MOTIONS; motion++)
    g_clear_pointer (&self->motions[motion], g_free);
  g_clear_pointer (&self->closure, g_free);
  g_clear_pointer (&self->bite, g_free);
}

void
lw_natural_mouth_settle_by (LwNaturalMouth *self, double time)
{
  const LwVisemeFrames *frames = self->frames;

  for (gsize i = frames->n_frames; i-- > 0 && frames->times[i] > time - LW_CLOSING_SECONDS;)
    scale_motions (self, i, lw_ease ((time - frames->times[i]) / LW_CLOSING_SECONDS));
}

static float *
find_seals (const LwNaturalMouth *self, LwViseme viseme, double ramp, double end)
{
  const LwVisemeFrames *frames = self->frames;
  double half_frame = lw_rate_get_time (frames->grid.rate, 0.5);
  float *seals = g_new0 (float, frames->n_frames);

  for (guint i = 0; i < self->articulations->len; i++)
    if (get_articulation (self, i)->viseme == viseme)
      {
        LwRange range = get_articulation (self, i)->range;
        double edge = MIN ((range.end - range.start) / 4, LONGEST_SEAL_EDGE),
               middle = (range.start + range.end) / 2;
        LwRange held = { MIN (range.start + edge, middle - half_frame),
                         MAX (range.end - edge, middle + half_frame) };
        double release = CLAMP (end - held.end, LW_SAME_TIME, ramp);
        LwKeySpan span =
          lw_viseme_frames_find (frames, (LwRange){ held.start - ramp, held.end + release });

        for (gsize j = span.first; j < span.end; j++)
          seals[j] = MAX (seals[j], lw_ease (1
                                             - MAX ((held.start - frames->times[j]) / ramp,
                                                    (frames->times[j] - held.end) / release)));
      }

  return seals;
}

/* The jaw is slower than the lips, but must arrive too: many characters have no mouthClose. */
static void
raise_jaw (const LwNaturalMouth *self, LwViseme viseme, double end)
{
  g_autofree float *seals = find_seals (self, viseme, JAW_SEAL_RAMP, end);
  float *jaw = self->motions[LW_MOTION_JAW];

  for (gsize i = 0; i < self->frames->n_frames; i++)
    jaw[i] -= seals[i] * MAX (jaw[i] - SEALED_JAW, 0);
}

void
lw_natural_mouth_seal (LwNaturalMouth *self, double end)
{
  self->closure = find_seals (self, LW_VISEME_PP, SEAL_RAMP, end);
  self->bite = find_seals (self, LW_VISEME_FF, SEAL_RAMP, end);
  raise_jaw (self, LW_VISEME_PP, end);
  raise_jaw (self, LW_VISEME_FF, end);

  /* Where the two meet, each keeps its own middle, and closed lips win a frame that both want. */
  for (gsize i = 0; i < self->frames->n_frames; i++)
    {
      if (self->closure[i] < 1)
        self->closure[i] *= 1 - self->bite[i];
      self->bite[i] *= 1 - self->closure[i];

      lw_viseme_frames_blend (self->frames, i, LW_VISEME_FF, self->bite[i]);
      lw_viseme_frames_blend (self->frames, i, LW_VISEME_PP, self->closure[i]);
    }
}
