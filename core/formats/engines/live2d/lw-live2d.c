#include "formats/engines/live2d/lw-live2d.h"

#include "bake/curves/lw-mix.h"
#include "formats/engines/live2d/lw-live2d-ids.h"

#define MOUTH_FORM "ParamMouthForm"
#define VOWEL_RIG "vrm"
#define MAX_TERMS 8
#define MAX_DEGREES 30
#define DEGREES (180 / G_PI)
#define GAZE (0.5 / LW_ARKIT_GAZE_RADIANS)

/* The jaw of the widest viseme opens the mouth fully. */
#define JAW (1 / 0.6)

/* A parameter is its rest plus a weighted sum of channels, kept within its standard range. */
typedef struct
{
  const char *id;
  double min;
  double max;
  double rest;
  struct
  {
    const char *channel;
    double factor;
  } terms[MAX_TERMS];
} Formula;

/* Cubism's X and Z grow toward the right of the screen, which is the character's left. Of two
 * formulas for one id, the second serves a source that gives the first nothing. */
static const Formula formulas[] = {
  /* Pressed lips outweigh what coarticulation leaves of a vowel, so that P, B and M close. */
  { LW_LIVE2D_MOUTH,
    0,
    1,
    0,
    { { "jawOpen", JAW },
      { "mouthClose", -JAW },
      { "mouthFunnel", 0.2 },
      { "mouthLowerDownLeft", 0.15 },
      { "mouthLowerDownRight", 0.15 },
      { "mouthPressLeft", -0.2 },
      { "mouthPressRight", -0.2 } } },
  { "ParamA", 0, 1, 0, { { "aa", 1 } } },
  { "ParamI", 0, 1, 0, { { "ih", 1 } } },
  { "ParamU", 0, 1, 0, { { "ou", 1 } } },
  { "ParamE", 0, 1, 0, { { "ee", 1 } } },
  { "ParamO", 0, 1, 0, { { "oh", 1 } } },
  { MOUTH_FORM,
    -1,
    1,
    0,
    { { "mouthSmileLeft", 0.5 },
      { "mouthSmileRight", 0.5 },
      { "mouthStretchLeft", 0.4 },
      { "mouthStretchRight", 0.4 },
      { "mouthFrownLeft", -0.5 },
      { "mouthFrownRight", -0.5 },
      { "mouthPucker", -0.8 },
      { "mouthFunnel", -0.4 } } },
  { LW_LIVE2D_LEFT_LID, 0, 1, 1, { { "eyeBlinkLeft", -1 } } },
  { LW_LIVE2D_RIGHT_LID, 0, 1, 1, { { "eyeBlinkRight", -1 } } },
  { "ParamEyeLSmile", 0, 1, 0, { { "cheekSquintLeft", 1 } } },
  { "ParamEyeRSmile", 0, 1, 0, { { "cheekSquintRight", 1 } } },
  { "ParamEyeBallX",
    -1,
    1,
    0,
    { { "eyeLookOutLeft", 0.5 },
      { "eyeLookInRight", 0.5 },
      { "eyeLookInLeft", -0.5 },
      { "eyeLookOutRight", -0.5 } } },
  { "ParamEyeBallX", -1, 1, 0, { { "LeftEyeYaw", -GAZE }, { "RightEyeYaw", -GAZE } } },
  { "ParamEyeBallY",
    -1,
    1,
    0,
    { { "eyeLookUpLeft", 0.5 },
      { "eyeLookUpRight", 0.5 },
      { "eyeLookDownLeft", -0.5 },
      { "eyeLookDownRight", -0.5 } } },
  { "ParamEyeBallY", -1, 1, 0, { { "LeftEyePitch", -GAZE }, { "RightEyePitch", -GAZE } } },
  { "ParamBrowLY",
    -1,
    1,
    0,
    { { "browInnerUp", 0.5 }, { "browOuterUpLeft", 0.5 }, { "browDownLeft", -1 } } },
  { "ParamBrowRY",
    -1,
    1,
    0,
    { { "browInnerUp", 0.5 }, { "browOuterUpRight", 0.5 }, { "browDownRight", -1 } } },
  { "ParamAngleX", -MAX_DEGREES, MAX_DEGREES, 0, { { "HeadYaw", DEGREES } } },
  { "ParamAngleY", -MAX_DEGREES, MAX_DEGREES, 0, { { "HeadPitch", DEGREES } } },
  { "ParamAngleZ", -MAX_DEGREES, MAX_DEGREES, 0, { { "HeadRoll", DEGREES } } },
  { "ParamBreath", 0, 1, 0, { { "breath", 1 } } },
};

