#pragma once

#include <gio/gio.h>

/* A set of files being written into a folder that may hold others. They appear only on commit, in
 * place of the last such set. A hidden list says which files those were and what they held, so
 * that nobody else's is replaced or deleted, nor one that has been changed since. */
typedef struct _LwOutputFolder LwOutputFolder;

/* The folder need not exist, but its parent must. */
LwOutputFolder *lw_output_folder_open (const char *path, GError **error);

/* Discards the files unless they were committed. */
void lw_output_folder_free (LwOutputFolder *self);

/* Fails if a file called @name is in the way. Committing asks again. */
gboolean lw_output_folder_check_name (const LwOutputFolder *self, const char *name, GError **error);

gboolean
lw_output_folder_add (LwOutputFolder *self, const char *name, GBytes *contents, GError **error);
gboolean lw_output_folder_commit (LwOutputFolder *self, GError **error);

/* Whether a set was written into the folder at @path. */
gboolean lw_output_folder_has_set (const char *path);

/* Text that stands for the set in the folder at @path; %NULL unless all of it is as written. */
char *lw_output_folder_dup_digest (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwOutputFolder, lw_output_folder_free)
