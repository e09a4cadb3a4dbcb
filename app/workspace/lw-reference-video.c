#include "workspace/lw-reference-video.h"

#include "files/lw-watch.h"
#include "jobs/lw-find-sound.h"
#include "lw-task.h"

#define PROGRESS_MS 50

/* The files that may be the video, in order. Each is nullable. */
typedef struct
{
  char *linked;
  char *sound;
  char *capture;
} Sources;

/* Shared with the thread. */
typedef struct
{
  Sources sources;
  LwVideoProxy *proxy;
  char *path; /* of the video, once it is found; atomic */
} Job;

struct _LwReferenceVideo
{
  GObject parent_instance;

  Job *job; /* nullable */
  double sound_offset;
  char *problem;
  GCancellable *loading;
  guint progress_source;
  LwWatch *watch;
};

G_DEFINE_FINAL_TYPE (LwReferenceVideo, lw_reference_video, G_TYPE_OBJECT)

static Job *
job_new (const Sources *sources)
{
  Job *self = g_atomic_rc_box_new0 (Job);

  self->sources =
    (Sources){ g_strdup (sources->linked), g_strdup (sources->sound), g_strdup (sources->capture) };
  self->proxy = lw_video_proxy_new (LW_VIDEO_PROXY_MAX_BYTES);

  return self;
}

static void
job_clear (gpointer data)
{
  Job *self = data;

  g_free (self->sources.linked);
  g_free (self->sources.sound);
  g_free (self->sources.capture);
  g_free (self->path);
  lw_video_proxy_unref (self->proxy);
}

static void
job_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, job_clear);
}

/* Without ffmpeg only its name tells a video, whose pane then says what is missing. */
static gboolean
has_pictures (const char *path, LwVideoFile *file, GCancellable *cancellable)
{
  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;

  return lw_video_file_probe (file, path, cancellable, NULL) ? file->has_pictures
                                                             : lw_video_has_suffix (path);
}

/* Leaves @file without pictures if the video is yet to be probed. */
static char *
find_video (const Sources *sources, LwVideoFile *file, GCancellable *cancellable)
{
  g_autofree char *beside = NULL;

  if (sources->linked != NULL)
    return g_strdup (sources->linked);
  if (has_pictures (sources->sound, file, cancellable))
    return g_strdup (sources->sound);
  if (sources->capture == NULL)
    return NULL;

  /* A project has a name of its own, but its sound may still have the take's. */
  beside = lw_find_video (sources->capture);
  if (beside == NULL && sources->sound != NULL)
    beside = lw_find_video (sources->sound);

  return has_pictures (beside, file, cancellable) ? g_steal_pointer (&beside) : NULL;
}

static void
load_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  LwVideoFile file = { 0 };
  char *path = find_video (&job->sources, &file, cancellable);
  GError *error = NULL;

  g_atomic_pointer_set (&job->path, path);
  if (path == NULL
      || ((file.has_pictures || lw_video_file_probe (&file, path, cancellable, &error))
          && lw_video_proxy_fill (job->proxy, path, &file, cancellable, &error)))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  LwReferenceVideo *self = LW_REFERENCE_VIDEO (object);
  g_autoptr (GError) error = NULL;

  if (!lw_task_finish (&self->loading, result))
    return;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    self->problem = g_utf8_make_valid (error->message, -1);

  lw_watch_set_paths (self->watch, (const char *[]){ self->job->path, NULL });
  lw_watch_accept (self->watch, NULL);
  g_signal_emit_by_name (self, "changed");
}

static gboolean
on_progress (gpointer self)
{
  g_signal_emit_by_name (self, "changed");
  return G_SOURCE_CONTINUE;
}

/* Takes @job, which is nullable. */
static void
set_job (LwReferenceVideo *self, Job *job)
{
  lw_task_stop (&self->loading);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->problem, g_free);
  g_clear_pointer (&self->job, job_unref);
  lw_watch_set_paths (self->watch, (const char *[]){ NULL });

  self->job = job;
  if (job != NULL)
    {
      lw_task_start (&self->loading, self, load_thread, g_atomic_rc_box_acquire (job), job_unref,
                     on_loaded);
      self->progress_source = g_timeout_add (PROGRESS_MS, on_progress, self);
    }
  g_signal_emit_by_name (self, "changed");
}

static void
on_disk_changed (LwReferenceVideo *self)
{
  g_auto (GStrv) changed = lw_watch_dup_changed (self->watch);

  if (changed[0] != NULL && self->job != NULL)
    set_job (self, job_new (&self->job->sources));
}

static gboolean
is_same (const Sources *first, const Sources *second)
{
  return g_strcmp0 (first->linked, second->linked) == 0
         && g_strcmp0 (first->sound, second->sound) == 0
         && g_strcmp0 (first->capture, second->capture) == 0;
}

void
lw_reference_video_follow (LwReferenceVideo *self, const LwDocument *document)
{
  gboolean is_capture = document->voices->len == 0 && document->channels->len > 0;
  Sources sources = { document->video_path, document->sound_path,
                      is_capture ? document->path : NULL };
  gboolean has_moved = self->sound_offset != document->sound_offset;

  self->sound_offset = document->sound_offset;
  if (self->job == NULL || !is_same (&self->job->sources, &sources))
    set_job (self, job_new (&sources));
  else if (has_moved)
    g_signal_emit_by_name (self, "changed");
}

void
lw_reference_video_pause (LwReferenceVideo *self)
{
  if (self->loading != NULL)
    set_job (self, NULL);
}

gboolean
lw_reference_video_is_loading (LwReferenceVideo *self)
{
  return self->loading != NULL;
}

LwVideoProxy *
lw_reference_video_get_proxy (LwReferenceVideo *self)
{
  return self->job != NULL ? self->job->proxy : NULL;
}

const char *
lw_reference_video_get_problem (LwReferenceVideo *self)
{
  return self->problem;
}

int
lw_reference_video_find_frame (LwReferenceVideo *self, double time)
{
  const char *path = self->job != NULL ? g_atomic_pointer_get (&self->job->path) : NULL;

  if (path == NULL)
    return -1;

  /* A capture's video stays with it when a separate recording is moved against them. */
  if (self->job->sources.capture == NULL || g_strcmp0 (path, self->job->sources.sound) == 0)
    time -= self->sound_offset;

  return lw_video_proxy_find_frame (self->job->proxy, time);
}

static void
lw_reference_video_finalize (GObject *object)
{
  LwReferenceVideo *self = LW_REFERENCE_VIDEO (object);

  g_clear_pointer (&self->job, job_unref);
  g_free (self->problem);
  g_object_unref (self->watch);

  G_OBJECT_CLASS (lw_reference_video_parent_class)->finalize (object);
}

static void
lw_reference_video_class_init (LwReferenceVideoClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_reference_video_finalize;

  g_signal_new ("changed", LW_TYPE_REFERENCE_VIDEO, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_reference_video_init (LwReferenceVideo *self)
{
  self->watch = lw_watch_new ();
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_disk_changed), self,
                           G_CONNECT_SWAPPED);
}

LwReferenceVideo *
lw_reference_video_new (void)
{
  return g_object_new (LW_TYPE_REFERENCE_VIDEO, NULL);
}
