#include "face/lw-character-cache.h"

#include <gio/gio.h>

#include "face/lw-character-file.h"

/* Text that changes when the file does, or %NULL if it cannot be seen. */
static char *
dup_stamp (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
    g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                       G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup_printf ("%s %" G_GOFFSET_FORMAT " %s", g_file_info_get_etag (info),
                                         g_file_info_get_size (info), g_file_peek_path (file))
                      : NULL;
}

LwCharacter *
lw_character_load_cached (const char *path, GError **error)
{
  static GMutex mutex;
  static LwCharacter *last;
  static char *last_stamp;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  char *stamp = dup_stamp (path);

  if (last == NULL || stamp == NULL || g_strcmp0 (stamp, last_stamp) != 0)
    {
      g_clear_pointer (&last, lw_character_unref);
      last = lw_character_load (path, NULL, NULL, error);
    }

  g_free (last_stamp);
  last_stamp = stamp;
  return last != NULL ? lw_character_ref (last) : NULL;
}
