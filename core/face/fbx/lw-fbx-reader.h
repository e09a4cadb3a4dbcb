#pragma once

#include "face/gltf/lw-affine.h"
#include "face/lw-character.h"
#include "io/fbx/lw-fbx-file.h"
#include "io/lw-model-budget.h"
#include "io/lw-model-folder.h"

/* What the stages of lw_fbx_read_character() share. They record errors on the file's input. */

typedef struct
{
  LwFbxFile *file;
  LwCharacter *character;
  GCancellable *cancellable;
  LwAffine *worlds; /* from each node to the character's frame */
  guint n_morphs;

  LwModelFolder *folder;
  GHashTable *embedded;  /* GBytes, by the path that the file gives them */
  LwNameList untextured; /* materials */
  GError *texture_error; /* the first */
} LwFbxReader;

/* A model's geometry on its way to being a mesh for each material. FBX skins and shapes its control
 * points, and each becomes as many vertices as it has normals and places in a texture. */
typedef struct
{
  const LwFbxObject *model;
  const LwFbxObject *geometry;

  gsize n_points;
  LwAffine *transforms; /* from each point to the character's frame */
  guint32 *joints;      /* as in LwMesh, but of the points */
  float *joint_weights;

  guint first_mesh; /* in the character */
  GPtrArray *picks; /* for that mesh and each later one, the guint32 point of each vertex */
} LwFbxSurface;

/* Whether there is neither an error nor a request to stop. */
static inline gboolean
lw_fbx_reader_goes_on (const LwFbxReader *self)
{
  return lw_input_ok (self->file->input) && !g_cancellable_is_cancelled (self->cancellable);
}

static inline LwAffine
lw_affine_from_rest (const LwGltfRest *rest)
{
  return lw_affine_from_parts (rest->translation, rest->rotation.xyzw, rest->scale);
}

/* The stages, each in a file of its own. */

void lw_fbx_read_nodes (LwFbxReader *self);
void lw_fbx_read_meshes (LwFbxReader *self, const LwFbxObject *model);
void lw_fbx_read_skin (LwFbxReader *self, LwFbxSurface *surface);
void lw_fbx_read_morphs (LwFbxReader *self, const LwFbxSurface *surface);
void lw_fbx_read_embedded (LwFbxReader *self);
void lw_fbx_read_material (LwFbxReader *self, const LwFbxObject *material, LwMesh *mesh);
