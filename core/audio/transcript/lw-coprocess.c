#include "audio/transcript/lw-coprocess.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define MAX_IDLE 32
#define MAX_ANSWER_BYTES 1000000
#define PATIENCE_MILLISECONDS 20000

typedef struct
{
  char **argv;
  GPid pid;
  int socket; /* its input and output; unlike a pipe, it can be written to without SIGPIPE */
} Coprocess;

/* Those that no thread is using, the latest first. */
static GQueue idle;
G_LOCK_DEFINE_STATIC (idle);

static void
stop (Coprocess *self)
{
  close (self->socket);
  kill (self->pid, SIGKILL);
  while (waitpid (self->pid, NULL, 0) < 0 && errno == EINTR)
    continue;

  g_strfreev (self->argv);
  g_free (self);
}

static __attribute__ ((destructor)) void
stop_idle (void)
{
  G_LOCK (idle);
  g_queue_clear_full (&idle, (GDestroyNotify) stop);
  G_UNLOCK (idle);
}

static Coprocess *
start (const char *const *argv, GError **error)
{
  /* eSpeak NG would connect to the sound server, or start one, even to stay quiet. */
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "PULSE_SERVER", "", TRUE);
  g_autoptr (GError) cause = NULL;
  Coprocess self = { 0 };
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_PROGRAM, "%s: %s", argv[0], g_strerror (errno));
      return NULL;
    }

  g_spawn_async_with_fds (NULL, (char **) argv, environment,
                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD
                            | G_SPAWN_STDERR_TO_DEV_NULL,
                          NULL, NULL, &self.pid, ends[1], ends[1], -1, &cause);
  close (ends[1]);
  if (cause != NULL)
    {
      close (ends[0]);
      if (g_error_matches (cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        g_set_error (error, LW_ERROR, LW_ERROR_PROGRAM, _ ("%s was not found"), argv[0]);
      else
        g_set_error_literal (error, LW_ERROR, LW_ERROR_PROGRAM, cause->message);
      return NULL;
    }

  self.argv = g_strdupv ((char **) argv);
  self.socket = ends[0];
  return g_memdup2 (&self, sizeof self);
}

static int
compare_argv (gconstpointer coprocess, gconstpointer argv)
{
  return !g_strv_equal ((const char *const *) ((const Coprocess *) coprocess)->argv, argv);
}

static Coprocess *
take_idle (const char *const *argv)
{
  Coprocess *self;
  GList *link;

  G_LOCK (idle);
  link = g_queue_find_custom (&idle, argv, compare_argv);
  self = link != NULL ? link->data : NULL;
  g_queue_remove (&idle, self);
  G_UNLOCK (idle);

  return self;
}

static void
keep_idle (Coprocess *self)
{
  G_LOCK (idle);
  g_queue_push_head (&idle, self);
  if (idle.length > MAX_IDLE)
    stop (g_queue_pop_tail (&idle));
  G_UNLOCK (idle);
}

static gboolean
wait_for_output (Coprocess *self, GCancellable *cancellable)
{
  GPollFD fds[2] = { { self->socket, G_IO_IN } };
  gboolean can_cancel = g_cancellable_make_pollfd (cancellable, &fds[1]);

  while (g_poll (fds, can_cancel ? 2 : 1, PATIENCE_MILLISECONDS) < 0 && errno == EINTR)
    continue;
  if (can_cancel)
    g_cancellable_release_fd (cancellable);

  return fds[0].revents != 0;
}

static char *
exchange (Coprocess *self, const char *question, const char *terminator, GCancellable *cancellable)
{
  g_autoptr (GString) answer = g_string_new (NULL);
  gssize length = (gssize) strlen (question);

  if (send (self->socket, question, length, MSG_NOSIGNAL | MSG_DONTWAIT) != length)
    return NULL;

  while (!g_str_has_suffix (answer->str, terminator))
    {
      char buffer[4096];

      if (answer->len > MAX_ANSWER_BYTES || !wait_for_output (self, cancellable)
          || (length = read (self->socket, buffer, sizeof buffer)) <= 0)
        return NULL;
      g_string_append_len (answer, buffer, length);
    }

  return g_utf8_make_valid (answer->str, (gssize) (answer->len - strlen (terminator)));
}

/* Takes @self. One that has failed is out of step, and so of no more use. */
static char *
ask (Coprocess *self, const char *question, const char *terminator, GCancellable *cancellable)
{
  char *answer = exchange (self, question, terminator, cancellable);

  (answer != NULL ? keep_idle : stop) (self);
  return answer;
}

char *
lw_coprocess_ask (const char *const *argv,
                  const char *question,
                  const char *terminator,
                  GCancellable *cancellable,
                  GError **error)
{
  Coprocess *self = take_idle (argv);
  char *answer = self != NULL ? ask (self, question, terminator, cancellable) : NULL;

  /* One that was kept may have been killed meanwhile, so only a new one's failure counts. */
  if (answer != NULL || g_cancellable_set_error_if_cancelled (cancellable, error)
      || (self = start (argv, error)) == NULL)
    return answer;

  answer = ask (self, question, terminator, cancellable);
  if (answer == NULL && !g_cancellable_set_error_if_cancelled (cancellable, error))
    g_set_error (error, LW_ERROR, LW_ERROR_PROGRAM, _ ("%s gave no answer"), argv[0]);

  return answer;
}
