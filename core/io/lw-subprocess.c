#include "io/lw-subprocess.h"

char *
lw_subprocess_dup_output (const char *const *argv, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocess) process = g_subprocess_newv (
    argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, error);
  char *output = NULL;

  if (process != NULL
      && !g_subprocess_communicate_utf8 (process, NULL, cancellable, &output, NULL, error))
    g_subprocess_force_exit (process);

  return output;
}
