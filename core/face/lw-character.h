#pragma once

#include "io/gltf/lw-gltf-rest.h"

/* A 3D character at rest, as far as showing its face needs: in metres, Y up, facing +Z, with its
 * nodes' transforms and its skin applied. Read-only once shared. */

/* Offsets of some of a mesh's vertices. */
typedef struct
{
  char *name;
  char *channel; /* in FBX, the whole name that engines bind: "blendShape1.jawOpen"; else %NULL */
  float rest_weight;
  gsize n_moved;
  guint32 *vertices;   /* rising */
  float *offsets;      /* x, y and z for each of those */
  GArray *in_betweens; /* of LwInBetween; nullable */
} LwMorph;

/* A shape that a morph passes through on its way to a weight of 1. Its @offsets, for the morph's
 * vertices, are added to the straight way: in full at @peak, and fading to none at @from and @to.
 */
typedef struct
{
  float from;
  float peak;
  float to;
  float *offsets;
} LwInBetween;

typedef enum
{
  LW_ALPHA_OPAQUE,
  LW_ALPHA_MASK,
  LW_ALPHA_BLEND,
} LwAlphaMode;

typedef struct
{
  float color[4];  /* linear */
  GBytes *texture; /* a picture's file; nullable */
  LwAlphaMode alpha_mode;
  float alpha_cutoff;
  gboolean is_double_sided;
  gboolean is_unlit;
} LwMaterial;

#define LW_JOINTS_PER_VERTEX 4

/* Triangles of one material: in glTF, one primitive of one node. Each part of an FBX mesh has all
 * of its morphs. */
typedef struct
{
  char *name;
  int node;       /* in the file that it came from, or -1 */
  guint accessor; /* of its positions there, which a node's primitives may share */
  gsize n_vertices;
  float *positions; /* x, y, z */
  float *normals;   /* likewise; nullable */
  float *uvs;       /* u, v from the texture's top left; nullable */
  float *colors;    /* linear red, green, blue and alpha, times the material's; nullable */
  guint32
    *joints; /* the nodes that pull each vertex, the strongest first; %NULL if it has no skin */
  float *joint_weights; /* one for each of those; a vertex's add up to 1 */
  gsize n_indices;
  guint32 *indices; /* counter-clockwise, and all below @n_vertices */
  LwMaterial material;
  GArray *morphs; /* of LwMorph, in the file's order */
} LwMesh;

typedef struct
{
  guint mesh;
  guint morph;
  float weight;
} LwMorphBind;

/* The VRM presets that another expression can hold back. */
typedef enum
{
  LW_PRESETS_NONE,
  LW_PRESETS_MOUTH,
  LW_PRESETS_BLINK,
  LW_PRESETS_LOOK,
  LW_N_PRESET_GROUPS,
} LwPresetGroup;

typedef enum
{
  LW_OVERRIDE_NONE,
  LW_OVERRIDE_BLOCK, /* they are 0 while this expression is above 0 */
  LW_OVERRIDE_BLEND, /* they fade as this expression rises */
} LwOverride;

/* Something that a curve can drive: all the morphs of one name, or a VRM expression. */
typedef struct
{
  char *name;
  gboolean is_expression;
  gboolean is_binary;
  GArray *binds;                            /* of LwMorphBind; an expression may have none */
  LwPresetGroup group;                      /* that it belongs to */
  LwOverride overrides[LW_N_PRESET_GROUPS]; /* what it does to each group */
} LwControl;

typedef enum
{
  LW_VRM_NONE,
  LW_VRM_0, /* its file faces -Z, so all here is turned half round Y */
  LW_VRM_1,
} LwVrmVersion;

/* A node of the file, at rest. */
typedef struct
{
  char *name;            /* may be empty */
  int parent;            /* -1 for a root */
  int mesh;              /* the file's, or -1 */
  int skin;              /* likewise */
  guint rank;            /* among its parent's children */
  char *mesh_name;       /* may be empty */
  gboolean names_morphs; /* its mesh lists their names itself, where every importer looks */
  gboolean is_shown;
  gboolean is_joint;
  LwGltfRest rest; /* within its parent, in the file's units and axes; see lw-fbx-transform.h */
  LwRotation orientation; /* in the character's frame */
  float position[3];      /* likewise */
} LwNode;

typedef enum
{
  LW_BONE_NECK,
  LW_BONE_HEAD,
  LW_BONE_LEFT_EYE,
  LW_BONE_RIGHT_EYE,
  LW_BONE_JAW,
  LW_N_BONES,
} LwBone;

typedef enum
{
  LW_LOOK_INNER,
  LW_LOOK_OUTER,
  LW_LOOK_DOWN,
  LW_LOOK_UP,
  LW_N_LOOKS,
} LwLookWay;

/* A VRM's eye turns evenly by up to @turn while the gaze does by up to @gaze. Radians. */
typedef struct
{
  double gaze; /* 0 if the eye simply follows it */
  double turn;
} LwLookRange;

typedef struct
{
  char *path;       /* nullable */
  GArray *meshes;   /* of LwMesh */
  GArray *controls; /* of LwControl */
  gboolean is_fbx;  /* its nodes are then the models of the LwFbxFile at @path */
  LwVrmVersion vrm;
  GArray *nodes;                /* of LwNode, in the file's order */
  GPtrArray *skins;             /* of GArray, with each one's joints as guint */
  char *scene_name;             /* nullable */
  gboolean is_from_godot;       /* its first node is the root of a Godot scene */
  int bones[LW_N_BONES];        /* the node of each, or -1 */
  guint n_animations;           /* of its own */
  gboolean looks_by_expression; /* a VRM whose eye bones are to stay still */
  LwLookRange look_ranges[LW_N_LOOKS];
} LwCharacter;

/* Its arrays free whatever their elements point to. */
LwCharacter *lw_character_new (const char *path);
LwCharacter *lw_character_ref (const LwCharacter *self);
void lw_character_unref (LwCharacter *self);

/* Each returns a zeroed element with that name, valid until the next is added. A mesh is white. */
LwMesh *lw_character_add_mesh (LwCharacter *self, const char *name);
LwMorph *lw_mesh_add_morph (LwMesh *self, const char *name);
LwControl *lw_character_add_control (LwCharacter *self, const char *name);

void lw_morph_take_in_between (LwMorph *self, const LwInBetween *in_between);

/* For a mesh that was mirrored. */
void lw_mesh_reverse_triangles (LwMesh *self);

/* Adds a control for each name that the morphs have. */
void lw_character_add_morph_controls (LwCharacter *self);

/* Whether @node is @ancestor, or hangs from it. Either may be -1, which is neither. */
gboolean lw_character_is_within (const LwCharacter *self, int node, int ancestor);

static inline const LwNode *
lw_character_get_node (const LwCharacter *self, guint index)
{
  return &g_array_index (self->nodes, LwNode, index);
}

static inline const LwMesh *
lw_character_get_mesh (const LwCharacter *self, guint index)
{
  return &g_array_index (self->meshes, LwMesh, index);
}

static inline const LwMorph *
lw_mesh_get_morph (const LwMesh *self, guint index)
{
  return &g_array_index (self->morphs, LwMorph, index);
}

static inline const LwControl *
lw_character_get_control (const LwCharacter *self, guint index)
{
  return &g_array_index (self->controls, LwControl, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwCharacter, lw_character_unref)
