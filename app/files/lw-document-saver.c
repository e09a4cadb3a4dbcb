#include "files/lw-document-saver.h"

#include "files/lw-lifetime.h"
#include "io/lw-path.h"
#include "lw-task.h"
#include "model/lw-i18n.h"

#define DRAFT_DELAY_MS 1500

/* The document, and its export settings, at one moment. */
typedef struct
{
  gpointer document; /* nullable */
  guint n_export_changes;
} Snapshot;

typedef struct
{
  const LwWorkKind *kind;
  Snapshot state;
  GHashTable *exports;
  char *project_path;
  LwFileVersion base;     /* of the project, before and then after a save */
  gboolean spares_others; /* versions than that one */
  char *name;             /* only of a draft */
  gboolean is_draft;
  LwDraft *draft; /* lent by the saver, or made here */
} Job;

struct _LwDocumentSaver
{
  GObject parent_instance;

  const LwWorkKind *kind;
  Snapshot present;
  Snapshot saved;
  Snapshot drafted;
  Snapshot discarded;
  gboolean is_imported;
  GHashTable *exports; /* from an interned id to LwSettings */
  char *project_path;
  LwFileVersion base; /* of the project, as it was last opened or saved */
  LwFileState project_state;

  GQueue saves; /* of Job, that wait for the one that runs */
  Job *job;     /* that runs */

  LwDraft *draft;
  guint draft_timer;
  gboolean is_draft_due;
  gboolean has_draft_failed;
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (LwDocumentSaver, lw_document_saver, G_TYPE_OBJECT)

static void
set_snapshot (const LwWorkKind *kind, Snapshot *self, Snapshot other)
{
  gpointer old = self->document;

  *self = other;
  if (self->document != NULL)
    kind->ref (self->document);
  if (old != NULL)
    kind->unref (old);
}

static gboolean
is_present (LwDocumentSaver *self, Snapshot version)
{
  return version.document != NULL && self->present.document != NULL
         && self->kind->is_same (version.document, self->present.document)
         && version.n_export_changes == self->present.n_export_changes;
}

static GHashTable *
new_exports (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) lw_settings_free);
}

static void
copy_export (gpointer id, gpointer settings, gpointer exports)
{
  g_hash_table_insert (exports, id, lw_settings_copy (settings));
}

static void
set_project_path (LwDocumentSaver *self, const char *path)
{
  g_autofree char *old = self->project_path;

  self->project_path = g_strdup (path);
}

/* Returns whether its state changed. */
static gboolean
look_at_project (LwDocumentSaver *self)
{
  LwFileState old = self->project_state;

  self->project_state = self->project_path != NULL
                          ? lw_file_version_compare (&self->base, self->project_path)
                          : LW_FILE_SAME;
  return self->project_state != old;
}

/* Writing */

static Job *
job_new (LwDocumentSaver *saver, const char *project_path)
{
  Job *self = g_new0 (Job, 1);

  self->kind = saver->kind;
  set_snapshot (self->kind, &self->state, saver->present);
  self->exports = new_exports ();
  self->project_path = g_strdup (project_path);
  g_hash_table_foreach (saver->exports, copy_export, self->exports);

  return self;
}

static void
job_free (Job *self)
{
  self->kind->unref (self->state.document);
  g_hash_table_unref (self->exports);
  g_free (self->project_path);
  g_free (self->name);
  g_free (self);
}

static gboolean
write_draft (Job *job, GError **error)
{
  if (job->draft == NULL)
    job->draft = lw_draft_create (job->kind, error);

  return job->draft != NULL
         && lw_draft_write (job->draft, job->kind, job->state.document, job->exports,
                            job->project_path, &job->base, job->name, error);
}

static gboolean
write_project (Job *job, GError **error)
{
  if (job->spares_others && !lw_file_version_check (&job->base, job->project_path, error))
    return FALSE;

  if (!job->kind->write (job->state.document, job->exports, job->project_path,
                         job->spares_others ? LW_WRITE_SPARING : LW_WRITE_REPLACING, error))
    return FALSE;

  job->base = lw_file_version_read (job->project_path);
  return TRUE;
}

