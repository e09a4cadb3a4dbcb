#pragma once

#include <glib-object.h>

/* How far a line has come, in the order of how much it needs the user. */
typedef enum
{
  LW_OPEN_LINE_FAILED,  /* its sound is missing or cannot be analysed; see its problem */
  LW_OPEN_LINE_WAITING, /* for its analysis */
  LW_OPEN_LINE_ANALYSED,
  LW_OPEN_LINE_FIXED,
  LW_OPEN_LINE_APPROVED,
} LwOpenLineStatus;

/* One line of an open episode, as a list shows it. Only its episode changes it.
 *
 * Properties, all read-only: "id", "speaker", "text" and "problem", which are strings and never
 * %NULL; "length" in seconds and "confidence" from 0 to 1, which are -1 until they are known;
 * "status", an LwOpenLineStatus as a guint; and "overridden", whether it has settings of its own.
 */
#define LW_TYPE_OPEN_LINE (lw_open_line_get_type ())
G_DECLARE_FINAL_TYPE (LwOpenLine, lw_open_line, LW, OPEN_LINE, GObject)

const char *lw_open_line_get_id (LwOpenLine *self);
const char *lw_open_line_get_speaker (LwOpenLine *self);
const char *lw_open_line_get_text (LwOpenLine *self);
const char *lw_open_line_get_problem (LwOpenLine *self);
double lw_open_line_get_length (LwOpenLine *self);
double lw_open_line_get_confidence (LwOpenLine *self);
LwOpenLineStatus lw_open_line_get_status (LwOpenLine *self);
gboolean lw_open_line_is_overridden (LwOpenLine *self);
