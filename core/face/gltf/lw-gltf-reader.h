#pragma once

#include "face/gltf/lw-affine.h"
#include "face/lw-character.h"
#include "io/gltf/lw-gltf-accessor.h"
#include "io/lw-model-budget.h"

/* What the stages of lw_character_load() share. They record errors on the file's input. */

#define LW_VRMA_EXTENSION "VRMC_vrm_animation"

typedef struct
{
  LwAffine world;
  LwRotation orientation;
  int parent; /* -1 for a root */
  int mesh;   /* -1 unless it is shown with one */
  gboolean is_placed;
  gboolean is_shown;
} LwGltfNode;

/* What the character lacks. Each kind makes one note, with the names that it applies to. */
typedef enum
{
  LW_LOSS_POINTS_AND_LINES,
  LW_LOSS_TEXTURE,
  LW_LOSS_OTHER_MAPS,
  LW_LOSS_MATERIAL_BINDS,
  LW_LOSS_BROKEN_BINDS,
  LW_N_LOSSES,
} LwGltfLoss;

typedef struct
{
  LwGltfFile *file;
  LwCharacter *character;
  GCancellable *cancellable;
  LwGltfNode *nodes;
  guint n_nodes;
  guint n_parts;
  guint n_morphs;
  guint n_expressions;
  LwNameList losses[LW_N_LOSSES];
  GError *texture_error; /* the first */
} LwGltfReader;

/* A primitive on its way to being a mesh. */
typedef struct
{
  LwJson node;
  LwJson source; /* the glTF mesh */
  LwJson primitive;
  LwMesh *mesh;

  /* For each of the mesh's vertices. Primitives often share far more vertices than each one uses.
   */
  guint32 *picks;       /* its place in the accessors */
  LwAffine *transforms; /* from there to the world */
} LwGltfPart;

/* Whether there is neither an error nor a request to stop. */
gboolean lw_gltf_reader_goes_on (const LwGltfReader *self);

/* Notes the losses, and frees all that the reader owns. */
void lw_gltf_reader_finish (LwGltfReader *self);

/* The values of an attribute for the part's vertices; %NULL if it is absent or wrong. */
float *lw_gltf_read_attribute (const LwGltfReader *self,
                               const LwGltfPart *part,
                               const char *name,
                               guint width);

/* Fails if @name is over the limit. */
gboolean lw_gltf_check_name (LwInput *input, const char *name);

/* The text of @json, if that is a name with something in it; otherwise @fallback. */
const char *lw_gltf_get_name (const LwJson *json, const char *fallback);

/* The same for the "name" of @owner. */
const char *lw_gltf_read_name (const LwJson *owner, const char *fallback);

/* The name of a morph @target in a @primitive of @mesh, or else its index. */
char *
lw_gltf_dup_morph_name (const LwGltfFile *file, const LwJson *mesh, guint primitive, guint target);

/* The morph targets of @mesh, which may be absent. */
guint lw_gltf_count_morphs (const LwJson *mesh);

/* A number within LW_MAX_MODEL_WEIGHT. */
float lw_gltf_get_weight (const LwJson *json);

/* The stages, each in a file of its own. */

void lw_gltf_read_nodes (LwGltfReader *self);
void lw_gltf_read_skeleton (LwGltfReader *self);
void lw_gltf_read_meshes (LwGltfReader *self, guint node);
void lw_gltf_read_transforms (LwGltfReader *self, LwGltfPart *part);
void lw_gltf_read_material (LwGltfReader *self, const LwGltfPart *part);
void lw_gltf_read_morphs (LwGltfReader *self, const LwGltfPart *part);

LwVrmVersion lw_vrm_get_version (const LwGltfFile *file);
void lw_vrm_read_expressions (LwGltfReader *self);
void lw_vrm_read_look (LwGltfReader *self);

/* By the humanoid map. Its node is %NULL if there is none. */
LwJson lw_vrm_find_bone (const LwGltfFile *file, LwBone bone);
