/* Reload, and the bar that offers it when a file changes on disk. */

#include "lw-actions.h"
#include "lw-demo.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

/* The project, if there is one, and the imported files. */
static char **
dup_paths (LwWindow *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  const LwInputs *inputs = lw_session_get_inputs (self->session);
  const char *project = lw_session_get_project_path (self->session);

  if (project != NULL)
    g_strv_builder_add (paths, project);
  for (guint i = 0; inputs != NULL && i < inputs->sources->len; i++)
    {
      const LwSource *source = inputs->sources->pdata[i];

      if (source->format != &lw_format_project)
        g_strv_builder_add (paths, source->path);
    }

  return g_strv_builder_end (paths);
}

static void
update_paths (LwWindow *self)
{
  g_auto (GStrv) paths = dup_paths (self);

  lw_watch_set_paths (self->watch, (const char *const *) paths);
  lw_action_set_enabled (self, "reload", paths[0] != NULL);
}

static void
update_bar (LwWindow *self)
{
  g_auto (GStrv) changed = lw_watch_dup_changed (self->watch);
  guint n_more = MAX (g_strv_length (changed), 1) - 1;
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (self->reload_bar, changed[0] != NULL && !lw_demo_owns (changed[0]));
  if (changed[0] == NULL)
    return;

  name = g_filename_display_basename (changed[0]);
  text = n_more == 0 ? g_strdup_printf (_ ("“%s” has changed on disk"), name)
                     : g_strdup_printf (P_ ("“%s” and %u more file have changed on disk",
                                            "“%s” and %u more files have changed on disk", n_more),
                                        name, n_more);
  gtk_label_set_text (self->reload_label, text);
}

static void
activate_reload (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  g_auto (GStrv) changed = lw_watch_dup_changed (self->watch);
  g_auto (GStrv) all = dup_paths (self);

  lw_session_reload (self->session, (const char *const *) (changed[0] != NULL ? changed : all));
}

static void
activate_ignore_changes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  g_auto (GStrv) changed = lw_watch_dup_changed (self->watch);
  const char *project = lw_session_get_project_path (self->session);

  /* The version that the user chose to keep is now only in the window. */
  if (project != NULL && g_strv_contains ((const char *const *) changed, project))
    lw_session_mark_unsaved (self->session);

  lw_watch_accept (self->watch, NULL);
}

void
_lw_window_init_reload (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "reload", activate_reload },
    { "ignore-changes", activate_ignore_changes },
  };

  self->watch = lw_watch_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);

  g_signal_connect_object (self->watch, "changed", G_CALLBACK (update_bar), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "file-used", G_CALLBACK (lw_watch_accept), self->watch,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "sources-changed", G_CALLBACK (update_paths), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "save-ended", G_CALLBACK (update_paths), self,
                           G_CONNECT_SWAPPED);
  update_paths (self);
}
