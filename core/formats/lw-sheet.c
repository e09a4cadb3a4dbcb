#include "formats/lw-sheet.h"

#include <glib/gstdio.h>

#include "io/lw-csv.h"
#include "io/lw-number.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

/* A multiple of the width of any encoding's units. */
#define HEAD_BYTES 16384

/* Headings in small letters and digits alone, the surest first. */
static const char *const *const synonyms[LW_N_COLUMNS] = {
  [LW_COLUMN_ID] =
    (const char *const[]){ "id", "lineid", "dialogueid", "dialogid", "void", "stringid", "cueid",
                           "key", "linename", "cue", "lineno", "linenumber", "line", NULL },
  [LW_COLUMN_SOUND] =
    (const char *const[]){ "sound", "soundfile", "soundpath", "audio", "audiofile", "audiofilename",
                           "audiopath", "wav", "wavfile", "wavfilename", "vofile", "voicefile",
                           "file", "filename", "filepath", "path", "recording", NULL },
  [LW_COLUMN_TEXT] =
    (const char *const[]){ "text", "dialogue", "dialog", "transcript", "transcription", "linetext",
                           "dialoguetext", "sentence", "script", "subtitle", "line", NULL },
  [LW_COLUMN_SPEAKER] =
    (const char *const[]){ "speaker", "speakername", "character", "charactername", "char", "role",
                           "who", "voice", "actor", NULL },
  [LW_COLUMN_LANGUAGE] =
    (const char *const[]){ "language", "languagecode", "lang", "locale", NULL },
  [LW_COLUMN_EXPRESSION] = (const char *const[]){ "expression", "emotion", "mood", NULL },
};

/* “Line” is the text, unless another heading is. */
static const LwColumn guessing_order[] = { LW_COLUMN_TEXT,     LW_COLUMN_ID,
                                           LW_COLUMN_SOUND,    LW_COLUMN_SPEAKER,
                                           LW_COLUMN_LANGUAGE, LW_COLUMN_EXPRESSION };

typedef struct
{
  LwCsv csv; /* first, so that a test of a header can reach the rest */
  const char *const *chosen;
} Table;

static gboolean
is_spelled (LwSpan cell, const char *word)
{
  for (gsize i = 0; i < cell.length; i++)
    if ((g_ascii_isalnum (cell.data[i]) || (guchar) cell.data[i] >= 0x80)
        && g_ascii_tolower (cell.data[i]) != *word++)
      return FALSE;

  return *word == '\0';
}

static gboolean
is_taken (const int *columns, guint index)
{
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    if (columns[column] == (int) index)
      return TRUE;

  return FALSE;
}

static int
guess (const LwCsv *csv, const char *const *words, const int *columns)
{
  for (; *words != NULL; words++)
    for (guint i = 0; i < csv->n_cells; i++)
      if (is_spelled (csv->cells[i], *words) && !is_taken (columns, i))
        return (int) i;

  return -1;
}

static int
find_chosen (const LwCsv *csv, const char *heading)
{
  g_autofree char *wanted = g_utf8_make_valid (heading, -1);
  g_autoptr (GString) quoted = g_string_new (g_strstrip (wanted));
  int index;
  gint64 number;

  g_string_replace (quoted, "\"", "\"\"", 0);
  index = lw_csv_find (csv, quoted->str);
  if (index < 0 && lw_number_parse_whole (lw_span (wanted), &number) && number >= 1
      && number <= MIN (csv->n_separators + 1, LW_MAX_SHEET_COLUMNS))
    return (int) number - 1;

  return index;
}

/* Takes the current row as the header. Returns the first chosen heading that it lacks, or %NULL. */
static const char *
assign_columns (const Table *self, int *columns)
{
  const char *lacking = NULL;

  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    {
      const char *heading = self->chosen[column];
      gboolean is_named = heading != NULL && *heading != '\0';

      columns[column] = is_named ? find_chosen (&self->csv, heading) : -1;
      if (is_named && columns[column] < 0 && lacking == NULL)
        lacking = heading;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (guessing_order); i++)
    if (self->chosen[guessing_order[i]] == NULL)
      columns[guessing_order[i]] = guess (&self->csv, synonyms[guessing_order[i]], columns);

  return lacking;
}

