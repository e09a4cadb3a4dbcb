#include "files/lw-project-file.h"

#include "episode/lw-episode-file.h"
#include "jobs/lw-export.h"
#include "jobs/lw-open.h"

gboolean
lw_project_file_is_likely (const char *path)
{
  return lw_format_match_suffix (&lw_format_project, path) > 0;
}

char *
lw_project_file_dup_spare_path (const char *path)
{
  gboolean is_episode = lw_episode_is_likely (path);
  const char *suffix = is_episode ? LW_EPISODE_SUFFIX : LW_PROJECT_SUFFIX;
  int length =
    (int) (strlen (path)
           - (is_episode ? strlen (suffix) : lw_format_match_suffix (&lw_format_project, path)));

  for (guint number = 2;; number++)
    {
      g_autofree char *spare = g_strdup_printf ("%.*s-%u%s", length, path, number, suffix);

      if (!g_file_test (spare, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&spare);
    }
}

gboolean
lw_project_file_write (const LwDocument *document, const char *path, GError **error)
{
  g_autoptr (LwSettings) settings = lw_settings_new (lw_format_project.write_options);

  /* The path is the project's own, a draft's, or one that the user confirmed. */
  return lw_export (&(LwExport){ document, &lw_format_project, settings, path, .force = TRUE },
                    NULL, NULL, NULL, error);
}

LwDocument *
lw_project_file_read (const char *path, GError **error)
{
  g_autoptr (LwInputs) inputs = lw_inputs_new ();

  return lw_inputs_add (inputs, (const char *[]){ path, NULL }, &lw_format_project, NULL, error)
           ? lw_inputs_join (inputs, NULL)
           : NULL;
}

static gpointer
ref_work (gconstpointer work)
{
  return lw_document_ref (work);
}

static const char *
get_source (gconstpointer work)
{
  return ((const LwDocument *) work)->path;
}

static const char *
get_namesake (gconstpointer work)
{
  const LwDocument *document = work;

  return document->path != NULL ? document->path : document->sound_path;
}

static GHashTable *
get_exports (gconstpointer work)
{
  return ((const LwDocument *) work)->exports;
}

static gboolean
write_work (
  gconstpointer work, GHashTable *exports, const char *path, LwWriteMode mode, GError **error)
{
  g_autoptr (LwDocument) document = lw_document_copy (work);

  lw_document_set_exports (document, exports);
  return lw_project_file_write (document, path, error);
}

const LwWorkKind lw_document_work_kind = {
  .suffix = LW_PROJECT_SUFFIX,
  .ref = ref_work,
  .unref = (GDestroyNotify) lw_document_unref,
  .is_same = g_direct_equal,
  .get_source = get_source,
  .get_namesake = get_namesake,
  .get_exports = get_exports,
  .write = write_work,
};
