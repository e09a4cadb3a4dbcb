#include "dialogs/lw-choosers.h"
#include "dialogs/lw-export-dialog.h"
#include "lw-demo.h"
#include "lw-window-private.h"
#include "model/lw-i18n.h"

#define ZOOM_STEP 1.6

/* A file beside which choosers start. The demo's own folder is of no use to anyone. */
static const char *
get_nearby_file (LwWindow *self)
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
  lw_choose_inputs (data, _ ("Open"), get_nearby_file (data), on_open_chosen);
}

static void
activate_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_inputs (data, _ ("Add"), get_nearby_file (data), on_add_chosen);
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

static void
on_exported (LwExportDialog *dialog, const char *path, LwNotes *notes, LwWindow *self)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Exported “%s”"), name);

  g_hash_table_insert (self->export_settings, (gpointer) lw_export_dialog_get_format (dialog),
                       lw_settings_copy (lw_export_dialog_get_settings (dialog)));
  g_free (self->last_export);
  self->last_export = g_strdup (path);

  lw_session_set_export_notes (self->session, notes);
  _lw_window_toast (self, text, notes->len > 0);
}

static void
activate_export (GSimpleAction *action, GVariant *id, gpointer data)
{
  LwWindow *self = data;
  g_autoptr (GError) error = NULL;
  const LwFormat *format = lw_format_find_writer (g_variant_get_string (id, NULL), &error);
  LwExportDialog *dialog;

  if (format == NULL)
    {
      lw_show_error (data, _ ("Could Not Export"), error->message);
      return;
    }

  if (!g_hash_table_contains (self->export_settings, format))
    g_hash_table_insert (self->export_settings, (gpointer) format,
                         lw_settings_new (format->write_options));

  dialog = lw_export_dialog_new (
    data, lw_session_get_document (self->session), lw_session_get_sound (self->session), format,
    g_hash_table_lookup (self->export_settings, format),
    self->last_export != NULL ? self->last_export : get_nearby_file (self));
  g_signal_connect_object (dialog, "exported", G_CALLBACK (on_exported), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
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
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  for (char **name = names; *name != NULL; name++)
    {
      gboolean is_enabled =
        inputs != NULL || g_str_equal (*name, "open") || g_str_equal (*name, "cancel");

      if (g_str_equal (*name, "export") || g_str_equal (*name, "crop"))
        is_enabled = inputs != NULL && inputs->sources->len > 0;
      if (g_str_equal (*name, "take-neutral"))
        is_enabled = inputs != NULL && lw_session_get_document (self->session)->channels->len > 0;
      g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), *name)), is_enabled);
    }
}

static void
fill_export_menu (GMenu *menu)
{
  static const char *const headings[LW_N_FORMAT_GROUPS] = {
    [LW_FORMAT_ENGINE] = N_ ("Engines"),
    [LW_FORMAT_CUES] = N_ ("Mouth Cues"),
    [LW_FORMAT_CURVES] = N_ ("Curves"),
  };

  for (LwFormatGroup group = 0; group < LW_N_FORMAT_GROUPS; group++)
    {
      g_autoptr (GMenu) section = g_menu_new ();

      for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
        {
          g_autofree char *label = g_strconcat (_ ((*format)->label), "…", NULL);
          g_autofree char *action = g_strconcat ("win.export::", (*format)->id, NULL);

          if ((*format)->write != NULL && (*format)->group == group)
            g_menu_append (section, label, action);
        }

      g_menu_append_section (menu, _ (headings[group]), G_MENU_MODEL (section));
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
    { "export", activate_export, "s" },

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
  fill_export_menu (self->export_menu);
  add_plain_keys (self);
  _lw_window_update_actions (self);
}
