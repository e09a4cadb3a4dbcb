#include <math.h>

#include "face/fbx/lw-fbx-character.h"
#include "face/fbx/lw-fbx-reader.h"
#include "model/lw-limits.h"

#define PERCENT 100

/* In percent. Shapes that are reached closer together than this cannot be told apart. */
#define LEAST_STEP 1e-3

/* In metres. Exporters leave rounding errors all over the body, which would pass for the face. */
#define LEAST_OFFSET 1e-6F

/* One of a channel's shapes. */
typedef struct
{
  double weight;  /* at which it is reached */
  float *offsets; /* of every point, in the character's frame */
} Shape;

const char *
lw_fbx_get_shape_name (const LwFbxObject *channel)
{
  const LwFbxObject *deformer = lw_fbx_first (channel->parents, "Deformer", "BlendShape");
  const LwFbxObject *shape = lw_fbx_first (channel->children, "Geometry", "Shape");
  const char *dot = strchr (channel->name, '.');

  /* A dot may also be the shape's own, as in "blink.L". */
  if (dot == NULL || dot[1] == '\0')
    return channel->name;
  if (deformer != NULL && g_str_has_prefix (channel->name, deformer->name)
      && channel->name + strlen (deformer->name) == dot && strlen (dot + 1) > 1)
    return dot + 1;

  return shape != NULL && g_str_equal (shape->name, dot + 1) ? dot + 1 : channel->name;
}

static void
clear_shape (gpointer data)
{
  g_free (((Shape *) data)->offsets);
}

static float *
read_offsets (LwFbxFile *file, const LwFbxSurface *surface, const LwFbxObject *shape)
{
  gsize n_points, n_numbers;
  g_autofree gint64 *points = lw_fbx_file_read_integers (file, shape->record, "Indexes", &n_points);
  g_autofree double *numbers =
    lw_fbx_file_read_numbers (file, shape->record, "Vertices", &n_numbers);
  float *offsets = g_new0 (float, 3 * surface->n_points);

  if (n_numbers != 3 * n_points)
    lw_fbx_file_fail (file, shape, "Vertices");

  for (gsize i = 0; i < n_points && lw_input_ok (file->input); i++)
    {
      guint64 point = points[i];

      if (point >= surface->n_points)
        {
          lw_fbx_file_fail (file, shape, "Indexes");
          break;
        }

      for (gsize j = 0; j < 3; j++)
        offsets[3 * point + j] = (float) CLAMP (numbers[3 * i + j], -G_MAXFLOAT, G_MAXFLOAT);
      if (!lw_affine_move_offset (&surface->transforms[point], offsets + 3 * point))
        lw_model_fail_too_far (file->input, shape->name);
    }

  return offsets;
}

/* By rising weight. A lone shape is reached at 100%, since Blender gives its weights another use.
 * Those for weights below 0 are left out. */
static GArray *
read_shapes (LwFbxFile *file, const LwFbxSurface *surface, const LwFbxObject *channel)
{
  GArray *shapes = g_array_new (FALSE, FALSE, sizeof (Shape));
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_autofree double *weights = NULL;
  const LwFbxObject *object;
  gsize n_weights = 0;
  double last = 0;

  g_array_set_clear_func (shapes, clear_shape);
  for (guint i = 0; (object = lw_fbx_next (channel->children, &i, "Geometry", "Shape")) != NULL;)
    g_ptr_array_add (objects, (gpointer) object);
  if (objects->len > 1)
    weights = lw_fbx_file_read_numbers (file, channel->record, "FullWeights", &n_weights);

  for (guint i = 0; i < objects->len; i++)
    {
      double percent =
        i < n_weights ? MIN (weights[i], LW_MAX_MODEL_WEIGHT) : (i + 1.0) * PERCENT / objects->len;

      if (percent < last + LEAST_STEP || !lw_fbx_file_visit (file, objects->pdata[i])
          || !lw_fbx_file_spend (file, surface->n_points * (objects->len > 1 ? 3 : 1)))
        continue;

      g_array_append_vals (
        shapes, &((Shape){ percent / PERCENT, read_offsets (file, surface, objects->pdata[i]) }),
        1);
      last = percent;
    }

  return shapes;
}

