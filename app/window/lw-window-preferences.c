/* What the window remembers, and the preferences that it follows. */

#include "dialogs/lw-preferences-dialog.h"
#include "dialogs/lw-shortcuts-dialog.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"

static void
remember_property (const char *key, gpointer object, const char *property)
{
  g_autoptr (GVariant) saved = g_settings_get_user_value (lw_preferences_get (), key);
  GSettingsBindFlags restore =
    saved != NULL ? G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES : 0;

  g_settings_bind (lw_preferences_get (), key, object, property,
                   G_SETTINGS_BIND_SET | G_SETTINGS_BIND_NO_SENSITIVITY | restore);
}

/* GTK sets this property as the window is constructed, which would undo an earlier binding. */
static void
remember_maximized (LwWindow *window)
{
  remember_property ("window-maximized", window, "maximized");
}

static void
add_toggle (LwWindow *window, const char *key)
{
  g_autoptr (GAction) action = g_settings_create_action (lw_preferences_get (), key);

  g_action_map_add_action (G_ACTION_MAP (window), action);
}

/* Switching frames off returns to the clock, but must not undo a choice of timecode. */
static void
on_frames_toggled (LwWindow *window, const char *action, GVariant *state)
{
  GSettings *preferences = lw_preferences_get ();
  gboolean shows_frames = g_variant_get_boolean (state);

  if (shows_frames != (g_settings_get_enum (preferences, "time-display") == LW_TIME_FRAMES))
    g_settings_set_enum (preferences, "time-display",
                         shows_frames ? LW_TIME_FRAMES : LW_TIME_CLOCK);
}

static void
apply_time_display (LwWindow *window)
{
  LwTimeDisplay display = g_settings_get_enum (lw_preferences_get (), "time-display");

  g_action_group_change_action_state (G_ACTION_GROUP (window), "show-frames",
                                      g_variant_new_boolean (display == LW_TIME_FRAMES));
}

static void
apply_color_scheme (LwWindow *window)
{
  static const AdwColorScheme schemes[] = {
    ADW_COLOR_SCHEME_DEFAULT,
    ADW_COLOR_SCHEME_FORCE_LIGHT,
    ADW_COLOR_SCHEME_FORCE_DARK,
  };

  adw_style_manager_set_color_scheme (
    adw_style_manager_get_default (),
    schemes[g_settings_get_enum (lw_preferences_get (), "color-scheme")]);
}

static void
apply_audio_device (LwWindow *window)
{
  g_autofree char *name = g_settings_get_string (lw_preferences_get (), "audio-device");

  lw_player_set_device (lw_window_get_player (window), *name != '\0' ? name : NULL);
}

static void
apply_latency (LwWindow *window)
{
  lw_player_set_latency (lw_window_get_player (window),
                         g_settings_get_int (lw_preferences_get (), "latency") / 1000.0);
}

static void
follow (LwWindow *window, const char *key, void (*apply) (LwWindow *))
{
  g_autofree char *signal = g_strconcat ("changed::", key, NULL);

  g_signal_connect_object (lw_preferences_get (), signal, G_CALLBACK (apply), window,
                           G_CONNECT_SWAPPED);
  apply (window);
}

static void
on_device_replaced (LwWindow *window, const char *name)
{
  g_autofree char *text =
    g_strdup_printf (_ ("“%s” is not available, so the default audio device plays"), name);

  lw_window_toast (window, text, FALSE);
}

/* These dialogs leave the window usable, so one may be open already. */
static gboolean
present_if_open (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *window = windows; window != NULL; window = window->next)
    if (G_OBJECT_TYPE (window->data) == type)
      {
        gtk_window_present (window->data);
        return TRUE;
      }

  return FALSE;
}

static void
activate_preferences (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWindow *window = gtk_application_get_active_window (application);

  if (!present_if_open (LW_TYPE_PREFERENCES_DIALOG))
    gtk_window_present (GTK_WINDOW (lw_preferences_dialog_new (window)));
}

static void
activate_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWindow *window = gtk_application_get_active_window (application);

  if (LW_IS_WINDOW (window) && !present_if_open (LW_TYPE_SHORTCUTS_DIALOG))
    gtk_window_present (GTK_WINDOW (lw_shortcuts_dialog_new (
      window, G_MENU_MODEL (lw_window_get_menu (LW_WINDOW (window), "menu_bar")))));
}

static void
add_actions (GtkApplication *application)
{
  static const GActionEntry entries[] = {
    { "preferences", activate_preferences },
    { "shortcuts", activate_shortcuts },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  gtk_application_set_accels_for_action (application, "app.preferences",
                                         (const char *[]){ "<Control>comma", NULL });
  gtk_application_set_accels_for_action (application, "app.shortcuts",
                                         (const char *[]){ "<Control>question", NULL });
}

void
lw_window_add_preference_actions (LwWindow *window)
{
  static const GActionEntry entries[] = { { "show-frames", NULL, NULL, "false" } };

  remember_property ("window-width", window, "default-width");
  remember_property ("window-height", window, "default-height");
  g_signal_connect (window, "realize", G_CALLBACK (remember_maximized), NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), NULL);
  add_toggle (window, "snap");
  add_toggle (window, "follow");
  add_toggle (window, "show-idle");
  add_toggle (window, "show-video");

  follow (window, "time-display", apply_time_display);
  follow (window, "color-scheme", apply_color_scheme);
  follow (window, "audio-device", apply_audio_device);
  follow (window, "latency", apply_latency);

  g_signal_connect (window, "action-state-changed::show-frames", G_CALLBACK (on_frames_toggled),
                    NULL);
  g_signal_connect_object (lw_window_get_player (window), "device-replaced",
                           G_CALLBACK (on_device_replaced), window, G_CONNECT_SWAPPED);
  add_actions (GTK_APPLICATION (g_application_get_default ()));
}
