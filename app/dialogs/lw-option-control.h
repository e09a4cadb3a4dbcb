#pragma once

#include <gtk/gtk.h>

#include "model/lw-settings.h"

/* The control for one option, picked by its kind. It only ever holds a valid value. A number can
 * be typed and reset, and pairs are a table.
 *
 * Signals: "changed" (), when the user sets another; "checked" (), when typed text changes no
 * value, whether or not it is valid. */
#define LW_TYPE_OPTION_CONTROL (lw_option_control_get_type ())
G_DECLARE_FINAL_TYPE (LwOptionControl, lw_option_control, LW, OPTION_CONTROL, GtkBox)

/* Typed text counts at each key if @is_live, and otherwise on Enter or on leaving the field. */
LwOptionControl *lw_option_control_new (const LwOption *option, gboolean is_live);

/* A dialog's row for the control, with the option's label and help. */
GtkWidget *lw_option_row_new (LwOptionControl *control);

const LwOption *lw_option_control_get_option (LwOptionControl *self);

/* %NULL means that the option is not set. Setting does not emit "changed". */
const char *lw_option_control_get_value (LwOptionControl *self);
void lw_option_control_set_value (LwOptionControl *self, const char *value);

/* Makes the text count that is being typed into a control of @window, if any. */
void lw_option_control_finish_typing (GtkWindow *window);

/* Shows the option's value in @settings. */
void lw_option_control_load (LwOptionControl *self, const LwSettings *settings);

/* Shows and takes a time in frames at @rate, or in seconds if that is not set. */
void lw_option_control_count_frames (LwOptionControl *self, LwRate rate, int first_frame);

/* What an empty field stands for, in place of "Automatic". */
void lw_option_control_set_placeholder (LwOptionControl *self, const char *text);

/* What a screen reader says in place of the option's label. */
void lw_option_control_set_name (LwOptionControl *self, const char *name);

/* %FALSE while the typed text is not a value. */
gboolean lw_option_control_is_valid (LwOptionControl *self);
