#include "files/lw-episode-work.h"

#include "episode/lw-episode-file.h"
#include "episode/lw-line-document.h"
#include "files/lw-project-file.h"
#include "io/lw-path.h"
#include "model/lw-cast.h"
#include "model/lw-string.h"

#define VERSIONS_GROUP "Projects"

void
lw_episode_work_note_project (const LwEpisodeWork *self, const char *path)
{
  LwFileVersion version = lw_file_version_read (path);

  lw_project_ledger_record (self->ledger, path, &version, NULL);
}

void
lw_episode_work_spare_project (const LwEpisodeWork *self, const char *path)
{
  lw_project_ledger_record (self->ledger, path, &(LwFileVersion){ 0 }, NULL);
}

/* Life */

/* From ids to documents. */
static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, (GDestroyNotify) g_ref_string_release,
                                (GDestroyNotify) lw_document_unref);
}

static void
add_to_table (gpointer id, gpointer document, gpointer table)
{
  g_hash_table_insert (table, g_ref_string_acquire (id), lw_document_ref (document));
}

static GHashTable *
copy_table (GHashTable *other)
{
  GHashTable *table = new_table ();

  g_hash_table_foreach (other, add_to_table, table);
  return table;
}

/* Takes a %NULL @document out. */
static void
set_in_table (GHashTable *table, const char *id, const LwDocument *document)
{
  if (document != NULL)
    g_hash_table_replace (table, g_ref_string_new (id), lw_document_ref (document));
  else
    g_hash_table_remove (table, id);
}

LwEpisodeWork *
lw_episode_work_new (const LwEpisode *episode, const char *source)
{
  LwEpisodeWork *self = g_atomic_rc_box_new (LwEpisodeWork);

  *self = (LwEpisodeWork){
    .episode = lw_episode_copy (episode),
    .source = g_strdup (source),
    .steps = new_table (),
    .ledger = lw_project_ledger_new (),
  };
  for (guint i = 0; i < LW_WORK_PAGES; i++)
    self->pages[i] = new_table ();

  return self;
}

LwEpisodeWork *
lw_episode_work_copy (const LwEpisodeWork *self)
{
  LwEpisodeWork *copy = g_atomic_rc_box_new (LwEpisodeWork);

  *copy = (LwEpisodeWork){
    .episode = lw_episode_copy (self->episode),
    .source = g_strdup (self->source),
    .revision = self->revision,
    .steps = copy_table (self->steps),
    .ledger = lw_project_ledger_ref (self->ledger),
  };
  for (guint i = 0; i < LW_WORK_PAGES; i++)
    copy->pages[i] = g_hash_table_ref (self->pages[i]);

  return copy;
}

LwEpisodeWork *
lw_episode_work_ref (const LwEpisodeWork *self)
{
  return g_atomic_rc_box_acquire ((LwEpisodeWork *) self);
}

static void
clear_work (gpointer data)
{
  LwEpisodeWork *self = data;

  lw_episode_unref (self->episode);
  for (guint i = 0; i < LW_WORK_PAGES; i++)
    g_hash_table_unref (self->pages[i]);
  g_hash_table_unref (self->steps);
  g_free (self->source);
  lw_project_ledger_unref (self->ledger);
}

void
lw_episode_work_unref (LwEpisodeWork *self)
{
  g_atomic_rc_box_release_full (self, clear_work);
}

const LwDocument *
lw_episode_work_get_document (const LwEpisodeWork *self, const char *id)
{
  return g_hash_table_lookup (self->pages[g_str_hash (id) % LW_WORK_PAGES], id);
}

void
lw_episode_work_set_document (LwEpisodeWork *self, const char *id, const LwDocument *document)
{
  guint page = g_str_hash (id) % LW_WORK_PAGES;

  if (!self->owns_page[page])
    {
      g_autoptr (GHashTable) shared = self->pages[page];

      self->pages[page] = copy_table (shared);
      self->owns_page[page] = TRUE;
    }

  set_in_table (self->pages[page], id, document);
}

GHashTable *
lw_episode_work_dup_documents (const LwEpisodeWork *self)
{
  GHashTable *table = new_table ();

  for (guint i = 0; i < LW_WORK_PAGES; i++)
    g_hash_table_foreach (self->pages[i], add_to_table, table);

  return table;
}

void
lw_episode_work_set_step (LwEpisodeWork *self, const char *id, const LwDocument *step)
{
  set_in_table (self->steps, id, step);
}

/* The versions of the projects from which a draft's lines went on */

static char *
dup_versions_path (const char *draft_path)
{
  return g_strconcat (draft_path, ".versions", NULL);
}

