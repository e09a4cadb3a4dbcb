#include "jobs/lw-export-inputs.h"

#include "audio/lw-container.h"
#include "face/fbx/lw-fbx-character.h"
#include "face/lw-character-file.h"
#include "face/lw-mouth-files.h"
#include "formats/pictures/lw-render-mark.h"
#include "io/gltf/lw-gltf-file.h"
#include "io/lw-path.h"
#include "jobs/lw-export-outputs.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"
#include "video/lw-video-file.h"

static GPtrArray *
read_fbx_uris (const char *path)
{
  g_autoptr (LwFbxFile) file = lw_fbx_file_open (path, NULL);
  GPtrArray *uris = g_ptr_array_new_with_free_func (g_free);

  if (file != NULL)
    lw_fbx_list_texture_uris (file, uris);

  return uris;
}

static GPtrArray *
read_gltf_uris (const char *path)
{
  static const LwGltfList lists[] = { LW_GLTF_BUFFERS, LW_GLTF_IMAGES };
  g_autoptr (LwGltfFile) file = lw_gltf_file_open (path, NULL);
  GPtrArray *uris = g_ptr_array_new_with_free_func (g_free);

  for (gsize list = 0; file != NULL && list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; i < lw_gltf_file_count (file, lists[list]); i++)
      {
        LwJson item = lw_gltf_file_get (file, lists[list], i);
        const char *uri = lw_json_read_string_or (&item, "uri", NULL);

        if (lw_uri_names_file (uri))
          g_ptr_array_add (uris, g_strdup (uri));
      }

  return uris;
}

/* A batch asks about the same few models for thousands of files, so each is parsed only once. */
static const GPtrArray *
get_model_uris (const char *path)
{
  static GMutex mutex;
  static GHashTable *known;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autofree char *stamp = lw_path_dup_stamp (path);

  if (stamp == NULL)
    return NULL;

  if (known == NULL)
    known = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (known, stamp))
    g_hash_table_insert (known, g_strdup (stamp),
                         lw_character_is_fbx_file (path) ? read_fbx_uris (path)
                                                         : read_gltf_uris (path));

  return g_hash_table_lookup (known, stamp);
}

static void
list_model_files (const char *path, GPtrArray *paths)
{
  const GPtrArray *uris = get_model_uris (path);
  g_autofree char *folder_path = g_path_get_dirname (path);
  LwModelFolder *folder = lw_model_folder_new (path);

  for (guint i = 0; uris != NULL && i < uris->len; i++)
    {
      g_autofree char *name = lw_model_folder_locate (folder, uris->pdata[i], NULL);

      if (name != NULL)
        g_ptr_array_add (paths, g_build_filename (folder_path, name, NULL));
    }

  lw_model_folder_free (folder);
}

/* Unity's single sprites are taken from every .meta in the folder. */
static void
list_sprite_files (const char *path, GPtrArray *paths)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".meta"))
      g_ptr_array_add (found, g_build_filename (folder, name, NULL));

  g_ptr_array_sort (found, lw_compare_strings);
  g_ptr_array_extend_and_steal (paths, found);
}

/* The options whose file brings others with it. */
static const struct
{
  const char *option;
  void (*list) (const char *path, GPtrArray *paths);
} side_files[] = {
  { "character", list_model_files },
  { "sprites", list_sprite_files },
};

void
lw_settings_list_files (const LwSettings *settings, GPtrArray *paths)
{
  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const LwOption *option = lw_settings_get_option (settings, i);
      const char *value =
        option->kind == LW_OPTION_FILE ? lw_settings_get (settings, option->name) : NULL;

      if (!lw_option_names_file (option, value))
        continue;

      g_ptr_array_add (paths, g_strdup (value));
      for (gsize j = 0; j < G_N_ELEMENTS (side_files); j++)
        if (g_str_equal (option->name, side_files[j].option))
          side_files[j].list (value, paths);
    }
}

