#pragma once

#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "io/lw-output.h"

/* The binary chunk after a project's JSON: blocks of little-endian items, each of which the JSON
 * names as [offset in bytes, number of items]. */

/* Start from all zeros. */
typedef struct
{
  GArray *blocks;
  gsize size;
} LwChunkWriter;

/* Writes the member @name, and keeps a reference to @items until lw_chunk_write(). */
void lw_chunk_put (
  LwChunkWriter *self, LwJsonWriter *json, const char *name, GBytes *items, gsize item_size);
void lw_chunk_write (const LwChunkWriter *self, LwOutput *output);
void lw_chunk_add_to_checksum (const LwChunkWriter *self, GChecksum *checksum);
void lw_chunk_writer_clear (LwChunkWriter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwChunkWriter, lw_chunk_writer_clear)

typedef struct
{
  LwSpan bytes;
  gsize n_taken;
} LwChunkReader;

/* A copy of the block that @place names. It is empty if @place is absent, and after an error. */
GBytes *lw_chunk_take (LwChunkReader *self, const LwJson *place, gsize item_size);
