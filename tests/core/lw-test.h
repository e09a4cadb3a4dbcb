#pragma once

#include "formats/lw-format.h"

/* What the tests of core share. Options are given as "NAME=VALUE NAME=VALUE", or %NULL. */

/* Runs @func on each row of @table, whose first member is the row's name. */
#define lw_test_add_table(prefix, table, func)                                                     \
  lw_test_add_rows (prefix, table, G_N_ELEMENTS (table), sizeof (table)[0], func)

void lw_test_add_rows (
  const char *prefix, gconstpointer rows, gsize n_rows, gsize row_size, GTestDataFunc func);

/* Fails unless @text matches @pattern, in which "*" stands for anything. */
void lw_test_assert_matches (const char *text, const char *pattern);

/* A new, empty folder, which is removed with all that it holds when the test ends. */
const char *lw_test_make_folder (void);

/* The text of a file in tests/data. */
char *lw_test_load (const char *name);

/* The same for one that may be binary. */
GBytes *lw_test_load_bytes (const char *name);

/* Reads @text as a file called @name, in the format that its content calls for. @notes is
 * nullable. */
LwDocument *lw_test_try_read (
  const char *name, LwSpan text, const char *options, LwNotes *notes, GError **error);

/* The same for text that must be readable. */
LwDocument *lw_test_read (const char *name, const char *text, const char *options, LwNotes *notes);

/* Returns the file that the writer @id makes. @options are the writer's or the recipe's. */
char *lw_test_try_write (
  const LwDocument *document, const char *id, const char *options, LwNotes *notes, GError **error);

/* The same for a write that must succeed. */
char *
lw_test_write (const LwDocument *document, const char *id, const char *options, LwNotes *notes);

/* Writes @document, and reads that back by its content alone. */
LwDocument *lw_test_pass_through (const LwDocument *document, const char *id, const char *options);

/* What the window would show within @range, or all over, in @rig or else the rig of an export. All
 * but @document are nullable. */
LwTrack *lw_test_preview (const LwDocument *document,
                          const char *rig,
                          const LwRange *range,
                          const LwSound *sound);

/* The same for all that an export has, but not thinned. */
LwTrack *lw_test_bake_and_cut (const LwDocument *document,
                               const char *rig,
                               const LwSound *sound,
                               LwNotes *notes);

/* One line for a document's cues and keys, to four decimals:
 * "0:X 0.1:D /0.5" for a voice, "jawOpen 0:0.25 0.5:1" for a channel, joined by "; ". */
char *lw_test_describe (const LwDocument *document);

/* The notes, one a line. */
char *lw_test_join_notes (const LwNotes *notes);

/* A row of a table that tests readers. */
typedef struct
{
  const char *file; /* its name, which also names the test */
  const char *text;
  const char *result; /* a pattern for lw_test_describe(), or for "error: MESSAGE" */
  const char *notes;  /* a pattern for all the notes; %NULL if there must be none */
  const char *options;
} LwReadCase;

void lw_test_read_case (gconstpointer row);
