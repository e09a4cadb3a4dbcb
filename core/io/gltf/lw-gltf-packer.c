#include "io/gltf/lw-gltf-packer.h"

#include "io/gltf/lw-gltf-stream.h"
#include "io/gltf/lw-gltf-usage.h"
#include "io/lw-binary.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"

/* A PNG of one white pixel. It stands in for the data of a file that is left out, so that the model
 * stays valid and every index keeps its meaning. */
static const guint8 blank[] = { 0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00,
                                0x00, 0x0d, 0x49, 0x48, 0x44, 0x52, 0x00, 0x00, 0x00, 0x01,
                                0x00, 0x00, 0x00, 0x01, 0x08, 0x00, 0x00, 0x00, 0x00, 0x3a,
                                0x7e, 0x9b, 0x55, 0x00, 0x00, 0x00, 0x0a, 0x49, 0x44, 0x41,
                                0x54, 0x78, 0x9c, 0x63, 0xf8, 0x0f, 0x00, 0x01, 0x01, 0x01,
                                0x00, 0xb1, 0x38, 0xf6, 0x14, 0x00, 0x00, 0x00, 0x00, 0x49,
                                0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82 };

/* A run of the one buffer: bytes as they are, or else a table. */
typedef struct
{
  GBytes *bytes; /* a table's times */
  guint width;
  LwGltfRowFunc func;
  gpointer data;
} Piece;

/* Where one of the model's buffers went. */
typedef struct
{
  guint buffer;
  guint64 offset;
  gboolean is_left_out;
} Place;

struct _LwGltfPacker
{
  LwGltfFile *file;
  JsonObject *root;
  GArray *pieces;
  GHashTable *offsets; /* of the pieces that are bytes, by their data */
  guint64 n_bytes;

  GBytes *blank;
  GHashTable *used;    /* see lw_gltf_find_used() */
  GHashTable *packed;  /* the names of the files that went in */
  LwNameList left_out; /* the addresses of those that did not */
};

static void
clear_piece (gpointer piece)
{
  g_bytes_unref (((Piece *) piece)->bytes);
}

static guint64
add_piece (LwGltfPacker *self, Piece piece, guint64 size)
{
  guint64 offset = self->n_bytes;

  g_bytes_ref (piece.bytes);
  g_array_append_val (self->pieces, piece);
  self->n_bytes += lw_gltf_pad (size);

  return offset;
}

/* A file that the model names many times is held once. Returns where it is. */
static guint64
add_bytes (LwGltfPacker *self, GBytes *bytes)
{
  guint64 *offset = g_hash_table_lookup (self->offsets, bytes);

  if (offset == NULL)
    {
      offset = g_new (guint64, 1);
      *offset = add_piece (self, (Piece){ bytes }, g_bytes_get_size (bytes));
      g_hash_table_insert (self->offsets, bytes, offset);
    }

  return *offset;
}

static guint
hash_place (gconstpointer bytes)
{
  return g_direct_hash (g_bytes_get_data ((GBytes *) bytes, NULL));
}

static gboolean
is_same_place (gconstpointer a, gconstpointer b)
{
  return g_bytes_get_data ((GBytes *) a, NULL) == g_bytes_get_data ((GBytes *) b, NULL)
         && g_bytes_get_size ((GBytes *) a) == g_bytes_get_size ((GBytes *) b);
}

JsonObject *
lw_gltf_packer_append (LwGltfPacker *self, JsonObject *owner, const char *list, guint *index)
{
  JsonObject *parent = owner != NULL ? owner : self->root;
  JsonNode *node = json_object_get_member (parent, list);
  JsonObject *item = json_object_new ();
  JsonArray *items;

  if (node == NULL || !JSON_NODE_HOLDS_ARRAY (node))
    json_object_set_array_member (parent, list, json_array_new ());

  items = json_object_get_array_member (parent, list);
  if (index != NULL)
    *index = json_array_get_length (items);
  json_array_add_object_element (items, item);

  return item;
}

static guint
add_view (LwGltfPacker *self, guint64 offset, guint64 size)
{
  guint index;
  JsonObject *view = lw_gltf_packer_append (self, NULL, "bufferViews", &index);

  json_object_set_int_member (view, "buffer", 0);
  json_object_set_int_member (view, "byteOffset", (gint64) offset);
  json_object_set_int_member (view, "byteLength", (gint64) size);

  return index;
}

guint
lw_gltf_packer_add_table (
  LwGltfPacker *self, GBytes *times, guint width, LwGltfRowFunc func, gpointer data)
{
  guint64 size = (guint64) g_bytes_get_size (times) / sizeof (double) * width * sizeof (float);

  return add_view (self, add_piece (self, (Piece){ times, width, func, data }, size), size);
}

