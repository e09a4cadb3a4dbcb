/* VRM Animation: a GLB in which a node's X stands for the weight of an expression. */

#include "face/gltf/lw-gltf-reader.h"
#include "formats/animation/lw-animation-choice.h"
#include "formats/animation/lw-gltf-animation.h"
#include "formats/engines/lw-key-table.h"
#include "formats/engines/lw-performance.h"
#include "io/gltf/lw-gltf-writer.h"

/* UniVRM keeps only the scene's first root and deletes expression nodes by index, so the bones come
 * first and the expressions last. */
enum
{
  HIPS,
  SPINE,
  HEAD,
  LEFT_UPPER_LEG,
  LEFT_LOWER_LEG,
  LEFT_FOOT,
  RIGHT_UPPER_LEG,
  RIGHT_LOWER_LEG,
  RIGHT_FOOT,
  LEFT_UPPER_ARM,
  LEFT_LOWER_ARM,
  LEFT_HAND,
  RIGHT_UPPER_ARM,
  RIGHT_LOWER_ARM,
  RIGHT_HAND,
  N_BONES,
  ROOT = N_BONES,
  LOOK_AT,
  FIRST_EXPRESSION,
};

/* The least that a humanoid may have, in a T-pose. Offsets are in metres from the parent. */
static const struct
{
  const char *name;
  guint parent;
  double x;
  double y;
} bones[N_BONES] = {
  [HIPS] = { "hips", ROOT, 0, 0.9 },
  [SPINE] = { "spine", HIPS, 0, 0.1 },
  [HEAD] = { "head", SPINE, 0, 0.45 },
  [LEFT_UPPER_LEG] = { "leftUpperLeg", HIPS, 0.1, -0.05 },
  [LEFT_LOWER_LEG] = { "leftLowerLeg", LEFT_UPPER_LEG, 0, -0.4 },
  [LEFT_FOOT] = { "leftFoot", LEFT_LOWER_LEG, 0, -0.4 },
  [RIGHT_UPPER_LEG] = { "rightUpperLeg", HIPS, -0.1, -0.05 },
  [RIGHT_LOWER_LEG] = { "rightLowerLeg", RIGHT_UPPER_LEG, 0, -0.4 },
  [RIGHT_FOOT] = { "rightFoot", RIGHT_LOWER_LEG, 0, -0.4 },
  [LEFT_UPPER_ARM] = { "leftUpperArm", SPINE, 0.15, 0.35 },
  [LEFT_LOWER_ARM] = { "leftLowerArm", LEFT_UPPER_ARM, 0.25, 0 },
  [LEFT_HAND] = { "leftHand", LEFT_LOWER_ARM, 0.25, 0 },
  [RIGHT_UPPER_ARM] = { "rightUpperArm", SPINE, -0.15, 0.35 },
  [RIGHT_LOWER_ARM] = { "rightLowerArm", RIGHT_UPPER_ARM, -0.25, 0 },
  [RIGHT_HAND] = { "rightHand", RIGHT_LOWER_ARM, -0.25, 0 },
};

static gboolean
is_preset (const char *name)
{
  static const char *const presets[] = { "aa",    "ih",      "ou",        "ee",         "oh",
                                         "blink", "happy",   "blinkLeft", "blinkRight", "angry",
                                         "sad",   "relaxed", "surprised", "neutral",    NULL };

  return g_strv_contains (presets, name);
}

static gboolean
check_names (const GPtrArray *shapes, LwNotes *notes, GError **error)
{
  static const char *const of_gaze[] = { "lookUp", "lookDown", "lookLeft", "lookRight", NULL };
  g_auto (LwNameList) custom = { 0 };

  for (guint i = 0; i < shapes->len; i++)
    {
      const char *name = ((const LwChannel *) shapes->pdata[i])->name;

      if (g_strv_contains (of_gaze, name))
        return lw_fail (
          error, LW_ERROR_UNSUPPORTED,
          _ ("VRM keeps the expression “%s” for gaze; rename the channel, or leave it out"), name);
      if (!is_preset (name))
        lw_name_list_add (&custom, name);
    }

  if (custom.count > 0)
    lw_notes_add (notes,
                  _ ("these move only an avatar with custom expressions of the same names: %s"),
                  lw_name_list_finish (&custom));

  return TRUE;
}

static void
put_children (LwJsonWriter *json, guint parent)
{
  guint count = 0;

  for (guint bone = 0; bone < N_BONES; bone++)
    if (bones[bone].parent == parent)
      {
        /* glTF allows no empty list. */
        if (count++ == 0)
          lw_json_begin (json, "children", '[');
        lw_json_put_integer (json, NULL, bone);
      }

  if (count > 0)
    lw_json_end (json, ']');
}

static void
put_node (LwJsonWriter *json, guint node, const char *name)
{
  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_string (json, "name", name);
  put_children (json, node);

  if (node < N_BONES)
    {
      lw_json_begin (json, "translation", '[');
      lw_json_put_number (json, NULL, bones[node].x, 2);
      lw_json_put_number (json, NULL, bones[node].y, 2);
      lw_json_put_number (json, NULL, 0, 2);
      lw_json_end (json, ']');
    }

  lw_json_end (json, '}');
}