typedef struct
{
  const LwWriting *writing;
  const LwLive2dIds *ids;
  GArray *parameters;
  GHashTable *carried; /* the set of channels that some formula reads */
  GHashTable *taken;   /* the set of ids so far */
} Deriver;

static gboolean
is_vowel (const Formula *formula)
{
  for (int i = 0; i < LW_LIVE2D_N_VOWELS; i++)
    if (g_str_equal (formula->id, lw_live2d_vowels[i]))
      return TRUE;

  return FALSE;
}

static gboolean
is_mouth (const Formula *formula)
{
  return g_str_equal (formula->id, LW_LIVE2D_MOUTH) || is_vowel (formula);
}

/* Vowels open the mouth themselves, so beside them the opening is keyed only if the model asks for
 * it, or if the source is an expression, which has none. */
static gboolean
is_wanted (const Deriver *self, const Formula *formula)
{
  if (!is_mouth (formula) || g_hash_table_contains (self->ids->own, formula->id))
    return TRUE;

  return !is_vowel (formula) && self->writing->plan->extra_rig == NULL;
}

/* A line that left the mouth's form alone would keep that of the line that it interrupts. */
static gboolean
is_always_keyed (const LwWriting *writing, const Formula *formula)
{
  return is_mouth (formula)
         || (g_str_equal (formula->id, MOUTH_FORM) && writing->plan->keys_whole_mouth
             && writing->plan->needs.payload == LW_PAYLOAD_KEYS);
}

static guint
find_terms (Deriver *self, const Formula *formula, LwTerm terms[MAX_TERMS])
{
  const GPtrArray *channels = self->writing->track->channels;
  double gain =
    is_mouth (formula) ? lw_settings_get_number (self->writing->settings, "opening") : 1;
  guint n_terms = 0;

  for (guint i = 0; i < MAX_TERMS && formula->terms[i].channel != NULL; i++)
    {
      int index = lw_channel_array_find (channels, formula->terms[i].channel);

      if (index < 0 || lw_channel_is_idle (channels->pdata[index]))
        continue;

      terms[n_terms++] = (LwTerm){ channels->pdata[index], gain * formula->terms[i].factor };
      g_hash_table_add (self->carried, channels->pdata[index]);
    }

  return n_terms;
}

static LwChannel *
derive (const Deriver *self, const Formula *formula, const LwTerm *terms, guint n_terms)
{
  g_autoptr (LwChannel) sum =
    n_terms > 0 ? lw_mix_sum (formula->id, terms, n_terms, LW_GRID (self->writing->track->rate))
                : NULL;
  g_auto (LwKeyBuffer) keys = { 0 };
  gboolean is_angle = formula->max == MAX_DEGREES;
  gboolean is_cut = FALSE;

  if (sum == NULL)
    {
      lw_key_buffer_add (&keys, 0, formula->rest);
      return lw_key_buffer_finish (&keys, formula->id, LW_CHANNEL_WEIGHT, LW_KEYS_STEPPED);
    }

  for (gsize i = 0; i < sum->n_keys; i++)
    {
      double value = formula->rest + sum->values[i];

      is_cut |= value < formula->min || value > formula->max;
      lw_key_buffer_add (&keys, sum->times[i], CLAMP (value, formula->min, formula->max));
    }

  if (is_angle && is_cut)
    lw_notes_add (self->writing->notes, _ ("the head’s turns are cut off at Live2D’s usual %d°"),
                  MAX_DEGREES);

  return lw_key_buffer_finish (&keys, formula->id,
                               is_angle ? LW_CHANNEL_DEGREES : LW_CHANNEL_WEIGHT, sum->keying);
}