/* Gathering. */

/* A model may name any file beside it, so one goes in only if it is needed. */
static gboolean
leave_out (LwGltfPacker *self, const LwJson *item)
{
  const char *uri = lw_json_read_string_or (item, "uri", NULL);

  if (!lw_uri_names_file (uri) || g_hash_table_contains (self->used, item->node))
    return FALSE;

  lw_name_list_add (&self->left_out, uri);
  return TRUE;
}

/* @bytes are those of @item, a buffer or an image. Returns where they are. */
static guint64
add_item (LwGltfPacker *self, const LwJson *item, GBytes *bytes)
{
  const char *uri = lw_json_read_string_or (item, "uri", NULL);
  g_autofree char *name = bytes != self->blank && lw_uri_names_file (uri)
                            ? lw_model_folder_locate (self->file->folder, uri, NULL)
                            : NULL;

  if (name != NULL)
    g_hash_table_add (self->packed, g_filename_display_name (name));

  return add_bytes (self, bytes);
}

/* Buffers with data become the first. The others, which compressed views unpack into, follow. */
static JsonArray *
join_buffers (LwGltfPacker *self, Place *places)
{
  JsonArray *buffers = json_array_new ();
  JsonObject *joined = NULL;
  g_autoptr (GPtrArray) empty = g_ptr_array_new ();

  for (guint i = 0; i < lw_gltf_file_count (self->file, LW_GLTF_BUFFERS); i++)
    {
      LwJson buffer = lw_gltf_file_get (self->file, LW_GLTF_BUFFERS, i);
      GBytes *bytes;

      places[i].is_left_out = leave_out (self, &buffer);
      if (places[i].is_left_out)
        continue;

      bytes = lw_gltf_file_get_buffer (self->file, i);
      if (!lw_input_ok (self->file->input))
        break;

      if (bytes == NULL)
        g_ptr_array_add (empty, json_node_get_object (buffer.node));
      else if (joined == NULL)
        joined = json_node_dup_object (buffer.node);
      places[i] =
        bytes != NULL ? (Place){ 0, add_item (self, &buffer, bytes) } : (Place){ empty->len };
    }

  json_array_add_object_element (buffers, joined != NULL ? joined : json_object_new ());
  for (guint i = 0; i < empty->len; i++)
    json_array_add_object_element (buffers, json_object_ref (empty->pdata[i]));

  return buffers;
}

/* Returns %FALSE if its buffer is left out. */
static gboolean
move_range (LwGltfPacker *self, const LwJson *range, const Place *places)
{
  LwJson buffer = lw_gltf_file_require (self->file, LW_GLTF_BUFFERS, range, "buffer");
  guint offset = lw_gltf_read_size_or_zero (range, "byteOffset");

  if (!lw_input_ok (self->file->input))
    return TRUE;

  json_object_set_int_member (json_node_get_object (range->node), "buffer",
                              places[buffer.index].buffer);
  if (places[buffer.index].offset > 0)
    json_object_set_int_member (json_node_get_object (range->node), "byteOffset",
                                (gint64) places[buffer.index].offset + offset);

  return !places[buffer.index].is_left_out;
}

/* Returns %FALSE if its data is left out. */
static gboolean
move_view (LwGltfPacker *self, guint index, const Place *places)
{
  LwJson view = lw_gltf_file_get (self->file, LW_GLTF_VIEWS, index);
  LwJson extensions = lw_json_get_member (&view, "extensions");
  g_autoptr (GList) names = lw_json_list_members (&extensions);
  gboolean has_data = move_range (self, &view, places);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      LwJson packing = lw_json_get_member (&extensions, name->data);

      if (lw_json_has (&packing, "buffer"))
        has_data &= move_range (self, &packing, places);
    }

  return has_data;
}

static void
remove_members (const LwJson *item, const char *const *names)
{
  for (; *names != NULL; names++)
    if (json_object_has_member (json_node_get_object (item->node), *names))
      json_object_remove_member (json_node_get_object (item->node), *names);
}

static void
blank_view (LwGltfPacker *self, const LwJson *view)
{
  JsonObject *object = json_node_get_object (view->node);

  remove_members (view, (const char *const[]){ "byteStride", "target", "extensions", NULL });
  json_object_set_int_member (object, "buffer", 0);
  json_object_set_int_member (object, "byteOffset", (gint64) add_bytes (self, self->blank));
  json_object_set_int_member (object, "byteLength", sizeof blank);
}

static gboolean
has_view_in (LwGltfPacker *self, const LwJson *item, const char *path, GHashTable *views)
{
  return g_hash_table_contains (views,
                                lw_gltf_file_find (self->file, LW_GLTF_VIEWS, item, path).node);
}

