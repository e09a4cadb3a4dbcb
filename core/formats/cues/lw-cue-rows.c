#include "formats/cues/lw-cue-rows.h"

#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-vocabulary.h"

#define SNIFF_BYTES 16384
#define SNIFF_LINES 200

/* A comma between digits is a decimal mark, unless the number has had one or nothing follows. */
static void
split (LwCueRows *self, LwSpan row)
{
  const char *end = lw_span_end (row);
  const char *comma = NULL;
  const char *c = row.data;

  for (; c < end; c++)
    {
      if (*c == ',' && comma == NULL && g_ascii_isdigit (c[1])
          && !memchr (row.data, '.', c - row.data))
        comma = c;
      else if (lw_is_cell_padding (*c))
        break;
    }
  if (c == end && comma != NULL)
    c = comma;

  self->number_text = lw_span_between (row.data, c);
  self->shape = lw_span_trim_cells (lw_span_between (c, end));
}

static gboolean
has_more_columns (LwSpan shape)
{
  LwSpan rest = shape;
  double number;

  for (gsize i = 0; i < shape.length; i++)
    if (shape.data[i] != ' ' && lw_is_cell_padding (shape.data[i]))
      return TRUE;

  return lw_number_parse (lw_span_cut (&rest, ' '), &number) && rest.length > 0;
}

gboolean
lw_cue_rows_can_hold (const char *shape)
{
  return strpbrk (shape, "\r\n") == NULL && !has_more_columns (lw_span (shape))
         && lw_span_trim_cells (lw_span (shape)).length > 0;
}

static gboolean
is_row (LwCueRows *self)
{
  return lw_number_parse (self->number_text, &self->number) && self->shape.length > 0
         && !has_more_columns (self->shape);
}

/* A line above the rows is a title, unless it is a row whose number is spoiled. */
static gboolean
is_title (const LwCueRows *self, LwSpan line)
{
  LwExcerpt shape = lw_span_excerpt (self->shape);
  double number;

  if (self->n_rows > 0 || lw_span_has_prefix (line, "nan")
      || lw_number_parse (self->number_text, &number))
    return FALSE;

  return lw_vocabulary_spell (LW_VOCABULARY_RHUBARB, shape.text) == NULL
         && lw_vocabulary_spell (LW_VOCABULARY_PRESTON_BLAIR, shape.text) == NULL;
}

static gboolean
next_line (LwCueRows *self, LwSpan *line)
{
  while (lw_lines_next (&self->lines, line))
    {
      *line = lw_span_trim_cells (*line);
      if (lw_span_has_prefix (*line, "#"))
        {
          self->has_comments = TRUE;
        }
      else if (line->length > 0)
        {
          split (self, *line);
          return TRUE;
        }
    }

  return FALSE;
}

LwCueRowsKind
lw_cue_rows_sniff (LwInput *input)
{
  LwCueRows rows = { input, { { input->text.data, MIN (input->text.length, SNIFF_BYTES) } } };
  gboolean has_fraction = FALSE;
  guint n_others = 0;
  guint n_named = 0;
  LwSpan line;

  while (rows.n_rows < SNIFF_LINES && n_others <= LW_MAX_TITLE_LINES && next_line (&rows, &line))
    {
      double number;

      if (!is_row (&rows))
        {
          n_others += rows.n_rows > 0 || !is_title (&rows, line) ? 4 : 1;
          continue;
        }

      rows.n_rows++;
      n_named += !lw_number_parse_value (rows.shape, &number);
      has_fraction |= strspn (rows.number_text.data, "+-0123456789") < rows.number_text.length;
    }

  if (2 * n_named <= rows.n_rows || n_others > 4 * rows.n_rows)
    return LW_CUE_ROWS_NONE;

  return has_fraction ? LW_CUE_ROWS_FRACTIONAL : LW_CUE_ROWS_WHOLE;
}

static gboolean
fail_row (LwCueRows *self, const char *expected)
{
  if (!lw_number_parse (self->number_text, &self->number))
    return lw_input_fail_expected (self->input, self->lines.number, expected, self->number_text);

  return lw_input_fail_expected (self->input, self->lines.number,
                                 _ ("one shape name after the number"), self->shape);
}

gboolean
lw_cue_rows_next (LwCueRows *self, const char *expected)
{
  LwSpan title = lw_span ("");
  LwSpan line;

  while (next_line (self, &line))
    {
      if (is_row (self))
        {
          lw_input_note_title (self->input, title);
          self->n_rows++;
          return TRUE;
        }

      if (!is_title (self, line))
        return fail_row (self, expected);
      if (title.length == 0 && (self->heading == NULL || !lw_span_has_prefix (line, self->heading)))
        title = line;
    }

  if (self->has_comments)
    lw_notes_add (self->input->notes, _ ("lines that begin with # are skipped as comments"));

  return title.length > 0
         && lw_input_fail_expected (self->input, lw_input_get_line (self->input, title.data),
                                    expected, title);
}