static void
write_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if ((job->is_draft ? write_draft : write_project) (job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
end_draft (LwDocumentSaver *self, const Job *job, const GError *error)
{
  gboolean is_news = error != NULL && !self->has_draft_failed;

  self->draft = job->draft;
  self->has_draft_failed = error != NULL;
  if (error == NULL && g_str_equal (job->base.digest, self->base.digest))
    set_snapshot (self->kind, &self->drafted, job->state);
  if (is_news)
    g_signal_emit_by_name (self, "draft-failed", error->message);
}

static void
end_save (LwDocumentSaver *self, const Job *job, const GError *error)
{
  if (error == NULL)
    {
      set_snapshot (self->kind, &self->saved, job->state);
      set_snapshot (self->kind, &self->drafted,
                    (Snapshot){ 0 }); /* since a draft names its project */
      set_project_path (self, job->project_path);
      self->base = job->base;
    }

  look_at_project (self);
  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "save-ended", job->project_path, error);
}

static void start_next_write (LwDocumentSaver *self);

static void
on_written (GObject *object, GAsyncResult *result, gpointer data)
{
  LwDocumentSaver *self = LW_DOCUMENT_SAVER (object);
  Job *job = g_steal_pointer (&self->job);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  (job->is_draft ? end_draft : end_save) (self, job, error);
  job_free (job);

  start_next_write (self);
  lw_lifetime_release ();
}

static void
start (LwDocumentSaver *self, Job *job)
{
  g_autoptr (GTask) task = lw_task_new (self, NULL, on_written);

  self->job = job;
  if (job->project_path == NULL)
    job->project_path = g_strdup (self->project_path);
  if (self->project_path != NULL && lw_path_is_same_file (self->project_path, job->project_path))
    job->base = self->base;
  lw_lifetime_hold ();
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, write_thread);
}

static void
start_draft (LwDocumentSaver *self)
{
  Job *job = job_new (self, NULL);

  job->is_draft = TRUE;
  job->name = lw_document_saver_dup_name (self);
  job->draft = self->draft;
  self->is_draft_due = FALSE;
  start (self, job);
}

static void
on_draft_due (gpointer data)
{
  LwDocumentSaver *self = data;

  self->draft_timer = 0;
  self->is_draft_due = TRUE;
  start_next_write (self);
}

static void
remove_draft (LwDocumentSaver *self)
{
  g_clear_handle_id (&self->draft_timer, g_source_remove);
  g_clear_pointer (&self->draft, lw_draft_remove);
  set_snapshot (self->kind, &self->drafted, (Snapshot){ 0 });
  self->is_draft_due = FALSE;
}

static void
finish_closing (LwDocumentSaver *self, gboolean keeps_draft)
{
  if (keeps_draft)
    g_clear_pointer (&self->draft, lw_draft_release);
  else
    remove_draft (self);

  g_signal_emit_by_name (self, "closed");
}

/* Does whatever brings the disk nearer to the document. */
static void
start_next_write (LwDocumentSaver *self)
{
  gboolean is_behind = !is_present (self, self->drafted);
  gboolean needs_draft = lw_document_saver_is_modified (self)
                         && !(self->is_closed && is_present (self, self->discarded));

  if (self->job != NULL)
    return;

  if (self->saves.length > 0)
    start (self, g_queue_pop_head (&self->saves));
  else if (needs_draft && is_behind && self->is_draft_due)
    start_draft (self);
  else if (self->is_closed)
    finish_closing (self, needs_draft);
  else if (!needs_draft)
    remove_draft (self);
  else if (is_behind && self->draft_timer == 0)
    self->draft_timer = g_timeout_add_once (DRAFT_DELAY_MS, on_draft_due, self);
}

void
lw_document_saver_save (LwDocumentSaver *self, const char *path, gboolean replaces)
{
  Job *job = job_new (self, path);

  job->spares_others = !replaces;
  g_queue_push_tail (&self->saves, job);
  start_next_write (self);
  g_signal_emit_by_name (self, "changed");
}

void
lw_document_saver_set_discarded (LwDocumentSaver *self, gboolean is_discarded)
{
  set_snapshot (self->kind, &self->discarded, is_discarded ? self->present : (Snapshot){ 0 });
}

void
lw_document_saver_close (LwDocumentSaver *self)
{
  lw_document_saver_check_project (self);
  g_clear_handle_id (&self->draft_timer, g_source_remove);
  self->is_closed = TRUE;
  self->is_draft_due = TRUE;
  start_next_write (self);
}

/* State */

void
lw_document_saver_set_document (LwDocumentSaver *self, gconstpointer document, gboolean is_imported)
{
  set_snapshot (self->kind, &self->present,
                (Snapshot){ (gpointer) document, self->present.n_export_changes });
  self->is_imported = is_imported;
  start_next_write (self);
}

