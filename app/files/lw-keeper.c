#include "files/lw-keeper.h"

#include "files/lw-project-file.h"
#include "lw-task.h"
#include "model/lw-i18n.h"

#define DRAFT_DELAY_MS 1500

/* The document, and its export settings, at one moment. */
typedef struct
{
  LwDocument *document; /* nullable */
  guint n_export_changes;
} Version;

typedef struct
{
  Version version;
  LwDocument *snapshot; /* with the export settings */
  char *project_path;
  char *name; /* only of a draft */
  gboolean is_draft;
  LwDraft *draft; /* lent by the keeper, or made here */
} Job;

struct _LwKeeper
{
  GObject parent_instance;

  Version present;
  Version saved;
  Version drafted;
  Version discarded;
  gboolean is_imported;
  GHashTable *exports; /* from an interned id to LwSettings */
  char *project_path;

  GQueue saves; /* of Job, that wait for the one that runs */
  Job *job;     /* that runs */

  LwDraft *draft;
  guint draft_timer;
  gboolean is_draft_due;
  gboolean has_draft_failed;
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (LwKeeper, lw_keeper, G_TYPE_OBJECT)

static void
set_version (Version *self, Version other)
{
  g_autoptr (LwDocument) old = self->document;

  *self = other;
  if (self->document != NULL)
    lw_document_ref (self->document);
}

static gboolean
is_present (LwKeeper *self, Version version)
{
  return version.document == self->present.document
         && version.n_export_changes == self->present.n_export_changes;
}

static void
set_project_path (LwKeeper *self, const char *path)
{
  g_autofree char *old = self->project_path;

  self->project_path = g_strdup (path);
}

/* Writing */

static Job *
job_new (LwKeeper *keeper, const char *project_path)
{
  Job *self = g_new0 (Job, 1);

  set_version (&self->version, keeper->present);
  self->snapshot = lw_document_copy (keeper->present.document);
  self->project_path = g_strdup (project_path);
  lw_document_set_exports (self->snapshot, keeper->exports);

  return self;
}

static void
job_free (Job *self)
{
  lw_document_unref (self->version.document);
  lw_document_unref (self->snapshot);
  g_free (self->project_path);
  g_free (self->name);
  g_free (self);
}

static gboolean
write_draft (Job *job, GError **error)
{
  if (job->draft == NULL)
    job->draft = lw_draft_create (error);

  return job->draft != NULL
         && lw_draft_write (job->draft, job->snapshot, job->project_path, job->name, error);
}

static void
write_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (job->is_draft ? write_draft (job, &error)
                    : lw_project_file_write (job->snapshot, job->project_path, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
end_draft (LwKeeper *self, const Job *job, const GError *error)
{
  gboolean is_news = error != NULL && !self->has_draft_failed;

  self->draft = job->draft;
  self->has_draft_failed = error != NULL;
  if (error == NULL)
    set_version (&self->drafted, job->version);
  if (is_news)
    g_signal_emit_by_name (self, "draft-failed", error->message);
}

static void
end_save (LwKeeper *self, const Job *job, const GError *error)
{
  if (error == NULL)
    {
      set_version (&self->saved, job->version);
      set_version (&self->drafted, (Version){ 0 }); /* since a draft names its project */
      set_project_path (self, job->project_path);
    }

  g_signal_emit_by_name (self, "save-ended", job->project_path,
                         error != NULL ? error->message : NULL);
}

static void go_on (LwKeeper *self);

static void
on_written (GObject *object, GAsyncResult *result, gpointer data)
{
  LwKeeper *self = LW_KEEPER (object);
  Job *job = g_steal_pointer (&self->job);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  (job->is_draft ? end_draft : end_save) (self, job, error);
  job_free (job);

  go_on (self);
  g_application_release (g_application_get_default ());
}

static void
start (LwKeeper *self, Job *job)
{
  g_autoptr (GTask) task = lw_task_new (self, NULL, on_written);

  self->job = job;
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, write_thread);
}

static void
start_draft (LwKeeper *self)
{
  Job *job = job_new (self, self->project_path);

  job->is_draft = TRUE;
  job->name = lw_keeper_dup_name (self);
  job->draft = self->draft;
  self->is_draft_due = FALSE;
  start (self, job);
}

static void
on_draft_due (gpointer data)
{
  LwKeeper *self = data;

  self->draft_timer = 0;
  self->is_draft_due = TRUE;
  go_on (self);
}

static void
remove_draft (LwKeeper *self)
{
  g_clear_handle_id (&self->draft_timer, g_source_remove);
  g_clear_pointer (&self->draft, lw_draft_remove);
  set_version (&self->drafted, (Version){ 0 });
  self->is_draft_due = FALSE;
}

/* Does whatever brings the disk nearer to the document. */
static void
go_on (LwKeeper *self)
{
  gboolean is_behind = !is_present (self, self->drafted);

  if (self->job != NULL)
    return;

  if (self->saves.length > 0)
    start (self, g_queue_pop_head (&self->saves));
  else if (!lw_keeper_is_modified (self) || (self->is_closed && is_present (self, self->discarded)))
    remove_draft (self);
  else if (is_behind && self->is_draft_due)
    start_draft (self);
  else if (self->is_closed)
    {
      g_clear_pointer (&self->draft, lw_draft_release);
      g_signal_emit_by_name (self, "draft-left");
    }
  else if (is_behind && self->draft_timer == 0)
    self->draft_timer = g_timeout_add_once (DRAFT_DELAY_MS, on_draft_due, self);
}

void
lw_keeper_save (LwKeeper *self, const char *path)
{
  g_queue_push_tail (&self->saves, job_new (self, path));
  go_on (self);
}

void
lw_keeper_discard (LwKeeper *self)
{
  set_version (&self->discarded, self->present);
}

void
lw_keeper_close (LwKeeper *self)
{
  g_clear_handle_id (&self->draft_timer, g_source_remove);
  self->is_closed = TRUE;
  self->is_draft_due = TRUE;
  go_on (self);
  g_object_unref (self);
}

/* State */

void
lw_keeper_set_document (LwKeeper *self, const LwDocument *document, gboolean is_imported)
{
  set_version (&self->present,
               (Version){ (LwDocument *) document, self->present.n_export_changes });
  self->is_imported = is_imported;
  go_on (self);
}

void
lw_keeper_set_project (LwKeeper *self, const char *path, const LwDocument *document)
{
  g_hash_table_remove_all (self->exports);
  set_version (&self->saved, (Version){ (LwDocument *) document, self->present.n_export_changes });
  set_project_path (self, path);
}

void
lw_keeper_mark_unsaved (LwKeeper *self)
{
  set_version (&self->saved, (Version){ 0 });
  go_on (self);
}

static gboolean
are_equal (const LwSettings *first, const LwSettings *second)
{
  for (guint i = 0; i < lw_settings_get_n_options (first); i++)
    {
      const char *name = lw_settings_get_option (first, i)->name;

      if (g_strcmp0 (lw_settings_get (first, name), lw_settings_get (second, name)) != 0)
        return FALSE;
    }

  return TRUE;
}

void
lw_keeper_set_export (LwKeeper *self, const char *id, const LwSettings *settings)
{
  const LwSettings *old = lw_keeper_get_export (self, id);

  if (old != NULL && are_equal (old, settings))
    return;

  g_hash_table_insert (self->exports, (gpointer) g_intern_string (id), lw_settings_copy (settings));
  self->present.n_export_changes++;
  go_on (self);
}

const LwSettings *
lw_keeper_get_export (LwKeeper *self, const char *id)
{
  const LwSettings *settings = g_hash_table_lookup (self->exports, id);

  return settings != NULL ? settings : g_hash_table_lookup (self->present.document->exports, id);
}

const char *
lw_keeper_get_project_path (LwKeeper *self)
{
  return self->project_path;
}

const char *
lw_keeper_get_path (LwKeeper *self)
{
  const LwDocument *document = self->present.document;

  if (self->project_path != NULL)
    return self->project_path;

  return document->path != NULL ? document->path : document->sound_path;
}

char *
lw_keeper_dup_name (LwKeeper *self)
{
  const char *path = lw_keeper_get_path (self);

  return path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled"));
}

gboolean
lw_keeper_is_modified (LwKeeper *self)
{
  return self->project_path != NULL ? !is_present (self, self->saved) : !self->is_imported;
}

gboolean
lw_keeper_is_saving (LwKeeper *self)
{
  return self->saves.length > 0 || (self->job != NULL && !self->job->is_draft);
}

static void
lw_keeper_finalize (GObject *object)
{
  LwKeeper *self = LW_KEEPER (object);

  g_clear_pointer (&self->present.document, lw_document_unref);
  g_clear_pointer (&self->saved.document, lw_document_unref);
  g_clear_pointer (&self->drafted.document, lw_document_unref);
  g_clear_pointer (&self->discarded.document, lw_document_unref);
  g_hash_table_unref (self->exports);
  g_free (self->project_path);

  G_OBJECT_CLASS (lw_keeper_parent_class)->finalize (object);
}

static void
lw_keeper_class_init (LwKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_keeper_finalize;

  g_signal_new ("save-ended", LW_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_STRING, G_TYPE_STRING);
  g_signal_new ("draft-failed", LW_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
  g_signal_new ("draft-left", LW_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
lw_keeper_init (LwKeeper *self)
{
  self->exports =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) lw_settings_free);
}

LwKeeper *
lw_keeper_new (LwDraft *draft)
{
  LwKeeper *self = g_object_new (LW_TYPE_KEEPER, NULL);

  self->draft = draft;
  self->project_path = draft != NULL ? g_strdup (draft->project_path) : NULL;

  return self;
}
