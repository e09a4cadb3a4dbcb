#include "formats/project/lw-chunk.h"

#include "model/lw-i18n.h"

typedef struct
{
  GBytes *items;
  gsize item_size;
} Block;

/* Between the machine's byte order and the file's, either way. */
static void
reorder (char *items, gsize size, gsize item_size)
{
  for (gsize i = 0; G_BYTE_ORDER == G_BIG_ENDIAN && i < size; i += item_size)
    for (gsize low = i, high = i + item_size - 1; low < high; low++, high--)
      {
        char byte = items[low];

        items[low] = items[high];
        items[high] = byte;
      }
}

void
lw_chunk_put (
  LwChunkWriter *self, LwJsonWriter *json, const char *name, GBytes *items, gsize item_size)
{
  lw_json_begin_inline (json, name, '[');
  lw_json_put_integer (json, NULL, self->size);
  lw_json_put_integer (json, NULL, g_bytes_get_size (items) / item_size);
  lw_json_end (json, ']');

  if (self->blocks == NULL)
    self->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  g_array_append_vals (self->blocks, &(Block){ g_bytes_ref (items), item_size }, 1);
  self->size += g_bytes_get_size (items);
}

void
lw_chunk_write (const LwChunkWriter *self, LwOutput *output)
{
  GString *out = lw_output_get_text (output);

  g_string_append_c (out, '\0');
  for (guint i = 0; self->blocks != NULL && i < self->blocks->len && lw_output_flush (output); i++)
    {
      const Block *block = &g_array_index (self->blocks, Block, i);
      gsize size;
      const char *items = g_bytes_get_data (block->items, &size);

      g_string_append_len (out, items, size);
      reorder (out->str + out->len - size, size, block->item_size);
    }
}

void
lw_chunk_add_to_checksum (const LwChunkWriter *self, GChecksum *checksum)
{
  for (guint i = 0; self->blocks != NULL && i < self->blocks->len; i++)
    {
      gsize size;
      const guchar *items = g_bytes_get_data (g_array_index (self->blocks, Block, i).items, &size);

      g_checksum_update (checksum, items, (gssize) size);
    }
}

void
lw_chunk_writer_clear (LwChunkWriter *self)
{
  for (guint i = 0; self->blocks != NULL && i < self->blocks->len; i++)
    g_bytes_unref (g_array_index (self->blocks, Block, i).items);
  g_clear_pointer (&self->blocks, g_array_unref);
}

GBytes *
lw_chunk_take (LwChunkReader *self, const LwJson *place, gsize item_size)
{
  LwJson first, second;
  gsize offset, size;
  char *items;

  if (place->node == NULL)
    return g_bytes_new (NULL, 0);

  first = lw_json_get_element (place, 0);
  second = lw_json_get_element (place, 1);
  offset = lw_json_get_index (&first, G_MAXINT);
  size = lw_json_get_index (&second, G_MAXINT / item_size) * item_size;

  if (offset + size > self->bytes.length)
    lw_json_fail (place, _ ("this lies past the end of the data; the file may be cut short"));
  /* A block that is named many times would take more memory than the file does. */
  else if (self->n_taken + size > self->bytes.length)
    lw_json_fail (place, _ ("the blocks of data overlap"));
  if (!lw_input_ok (place->input) || size == 0)
    return g_bytes_new (NULL, 0);

  self->n_taken += size;
  items = g_memdup2 (self->bytes.data + offset, size);
  reorder (items, size, item_size);

  return g_bytes_new_take (items, size);
}
