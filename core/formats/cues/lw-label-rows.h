#pragma once

#include "formats/cues/lw-timed-labels.h"
#include "io/lw-csv.h"

/* The rows of a table of timed labels, under a header that names its columns or with none. */

/* Labels that last this many units are in HTK's ticks: it is 5 ms, or else nearly a minute. */
#define LW_MIN_LABEL_TICKS 50000

typedef enum
{
  LW_COLUMN_START,
  LW_COLUMN_END,
  LW_COLUMN_DURATION,
  LW_COLUMN_LABEL,
  LW_COLUMN_TIER,
  LW_COLUMN_SPEAKER,
  LW_N_COLUMNS,
} LwLabelColumn;

typedef struct
{
  LwCsv csv;                 /* holds the current row; a separator of ' ' is any run of blanks */
  LwLines lines;             /* that follow it */
  int columns[LW_N_COLUMNS]; /* -1 for one that the table lacks */
  guint n_columns;
  gboolean has_header;
  LwLabelKind kind; /* that the header gives the labels */
  LwSpan unit;      /* what follows the name of the start's column, as in "start_ms" */
  LwSpan title;
} LwLabelRows;

/* Finds the table, and stops before its first row. Returns %FALSE, with no error, if the text is
 * no such table. Either way, @self must be cleared. */
gboolean lw_label_rows_open (LwLabelRows *self, LwInput *input);
void lw_label_rows_clear (LwLabelRows *self);

/* Moves to the next row that is neither empty nor a comment. */
gboolean lw_label_rows_next (LwLabelRows *self);

/* An empty span if the table or the row lacks that column. */
static inline LwSpan
lw_label_rows_get (const LwLabelRows *self, LwLabelColumn column)
{
  return lw_csv_get (&self->csv, self->columns[column]);
}

/* Reads a number, or seconds from a clock's "M:SS.s" or "H:MM:SS.s". */
gboolean lw_label_parse_time (LwSpan text, double *time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwLabelRows, lw_label_rows_clear)
