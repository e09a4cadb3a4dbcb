#include "formats/animation/lw-gltf-animation.h"

#include "face/gltf/lw-gltf-reader.h"
#include "formats/animation/lw-gltf-motion.h"
#include "io/lw-binary.h"
#include "model/lw-i18n.h"

#define OPTION "animation"

/* Where a GLB's JSON begins. */
#define GLB_JSON_OFFSET 20

const LwOption lw_gltf_read_options[] = {
  { OPTION, N_ ("Animation"), N_ ("Which of the file’s to read, by its name or its number from 1"),
    LW_OPTION_TEXT, .placeholder = N_ ("The first of a face") },
  { 0 },
};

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

/* Its name, or else its number. */
static char *
dup_label (const LwJson *animations, guint index)
{
  LwJson animation = lw_json_get_element (animations, index);
  g_autofree char *number = g_strdup_printf ("%u", index + 1);

  return g_strdup (lw_gltf_read_name (&animation, number));
}

static const char *
list_labels (const LwJson *animations, LwNameList *labels)
{
  for (guint i = 0; i < lw_json_count (animations); i++)
    {
      g_autofree char *label = dup_label (animations, i);

      lw_name_list_add (labels, label);
    }

  return lw_name_list_finish (labels);
}

/* A name goes before a number. Returns -1 if @wanted is neither. */
static int
find_animation (const LwJson *animations, const char *wanted)
{
  guint count = lw_json_count (animations);
  guint64 number;

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *label = dup_label (animations, i);

      if (g_str_equal (label, wanted))
        return (int) i;
    }

  return g_ascii_string_to_unsigned (wanted, 10, 1, count, &number, NULL) ? (int) number - 1 : -1;
}

/* The first that moves a shape, or else the first that is of a face at all; -1 if there is none. */
static int
find_best (LwGltfFile *file, const LwGltfFace *face, const LwJson *animations)
{
  int best = -1;

  for (guint i = 0; i < lw_json_count (animations) && lw_input_ok (file->input); i++)
    {
      LwJson json = lw_json_get_element (animations, i);
      g_autoptr (LwAnimation) animation = lw_gltf_read_motion (file, face, &json, 1);

      if (lw_animation_moves_shapes (animation))
        return (int) i;
      if (best < 0 && lw_animation_is_of_face (animation))
        best = (int) i;
    }

  return best;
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
read_take (LwGltfFile *file, const LwJson *animations, int picked, LwNotes *notes)
{
  guint count = lw_json_count (animations);
  g_auto (LwGltfFace) face = { 0 };
  g_auto (LwNameList) labels = { 0 };
  g_autoptr (GArray) parts = NULL;
  g_autoptr (LwAnimation) animation = NULL;
  g_autofree char *label = NULL;
  int index;

  lw_gltf_face_init (&face, file);
  index = picked < 0 && count > 1 ? find_best (file, &face, animations) : MAX (picked, 0);
  if (index < 0 || !lw_input_ok (file->input))
    return NULL;

  parts = list_take (animations, index);
  label = dup_label (animations, index);
  if (picked < 0 && parts->len < count)
    lw_notes_add_for (notes, OPTION, _ ("“%s” is read, of the file’s animations %s"), label,
                      list_labels (animations, &labels));

  animation = lw_gltf_read_motion (file, &face, &g_array_index (parts, LwJson, 0), parts->len);
  return lw_animation_is_of_face (animation) ? g_steal_pointer (&animation) : NULL;
}

static const char *
explain_no_face (const LwInput *input, guint n_animations, gboolean was_picked)
{
  if (was_picked)
    return _ ("that animation does not move the face");
  if (names_vrma (input))
    return _ ("this VRM Animation moves no expression, so it holds nothing of a face");

  return n_animations > 0
           ? _ (
             "this is a 3D model whose animations do not move its face; to animate it, name it in the option “character”")
           : _ (
             "this is a 3D model with no animation; to animate it, name it in the option “character”");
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
  const char *wanted = lw_settings_get (reading->settings, OPTION);
  gboolean is_picked = wanted != NULL && *wanted != '\0' && count > 0;
  int picked = is_picked ? find_animation (&animations, wanted) : -1;
  g_autoptr (LwAnimation) animation = NULL;
  g_auto (LwNameList) labels = { 0 };

  if (is_picked && picked < 0)
    return lw_input_fail (input, 0, _ ("there is no animation “%s”; the file has %s"),
                          lw_span_excerpt (lw_span (wanted)).text,
                          list_labels (&animations, &labels));

  if (count > 0)
    animation = read_take (file, &animations, picked, input->notes);
  add_buffer_files (reading->document, file);
  if (!lw_input_finish (file->input, &input->error))
    return FALSE;

  return animation != NULL
           ? lw_animation_finish (animation, reading)
           : lw_reading_fail_no_face (reading, explain_no_face (input, count, is_picked));
}

gboolean
lw_gltf_read_animation (LwReading *reading)
{
  LwInput *input = reading->input;
  g_autoptr (GBytes) contents = g_bytes_new_static (input->text.data, input->text.length);
  g_autoptr (LwGltfFile) file = lw_gltf_file_new (input->path, contents, &input->error);

  return file != NULL && read_file (reading, file);
}
