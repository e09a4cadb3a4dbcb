#include "lw-application.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "files/lw-lifetime.h"
#include "lw-app-resources.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"
#include "window/lw-window-open.h"

struct _LwApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (LwApplication, lw_application, ADW_TYPE_APPLICATION)

LwWindow *
lw_application_add_window (LwApplication *self)
{
  LwWindow *window = g_object_new (LW_TYPE_WINDOW, "application", self, NULL);

  lw_window_add_file_actions (window);
  lw_window_add_line_actions (window);
  lw_window_add_export_all_actions (window);
  lw_window_add_draft_actions (window);
  lw_window_add_character_actions (window);
  lw_window_add_data_root_actions (window);
  lw_window_add_preference_actions (window);

  return window;
}

static LwWindow *
present_window (gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (window == NULL)
    window = GTK_WINDOW (lw_application_add_window (self));
  gtk_window_present (window);

  return LW_WINDOW (window);
}

static void
activate_open_files (GSimpleAction *action, GVariant *paths, gpointer self)
{
  g_autofree const char **list = g_variant_get_strv (paths, NULL);
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  for (const char **path = list; *path != NULL; path++)
    {
      g_autoptr (GFile) file = g_file_new_for_commandline_arg (*path);

      g_list_store_append (files, file);
    }

  lw_window_open_files (present_window (self), G_LIST_MODEL (files), FALSE);
}

static void
activate_demo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_window_open_demo (present_window (self));
}

static void
activate_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (GTK_WINDOW (present_window (self)), "application-name", "Lipwright",
                         "application-icon", LW_APPLICATION_ID, "version", LW_VERSION, "comments",
                         _ ("A studio for lip-sync and face capture"), "license-type",
                         GTK_LICENSE_MIT_X11, NULL);
}

static void
activate_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window;

  while ((window = gtk_application_get_active_window (self)) != NULL)
    gtk_window_destroy (window);
}

/* Each bake of a long clip frees the curves of the last. Returned to the system, their pages would
 * cost the next bake more to get back than to fill. That bake may run on any thread, so all share
 * one arena, or each would keep a bake's worth of its own. This must come before the threads. */
static void
keep_freed_curves (void)
{
#ifdef __GLIBC__
  mallopt (M_ARENA_MAX, 1);
  mallopt (M_MMAP_THRESHOLD, 16 << 20);
  mallopt (M_TRIM_THRESHOLD, 256 << 20);
#endif
}

static void
lw_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "open-files", activate_open_files, "as" },
    { "demo", activate_demo },
    { "about", activate_about },
    { "quit", activate_quit },
  };
  static const char *const shortcuts[][5] = {
    { "win.open", "<Control>o" },
    { "win.add", "<Control><Shift>o" },
    { "win.save", "<Control>s" },
    { "win.save-as", "<Control><Shift>s" },
    { "win.ask-close", "<Control>w" },
    { "win.ask-quit", "<Control>q" },
    { "win.zoom-in", "<Control>plus", "<Control>equal", "<Control>KP_Add" },
    { "win.zoom-out", "<Control>minus", "<Control>KP_Subtract" },
    { "win.zoom-fit", "<Control>0" },
    { "win.taller-lanes", "<Alt>Down" },
    { "win.shorter-lanes", "<Alt>Up" },
    { "win.fold-curves", "<Control>k" },
    { "win.graph-editor", "<Control>g" },
    { "win.widen-falloff", "<Control>bracketright" },
    { "win.narrow-falloff", "<Control>bracketleft" },
    { "win.filter", "<Control>f" },
    { "win.loop", "<Control>l" },
    { "win.export-again", "<Control>e" },
    { "win.export-all", "<Control><Shift>e" },
    { "win.find-line", "<Control><Shift>f" },
    { "win.ask-line-text", "<Control>t" },
  };

  G_APPLICATION_CLASS (lw_application_parent_class)->startup (application);
  lw_lifetime_quit_on_signals (application);

  gtk_window_set_default_icon_name (LW_APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i][0],
                                           shortcuts[i] + 1);
}

static void
lw_application_activate (GApplication *application)
{
  present_window (application);
}

static void
lw_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_autoptr (GListStore) list = g_list_store_new (G_TYPE_FILE);

  g_list_store_splice (list, 0, 0, (gpointer *) files, n_files);
  lw_window_open_files (present_window (application), G_LIST_MODEL (list), FALSE);
}

static int
lw_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("lipwright %s\n", LW_VERSION);
      return EXIT_SUCCESS;
    }

  if (g_variant_dict_contains (options, "demo") && g_application_register (application, NULL, NULL))
    g_action_group_activate_action (G_ACTION_GROUP (application), "demo", NULL);

  return -1;
}

static void
lw_application_class_init (LwApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = lw_application_startup;
  application_class->activate = lw_application_activate;
  application_class->open = lw_application_open;
  application_class->handle_local_options = lw_application_handle_local_options;

  /* Naming the resources is what links them in from a static library. */
  lw_app_get_resource ();
}

static void
lw_application_init (LwApplication *self)
{
  const GOptionEntry entries[] = {
    { "demo", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Open the built-in demo") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Print the version") },
    { 0 },
  };

  g_application_add_main_option_entries (G_APPLICATION (self), entries);
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
}

LwApplication *
lw_application_new (void)
{
  keep_freed_curves ();

  return g_object_new (LW_TYPE_APPLICATION, "application-id", LW_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
