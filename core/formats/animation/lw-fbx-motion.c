#include "formats/animation/lw-fbx-motion.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "face/fbx/lw-fbx-character.h"
#include "io/lw-fbx-transform.h"

#define WEIGHT_PER_PERCENT 0.01

/* FBX moves each angle evenly, which is not the shortest arc unless the keys are close. */
#define MAX_DEGREES_PER_KEY 5
#define MAX_KEYS_PER_SECOND 120

/* What a curve, and a bone's key, cost in numbers; see lw_fbx_file_spend(). */
#define CURVE_COST 64
#define BONE_KEY_COST 10

typedef struct
{
  const LwFbxTimeline *timeline;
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
read_weight (Motion *self, const LwFbxObject *channel, const LwFbxObject *curve)
{
  g_autoptr (LwChannel) weights = NULL;

  if (lw_fbx_file_spend (self->file, CURVE_COST))
    weights = lw_fbx_curve_read (self->timeline, curve, lw_fbx_get_shape_name (channel),
                                 WEIGHT_PER_PERCENT, TRUE);
  if (weights != NULL)
    lw_animation_add (self->animation, find_owner (self->file, channel), weights);
}

/* Fills @curves with those of the three angles, where it has them. Returns all their times, or
 * %NULL. */
static GBytes *
read_angles (Motion *self, const LwFbxObject *curve_node, LwChannel *curves[3])
{
  static const char *const properties[] = { "d|X", "d|Y", "d|Z" };
  GBytes *all = NULL;

  for (int i = 0; i < 3; i++)
    {
      const LwFbxObject *curve = lw_fbx_get_input (curve_node, "AnimationCurve", properties[i]);

      curves[i] =
        curve != NULL ? lw_fbx_curve_read (self->timeline, curve, "angle", 1, FALSE) : NULL;
      if (curves[i] != NULL)
        {
          g_autoptr (GBytes) earlier = all;

          all = earlier != NULL ? lw_mix_merge_times (earlier, curves[i]->time_bytes)
                                : g_bytes_ref (curves[i]->time_bytes);
        }
    }

  return all;
}

/* A joint and the curves of its angles. */
typedef struct
{
  const LwNode *node;
  LwFbxTransform transform;
  double degrees[3]; /* of those without a curve */
  LwChannel *curves[3];
} Joint;

static void
add_key (const Joint *joint, LwBoneKeys *keys, double time)
{
  double degrees[3];

  for (int i = 0; i < 3; i++)
    degrees[i] =
      joint->curves[i] != NULL ? lw_channel_sample (joint->curves[i], time) : joint->degrees[i];

  lw_bone_keys_add (
    keys, time,
    lw_joint_get_turn (joint->node, lw_fbx_transform_turn (&joint->transform, degrees)));
}

static int
count_parts (const Joint *joint, double start, double end)
{
  double most = 0;

  for (int i = 0; i < 3; i++)
    if (joint->curves[i] != NULL)
      most = fmax (most, fabs (lw_channel_sample (joint->curves[i], end)
                               - lw_channel_sample (joint->curves[i], start)));

  return (int) fmin (ceil (most / MAX_DEGREES_PER_KEY), (end - start) * MAX_KEYS_PER_SECOND);
}

static LwBoneKeys *
read_turn (Motion *self, const LwFbxObject *model, const LwFbxObject *curve_node)
{
  Joint joint = { lw_character_get_node (self->skeleton, model->index),
                  lw_fbx_transform_read (model) };
  g_autoptr (GBytes) time_bytes = read_angles (self, curve_node, joint.curves);
  LwBoneKeys *keys;
  const double *times;

  if (time_bytes == NULL)
    return NULL;

  joint.degrees[0] = lw_fbx_get_number (curve_node, "d|X", joint.transform.degrees[0]);
  joint.degrees[1] = lw_fbx_get_number (curve_node, "d|Y", joint.transform.degrees[1]);
  joint.degrees[2] = lw_fbx_get_number (curve_node, "d|Z", joint.transform.degrees[2]);

  keys = lw_bone_keys_new ();
  times = g_bytes_get_data (time_bytes, NULL);
  for (gsize i = 0; i < g_bytes_get_size (time_bytes) / sizeof *times; i++)
    {
      int n_parts = i > 0 ? count_parts (&joint, times[i - 1], times[i]) : 0;

      for (int part = 1; part < n_parts; part++)
        add_key (&joint, keys, times[i - 1] + (times[i] - times[i - 1]) * part / n_parts);
      add_key (&joint, keys, times[i]);
    }

  for (int i = 0; i < 3; i++)
    g_clear_pointer (&joint.curves[i], lw_channel_unref);
  lw_fbx_file_spend (self->file, (guint64) keys->times->len * BONE_KEY_COST);
  return keys;
}

/* Returns whether @model is a joint of the face. */
static gboolean
read_joint (Motion *self, const LwFbxObject *model, LwSpan property, const LwFbxObject *curve_node)
{
  gboolean is_joint = FALSE;

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    for (guint i = 0; i < LW_MAX_JOINTS; i++)
      if (self->joints->of[bone][i] == (int) model->index)
        {
          is_joint = TRUE;
          if (lw_span_is (property, "Lcl Rotation") && self->turns.of[bone][i] == NULL)
            self->turns.of[bone][i] = read_turn (self, model, curve_node);
        }

  return is_joint;
}

/* A curve node joins curves to the properties that they drive. */
static void
read_curve_node (Motion *self, const LwFbxObject *curve_node)
{
  const LwFbxObject *curve = lw_fbx_first (curve_node->children, "AnimationCurve", NULL);

  for (guint i = 0; curve != NULL && i < curve_node->parents->len; i++)
    {
      const LwFbxLink *link = &g_array_index (curve_node->parents, LwFbxLink, i);

      if (link->property.length == 0 || !lw_fbx_file_visit (self->file, link->object))
        continue;

      if (lw_fbx_object_is (link->object, "Deformer", "BlendShapeChannel")
          && lw_span_is (link->property, "DeformPercent"))
        read_weight (self, link->object, curve);
      else if (lw_fbx_object_is (link->object, "Model", NULL)
               && lw_span_has_prefix (link->property, "Lcl ")
               && !read_joint (self, link->object, link->property, curve_node))
        self->animation->moves_body = TRUE;
    }
}

LwAnimation *
lw_fbx_read_motion (const LwFbxTimeline *timeline,
                    const LwCharacter *skeleton,
                    const LwFaceJoints *joints,
                    const LwFbxObject *layer)
{
  Motion self = { timeline, timeline->file, skeleton, joints,
                  lw_animation_new (timeline->file->input) };
  const LwFbxObject *curve_node;

  for (guint i = 0;
       (curve_node = lw_fbx_next (layer->children, &i, "AnimationCurveNode", NULL)) != NULL
       && lw_fbx_file_visit (self.file, curve_node);)
    read_curve_node (&self, curve_node);

  lw_animation_take_turns (self.animation, skeleton, &self.turns);
  return self.animation;
}
