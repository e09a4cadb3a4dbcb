/* The preview's skinning, against what a player makes of the rotations that an export keys. */

#include "render/character/lw-skeleton.h"

enum
{
  LEFT_EYE, /* before its parents, as a file may have it */
  SPINE,
  SHOULDER,
  NECK,
  UPPER_NECK,
  HEAD,
  RIGHT_EYE,
  JAW,
  TONGUE,
  N_NODES
};

static const struct
{
  int parent;
  float position[3];
} joints[N_NODES] = {
  [LEFT_EYE] = { HEAD, { 0.03f, 1.7f, 0.08f } },   [SPINE] = { -1, { 0, 1.2f, 0 } },
  [SHOULDER] = { SPINE, { 0.2f, 1.4f, 0 } },       [NECK] = { SPINE, { 0, 1.5f, -0.02f } },
  [UPPER_NECK] = { NECK, { 0, 1.55f, -0.01f } },   [HEAD] = { UPPER_NECK, { 0, 1.6f, 0 } },
  [RIGHT_EYE] = { HEAD, { -0.03f, 1.7f, 0.08f } }, [JAW] = { HEAD, { 0, 1.63f, 0.02f } },
  [TONGUE] = { JAW, { 0, 1.62f, 0.06f } },
};

static const LwPose pose = { {
  [LW_ARKIT_HEAD_YAW] = 0.6f,
  [LW_ARKIT_HEAD_PITCH] = -0.3f,
  [LW_ARKIT_HEAD_ROLL] = 0.2f,
  [LW_ARKIT_LEFT_EYE_YAW] = 0.5f,
  [LW_ARKIT_LEFT_EYE_PITCH] = 0.1f,
  [LW_ARKIT_EYE_LOOK_UP_RIGHT] = 0.7f,
  [LW_ARKIT_JAW_OPEN] = 0.8f,
  [LW_ARKIT_JAW_LEFT] = 0.4f,
} };

typedef struct
{
  const char *path;
  int nodes[LW_N_BONES];
} Rig;

static const Rig rigs[] = {
  { "/skeleton/all-bones", { NECK, HEAD, LEFT_EYE, RIGHT_EYE, JAW } },
  { "/skeleton/no-neck", { -1, HEAD, LEFT_EYE, RIGHT_EYE, -1 } },
  { "/skeleton/no-head", { -1, -1, LEFT_EYE, RIGHT_EYE, JAW } },
  { "/skeleton/no-bones", { -1, -1, -1, -1, -1 } },
  { "/skeleton/head-under-jaw", { -1, TONGUE, SHOULDER, RIGHT_EYE, UPPER_NECK } },
};

/* No two joints point the same way at rest. */
static LwRotation
get_orientation (int node)
{
  return node >= 0 ? lw_rotation_from_angles (1 + node, 0.7 * node, -0.4 * node) : LW_NO_ROTATION;
}

static LwCharacter *
make_character (void)
{
  LwCharacter *character = lw_character_new (NULL);

  for (int i = 0; i < N_NODES; i++)
    {
      LwNode node = { .parent = joints[i].parent, .orientation = get_orientation (i) };

      node.rest.rotation =
        lw_rotation_multiply (lw_rotation_invert (get_orientation (node.parent)), node.orientation);
      memcpy (node.position, joints[i].position, sizeof node.position);
      g_array_append_val (character->nodes, node);
    }

  return character;
}

static void
rotate (LwRotation rotation, double *point)
{
  LwRotation turned = lw_rotation_multiply (
    lw_rotation_multiply (rotation, (LwRotation){ { point[0], point[1], point[2], 0 } }),
    lw_rotation_invert (rotation));

  memcpy (point, turned.xyzw, 3 * sizeof *point);
}

/* From the character's frame at rest into that of @node. */
static void
localize (const float *point, int node, double *local)
{
  for (int axis = 0; axis < 3; axis++)
    local[axis] = point[axis] - (node >= 0 ? joints[node].position[axis] : 0);
  rotate (lw_rotation_invert (get_orientation (node)), local);
}