void
lw_cast_list_files (const GPtrArray *cast, GPtrArray *paths)
{
  for (guint i = 0; cast != NULL && i < cast->len; i++)
    {
      const LwCastMember *member = cast->pdata[i];

      lw_settings_list_files (member->settings, paths);
      if (member->mouths_path != NULL)
        lw_mouth_files_list (member->mouths_path, paths);
      if (member->head_path != NULL)
        g_ptr_array_add (paths, g_strdup (member->head_path));
    }
}

GPtrArray *
lw_export_list_inputs (const LwExport *self)
{
  const LwDocument *document = self->document;
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < document->files->len; i++)
    {
      const LwDocumentFile *file = &g_array_index (document->files, LwDocumentFile, i);

      if (file->role != LW_FILE_OUTSIDE_LINK)
        g_ptr_array_add (paths, g_strdup (file->path));
    }

  if (document->sound_path != NULL)
    g_ptr_array_add (paths, g_strdup (document->sound_path));
  lw_settings_list_files (document->recipe, paths);
  lw_settings_list_files (self->settings, paths);
  if (document->mouths_path != NULL)
    lw_mouth_files_list (document->mouths_path, paths);
  lw_cast_list_files (document->cast, paths);

  return paths;
}

gboolean
lw_paths_include (const GPtrArray *paths, const char *path)
{
  for (guint i = 0; i < paths->len; i++)
    if (lw_path_is_same_file (path, paths->pdata[i]))
      return TRUE;

  return FALSE;
}

/* Of several projects only the first brings its settings, so another would lose its own. */
static gboolean
saves_in_place (const LwExport *self)
{
  const GArray *files = self->document->files;

  for (guint i = 0; self->format == &lw_format_project && i < files->len; i++)
    if (g_array_index (files, LwDocumentFile, i).role == LW_FILE_PROJECT)
      return lw_path_is_same_file (g_array_index (files, LwDocumentFile, i).path, self->path);

  return FALSE;
}

/* Somebody else's project can name any of the user's files, and an export can carry it away. */
static void
note_outside_links (const LwDocument *document, const GPtrArray *inputs, LwNotes *notes)
{
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < document->files->len; i++)
    {
      const LwDocumentFile *file = &g_array_index (document->files, LwDocumentFile, i);
      g_autofree char *name = g_filename_display_basename (file->path);

      if (file->role == LW_FILE_OUTSIDE_LINK && lw_paths_include (inputs, file->path))
        lw_name_list_add (&names, name);
    }

  if (names.count > 0)
    lw_notes_add (notes, _ ("the project links these files from outside its folder: %s"),
                  lw_name_list_finish (&names));
}

/* A take's video or an animatic often has just the name that a render of its line gets. */
static gboolean
check_not_footage (const char *path, GError **error)
{
  g_autoptr (LwContainer) container = lw_video_has_suffix (path) ? lw_container_open (path) : NULL;
  g_autofree char *name = g_filename_display_name (path);

  return container == NULL || container->demuxer == NULL || lw_render_mark_is_in (path)
         || lw_fail (error, LW_ERROR_IS_INPUT,
                     _ ("the output, %s, is a video that Lipwright did not render"), name);
}

gboolean
lw_export_check_inputs (const LwExport *self, LwNotes *notes, GError **error)
{
  g_autoptr (GPtrArray) inputs = lw_export_list_inputs (self);
  g_autoptr (GPtrArray) outputs = lw_export_list_outputs (self);

  note_outside_links (self->document, inputs, notes);

  /* Nothing is made from the reference video, but a render could take its name. */
  if (self->document->video_path != NULL)
    g_ptr_array_add (inputs, g_strdup (self->document->video_path));

  for (guint i = 0; i < outputs->len && !self->force; i++)
    if (!g_str_equal (outputs->pdata[i], "-") && lw_paths_include (inputs, outputs->pdata[i])
        && !saves_in_place (self))
      {
        g_autofree char *name = g_filename_display_name (outputs->pdata[i]);

        return lw_fail (error, LW_ERROR_IS_INPUT, _ ("the output, %s, is also an input"), name);
      }

  for (guint i = 0; i < outputs->len && !self->force; i++)
    if (!check_not_footage (outputs->pdata[i], error))
      return FALSE;

  return TRUE;
}