/* A column that was chosen by its number would fit a title too, so it counts for nothing. */
static guint
count_known_headings (const Table *self)
{
  int columns[LW_N_COLUMNS];
  guint count = 0;

  assign_columns (self, columns);
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    count +=
      columns[column] >= 0
      && (self->chosen[column] == NULL || lw_csv_find (&self->csv, self->chosen[column]) >= 0);

  return count;
}

static gboolean
has_two_known_headings (const LwCsv *csv)
{
  return count_known_headings ((const Table *) csv) >= 2;
}

static gboolean
has_a_known_heading (const LwCsv *csv)
{
  return count_known_headings ((const Table *) csv) >= 1;
}

static gboolean
has_two_cells (const LwCsv *csv)
{
  return csv->n_cells >= 2;
}

static gboolean
find_header (Table *self, LwInput *input)
{
  static const LwCsvMatch tests[] = { has_two_known_headings, has_a_known_heading, has_two_cells };

  for (gsize i = 0; i < G_N_ELEMENTS (tests) && lw_csv_is_likely (input); i++)
    {
      lw_csv_clear (&self->csv);
      if (lw_csv_open (&self->csv, input, tests[i]))
        return TRUE;
    }

  return lw_input_fail (input, 0,
                        _ ("expected a table with headings such as “id”, “sound” and “text”"));
}

/* Timed words and captures may have an id and a text too, but never a sound for each row. */
static gboolean
is_dialogue_header (const LwCsv *csv)
{
  static const char *const times[] = { "start", "starttime", "time", "timecode", "frame", NULL };
  int columns[LW_N_COLUMNS];
  gboolean has_times;

  assign_columns ((const Table *) csv, columns);
  has_times = guess (csv, times, columns) >= 0;
  if (columns[LW_COLUMN_TEXT] >= 0)
    return columns[LW_COLUMN_SOUND] >= 0 || (columns[LW_COLUMN_ID] >= 0 && !has_times);

  return !has_times && columns[LW_COLUMN_SOUND] >= 0
         && (columns[LW_COLUMN_ID] >= 0 || columns[LW_COLUMN_SPEAKER] >= 0);
}

static const char *const nothing_chosen[LW_N_COLUMNS];

gboolean
lw_sheet_is_likely (const char *path)
{
  FILE *file = lw_input_check_path (path, NULL, NULL) ? g_fopen (path, "rbe") : NULL;
  g_autoptr (LwInput) input = NULL;
  Table table = { .chosen = nothing_chosen };
  char head[HEAD_BYTES];
  gboolean is_sheet;

  if (file == NULL)
    return FALSE;

  input = lw_input_new (path, head, fread (head, 1, sizeof head, file), NULL, NULL);
  fclose (file);
  is_sheet = input != NULL && lw_csv_is_likely (input)
             && lw_csv_open (&table.csv, input, is_dialogue_header);
  lw_csv_clear (&table.csv);

  return is_sheet;
}

static char *
dup_cell (const LwCsv *csv, guint index)
{
  GString *text;
  g_autofree char *cell = lw_csv_dup_text (csv, index);

  /* A line's text must not depend on the system that saved the sheet. */
  text = g_string_new (cell);
  g_string_replace (text, "\r\n", "\n", 0);
  g_string_replace (text, "\r", "\n", 0);
  g_string_replace (text, "\u00a0", " ", 0);

  return g_strstrip (g_string_free (text, FALSE));
}

static char **
dup_row (const LwCsv *csv, guint n_columns)
{
  char **cells = g_new0 (char *, n_columns + 1);

  for (guint i = 0; i < n_columns; i++)
    cells[i] = dup_cell (csv, i);

  return cells;
}