static gboolean
moves (const GArray *shapes, gsize point)
{
  for (guint i = 0; i < shapes->len; i++)
    {
      const float *offset = g_array_index (shapes, Shape, i).offsets + 3 * point;

      if (fabsf (offset[0]) + fabsf (offset[1]) + fabsf (offset[2]) > LEAST_OFFSET)
        return TRUE;
    }

  return FALSE;
}

/* The offsets of @shape times @factor, for the vertices of @morph. */
static float *
pick_offsets (const LwMorph *morph, const guint32 *picks, const Shape *shape, double factor)
{
  float *offsets = g_new0 (float, 3 * morph->n_moved);

  for (gsize i = 0; i < morph->n_moved; i++)
    for (gsize j = 0; j < 3; j++)
      offsets[3 * i + j] =
        (float) (shape->offsets[3 * (gsize) picks[morph->vertices[i]] + j] * factor);

  return offsets;
}

static void
set_offsets (
  LwFbxFile *file, LwMorph *morph, const GArray *shapes, const guint32 *picks, gsize n_vertices)
{
  const Shape *all = &g_array_index (shapes, Shape, 0);
  const Shape *last = &all[shapes->len - 1];
  GArray *moved = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < n_vertices; i++)
    if (moves (shapes, picks[i]))
      g_array_append_val (moved, i);

  morph->n_moved = moved->len;
  morph->vertices = (guint32 *) (gpointer) g_array_free (moved, FALSE);
  if (!lw_fbx_file_spend (file, n_vertices + 4 * morph->n_moved * shapes->len))
    return;

  morph->offsets = pick_offsets (morph, picks, last, 1 / last->weight);
  for (const Shape *shape = all; shape < last && morph->n_moved > 0; shape++)
    {
      LwInBetween between = { shape > all ? (float) shape[-1].weight : 0, (float) shape->weight,
                              (float) shape[1].weight, pick_offsets (morph, picks, shape, 1) };

      for (gsize i = 0; i < 3 * morph->n_moved; i++)
        between.offsets[i] -= between.peak * morph->offsets[i];
      lw_morph_take_in_between (morph, &between);
    }
}

static void
read_channel (LwFbxReader *self, const LwFbxSurface *surface, const LwFbxObject *channel)
{
  g_autoptr (GArray) shapes = read_shapes (self->file, surface, channel);
  const char *name = lw_fbx_get_shape_name (channel);
  double percent = lw_fbx_get_number (
    channel, "DeformPercent", lw_fbx_record_get_child (channel->record, "DeformPercent").number);

  self->n_morphs += surface->picks->len;
  lw_model_check_morphs (self->file->input, self->n_morphs);

  for (guint i = 0; i < surface->picks->len && lw_fbx_reader_goes_on (self); i++)
    {
      LwMesh *mesh = &g_array_index (self->character->meshes, LwMesh, surface->first_mesh + i);
      LwMorph *morph = lw_mesh_add_morph (mesh, name);

      morph->channel = g_strdup (channel->name);
      morph->rest_weight = lw_model_check_weight (self->file->input, percent / PERCENT);
      if (shapes->len > 0)
        set_offsets (self->file, morph, shapes, surface->picks->pdata[i], mesh->n_vertices);
    }
}

void
lw_fbx_read_morphs (LwFbxReader *self, const LwFbxSurface *surface)
{
  const LwFbxObject *deformer, *channel;

  for (guint i = 0;
       (deformer = lw_fbx_next (surface->geometry->children, &i, "Deformer", "BlendShape")) != NULL
       && lw_fbx_file_visit (self->file, deformer);)
    for (guint j = 0;
         (channel = lw_fbx_next (deformer->children, &j, "Deformer", "BlendShapeChannel")) != NULL
         && lw_fbx_reader_goes_on (self) && lw_fbx_file_visit (self->file, channel);)
      read_channel (self, surface, channel);
}
