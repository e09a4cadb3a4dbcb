#include "face/lw-character-file.h"

#include "face/fbx/lw-fbx-character.h"
#include "face/gltf/lw-gltf-reader.h"
#include "io/lw-binary.h"
#include "io/lw-file-window.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

const char *const lw_character_suffixes[] = { ".glb", ".gltf", ".vrm", ".fbx", NULL };

static const char *const known_extensions[] = {
  "EXT_meshopt_compression",
  "EXT_texture_webp",
  "KHR_materials_pbrSpecularGlossiness",
  "KHR_materials_unlit",
  "KHR_mesh_quantization",
  "KHR_texture_basisu", /* its textures are not shown, but all else is */
  "KHR_texture_transform",
  "VRM",
  "VRMC_materials_mtoon",
  "VRMC_vrm",
  NULL,
};

gboolean
lw_character_is_likely (const char *path)
{
  return lw_path_has_any_suffix (path, lw_character_suffixes);
}

static void
list_unknown_extensions (const LwGltfFile *file, const char *member, LwNameList *unknown)
{
  LwJson list = lw_json_get_member (&file->root, member);

  for (guint i = 0; i < lw_json_count (&list); i++)
    {
      LwJson name = lw_json_get_element (&list, i);

      if (!g_strv_contains (known_extensions, lw_json_get_string (&name)))
        lw_name_list_add (unknown, lw_json_get_string (&name));
    }
}

static gboolean
check_extensions (const LwGltfFile *file, GError **error)
{
  g_auto (LwNameList) required = { 0 };
  g_auto (LwNameList) used = { 0 };

  list_unknown_extensions (file, "extensionsRequired", &required);
  list_unknown_extensions (file, "extensionsUsed", &used);
  if (!lw_input_finish (file->input, error))
    return FALSE;

  if (required.count > 0)
    return lw_fail (
      error, LW_ERROR_UNSUPPORTED,
      P_ (
        "%s: the model needs the extension %s, which Lipwright cannot read; export it again without that",
        "%s: the model needs the extensions %s, which Lipwright cannot read; export it again without those",
        required.count),
      file->input->name, lw_name_list_finish (&required));

  if (used.count > 0)
    lw_notes_add (file->input->notes,
                  P_ ("the preview ignores the extension %s",
                      "the preview ignores the extensions %s", used.count),
                  lw_name_list_finish (&used));
  return TRUE;
}

static void
read_character (LwGltfReader *self)
{
  LwInput *input = self->file->input;
  LwJson animations = lw_json_get_member (&self->file->root, "animations");

  self->character->n_animations = lw_json_count (&animations);
  if (self->character->n_animations > 0)
    lw_notes_add (input->notes, _ ("the preview does not play the model’s own animations"));

  self->character->vrm = lw_vrm_get_version (self->file);
  lw_gltf_read_nodes (self);

  for (guint i = 0; i < self->n_nodes && lw_gltf_reader_goes_on (self); i++)
    if (self->nodes[i].is_shown)
      lw_gltf_read_meshes (self, i);

  if (!lw_gltf_reader_goes_on (self))
    return;
  if (self->character->meshes->len == 0)
    lw_input_fail (input, 0, _ ("the default scene has no mesh of triangles to show"));

  lw_character_add_morph_controls (self->character);
  lw_vrm_read_expressions (self);
  lw_vrm_read_look (self);
  lw_gltf_read_skeleton (self);
}

/* Takes @character, and returns it unless its reading failed. */
static LwCharacter *
finish (
  LwCharacter *character, LwInput *input, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error) || !lw_input_finish (input, error))
    g_clear_pointer (&character, lw_character_unref);
  else
    lw_notes_extend (notes, input->notes, NULL);

  return character;
}

static LwCharacter *
read_gltf (LwGltfFile *file, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  LwGltfReader reader = { file, .cancellable = cancellable };

  if (!check_extensions (file, error))
    return NULL;

  reader.character = lw_character_new (file->input->path);
  read_character (&reader);
  lw_gltf_reader_finish (&reader);
  return finish (reader.character, file->input, notes, cancellable, error);
}

static LwCharacter *
read_fbx (LwInput *input, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwFbxFile) file = lw_fbx_file_new (input);

  return finish (file != NULL ? lw_fbx_read_character (file, cancellable) : NULL, input, notes,
                 cancellable, error);
}

gboolean
lw_character_is_fbx_file (const char *path)
{
  g_autoptr (LwFileWindow) file = lw_file_window_open (path);

  return file != NULL && lw_span_has_prefix (lw_file_window_peek_head (file, 0), LW_FBX_SIGNATURE);
}

LwCharacter *
lw_character_load (const char *path, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwGltfFile) file = NULL;

  if (lw_character_is_fbx_file (path))
    {
      g_autoptr (LwInput) input = lw_input_open (path, NULL, error);

      return input != NULL ? read_fbx (input, notes, cancellable, error) : NULL;
    }

  file = lw_gltf_file_open (path, error);
  return file != NULL ? read_gltf (file, notes, cancellable, error) : NULL;
}

LwCharacter *
lw_character_parse (const char *path, GBytes *contents, LwNotes *notes, GError **error)
{
  LwSpan bytes = { g_bytes_get_data (contents, NULL), g_bytes_get_size (contents) };
  g_autoptr (LwGltfFile) file = NULL;

  if (lw_span_has_prefix (bytes, LW_FBX_SIGNATURE))
    {
      g_autoptr (LwInput) input = lw_input_new (path, bytes.data, bytes.length, NULL, error);

      return input != NULL ? read_fbx (input, notes, NULL, error) : NULL;
    }

  file = lw_gltf_file_new (path, contents, error);
  return file != NULL ? read_gltf (file, notes, NULL, error) : NULL;
}

LwCharacter *
lw_character_read_skeleton (LwGltfFile *file)
{
  LwGltfReader reader = { file, lw_character_new (file->input->path) };

  reader.character->vrm = lw_vrm_get_version (file);
  lw_gltf_read_nodes (&reader);
  lw_vrm_read_look (&reader);
  lw_gltf_read_skeleton (&reader);
  lw_gltf_reader_finish (&reader);

  return reader.character;
}
