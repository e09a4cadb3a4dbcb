#include "formats/animation/lw-gltf-animation.h"

#include "face/gltf/lw-gltf-reader.h"
#include "formats/animation/lw-animation-choice.h"
#include "formats/animation/lw-gltf-motion.h"
#include "io/lw-binary.h"
#include "model/lw-i18n.h"

/* Where a GLB's JSON begins. */
#define GLB_JSON_OFFSET 20

static gboolean
is_glb (const LwInput *input)
{
  return g_str_has_prefix (input->text.data, LW_GLB_SIGNATURE);
}

static gboolean
is_gltf (LwInput *input)
{
  return is_glb (input)
         || (lw_json_root_has (input, "asset")
             && (lw_json_root_has (input, "nodes") || lw_json_root_has (input, "meshes")));
}

/* A GLB's JSON is not parsed for this: the zeros in the next chunk's header end the search. */
static gboolean
names_vrma (const LwInput *input)
{
  gsize start = is_glb (input) ? MIN (GLB_JSON_OFFSET, input->text.length) : 0;

  return strstr (input->text.data + start, "\"" LW_VRMA_EXTENSION "\"") != NULL;
}

LwSniff
lw_gltf_sniff (LwInput *input)
{
  return is_gltf (input) && !names_vrma (input) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

LwSniff
lw_vrma_sniff (LwInput *input)
{
  return is_gltf (input) && names_vrma (input) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

typedef struct
{
  LwGltfFile *file;
  const LwGltfFace *face;
  const LwJson *animations;
} Model;

static LwAnimation *
read_alone (guint index, gpointer data)
{
  const Model *model = data;
  LwJson json = lw_json_get_element (model->animations, index);

  return lw_gltf_read_motion (model->file, model->face, &json, 1);
}

/* Adds what @animation moves to the set @targets. Returns whether all of that was new. */
static gboolean
claim_targets (const LwJson *animation, GHashTable *targets)
{
  LwJson channels = lw_json_get_member (animation, "channels");
  gboolean is_new = TRUE;

  for (guint i = 0; i < lw_json_count (&channels); i++)
    {
      LwJson channel = lw_json_get_element (&channels, i);
      LwJson target = lw_json_get_member (&channel, "target");

      is_new &= g_hash_table_add (
        targets, g_strdup_printf ("%g %s", lw_json_read_number_or (&target, "node", -1),
                                  lw_json_read_string_or (&target, "path", "")));
    }

  return is_new;
}

/* The animation at @index and the rest of its take, as LwJson. Blender makes an animation of each
 * object in an FBX take, and calls it OBJECT|TAKE. */
static GArray *
list_take (const LwJson *animations, guint index)
{
  LwJson first = lw_json_get_element (animations, index);
  const char *take = strchr (lw_gltf_read_name (&first, ""), '|');
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (LwJson));

  g_array_append_val (parts, first);
  claim_targets (&first, targets);

  for (guint i = 0; take != NULL && i < lw_json_count (animations); i++)
    {
      LwJson other = lw_json_get_element (animations, i);

      if (i != index && g_strcmp0 (strchr (lw_gltf_read_name (&other, ""), '|'), take) == 0
          && claim_targets (&other, targets))
        g_array_append_val (parts, other);
    }

  return parts;
}

/* The take of the animation at @picked, or of the best if that is -1. Returns %NULL unless it is of
 * a face. */
static LwAnimation *
read_take (
  LwGltfFile *file, const LwJson *animations, const GPtrArray *labels, int picked, LwNotes *notes)
{
  g_auto (LwGltfFace) face = { 0 };
  g_autoptr (GArray) parts = NULL;
  g_autoptr (LwAnimation) animation = NULL;
  int index;

  lw_gltf_face_init (&face, file);
  if (!lw_input_ok (file->input))
    return NULL;

  index = picked >= 0
            ? picked
            : lw_animation_find_best (labels->len, read_alone, &(Model){ file, &face, animations });
  if (index < 0 || !lw_input_ok (file->input))
    return NULL;

  parts = list_take (animations, index);
  if (picked < 0 && parts->len < labels->len)
    lw_animation_note_choice (notes, labels, index);

  animation = lw_gltf_read_motion (file, &face, &g_array_index (parts, LwJson, 0), parts->len);
  return lw_animation_is_of_face (animation) ? g_steal_pointer (&animation) : NULL;
}

static const char *
explain_no_face (const LwInput *input, guint n_animations, gboolean was_picked)
{
  return !was_picked && names_vrma (input)
           ? _ ("this VRM Animation moves no expression, so it holds nothing of a face")
           : lw_animation_explain_no_face (n_animations, was_picked);
}

/* They go into an export too, which must neither replace them nor miss a change. */
static void
add_buffer_files (LwDocument *document, const LwGltfFile *file)
{
  g_autofree char *folder = g_path_get_dirname (file->input->path);

  for (guint i = 0; i < lw_gltf_file_count (file, LW_GLTF_BUFFERS); i++)
    {
      LwJson buffer = lw_gltf_file_get (file, LW_GLTF_BUFFERS, i);
      const char *uri = lw_json_read_string_or (&buffer, "uri", NULL);
      g_autofree char *name =
        lw_uri_names_file (uri) ? lw_model_folder_locate (file->folder, uri, NULL) : NULL;
      g_autofree char *path = name != NULL ? g_build_filename (folder, name, NULL) : NULL;

      if (path != NULL)
        lw_document_add_file (document, path, LW_FILE_SOURCE);
    }
}

static gboolean
read_file (LwReading *reading, LwGltfFile *file)
{
  LwInput *input = reading->input;
  LwJson animations = lw_json_get_member (&file->root, "animations");
  guint count = lw_json_count (&animations);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LwAnimation) animation = NULL;
  int picked;

  for (guint i = 0; i < count; i++)
    {
      LwJson each = lw_json_get_element (&animations, i);

      lw_animation_labels_add (labels, lw_gltf_read_name (&each, ""));
    }
  if (!lw_animation_find_picked (reading, labels, &picked))
    return FALSE;

  if (count > 0)
    animation = read_take (file, &animations, labels, picked, input->notes);
  add_buffer_files (reading->document, file);
  if (!lw_input_finish (file->input, &input->error))
    return FALSE;

  return animation != NULL
           ? lw_animation_finish (animation, reading)
           : lw_reading_fail_no_face (reading, explain_no_face (input, count, picked >= 0));
}

gboolean
lw_gltf_read_animation (LwReading *reading)
{
  LwInput *input = reading->input;
  g_autoptr (GBytes) contents = g_bytes_new_static (input->text.data, input->text.length);
  g_autoptr (LwGltfFile) file = lw_gltf_file_new (input->path, contents, &input->error);

  return file != NULL && read_file (reading, file);
}
