#include "files/lw-draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "episode/lw-episode-file.h"
#include "files/lw-project-file.h"
#include "model/lw-i18n.h"

#define GROUP "Draft"
#define STEM "draft"

/* A %NULL @id gives the folder of all drafts, and a %NULL @name that of one. */
static char *
dup_path (const char *id, const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", id, name, NULL);
}

static LwDraft *
lock_folder (const char *id, const char *suffix)
{
  g_autofree char *name = g_strconcat (STEM, suffix, NULL);
  g_autofree char *folder = dup_path (id, NULL);
  int lock = g_open (folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0);
  LwDraft *self;

  if (lock < 0)
    return NULL;
  if (flock (lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    {
      g_close (lock, NULL);
      return NULL;
    }

  self = g_new (LwDraft, 1);
  *self = (LwDraft){ g_strdup (id), dup_path (id, name), .lock = lock };

  return self;
}

LwDraft *
lw_draft_create (const LwWorkKind *kind, GError **error)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *folder = dup_path (id, NULL);
  LwDraft *self = g_mkdir_with_parents (folder, 0700) == 0 ? lock_folder (id, kind->suffix) : NULL;

  if (self == NULL)
    {
      int code = errno;
      g_autofree char *drafts = dup_path (NULL, NULL);
      g_autofree char *name = g_filename_display_name (drafts);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("cannot write %s: %s"), name,
                   g_strerror (code));
    }

  return self;
}

/* Escaped as in a URI, since a path need not be UTF-8. */
static void
set_text (GKeyFile *about, const char *key, const char *text)
{
  g_autofree char *escaped = text != NULL ? g_uri_escape_string (text, "/", TRUE) : NULL;

  if (escaped != NULL)
    g_key_file_set_value (about, GROUP, key, escaped);
}

static char *
dup_text (GKeyFile *about, const char *key)
{
  g_autofree char *escaped = g_key_file_get_value (about, GROUP, key, NULL);

  return g_uri_unescape_string (escaped, NULL);
}

LwDraft *
lw_draft_claim (const char *id)
{
  g_autoptr (GKeyFile) about = g_key_file_new ();
  g_autofree char *about_path = dup_path (id, "about.ini");
  g_autofree char *episode = dup_path (id, STEM LW_EPISODE_SUFFIX);
  g_autoptr (LwDraft) self = NULL;
  g_autofree char *name = NULL;
  g_autofree char *base = NULL;
  GStatBuf status;

  if (!g_uuid_string_is_valid (id) || !g_file_test (about_path, G_FILE_TEST_EXISTS)
      || (self = lock_folder (id, g_file_test (episode, G_FILE_TEST_EXISTS) ? LW_EPISODE_SUFFIX
                                                                            : LW_PROJECT_SUFFIX))
           == NULL)
    return NULL;

  /* Its owner ended before the first write was whole. */
  if (g_stat (self->path, &status) != 0)
    {
      if (errno == ENOENT)
        lw_draft_remove (g_steal_pointer (&self));
      return NULL;
    }

  g_key_file_load_from_file (about, about_path, G_KEY_FILE_NONE, NULL);
  name = dup_text (about, "name");
  self->name = g_utf8_make_valid (name != NULL ? name : _ ("Untitled"), -1);
  self->project_path = dup_text (about, "project");
  self->source_path = dup_text (about, "source");
  base = dup_text (about, "base");
  g_strlcpy (self->base.digest, base != NULL ? base : "", sizeof self->base.digest);
  self->time = status.st_mtime;

  return g_steal_pointer (&self);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  const LwDraft *first = *(const LwDraft *const *) a;
  const LwDraft *second = *(const LwDraft *const *) b;

  return (first->time < second->time) - (first->time > second->time);
}

GPtrArray *
lw_draft_claim_all (void)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_draft_release);
  g_autofree char *path = dup_path (NULL, NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *id; folder != NULL && (id = g_dir_read_name (folder)) != NULL;)
    {
      LwDraft *draft = lw_draft_claim (id);

      if (draft != NULL)
        g_ptr_array_add (drafts, draft);
    }
  g_ptr_array_sort (drafts, compare_ages);

  return drafts;
}

gboolean
lw_draft_write (LwDraft *self,
                const LwWorkKind *kind,
                gconstpointer work,
                GHashTable *exports,
                const char *project_path,
                const LwFileVersion *base,
                const char *name,
                GError **error)
{
  g_autoptr (GKeyFile) about = g_key_file_new ();
  g_autofree char *about_path = dup_path (self->id, "about.ini");

  set_text (about, "name", name);
  set_text (about, "project", project_path);
  set_text (about, "source", kind->get_source (work));

  set_text (about, "base", base->digest);

  /* Whenever this is cut short, older work must not pass for a successor of a newer project. */
  return (g_file_test (about_path, G_FILE_TEST_EXISTS)
          || g_key_file_save_to_file (about, about_path, error))
         && kind->write (work, exports, self->path, LW_WRITE_DRAFT, error)
         && g_key_file_save_to_file (about, about_path, error);
}

void
lw_draft_release (LwDraft *self)
{
  g_close (self->lock, NULL);
  g_free (self->id);
  g_free (self->path);
  g_free (self->project_path);
  g_free (self->source_path);
  g_free (self->name);
  g_free (self);
}

/* An episode has a folder of projects, and a write that was cut short leaves a file of its own. */
static void
remove_tree (const char *path)
{
  g_autoptr (GDir) folder =
    g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      remove_tree (child);
    }

  g_remove (path);
}

void
lw_draft_remove (LwDraft *self)
{
  g_autofree char *path = dup_path (self->id, NULL);

  /* First, so that no draft is ever offered with some of its lines gone. */
  g_unlink (self->path);
  remove_tree (path);
  lw_draft_release (self);
}
