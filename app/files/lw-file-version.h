#pragma once

#include <glib.h>

/* What a file held at one time. It goes by content, so a file that was only touched, or put back
 * as it was, is the same version. */
typedef struct
{
  char digest[33]; /* in hexadecimal; empty if the file was missing or is not known */
  char stamp[96];  /* spares reading a large file that nothing has touched */
} LwFileVersion;

typedef enum
{
  LW_FILE_SAME,
  LW_FILE_OTHER,
  LW_FILE_MISSING,
} LwFileState;

/* Any thread may call these. */
LwFileVersion lw_file_version_read (const char *path);
LwFileState lw_file_version_compare (const LwFileVersion *self, const char *path);

/* Fails with %G_IO_ERROR_WRONG_ETAG if @path holds another version. */
gboolean lw_file_version_check (const LwFileVersion *self, const char *path, GError **error);