static void
put_scene (LwJsonWriter *json, const GPtrArray *shapes)
{
  lw_json_put_integer (json, "scene", 0);
  lw_json_begin_inline (json, "scenes", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_begin (json, "nodes", '[');
  for (guint node = ROOT; node < FIRST_EXPRESSION + shapes->len; node++)
    lw_json_put_integer (json, NULL, node);
  lw_json_end (json, ']');
  lw_json_end (json, '}');
  lw_json_end (json, ']');

  lw_json_begin (json, "nodes", '[');
  for (guint bone = 0; bone < N_BONES; bone++)
    put_node (json, bone, bones[bone].name);
  put_node (json, ROOT, "root");
  put_node (json, LOOK_AT, "lookAt");
  for (guint i = 0; i < shapes->len; i++)
    put_node (json, FIRST_EXPRESSION + i, ((const LwChannel *) shapes->pdata[i])->name);
  lw_json_end (json, ']');
}

static void
put_reference (LwJsonWriter *json, const char *name, guint node)
{
  lw_json_begin_inline (json, name, '{');
  lw_json_put_integer (json, "node", node);
  lw_json_end (json, '}');
}

static void
put_expressions (LwJsonWriter *json, const GPtrArray *shapes, gboolean are_presets)
{
  lw_json_begin (json, are_presets ? "preset" : "custom", '{');

  for (guint i = 0; i < shapes->len; i++)
    {
      const char *name = ((const LwChannel *) shapes->pdata[i])->name;

      if (is_preset (name) == are_presets)
        put_reference (json, name, FIRST_EXPRESSION + i);
    }

  lw_json_end (json, '}');
}

static void
put_extension (LwJsonWriter *json, const LwPerformance *performance)
{
  lw_json_put_raw (json, "extensionsUsed", "[\"" LW_VRMA_EXTENSION "\"]");
  lw_json_begin (json, "extensions", '{');
  lw_json_begin (json, LW_VRMA_EXTENSION, '{');
  lw_json_put_string (json, "specVersion", "1.0");

  lw_json_begin (json, "humanoid", '{');
  lw_json_begin (json, "humanBones", '{');
  for (guint bone = 0; bone < N_BONES; bone++)
    put_reference (json, bones[bone].name, bone);
  lw_json_end (json, '}');
  lw_json_end (json, '}');

  lw_json_begin (json, "expressions", '{');
  put_expressions (json, performance->shapes, TRUE);
  put_expressions (json, performance->shapes, FALSE);
  lw_json_end (json, '}');

  if (performance->gaze != NULL)
    put_reference (json, "lookAt", LOOK_AT);

  lw_json_end (json, '}');
  lw_json_end (json, '}');
}

/* three-vrm-animation interpolates whatever the sampler says, so steps must be pairs. */
static void
animate_expression (LwGltfWriter *gltf, guint node, LwChannel *shape, double length)
{
  g_auto (LwKeyTable) table = { 0 };

  lw_key_table_init (&table, &shape, 1, length, LW_STEPS_AS_PAIRS);
  lw_gltf_writer_animate (gltf, node, LW_GLTF_TRANSLATION, table.keying, table.time_bytes,
                          table.columns);
}

static gboolean
write_vrma (LwWriting *writing, GError **error)
{
  gboolean with_gaze = lw_settings_get_boolean (writing->settings, "gaze");
  g_autoptr (LwGltfWriter) gltf = lw_gltf_writer_new (writing->name);
  g_auto (LwPerformance) performance = { 0 };

  if (!lw_performance_init (&performance, writing, with_gaze, error)
      || !check_names (performance.shapes, writing->notes, error))
    return FALSE;

  put_scene (lw_gltf_writer_get_json (gltf), performance.shapes);
  put_extension (lw_gltf_writer_get_json (gltf), &performance);

  if (performance.head != NULL)
    lw_gltf_writer_animate_rotation (gltf, HEAD, performance.head);
  if (performance.gaze != NULL)
    lw_gltf_writer_animate_rotation (gltf, LOOK_AT, performance.gaze);
  for (guint i = 0; i < performance.shapes->len; i++)
    animate_expression (gltf, FIRST_EXPRESSION + i, performance.shapes->pdata[i],
                        performance.length);

  writing->summary->n_keys = lw_gltf_writer_count_keys (gltf);
  return lw_gltf_writer_finish (gltf, LW_GLTF_BINARY, writing->output, error);
}

static const LwOption options[] = {
  LW_OPTION_NAMING (),
  LW_OPTION_PREFIX (),
  LW_OPTION_RENAME (),
  LW_OPTION_HEAD_MOTION,
  { "gaze", N_ ("Gaze"), N_ ("Turn it off if the avatar’s eyes follow a target of their own"),
    LW_OPTION_BOOLEAN, "true" },
  { 0 },
};

const LwFormat lw_format_vrma = {
  .id = "vrma",
  .label = N_ ("VRM Animation"),
  .suffixes = { ".vrma" },
  .group = LW_FORMAT_ENGINE,
  .sniff = lw_vrma_sniff,
  .read = lw_gltf_read_animation,
  .read_options = lw_animation_read_options,
  .write = write_vrma,
  .write_options = options,
  .usage = N_ (
    "Play it on a VRM avatar, as with three-vrm or UniVRM. The vowels and blinks fit any avatar; other names need custom expressions."),
  .needs = { LW_PAYLOAD_KEYS, .usual_rig = "vrm", LW_ENGINE_NEEDS },
  .bytes_per_key = 16,
};
