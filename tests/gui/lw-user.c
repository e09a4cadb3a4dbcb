#include "lw-user.h"

#include <gdk/x11/gdkx.h>

#include "lw-find.h"
#include "lw-leaks.h"
#include "lw-wait.h"

#define DRAG_PATIENCE (25 * G_TIME_SPAN_SECOND)

#define XDOTOOL(...) (LW_RUN ("xdotool", __VA_ARGS__), handle_events ())

/* xdotool has ended, so after a round trip to the server its events are in our queue. */
static void
handle_events (void)
{
  GdkDisplay *display = gdk_display_get_default ();

  gdk_display_sync (display);
  LW_WAIT_UNTIL (XPending (gdk_x11_display_get_xdisplay (display)) == 0);
  g_main_context_iteration (NULL, FALSE);
}

static GdkSurface *
get_surface (GtkWidget *widget)
{
  return gtk_native_get_surface (gtk_widget_get_native (widget));
}

static char *
dup_window_id (GtkWidget *widget)
{
  return g_strdup_printf ("%lu", gdk_x11_surface_get_xid (get_surface (widget)));
}

static gboolean
count_frames_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  int *n_frames = data;

  return ++*n_frames < 2 ? G_SOURCE_CONTINUE : G_SOURCE_REMOVE;
}

void
lw_user_await_frame (gpointer widget)
{
  int n_frames = 0;

  gtk_widget_add_tick_callback (widget, count_frames_cb, &n_frames, NULL);
  LW_WAIT_UNTIL (n_frames == 2);
}

void
lw_user_focus (gpointer window)
{
  g_autofree char *id = NULL;

  LW_WAIT_UNTIL (gtk_widget_get_mapped (window));
  lw_user_await_frame (window);

  id = dup_window_id (window);
  XDOTOOL ("windowactivate", id);
  LW_WAIT_UNTIL (gtk_window_is_active (window));
}

/* When a popover closes, GTK leaves the focus in it until the next frame, and keys sent there are
 * lost. No user is that quick. */
static void
await_visible_focus (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
      GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));
      int n_frames = 0;
      guint tick;

      if (focus == NULL || gtk_widget_get_mapped (focus) || !gtk_widget_get_mapped (window))
        continue;

      tick = gtk_widget_add_tick_callback (window, count_frames_cb, &n_frames, NULL);
      LW_WAIT_UNTIL (n_frames == 2 || !gtk_widget_get_mapped (window));
      gtk_widget_remove_tick_callback (window, tick);
    }

  /* The server must also have heard that the popover let the keyboard go. */
  gdk_display_sync (gdk_display_get_default ());
}

/* With no delay, since a key that a busy machine held for long would repeat. */
void
lw_user_press (const char *keys)
{
  await_visible_focus ();
  XDOTOOL ("key", "--delay", "0", keys);
}

void
lw_user_type (const char *text)
{
  await_visible_focus ();
  XDOTOOL ("type", "--delay", "0", "--", text);
}

static void
move_within (const char *window_id, int x, int y)
{
  g_autofree char *across = g_strdup_printf ("%d", x);
  g_autofree char *down = g_strdup_printf ("%d", y);

  XDOTOOL ("mousemove", "--window", window_id, across, down);
}

void
lw_user_point (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  g_autofree char *id = dup_window_id (widget);
  double margin_x;
  double margin_y;

  lw_user_await_frame (widget);
  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), x, y, &x, &y);
  gtk_native_get_surface_transform (native, &margin_x, &margin_y);
  move_within (id, (int) (x + margin_x), (int) (y + margin_y));

  /* GTK holds motion back until the next frame. */
  lw_user_await_frame (widget);
}

/* Past the time for a double click, GTK's lists give up on a single one too, and a busy machine may
 * take any time. */
static void
begin_unhurried_click (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", 60000, NULL);
}

static void
end_unhurried_click (void)
{
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-double-click-time");
}

void
lw_user_double_click (void)
{
  begin_unhurried_click ();
  for (int i = 0; i < 2; i++)
    {
      lw_user_hold_button (GDK_BUTTON_PRIMARY);
      lw_user_release_button (GDK_BUTTON_PRIMARY);
    }
  end_unhurried_click ();
}

void
lw_user_hold_button (guint button)
{
  XDOTOOL ("mousedown", (char[]){ '0' + button, '\0' });
}

void
lw_user_release_button (guint button)
{
  XDOTOOL ("mouseup", (char[]){ '0' + button, '\0' });
}

static void
scroll_into_view (GtkWidget *widget)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t box;

  lw_user_await_frame (widget);

  if (viewport != NULL && gtk_widget_get_native (viewport) == gtk_widget_get_native (widget)
      && gtk_widget_compute_bounds (widget, gtk_widget_get_first_child (viewport), &box))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                               box.origin.y, box.origin.y + box.size.height);
}

