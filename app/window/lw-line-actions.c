/* The Lines menu. */

#include "dialogs/lw-option-control.h"
#include "lines/lw-columns-dialog.h"
#include "lines/lw-text-question.h"
#include "lw-actions.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"

#define ARRIVAL_KEY "lw-arrival"

/* What is to happen once a line's page is in view. */
typedef struct
{
  double time;
  gboolean plays;
} Arrival;

static LwOpenEpisode *
get_episode (LwWindow *window)
{
  return lw_workspace_get_episode (lw_window_get_workspace (window));
}

static LwOpenLine *
get_line (LwWindow *window)
{
  return get_episode (window) != NULL ? lw_open_episode_get_active (get_episode (window)) : NULL;
}

static LwOpenLine *
get_neighbour (LwWindow *window, int offset)
{
  return lw_line_order_get_neighbour (lw_line_list_get_order (lw_window_get_line_list (window)),
                                      offset);
}

static gboolean
is_on (LwWindow *window, const char *toggle)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), toggle);

  return g_variant_get_boolean (state);
}

static void
show_state (LwWindow *window, const char *toggle, gboolean state)
{
  g_simple_action_set_state (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), toggle)),
    g_variant_new_boolean (state));
}

/* Moving */

static void
seek_on_arrival (LwWindow *window)
{
  g_autofree Arrival *arrival = NULL;

  if (lw_window_get_line (window) == NULL || lw_window_get_line (window) != get_line (window))
    return;

  arrival = g_object_steal_data (G_OBJECT (window), ARRIVAL_KEY);
  if (arrival == NULL)
    return;

  g_action_group_activate_action (G_ACTION_GROUP (window), "seek",
                                  g_variant_new_double (arrival->time));
  if (arrival->plays)
    lw_player_play (lw_window_get_player (window));
}

static void
plan_arrival (LwWindow *window, Arrival arrival)
{
  g_object_set_data_full (G_OBJECT (window), ARRIVAL_KEY, g_memdup2 (&arrival, sizeof arrival),
                          g_free);
  seek_on_arrival (window);
}

static void
on_line_changed (LwWindow *window)
{
  g_object_set_data (G_OBJECT (window), ARRIVAL_KEY, NULL);
  if (is_on (window, "play-each-line"))
    plan_arrival (window, (Arrival){ .plays = TRUE });
}

static void
go_to (LwWindow *window, LwOpenLine *line)
{
  lw_option_control_finish_typing (GTK_WINDOW (window));
  lw_open_episode_set_active (get_episode (window), line);
}

static gboolean
go_to_id (LwWindow *window, const char *id)
{
  LwOpenLine *line = lw_open_episode_find_line (get_episode (window), id);
  g_autofree char *text = g_strdup_printf (_ ("There is no line “%s”"), id);

  if (line != NULL)
    go_to (window, line);
  else
    lw_window_toast (window, text, FALSE);

  return line != NULL;
}

static void
activate_step (GSimpleAction *action, GVariant *offset, gpointer data)
{
  LwOpenLine *line = get_neighbour (data, g_variant_get_int32 (offset));

  if (line != NULL)
    go_to (data, line);
}

static void
activate_show (GSimpleAction *action, GVariant *id, gpointer data)
{
  go_to_id (data, g_variant_get_string (id, NULL));
}

static void
activate_show_at (GSimpleAction *action, GVariant *place, gpointer data)
{
  const char *id;
  double time;

  g_variant_get (place, "(&sd)", &id, &time);
  if (go_to_id (data, id))
    plan_arrival (data, (Arrival){ .time = time });
}

static void
activate_play (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  plan_arrival (data, (Arrival){ .plays = TRUE });
}

static void
activate_find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_line_list_begin_search (lw_window_get_line_list (data));
}

static void
change_order (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  if (get_episode (data) != NULL)
    lw_line_list_sort (lw_window_get_line_list (data), g_variant_get_boolean (state));
}

/* Changing a line */

static void
activate_approve (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwOpenLine *next = get_neighbour (data, 1);

  lw_option_control_finish_typing (data);
  lw_open_episode_set_approved (get_episode (data), get_line (data), TRUE);
  if (next != NULL)
    go_to (data, next);
}

static void
activate_unapprove (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_open_episode_set_approved (get_episode (data), get_line (data), FALSE);
}

static void
activate_set_text (GSimpleAction *action, GVariant *text, gpointer data)
{
  lw_open_episode_set_text (get_episode (data), get_line (data), g_variant_get_string (text, NULL));
}

static void
activate_ask_text (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_player_pause (lw_window_get_player (data));
  lw_ask_for_line_text (data, lw_window_get_workspace (data));
}

