#include "io/lw-csv.h"

#include "io/lw-json.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define MAX_HEADER_BYTES ((gsize) 4 << 20)

/* Enough for a header to show that it has too many channels. */
#define MAX_CELLS (LW_MAX_CHANNELS + 16)

static gboolean
grow (LwCsv *self)
{
  if (self->capacity == MAX_CELLS)
    return FALSE;

  self->capacity = MIN (MAX_CELLS, MAX (64, self->capacity * 2));
  self->cells = self->own_cells = g_renew (LwSpan, self->own_cells, self->capacity);
  if (self->reads_values)
    self->values = self->own_values = g_renew (double, self->own_values, self->capacity);

  return TRUE;
}

/* @value is NAN unless the cell is known to be that number and nothing else. */
static inline void
add_cell (LwCsv *self, guint column, LwSpan cell, double value)
{
  if (G_UNLIKELY (column >= self->capacity) && !grow (self))
    return;

  if (isnan (value))
    cell = lw_span_trim (cell);
  self->own_cells[column] = cell;
  if (cell.length > 0)
    self->n_cells = column + 1;

  if (self->reads_values)
    {
      self->own_values[column] = value;
      if (isnan (value) && !lw_number_parse_value (cell, &self->own_values[column]))
        self->own_values[column] = NAN;
    }
}

/* Returns the closing quote, or %NULL. Doubled quotes stay doubled until the text is copied. */
static const char *
find_closing_quote (LwCsv *self, const char *c, const char *end)
{
  for (; c < end; c++)
    {
      if (*c == '\n' || (*c == '\r' && c[1] != '\n'))
        self->next_line++;
      else if (*c == '"' && *++c != '"')
        return c - 1;
    }

  return NULL;
}

static inline const char *
find_cell_end (const char *c, const char *end, char separator)
{
  for (;; c++)
    {
      /* Digits, the common case, are above every line end and the terminator. */
      if (*c == separator || ((guchar) *c <= '\r' && (*c == '\n' || *c == '\r' || c == end)))
        return c;
    }
}

gboolean
lw_csv_read_row (LwCsv *self)
{
  const char *end = lw_span_end (self->rest);
  const char *c = self->rest.data;
  char separator = self->separator;

  self->cells = self->own_cells;
  self->values = self->own_values;
  self->n_cells = 0;
  self->line = self->next_line++;

  for (guint column = 0;; column++, c++)
    {
      const char *start, *first, *after_number;
      const char *quote = NULL;
      double value;

      while (*c == ' ')
        c++;
      start = c;
      if (*c == '"' && (quote = find_closing_quote (self, c + 1, end)) == NULL
          && !self->is_one_line)
        return FALSE;

      /* Most cells are plain numbers, whose digits are then passed only once. */
      first = quote != NULL ? start + 1 : start;
      after_number =
        lw_number_scan (lw_span_between (first, MAX (first, end)), separator != ',', &value);
      c = find_cell_end (quote != NULL ? quote : after_number, end, separator);
      if (quote != NULL && lw_span_trim (lw_span_between (quote + 1, c)).length == 0)
        add_cell (self, column, lw_span_between (first, quote),
                  quote == after_number ? value : NAN);
      else
        add_cell (self, column, lw_span_between (start, c), c == after_number ? value : NAN);

      self->n_separators = column;
      if (*c != separator)
        break;
    }

  if (c < end)
    c += c[0] == '\r' && c[1] == '\n' ? 2 : 1;
  self->rest = lw_span_between (c, end);

  return TRUE;
}

static gboolean
has_endless_line (const LwInput *input)
{
  LwLines head = { { input->text.data, MIN (input->text.length, MAX_HEADER_BYTES) } };
  LwSpan line;

  return lw_lines_next (&head, &line) && line.length == MAX_HEADER_BYTES;
}

gboolean
lw_csv_is_likely (const LwInput *input)
{
  return !lw_input_begins_as_json (input) && !lw_span_has_prefix (lw_span_trim (input->text), "<")
         && !has_endless_line (input);
}

/* A name may hold any number of them, as Maya's "|head|face" does. */
static gboolean
is_only_in_quotes (LwSpan line, char separator)
{
  gboolean is_quoted = FALSE, is_seen = FALSE;

  for (const char *c = line.data; c < lw_span_end (line); c++)
    {
      if (*c == separator && !is_quoted)
        return FALSE;
      is_seen |= *c == separator;
      is_quoted ^= *c == '"';
    }

  return is_seen;
}

