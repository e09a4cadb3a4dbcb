#pragma once

#include "io/lw-input.h"

#define LW_MAX_SHEET_ROWS 20000
#define LW_MAX_SHEET_COLUMNS 256
#define LW_MAX_SHEET_MIB 64

typedef enum
{
  LW_COLUMN_ID,
  LW_COLUMN_SOUND,
  LW_COLUMN_TEXT,
  LW_COLUMN_SPEAKER,
  LW_COLUMN_LANGUAGE,
  LW_COLUMN_EXPRESSION,
  LW_N_COLUMNS,
} LwColumn;

/* A dialogue sheet: CSV or TSV, as a spreadsheet saves it. Read-only. */
typedef struct
{
  char *path;      /* absolute */
  char *encoding;  /* nullable */
  char **headings; /* all different; one that was blank or repeated is its column's number */
  GPtrArray *rows; /* of string vectors as long as @headings, without the empty rows */
  int columns[LW_N_COLUMNS]; /* the index among @headings of each, chosen or guessed; or -1 */
  LwNotes *notes;
} LwSheet;

/* Whether the file is a table with the headings of a dialogue sheet, rather than a capture or cues.
 * It reads only the beginning. */
gboolean lw_sheet_is_likely (const char *path);

/* @columns is nullable, or else has LW_N_COLUMNS entries: a heading or a column's number, "" for
 * none, or %NULL to guess. A table whose headings are all unknown opens too, so that its columns
 * can be chosen. @encoding is nullable. */
LwSheet *
lw_sheet_open (const char *path, const char *const *columns, const char *encoding, GError **error);

/* The same from an open file. */
LwSheet *lw_sheet_read (LwInput *input, const char *const *columns, GError **error);
void lw_sheet_free (LwSheet *self);

/* %NULL if the cell is empty, or there is no such column. */
const char *lw_sheet_get (const LwSheet *self, guint row, LwColumn column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSheet, lw_sheet_free)
