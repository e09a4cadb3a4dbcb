#include "io/lw-gltf-packer.h"

#include "io/lw-binary.h"
#include "io/lw-gltf-stream.h"
#include "model/lw-i18n.h"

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
} Place;

struct _LwGltfPacker
{
  LwGltfFile *file;
  JsonObject *root;
  GArray *pieces;
  GHashTable *offsets; /* of the pieces that are bytes, by their data */
  guint64 n_bytes;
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

/* Buffers with data become the first. The others, which compressed views unpack into, follow. */
static JsonArray *
join_buffers (LwGltfPacker *self, Place *places)
{
  JsonArray *buffers = json_array_new ();
  JsonObject *joined = NULL;
  g_autoptr (GPtrArray) empty = g_ptr_array_new ();

  for (guint i = 0; i < lw_gltf_file_count (self->file, LW_GLTF_BUFFERS); i++)
    {
      GBytes *bytes = lw_gltf_file_get_buffer (self->file, i);
      LwJson buffer = lw_gltf_file_get (self->file, LW_GLTF_BUFFERS, i);

      if (!lw_input_ok (self->file->input))
        break;

      if (bytes == NULL)
        g_ptr_array_add (empty, json_node_get_object (buffer.node));
      else if (joined == NULL)
        joined = json_node_dup_object (buffer.node);
      places[i] = bytes != NULL ? (Place){ 0, add_bytes (self, bytes) } : (Place){ empty->len };
    }

  json_array_add_object_element (buffers, joined != NULL ? joined : json_object_new ());
  for (guint i = 0; i < empty->len; i++)
    json_array_add_object_element (buffers, json_object_ref (empty->pdata[i]));

  return buffers;
}

static void
move_range (LwGltfPacker *self, const LwJson *range, const Place *places)
{
  LwJson buffer = lw_gltf_file_require (self->file, LW_GLTF_BUFFERS, range, "buffer");
  guint offset = lw_gltf_read_size_or_zero (range, "byteOffset");

  if (!lw_input_ok (self->file->input))
    return;

  json_object_set_int_member (json_node_get_object (range->node), "buffer",
                              places[buffer.index].buffer);
  if (places[buffer.index].offset > 0)
    json_object_set_int_member (json_node_get_object (range->node), "byteOffset",
                                (gint64) places[buffer.index].offset + offset);
}

static void
move_view (LwGltfPacker *self, guint index, const Place *places)
{
  LwJson view = lw_gltf_file_get (self->file, LW_GLTF_VIEWS, index);
  LwJson extensions = lw_json_get_member (&view, "extensions");
  g_autoptr (GList) names = lw_json_list_members (&extensions);

  move_range (self, &view, places);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      LwJson packing = lw_json_get_member (&extensions, name->data);

      if (lw_json_has (&packing, "buffer"))
        move_range (self, &packing, places);
    }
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

  if (!lw_json_has (&image, "uri") || lw_json_has (&image, "bufferView"))
    return;

  bytes = lw_gltf_file_get_image (self->file, index, &error);
  type = bytes != NULL ? sniff_image (bytes) : NULL;
  if (type == NULL)
    {
      lw_notes_add (notes, _ ("image %u of the model stays a link: %s"), index,
                    error != NULL ? error->message : _ ("it is of an unknown kind"));
      return;
    }

  object = json_node_get_object (image.node);
  json_object_remove_member (object, "uri");
  json_object_set_string_member (object, "mimeType", type);
  json_object_set_int_member (object, "bufferView",
                              add_view (self, add_bytes (self, bytes), g_bytes_get_size (bytes)));
}

LwGltfPacker *
lw_gltf_packer_new (LwGltfFile *file, LwNotes *notes, GError **error)
{
  g_autoptr (LwGltfPacker) self = g_new (LwGltfPacker, 1);
  g_autofree Place *places = g_new0 (Place, lw_gltf_file_count (file, LW_GLTF_BUFFERS));
  JsonArray *buffers;

  *self = (LwGltfPacker){ file, json_node_get_object (file->root.node),
                          g_array_new (FALSE, FALSE, sizeof (Piece)),
                          g_hash_table_new_full (hash_place, is_same_place, NULL, g_free) };
  g_array_set_clear_func (self->pieces, clear_piece);

  buffers = join_buffers (self, places);
  for (guint i = 0; i < lw_gltf_file_count (file, LW_GLTF_VIEWS); i++)
    move_view (self, i, places);
  for (guint i = 0; i < lw_gltf_file_count (file, LW_GLTF_IMAGES); i++)
    embed_image (self, i, notes);
  json_object_set_array_member (self->root, "buffers", buffers);

  return lw_input_finish (file->input, error) ? g_steal_pointer (&self) : NULL;
}

void
lw_gltf_packer_free (LwGltfPacker *self)
{
  g_hash_table_unref (self->offsets);
  g_array_unref (self->pieces);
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
      for (guint column = 0; column < table->width; column++)
        lw_binary_append_float (self->block, row[column]);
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

  json = lw_json_print_node (self->file->root.node);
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
