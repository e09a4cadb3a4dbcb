#include "formats/animation/lw-fbx-motion.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "face/fbx/lw-fbx-character.h"
#include "formats/animation/lw-fbx-layers.h"
#include "io/fbx/lw-fbx-transform.h"
#include "model/lw-shape-name.h"

#define WEIGHT_PER_PERCENT 0.01

/* FBX moves each angle evenly, which is not the shortest arc unless the keys are close. */
#define MAX_DEGREES_PER_KEY 5
#define MAX_KEYS_PER_SECOND 120

/* A custom property that passes this, and states no range, is in percent. */
#define MAX_PLAIN_WEIGHT 5

/* What a bone's key costs in numbers; see lw_fbx_file_spend(). */
#define BONE_KEY_COST 10

typedef struct
{
  const LwFbxLayers *layers;
  LwFbxFile *file;
  const LwCharacter *skeleton;
  const LwFaceJoints *joints;
  LwAnimation *animation;
  LwFaceTurns turns;
} Motion;

/* The name of the model whose shape @channel is. */
static const char *
find_owner (LwFbxFile *file, const LwFbxObject *channel)
{
  static const char *const kinds[] = { "Deformer", "Geometry", "Model" };
  const LwFbxObject *object = channel;

  for (gsize i = 0; i < G_N_ELEMENTS (kinds) && object != NULL; i++)
    object = lw_fbx_file_spend (file, object->parents->len)
               ? lw_fbx_first (object->parents, kinds[i], NULL)
               : NULL;

  return object != NULL ? object->name : "Mesh";
}

static void
read_weight (Motion *self, const LwFbxProperty *property)
{
  const LwFbxObject *channel = property->object;
  g_autoptr (LwChannel) weights = lw_fbx_layers_read_number (
    self->layers, property, lw_fbx_get_shape_name (channel),
    lw_fbx_record_get_child (channel->record, "DeformPercent").number, WEIGHT_PER_PERCENT);

  if (weights != NULL)
    lw_animation_add (self->animation, find_owner (self->file, channel), weights);
}

/* A joint and its angles. */
typedef struct
{
  const LwNode *node;
  LwFbxTransform transform;
  LwFbxValues degrees;
} Joint;

static void
add_key (const Joint *joint, LwBoneKeys *keys, double time)
{
  double degrees[3];

  for (guint i = 0; i < 3; i++)
    degrees[i] = lw_fbx_values_sample (&joint->degrees, i, time);

  lw_bone_keys_add (
    keys, time,
    lw_joint_get_turn (joint->node, lw_fbx_transform_turn (&joint->transform, degrees)));
}

static int
count_parts (const Joint *joint, double start, double end)
{
  double most = 0;

  for (guint i = 0; i < 3; i++)
    most = fmax (most, fabs (lw_fbx_values_sample (&joint->degrees, i, end)
                             - lw_fbx_values_sample (&joint->degrees, i, start)));

  return (int) fmin (ceil (most / MAX_DEGREES_PER_KEY), (end - start) * MAX_KEYS_PER_SECOND);
}

static LwBoneKeys *
read_turn (Motion *self, const LwFbxProperty *property)
{
  Joint joint = { lw_character_get_node (self->skeleton, property->object->index),
                  lw_fbx_transform_read (property->object) };
  g_autoptr (GBytes) time_bytes = NULL;
  LwBoneKeys *keys;
  const double *times;

  memcpy (joint.degrees.still, joint.transform.degrees, sizeof joint.degrees.still);
  lw_fbx_layers_read_angles (self->layers, property, joint.transform.order, &joint.degrees);
  time_bytes = lw_fbx_values_dup_times (&joint.degrees);
  if (time_bytes == NULL)
    return NULL;

  keys = lw_bone_keys_new ();
  times = g_bytes_get_data (time_bytes, NULL);
  for (gsize i = 0; i < g_bytes_get_size (time_bytes) / sizeof *times; i++)
    {
      int n_parts = i > 0 ? count_parts (&joint, times[i - 1], times[i]) : 0;

      for (int part = 1; part < n_parts; part++)
        add_key (&joint, keys, times[i - 1] + (times[i] - times[i - 1]) * part / n_parts);
      add_key (&joint, keys, times[i]);
    }

  lw_fbx_values_clear (&joint.degrees);
  lw_fbx_file_spend (self->file, (guint64) keys->times->len * BONE_KEY_COST);
  return keys;
}

