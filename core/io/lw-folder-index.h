#pragma once

#include <glib.h>

/* Lists each folder once, for a job that seeks the companions of many files. It does not see what
 * is added later. Any thread may ask it. */
typedef struct _LwFolderIndex LwFolderIndex;

LwFolderIndex *lw_folder_index_new (void);
void lw_folder_index_free (LwFolderIndex *self);

/* The paths in @folder that have @name in any case of its ASCII letters, sorted; or %NULL. */
const GPtrArray *lw_folder_index_find (LwFolderIndex *self, const char *folder, const char *name);

/* Whether it is certain that @name opens nothing in @folder. */
gboolean lw_folder_index_rules_out (LwFolderIndex *self, const char *folder, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFolderIndex, lw_folder_index_free)