void
lw_document_saver_set_project (LwDocumentSaver *self,
                               const char *path,
                               const LwFileVersion *version,
                               gconstpointer document)
{
  g_hash_table_remove_all (self->exports);
  set_snapshot (self->kind, &self->saved,
                (Snapshot){ (gpointer) document, self->present.n_export_changes });
  set_snapshot (self->kind, &self->drafted,
                (Snapshot){ 0 }); /* since a draft names its project's version */
  set_project_path (self, path);
  self->base = *version;
  look_at_project (self);
}

/* A save that is under way looks for itself, when it ends. */
void
lw_document_saver_check_project (LwDocumentSaver *self)
{
  if (lw_document_saver_is_saving (self) || !look_at_project (self))
    return;

  start_next_write (self);
  g_signal_emit_by_name (self, "changed");
}

LwFileState
lw_document_saver_get_project_state (LwDocumentSaver *self)
{
  return self->project_state;
}

void
lw_document_saver_set_export (LwDocumentSaver *self, const char *id, const LwSettings *settings)
{
  const LwSettings *old = lw_document_saver_get_export (self, id);

  if (old != NULL && lw_settings_equal (old, settings))
    return;

  g_hash_table_insert (self->exports, (gpointer) g_intern_string (id), lw_settings_copy (settings));
  self->present.n_export_changes += self->kind->get_exports != NULL;
  start_next_write (self);
  g_signal_emit_by_name (self, "changed");
}

const LwSettings *
lw_document_saver_get_export (LwDocumentSaver *self, const char *id)
{
  const LwSettings *settings = g_hash_table_lookup (self->exports, id);

  if (settings != NULL || self->kind->get_exports == NULL)
    return settings;

  return g_hash_table_lookup (self->kind->get_exports (self->present.document), id);
}

const char *
lw_document_saver_get_suffix (LwDocumentSaver *self)
{
  return self->kind->suffix;
}

const char *
lw_document_saver_get_project_path (LwDocumentSaver *self)
{
  return self->project_path;
}

const char *
lw_document_saver_get_path (LwDocumentSaver *self)
{
  return self->project_path != NULL ? self->project_path
                                    : self->kind->get_namesake (self->present.document);
}

char *
lw_document_saver_dup_name (LwDocumentSaver *self)
{
  const char *path = lw_document_saver_get_path (self);

  return path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled"));
}

gboolean
lw_document_saver_has_unsaved_edits (LwDocumentSaver *self)
{
  return self->project_path != NULL ? !is_present (self, self->saved) : !self->is_imported;
}

gboolean
lw_document_saver_is_modified (LwDocumentSaver *self)
{
  return lw_document_saver_has_unsaved_edits (self) || self->project_state != LW_FILE_SAME;
}

gboolean
lw_document_saver_is_saving (LwDocumentSaver *self)
{
  return self->saves.length > 0 || (self->job != NULL && !self->job->is_draft);
}

static void
lw_document_saver_finalize (GObject *object)
{
  LwDocumentSaver *self = LW_DOCUMENT_SAVER (object);

  g_clear_pointer (&self->present.document, self->kind->unref);
  g_clear_pointer (&self->saved.document, self->kind->unref);
  g_clear_pointer (&self->drafted.document, self->kind->unref);
  g_clear_pointer (&self->discarded.document, self->kind->unref);
  g_hash_table_unref (self->exports);
  g_free (self->project_path);

  G_OBJECT_CLASS (lw_document_saver_parent_class)->finalize (object);
}

static void
lw_document_saver_class_init (LwDocumentSaverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_document_saver_finalize;

  g_signal_new ("save-ended", LW_TYPE_DOCUMENT_SAVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
  g_signal_new ("draft-failed", LW_TYPE_DOCUMENT_SAVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("changed", LW_TYPE_DOCUMENT_SAVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("closed", LW_TYPE_DOCUMENT_SAVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_document_saver_init (LwDocumentSaver *self)
{
  self->exports = new_exports ();
}

LwDocumentSaver *
lw_document_saver_new (const LwWorkKind *kind, LwDraft *draft)
{
  LwDocumentSaver *self = g_object_new (LW_TYPE_DOCUMENT_SAVER, NULL);

  self->kind = kind;
  self->draft = draft;
  if (draft != NULL)
    {
      self->project_path = g_strdup (draft->project_path);
      self->base = draft->base;
      look_at_project (self);
    }

  return self;
}
