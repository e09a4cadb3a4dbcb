/* One run of ffmpeg writes each JPEG to our file and then lists its time and size. So the times are
 * those of the frames as they are shown, after any edit list, and need no second reading. */

#include "video/lw-video-proxy.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audio/lw-ffmpeg.h"
#include "io/lw-temporaries.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define MAX_FRAMES (1 << 20)
#define TICKS_PER_SECOND 60000
#define PICTURES_FD 3
#define NICENESS 10

/* Matroska rounds times to the millisecond. */
#define TOLERANCE 0.001

/* Giving back the blocks of a larger file takes long enough to notice. */
#define MAX_BYTES_CLOSED_AT_ONCE (64 << 20)

/* ffmpeg has turned the picture upright before the filter sees it. A transport stream's clock
 * starts with the earliest stream that is in use, so a second output uses the sound. */
#define OUTPUT_OPTIONS                                                                             \
  "-map 0:V:0 -vf scale=w='max(2,%d*min(1,dar))':h='max(2,%d/max(1,dar))'"                         \
  ":out_color_matrix=bt601:out_range=pc,setsar=1,format=yuvj420p "                                 \
  "-fps_mode vfr -enc_time_base 1:%d -c:v mjpeg -q:v 5 "                                           \
  "-f tee [f=image2pipe:flush_packets=1]pipe:%d|[f=framecrc:flush_packets=1]pipe:1 "               \
  "-sn -c copy -t 0.1 -f null -"

typedef struct
{
  double time;
  goffset end; /* in the file, where the next begins */
} Frame;

struct LwVideoProxy
{
  goffset max_bytes;
  int fd; /* set before there is any frame */

  GMutex lock; /* of the rest, which only the filling thread changes */
  GArray *frames;
  double aspect;
  gboolean is_whole;
};

LwVideoProxy *
lw_video_proxy_new (goffset max_bytes)
{
  LwVideoProxy *self = g_atomic_rc_box_new0 (LwVideoProxy);

  self->max_bytes = max_bytes;
  self->fd = -1;
  self->frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_mutex_init (&self->lock);

  return self;
}

LwVideoProxy *
lw_video_proxy_ref (LwVideoProxy *self)
{
  return g_atomic_rc_box_acquire (self);
}

static goffset
get_start (const LwVideoProxy *self, guint index)
{
  return index > 0 ? g_array_index (self->frames, Frame, index - 1).end : 0;
}

static gpointer
close_thread (gpointer fd)
{
  close (GPOINTER_TO_INT (fd));
  return NULL;
}

static void
clear_proxy (gpointer data)
{
  LwVideoProxy *self = data;

  if (get_start (self, self->frames->len) > MAX_BYTES_CLOSED_AT_ONCE)
    g_thread_unref (g_thread_new ("close-proxy", close_thread, GINT_TO_POINTER (self->fd)));
  else if (self->fd >= 0)
    close (self->fd);

  g_array_unref (self->frames);
  g_mutex_clear (&self->lock);
}

void
lw_video_proxy_unref (LwVideoProxy *self)
{
  g_atomic_rc_box_release_full (self, clear_proxy);
}

/* Filling */

/* Playing and editing come first. And ffmpeg does not notice that nobody reads its listing, so
 * after a crash it would go on filling the disk. */
static void
set_up_child (gpointer data)
{
  setpriority (PRIO_PROCESS, 0, NICENESS);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *
spawn (LwVideoProxy *self, const char *path, const char *demuxer, GError **error)
{
  g_autofree char *options = g_strdup_printf (OUTPUT_OPTIONS, LW_VIDEO_PROXY_SIZE,
                                              LW_VIDEO_PROXY_SIZE, TICKS_PER_SECOND, PICTURES_FD);
  g_auto (GStrv) argv = lw_ffmpeg_build_command (path, demuxer, options);
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);

  g_subprocess_launcher_take_fd (launcher, fcntl (self->fd, F_DUPFD_CLOEXEC, 0), PICTURES_FD);
  g_subprocess_launcher_set_child_setup (launcher, set_up_child, NULL, NULL);

  return g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, error);
}

