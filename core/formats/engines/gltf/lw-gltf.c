/* glTF 2.0: morph animation on the recipe's character, or else on a stand-in mesh, whose node turns
 * with the head. */

#include "formats/animation/lw-animation-choice.h"
#include "formats/animation/lw-gltf-animation.h"
#include "formats/engines/gltf/lw-gltf-character.h"
#include "formats/engines/lw-key-table.h"

#include "formats/engines/lw-performance.h"
#include "io/gltf/lw-gltf-writer.h"

#define HEAD_NODE 0

static void
put_scene (LwJsonWriter *json, const char *node_name)
{
  lw_json_put_integer (json, "scene", 0);
  lw_json_put_raw (json, "scenes", "[{\"nodes\": [" G_STRINGIFY (HEAD_NODE) "]}]");

  lw_json_begin_inline (json, "nodes", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", node_name);
  lw_json_put_integer (json, "mesh", 0);
  lw_json_end (json, '}');
  lw_json_end (json, ']');
}

static void
put_positions (LwJsonWriter *json, const char *name, guint accessor)
{
  lw_json_begin_inline (json, name, '{');
  lw_json_put_integer (json, "POSITION", accessor);
  lw_json_end (json, '}');
}

/* Importers refuse anything less than a real triangle. Every shape drops its lower corner, like a
 * chin, so that a viewer shows the clip playing. */
static void
put_mesh (LwGltfWriter *gltf, const char *name, const GPtrArray *shapes)
{
  static const float corners[] = { -0.1f, 0.1f, 0, 0, -0.1f, 0, 0.1f, 0.1f, 0 };
  static const float drop[] = { 0, 0, 0, 0, -0.05f, 0, 0, 0, 0 };
  LwJsonWriter *json = lw_gltf_writer_get_json (gltf);

  lw_json_begin (json, "meshes", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", name);

  lw_json_begin (json, "primitives", '[');
  lw_json_begin (json, NULL, '{');
  put_positions (json, "attributes", lw_gltf_writer_add_points (gltf, corners, 3));
  if (shapes->len > 0)
    {
      guint target = lw_gltf_writer_add_points (gltf, drop, 3);

      lw_json_begin (json, "targets", '[');
      for (guint i = 0; i < shapes->len; i++)
        put_positions (json, NULL, target);
      lw_json_end (json, ']');
    }
  lw_json_end (json, '}');
  lw_json_end (json, ']');

  lw_json_begin (json, "extras", '{');
  lw_json_begin (json, "targetNames", '[');
  for (guint i = 0; i < shapes->len; i++)
    lw_json_put_string (json, NULL, ((const LwChannel *) shapes->pdata[i])->name);
  lw_json_end (json, ']');
  lw_json_end (json, '}');

  lw_json_end (json, '}');
  lw_json_end (json, ']');
}

/* One sampler drives all of a mesh's targets, so each is keyed wherever any is. */
static void
animate_shapes (LwGltfWriter *gltf, const LwPerformance *performance)
{
  const GPtrArray *shapes = performance->shapes;
  g_auto (LwKeyTable) table = { 0 };

  lw_key_table_init (&table, (LwChannel **) shapes->pdata, shapes->len, performance->length,
                     LW_STEPS_KEPT);
  lw_gltf_writer_animate (gltf, HEAD_NODE, LW_GLTF_WEIGHTS, table.keying, table.time_bytes,
                          table.columns);
}

static gboolean
write_stand_in (LwWriting *writing, const char *name, LwGltfForm form, GError **error)
{
  const char *node = lw_settings_get (writing->settings, "node");
  g_autoptr (LwGltfWriter) gltf = lw_gltf_writer_new (name);
  g_auto (LwPerformance) performance = { 0 };

  if (*node == '\0')
    return lw_fail (error, LW_ERROR_USAGE, _ ("the mesh node needs a name"));
  if (!lw_performance_init (&performance, writing, FALSE, error))
    return FALSE;

  put_scene (lw_gltf_writer_get_json (gltf), node);
  put_mesh (gltf, node, performance.shapes);

  if (performance.shapes->len > 0)
    animate_shapes (gltf, &performance);
  if (performance.head != NULL)
    lw_gltf_writer_animate_rotation (gltf, HEAD_NODE, performance.head);

  writing->summary->n_keys = lw_gltf_writer_count_keys (gltf);
  return lw_gltf_writer_finish (gltf, form, writing->output, error);
}

static gboolean
check_is_vrm (const LwWriting *writing, GError **error)
{
  const LwCharacter *character = writing->plan->character;

  return (character != NULL && character->vrm != LW_VRM_NONE)
         || lw_fail (
           error, LW_ERROR_USAGE,
           _ ("a .vrm file needs a VRM model as the character; otherwise write a .glb or a .vrma"));
}

static gboolean
write_gltf (LwWriting *writing, GError **error)
{
  g_autofree char *file = g_ascii_strdown (lw_output_get_name (writing->output), -1);
  LwGltfForm form = g_str_has_suffix (file, ".gltf") ? LW_GLTF_TEXT : LW_GLTF_BINARY;
  const char *animation = lw_engine_get_optional (writing->settings, "animation");
  const char *name = animation != NULL ? animation : writing->name;

  if (g_str_has_suffix (file, ".vrm") && !check_is_vrm (writing, error))
    return FALSE;
  if (writing->plan->character != NULL && writing->plan->character->is_fbx)
    return lw_fail (
      error, LW_ERROR_USAGE,
      _ (
        "a glTF export is written onto the character’s own file, and this one is FBX; export FBX, or use a glTF character or none"));

  return writing->plan->character != NULL ? lw_gltf_write_character (writing, name, form, error)
                                          : write_stand_in (writing, name, form, error);
}

#define OF_STAND_IN .needs = LW_NEEDS_NO_CHARACTER

static const LwOption options[] = {
  { "node", N_ ("Mesh node"), N_ ("The name of the character’s face mesh"), LW_OPTION_TEXT, "Head",
    OF_STAND_IN },
  { "animation", N_ ("Animation name"),
    N_ ("What the clip is called. Name one of the character’s own to join it"), LW_OPTION_TEXT,
    .placeholder = N_ ("The file’s name") },
  LW_OPTION_NAMING (OF_STAND_IN),
  LW_OPTION_PREFIX (OF_STAND_IN),
  LW_OPTION_RENAME (OF_STAND_IN),
  LW_OPTION_HEAD_MOTION,
  { 0 },
};

const LwFormat lw_format_gltf = {
  .id = "gltf",
  .label = N_ ("glTF morph animation"),
  .suffixes = { ".glb", ".gltf", ".vrm" },
  .group = LW_FORMAT_ENGINE,
  .sniff = lw_gltf_sniff,
  .read = lw_gltf_read_animation,
  .read_options = lw_animation_read_options,
  .write = write_gltf,
  .write_options = options,
  .usage = N_ (
    "With a character, this is your model with the animation added. Without one, import it and give the stand-in triangle’s animation to a mesh with the same shape names."),
  .needs = { LW_PAYLOAD_KEYS, LW_ENGINE_NEEDS, .binds_by_path = TRUE },
  .bytes_per_key = 4,
};
