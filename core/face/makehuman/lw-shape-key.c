#include "face/makehuman/lw-shape-key.h"

#include "face/makehuman/lw-asset-file.h"
#include "model/lw-i18n.h"

LwShapeKey *
lw_shape_key_new (const char *name)
{
  LwShapeKey *self = g_new (LwShapeKey, 1);

  *self = (LwShapeKey){ g_strdup (name), g_array_new (FALSE, FALSE, sizeof (LwMove)) };
  return self;
}

void
lw_shape_key_free (LwShapeKey *self)
{
  g_free (self->name);
  g_array_unref (self->moves);
  g_free (self);
}

/* A repeated vertex adds up. */
static void
add_row (LwWords *words, float *sums, gsize n_vertices, gsize *n_strays)
{
  gsize vertex = lw_words_cut_index (words);
  float offset[3];

  lw_words_cut_numbers (words, offset, 3);
  lw_words_expect_end (words);

  *n_strays += vertex >= n_vertices;
  for (int axis = 0; vertex < n_vertices && axis < 3; axis++)
    sums[3 * vertex + axis] += offset[axis];
}

LwShapeKey *
lw_shape_key_parse (LwInput *input, const char *name, gsize n_vertices)
{
  g_autoptr (LwShapeKey) self = lw_shape_key_new (name);
  g_autofree float *sums = g_new0 (float, 3 * n_vertices);
  LwWords words = lw_words_begin (input);
  gsize n_strays = 0;

  while (lw_words_next_line (&words))
    if (words.rest.length > 0 && words.rest.data[0] != '"')
      {
        add_row (&words, sums, n_vertices, &n_strays);
        self->n_rows++;
      }

  for (gsize i = 0; i < n_vertices; i++)
    {
      LwMove move = { i, { sums[3 * i], sums[3 * i + 1], sums[3 * i + 2] } };

      if (move.offset[0] != 0 || move.offset[1] != 0 || move.offset[2] != 0)
        g_array_append_val (self->moves, move);
    }

  if (n_strays > 0)
    lw_notes_add (input->notes, _ ("rows for vertices that the mesh lacks are ignored"));

  return lw_input_ok (input) ? g_steal_pointer (&self) : NULL;
}

LwShapeKey *
lw_shape_key_read (
  const char *path, const char *name, gsize n_vertices, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_asset_open (path, error);
  LwShapeKey *self = input != NULL ? lw_shape_key_parse (input, name, n_vertices) : NULL;

  if (input == NULL || !lw_input_finish (input, error))
    return NULL;

  lw_notes_extend (notes, input->notes, name);
  return self;
}

float *
lw_shape_key_expand (const LwShapeKey *self, gsize n_vertices)
{
  float *offsets = g_new0 (float, 3 * n_vertices);

  for (guint i = 0; i < self->moves->len; i++)
    {
      const LwMove *move = &g_array_index (self->moves, LwMove, i);

      memcpy (offsets + 3 * (gsize) move->vertex, move->offset, sizeof move->offset);
    }

  return offsets;
}

GPtrArray *
lw_shape_keys_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lw_shape_key_free);
}

const LwShapeKey *
lw_shape_keys_find (const GPtrArray *keys, const char *name)
{
  for (guint i = 0; i < keys->len; i++)
    if (g_str_equal (((const LwShapeKey *) keys->pdata[i])->name, name))
      return keys->pdata[i];

  return NULL;
}
