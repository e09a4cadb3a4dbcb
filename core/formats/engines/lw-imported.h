#pragma once

#include "face/lw-character.h"

/* A character as an engine has it after import: what its parts are called, and where they hang. */

typedef struct
{
  char *name;       /* %NULL if paths leave it out */
  int parent;       /* -1 at the top */
  gboolean is_bone; /* of the skeleton that is its parent */
} LwImportedPart;

typedef struct
{
  const LwCharacter *character;
  char *root;        /* goes before every path; nullable */
  GArray *parts;     /* of LwImportedPart: one for each node, then those that the importer adds */
  guint *mesh_parts; /* the part that shows each mesh */
  GPtrArray
    *shapes; /* for each mesh, a GPtrArray of its morphs' names; %NULL for one out of reach */
} LwImported;

/* All is as in the file, with an FBX's whole channel names, until an importer's rules change it. */
LwImported *lw_imported_new (const LwCharacter *character, const char *root);
void lw_imported_free (LwImported *self);

/* Valid until a part is added. */
static inline LwImportedPart *
lw_imported_get_part (const LwImported *self, guint index)
{
  return &g_array_index (self->parts, LwImportedPart, index);
}

/* These take @name. */
guint lw_imported_add_part (LwImported *self, char *name, int parent);
void lw_imported_rename (LwImported *self, guint part, char *name);
void lw_imported_rename_shape (LwImported *self, guint mesh, guint morph, char *name);

const char *lw_imported_get_shape (const LwImported *self, guint mesh, guint morph);

/* Names joined by "/", and by ":" before a bone. */
char *lw_imported_dup_path (const LwImported *self, guint part);

/* How well the end of a typed @path names @part, by the engine's names or the file's. 0 if not at
 * all. */
guint lw_imported_rate_path (const LwImported *self, guint part, const char *path);

typedef enum
{
  LW_SIBLINGS_BY_INDEX,
  LW_SIBLINGS_BY_RANK,
} LwSiblingOrder;

/* Every node's index, depth first. */
GArray *lw_imported_list_nodes (const LwImported *self, LwSiblingOrder order);

/* Names that are in use, for importers that number the repeats. */
typedef GHashTable LwTakenNames;

LwTakenNames *lw_taken_names_new (void);

/* Takes @name, or else the first that is free of those with @separator and a number from @first up.
 * The names in the nullable @reserved are not free either. */
char *lw_taken_names_take (
  LwTakenNames *self, LwTakenNames *reserved, const char *name, const char *separator, guint first);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwImported, lw_imported_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTakenNames, g_hash_table_unref)