static gboolean
write_versions (const LwEpisodeWork *self, const char *draft_path, GError **error)
{
  g_autoptr (GKeyFile) versions = g_key_file_new ();
  g_autofree char *path = dup_versions_path (draft_path);
  g_autoptr (GHashTable) documents = lw_episode_work_dup_documents (self);
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, documents);
  while (self->source != NULL && g_hash_table_iter_next (&iter, &id, NULL))
    {
      g_autofree char *project = lw_episode_dup_project_path (self->source, id);
      g_autofree char *key = g_uri_escape_string (id, NULL, FALSE);
      g_auto (LwLedgerEntry) entry = { 0 };

      if (lw_project_ledger_look_up (self->ledger, project, &entry))
        g_key_file_set_value (versions, VERSIONS_GROUP, key, entry.version.digest);
    }

  return g_key_file_save_to_file (versions, path, error);
}

static void
recall_version (LwEpisodeWork *self, GKeyFile *versions, const char *id)
{
  g_autofree char *key = g_uri_escape_string (id, NULL, FALSE);
  g_autofree char *digest = g_key_file_get_value (versions, VERSIONS_GROUP, key, NULL);
  g_autofree char *project = NULL;
  LwFileVersion version = { 0 };

  if (digest == NULL || self->source == NULL)
    return;

  project = lw_episode_dup_project_path (self->source, id);
  g_strlcpy (version.digest, digest, sizeof version.digest);
  lw_project_ledger_record (self->ledger, project, &version, NULL);
}

/* Lines and their projects */

/* @project is nullable. */
static void
link_project (LwEpisode *episode, guint index, const char *project)
{
  LwEpisodeLine *line;

  if (g_strcmp0 (lw_episode_get_line (episode, index)->project, project) == 0)
    return;

  line = lw_episode_line_copy (lw_episode_get_line (episode, index));
  lw_set_string (&line->project, project);
  lw_episode_set_line (episode, index, line);
}

/* Whether the line's project belongs to the episode's file at the nullable @path. */
static gboolean
is_kept_beside (const LwEpisodeLine *line, const char *path)
{
  g_autofree char *own = NULL;

  if (path == NULL || line->project == NULL || !lw_episode_is_likely (path))
    return FALSE;

  own = lw_episode_dup_project_path (path, line->id);
  return g_str_equal (own, line->project) || lw_path_is_same_file (own, line->project);
}

LwEpisodeWork *
lw_episode_work_recover (const LwDraft *draft, GError **error)
{
  g_autoptr (LwEpisode) episode = lw_episode_load (draft->path, NULL, error);
  g_autoptr (LwEpisodeWork) self = NULL;
  g_autoptr (GKeyFile) versions = g_key_file_new ();
  g_autofree char *versions_path = dup_versions_path (draft->path);

  if (episode == NULL)
    return NULL;

  self = lw_episode_work_new (episode, draft->source_path);
  g_key_file_load_from_file (versions, versions_path, G_KEY_FILE_NONE, NULL);
  for (guint i = 0; i < episode->lines->len; i++)
    {
      const LwEpisodeLine *line = lw_episode_get_line (episode, i);
      g_autoptr (LwDocument) document = NULL;

      if (!is_kept_beside (line, draft->path))
        continue;

      document = lw_project_file_read (line->project, error);
      if (document == NULL)
        return NULL;

      /* A draft is no file of the user's. */
      g_clear_pointer (&document->path, g_free);
      g_array_set_size (document->files, 0);
      lw_episode_work_set_document (self, line->id, document);
      link_project (self->episode, i, NULL);
      recall_version (self, versions, line->id);
    }

  return g_steal_pointer (&self);
}

void
lw_episode_work_settle (LwEpisodeWork *self, const char *path)
{
  for (guint i = 0; i < self->episode->lines->len; i++)
    {
      const LwEpisodeLine *line = lw_episode_get_line (self->episode, i);
      const LwDocument *document = lw_episode_work_get_document (self, line->id);
      g_autofree char *project = lw_episode_dup_project_path (path, line->id);
      g_auto (LwLedgerEntry) entry = { 0 };

      if (!lw_project_ledger_look_up (self->ledger, project, &entry) || entry.document == NULL
          || (document == NULL && !is_kept_beside (line, self->source)))
        continue;

      if (entry.document == document)
        lw_episode_work_set_document (self, line->id, NULL);
      link_project (self->episode, i, project);
    }

  lw_set_string (&self->source, path);
}

/* Writing */

