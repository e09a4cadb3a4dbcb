#include "dialogs/lw-choosers.h"

#include "lw-demo.h"
#include "lw-window-private.h"
#include "model/lw-i18n.h"

#define ZOOM_STEP 1.6

/* The demo's own folder is of no use to anyone. */
const char *
_lw_window_get_nearby_file (LwWindow *self)
{
  return self->shown_path != NULL && !lw_demo_owns (self->shown_path) ? self->shown_path : NULL;
}

static void
on_open_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_session_open (LW_WINDOW (owner)->session, paths, FALSE, NULL);
}

static void
on_add_chosen (GtkWidget *owner, const char *const *paths)
{
  lw_session_open (LW_WINDOW (owner)->session, paths, TRUE, NULL);
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_inputs (data, _ ("Open"), _lw_window_get_nearby_file (data), on_open_chosen);
}

static void
activate_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_inputs (data, _ ("Add"), _lw_window_get_nearby_file (data), on_add_chosen);
}

static void
activate_close (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_session_close (LW_WINDOW (data)->session);
}

static void
activate_cancel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_session_cancel (LW_WINDOW (data)->session);
}

static LwViewport *
get_viewport (LwWindow *self)
{
  return lw_timeline_get_viewport (self->timeline);
}

static void
activate_zoom_in (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_viewport_zoom_on_playhead (get_viewport (data), ZOOM_STEP);
}

static void
activate_zoom_out (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_viewport_zoom_on_playhead (get_viewport (data), 1 / ZOOM_STEP);
}

static void
activate_zoom_fit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_viewport_fit (get_viewport (data));
}

static void
activate_filter (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_timeline_focus_filter (LW_WINDOW (data)->timeline);
}

static void
activate_show_page (GSimpleAction *action, GVariant *id, gpointer data)
{
  lw_inspector_show_page (LW_WINDOW (data)->inspector, g_variant_get_string (id, NULL));
}

static void
change_show_frames (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  lw_viewport_set_shows_frames (get_viewport (data), g_variant_get_boolean (state));
}

static void
change_show_idle (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  lw_timeline_set_shows_idle (LW_WINDOW (data)->timeline, g_variant_get_boolean (state));
}

void
_lw_window_update_actions (LwWindow *self)
{
  const LwInputs *inputs = lw_session_get_inputs (self->session);
  gboolean has_track = inputs != NULL && inputs->sources->len > 0;
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  /* Any other action needs something to be open. */
  const struct
  {
    const char *name;
    gboolean is_enabled;
  } exceptions[] = {
    { "open", TRUE },
    { "cancel", TRUE },
    { "batch", TRUE },
    { "export", has_track },
    { "crop", has_track },
    { "export-again", has_track && self->last_export != NULL },
    { "take-neutral", has_track && lw_session_get_document (self->session)->channels->len > 0 },
  };

  for (char **name = names; *name != NULL; name++)
    {
      gboolean is_enabled = inputs != NULL;

      for (gsize i = 0; i < G_N_ELEMENTS (exceptions); i++)
        if (g_str_equal (*name, exceptions[i].name))
          is_enabled = exceptions[i].is_enabled;
      g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), *name)), is_enabled);
    }
}

/* Plain keys work wherever the focus is, except where they already mean something. */
static gboolean
on_plain_key (GtkWidget *window, GVariant *parameter, gpointer detailed_name)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));
  gboolean moves = strstr (detailed_name, "step") != NULL || strstr (detailed_name, "go-") != NULL;
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  if (focus != NULL
      && (GTK_IS_TEXT (focus) || gtk_widget_get_native (focus) != GTK_NATIVE (window)
          || (moves && GTK_IS_RANGE (focus))))
    return FALSE;

  g_action_parse_detailed_name (detailed_name, &name, &target, NULL);
  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), name))
    return FALSE;

  g_action_group_activate_action (G_ACTION_GROUP (window), name, target);
  return TRUE;
}

static void
add_plain_keys (LwWindow *self)
{
  static const char *const keys[][2] = {
    { "space", "play" },
    { "Left", "step(-1)" },
    { "Right", "step(1)" },
    { "<Shift>Left", "step(-10)" },
    { "<Shift>Right", "step(10)" },
    { "Home", "go-start" },
    { "End", "go-end" },
    { "bracketleft", "loop-start" },
    { "bracketright", "loop-end" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i][0]),
                        gtk_callback_action_new (on_plain_key, (gpointer) keys[i][1], NULL)));

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

void
_lw_window_init_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", activate_open },
    { "add", activate_add },
    { "close", activate_close },
    { "cancel", activate_cancel },

    { "zoom-in", activate_zoom_in },
    { "zoom-out", activate_zoom_out },
    { "zoom-fit", activate_zoom_fit },
    { "filter", activate_filter },
    { "show-page", activate_show_page, "s" },
    { "show-frames", NULL, NULL, "false", change_show_frames },
    { "show-idle", NULL, NULL, "false", change_show_idle },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  _lw_window_init_track_actions (self);
  _lw_window_init_export_actions (self);
  add_plain_keys (self);
  _lw_window_update_actions (self);
}
