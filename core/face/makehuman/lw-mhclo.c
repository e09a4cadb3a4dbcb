#include "face/makehuman/lw-mhclo.h"

#include <math.h>

#include "face/makehuman/lw-asset-file.h"
#include "model/lw-i18n.h"

#define MIN_SCALE_DISTANCE 1e-6
#define BASE_MESH_ID "hm08"

typedef enum
{
  TABLE_NONE,
  TABLE_TIES,
  TABLE_HIDDEN,
} Table;

typedef struct
{
  LwMhclo *mhclo;
  LwWords words;
  Table table;
  guint32 *hidden_ends; /* for each base vertex, the end of the longest range that starts there */
} Parser;

void
lw_mhclo_free (LwMhclo *self)
{
  g_free (self->obj_file);
  g_free (self->material);
  g_array_unref (self->ties);
  g_free (self->is_hidden);
  g_free (self);
}

static void
read_tie (Parser *self)
{
  guint32 first = lw_words_cut_index (&self->words);
  LwTie tie = { { first, first, first }, { 1, 0, 0 } };

  if (self->words.rest.length > 0)
    {
      tie.vertices[1] = lw_words_cut_index (&self->words);
      tie.vertices[2] = lw_words_cut_index (&self->words);
      lw_words_cut_numbers (&self->words, tie.weights, 3);
      lw_words_cut_numbers (&self->words, tie.offset, 3);
      lw_words_expect_end (&self->words);
    }

  g_array_append_val (self->mhclo->ties, tie);
}

static void
read_hidden (Parser *self)
{
  while (self->words.rest.length > 0 && lw_input_ok (self->words.input))
    {
      guint32 first = lw_words_cut_index (&self->words);
      guint32 last = first;
      LwWords ahead = self->words;

      if (lw_span_is (lw_words_cut (&ahead), "-"))
        {
          self->words = ahead;
          last = lw_words_cut_index (&self->words);
        }

      if (first < self->mhclo->n_base_vertices)
        self->hidden_ends[first] = MAX (self->hidden_ends[first], last + 1);
    }
}

static void
read_scale (Parser *self, LwAxisScale *scale)
{
  LwWords *words = &self->words;

  scale->vertices[0] = lw_words_cut_index (words);
  scale->vertices[1] = lw_words_cut_index (words);
  lw_words_cut_numbers (words, &scale->distance, 1);

  if (MAX (scale->vertices[0], scale->vertices[1]) >= self->mhclo->n_base_vertices)
    lw_input_fail (words->input, words->lines.number,
                   _ ("the scale names a vertex that the base mesh lacks"));
  else if (fabsf (scale->distance) < MIN_SCALE_DISTANCE)
    lw_input_fail (words->input, words->lines.number, _ ("the scale has a distance of zero"));
}

static void
read_path (Parser *self, char **path)
{
  g_free (*path);
  *path =
    self->words.rest.length > 0 ? lw_input_dup_text (self->words.input, self->words.rest) : NULL;
}

static void
check_base_mesh (Parser *self)
{
  LwSpan id = lw_words_cut (&self->words);

  if (id.length > 0 && !lw_span_is (id, BASE_MESH_ID))
    lw_notes_add (self->words.input->notes,
                  _ ("it was made for the base mesh “%s”, not %s, and may not fit"),
                  lw_span_excerpt (id).text, BASE_MESH_ID);
}

static void
read_setting (Parser *self)
{
  static const char *const scale_keys[] = { "x_scale", "y_scale", "z_scale" };
  LwSpan key = lw_words_cut (&self->words);

  /* Real files have these two in the midst of a table. */
  if (lw_span_is (key, "material"))
    read_path (self, &self->mhclo->material);
  else if (!lw_span_has_prefix (key, "vertexboneweights"))
    self->table = lw_span_is (key, "verts")          ? TABLE_TIES
                  : lw_span_is (key, "delete_verts") ? TABLE_HIDDEN
                                                     : TABLE_NONE;

  if (lw_span_is (key, "obj_file"))
    read_path (self, &self->mhclo->obj_file);
  if (lw_span_is (key, "basemesh"))
    check_base_mesh (self);
  for (int axis = 0; axis < 3; axis++)
    if (lw_span_is (key, scale_keys[axis]))
      read_scale (self, &self->mhclo->scales[axis]);
}

