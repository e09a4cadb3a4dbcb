#include "render/character/lw-skeleton.h"

#define UNKNOWN G_MAXUINT8

void
lw_skeleton_init (LwSkeleton *self)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      self->nodes[bone] = -1;
      graphene_matrix_init_identity (&self->moves[bone]);
    }
}

static int
get_parent (const LwCharacter *character, int node)
{
  return lw_character_get_node (character, node)->parent;
}

static LwBone
find_bone (const LwSkeleton *self, int node)
{
  LwBone bone = 0;

  while (bone < LW_N_BONES && self->nodes[bone] != node)
    bone++;

  return bone;
}

static void
add_turn (graphene_matrix_t *move, LwRotation turn, const float *pivot)
{
  graphene_quaternion_t quaternion;

  graphene_quaternion_init (&quaternion, turn.xyzw[0], turn.xyzw[1], turn.xyzw[2], turn.xyzw[3]);
  graphene_matrix_translate (move, &GRAPHENE_POINT3D_INIT (-pivot[0], -pivot[1], -pivot[2]));
  graphene_matrix_rotate_quaternion (move, &quaternion);
  graphene_matrix_translate (move, &GRAPHENE_POINT3D_INIT (pivot[0], pivot[1], pivot[2]));
}

/* The user may pick any joints, so the model says which hangs from which. */
void
lw_skeleton_pose (LwSkeleton *self, const LwBones *bones, const LwPose *pose)
{
  lw_skeleton_init (self);
  memcpy (self->nodes, bones->nodes, sizeof self->nodes);

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    for (int node = self->nodes[bone]; node >= 0; node = get_parent (bones->character, node))
      {
        LwBone carrier = find_bone (self, node);

        if (carrier < LW_N_BONES)
          add_turn (&self->moves[bone], lw_bones_get_turn (bones, carrier, pose),
                    lw_character_get_node (bones->character, node)->position);
      }
}

gboolean
lw_skeleton_equal (const LwSkeleton *self, const LwSkeleton *other)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self->nodes[bone] != other->nodes[bone]
        || !graphene_matrix_equal_fast (&self->moves[bone], &other->moves[bone]))
      return FALSE;

  return TRUE;
}

guint8 *
lw_skeleton_dup_carriers (const LwSkeleton *self, const LwCharacter *character)
{
  int n_nodes = (int) character->nodes->len;
  guint8 *carriers = g_new (guint8, n_nodes);

  for (int i = 0; i < n_nodes; i++)
    carriers[i] = find_bone (self, i) < LW_N_BONES ? find_bone (self, i) : UNKNOWN;

  /* Each climb settles all that it passes, which keeps a long chain linear. */
  for (int i = 0; i < n_nodes; i++)
    {
      int known = i;

      while (known >= 0 && carriers[known] == UNKNOWN)
        known = get_parent (character, known);
      for (int node = i; node != known; node = get_parent (character, node))
        carriers[node] = known >= 0 ? carriers[known] : LW_N_BONES;
    }

  return carriers;
}

static void
add_share (float *shares, LwBone carrier, float weight)
{
  if (carrier < LW_N_BONES)
    shares[carrier] += weight;
}

float *
lw_skeleton_dup_shares (const guint8 *carriers, const LwMesh *mesh)
{
  float *shares = g_new0 (float, LW_N_BONES * mesh->n_vertices);

  if (mesh->joints != NULL)
    for (gsize i = 0; i < mesh->n_vertices * LW_JOINTS_PER_VERTEX; i++)
      add_share (shares + i / LW_JOINTS_PER_VERTEX * LW_N_BONES, carriers[mesh->joints[i]],
                 mesh->joint_weights[i]);
  else if (mesh->node >= 0)
    for (gsize i = 0; i < mesh->n_vertices; i++)
      add_share (shares + i * LW_N_BONES, carriers[mesh->node], 1);

  return shares;
}
