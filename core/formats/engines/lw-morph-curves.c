#include "formats/engines/lw-morph-curves.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "formats/engines/lw-on-character.h"

/* More than rounding explains. */
#define LEAST_BEND 1e-4

/* Those of every key. Between keys that are no steps, a weight may bend on any frame. */
static GBytes *
list_times (const LwWriting *writing, LwKeying *keying)
{
  const LwTrack *track = writing->track;
  GBytes *times =
    lw_mix_get_frame_times (LW_GRID (track->rate), (LwRange){ 0, lw_engine_get_length (writing) });

  *keying = LW_KEYS_STEPPED;
  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];
      g_autoptr (GBytes) earlier = NULL;

      if (!lw_engine_is_shape (channel))
        continue;

      earlier = times;
      times = lw_mix_merge_times (earlier, channel->time_bytes);
      if (channel->keying != LW_KEYS_STEPPED)
        *keying = LW_KEYS_LINEAR;
    }

  return times;
}

/* A level stretch needs only its two ends. */
static void
add_key (LwKeyBuffer *keys, double time, float value)
{
  gsize n = keys->n_keys;

  if (n >= 2 && keys->values[n - 1] == value && keys->values[n - 2] == value)
    keys->times[n - 1] = time;
  else
    lw_key_buffer_add (keys, time, value);
}

typedef struct
{
  LwKeyBuffer keys;
  gboolean differs; /* from the sum */
  gsize sum_key;
} Posed;

/* Expressions that snap or override are no sums, so the morphs that they bend are sampled. */
static void
bend_curves (GArray *self, const LwWriting *writing, const LwCharacterMatch *match)
{
  const LwCharacter *character = writing->plan->character;
  g_autoptr (GPtrArray) weights = g_ptr_array_new_with_free_func (g_free);
  g_autofree Posed *posed = g_new0 (Posed, self->len);
  g_autofree gsize *keys = g_new0 (gsize, writing->track->channels->len);
  LwKeying keying;
  g_autoptr (GBytes) time_bytes = list_times (writing, &keying);
  const double *times = g_bytes_get_data (time_bytes, NULL);

  for (guint i = 0; i < character->meshes->len; i++)
    g_ptr_array_add (weights, g_new (float, lw_character_get_mesh (character, i)->morphs->len));

  for (gsize key = 0; key < g_bytes_get_size (time_bytes) / sizeof *times; key++)
    {
      for (guint i = 0; i < character->meshes->len; i++)
        lw_character_match_pose_mesh (match, i, times[key], keys, weights->pdata[i]);

      for (guint i = 0; i < self->len; i++)
        {
          const LwMorphCurve *curve = &g_array_index (self, LwMorphCurve, i);
          float weight = ((const float *) weights->pdata[curve->mesh])[curve->morph];

          add_key (&posed[i].keys, times[key], weight);
          posed[i].differs |=
            fabs (weight - lw_channel_sample_near (curve->weights, times[key], &posed[i].sum_key))
            > LEAST_BEND;
        }
    }

  for (guint i = 0; i < self->len; i++)
    {
      LwChannel **curve = &g_array_index (self, LwMorphCurve, i).weights;
      g_autoptr (LwChannel) sum = posed[i].differs ? *curve : NULL;

      if (sum != NULL)
        *curve = lw_key_buffer_finish (&posed[i].keys, sum->name, sum->kind, keying);
      lw_key_buffer_clear (&posed[i].keys);
    }
}

GArray *
lw_morph_curves_new (const LwWriting *writing, const guint *groups, GError **error)
{
  g_autoptr (LwCharacterMatch) match = lw_writing_match (writing, writing->track->channels, error);
  GArray *self =
    match != NULL ? lw_character_match_sum_by_group (match, writing->track->rate, groups) : NULL;

  if (self != NULL && !lw_character_match_is_linear (match))
    bend_curves (self, writing, match);

  return self;
}
