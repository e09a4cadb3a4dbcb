#pragma once

#include "face/lw-character.h"
#include "io/fbx/lw-fbx-transform.h"
#include "io/fbx/lw-fbx-writer.h"

/* A character's nodes at rest, with its units and axes, as an FBX file states them. Those of an FBX
 * character are its own file's, down to each pivot, so that curves mean the same on its rig. */
typedef struct _LwFbxHierarchy LwFbxHierarchy;

LwFbxHierarchy *lw_fbx_hierarchy_new (const LwCharacter *character, GError **error);
void lw_fbx_hierarchy_free (LwFbxHierarchy *self);

/* "Mesh", "Null", or one of the two kinds of bone: "LimbNode" and "Root". */
const char *lw_fbx_hierarchy_get_subtype (const LwFbxHierarchy *self, guint node);
gboolean lw_fbx_hierarchy_is_bone (const LwFbxHierarchy *self, guint node);
const LwFbxTransform *lw_fbx_hierarchy_get_transform (const LwFbxHierarchy *self, guint node);

/* These put "P" records. */
void lw_fbx_hierarchy_put_space (const LwFbxHierarchy *self, LwFbxWriter *writer);
void lw_fbx_hierarchy_put_rest (const LwFbxHierarchy *self,
                                LwFbxWriter *writer,
                                guint node,
                                gboolean turns);

/* Whether a node has a property of that name already. */
gboolean lw_fbx_is_node_property (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFbxHierarchy, lw_fbx_hierarchy_free)
