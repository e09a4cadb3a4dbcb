#include "io/gltf/lw-gltf-file.h"

#include "io/gltf/lw-gltf-meshopt.h"
#include "io/lw-binary.h"
#include "io/lw-file-kind.h"
#include "io/lw-model-budget.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

static const char *const list_names[LW_GLTF_N_LISTS] = {
  [LW_GLTF_ACCESSORS] = "accessors", [LW_GLTF_BUFFERS] = "buffers", [LW_GLTF_IMAGES] = "images",
  [LW_GLTF_MATERIALS] = "materials", [LW_GLTF_MESHES] = "meshes",   [LW_GLTF_NODES] = "nodes",
  [LW_GLTF_SCENES] = "scenes",       [LW_GLTF_SKINS] = "skins",     [LW_GLTF_TEXTURES] = "textures",
  [LW_GLTF_VIEWS] = "bufferViews",
};

static gboolean
is_glb (GBytes *contents)
{
  return g_bytes_get_size (contents) >= 4
         && memcmp (g_bytes_get_data (contents, NULL), LW_GLB_SIGNATURE, 4) == 0;
}

static gboolean
fail_cut_short (const char *name, gsize size, guint64 needed, GError **error)
{
  return lw_fail (error, LW_ERROR_SYNTAX, _ ("%s: the file is cut short: it has %zu of %.0f bytes"),
                  name, size, (double) needed);
}

/* Finds a GLB's first chunk of each kind. Chunks of other kinds belong to extensions. */
static gboolean
split_glb (const char *name, GBytes *contents, GBytes **json, GBytes **binary, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);
  guint64 end = size >= GLB_HEADER_SIZE ? lw_binary_get_u32 (data + 8) : GLB_HEADER_SIZE;

  if (end > size)
    return fail_cut_short (name, size, end, error);
  if (lw_binary_get_u32 (data + 4) != 2)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("%s: this is version %u of GLB, and only version 2 is read"), name,
                    lw_binary_get_u32 (data + 4));

  for (guint64 start = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE; start <= end;)
    {
      const guint8 *header = data + start - CHUNK_HEADER_SIZE;
      guint32 length = lw_binary_get_u32 (header);

      if (start + length > end)
        return fail_cut_short (name, end, start + length, error);

      if (*json == NULL && memcmp (header + 4, "JSON", 4) == 0)
        *json = g_bytes_new_from_bytes (contents, start, length);
      else if (*binary == NULL && memcmp (header + 4, "BIN", 4) == 0)
        *binary = g_bytes_new_from_bytes (contents, start, length);
      start += (guint64) length + CHUNK_HEADER_SIZE;
    }

  return *json != NULL
         || lw_fail (error, LW_ERROR_SYNTAX, _ ("%s: the file has no JSON chunk"), name);
}

static LwInput *
new_input (const char *path, GBytes *json, gboolean is_padded, GError **error)
{
  gsize size;
  const char *text = g_bytes_get_data (json, &size);

  /* The padding should be spaces, but some writers use zeros. */
  while (is_padded && size > 0 && text[size - 1] == '\0')
    size--;

  return lw_input_new (path, size > 0 ? text : "", size, NULL, error);
}

static void
check_version (const LwGltfFile *self)
{
  LwJson version = lw_json_follow (&self->root, "asset.version");

  if (version.node == NULL)
    lw_input_fail (self->input, 0, _ ("this is not a glTF, GLB or VRM file"));
  else if (!g_str_has_prefix (lw_json_get_string (&version), "2."))
    lw_input_fail (self->input, 0, _ ("this is version %s of glTF, and only version 2 is read"),
                   lw_span_excerpt (lw_span (lw_json_get_string (&version))).text);
}

static void
read_tree (LwGltfFile *self)
{
  self->input->is_strict = TRUE;
  self->root = lw_input_begins_as_json (self->input) ? lw_json_get_root (self->input)
                                                     : (LwJson){ self->input };
  check_version (self);

  for (LwGltfList list = 0; list < LW_GLTF_N_LISTS; list++)
    {
      self->lists[list] = lw_json_get_member (&self->root, list_names[list]);
      if (lw_gltf_file_count (self, list) > LW_MAX_MODEL_ITEMS)
        lw_input_fail_limit (self->input, 0, _ ("“%s” has more items than the limit of %d"),
                             list_names[list], LW_MAX_MODEL_ITEMS);
    }
}

LwGltfFile *
lw_gltf_file_new (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (LwGltfFile) self = g_new0 (LwGltfFile, 1);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) json = NULL;

  self->folder = lw_model_folder_new (path);
  self->loaded = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
  self->size = g_bytes_get_size (contents);

  if (is_glb (contents) && !split_glb (name, contents, &json, &self->chunk, error))
    return NULL;

  self->input = new_input (path, json != NULL ? json : contents, json != NULL, error);
  if (self->input == NULL)
    return NULL;

  read_tree (self);
  return lw_input_finish (self->input, error) ? g_steal_pointer (&self) : NULL;
}

LwGltfFile *
lw_gltf_file_open (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) contents = NULL;

  if (lw_unread_kind_check (path, error) && lw_input_check_size (path, error))
    contents = g_file_load_bytes (file, NULL, NULL, error);

  return contents != NULL ? lw_gltf_file_new (path, contents, error) : NULL;
}

void
lw_gltf_file_free (LwGltfFile *self)
{
  g_clear_pointer (&self->input, lw_input_free);
  g_clear_pointer (&self->chunk, g_bytes_unref);
  lw_model_folder_free (self->folder);
  g_hash_table_unref (self->loaded);
  g_free (self);
}

