#include "io/gltf/lw-gltf-stream.h"

#include "io/lw-binary.h"

static gboolean
send_first (LwGltfStream *self, gsize size)
{
  GString *out = lw_output_get_text (self->output);
  g_autofree char *text =
    self->form == LW_GLTF_TEXT ? g_base64_encode ((const guchar *) self->block->str, size) : NULL;

  g_string_append_len (out, text != NULL ? text : self->block->str,
                       (gssize) (text != NULL ? strlen (text) : size));
  g_string_erase (self->block, 0, (gssize) size);

  return lw_output_flush (self->output);
}

/* Whole threes of bytes need no padding in base64. */
gboolean
lw_gltf_stream_flush (LwGltfStream *self)
{
  return self->block->len < LW_GLTF_BLOCK_BYTES || send_first (self, self->block->len / 3 * 3);
}

void
lw_gltf_stream_finish (LwGltfStream *self)
{
  send_first (self, self->block->len);
}

void
lw_glb_write_head (LwOutput *output, const char *json, guint32 n_bytes)
{
  GString *out = lw_output_get_text (output);
  gsize length = strlen (json);
  gsize padded = lw_gltf_pad (length);

  g_string_append (out, "glTF");
  lw_binary_append_u32 (out, 2);
  lw_binary_append_u32 (out, LW_GLB_OVERHEAD_BYTES + padded + n_bytes);

  lw_binary_append_u32 (out, padded);
  g_string_append (out, "JSON");
  g_string_append (out, json);
  g_string_append_len (out, "   ", (gssize) (padded - length));

  lw_binary_append_u32 (out, n_bytes);
  g_string_append_len (out, "BIN\0", 4);
}
