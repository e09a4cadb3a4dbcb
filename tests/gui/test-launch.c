/* The real program, from its command line to a clean exit. */

#include <gio/gio.h>

#include "lw-application.h"
#include "lw-wait.h"

typedef struct
{
  const char *path;
  const char *argument; /* nullable */
  const char *title;    /* a regular expression */
  gboolean is_edited;
} Launch;

static const Launch launches[] = {
  { "/launch/empty", NULL, "^Lipwright$" },
  { "/launch/demo", "--demo", "^demo.* Lipwright$" },
  { "/launch/file", "demo.csv", "^demo.csv .* Lipwright$" },
  { "/launch/discard", "demo.csv", "^demo.csv .* Lipwright$", TRUE },
};

static void
activate_window (const char *title)
{
  g_autofree char *id = lw_wait_for_x_window (title);

  LW_RUN ("xdotool", "windowactivate", "--sync", id);
}

static void
test_launch (gconstpointer data)
{
  const Launch *launch = data;
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GSubprocess) program = NULL;
  g_autoptr (GError) error = NULL;

  g_subprocess_launcher_set_cwd (
    launcher, g_test_get_filename (G_TEST_DIST, "..", "..", "resources", "demo", NULL));
  program =
    g_subprocess_launcher_spawn (launcher, &error, g_getenv ("LIPWRIGHT"), launch->argument, NULL);
  g_assert_no_error (error);

  activate_window (launch->title);
  if (launch->is_edited)
    LW_RUN ("gdbus", "call", "-e", "-d", LW_APPLICATION_ID, "-o",
            "/org/lipwright/Lipwright/window/1", "-m", "org.gtk.Actions.Activate", "set-recipe",
            "[<('smooth', '0.05')>]", "{}");
  LW_RUN ("xdotool", "key", "--delay", "0", "ctrl+q");
  if (launch->is_edited)
    {
      activate_window ("^Save Changes");
      LW_RUN ("xdotool", "key", "--delay", "0", "alt+d");
    }

  g_subprocess_wait_check (program, NULL, &error);
  g_assert_no_error (error);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (launches); i++)
    g_test_add_data_func (launches[i].path, &launches[i], test_launch);

  return g_test_run ();
}