/* Returns whether @property is that of a joint of the face. */
static gboolean
read_joint (Motion *self, const LwFbxProperty *property)
{
  gboolean is_joint = FALSE;

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    for (guint i = 0; i < LW_MAX_JOINTS; i++)
      if (self->joints->of[bone][i] == (int) property->object->index)
        {
          is_joint = TRUE;
          if (lw_span_is (lw_span (property->name), "Lcl Rotation")
              && self->turns.of[bone][i] == NULL)
            self->turns.of[bone][i] = read_turn (self, property);
        }

  return is_joint;
}

/* Unreal and control rigs keep a face's curves as a node's custom properties, among others such
 * as a limb's switches. */
static gboolean
is_face_control (const LwFbxProperty *property)
{
  g_auto (LwShapeName) name = { 0 };

  lw_shape_name_init (&name, property->name);
  return name.visemes != 0 || name.units[0] != LW_ARKIT_NONE
         || lw_span_has_prefix (lw_span (property->name), "CTRL_expressions_");
}

/* Adds its curve to @stated if the property has a range, which then becomes 0 to 1. */
static void
read_control (Motion *self, const LwFbxProperty *property, GPtrArray *stated, GPtrArray *others)
{
  const LwFbxRecord *record = lw_fbx_get_property (property->object, property->name);
  double most = lw_fbx_record_get (record, 6).number;
  gboolean has_range = most >= 1 && most <= 100;
  LwChannel *curve =
    lw_fbx_layers_read_number (self->layers, property, property->name,
                               lw_fbx_record_get (record, 4).number, has_range ? 1 / most : 1);

  if (curve != NULL)
    g_ptr_array_add (has_range ? stated : others, curve);
}

/* They count only where no blend shape moves, since they are usually what drives those. */
static void
read_controls (Motion *self, const GPtrArray *properties)
{
  g_autoptr (GPtrArray) stated = lw_channel_array_new ();
  g_autoptr (GPtrArray) others = lw_channel_array_new ();
  double peak = 0;

  for (guint i = 0; i < properties->len && lw_input_ok (self->file->input); i++)
    read_control (self, properties->pdata[i], stated, others);

  for (guint i = 0; i < others->len; i++)
    peak = fmax (peak, lw_channel_get_extent (others->pdata[i]).max);
  for (guint i = 0; i < others->len; i++)
    g_ptr_array_add (
      stated, lw_mix_scale (others->pdata[i], peak > MAX_PLAIN_WEIGHT ? WEIGHT_PER_PERCENT : 1, 0));

  for (guint i = 0; i < stated->len; i++)
    lw_animation_add (self->animation, "Control", stated->pdata[i]);
}

static void
read_property (Motion *self, const LwFbxProperty *property, GPtrArray *controls)
{
  LwSpan name = lw_span (property->name);

  if (lw_fbx_object_is (property->object, "Deformer", "BlendShapeChannel")
      && lw_span_is (name, "DeformPercent"))
    read_weight (self, property);
  else if (!lw_fbx_object_is (property->object, "Model", NULL))
    return;
  else if (lw_span_has_prefix (name, "Lcl "))
    self->animation->moves_body |= !read_joint (self, property);
  else if (is_face_control (property))
    g_ptr_array_add (controls, (gpointer) property);
}

LwAnimation *
lw_fbx_read_motion (const LwFbxTimeline *timeline,
                    const LwCharacter *skeleton,
                    const LwFaceJoints *joints,
                    const LwFbxObject *take)
{
  g_autoptr (LwFbxLayers) layers = lw_fbx_layers_new (timeline, take);
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();
  Motion self = { layers, timeline->file, skeleton, joints,
                  lw_animation_new (timeline->file->input) };

  for (guint i = 0; i < layers->properties->len; i++)
    {
      const LwFbxProperty *property = layers->properties->pdata[i];

      if (property->has_curve && lw_fbx_file_visit (self.file, property->object))
        read_property (&self, property, controls);
    }
  if (!lw_animation_moves_shapes (self.animation))
    read_controls (&self, controls);

  lw_animation_take_turns (self.animation, skeleton, &self.turns);
  return self.animation;
}