/* What had its data in the @blanked views becomes zeros, or the blank image. */
static void
blank_users (LwGltfPacker *self, GHashTable *blanked)
{
  for (guint i = 0; i < lw_gltf_file_count (self->file, LW_GLTF_ACCESSORS); i++)
    {
      LwJson accessor = lw_gltf_file_get (self->file, LW_GLTF_ACCESSORS, i);

      if (has_view_in (self, &accessor, "bufferView", blanked)
          || has_view_in (self, &accessor, "sparse.indices.bufferView", blanked)
          || has_view_in (self, &accessor, "sparse.values.bufferView", blanked))
        remove_members (&accessor,
                        (const char *const[]){ "bufferView", "byteOffset", "sparse", NULL });
    }

  for (guint i = 0; i < lw_gltf_file_count (self->file, LW_GLTF_IMAGES); i++)
    {
      LwJson image = lw_gltf_file_get (self->file, LW_GLTF_IMAGES, i);

      if (has_view_in (self, &image, "bufferView", blanked))
        json_object_set_string_member (json_node_get_object (image.node), "mimeType", "image/png");
    }
}

static void
move_views (LwGltfPacker *self, const Place *places)
{
  g_autoptr (GHashTable) blanked = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < lw_gltf_file_count (self->file, LW_GLTF_VIEWS); i++)
    if (!move_view (self, i, places))
      {
        LwJson view = lw_gltf_file_get (self->file, LW_GLTF_VIEWS, i);

        blank_view (self, &view);
        g_hash_table_add (blanked, view.node);
      }

  if (g_hash_table_size (blanked) > 0)
    blank_users (self, blanked);
}

/* Returns %NULL for a kind of picture that glTF does not know. */
static const char *
sniff_image (GBytes *bytes)
{
  static const struct
  {
    gsize offset;
    const char *mark;
    const char *type;
  } kinds[] = {
    { 1, "PNG", "image/png" },     { 0, "\xff\xd8\xff", "image/jpeg" }, { 8, "WEBP", "image/webp" },
    { 1, "KTX 20", "image/ktx2" }, { 4, "ftypavif", "image/avif" },
  };
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (size >= kinds[i].offset + strlen (kinds[i].mark)
        && memcmp (data + kinds[i].offset, kinds[i].mark, strlen (kinds[i].mark)) == 0)
      return kinds[i].type;

  return NULL;
}

static void
embed_image (LwGltfPacker *self, guint index, LwNotes *notes)
{
  LwJson image = lw_gltf_file_get (self->file, LW_GLTF_IMAGES, index);
  g_autoptr (GError) error = NULL;
  const char *type;
  JsonObject *object;
  GBytes *bytes;
  guint view;

  if (!lw_json_has (&image, "uri") || lw_json_has (&image, "bufferView"))
    return;

  bytes =
    leave_out (self, &image) ? self->blank : lw_gltf_file_get_image (self->file, index, &error);
  type = bytes != NULL ? sniff_image (bytes) : NULL;
  if (type == NULL)
    {
      lw_notes_add (notes, _ ("image %u of the model stays a link: %s"), index,
                    error != NULL ? error->message : _ ("it is of an unknown kind"));
      return;
    }

  view = add_view (self, add_item (self, &image, bytes), g_bytes_get_size (bytes));
  object = json_node_get_object (image.node);
  json_object_remove_member (object, "uri");
  json_object_set_string_member (object, "mimeType", type);
  json_object_set_int_member (object, "bufferView", view);
}

/* Every file that went in is named in full, since the export may be passed on. */
static void
note_files (LwGltfPacker *self, LwNotes *notes)
{
  g_autoptr (GList) names = lw_list_sorted_keys (self->packed);
  g_autoptr (GString) text = g_string_new (NULL);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      g_string_append (text, name != names ? C_ ("list", ", ") : "");
      g_string_append_printf (text, _ ("“%s”"), (const char *) name->data);
    }

  if (names != NULL)
    lw_notes_add (notes, _ ("these files from the model’s folder are packed into the export: %s"),
                  text->str);
  if (self->left_out.count > 0)
    lw_notes_add (notes,
                  _ ("no scene uses these files that the model names, so they are left out: %s"),
                  lw_name_list_finish (&self->left_out));
}

