#pragma once

#include "formats/lw-format.h"

#define LW_PROJECT_SUFFIX ".lipwright"

/* Whether @path is named as a project is. */
gboolean lw_project_file_is_likely (const char *path);

/* A failure leaves any old file as it was. Any thread may call it. */
gboolean lw_project_file_write (const LwDocument *document, const char *path, GError **error);
