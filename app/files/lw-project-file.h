#pragma once

#include "files/lw-work-kind.h"
#include "formats/lw-format.h"

#define LW_PROJECT_SUFFIX ".lipwright"

/* For an LwDocument. */
extern const LwWorkKind lw_document_work_kind;

/* Whether @path is named as a project is. */
gboolean lw_project_file_is_likely (const char *path);

/* A path beside the project or episode at @path, and named after it, where there is no file yet. */
char *lw_project_file_dup_spare_path (const char *path);

/* A failure leaves any old file as it was. Any thread may call it. */
gboolean lw_project_file_write (const LwDocument *document, const char *path, GError **error);

/* The document, which is not shared yet, with its sound found. Any thread may call it. */
LwDocument *lw_project_file_read (const char *path, GError **error);
