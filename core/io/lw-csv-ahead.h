#pragma once

#include "io/lw-csv.h"

/* Splits the rows of a long table and parses their values ahead of its reader, on several cores.
 * The reader still gets them one by one, with the lines and errors that lw_csv_next() would give.
 */
typedef struct _LwCsvAhead LwCsvAhead;

LwCsvAhead *lw_csv_ahead_new (void);
void lw_csv_ahead_free (LwCsvAhead *self);

/* Like lw_csv_next(). From the first call on, nothing else may move @csv, whose cells and values
 * are lent by @self. */
gboolean lw_csv_ahead_next (LwCsvAhead *self, LwCsv *csv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwCsvAhead, lw_csv_ahead_free)
