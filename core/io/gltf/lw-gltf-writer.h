#pragma once

#include "io/gltf/lw-gltf-stream.h"
#include "io/lw-json-writer.h"
#include "io/lw-output.h"
#include "model/lw-channel.h"

/* The glTF 2.0 container: the buffer, its accessors and one animation. The caller writes the
 * scene's own members, such as nodes and meshes. */
typedef struct _LwGltfWriter LwGltfWriter;

typedef enum
{
  LW_GLTF_TRANSLATION, /* 3 columns; any that are missing are zero */
  LW_GLTF_ROTATION,    /* 4 columns */
  LW_GLTF_WEIGHTS,     /* a column for each of the mesh's targets */
} LwGltfProperty;

LwGltfWriter *lw_gltf_writer_new (const char *animation_name);
void lw_gltf_writer_free (LwGltfWriter *self);

/* The top object, which is open. */
LwJsonWriter *lw_gltf_writer_get_json (LwGltfWriter *self);

/* Copies @n_points of x, y and z, and returns their accessor. */
guint lw_gltf_writer_add_points (LwGltfWriter *self, const float *points, gsize n_points);

/* The same for u and v, and for the corners of triangles. */
guint lw_gltf_writer_add_uvs (LwGltfWriter *self, const float *uvs, gsize n_uvs);
guint lw_gltf_writer_add_indices (LwGltfWriter *self, const guint32 *indices, gsize n_indices);

/* The same for a skin: four joints and four weights for each vertex, and 4×4 matrices by column. */
guint lw_gltf_writer_add_joints (LwGltfWriter *self, const guint8 *joints, gsize n_vertices);
guint lw_gltf_writer_add_weights (LwGltfWriter *self, const float *weights, gsize n_vertices);
guint lw_gltf_writer_add_matrices (LwGltfWriter *self, const float *matrices, gsize n_matrices);

/* An accessor of @n_points that are zero, but for the @n_listed @points at the rising @indices. */
guint lw_gltf_writer_add_sparse_points (
  LwGltfWriter *self, const guint32 *indices, const float *points, gsize n_listed, gsize n_points);

/* Returns the buffer view that holds @file, such as an image. */
guint lw_gltf_writer_add_file (LwGltfWriter *self, GBytes *file);

/* Animates a property of @node, with a key at each of @times: doubles that still rise in single
 * precision. The columns, which are channels, are sampled only as the file is written,
 * since shapes that share their times make a table far larger than their own keys. */
void lw_gltf_writer_animate (LwGltfWriter *self,
                             guint node,
                             LwGltfProperty property,
                             LwKeying keying,
                             GBytes *times,
                             const GPtrArray *columns);

/* The same for the four channels of a quaternion, at their own times. */
void lw_gltf_writer_animate_rotation (LwGltfWriter *self, guint node, const GPtrArray *parts);

/* The keys of the animation so far, with those of each morph target counted apart. */
gsize lw_gltf_writer_count_keys (const LwGltfWriter *self);

/* Call it once, after adding some data. */
gboolean
lw_gltf_writer_finish (LwGltfWriter *self, LwGltfForm form, LwOutput *output, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwGltfWriter, lw_gltf_writer_free)
