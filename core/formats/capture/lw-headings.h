#pragma once

#include "io/lw-span.h"

/* What the heading of a capture's column, or the name of a member of its frames, says. */

/* Those that can be the clock come first, and the best of them first of all. */
typedef enum
{
  LW_ROLE_TIMECODE,
  LW_ROLE_TIMESTAMP,
  LW_ROLE_TIME,
  LW_ROLE_OTHER_TIME, /* such as inference_time, which is a clock only if it runs like one */
  LW_ROLE_FRAME,
  LW_ROLE_START,

  LW_ROLE_END,     /* of a span, or its length */
  LW_ROLE_FACE,    /* which of several faces this is */
  LW_ROLE_FOUND,   /* whether the tracker saw a face */
  LW_ROLE_COUNTER, /* of the rows */
  LW_ROLE_NAME,    /* of the curve, in a table with a row for each value */
  LW_ROLE_VALUE,   /* in such a table */
  LW_ROLE_SPEECH,  /* a word or a phone */
  LW_ROLE_CURVE,   /* anything else */
} LwRole;

LwRole lw_heading_get_role (LwSpan heading);

static inline gboolean
lw_role_is_clock (LwRole role)
{
  return role <= LW_ROLE_START;
}

/* What a curve's numbers count. */
typedef enum
{
  LW_MEASURE_UNSTATED,
  LW_MEASURE_FRACTION,
  LW_MEASURE_PERCENT,
  LW_MEASURE_RADIANS,
  LW_MEASURE_DEGREES,
} LwMeasure;

/* Reads a unit such as "%", "deg" or "[rad]". */
LwMeasure lw_measure_parse (LwSpan text);

/* Cuts the unit off one of ARKit's names, as in "HeadYaw (deg)" or "jawOpen_pct". */
LwMeasure lw_heading_cut_measure (char *heading);

/* Whether @text is a unit of any kind, those of time included. */
gboolean lw_is_unit (LwSpan text);