static gboolean
add_under_own_ids (Deriver *self, const LwChannel *curve, const Formula *formula, GError **error)
{
  g_autoptr (GPtrArray) ids = lw_live2d_ids_dup (self->ids, curve->name);

  for (guint i = 0; i < ids->len; i++)
    {
      const char *id = ids->pdata[i];

      if (!lw_live2d_check_text (id, error))
        return FALSE;
      if (!g_hash_table_add (self->taken, g_strdup (id)))
        return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("two parameters would both be named “%s”"),
                        id);

      g_array_append_vals (self->parameters,
                           &(LwLive2dParameter){ lw_channel_new_renamed (curve, id), formula->rest,
                                                 is_mouth (formula) },
                           1);
    }

  return TRUE;
}

static gboolean
check_renamed_ids (const LwLive2dIds *ids, GError **error)
{
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, ids->own);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    {
      gboolean is_known = FALSE;

      for (gsize i = 0; i < G_N_ELEMENTS (formulas); i++)
        is_known |= g_str_equal (formulas[i].id, id);
      if (!is_known)
        return lw_fail (
          error, LW_ERROR_USAGE,
          _ ("“%s” cannot be renamed: it is not a standard parameter that is written"),
          (const char *) id);
    }

  return TRUE;
}

static void
note_left_out (Deriver *self)
{
  const LwTrack *track = self->writing->track;

  /* ARKit's mouth is only a step on the way from cues, so none of it is the user's to lose. */
  for (guint i = 0; self->writing->document->channels->len == 0 && i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];

      if (channel->unit != LW_ARKIT_NONE && lw_arkit_is_speech (channel->unit))
        g_hash_table_add (self->carried, (gpointer) channel);
    }

  lw_writing_note_all_but (self->writing, self->carried);
}

static void
clear_parameter (gpointer parameter)
{
  lw_channel_unref (((LwLive2dParameter *) parameter)->curve);
}

gboolean
lw_live2d_refine_needs (LwWriterNeeds *needs,
                        const LwDocument *document,
                        const LwSettings *settings,
                        GError **error)
{
  g_auto (LwLive2dIds) ids = { 0 };

  if (!lw_live2d_ids_init (&ids, settings, NULL, error))
    return FALSE;

  if (lw_live2d_ids_have_vowels (&ids))
    needs->extra_rig = VOWEL_RIG;

  return TRUE;
}

GArray *
lw_live2d_get_parameters (const LwWriting *writing, GError **error)
{
  g_auto (LwLive2dIds) ids = { 0 };
  g_autoptr (GArray) parameters = g_array_new (FALSE, FALSE, sizeof (LwLive2dParameter));
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Deriver self = { writing, &ids, parameters, carried, taken };
  const char *last_id = "";

  g_array_set_clear_func (parameters, clear_parameter);
  if (!lw_live2d_ids_init (&ids, writing->settings, writing->notes, error)
      || !check_renamed_ids (&ids, error))
    return NULL;

  for (const Formula *formula = formulas; formula < formulas + G_N_ELEMENTS (formulas); formula++)
    {
      g_autoptr (LwChannel) curve = NULL;
      LwTerm terms[MAX_TERMS];
      guint n_terms;

      if (!is_wanted (&self, formula))
        continue;

      /* A parameter with no curve stays free for the model's own blinking and breathing. */
      n_terms = find_terms (&self, formula, terms);
      if ((n_terms == 0 && !is_always_keyed (writing, formula))
          || g_str_equal (formula->id, last_id))
        continue;

      curve = derive (&self, formula, terms, n_terms);
      if (!add_under_own_ids (&self, curve, formula, error))
        return NULL;
      last_id = formula->id;
    }

  note_left_out (&self);
  return g_steal_pointer (&parameters);
}

gboolean
lw_live2d_check_text (const char *text, GError **error)
{
  /* These would be written as \u escapes, which it does not know. */
  for (const char *c = text; *c != '\0'; c++)
    if ((guchar) *c < ' ' && *c != '\n')
      return lw_fail (error, LW_ERROR_UNSUPPORTED,
                      _ ("Live2D cannot read the control character in the name “%s”"),
                      lw_span_excerpt (lw_span (text)).text);

  return TRUE;
}
