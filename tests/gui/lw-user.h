#pragma once

#include <gtk/gtk.h>

/* What a user does, as real X events from xdotool. Each call returns once its events have been
 * handled. Points are in the widget's own coordinates. */

/* A widget has no sure place or look until a whole frame has been drawn. */
void lw_user_await_frame (gpointer widget);

/* Waits until @window has the keyboard. */
void lw_user_focus (gpointer window);

/* @keys as xdotool names them, such as "ctrl+o". */
void lw_user_press (const char *keys);
void lw_user_type (const char *text);

void lw_user_point (gpointer widget, double x, double y);
void lw_user_hold_button (guint button);
void lw_user_release_button (guint button);
void lw_user_double_click (void);

/* In the middle, after scrolling it into view. */
void lw_user_click (gpointer widget);

/* Waits for a label that matches the glob @pattern to show, and clicks it. */
void lw_user_click_label (gpointer within, const char *pattern);

/* Away from the user if @n_steps is positive. */
void lw_user_turn_wheel (int n_steps);

/* Drags @paths, which ends with %NULL, from another process onto @window. */
void lw_user_drop (gpointer window, const char *const *paths);

/* Waits for a file chooser, and answers it with @path. */
void lw_user_choose_file (const char *path);
