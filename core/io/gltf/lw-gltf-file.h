#pragma once

#include "io/gltf/lw-gltf-member.h"
#include "io/lw-json.h"
#include "io/lw-model-folder.h"

/* A glTF 2.0 or GLB file being read: its tree and the bytes that the tree points to.
 *
 * As with LwJson, a call that finds something wrong records an error on @input and returns a
 * harmless value, so check lw_input_ok() once after several. */

typedef enum
{
  LW_GLTF_ACCESSORS,
  LW_GLTF_BUFFERS,
  LW_GLTF_IMAGES,
  LW_GLTF_MATERIALS,
  LW_GLTF_MESHES,
  LW_GLTF_NODES,
  LW_GLTF_SCENES,
  LW_GLTF_SKINS,
  LW_GLTF_TEXTURES,
  LW_GLTF_VIEWS,
  LW_GLTF_N_LISTS,
} LwGltfList;

typedef struct
{
  LwInput *input; /* the JSON, the notes and the first error */
  LwJson root;
  LwJson lists[LW_GLTF_N_LISTS];
  LwModelFolder *folder;

  /*< private >*/
  GBytes *chunk;
  GHashTable *loaded; /* GBytes, by the JsonNode of their buffer, view or image */
  guint64 size;
  guint64 n_spent;
} LwGltfFile;

LwGltfFile *lw_gltf_file_open (const char *path, GError **error);

/* The same for a file in memory. Those that it names are looked for beside @path. */
LwGltfFile *lw_gltf_file_new (const char *path, GBytes *contents, GError **error);
void lw_gltf_file_free (LwGltfFile *self);

guint lw_gltf_file_count (const LwGltfFile *self, LwGltfList list);
LwJson lw_gltf_file_get (const LwGltfFile *self, LwGltfList list, guint index);

/* The item of @list whose index is at @path in @owner, or is @owner if @path is %NULL. Its node is
 * %NULL if the index is absent, which is an error only for the second, or is wrong. */
LwJson
lw_gltf_file_find (const LwGltfFile *self, LwGltfList list, const LwJson *owner, const char *path);
LwJson lw_gltf_file_require (const LwGltfFile *self,
                             LwGltfList list,
                             const LwJson *owner,
                             const char *path);

/* A buffer's byteLength bytes, borrowed. Returns %NULL after an error, and also for the buffer
 * without data that compressed views pretend to be in. */
GBytes *lw_gltf_file_get_buffer (LwGltfFile *self, guint index);

/* A buffer view's bytes, decompressed and borrowed; %NULL after an error. */
GBytes *lw_gltf_file_get_view (LwGltfFile *self, guint index);

/* An image's file, borrowed. A model is of use without its images, so one that cannot be had sets
 * only @error. */
GBytes *lw_gltf_file_get_image (LwGltfFile *self, guint index, GError **error);

/* Call it before making or walking that many numbers. Fails once they pass the limit for a file of
 * this size, and after any other error. */
gboolean lw_gltf_file_spend (LwGltfFile *self, guint64 n_numbers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwGltfFile, lw_gltf_file_free)