/* @line is "#dimensions 0: WIDTHxHEIGHT", another heading, or "0, DTS, PTS, DURATION, SIZE, …". */
static gboolean
take_line (LwVideoProxy *self, const char *line, GError **error)
{
  g_auto (GStrv) fields = g_strsplit_set (line, *line == '#' ? ":x" : ",", -1);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (g_str_has_prefix (line, "#dimensions") && g_strv_length (fields) == 3)
    {
      self->aspect = g_ascii_strtod (fields[1], NULL) / g_ascii_strtod (fields[2], NULL);
    }
  else if (*line != '#' && g_strv_length (fields) > 4)
    {
      Frame frame = { g_ascii_strtod (fields[2], NULL) / TICKS_PER_SECOND,
                      get_start (self, self->frames->len) + g_ascii_strtoll (fields[4], NULL, 10) };
      struct stat status;

      /* ffmpeg also lists a frame that it could not write. */
      if (fstat (self->fd, &status) != 0 || status.st_size < frame.end)
        return lw_fail (error, LW_ERROR_LIMIT,
                        _ ("the disk has no room for the rest of the video"));

      g_array_append_val (self->frames, frame);
    }

  return TRUE;
}

static gboolean
check_limits (const LwVideoProxy *self, GError **error)
{
  g_autofree char *size = NULL;

  if (self->frames->len < MAX_FRAMES && get_start (self, self->frames->len) < self->max_bytes)
    return TRUE;

  size = g_format_size_full (self->max_bytes, G_FORMAT_SIZE_IEC_UNITS);
  return lw_fail (error, LW_ERROR_LIMIT,
                  _ ("the rest of the video is past the limit of %s or a million frames"), size);
}

static gboolean
read_listing (LwVideoProxy *self, GSubprocess *process, GCancellable *cancellable, GError **error)
{
  g_autoptr (GDataInputStream) listing =
    g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));

  while (check_limits (self, error))
    {
      GError *failure = NULL;
      g_autofree char *line = g_data_input_stream_read_line (listing, NULL, cancellable, &failure);

      if (failure != NULL)
        g_propagate_error (error, failure);
      if (line == NULL)
        return failure == NULL;
      if (!take_line (self, line, error))
        return FALSE;
    }

  return FALSE;
}

gboolean
lw_video_proxy_fill (LwVideoProxy *self,
                     const char *path,
                     const LwVideoFile *file,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GSubprocess) process = NULL;
  gboolean has_ended_well;

  g_return_val_if_fail (self->fd < 0, FALSE);

  if (!file->has_pictures)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("this file has no video"));

  self->fd = lw_temporary_open_in_cache (error);
  if (self->fd < 0 || (process = spawn (self, path, file->demuxer, error)) == NULL)
    return FALSE;

  if (!read_listing (self, process, cancellable, error))
    {
      g_subprocess_force_exit (process);
      g_subprocess_wait (process, NULL, NULL);
      return FALSE;
    }

  has_ended_well = g_subprocess_wait_check (process, NULL, NULL);
  if (self->frames->len == 0)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("ffmpeg could not decode this video (%s); it may lack the decoder"),
                    file->codec);
  if (!has_ended_well)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the rest of the video is damaged"));

  g_mutex_lock (&self->lock);
  self->is_whole = TRUE;
  g_mutex_unlock (&self->lock);

  return TRUE;
}

/* Reading */

double
lw_video_proxy_get_aspect (LwVideoProxy *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->frames->len > 0 ? self->aspect : 0;
}

int
lw_video_proxy_find_frame (LwVideoProxy *self, double time)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint next = 0;

  /* A binary search for the first frame that is yet to be shown. */
  for (guint end = self->frames->len; next < end;)
    {
      guint middle = next + (end - next) / 2;

      if (g_array_index (self->frames, Frame, middle).time <= time + TOLERANCE)
        next = middle + 1;
      else
        end = middle;
    }

  return next < self->frames->len || self->is_whole ? MAX ((int) next - 1, 0) : -1;
}

GBytes *
lw_video_proxy_read_frame (LwVideoProxy *self, int index)
{
  g_autofree guint8 *jpeg = NULL;
  goffset start;
  gssize size;

  g_mutex_lock (&self->lock);
  start = get_start (self, index);
  size = get_start (self, index + 1) - start;
  g_mutex_unlock (&self->lock);

  jpeg = g_malloc (size);
  return pread (self->fd, jpeg, size, start) == size
           ? g_bytes_new_take (g_steal_pointer (&jpeg), size)
           : NULL;
}
