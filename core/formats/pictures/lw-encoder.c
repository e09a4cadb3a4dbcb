#include "formats/pictures/lw-encoder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "io/lw-subprocess.h"
#include "io/lw-temporaries.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define SIDE_FD 3
#define RESULT_FD 4

/* How long a send may block before cancelling is looked at again. */
#define PATIENCE_USEC 100000

#define MAX_CAUSE_BYTES 300

struct _LwEncoder
{
  GSubprocess *process;
  GCancellable *cancellable;
  int frames; /* a socket: unlike a pipe, it can be written to without SIGPIPE */
  int side_input;
  int result;
  int messages;
};

char *
lw_encoder_dup_list (GCancellable *cancellable)
{
  const char *const argv[] = { "ffmpeg", "-nostdin", "-encoders", NULL };

  return lw_subprocess_dup_output (argv, cancellable, NULL);
}

/* A line is a space, six flags, a space, the name, and its description. */
gboolean
lw_encoder_list_has (const char *list, const char *name)
{
  g_autofree char *pattern = g_strdup_printf ("^ \\S{6} %s\\s", name);

  return g_regex_match_simple (pattern, list, G_REGEX_MULTILINE, 0);
}

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
fill_file (int fd, GBytes *contents, GError **error)
{
  gsize size = 0;
  const char *data = contents != NULL ? g_bytes_get_data (contents, &size) : NULL;

  for (gsize done = 0; done < size;)
    {
      gssize count = pwrite (fd, data + done, size - done, (off_t) done);

      if (count < 0 && errno != EINTR)
        return fail_with_errno (error);
      done += MAX (count, 0);
    }

  return TRUE;
}

static int
share (int fd)
{
  return fcntl (fd, F_DUPFD_CLOEXEC, RESULT_FD + 1);
}

/* The result is opened by a name, since ffmpeg cannot seek in what it takes for a pipe. */
static gboolean
spawn (LwEncoder *self, const char *options, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autofree char *command =
    g_strdup_printf ("ffmpeg -nostdin -v error -y %s file:/dev/fd/%d", options, RESULT_FD);
  g_auto (GStrv) argv = g_strsplit (command, " ", -1);
  const struct timeval patience = { .tv_usec = PATIENCE_USEC };
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return fail_with_errno (error);

  self->frames = ends[0];
  setsockopt (self->frames, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  g_subprocess_launcher_take_stdin_fd (launcher, ends[1]);
  g_subprocess_launcher_take_stderr_fd (launcher, share (self->messages));
  g_subprocess_launcher_take_fd (launcher, share (self->side_input), SIDE_FD);
  g_subprocess_launcher_take_fd (launcher, share (self->result), RESULT_FD);

  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, error);
  return self->process != NULL;
}

LwEncoder *
lw_encoder_new (const char *options,
                GBytes *side_input,
                const char *folder,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (LwEncoder) self = g_new (LwEncoder, 1);

  *self = (LwEncoder){ .frames = -1, .side_input = -1, .result = -1, .messages = -1 };
  g_set_object (&self->cancellable, cancellable);

  return (self->result = lw_temporary_open_nameless (folder, error)) >= 0
             && (self->messages = lw_temporary_open_nameless (folder, error)) >= 0
             && (self->side_input = lw_temporary_open_nameless (folder, error)) >= 0
             && fill_file (self->side_input, side_input, error) && spawn (self, options, error)
           ? g_steal_pointer (&self)
           : NULL;
}

static void
clear_fd (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

void
lw_encoder_free (LwEncoder *self)
{
  if (self->process != NULL)
    {
      g_subprocess_force_exit (self->process);
      g_subprocess_wait (self->process, NULL, NULL);
    }

  clear_fd (&self->frames);
  clear_fd (&self->side_input);
  clear_fd (&self->result);
  clear_fd (&self->messages);
  g_clear_object (&self->process);
  g_clear_object (&self->cancellable);
  g_free (self);
}

/* The first thing that ffmpeg says is the cause, and the rest follows from it. */
static gboolean
fail_stopped (LwEncoder *self, GError **error)
{
  char text[MAX_CAUSE_BYTES + 1] = "";
  g_autofree char *cause = NULL;

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;

  if (pread (self->messages, text, MAX_CAUSE_BYTES, 0) > 0)
    cause = g_utf8_make_valid (text, (gssize) strcspn (text, "\n"));

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s%s%s",
               _ ("ffmpeg stopped before the video was finished"), cause != NULL ? ": " : "",
               cause != NULL ? cause : "");
  return FALSE;
}

gboolean
lw_encoder_feed (LwEncoder *self, GBytes *frame, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (frame, &size);
  struct stat status;

  for (gsize done = 0; done < size;)
    {
      gssize count = send (self->frames, data + done, size - done, MSG_NOSIGNAL);

      if ((count < 0 && errno != EINTR && errno != EAGAIN)
          || g_cancellable_is_cancelled (self->cancellable))
        return fail_stopped (self, error);
      done += MAX (count, 0);
    }

  return fstat (self->result, &status) != 0 || (guint64) status.st_size <= LW_MAX_EXPORT_BYTES
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ ("the export would pass the limit of 4 GiB; lower its frame rate, or export a part"));
}

GBytes *
lw_encoder_finish (LwEncoder *self, GError **error)
{
  g_autoptr (GMappedFile) file = NULL;
  struct stat messages;

  /* Some versions report a full disk, and still exit as if all were well. */
  clear_fd (&self->frames);
  if (!g_subprocess_wait_check (self->process, self->cancellable, NULL)
      || (fstat (self->messages, &messages) == 0 && messages.st_size > 0))
    {
      fail_stopped (self, error);
      return NULL;
    }

  file = g_mapped_file_new_from_fd (self->result, FALSE, error);
  if (file != NULL && g_mapped_file_get_length (file) > 0)
    return g_mapped_file_get_bytes (file);

  if (file != NULL)
    fail_stopped (self, error);
  return NULL;
}