guint
lw_gltf_file_count (const LwGltfFile *self, LwGltfList list)
{
  return lw_json_count (&self->lists[list]);
}

LwJson
lw_gltf_file_get (const LwGltfFile *self, LwGltfList list, guint index)
{
  LwJson item = lw_json_get_element (&self->lists[list], index);

  if (!lw_json_is_object (&item))
    {
      lw_json_fail (&item, _ ("expected an object"));
      item.node = NULL;
    }

  return item;
}

LwJson
lw_gltf_file_require (const LwGltfFile *self,
                      LwGltfList list,
                      const LwJson *owner,
                      const char *path)
{
  LwJson reference = path != NULL ? lw_json_follow (owner, path) : *owner;
  guint index = lw_json_get_index (&reference, lw_gltf_file_count (self, list));

  return lw_input_ok (self->input) ? lw_gltf_file_get (self, list, index) : (LwJson){ self->input };
}

LwJson
lw_gltf_file_find (const LwGltfFile *self, LwGltfList list, const LwJson *owner, const char *path)
{
  LwJson reference = path != NULL ? lw_json_follow (owner, path) : *owner;

  return reference.node != NULL ? lw_gltf_file_require (self, list, &reference, NULL) : reference;
}

static GBytes *
keep (LwGltfFile *self, const LwJson *item, GBytes *bytes)
{
  if (bytes != NULL)
    g_hash_table_insert (self->loaded, item->node, bytes);

  return bytes;
}

static GBytes *
slice (const LwJson *owner, GBytes *bytes, guint offset)
{
  guint length = lw_gltf_read_size (owner, "byteLength");

  if ((guint64) offset + length <= g_bytes_get_size (bytes))
    return g_bytes_new_from_bytes (bytes, offset, length);

  lw_json_fail (owner, _ ("%u bytes from byte %u do not fit in the %zu that there are"), length,
                offset, g_bytes_get_size (bytes));
  return NULL;
}

static GBytes *
load_buffer (LwGltfFile *self, const LwJson *buffer)
{
  const char *uri = lw_json_read_string_or (buffer, "uri", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (uri == NULL)
    return buffer->index == 0 && self->chunk != NULL ? slice (buffer, self->chunk, 0) : NULL;

  bytes = lw_model_folder_load (self->folder, uri, &error);
  if (bytes != NULL)
    return slice (buffer, bytes, 0);

  lw_json_fail (buffer, "%s", error->message);
  return NULL;
}

GBytes *
lw_gltf_file_get_buffer (LwGltfFile *self, guint index)
{
  LwJson buffer = lw_gltf_file_get (self, LW_GLTF_BUFFERS, index);
  GBytes *bytes = g_hash_table_lookup (self->loaded, buffer.node);

  if (!lw_input_ok (self->input))
    return NULL;

  return bytes != NULL ? bytes : keep (self, &buffer, load_buffer (self, &buffer));
}

/* @range has a buffer, a byteOffset and a byteLength. */
static GBytes *
load_range (LwGltfFile *self, const LwJson *range)
{
  LwJson buffer = lw_gltf_file_require (self, LW_GLTF_BUFFERS, range, "buffer");
  GBytes *bytes = lw_gltf_file_get_buffer (self, buffer.index);

  if (bytes != NULL)
    return slice (range, bytes, lw_gltf_read_size_or_zero (range, "byteOffset"));

  lw_json_fail (&buffer, _ ("it has no data"));
  return NULL;
}

static GBytes *
load_view (LwGltfFile *self, const LwJson *view)
{
  LwJson packing = lw_json_follow (view, "extensions.EXT_meshopt_compression");
  g_autoptr (GBytes) packed = NULL;

  if (packing.node == NULL)
    return load_range (self, view);

  packed = load_range (self, &packing);
  if (packed == NULL
      || !lw_gltf_file_spend (self, lw_gltf_meshopt_measure (&packing) / sizeof (float)))
    return NULL;

  return lw_gltf_meshopt_unpack (&packing, packed);
}

GBytes *
lw_gltf_file_get_view (LwGltfFile *self, guint index)
{
  LwJson view = lw_gltf_file_get (self, LW_GLTF_VIEWS, index);
  GBytes *bytes = g_hash_table_lookup (self->loaded, view.node);

  if (!lw_input_ok (self->input))
    return NULL;

  return bytes != NULL ? bytes : keep (self, &view, load_view (self, &view));
}

GBytes *
lw_gltf_file_get_image (LwGltfFile *self, guint index, GError **error)
{
  LwJson image = lw_gltf_file_get (self, LW_GLTF_IMAGES, index);
  LwJson view = lw_gltf_file_find (self, LW_GLTF_VIEWS, &image, "bufferView");
  const char *uri = view.node == NULL ? lw_json_read_string (&image, "uri") : NULL;
  GBytes *bytes = uri == NULL ? lw_gltf_file_get_view (self, view.index)
                              : g_hash_table_lookup (self->loaded, image.node);

  /* A failure is not remembered, so each attempt counts. */
  if (!lw_gltf_file_spend (self, bytes == NULL && uri != NULL ? strlen (uri) : 0))
    {
      g_propagate_error (error, g_error_copy (self->input->error));
      return NULL;
    }

  return bytes != NULL || uri == NULL
           ? bytes
           : keep (self, &image, lw_model_folder_load (self->folder, uri, error));
}

gboolean
lw_gltf_file_spend (LwGltfFile *self, guint64 n_numbers)
{
  guint64 size = self->size + lw_model_folder_get_size (self->folder);

  return lw_model_budget_spend (self->input, size, &self->n_spent, n_numbers);
}
