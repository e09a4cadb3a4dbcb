#pragma once

#include "io/lw-input.h"

/* Rows of a number and a shape, as in Rhubarb's TSV and Moho's .dat, however they were re-saved:
 * split by blanks, commas, semicolons or bars, quoted, with decimal commas, under a title. */
typedef struct
{
  LwInput *input;
  LwLines lines;
  const char *heading; /* begins a line above the rows that the caller reads itself; nullable */
  LwSpan number_text;
  double number;
  LwSpan shape;
  guint n_rows; /* read so far */
  gboolean has_comments;
} LwCueRows;

typedef enum
{
  LW_CUE_ROWS_NONE,
  LW_CUE_ROWS_WHOLE, /* every number could be a frame */
  LW_CUE_ROWS_FRACTIONAL,
} LwCueRowsKind;

/* Whether a row that ends in @shape would be read as a row. */
gboolean lw_cue_rows_can_hold (const char *shape);

/* Judges a file by its first rows. */
LwCueRowsKind lw_cue_rows_sniff (LwInput *input);

/* Moves to the next row. Returns %FALSE at the end, or after recording an error that says that
 * @expected was. */
gboolean lw_cue_rows_next (LwCueRows *self, const char *expected);