LwGltfPacker *
lw_gltf_packer_new (LwGltfFile *file, LwNotes *notes, GError **error)
{
  g_autoptr (LwGltfPacker) self = g_new (LwGltfPacker, 1);
  g_autofree Place *places = g_new0 (Place, lw_gltf_file_count (file, LW_GLTF_BUFFERS));
  JsonArray *buffers;

  *self = (LwGltfPacker){
    file,
    json_node_get_object (file->root.node),
    g_array_new (FALSE, FALSE, sizeof (Piece)),
    g_hash_table_new_full (hash_place, is_same_place, NULL, g_free),
    .blank = g_bytes_new_static (blank, sizeof blank),
    .used = lw_gltf_find_used (file),
    .packed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  g_array_set_clear_func (self->pieces, clear_piece);

  buffers = join_buffers (self, places);
  move_views (self, places);
  for (guint i = 0; i < lw_gltf_file_count (file, LW_GLTF_IMAGES); i++)
    embed_image (self, i, notes);
  json_object_set_array_member (self->root, "buffers", buffers);
  note_files (self, notes);

  return lw_input_finish (file->input, error) ? g_steal_pointer (&self) : NULL;
}

void
lw_gltf_packer_free (LwGltfPacker *self)
{
  g_hash_table_unref (self->offsets);
  g_array_unref (self->pieces);
  g_bytes_unref (self->blank);
  g_hash_table_unref (self->used);
  g_hash_table_unref (self->packed);
  lw_name_list_clear (&self->left_out);
  g_free (self);
}

/* Writing. */

static gboolean
send_bytes (LwGltfStream *self, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize start = 0; start < size; start += LW_GLTF_BLOCK_BYTES)
    {
      g_string_append_len (self->block, data + start,
                           (gssize) MIN (LW_GLTF_BLOCK_BYTES, size - start));
      if (!lw_gltf_stream_flush (self))
        return FALSE;
    }

  g_string_append_len (self->block, "\0\0\0", (gssize) (lw_gltf_pad (size) - size));
  return TRUE;
}

static gboolean
send_table (LwGltfStream *self, const Piece *table)
{
  const double *times = g_bytes_get_data (table->bytes, NULL);
  g_autofree float *row = g_new0 (float, table->width);

  for (gsize i = 0; i < g_bytes_get_size (table->bytes) / sizeof (double); i++)
    {
      table->func (times[i], row, table->data);
      lw_binary_append_floats (self->block, row, table->width);
      if (!lw_gltf_stream_flush (self))
        return FALSE;
    }

  return TRUE;
}

static void
write_buffer (const LwGltfPacker *self, LwGltfForm form, LwOutput *output)
{
  g_autoptr (GString) block = g_string_new (NULL);
  LwGltfStream stream = { output, form, block };

  for (guint i = 0; i < self->pieces->len; i++)
    {
      const Piece *piece = &g_array_index (self->pieces, Piece, i);

      if (piece->func != NULL ? !send_table (&stream, piece) : !send_bytes (&stream, piece->bytes))
        return;
    }

  lw_gltf_stream_finish (&stream);
}

static void
write_binary (const LwGltfPacker *self, const char *json, LwOutput *output)
{
  lw_glb_write_head (output, json, self->n_bytes);
  write_buffer (self, LW_GLTF_BINARY, output);
}

/* The buffer streams in where @json has @mark. */
static void
write_text (const LwGltfPacker *self, const char *json, const char *mark, LwOutput *output)
{
  GString *out = lw_output_get_text (output);
  const char *gap = strstr (json, mark);

  g_string_append_len (out, json, gap - json);
  g_string_append (out, "data:application/octet-stream;base64,");
  write_buffer (self, LW_GLTF_TEXT, output);
  g_string_append (out, gap + strlen (mark));
}

gboolean
lw_gltf_packer_write (LwGltfPacker *self, LwGltfForm form, LwOutput *output, GError **error)
{
  JsonObject *buffer =
    json_array_get_object_element (json_object_get_array_member (self->root, "buffers"), 0);
  guint64 n_data_bytes = form == LW_GLTF_TEXT ? self->n_bytes / 3 * 4 : self->n_bytes;
  g_autofree char *mark = g_uuid_string_random ();
  g_autofree char *json = NULL;

  json_object_set_int_member (buffer, "byteLength", (gint64) self->n_bytes);
  if (form == LW_GLTF_TEXT)
    json_object_set_string_member (buffer, "uri", mark);
  else if (json_object_has_member (buffer, "uri"))
    json_object_remove_member (buffer, "uri");

  json = lw_json_print (&self->file->root);
  if (LW_GLB_OVERHEAD_BYTES + lw_gltf_pad (strlen (json)) + n_data_bytes > G_MAXUINT32)
    return lw_fail (
      error, LW_ERROR_LIMIT,
      _ ("the export would pass the limit of 4 GiB; lower its frame rate, or export a part"));

  if (form == LW_GLTF_TEXT)
    write_text (self, json, mark, output);
  else
    write_binary (self, json, output);

  return TRUE;
}