/* What only an analysis made is left out of a draft, since the next will make it again. */
static gboolean
is_worth_drafting (const LwEpisodeWork *self,
                   const LwEpisodeLine *line,
                   const LwDocument *document,
                   const char *project)
{
  return line->project != NULL || line->status == LW_LINE_APPROVED
         || g_hash_table_contains (self->steps, line->id)
         || g_file_test (project, G_FILE_TEST_EXISTS)
         || (line->status != LW_LINE_ANALYSED && lw_line_document_is_fixed (document));
}

/* What the line's @project is to hold, or %NULL if the line keeps its link. */
static LwDocument *
dup_content (const LwEpisodeWork *self,
             const LwEpisodeLine *line,
             const char *project,
             LwWriteMode mode)
{
  const LwDocument *document = lw_episode_work_get_document (self, line->id);

  if (document != NULL)
    return mode != LW_WRITE_DRAFT || is_worth_drafting (self, line, document, project)
             ? lw_document_ref (document)
             : NULL;

  /* An episode that is saved under another name shares nothing with the first. */
  if (mode != LW_WRITE_DRAFT && is_kept_beside (line, self->source)
      && !lw_path_is_same_file (line->project, project))
    return lw_project_file_read (line->project, NULL);

  return NULL;
}

static gboolean
write_project (const LwEpisodeWork *self,
               const LwDocument *document,
               const char *project,
               GError **error)
{
  g_autofree char *folder = g_path_get_dirname (project);
  g_auto (LwLedgerEntry) entry = { 0 };
  LwFileVersion version;

  if (lw_project_ledger_look_up (self->ledger, project, &entry) && entry.document == document
      && lw_file_version_compare (&entry.version, project) == LW_FILE_SAME)
    return TRUE;

  /* If this fails, the writing tells why. */
  g_mkdir_with_parents (folder, 0777);
  if (!lw_project_file_write (document, project, error))
    return FALSE;

  version = lw_file_version_read (project);
  lw_project_ledger_record (self->ledger, project, &version, document);
  return TRUE;
}

static gboolean
check_projects (const LwEpisodeWork *self, const char *path, GError **error)
{
  g_autoptr (GHashTable) documents = lw_episode_work_dup_documents (self);
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, documents);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    {
      g_autofree char *project = lw_episode_dup_project_path (path, id);
      g_auto (LwLedgerEntry) entry = { 0 };

      if (lw_project_ledger_look_up (self->ledger, project, &entry)
          && !lw_file_version_check (&entry.version, project, error))
        return FALSE;
    }

  return TRUE;
}

/* The episode's own file comes last, so that it never names a project that is not there. */
static gboolean
write_work (
  gconstpointer work, GHashTable *exports, const char *path, LwWriteMode mode, GError **error)
{
  const LwEpisodeWork *self = work;
  g_autoptr (LwEpisode) episode = lw_episode_copy (self->episode);

  if (mode == LW_WRITE_SPARING && !check_projects (self, path, error))
    return FALSE;

  for (guint i = 0; i < episode->lines->len; i++)
    {
      const LwEpisodeLine *line = lw_episode_get_line (self->episode, i);
      g_autofree char *project = lw_episode_dup_project_path (path, line->id);
      g_autoptr (LwDocument) document = dup_content (self, line, project, mode);

      if (document == NULL)
        continue;
      if (!write_project (self, document, project, error))
        return FALSE;

      link_project (episode, i, project);
    }

  return (mode != LW_WRITE_DRAFT || write_versions (self, path, error))
         && lw_episode_save (episode, path, error);
}

static gpointer
ref_work (gconstpointer work)
{
  return lw_episode_work_ref (work);
}

static gboolean
is_step_missing (gpointer id, gpointer step, gpointer steps)
{
  return g_hash_table_lookup (steps, id) != step;
}

static gboolean
is_same (gconstpointer work, gconstpointer other)
{
  const LwEpisodeWork *first = work;
  const LwEpisodeWork *second = other;

  return first->revision == second->revision
         && g_hash_table_size (first->steps) == g_hash_table_size (second->steps)
         && g_hash_table_find (first->steps, is_step_missing, second->steps) == NULL
         && lw_settings_equal (first->episode->recipe, second->episode->recipe)
         && lw_cast_equal (first->episode->cast, second->episode->cast);
}

static const char *
get_source (gconstpointer work)
{
  return ((const LwEpisodeWork *) work)->source;
}

const LwWorkKind lw_episode_work_kind = {
  .suffix = LW_EPISODE_SUFFIX,
  .ref = ref_work,
  .unref = (GDestroyNotify) lw_episode_work_unref,
  .is_same = is_same,
  .get_source = get_source,
  .get_namesake = get_source,
  .write = write_work,
};