void
lw_user_click (gpointer widget)
{
  g_assert_nonnull (widget);

  scroll_into_view (widget);
  lw_user_point (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
  begin_unhurried_click ();
  lw_user_hold_button (GDK_BUTTON_PRIMARY);

  /* Until a new menu has been drawn its shadow takes clicks, and GTK warns of a release there. */
  lw_user_await_frame (widget);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  end_unhurried_click ();
}

void
lw_user_click_label (gpointer within, const char *pattern)
{
  LW_WAIT_UNTIL (lw_find_label (within, pattern) != NULL);
  lw_user_click (lw_find_label (within, pattern));
}

void
lw_user_turn_wheel (int n_steps)
{
  for (int i = 0; i < ABS (n_steps); i++)
    XDOTOOL ("click", "--delay", "0", n_steps > 0 ? "4" : "5");
}

static GSubprocess *
start_drag_source (const char *const *paths)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) argv = NULL;
  GSubprocess *source;

  g_strv_builder_add (builder, g_test_get_filename (G_TEST_BUILT, "drag-source", NULL));
  g_strv_builder_addv (builder, (const char **) paths);
  argv = g_strv_builder_end (builder);

  source = g_subprocess_newv ((const char *const *) argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error);
  g_assert_no_error (error);

  return source;
}

/* Whether @source has printed a line since the last call. If so, it is in @line. */
static gboolean
has_spoken (GSubprocess *source, char line[32])
{
  GInputStream *pipe = g_subprocess_get_stdout_pipe (source);
  gssize length = g_pollable_stream_read (pipe, line, 31, FALSE, NULL, NULL);

  line[MAX (length, 0)] = '\0';

  return *g_strchomp (line) != '\0';
}

/* GTK begins a drag only on a motion that comes 100 ms after it has handled the press. */
static gboolean
wiggle_until_dragging (GSubprocess *source, const char *window_id, int step)
{
  char line[32];

  move_within (window_id, 60 + step % 2 * 20, 60);

  return has_spoken (source, line);
}

/* Source and target talk only as the pointer moves. */
static gboolean
hover_until_accepted (GSubprocess *source, GtkWidget *window, int step)
{
  char line[32];

  lw_user_point (window, gtk_widget_get_width (window) / 2.0 + step % 2 * 10,
                 gtk_widget_get_height (window) / 2.0);

  return has_spoken (source, line);
}

static gboolean
is_overdue (gint64 began)
{
  return g_get_monotonic_time () - began > DRAG_PATIENCE;
}

/* A drag that never takes is given up, with a line that tests/tools/summarise.py repeats. Once a
 * target has accepted there is no second try, so a drop that the window loses fails its test. */
static gboolean
try_to_drop (gpointer window, const char *const *paths)
{
  g_autoptr (GSubprocess) source = start_drag_source (paths);
  char id[32];
  int step = 0;
  gboolean is_dragging;
  gboolean is_accepted = FALSE;
  gint64 began;

  LW_WAIT_UNTIL (has_spoken (source, id));
  move_within (id, 20, 20);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);

  began = g_get_monotonic_time ();
  LW_WAIT_UNTIL ((is_dragging = wiggle_until_dragging (source, id, step++)) || is_overdue (began));
  if (is_dragging)
    LW_WAIT_UNTIL ((is_accepted = hover_until_accepted (source, window, step++))
                   || is_overdue (began));

  LW_LEAKS_BEGIN_IGNORING ();
  if (!is_accepted)
    {
      g_test_message ("RETRY %s: %s", g_test_get_path (),
                      is_dragging ? "the window never accepted the drag" : "the drag never began");
      g_subprocess_force_exit (source);
      LW_WAIT_UNTIL (g_subprocess_get_identifier (source) == NULL);
    }
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  LW_WAIT_UNTIL (g_subprocess_get_identifier (source) == NULL);
  LW_LEAKS_END_IGNORING ();

  return is_accepted;
}

void
lw_user_drop (gpointer window, const char *const *paths)
{
  LW_WAIT_UNTIL (try_to_drop (window, paths));
}

static GtkWidget *
get_focused_text (GtkWidget *window)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  return GTK_IS_TEXT (focus) ? focus : NULL;
}

/* It shows a busy pointer while it looks at the disk, and then presses its own button. */
static gboolean
is_busy (GtkWidget *chooser)
{
  GtkWidget *button =
    gtk_dialog_get_widget_for_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);

  return gtk_widget_get_cursor (chooser) != NULL
         || gtk_widget_has_css_class (button, "keyboard-activating");
}

/* On a slow disk the chooser may drop an answer, which a user would give again. */
static gboolean
accept_until_closed (GtkWidget *chooser)
{
  if (gtk_widget_get_mapped (chooser) && !is_busy (chooser))
    gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);

  return !gtk_widget_get_mapped (chooser);
}

void
lw_user_choose_file (const char *path)
{
  g_autoptr (GtkWidget) chooser = g_object_ref (lw_find_window_soon (GTK_TYPE_FILE_CHOOSER_DIALOG));

  LW_WAIT_UNTIL (!is_busy (chooser));
  lw_user_focus (chooser);

  if (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (chooser)) != GTK_FILE_CHOOSER_ACTION_SAVE)
    lw_user_press ("ctrl+l");
  LW_WAIT_UNTIL (get_focused_text (chooser) != NULL);

  /* Typed key by key, the path would race with the chooser's completions. */
  gtk_editable_set_text (GTK_EDITABLE (get_focused_text (chooser)), path);
  LW_WAIT_UNTIL (accept_until_closed (chooser));
}
