#pragma once

#include "jobs/lw-export-request.h"

/* The path of every file that goes into the export: those that made the document, its sound, those
 * that the recipe and the write settings name, and the files that these bring with them. The order
 * is always the same. A file may be missing, or be listed twice. */
GPtrArray *lw_export_list_inputs (const LwExport *self);

/* Adds to @paths the files that @settings name, and those that these bring with them. */
void lw_settings_list_files (const LwSettings *settings, GPtrArray *paths);

/* The same for the members of the nullable @cast. */
void lw_cast_list_files (const GPtrArray *cast, GPtrArray *paths);

/* Whether one of @paths leads to the existing file at @path. */
gboolean lw_paths_include (const GPtrArray *paths, const char *path);

/* Fails with %LW_ERROR_IS_INPUT if an output is one of the inputs and the export is not forced.
 * Saving a project over the one that was opened is no such case. @notes names the inputs that a
 * project links from outside its folder. */
gboolean lw_export_check_inputs (const LwExport *self, LwNotes *notes, GError **error);
