#pragma once

#include "formats/capture/lw-audio2face-names.h"
#include "formats/capture/lw-measures.h"
#include "formats/capture/lw-take.h"
#include "io/lw-csv-ahead.h"
#include "io/lw-csv.h"

/* What the readers of wide and of long tables share: finding the clock and the face among the
 * columns, and passing over rows of units, of totals and of other faces. */

extern const LwOption lw_table_read_options[];

typedef struct
{
  LwTake take;
  LwCsvAhead *ahead;
  LwCsv csv;
  GPtrArray *headings;
  LwRole *roles;
  LwMeasure *measures; /* from each heading, which loses it, or from the row of units */
  char *clock_name;    /* the time's heading, with its unit */
  int time_cell;       /* or -1, as are the next two */
  int face_cell;
  int found_cell;
} LwTableReader;

/* The first column of a header that has @role, or -1. */
int lw_header_find_role (const LwCsv *header, LwRole role);

/* Whether a heading is one of ARKit's names, with or without a unit. */
gboolean lw_heading_is_arkit (LwSpan heading);

/* Like lw_csv_peek(), but passes over a row of units. */
void lw_header_peek_values (const LwCsv *header, LwCsv *row);

/* Reads the header, on which @csv stands, and any row of units. Takes over @csv. */
gboolean lw_table_reader_init (LwTableReader *self, LwReading *reading, LwCsv *csv);
void lw_table_reader_clear (LwTableReader *self);

/* Moves to the next row of the chosen face. Returns %FALSE at the end, or on an error. */
gboolean lw_table_reader_next (LwTableReader *self);

/* Whether the row says that the tracker saw no face. */
gboolean lw_table_reader_says_lost (const LwTableReader *self);

/* Reads the row's time, in whatever form the rows above have it. */
gboolean lw_table_reader_read_time (LwTableReader *self, double *time);

/* Fails on a row with too many cells or too few. */
gboolean lw_table_reader_fail_width (LwTableReader *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwTableReader, lw_table_reader_clear)
