#include "bake/mouth/lw-articulations.h"

#include <math.h>

#include "bake/mouth/lw-segments.h"
#include "model/lw-table.h"

/* resources/motion/fit.py has the same constants. */
#define BREATH 0.2
#define LONGEST_WEAK_VOWEL 0.08

/* A sound's level is 1 if it is as loud as the loud speech within so many hundredths of a second.
 */
#define LEVEL_REACH 200
#define MAX_LEVEL 1.2
#define SILENT_LEVEL 0.15
#define USUAL_VOWEL_LEVEL 0.9
#define USUAL_CONSONANT_LEVEL 0.55

/* The mouth opens by the first share and the second times the level. Any voice adds the third. */
#define QUIET_JAW 0.35
#define LOUD_JAW 0.65
#define VOICE_JAW 0.04

/* The jaw at which a rig's aa and E are shown in full, and the least of them that still reads. */
#define FULL_JAW 0.4
#define MIN_VOWEL_AMOUNT 0.4
#define MIN_ROUND_AMOUNT 0.55
#define MAX_ROUND_AMOUNT 0.8 /* a rig's O in full is a yawn */
#define BREATH_AMOUNT 0.12

/* The sound that stands for a drawing, or for a phone that has no row; and the same for a brief
 * one. */
static const char *const stand_ins[LW_N_VISEMES][2] = {
  [LW_VISEME_PP] = { "B", "B" },   [LW_VISEME_FF] = { "F", "F" },  [LW_VISEME_TH] = { "TH", "TH" },
  [LW_VISEME_DD] = { "D", "D" },   [LW_VISEME_KK] = { "K", "K" },  [LW_VISEME_CH] = { "SH", "SH" },
  [LW_VISEME_SS] = { "S", "S" },   [LW_VISEME_NN] = { "N", "N" },  [LW_VISEME_RR] = { "R", "R" },
  [LW_VISEME_AA] = { "AA", "AH" }, [LW_VISEME_E] = { "EH", "EH" }, [LW_VISEME_I] = { "IY", "IH" },
  [LW_VISEME_O] = { "AO", "AO" },  [LW_VISEME_U] = { "UW", "UW" },
};

static const struct
{
  const char *phone;
  const char *halves[2];
} diphthongs[] = {
  { "AW", { "AA", "UH" } }, { "AY", { "AA", "IH" } }, { "EY", { "EH", "IY" } },
  { "OW", { "AO", "UW" } }, { "OY", { "AO", "IH" } },
};

static gpointer
load_aims (gpointer unused)
{
  g_autoptr (GPtrArray) rows = lw_table_load_rows ("articulation.tsv");
  GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < rows->len; i++)
    {
      char **row = rows->pdata[i], *rest;
      LwAim *aims = g_new (LwAim, LW_N_MOTIONS);

      for (LwMotion motion = 0; motion < LW_N_MOTIONS; motion++)
        {
          aims[motion].target = g_ascii_strtod (row[1 + motion], &rest);
          aims[motion].dominance = g_ascii_strtod (rest, NULL);
        }
      g_hash_table_insert (table, g_strdup (row[0]), aims);
    }

  return table;
}

/* Returns %NULL for a sound that has no row. */
static const LwAim *
find_aims (const char *sound)
{
  static GOnce once = G_ONCE_INIT;

  return g_hash_table_lookup (g_once (&once, load_aims, NULL), sound);
}

static LwArticulation *
add (GArray *all, LwRange range, const char *sound, LwViseme viseme)
{
  LwArticulation articulation = { range, viseme, 1 };

  memcpy (articulation.aims, find_aims (sound), sizeof articulation.aims);
  g_array_append_val (all, articulation);

  return &g_array_index (all, LwArticulation, all->len - 1);
}

static void
add_pause (GArray *all, LwRange range)
{
  if (range.end - range.start < LW_BRIEF_SILENCE)
    add (all, range, "gap", LW_VISEME_SIL);
  else if (isinf (range.end))
    add (all, range, "rest", LW_VISEME_SIL);
  else
    {
      add (all, (LwRange){ range.start, range.end - BREATH }, "rest", LW_VISEME_SIL);
      add (all, (LwRange){ range.end - BREATH, range.end }, "breath", LW_VISEME_AA)->amount =
        BREATH_AMOUNT;
    }
}

/* Returns NAN if there is no sound there. */
static double
measure_level (const LwSpeechSources *sources, LwRange range)
{
  const LwSound *sound = sources->sound;
  gint64 length = sound != NULL ? sound->n_loudness : 0;
  gint64 first = llround ((range.start - sources->sound_start) * LW_SOUND_LOUDNESS_RATE);
  gint64 end =
    MAX (llround ((range.end - sources->sound_start) * LW_SOUND_LOUDNESS_RATE), first + 1);
  gint64 middle = (first + end) / 2;
  double own = 0, squares = 0, cubes = 0;

  if (middle < 0 || middle >= length)
    return NAN;

  for (gint64 i = MAX (first, 0); i < MIN (end, length); i++)
    own += sound->loudness[i];
  for (gint64 i = MAX (middle - LEVEL_REACH, 0); i < MIN (middle + LEVEL_REACH, length); i++)
    {
      double square = sound->loudness[i] * sound->loudness[i];

      squares += square;
      cubes += square * sound->loudness[i];
    }

  return cubes > 0 ? MIN (sqrt (own / (end - first) * squares / cubes), MAX_LEVEL) : NAN;
}

