#pragma once

#include <math.h>

#include "io/lw-input.h"

/* Reads a table as people save them: split by commas, semicolons, tabs or bars, with quotes,
 * padding, empty rows and a title above the header. */
typedef struct
{
  LwInput *input;
  LwSpan rest;
  LwSpan title; /* what stands above the header */
  char separator;
  guint line; /* on which the current row began */
  guint next_line;
  const LwSpan *cells;  /* trimmed; valid until the next row is read */
  const double *values; /* if @reads_values: what lw_number_parse_value() makes of each, or NAN */
  guint n_cells;        /* not counting empty cells at the end of the row */
  guint n_separators;
  gboolean is_one_line; /* see lw_csv_split_line() */
  gboolean reads_values;

  /* Where those are kept, unless LwCsvAhead lends them. */
  LwSpan *own_cells;
  double *own_values;
  guint capacity;
} LwCsv;

typedef gboolean (*LwCsvMatch) (const LwCsv *csv);

/* Whether the text could be a table at all, rather than JSON, XML or one endless line. */
gboolean lw_csv_is_likely (const LwInput *input);

/* Stops on the first row near the top that @is_header accepts under some separator. Returns
 * %FALSE, with no error, if there is none. */
gboolean lw_csv_open (LwCsv *self, LwInput *input, LwCsvMatch is_header);
void lw_csv_clear (LwCsv *self);

/* Moves to the next row that is not empty. Returns %FALSE at the end, or on an error. */
gboolean lw_csv_next (LwCsv *self);

/* Moves to the very next row, and leaves the input alone. Returns %FALSE if a quotation mark is
 * never closed. */
gboolean lw_csv_read_row (LwCsv *self);

/* Makes @line, a whole one of the input, the current row. This is for tables whose writers do not
 * escape their text, so a quotation mark that the line does not close is part of its cell. A
 * separator of ' ' stands for any run of blanks, and then nothing is quoted. */
void lw_csv_split_line (LwCsv *self, LwSpan line);

/* Reads the next row into @next, which is cleared apart, and leaves @self where it is. */
void lw_csv_peek (const LwCsv *self, LwCsv *next);

/* An empty span past the end of the row. */
static inline LwSpan
lw_csv_get (const LwCsv *self, guint column)
{
  return column < self->n_cells ? self->cells[column] : (LwSpan){ "", 0 };
}

/* Of a row from LwCsvAhead: the cell's number, or NAN if it is none. */
static inline double
lw_csv_get_value (const LwCsv *self, guint column)
{
  return column < self->n_cells ? self->values[column] : NAN;
}

/* The first column that is @name, ignoring case, or -1. */
int lw_csv_find (const LwCsv *self, const char *name);

/* Copies a cell, undoing what lw_csv_append_text() does. */
char *lw_csv_dup_text (const LwCsv *self, guint column);

/* Appends one cell, quoted if need be. Text that a spreadsheet would run as a formula gets a
 * leading apostrophe. */
void lw_csv_append_text (GString *out, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwCsv, lw_csv_clear)