static char **
dup_headings (const LwCsv *csv, guint n_columns)
{
  char **headings = dup_row (csv, n_columns);

  for (guint i = 0; i < n_columns; i++)
    if (*headings[i] == '\0' || find_chosen (csv, headings[i]) != (int) i)
      {
        g_free (headings[i]);
        headings[i] = g_strdup_printf ("%u", i + 1);
      }

  return headings;
}

static void
read_rows (LwSheet *self, LwCsv *csv, guint n_columns)
{
  g_auto (GStrv) header = dup_row (csv, n_columns);

  while (lw_input_ok (csv->input) && lw_csv_next (csv))
    {
      g_auto (GStrv) row = dup_row (csv, n_columns);

      if (csv->n_cells > n_columns)
        lw_input_fail (
          csv->input, csv->line,
          _ ("this row has more cells than there are headings; put text with “%c” in quotes"),
          csv->separator);
      else if (self->rows->len == LW_MAX_SHEET_ROWS)
        lw_input_fail_limit (csv->input, csv->line, _ ("the sheet passes the limit of %d lines"),
                             LW_MAX_SHEET_ROWS);
      else if (!g_strv_equal ((const char *const *) row, (const char *const *) header))
        g_ptr_array_add (self->rows, g_steal_pointer (&row));
    }
}

static void
read_table (LwSheet *self, Table *table)
{
  LwInput *input = table->csv.input;
  guint n_columns = MIN (table->csv.n_separators + 1, LW_MAX_SHEET_COLUMNS);
  const char *lacking = assign_columns (table, self->columns);

  self->headings = dup_headings (&table->csv, n_columns);
  if (table->csv.n_cells > n_columns)
    {
      lw_input_fail_limit (input, table->csv.line, _ ("the sheet passes the limit of %d columns"),
                           LW_MAX_SHEET_COLUMNS);
    }
  else if (lacking != NULL)
    {
      g_autofree char *headings = g_strjoinv (", ", self->headings);

      lw_input_fail (input, table->csv.line, _ ("there is no column “%s”; the headings are %s"),
                     lw_span_excerpt (lw_span (lacking)).text, headings);
    }

  lw_input_note_title (input, table->csv.title);
  read_rows (self, &table->csv, n_columns);
}

LwSheet *
lw_sheet_read (LwInput *input, const char *const *columns, GError **error)
{
  g_autoptr (LwSheet) self = g_new (LwSheet, 1);
  Table table = { .chosen = columns != NULL ? columns : nothing_chosen };

  *self = (LwSheet){
    .path = g_canonicalize_filename (input->path, NULL),
    .rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev),
    .notes = g_ptr_array_ref (input->notes),
  };

  if (lw_input_check_text (input) && find_header (&table, input))
    read_table (self, &table);
  lw_csv_clear (&table.csv);

  return lw_input_finish (input, error) ? g_steal_pointer (&self) : NULL;
}

static gboolean
check_file (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  goffset size;

  return lw_input_check_path (path, &size, error)
         && (size <= (goffset) LW_MAX_SHEET_MIB << 20
             || lw_fail (error, LW_ERROR_LIMIT, _ ("%s: the sheet is over the limit of %d MiB"),
                         name, LW_MAX_SHEET_MIB));
}

LwSheet *
lw_sheet_open (const char *path, const char *const *columns, const char *encoding, GError **error)
{
  g_autoptr (LwInput) input =
    check_file (path, error)
      ? lw_input_open (path, encoding != NULL ? encoding : LW_DEFAULT_ENCODING, error)
      : NULL;
  LwSheet *self = input != NULL ? lw_sheet_read (input, columns, error) : NULL;

  if (self != NULL)
    self->encoding = g_strdup (encoding);

  return self;
}

void
lw_sheet_free (LwSheet *self)
{
  g_free (self->path);
  g_free (self->encoding);
  g_strfreev (self->headings);
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

const char *
lw_sheet_get (const LwSheet *self, guint row, LwColumn column)
{
  char **cells = self->rows->pdata[row];
  int index = self->columns[column];

  return index >= 0 && *cells[index] != '\0' ? cells[index] : NULL;
}
