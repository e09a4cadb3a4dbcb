#include "audio/speech/lw-loudness-cues.h"

#include <math.h>
#include <string.h>

/* Lengths are in frames of the sound's loudness, and levels in decibels. */
#define SMOOTHING 2     /* on either side */
#define STEADY_SPAN 256 /* what lasts this long without a dip is background; a power of two */
#define MIN_HOLD 6
#define MIN_REST 12
#define SILENCE (-90.0f)
#define CLEARANCE 10.0f /* of speech over the background */
#define HYSTERESIS 1.5f
#define LOUD_SHARE 0.9

/* Each begins at a level relative to loud speech. */
static const struct
{
  const char *phone;
  float level;
} openings[] = { { NULL, 0 }, { "IH", -28 }, { "EH", -10 }, { "AA", -3 } };

typedef struct
{
  gsize length;
  float *levels;
  float *background;
  float loud;
} Envelope;

static float *
measure_levels (const float *loudness, gsize length)
{
  float *levels = g_new (float, length);

  for (gsize i = 0; i < length; i++)
    {
      gsize first = i - MIN (i, SMOOTHING);
      gsize end = MIN (i + SMOOTHING + 1, length);
      float energy = 0;

      for (gsize j = first; j < end; j++)
        energy += loudness[j] * loudness[j];
      levels[i] =
        energy > 0 ? fmaxf (10 * log10f (energy / (float) (end - first)), SILENCE) : SILENCE;
    }

  return levels;
}

/* A morphological opening: for each frame, the highest level that some whole span around it never
 * falls below. */
static float *
measure_background (const float *levels, gsize length)
{
  float *background = g_memdup2 (levels, length * sizeof *levels);

  for (gsize step = 1; step < STEADY_SPAN; step *= 2)
    for (gsize i = 0; i + step < length; i++)
      background[i] = fminf (background[i], background[i + step]);

  for (gsize i = length - MIN (length, STEADY_SPAN) + 1; i < length; i++)
    background[i] = SILENCE;

  for (gsize step = 1; step < STEADY_SPAN; step *= 2)
    for (gsize i = length; i-- > step;)
      background[i] = fmaxf (background[i], background[i - step]);

  return background;
}

static int
compare_levels (gconstpointer first, gconstpointer second)
{
  float a = *(const float *) first;
  float b = *(const float *) second;

  return (a > b) - (a < b);
}

/* The level that LOUD_SHARE of the speech stays under. */
static float
measure_loud (const Envelope *self)
{
  g_autoptr (GArray) speech = g_array_new (FALSE, FALSE, sizeof (float));

  for (gsize i = 0; i < self->length; i++)
    if (self->levels[i] > self->background[i] + CLEARANCE)
      g_array_append_val (speech, self->levels[i]);
  g_array_sort (speech, compare_levels);

  return speech->len > 0 ? g_array_index (speech, float, (guint) (speech->len * LOUD_SHARE)) : 0;
}

static guint8
choose_opening (const Envelope *self, gsize frame, guint8 current)
{
  guint8 opening = G_N_ELEMENTS (openings) - 1;

  for (; opening > 0; opening--)
    {
      float needed =
        fmaxf (self->loud + openings[opening].level, self->background[frame] + CLEARANCE);

      if (self->levels[frame] >= needed + (opening <= current ? -HYSTERESIS : HYSTERESIS))
        break;
    }

  return opening;
}

static gsize
find_run_end (const guint8 *frames, gsize start, gsize length)
{
  gsize end = start;

  while (end < length && frames[end] == frames[start])
    end++;

  return end;
}

/* A dip within speech narrows the mouth without bringing it to rest. */
static void
bridge_dips (guint8 *frames, gsize length)
{
  for (gsize start = 0, end; start < length; start = end)
    {
      end = find_run_end (frames, start, length);
      if (frames[start] == 0 && start > 0 && end < length && end - start < MIN_REST)
        memset (frames + start, 1, end - start);
    }
}

/* A shape too brief to be seen gives way: to the next while the mouth opens, so that it is early
 * rather than late, and else to the one before. A click between rests leaves nothing. */
static void
hold_shapes (guint8 *frames, gsize length)
{
  for (gsize start = 0, end; start < length; start = end)
    {
      guint8 before = start > 0 ? frames[start - 1] : 0;

      end = find_run_end (frames, start, length);
      while (end - start < MIN_HOLD && end < length && frames[start] > before && frames[end] > 0)
        {
          memset (frames + start, MAX (frames[start], frames[end]), end + 1 - start);
          end = find_run_end (frames, start, length);
        }

      if (end - start < MIN_HOLD && frames[start] > 0)
        memset (frames + start, before, end - start);
    }
}

/* The opening for each frame of @loudness. */
static guint8 *
choose_openings (const float *loudness, gsize length)
{
  g_autofree float *levels = measure_levels (loudness, length);
  g_autofree float *background = measure_background (levels, length);
  Envelope envelope = { length, levels, background, 0 };
  guint8 *frames = g_new (guint8, length);

  envelope.loud = measure_loud (&envelope);
  for (gsize i = 0; i < length; i++)
    frames[i] = choose_opening (&envelope, i, i > 0 ? frames[i - 1] : 0);

  bridge_dips (frames, length);
  hold_shapes (frames, length);

  return frames;
}

LwVoice *
lw_loudness_cues_new (const LwSound *sound, const LwRange *range)
{
  /* The owner's loudness counts from the recording's start, whatever a view has done with its own.
   */
  const LwSound *recording = sound->owner != NULL ? sound->owner : sound;
  const char *rest = lw_vocabulary_get_shape (LW_VOCABULARY_CMU39, LW_VISEME_SIL, LW_MODEL_NATURAL);
  g_autofree guint8 *frames = choose_openings (recording->loudness, recording->n_loudness);
  LwVoice *voice = lw_voice_new (LW_FIRST_VOICE_NAME, rest);
  double duration = lw_sound_get_duration (sound);
  double offset = (double) sound->lead / sound->rate;
  LwRange within = range != NULL ? (LwRange){ MAX (range->start, 0), MIN (range->end, duration) }
                                 : (LwRange){ 0, duration };

  for (gsize start = 0, end; start < recording->n_loudness; start = end)
    {
      LwRange run;

      end = find_run_end (frames, start, recording->n_loudness);
      run.start = MAX (offset + (double) start / LW_SOUND_LOUDNESS_RATE, within.start);
      run.end = MIN (offset + (double) end / LW_SOUND_LOUDNESS_RATE, within.end);
      if (frames[start] > 0 && run.start < run.end)
        {
          lw_voice_add_event (voice, run.start, openings[frames[start]].phone);
          lw_voice_add_event (voice, run.end, rest);
        }
    }

  lw_voice_finish (voice, LW_VOCABULARY_CMU39, duration);
  return voice;
}