static void
add_sound (
  GArray *all, const LwSpeechSources *sources, LwRange range, const char *sound, LwViseme viseme)
{
  LwArticulation *self = add (all, range, sound, viseme);
  LwAim *jaw = &self->aims[LW_MOTION_JAW];
  double level = measure_level (sources, range);

  /* A vowel in silence was put there on purpose, and must show. */
  if (viseme >= LW_VISEME_AA && !(level >= SILENT_LEVEL))
    level = USUAL_VOWEL_LEVEL;
  else if (isnan (level))
    level = USUAL_CONSONANT_LEVEL;

  self->aims[LW_MOTION_PARTING].target *= QUIET_JAW + LOUD_JAW * level;
  jaw->target *= QUIET_JAW + LOUD_JAW * level;
  if (viseme != LW_VISEME_PP && viseme != LW_VISEME_FF)
    jaw->target += VOICE_JAW * level;

  if (viseme == LW_VISEME_AA || viseme == LW_VISEME_E)
    self->amount = CLAMP (jaw->target / FULL_JAW, MIN_VOWEL_AMOUNT, 1);
  else if (viseme == LW_VISEME_O)
    self->amount = CLAMP (jaw->target / FULL_JAW, MIN_ROUND_AMOUNT, MAX_ROUND_AMOUNT);
}

static gboolean
add_diphthong (GArray *all, const LwSpeechSources *sources, LwRange range, const char *phone)
{
  double split = range.start + LW_DIPHTHONG_SPLIT * (range.end - range.start);
  LwRange ranges[] = { { range.start, split }, { split, range.end } };

  for (gsize i = 0; i < G_N_ELEMENTS (diphthongs); i++)
    if (g_str_equal (phone, diphthongs[i].phone))
      {
        for (gsize half = 0; half < 2; half++)
          add_sound (all, sources, ranges[half], diphthongs[i].halves[half],
                     lw_vocabulary_get_viseme (LW_VOCABULARY_CMU39, diphthongs[i].halves[half],
                                               LW_MODEL_NATURAL));
        return TRUE;
      }

  return FALSE;
}

static void
add_cue (
  GArray *all, const LwSpeechSources *sources, LwRange range, const char *shape, LwViseme viseme)
{
  LwVocabulary vocabulary = sources->voice->vocabulary;
  const char *sound = stand_ins[viseme][range.end - range.start < LONGEST_WEAK_VOWEL];
  gboolean is_phone =
    vocabulary == LW_VOCABULARY_CMU39 && !g_hash_table_contains (sources->map->own, shape);
  const char phone[] = { shape[0], is_phone && g_ascii_isalpha (shape[1]) ? shape[1] : 0,
                         0 }; /* without its stress */

  if (is_phone && add_diphthong (all, sources, range, phone))
    return;

  if (is_phone && find_aims (phone) != NULL)
    sound = phone;
  else if (viseme == LW_VISEME_SS
           && (vocabulary == LW_VOCABULARY_RHUBARB || vocabulary == LW_VOCABULARY_PRESTON_BLAIR))
    sound = "D"; /* that drawing serves for nearly every consonant */

  add_sound (all, sources, range, sound, viseme);
}

static LwViseme
get_viseme (const LwSpeechSources *sources, guint index)
{
  LwViseme viseme = lw_shape_map_get (sources->map, sources->voice,
                                      lw_voice_get_cue (sources->voice, index)->shape);

  return viseme != LW_VISEME_UNKNOWN ? viseme : LW_VISEME_SIL;
}

/* Whether the cue at @index goes on from the one before it. */
static gboolean
continues (const LwSpeechSources *sources, guint index)
{
  LwViseme viseme = get_viseme (sources, index);

  return viseme <= LW_VISEME_FF && viseme == get_viseme (sources, index - 1);
}

GArray *
lw_articulations_new (const LwSpeechSources *sources, LwRange range)
{
  const LwVoice *voice = sources->voice;
  GArray *all = g_array_new (FALSE, FALSE, sizeof (LwArticulation));
  guint n_cues = voice->cues->len, i = n_cues > 0 ? lw_voice_find_cue (voice, range.start) : 0;
  double time = -INFINITY; /* that has been covered */

  while (i > 0 && (continues (sources, i) || get_viseme (sources, i) == LW_VISEME_SIL))
    i--;
  if (i > 0)
    time = lw_voice_get_cue (voice, i)->start;

  while (i < n_cues && time <= range.end)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      LwViseme viseme = get_viseme (sources, i);

      do
        i++;
      while (i < n_cues && continues (sources, i));
      if (viseme == LW_VISEME_SIL)
        continue;

      if (time < cue->start)
        add_pause (all, (LwRange){ time, cue->start });
      time = lw_voice_get_cue (voice, i - 1)->end;
      add_cue (all, sources, (LwRange){ cue->start, time }, cue->shape, viseme);
    }

  if (time <= range.end)
    add_pause (all, (LwRange){ time, INFINITY });

  return all;
}