static void
read_line (Parser *self)
{
  LwSpan line = self->words.rest;

  if (line.length == 0 || !g_ascii_isdigit (line.data[0]))
    read_setting (self);
  else if (self->table == TABLE_TIES)
    read_tie (self);
  else if (self->table == TABLE_HIDDEN)
    read_hidden (self);
  else
    lw_notes_add (self->words.input->notes,
                  _ ("rows outside a table are ignored; a blank line or a word ends a table"));
}

LwMhclo *
lw_mhclo_parse (LwInput *input, gsize n_base_vertices)
{
  g_autoptr (LwMhclo) self = g_new0 (LwMhclo, 1);
  g_autofree guint32 *hidden_ends = g_new0 (guint32, n_base_vertices);
  Parser parser = { self, lw_words_begin (input), TABLE_NONE, hidden_ends };

  self->n_base_vertices = n_base_vertices;
  self->ties = g_array_new (FALSE, FALSE, sizeof (LwTie));
  self->is_hidden = g_new (guint8, n_base_vertices);

  while (lw_words_next_line (&parser.words))
    read_line (&parser);

  for (gsize i = 0, end = 0; i < n_base_vertices; i++)
    {
      end = MAX (end, hidden_ends[i]);
      self->is_hidden[i] = i < end;
    }

  if (self->obj_file == NULL)
    lw_input_fail (input, 0, _ ("there is no “obj_file” line, so this is not an MHCLO file"));
  if (self->ties->len == 0)
    lw_input_fail (input, 0, _ ("no rows follow a “verts” line, so there is nothing to fit"));

  return lw_input_ok (input) ? g_steal_pointer (&self) : NULL;
}

/* Returns %NULL if the vertex has no row, or one that names a vertex past the base mesh. */
static const LwTie *
get_tie (const LwMhclo *self, gsize vertex)
{
  const LwTie *tie = vertex < self->ties->len ? &g_array_index (self->ties, LwTie, vertex) : NULL;

  for (int i = 0; tie != NULL && i < 3; i++)
    if (tie->vertices[i] >= self->n_base_vertices)
      return NULL;

  return tie;
}

static double
blend (const LwTie *tie, const float *points, int axis)
{
  double sum = 0;

  for (int i = 0; i < 3; i++)
    sum += (double) tie->weights[i] * points[3 * (gsize) tie->vertices[i] + axis];

  return sum;
}

static double
measure_scale (const LwMhclo *self, const LwObj *base, int axis)
{
  const LwAxisScale *scale = &self->scales[axis];

  if (scale->distance == 0)
    return 1;

  return fabsf (lw_obj_get_position (base, scale->vertices[0])[axis]
                - lw_obj_get_position (base, scale->vertices[1])[axis])
         / scale->distance;
}

gsize
lw_mhclo_fit (const LwMhclo *self, const LwObj *base, LwObj *child)
{
  const double scales[] = { measure_scale (self, base, 0), measure_scale (self, base, 1),
                            measure_scale (self, base, 2) };
  gsize n_loose = 0;

  for (gsize i = 0; i < child->positions->len; i++)
    {
      const LwTie *tie = get_tie (self, i);

      n_loose += tie == NULL;
      for (int axis = 0; tie != NULL && axis < 3; axis++)
        lw_obj_get_position (child, i)[axis] =
          blend (tie, lw_obj_get_position (base, 0), axis) + tie->offset[axis] * scales[axis];
    }

  return n_loose;
}

LwShapeKey *
lw_mhclo_carry (const LwMhclo *self, const LwShapeKey *key, gsize n_vertices)
{
  g_autoptr (LwShapeKey) carried = lw_shape_key_new (key->name);
  g_autofree float *offsets = lw_shape_key_expand (key, self->n_base_vertices);

  for (gsize i = 0; i < n_vertices; i++)
    {
      const LwTie *tie = get_tie (self, i);
      LwMove move = { i };
      double square = 0;

      for (int axis = 0; tie != NULL && axis < 3; axis++)
        {
          move.offset[axis] = blend (tie, offsets, axis);
          square += (double) move.offset[axis] * move.offset[axis];
        }

      /* In single precision, so that an offset of just the threshold is not above it. */
      if ((float) sqrt (square) > (float) LW_MHCLO_THRESHOLD)
        g_array_append_val (carried->moves, move);
    }

  return carried->moves->len > 0 ? g_steal_pointer (&carried) : NULL;
}
