#pragma once

#include "formats/lw-format.h"

#define LW_PROJECT_SUFFIX ".lipwright"

/* Whether @path is named as a project is. */
gboolean lw_project_file_is_likely (const char *path);

/* A path beside the project at @path, and named after it, where there is no file yet. */
char *lw_project_file_dup_spare_path (const char *path);

/* A failure leaves any old file as it was. Any thread may call it. */
gboolean lw_project_file_write (const LwDocument *document, const char *path, GError **error);
