#pragma once

#include "io/lw-output.h"

typedef enum
{
  LW_GLTF_BINARY, /* .glb */
  LW_GLTF_TEXT,   /* .gltf, with the buffer inside it */
} LwGltfForm;

#define LW_GLB_OVERHEAD_BYTES 28 /* its header and those of two chunks */
#define LW_GLTF_BLOCK_BYTES ((gsize) 3 << 14)

/* Chunks and buffer views begin at multiples of four bytes. */
static inline guint64
lw_gltf_pad (guint64 n_bytes)
{
  return (n_bytes + 3) / 4 * 4;
}

/* A file's one buffer on its way out, as bytes or as base64. Append to @block, then flush. */
typedef struct
{
  LwOutput *output;
  LwGltfForm form;
  GString *block;
} LwGltfStream;

/* Sends the block on if it is full, and returns whether to go on. */
gboolean lw_gltf_stream_flush (LwGltfStream *self);
void lw_gltf_stream_finish (LwGltfStream *self);

/* Writes all of a GLB that comes before the @n_bytes of its buffer. */
void lw_glb_write_head (LwOutput *output, const char *json, guint32 n_bytes);