static void
change_line_only (GSimpleAction *action, GVariant *state, gpointer data)
{
  lw_option_control_finish_typing (data);
  if (get_episode (data) != NULL)
    g_object_set (get_episode (data), "line-only", g_variant_get_boolean (state), NULL);
}

static void
activate_reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_open_episode_reset_overrides (get_episode (data), NULL);
}

/* The whole episode */

static void
change_analysing (GSimpleAction *action, GVariant *state, gpointer data)
{
  if (get_episode (data) != NULL)
    g_object_set (get_episode (data), "analysing", g_variant_get_boolean (state), NULL);
}

static void
activate_show_problems (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GPtrArray) problems = lw_open_episode_dup_problems (get_episode (data));

  if (problems->len > 0)
    lw_line_list_show_problems (lw_window_get_line_list (data));
  else
    lw_window_toast (data, _ ("There are no problems"), FALSE);
}

static void
activate_choose_columns (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_columns_dialog_show_for_episode (data, lw_window_get_workspace (data));
}

static void
activate_reread (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_workspace_reread_sheet (lw_window_get_workspace (data), NULL);
}

static const GActionEntry entries[] = {
  { "step-line", activate_step, "i" },
  { "show-line", activate_show, "s" },
  { "show-line-at", activate_show_at, "(sd)" },
  { "play-line", activate_play },
  { "play-each-line", NULL, NULL, "false" },
  { "find-line", activate_find },
  { "worst-first", NULL, NULL, "false", change_order },
  { "approve-line", activate_approve },
  { "unapprove-line", activate_unapprove },
  { "set-line-text", activate_set_text, "s" },
  { "ask-line-text", activate_ask_text },
  { "line-only", NULL, NULL, "false", change_line_only },
  { "reset-line", activate_reset },
  { "analyse", NULL, NULL, "true", change_analysing },
  { "show-problems", activate_show_problems },
  { "choose-columns", activate_choose_columns },
  { "reread-sheet", activate_reread },
};

static gboolean
is_action_enabled (LwWindow *window, const char *name)
{
  LwOpenEpisode *episode = get_episode (window);
  LwOpenLine *line = get_line (window);

  if (episode == NULL)
    return FALSE;
  if (g_str_equal (name, "choose-columns"))
    return lw_open_episode_get_episode (episode)->sheet != NULL;
  if (line == NULL)
    return g_str_equal (name, "reread-sheet") || g_str_equal (name, "show-problems");

  /* Only what has been seen can be approved. */
  if (g_str_equal (name, "approve-line"))
    return lw_open_line_get_status (line) >= LW_OPEN_LINE_ANALYSED
           && lw_window_get_line (window) == line;
  if (g_str_equal (name, "unapprove-line"))
    return lw_open_line_get_status (line) == LW_OPEN_LINE_APPROVED;
  if (g_str_equal (name, "reset-line"))
    return lw_open_line_is_overridden (line);

  return TRUE;
}

static void
update_actions (LwWindow *window)
{
  gboolean is_line_only = FALSE;
  gboolean is_analysing = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    lw_action_set_enabled (window, entries[i].name, is_action_enabled (window, entries[i].name));

  if (get_episode (window) != NULL)
    g_object_get (get_episode (window), "line-only", &is_line_only, "analysing", &is_analysing,
                  NULL);
  show_state (window, "line-only", is_line_only);
  show_state (window, "analyse", is_analysing);
}

static void
on_episode_changed (LwWindow *window)
{
  g_object_set_data (G_OBJECT (window), ARRIVAL_KEY, NULL);
  show_state (window, "worst-first", FALSE);
  update_actions (window);
}

void
lw_window_add_line_actions (LwWindow *window)
{
  LwWorkspace *workspace = lw_window_get_workspace (window);
  GSignalGroup *signals = lw_window_get_episode_signals (window);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);

  g_signal_group_connect_swapped (signals, "notify::active", G_CALLBACK (on_line_changed), window);
  g_signal_group_connect_swapped (signals, "notify", G_CALLBACK (update_actions), window);
  g_signal_group_connect_swapped (signals, "changed", G_CALLBACK (update_actions), window);
  g_signal_connect (window, "page-shown", G_CALLBACK (update_actions), NULL);
  g_signal_connect (window, "page-shown", G_CALLBACK (seek_on_arrival), NULL);
  g_signal_connect_object (workspace, "columns-needed",
                           G_CALLBACK (lw_columns_dialog_show_for_sheet), window,
                           G_CONNECT_SWAPPED);
  lw_follow (workspace, "notify::episode", on_episode_changed, window);
}
