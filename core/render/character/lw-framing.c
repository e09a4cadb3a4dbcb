#include "render/character/lw-framing.h"

#include <math.h>

#include "model/lw-time.h"

/* The share of a morph's largest offset below which a vertex only trails along. */
#define TRAILING 0.25f

/* And above which it is of the very feature that moves, such as a lip or a brow. */
#define LEADING 0.7f

typedef struct
{
  float low[3];
  float high[3];
} Box;

static const Box nothing = { { INFINITY, INFINITY, INFINITY },
                             { -INFINITY, -INFINITY, -INFINITY } };

static void
box_add (Box *self, const float *point)
{
  for (int axis = 0; axis < 3; axis++)
    {
      self->low[axis] = MIN (self->low[axis], point[axis]);
      self->high[axis] = MAX (self->high[axis], point[axis]);
    }
}

static float
get_size (const Box *self, int axis)
{
  return self->high[axis] - self->low[axis];
}

static float
get_middle (const Box *self, int axis)
{
  return (self->low[axis] + self->high[axis]) / 2;
}

static float
get_offset (const LwMorph *morph, gsize index)
{
  const float *offset = morph->offsets + 3 * index;

  return fabsf (offset[0]) + fabsf (offset[1]) + fabsf (offset[2]);
}

/* The box of the vertices that @morph moves by more than @share of its largest offset. */
static Box
measure_morph (const LwMesh *mesh, const LwMorph *morph, float share)
{
  Box box = nothing;
  float most = 0;

  for (gsize i = 0; i < morph->n_moved; i++)
    most = MAX (most, get_offset (morph, i));
  for (gsize i = 0; i < morph->n_moved; i++)
    if (get_offset (morph, i) > share * most)
      box_add (&box, mesh->positions + 3 * (gsize) morph->vertices[i]);

  return box;
}

static void
add_morph_boxes (GArray *boxes, GArray *cores, const LwMesh *mesh)
{
  for (guint i = 0; i < mesh->morphs->len; i++)
    {
      Box box = measure_morph (mesh, lw_mesh_get_morph (mesh, i), TRAILING);
      Box core = measure_morph (mesh, lw_mesh_get_morph (mesh, i), LEADING);

      if (get_size (&box, 0) < 0)
        continue;

      g_array_append_val (boxes, box);
      g_array_append_val (cores, core);
    }
}

static double
get_median (const GArray *boxes, float (*measure) (const Box *, int), int axis)
{
  g_autofree double *values = g_new (double, boxes->len);

  for (guint i = 0; i < boxes->len; i++)
    values[i] = measure (&g_array_index (boxes, Box, i), axis);
  qsort (values, boxes->len, sizeof *values, lw_compare_doubles);

  return values[boxes->len / 2];
}

/* Most morphs are the face's. One that is far larger or far from those shapes the body. Returns
 * the box around the face's @parts, which has one for each of @boxes. */
static Box
find_face (const GArray *boxes, const GArray *parts)
{
  double reach = 3.5 * get_median (boxes, get_size, 0);
  double level = get_median (boxes, get_middle, 1);
  Box face = nothing;

  for (guint i = 0; i < boxes->len; i++)
    {
      const Box *box = &g_array_index (boxes, Box, i);

      if (get_size (box, 0) <= reach && box->low[1] >= level - reach
          && box->high[1] <= level + reach)
        {
          box_add (&face, g_array_index (parts, Box, i).low);
          box_add (&face, g_array_index (parts, Box, i).high);
        }
    }

  return face;
}

/* The box of the vertices within @bounds, which may be %NULL. */
static Box
measure (const LwCharacter *character, const Box *bounds)
{
  Box box = nothing;

  for (guint i = 0; i < character->meshes->len; i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (character, i);

      for (const float *point = mesh->positions; point < mesh->positions + 3 * mesh->n_vertices;
           point += 3)
        if (bounds == NULL
            || (point[0] >= bounds->low[0] && point[0] <= bounds->high[0]
                && point[1] >= bounds->low[1] && point[1] <= bounds->high[1]))
          box_add (&box, point);
    }

  return box;
}

static LwFraming
frame (const Box *part, const Box *whole)
{
  return (LwFraming){
    { get_middle (part, 0), get_middle (part, 1), get_middle (part, 2) },
    MAX (MAX (get_size (part, 1), get_size (part, 0)), 1e-4f),
    get_size (whole, 0) + get_size (whole, 1) + get_size (whole, 2),
  };
}

LwFraming
lw_framing_find (const LwCharacter *character, LwFraming *close_up)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  g_autoptr (GArray) cores = g_array_new (FALSE, FALSE, sizeof (Box));
  Box whole = measure (character, NULL);
  Box head, features;
  Box face = nothing;

  if (get_size (&whole, 0) < 0)
    return *close_up = (LwFraming){ .height = 1, .reach = 1 };

  for (guint i = 0; i < character->meshes->len; i++)
    add_morph_boxes (boxes, cores, lw_character_get_mesh (character, i));
  if (boxes->len > 0)
    face = find_face (boxes, boxes);

  if (get_size (&face, 0) <= 0)
    return *close_up = frame (&whole, &whole);

  features = find_face (boxes, cores);
  *close_up = frame (get_size (&features, 0) > 0 ? &features : &face, &whole);

  /* The head is what stands over the face, short of a tall hat. */
  face.high[1] = face.low[1] + 2 * MAX (get_size (&face, 0), get_size (&face, 1));
  head = measure (character, &face);
  return frame (&head, &whole);
}