/* Forward kinematics, by each node's rotation and translation within its parent. */
static void
play (const LwBones *bones, int node, const float *point, double *place)
{
  localize (point, node, place);
  for (; node >= 0; node = joints[node].parent)
    {
      LwRotation rotation = lw_character_get_node (bones->character, node)->rest.rotation;
      double translation[3];

      for (LwBone bone = 0; bone < LW_N_BONES; bone++)
        if (bones->nodes[bone] == node)
          rotation = lw_bones_get_rotation (bones, bone, &pose);

      rotate (rotation, place);
      localize (joints[node].position, joints[node].parent, translation);
      for (int axis = 0; axis < 3; axis++)
        place[axis] += translation[axis];
    }
}

/* As the vertex shader does, for the first vertex. */
static void
assert_skinned_to (const LwBones *bones, const LwMesh *mesh, const double *expected)
{
  const float *rest = mesh->positions;
  double place[3] = { rest[0], rest[1], rest[2] };
  g_autofree guint8 *carriers = NULL;
  g_autofree float *shares = NULL;
  LwSkeleton skeleton;

  lw_skeleton_pose (&skeleton, bones, &pose);
  carriers = lw_skeleton_dup_carriers (&skeleton, bones->character);
  shares = lw_skeleton_dup_shares (carriers, mesh);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      graphene_point3d_t moved;

      graphene_matrix_transform_point3d (
        &skeleton.moves[bone], &GRAPHENE_POINT3D_INIT (rest[0], rest[1], rest[2]), &moved);
      place[0] += shares[bone] * (moved.x - rest[0]);
      place[1] += shares[bone] * (moved.y - rest[1]);
      place[2] += shares[bone] * (moved.z - rest[2]);
    }

  for (int axis = 0; axis < 3; axis++)
    g_assert_cmpfloat_with_epsilon (place[axis], expected[axis], 1e-5);
}

static void
test_rig (gconstpointer data)
{
  g_autoptr (LwCharacter) character = make_character ();
  LwBones bones = { character };
  float point[3] = { 0.05f, 1.66f, 0.11f };
  float weights[LW_JOINTS_PER_VERTEX] = { 0.4f, 0.3f, 0.2f, 0.1f };

  memcpy (bones.nodes, ((const Rig *) data)->nodes, sizeof bones.nodes);
  for (int node = 0; node < N_NODES; node++)
    {
      LwMesh mesh = { .node = node, .n_vertices = 1, .positions = point };
      guint32 pulling[LW_JOINTS_PER_VERTEX];
      double blend[3] = { 0 };
      double place[3];

      play (&bones, node, point, place);
      assert_skinned_to (&bones, &mesh, place);

      for (int i = 0; i < LW_JOINTS_PER_VERTEX; i++)
        {
          pulling[i] = (node + 2 * i + 1) % N_NODES;
          play (&bones, (int) pulling[i], point, place);
          for (int axis = 0; axis < 3; axis++)
            blend[axis] += weights[i] * place[axis];
        }

      mesh.joints = pulling;
      mesh.joint_weights = weights;
      assert_skinned_to (&bones, &mesh, blend);
    }
}

static void
test_shoulders_stay (void)
{
  g_autoptr (LwCharacter) character = make_character ();
  LwBones bones = { character, { NECK, HEAD, LEFT_EYE, RIGHT_EYE, JAW } };
  float point[3] = { 0.25f, 1.75f, 0 }; /* a collar as high as the eyes */

  assert_skinned_to (&bones, &(LwMesh){ .node = SHOULDER, .n_vertices = 1, .positions = point },
                     (double[]){ 0.25, 1.75, 0 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (rigs); i++)
    g_test_add_data_func (rigs[i].path, &rigs[i], test_rig);
  g_test_add_func ("/skeleton/shoulders-stay", test_shoulders_stay);

  return g_test_run ();
}
