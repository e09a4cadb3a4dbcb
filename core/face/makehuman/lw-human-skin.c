#include "face/makehuman/lw-human-skin.h"

#include "face/makehuman/lw-obj-mesh.h"
#include "model/lw-ease.h"

typedef enum
{
  JOINT_ROOT,
  JOINT_NECK,
  JOINT_HEAD,
  JOINT_LEFT_EYE,
  JOINT_RIGHT_EYE,
  N_JOINTS,
} Joint;

static const struct
{
  const char *name;
  int parent;
  const char *helper; /* or %NULL for the origin */
} joints[N_JOINTS] = {
  { "root", -1, NULL },
  { "neck", JOINT_ROOT, "joint-neck" },
  { "head", JOINT_NECK, "joint-head" },
  { "LeftEye", JOINT_HEAD, "joint-l-eye" },
  { "RightEye", JOINT_HEAD, "joint-r-eye" },
};

/* A slab across the neck, through which one bone hands over to the next. It falls toward the front,
 * as the collar and the jaw do. Its faces are at shares of the way from the neck's joint to the
 * head's. */
typedef struct
{
  double slope;
  double bottom;
  double top;
} Blend;

/* The first clears the shoulders, and the second ends below the chin and the nape. */
static const Blend body_to_neck = { 0.4, -0.1, 0.5 };
static const Blend neck_to_head = { 0.7, 0.25, 0.68 };

static const double *
get_position (const LwSkinning *self, Joint joint)
{
  return g_array_index (self->joints, LwSkinJoint, joint).position;
}

LwSkinning *
lw_human_skin_new (const LwObj *base)
{
  g_autoptr (LwSkinning) self = lw_skinning_new ();

  for (Joint i = 0; i < N_JOINTS; i++)
    {
      LwSkinJoint joint = { joints[i].name, joints[i].parent };

      if (joints[i].helper != NULL && !lw_obj_find_joint (base, joints[i].helper, joint.position))
        return NULL;

      for (int axis = 0; axis < 3; axis++)
        joint.position[axis] *= LW_METRES_PER_UNIT;
      g_array_append_val (self->joints, joint);
    }

  return g_steal_pointer (&self);
}

/* Smoothstep, from 0 below the slab to 1 above it. */
static double
measure_blend (const LwSkinning *self, const Blend *blend, const float *point)
{
  const double *neck = get_position (self, JOINT_NECK);
  const double *head = get_position (self, JOINT_HEAD);
  double length = head[1] - neck[1] + blend->slope * (head[2] - neck[2]);
  double height = point[1] - neck[1] + blend->slope * (point[2] - neck[2]);
  double share = length > 0 ? (height / length - blend->bottom) / (blend->top - blend->bottom) : 0;

  return lw_ease (share);
}

static void
weigh (const LwSkinning *self, const float *point, LwChildKind kind, double weights[N_JOINTS])
{
  double middle =
    (get_position (self, JOINT_LEFT_EYE)[0] + get_position (self, JOINT_RIGHT_EYE)[0]) / 2;

  if (kind == LW_CHILD_EYES)
    {
      weights[point[0] > middle ? JOINT_LEFT_EYE : JOINT_RIGHT_EYE] = 1;
    }
  else if (kind == LW_CHILD_TEETH || kind == LW_CHILD_TONGUE || kind == LW_CHILD_EYEBROWS
           || kind == LW_CHILD_EYELASHES)
    {
      weights[JOINT_HEAD] = 1;
    }
  else
    {
      double above_body = measure_blend (self, &body_to_neck, point);

      weights[JOINT_ROOT] = 1 - above_body;
      weights[JOINT_HEAD] = above_body * measure_blend (self, &neck_to_head, point);
      weights[JOINT_NECK] = above_body - weights[JOINT_HEAD];
    }
}

void
lw_human_skin_add_mesh (LwSkinning *self, const LwMesh *mesh, LwChildKind kind)
{
  LwSkinWeights skin = lw_skinning_add_mesh (self, mesh->n_vertices);

  for (gsize vertex = 0; vertex < mesh->n_vertices; vertex++)
    {
      double weights[N_JOINTS] = { 0 };
      gsize item = vertex * LW_JOINTS_PER_VERTEX;

      weigh (self, mesh->positions + 3 * vertex, kind, weights);
      for (Joint joint = 0; joint < N_JOINTS; joint++)
        if ((float) weights[joint] > 0)
          {
            skin.joints[item] = joint;
            skin.weights[item++] = (float) weights[joint];
          }
    }
}
