#include "lw-wait.h"

#include <gio/gio.h>

#define DEADLINE_SECONDS 60
#define REST_MICROSECONDS 2000

void
lw_wait_step (gint64 began, const char *place, const char *condition)
{
  if (g_get_monotonic_time () - began > DEADLINE_SECONDS * G_TIME_SPAN_SECOND)
    g_error ("%s: waited in vain until %s", place, condition);

  /* Not blocking, since a condition may change without any event in this process. */
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (REST_MICROSECONDS);
}

static void
keep_result_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  *(GAsyncResult **) data = g_object_ref (result);
}

/* Returns whether it succeeded. */
static gboolean
run_program (const char *const *argv, char **output)
{
  /* With the descriptors left alone GLib needs no fork(), which is slow in a sanitized window. */
  const GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_INHERIT_FDS;
  g_autoptr (GError) error = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GSubprocess) program = g_subprocess_newv (argv, flags, &error);
  g_autofree char *command = g_strjoinv (" ", (char **) argv);

  g_assert_no_error (error);
  g_subprocess_communicate_utf8_async (program, NULL, NULL, keep_result_cb, &result);
  for (gint64 began = g_get_monotonic_time (); result == NULL;)
    lw_wait_step (began, command, "it ended");

  g_subprocess_communicate_utf8_finish (program, result, output, NULL, &error);
  g_assert_no_error (error);

  return g_subprocess_get_successful (program);
}

char *
lw_wait_for_program (const char *const *argv)
{
  char *output = NULL;

  if (!run_program (argv, &output))
    g_error ("“%s” failed", g_strjoinv (" ", (char **) argv));

  return output;
}

/* A search also fails if any window goes while it looks through them all. */
static gboolean
find_window (const char *title, char **id)
{
  const char *argv[] = {
    "xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title, NULL
  };

  g_clear_pointer (id, g_free);
  return run_program (argv, id);
}

char *
lw_wait_for_x_window (const char *title)
{
  char *id = NULL;

  LW_WAIT_UNTIL (find_window (title, &id));
  return g_strstrip (id);
}
