#include "io/lw-temporaries.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

#include "model/lw-i18n.h"

static GMutex mutex;
static GSList *paths;

GMutexLocker *
lw_temporaries_lock (void)
{
  return g_mutex_locker_new (&mutex);
}

void
lw_temporaries_add (const char *path)
{
  paths = g_slist_prepend (paths, (gpointer) path);
}

void
lw_temporaries_forget (const char *path)
{
  paths = g_slist_remove (paths, path);
}

void
lw_temporaries_abandon (void)
{
  g_mutex_lock (&mutex);
  for (const GSList *path = paths; path != NULL; path = path->next)
    lw_temporary_remove (path->data);
}

char *
lw_temporary_dup_template (const char *folder)
{
  return g_build_filename (folder, ".lipwright-XXXXXX", NULL);
}

void
lw_temporary_remove (const char *path)
{
  g_autoptr (GDir) dir = g_unlink (path) != 0 ? g_dir_open (path, 0, NULL) : NULL;
  const char *name;

  if (dir == NULL)
    return;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *file = g_build_filename (path, name, NULL);

      g_unlink (file);
    }
  g_rmdir (path);
}

int
lw_temporary_open_nameless (const char *folder, GError **error)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();
  g_autofree char *path = lw_temporary_dup_template (folder);
  g_autofree char *name = g_filename_display_name (folder);
  int fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  int code = errno;

  if (fd >= 0)
    g_unlink (path);
  else
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("cannot write %s: %s"), name,
                 g_strerror (code));

  return fd;
}

int
lw_temporary_open_in_cache (GError **error)
{
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  return lw_temporary_open_nameless (g_get_user_cache_dir (), error);
}