gboolean
lw_csv_open (LwCsv *self, LwInput *input, LwCsvMatch is_header)
{
  LwLines lines = { input->text };
  guint n_titles = 0;
  LwSpan line;

  *self = (LwCsv){ .input = input };

  while (n_titles <= LW_MAX_TITLE_LINES && lw_lines_next (&lines, &line))
    {
      char best = '\0';
      guint most = 0;

      if (lw_span_trim_cells (line).length == 0)
        continue;

      for (const char *separator = ",;\t|"; *separator != '\0'; separator++)
        {
          self->separator = *separator;
          self->rest = lw_span_between (line.data, lw_span_end (input->text));
          self->next_line = lines.number;
          if (!is_only_in_quotes (line, *separator) && lw_csv_read_row (self)
              && self->n_cells > most && is_header (self))
            {
              best = *separator;
              most = self->n_cells;
            }
        }

      if (best != '\0')
        {
          self->separator = best;
          self->title = lw_span_between (input->text.data, line.data);
          self->rest = lw_span_between (line.data, lw_span_end (input->text));
          self->next_line = lines.number;
          return lw_csv_read_row (self);
        }
      n_titles++;
    }

  return FALSE;
}

void
lw_csv_clear (LwCsv *self)
{
  g_clear_pointer (&self->own_cells, g_free);
  g_clear_pointer (&self->own_values, g_free);
  self->cells = NULL;
  self->values = NULL;
}

gboolean
lw_csv_next (LwCsv *self)
{
  while (self->rest.length > 0)
    {
      if (!lw_csv_read_row (self))
        return lw_input_fail (self->input, self->line, _ ("a quotation mark is never closed"));
      if (self->n_cells > 0)
        return TRUE;
    }

  return FALSE;
}

static void
split_at_blanks (LwCsv *self, LwSpan line)
{
  self->n_cells = 0;
  line = lw_span_trim (line);

  for (guint column = 0; line.length > 0; column++)
    {
      LwSpan cell = { line.data, 0 };

      while (cell.length < line.length && !g_ascii_isspace (cell.data[cell.length]))
        cell.length++;
      add_cell (self, column, cell, NAN);
      line = lw_span_trim (lw_span_between (lw_span_end (cell), lw_span_end (line)));
    }

  self->n_separators = MAX (self->n_cells, 1) - 1;
}

void
lw_csv_split_line (LwCsv *self, LwSpan line)
{
  self->rest = line;
  self->is_one_line = TRUE;

  if (self->separator == ' ')
    split_at_blanks (self, line);
  else
    lw_csv_read_row (self);
}

void
lw_csv_peek (const LwCsv *self, LwCsv *next)
{
  *next =
    (LwCsv){ self->input, self->rest, .separator = self->separator, .next_line = self->next_line };

  while (next->rest.length > 0 && lw_csv_read_row (next) && next->n_cells == 0)
    continue;
}

int
lw_csv_find (const LwCsv *self, const char *name)
{
  for (guint column = 0; column < self->n_cells; column++)
    if (lw_span_is (self->cells[column], name))
      return column;

  return -1;
}

static gboolean
looks_like_formula (const char *text)
{
  text += strspn (text, "'");

  return *text != '\0' && strchr ("=+-@\t\r", *text) != NULL;
}

char *
lw_csv_dup_text (const LwCsv *self, guint column)
{
  g_autofree char *raw = lw_input_dup_text (self->input, lw_csv_get (self, column));
  GString *text = g_string_new (raw + (raw[0] == '\'' && looks_like_formula (raw)));

  g_string_replace (text, "\"\"", "\"", 0);
  return g_string_free (text, FALSE);
}

void
lw_csv_append_text (GString *out, const char *text)
{
  gboolean needs_quotes = strpbrk (text, ",;|\"\t\r\n") != NULL;

  if (needs_quotes)
    g_string_append_c (out, '"');
  if (looks_like_formula (text))
    g_string_append_c (out, '\'');

  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *c);
    }

  if (needs_quotes)
    g_string_append_c (out, '"');
}
