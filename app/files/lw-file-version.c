#include "files/lw-file-version.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "io/lw-path.h"
#include "model/lw-i18n.h"

/* Two writes within one tick of the clock can share a stamp, so a small file is read anyway. */
#define SMALL_BYTES (1 << 20)

LwFileVersion
lw_file_version_read (const char *path)
{
  g_autofree char *stamp = lw_path_dup_stamp (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream =
    g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_file_read (file, NULL, NULL) : NULL;
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  LwFileVersion self = { 0 };
  guchar block[1 << 16];
  gssize length;

  if (stream == NULL || stamp == NULL)
    return self;

  while ((length = g_input_stream_read (G_INPUT_STREAM (stream), block, sizeof block, NULL, NULL))
         > 0)
    g_checksum_update (checksum, block, length);

  g_strlcpy (self.digest, g_checksum_get_string (checksum), sizeof self.digest);
  g_strlcpy (self.stamp, stamp, sizeof self.stamp);
  return self;
}

LwFileState
lw_file_version_compare (const LwFileVersion *self, const char *path)
{
  g_autofree char *stamp = lw_path_dup_stamp (path);
  LwFileVersion now;
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return LW_FILE_MISSING;
  if (status.st_size > SMALL_BYTES && g_strcmp0 (stamp, self->stamp) == 0)
    return LW_FILE_SAME;

  now = lw_file_version_read (path);
  return *self->digest != '\0' && g_str_equal (now.digest, self->digest) ? LW_FILE_SAME
                                                                         : LW_FILE_OTHER;
}

gboolean
lw_file_version_check (const LwFileVersion *self, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (lw_file_version_compare (self, path) != LW_FILE_OTHER)
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("“%s” has changed on disk since this work began from it"), name);
  return FALSE;
}
