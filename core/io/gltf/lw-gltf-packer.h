#pragma once

#include "io/gltf/lw-gltf-file.h"
#include "io/gltf/lw-gltf-writer.h"

/* Writes a model that was read back out as one file, with new data after its own. It changes the
 * tree of the file, which it borrows, and which can no longer be read from. */
typedef struct _LwGltfPacker LwGltfPacker;

/* Fills the row of a table at @time. */
typedef void (*LwGltfRowFunc) (double time, float *row, gpointer data);

/* Gathers the buffers and images. Of the files that the model names, only those that it uses go in,
 * and an image that cannot be had stays a link. The notes name all three kinds. */
LwGltfPacker *lw_gltf_packer_new (LwGltfFile *file, LwNotes *notes, GError **error);
void lw_gltf_packer_free (LwGltfPacker *self);

/* Adds a view of @width floats for each of the doubles in @times, and returns its index. The rows
 * are asked for only as the file is written, so @data must last until then. */
guint lw_gltf_packer_add_table (
  LwGltfPacker *self, GBytes *times, guint width, LwGltfRowFunc func, gpointer data);

/* Adds an empty object to the @list of @owner, which is made if need be, or to that of the file if
 * @owner is %NULL. @index is nullable. */
JsonObject *
lw_gltf_packer_append (LwGltfPacker *self, JsonObject *owner, const char *list, guint *index);

gboolean
lw_gltf_packer_write (LwGltfPacker *self, LwGltfForm form, LwOutput *output, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwGltfPacker, lw_gltf_packer_free)
