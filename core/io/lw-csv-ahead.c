#include "io/lw-csv-ahead.h"

#include "model/lw-parallel.h"

/* What is split at once stays in the processor's cache until it is read. */
#define PIECE_BYTES ((gsize) 64 << 10)
#define N_PIECES 24

#define BYTES_PER_VALUE 8

typedef struct
{
  const char *end;
  guint first_cell;
  guint n_cells;
  guint n_separators;
  guint line; /* these two count from the start of the piece */
  guint next_line;
} Row;

/* The rows that begin from @start up to @limit. */
typedef struct
{
  const char *start;
  const char *limit;
  const char *end; /* of the last one, which is short of @limit if the next is at fault */
  guint n_lines;
  GArray *rows;
  GArray *cells;
  GArray *values;
} Piece;

typedef struct
{
  Piece pieces[N_PIECES];
  guint n_pieces;
  const char *text_end;
  char separator;
} Batch;

/* While one batch is read, the other is split. */
struct _LwCsvAhead
{
  Batch *present;
  Batch *coming;
  LwParallelLoop *splitting; /* of @coming; nullable */
  guint next_piece;

  const Piece *piece; /* the one being read */
  guint next_row;
  guint first_line;
};

static Batch *
batch_new (void)
{
  Batch *self = g_new0 (Batch, 1);

  /* Their first room lies between the arrays, so no two cores write to one cache line. */
  for (Piece *piece = self->pieces; piece < self->pieces + N_PIECES; piece++)
    {
      piece->rows = g_array_sized_new (FALSE, FALSE, sizeof (Row), 32);
      piece->cells = g_array_sized_new (FALSE, FALSE, sizeof (LwSpan), 32);
      piece->values = g_array_sized_new (FALSE, FALSE, sizeof (double), 32);
    }

  return self;
}

static void
batch_free (Batch *self)
{
  for (Piece *piece = self->pieces; piece < self->pieces + N_PIECES; piece++)
    {
      g_array_unref (piece->rows);
      g_array_unref (piece->cells);
      g_array_unref (piece->values);
    }

  g_free (self);
}

LwCsvAhead *
lw_csv_ahead_new (void)
{
  LwCsvAhead *self = g_new (LwCsvAhead, 1);

  *self = (LwCsvAhead){ batch_new (), batch_new () };
  return self;
}

void
lw_csv_ahead_free (LwCsvAhead *self)
{
  g_clear_pointer (&self->splitting, lw_parallel_finish);
  batch_free (self->present);
  batch_free (self->coming);
  g_free (self);
}

static void
split_piece (gsize index, gpointer data)
{
  Batch *self = data;
  Piece piece = self->pieces[index];
  g_auto (LwCsv) csv = { .rest = lw_span_between (piece.start, self->text_end),
                         .separator = self->separator,
                         .reads_values = TRUE };

  g_array_set_size (piece.rows, 0);
  g_array_set_size (piece.cells, 0);
  g_array_set_size (piece.values, 0);
  piece.end = piece.start;
  piece.n_lines = 0;

  while (piece.end < piece.limit && lw_csv_read_row (&csv))
    {
      Row row = { csv.rest.data,    piece.cells->len, csv.n_cells,
                  csv.n_separators, csv.line,         csv.next_line };

      piece.end = row.end;
      piece.n_lines = row.next_line;
      if (row.n_cells == 0)
        continue;

      g_array_append_val (piece.rows, row);
      g_array_append_vals (piece.cells, csv.cells, csv.n_cells);
      g_array_append_vals (piece.values, csv.values, csv.n_cells);
    }

  self->pieces[index] = piece;
}

/* Cuts the text from @start at line ends, in the hope that none of them is inside quotes. */
static LwParallelLoop *
begin_splitting (Batch *self, const LwCsv *csv, const char *start)
{
  LwLines lines = { lw_span_between (start, lw_span_end (csv->rest)) };
  LwSpan line;

  self->text_end = lw_span_end (csv->rest);
  self->separator = csv->separator;
  for (self->n_pieces = 0; self->n_pieces < N_PIECES && lines.rest.length > 0; self->n_pieces++)
    {
      Piece *piece = &self->pieces[self->n_pieces];

      piece->start = lines.rest.data;
      lines.rest =
        lw_span_between (piece->start + MIN (PIECE_BYTES, lines.rest.length), self->text_end);
      lw_lines_next (&lines, &line);
      piece->limit = lines.rest.data;
    }

  return lw_parallel_begin (self->n_pieces, (lines.rest.data - start) / BYTES_PER_VALUE,
                            split_piece, self);
}

static void
enter_batch (LwCsvAhead *self, const LwCsv *csv)
{
  Batch *batch = self->coming;
  const char *limit;

  if (self->splitting == NULL)
    self->splitting = begin_splitting (batch, csv, csv->rest.data);
  g_clear_pointer (&self->splitting, lw_parallel_finish);

  self->coming = self->present;
  self->present = batch;
  self->next_piece = 0;

  /* Unless a quoted cell has run on past all of this batch. */
  limit = batch->pieces[batch->n_pieces - 1].limit;
  if (limit >= csv->rest.data && limit < batch->text_end)
    self->splitting = begin_splitting (self->coming, csv, limit);
}

static void
enter_piece (LwCsvAhead *self, const LwCsv *csv)
{
  Piece *piece;

  if (self->next_piece == self->present->n_pieces)
    enter_batch (self, csv);

  /* A quoted cell may have run on into this piece, which was then split from the wrong place. */
  piece = &self->present->pieces[self->next_piece];
  if (piece->start != csv->rest.data)
    {
      piece->start = csv->rest.data;
      split_piece (self->next_piece, self->present);
    }

  self->piece = piece;
  self->next_piece++;
  self->next_row = 0;
  self->first_line = csv->next_line;
}

static void
move_to (const LwCsvAhead *self, LwCsv *csv, const char *place, guint line)
{
  csv->rest = lw_span_between (place, lw_span_end (csv->rest));
  csv->next_line = self->first_line + line;
}

gboolean
lw_csv_ahead_next (LwCsvAhead *self, LwCsv *csv)
{
  const Row *row;

  while (self->piece == NULL || self->next_row == self->piece->rows->len)
    {
      if (self->piece != NULL)
        move_to (self, csv, self->piece->end, self->piece->n_lines);

      /* This reports the row at fault, or finds the end. */
      if (csv->rest.length == 0 || (self->piece != NULL && self->piece->end < self->piece->limit))
        return lw_csv_next (csv);

      enter_piece (self, csv);
    }

  row = &g_array_index (self->piece->rows, Row, self->next_row++);
  move_to (self, csv, row->end, row->next_line);
  csv->line = self->first_line + row->line;
  csv->cells = &g_array_index (self->piece->cells, LwSpan, row->first_cell);
  csv->values = &g_array_index (self->piece->values, double, row->first_cell);
  csv->n_cells = row->n_cells;
  csv->n_separators = row->n_separators;

  return TRUE;
}
