#include "io/lw-output-folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <zlib.h>

#include "io/lw-temporaries.h"
#include "model/lw-i18n.h"

/* Each line is a file's name, a space and its digest. */
#define LIST_NAME ".lipwright-files"

struct _LwOutputFolder
{
  char *path;
  gboolean is_new;
  char *temporary;  /* within the folder, or beside one that is new; nullable */
  GHashTable *old;  /* the names of the last set's files that are as they were written */
  GPtrArray *names; /* of the new set */
  GString *list;
};

static gboolean
fail_with_errno (const char *path, GError **error)
{
  int code = errno;
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("cannot write %s: %s"), name,
               g_strerror (code));
  return FALSE;
}

static char *
dup_line (const char *name, GBytes *contents)
{
  gsize size;
  const Bytef *data = g_bytes_get_data (contents, &size);

  return g_strdup_printf ("%s %zu-%lx", name, size, crc32_z (0, data, size));
}

/* Returns %NULL for anything but a plain file that can be read. */
static GBytes *
read_file (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  GStatBuf status;
  char *data;
  gsize size;

  return g_lstat (path, &status) == 0 && S_ISREG (status.st_mode)
             && g_file_get_contents (path, &data, &size, NULL)
           ? g_bytes_new_take (data, size)
           : NULL;
}

/* Adds to @intact each file that is as @list says, and returns whether all are. */
static gboolean
find_intact (const char *folder, GBytes *list, GHashTable *intact)
{
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (list, NULL), "\n", -1);
  gboolean is_whole = TRUE;

  for (char **line = lines; *line != NULL && **line != '\0'; line++)
    {
      g_autofree char *name = g_strndup (*line, strcspn (*line, " /"));
      g_autoptr (GBytes) contents = read_file (folder, name);
      g_autofree char *found = contents != NULL ? dup_line (name, contents) : NULL;

      if (g_strcmp0 (found, *line) == 0)
        g_hash_table_add (intact, g_steal_pointer (&name));
      else
        is_whole = FALSE;
    }

  return is_whole;
}

static GHashTable *
name_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

gboolean
lw_output_folder_has_set (const char *path)
{
  g_autofree char *list = g_build_filename (path, LIST_NAME, NULL);

  return g_file_test (list, G_FILE_TEST_EXISTS);
}

char *
lw_output_folder_dup_digest (const char *path)
{
  g_autoptr (GBytes) list = read_file (path, LIST_NAME);
  g_autoptr (GHashTable) intact = name_set_new ();

  return list != NULL && find_intact (path, list, intact) ? dup_line (LIST_NAME, list) : NULL;
}

static gboolean
create_temporary (LwOutputFolder *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();
  g_autofree char *home = self->is_new ? g_path_get_dirname (self->path) : g_strdup (self->path);
  g_autofree char *path = lw_temporary_dup_template (home);

  if (g_mkdtemp_full (path, 0777) == NULL)
    return fail_with_errno (self->path, error);

  self->temporary = g_steal_pointer (&path);
  lw_temporaries_add (self->temporary);
  return TRUE;
}

LwOutputFolder *
lw_output_folder_open (const char *path, GError **error)
{
  g_autoptr (LwOutputFolder) self = g_new (LwOutputFolder, 1);
  g_autoptr (GBytes) list = read_file (path, LIST_NAME);

  *self = (LwOutputFolder){ g_strdup (path), .old = name_set_new (),
                            g_ptr_array_new_with_free_func (g_free), g_string_new (NULL) };
  for (gsize end = strlen (path); end > 1 && path[end - 1] == '/'; end--)
    self->path[end - 1] = '\0';

  self->is_new = !g_file_test (self->path, G_FILE_TEST_EXISTS);
  if (list != NULL)
    find_intact (path, list, self->old);

  return create_temporary (self, error) ? g_steal_pointer (&self) : NULL;
}

void
lw_output_folder_free (LwOutputFolder *self)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();

  if (self->temporary != NULL)
    lw_temporary_remove (self->temporary);
  lw_temporaries_forget (self->temporary);

  g_free (self->path);
  g_free (self->temporary);
  g_hash_table_unref (self->old);
  g_ptr_array_unref (self->names);
  g_string_free (self->list, TRUE);
  g_free (self);
}

gboolean
lw_output_folder_check_name (const LwOutputFolder *self, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (self->path, name, NULL);
  g_autofree char *shown = NULL;
  GStatBuf status;

  if (g_hash_table_contains (self->old, name) || g_lstat (path, &status) != 0)
    return TRUE;

  shown = g_filename_display_name (path);
  g_set_error (
    error, G_IO_ERROR, G_IO_ERROR_EXISTS,
    _ ("%s was not written by Lipwright, or has changed since; move it, or choose another folder"),
    shown);
  return FALSE;
}

static gboolean
write_temporary (LwOutputFolder *self, const char *name, GBytes *contents, GError **error)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();
  g_autofree char *path = g_build_filename (self->temporary, name, NULL);

  return g_file_set_contents_full (path, g_bytes_get_data (contents, NULL),
                                   (gssize) g_bytes_get_size (contents), G_FILE_SET_CONTENTS_NONE,
                                   0666, error);
}

gboolean
lw_output_folder_add (LwOutputFolder *self, const char *name, GBytes *contents, GError **error)
{
  g_autofree char *line = dup_line (name, contents);

  g_string_append_printf (self->list, "%s\n", line);
  g_ptr_array_add (self->names, g_strdup (name));

  return write_temporary (self, name, contents, error);
}

static gboolean
move_in (LwOutputFolder *self, const char *name, GError **error)
{
  g_autofree char *source = g_build_filename (self->temporary, name, NULL);
  g_autofree char *target = g_build_filename (self->path, name, NULL);

  g_hash_table_remove (self->old, name);
  return g_rename (source, target) == 0 || fail_with_errno (target, error);
}

/* It holds the lock, so that a signal cannot leave half of each set. */
static gboolean
replace_set (LwOutputFolder *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();
  GHashTableIter iter;
  gpointer name;

  if (self->is_new && g_mkdir (self->path, 0777) != 0 && errno != EEXIST)
    return fail_with_errno (self->path, error);

  for (guint i = 0; i < self->names->len; i++)
    if (!move_in (self, self->names->pdata[i], error))
      return FALSE;

  g_hash_table_iter_init (&iter, self->old);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    {
      g_autofree char *stale = g_build_filename (self->path, name, NULL);

      g_unlink (stale);
    }

  return move_in (self, LIST_NAME, error);
}

gboolean
lw_output_folder_commit (LwOutputFolder *self, GError **error)
{
  g_autoptr (GBytes) list = g_bytes_new (self->list->str, self->list->len);

  for (guint i = 0; i < self->names->len; i++)
    if (!lw_output_folder_check_name (self, self->names->pdata[i], error))
      return FALSE;

  return write_temporary (self, LIST_NAME, list, error) && replace_set (self, error);
}
