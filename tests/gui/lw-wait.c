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

char *
lw_wait_for_program (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GSubprocess) program =
    g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error);
  g_autofree char *command = g_strjoinv (" ", (char **) argv);
  char *output = NULL;

  g_assert_no_error (error);
  g_subprocess_communicate_utf8_async (program, NULL, NULL, keep_result_cb, &result);
  for (gint64 began = g_get_monotonic_time (); result == NULL;)
    lw_wait_step (began, command, "it ended");

  g_subprocess_communicate_utf8_finish (program, result, &output, NULL, &error);
  g_assert_no_error (error);
  if (!g_subprocess_get_successful (program))
    g_error ("“%s” failed", command);

  return output;
}

/* A search also fails if any window goes while it looks through them all. */
static gboolean
find_window (const char *title, char **id)
{
  const char *argv[] = {
    "xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title, NULL
  };
  int status;

  g_clear_pointer (id, g_free);
  return g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, id, NULL,
                       &status, NULL)
         && g_spawn_check_wait_status (status, NULL);
}

char *
lw_wait_for_x_window (const char *title)
{
  char *id = NULL;

  LW_WAIT_UNTIL (find_window (title, &id));
  return g_strstrip (id);
}
