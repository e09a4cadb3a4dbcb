#pragma once

#include "formats/capture/lw-frames.h"
#include "model/lw-i18n.h"

/* A table's time column, in whatever form it is kept. What its cells mean is only known once all
 * have been seen. */

typedef enum
{
  LW_CLOCK_NONE, /* there is no such column: rows are frames */
  LW_CLOCK_NUMBERS,
  LW_CLOCK_TIMECODES,    /* HH:MM:SS:FF.sss */
  LW_CLOCK_TIMES_OF_DAY, /* HH:MM:SS.sss, or ISO 8601 */
} LwClockKind;

typedef struct
{
  LwClockKind kind;
  const char *column;      /* its name, which may give the unit */
  const char *unit;        /* of its numbers, if the format has one */
  gboolean keeps_start;    /* its 0 is the sound's, however late the first frame */
  gboolean starts_at_zero; /* so a time below 0 is a fault, and is left to be refused */
  gboolean has_lost_start; /* the first frame had no face, and was at @lost_start */
  double lost_start;
  gboolean counts_frames; /* known once it is resolved */
  GArray *frames;         /* of double: each timecode's FF.sss */
  gboolean drops_frames;  /* a timecode had a semicolon */
  gint64 epoch; /* the first date's seconds, so that the fractions of the rest stay exact */
} LwClock;

extern const LwChoice lw_clock_units[];

#define LW_OPTION_TIME_UNIT                                                                        \
  {                                                                                                \
    "time-unit", N_ ("Time unit"), N_ ("What plain numbers in the time column count"),             \
      LW_OPTION_CHOICE, .choices = lw_clock_units                                                  \
  }
#define LW_OPTION_TIMECODE_BASE                                                                    \
  {                                                                                                \
    "timecode-base", N_ ("Timecode base"),                                                         \
      N_ ("The frames in one second of a timecode, whatever the rate of the rows"),                \
      LW_OPTION_INTEGER, NULL, 1, 1000                                                             \
  }

#define LW_OPTION_KEEP_START                                                                       \
  {                                                                                                \
    "keep-start", N_ ("Keep the start"),                                                           \
      N_ ("Leave the first frame at its own time, however late, in place of 0"),                   \
      LW_OPTION_BOOLEAN, "false"                                                                   \
  }

/* Whether @text is a time in any form. */
gboolean lw_clock_accepts (LwSpan text);

/* Reads the next frame's cell into @time. Returns %FALSE if it is not in the column's form. */
gboolean lw_clock_read (LwClock *self, LwSpan text, double *time);

/* Turns the times of @frames into seconds from the clip's start, with notes on what it assumed. */
void lw_clock_resolve (LwClock *self, LwFrames *frames, LwReading *reading);
void lw_clock_clear (LwClock *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwClock, lw_clock_clear)
