#include "formats/engines/lw-morph-curves.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "formats/engines/lw-on-character.h"

/* More than rounding explains. */
#define LEAST_BEND 1e-4

static void
clear_view_mesh (gpointer data)
{
  GArray *morphs = ((LwMesh *) data)->morphs;

  for (guint i = 0; i < morphs->len; i++)
    g_free (g_array_index (morphs, LwMorph, i).name);
  g_array_unref (morphs);
}

static void
clear_view (gpointer view)
{
  g_array_unref (((LwCharacter *) view)->meshes);
}

/* Morphs of one name may move apart, as under a VRM's expressions. This borrows all of @character
 * but for their names, which tell the group and the index instead. */
static LwCharacter *
view_by_place (const LwCharacter *character, const guint *groups)
{
  LwCharacter *view = g_atomic_rc_box_dup (sizeof *character, (LwCharacter *) character);

  view->meshes = g_array_new (FALSE, FALSE, sizeof (LwMesh));
  g_array_set_clear_func (view->meshes, clear_view_mesh);

  for (guint i = 0; i < character->meshes->len; i++)
    {
      const LwMesh *own = lw_character_get_mesh (character, i);
      LwMesh mesh = *own;

      mesh.morphs = g_array_new (FALSE, FALSE, sizeof (LwMorph));
      g_array_append_vals (mesh.morphs, own->morphs->data, own->morphs->len);
      for (guint j = 0; j < mesh.morphs->len; j++)
        g_array_index (mesh.morphs, LwMorph, j).name = g_strdup_printf ("%u %u", groups[i], j);
      g_array_append_val (view->meshes, mesh);
    }

  return view;
}

static void
clear_morph_curve (gpointer curve)
{
  lw_channel_unref (((LwMorphCurve *) curve)->weights);
}

static GArray *
place_curves (const LwCharacter *view, const GPtrArray *curves)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *morphs = g_array_new (FALSE, FALSE, sizeof (LwMorphCurve));

  g_array_set_clear_func (morphs, clear_morph_curve);
  for (guint i = 0; i < curves->len; i++)
    g_hash_table_insert (by_name, (char *) ((const LwChannel *) curves->pdata[i])->name,
                         curves->pdata[i]);

  for (guint i = 0; i < view->meshes->len; i++)
    for (guint j = 0; j < lw_character_get_mesh (view, i)->morphs->len; j++)
      {
        const char *name = lw_mesh_get_morph (lw_character_get_mesh (view, i), j)->name;
        gpointer curve;

        if (g_hash_table_steal_extended (by_name, name, NULL, &curve))
          g_array_append_vals (morphs, &((LwMorphCurve){ i, j, lw_channel_ref (curve) }), 1);
      }

  return morphs;
}

static GArray *
sum_curves (const LwWriting *writing, const guint *groups)
{
  LwCharacter *view = view_by_place (writing->plan->character, groups);
  LwCharacterMatch *match =
    lw_character_match_new (view, writing->track->channels, writing->plan->recipe);
  g_autoptr (GPtrArray) curves = lw_channel_array_new ();
  GArray *morphs;

  lw_character_match_add_morph_curves (match, writing->track->rate, curves);
  morphs = place_curves (view, curves);

  lw_character_match_free (match);
  g_atomic_rc_box_release_full (view, clear_view);
  return morphs;
}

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
} Posed;

/* Expressions that snap or override are no sums, so the morphs that they bend are sampled. */
static void
bend_curves (GArray *self, const LwWriting *writing, const LwCharacterMatch *match)
{
  const LwCharacter *character = writing->plan->character;
  g_autoptr (GPtrArray) weights = g_ptr_array_new_with_free_func (g_free);
  g_autofree Posed *posed = g_new0 (Posed, self->len);
  LwKeying keying;
  g_autoptr (GBytes) time_bytes = list_times (writing, &keying);
  const double *times = g_bytes_get_data (time_bytes, NULL);

  for (guint i = 0; i < character->meshes->len; i++)
    g_ptr_array_add (weights, g_new (float, lw_character_get_mesh (character, i)->morphs->len));

  for (gsize key = 0; key < g_bytes_get_size (time_bytes) / sizeof *times; key++)
    {
      lw_character_match_pose (match, times[key], (float *const *) weights->pdata);
      for (guint i = 0; i < self->len; i++)
        {
          const LwMorphCurve *curve = &g_array_index (self, LwMorphCurve, i);
          float weight = ((const float *) weights->pdata[curve->mesh])[curve->morph];

          add_key (&posed[i].keys, times[key], weight);
          posed[i].differs |=
            fabs (weight - lw_channel_sample (curve->weights, times[key])) > LEAST_BEND;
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
  GArray *self = match != NULL ? sum_curves (writing, groups) : NULL;

  if (self != NULL && !lw_character_match_is_linear (match))
    bend_curves (self, writing, match);

  return self;
}
