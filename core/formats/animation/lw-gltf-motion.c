#include "formats/animation/lw-gltf-motion.h"

#include "face/gltf/lw-gltf-reader.h"
#include "formats/animation/lw-bone-keys.h"
#include "formats/animation/lw-gltf-sampler.h"

/* What a curve, and a bone's key, cost in numbers; see lw_gltf_file_spend(). */
#define CURVE_COST 64
#define BONE_KEY_COST 5

typedef struct
{
  LwGltfFile *file;
  const LwGltfFace *face;
  LwAnimation *animation;
  LwFaceTurns turns;
} Motion;

static GBytes *
dup_times (const LwGltfSampler *keys)
{
  return g_bytes_new (keys->times->data, keys->times->len * sizeof (double));
}

static LwChannel *
new_curve (const LwGltfSampler *keys, GBytes *times, guint column, const char *name)
{
  float *values = g_new (float, keys->times->len);
  g_autoptr (GBytes) bytes = NULL;

  for (guint i = 0; i < keys->times->len; i++)
    values[i] = lw_gltf_sampler_get_row (keys, i)[column];

  bytes = g_bytes_new_take (values, keys->times->len * sizeof *values);
  return lw_channel_new (name, lw_channel_kind_from_name (name),
                         keys->is_stepped ? LW_KEYS_STEPPED : LW_KEYS_LINEAR, times, bytes);
}

static void
read_weights (Motion *self, const LwJson *node, const LwJson *sampler)
{
  LwJson mesh = lw_gltf_file_find (self->file, LW_GLTF_MESHES, node, "mesh");
  guint n_morphs = lw_gltf_count_morphs (&mesh);
  const char *owner = lw_gltf_read_name (node, lw_gltf_read_name (&mesh, "Mesh"));
  g_auto (LwGltfSampler) keys = { 0 };
  g_autoptr (GBytes) times = NULL;

  if (n_morphs == 0 || !lw_gltf_file_spend (self->file, (guint64) n_morphs * CURVE_COST)
      || !lw_gltf_sampler_read (&keys, self->file, sampler, n_morphs, 1))
    return;

  times = dup_times (&keys);
  for (guint i = 0; i < n_morphs && lw_input_ok (self->file->input); i++)
    {
      g_autofree char *name = lw_gltf_dup_morph_name (self->file, &mesh, 0, i);
      g_autoptr (LwChannel) curve = new_curve (&keys, times, i, name);

      lw_animation_add (self->animation, owner, curve);
    }
}

/* Its weight is the X of its node. */
static void
read_expression (Motion *self, const char *name, const LwJson *sampler)
{
  g_auto (LwGltfSampler) keys = { 0 };
  g_autoptr (GBytes) times = NULL;
  g_autoptr (LwChannel) curve = NULL;

  if (!lw_gltf_sampler_read (&keys, self->file, sampler, 3, 3))
    return;

  times = dup_times (&keys);
  curve = new_curve (&keys, times, 0, name);
  lw_animation_add (self->animation, "custom", curve);
}

static LwRotation
get_turn (const LwNode *node, const float *key)
{
  return lw_joint_get_turn (node,
                            lw_rotation_normalize ((double[]){ key[0], key[1], key[2], key[3] }));
}

static LwBoneKeys *
read_turn (Motion *self, guint index, const LwJson *sampler)
{
  const LwNode *node = lw_character_get_node (self->face->skeleton, index);
  g_auto (LwGltfSampler) keys = { 0 };
  LwBoneKeys *turn;

  if (!lw_gltf_sampler_read (&keys, self->file, sampler, 4, 4))
    return NULL;

  turn = lw_bone_keys_new ();
  for (guint i = 0; i < keys.times->len; i++)
    {
      const double *time = &g_array_index (keys.times, double, i);

      if (keys.is_stepped && i > 0 && *time - LW_STEP_SECONDS > time[-1])
        lw_bone_keys_add (turn, *time - LW_STEP_SECONDS,
                          get_turn (node, lw_gltf_sampler_get_row (&keys, i - 1)));
      lw_bone_keys_add (turn, *time, get_turn (node, lw_gltf_sampler_get_row (&keys, i)));
    }

  lw_gltf_file_spend (self->file, (guint64) turn->times->len * BONE_KEY_COST);
  return turn;
}

/* Returns whether @node is a joint of the face. */
static gboolean
read_joint (Motion *self, guint node, const char *path, const LwJson *sampler)
{
  gboolean is_joint = FALSE;

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    for (guint i = 0; i < LW_MAX_JOINTS; i++)
      if (self->face->joints.of[bone][i] == (int) node)
        {
          is_joint = TRUE;
          if (g_str_equal (path, "rotation") && self->turns.of[bone][i] == NULL)
            self->turns.of[bone][i] = read_turn (self, node, sampler);
        }

  return is_joint;
}

static void
read_channel (Motion *self, const LwJson *channel, const LwJson *samplers)
{
  LwJson target = lw_json_get_member (channel, "target");
  LwJson node = lw_gltf_file_find (self->file, LW_GLTF_NODES, &target, "node");
  LwJson reference = lw_json_get_member (channel, "sampler");
  guint index = lw_json_get_index (&reference, lw_json_count (samplers));
  const char *path = lw_json_read_string (&target, "path");
  const char *expression;
  LwJson sampler;

  /* An extension may animate something other than a node. */
  if (node.node == NULL || !lw_input_ok (self->file->input))
    return;

  sampler = lw_json_get_element (samplers, index);
  expression = g_hash_table_lookup (self->face->expressions, GUINT_TO_POINTER (node.index));

  if (g_str_equal (path, "weights"))
    read_weights (self, &node, &sampler);
  else if (expression != NULL && g_str_equal (path, "translation"))
    read_expression (self, expression, &sampler);
  else if (!read_joint (self, node.index, path, &sampler) && expression == NULL)
    self->animation->moves_body = TRUE;
}

static void
read_channels (Motion *self, const LwJson *json)
{
  LwJson channels = lw_json_get_member (json, "channels");
  LwJson samplers = lw_json_get_member (json, "samplers");

  for (guint i = 0; i < lw_json_count (&channels) && lw_input_ok (self->file->input); i++)
    {
      LwJson channel = lw_json_get_element (&channels, i);

      read_channel (self, &channel, &samplers);
    }
}

LwAnimation *
lw_gltf_read_motion (LwGltfFile *file, const LwGltfFace *face, const LwJson *parts, guint n_parts)
{
  Motion self = { file, face, lw_animation_new (file->input) };

  for (guint i = 0; i < n_parts; i++)
    read_channels (&self, &parts[i]);

  lw_animation_take_turns (self.animation, face->skeleton, &self.turns);
  return self.animation;
}
