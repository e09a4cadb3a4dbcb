#include "io/lw-json-file.h"

static void
free_extent (gpointer data)
{
  LwJsonExtent *extent = data;

  g_clear_pointer (&extent->offsets, g_array_unref);
  g_free (extent);
}

LwJsonFile *
lw_json_file_new (void)
{
  LwJsonFile *self = g_new0 (LwJsonFile, 1);

  self->extents = g_hash_table_new_full (NULL, NULL, NULL, free_extent);
  self->strings = g_string_chunk_new (1024);

  return self;
}

void
lw_json_file_free (LwJsonFile *self)
{
  g_clear_pointer (&self->tree, json_node_unref);
  g_clear_pointer (&self->top.offsets, g_array_unref);
  g_hash_table_unref (self->extents);
  g_clear_pointer (&self->twins, g_hash_table_unref);
  g_string_chunk_free (self->strings);
  g_free (self);
}
