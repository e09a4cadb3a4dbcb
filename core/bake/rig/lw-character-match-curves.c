/* The curves of the morphs that a match drives, for writers. */

#include "bake/curves/lw-mix.h"
#include "bake/rig/lw-character-match-private.h"

/* Of the morphs that count as one, the first that is driven speaks for all. */
typedef struct
{
  const LwMorphBind *bind;
  GArray *terms; /* of LwTerm */
} Sum;

static const char *
get_morph_name (const LwCharacterMatch *self, const LwMorphBind *bind)
{
  return lw_mesh_get_morph (lw_character_get_mesh (self->character, bind->mesh), bind->morph)->name;
}

static void
add_terms (const LwCharacterMatch *self,
           const Drive *drive,
           const LwMorphBind *bind,
           const Sum *sum)
{
  if (sum->bind->mesh != bind->mesh || sum->bind->morph != bind->morph)
    return;

  for (guint i = 0; i < drive->inputs->len; i++)
    {
      LwTerm term = { get_channel (self, g_array_index (drive->inputs, Input, i).channel),
                      drive->gain * bind->weight };

      g_array_append_val (sum->terms, term);
    }
}

/* Morphs count as one by their place in a group of meshes, or with no @groups by their name. */
static GArray *
list_sums (const LwCharacterMatch *self, const guint *groups)
{
  g_autoptr (GHashTable) indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *sums = g_array_new (FALSE, FALSE, sizeof (Sum));

  for (guint i = 0; i < self->drives->len; i++)
    for (guint j = 0; j < get_drive (self, i)->control->binds->len; j++)
      {
        const LwMorphBind *bind =
          &g_array_index (get_drive (self, i)->control->binds, LwMorphBind, j);
        char *key = groups != NULL ? g_strdup_printf ("%u %u", groups[bind->mesh], bind->morph)
                                   : g_strdup (get_morph_name (self, bind));
        gpointer index;

        if (!g_hash_table_lookup_extended (indices, key, NULL, &index))
          {
            index = GUINT_TO_POINTER (sums->len);
            g_array_append_vals (sums,
                                 &((Sum){ bind, g_array_new (FALSE, FALSE, sizeof (LwTerm)) }), 1);
          }
        g_hash_table_insert (indices, key, index);
        add_terms (self, get_drive (self, i), bind,
                   &g_array_index (sums, Sum, GPOINTER_TO_UINT (index)));
      }

  return sums;
}

/* Frees the terms of @sum. */
static LwChannel *
finish_sum (const LwCharacterMatch *self, const Sum *sum, LwRate rate)
{
  g_autoptr (GArray) terms = sum->terms;

  return lw_mix_sum (get_morph_name (self, sum->bind), &g_array_index (terms, LwTerm, 0),
                     terms->len, LW_GRID (rate));
}

void
lw_character_match_add_morph_curves (const LwCharacterMatch *self, LwRate rate, GPtrArray *curves)
{
  g_autoptr (GArray) sums = list_sums (self, NULL);

  for (guint i = 0; i < sums->len; i++)
    g_ptr_array_add (curves, finish_sum (self, &g_array_index (sums, Sum, i), rate));
}

static void
clear_morph_curve (gpointer curve)
{
  lw_channel_unref (((LwMorphCurve *) curve)->weights);
}

static int
compare_morph_curves (gconstpointer first, gconstpointer second)
{
  const LwMorphCurve *a = first;
  const LwMorphCurve *b = second;

  return a->mesh != b->mesh ? (int) a->mesh - (int) b->mesh : (int) a->morph - (int) b->morph;
}

GArray *
lw_character_match_sum_by_group (const LwCharacterMatch *self, LwRate rate, const guint *groups)
{
  g_autoptr (GArray) sums = list_sums (self, groups);
  GArray *curves = g_array_new (FALSE, FALSE, sizeof (LwMorphCurve));

  g_array_set_clear_func (curves, clear_morph_curve);
  for (guint i = 0; i < sums->len; i++)
    {
      const Sum *sum = &g_array_index (sums, Sum, i);
      LwMorphCurve curve = { sum->bind->mesh, sum->bind->morph, finish_sum (self, sum, rate) };

      g_array_append_val (curves, curve);
    }

  g_array_sort (curves, compare_morph_curves);
  return curves;
}
