#include "formats/cues/lw-cue-rows.h"

#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-vocabulary.h"

#define PADDING " \t,;|\""
#define MAX_TITLE_LINES 30
#define SNIFF_LINES 200

static gboolean
is_padding (char c)
{
  return c != '\0' && strchr (PADDING, c) != NULL;
}

static LwSpan
strip (LwSpan text)
{
  while (text.length > 0 && is_padding (text.data[0]))
    text = (LwSpan){ text.data + 1, text.length - 1 };
  while (text.length > 0 && is_padding (text.data[text.length - 1]))
    text.length--;

  return text;
}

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
      else if (is_padding (*c))
        break;
    }
  if (c == end && comma != NULL)
    c = comma;

  self->number_text = lw_span_between (row.data, c);
  self->shape = strip (lw_span_between (c, end));
}

static gboolean
has_more_columns (LwSpan shape)
{
  LwSpan rest = shape;
  double number;

  for (gsize i = 0; i < shape.length; i++)
    if (shape.data[i] != ' ' && is_padding (shape.data[i]))
      return TRUE;

  return lw_number_parse (lw_span_cut (&rest, ' '), &number) && rest.length > 0;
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
      *line = strip (*line);
      if (line->length > 0 && line->data[0] != '#')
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
  LwCueRows rows = { input, { { input->text.data, MIN (input->text.length, 16384) } } };
  gboolean has_fraction = FALSE;
  guint n_others = 0;
  guint n_named = 0;
  LwSpan line;

  while (rows.n_rows < SNIFF_LINES && n_others <= MAX_TITLE_LINES && next_line (&rows, &line))
    {
      double number;

      if (!is_row (&rows))
        {
          n_others += rows.n_rows > 0 || !is_title (&rows, line) ? 4 : 1;
          continue;
        }

      rows.n_rows++;
      n_named += !lw_number_parse (rows.shape, &number);
      has_fraction |= strspn (rows.number_text.data, "+-0123456789") < rows.number_text.length;
    }

  if (2 * n_named <= rows.n_rows || n_others > 4 * rows.n_rows)
    return LW_CUE_ROWS_NONE;

  return has_fraction ? LW_CUE_ROWS_FRACTIONAL : LW_CUE_ROWS_WHOLE;
}

gboolean
lw_cue_rows_next (LwCueRows *self, const char *expected)
{
  LwSpan first_title = { 0 };
  guint first_title_line = 0;
  LwSpan line;

  while (next_line (self, &line))
    {
      guint number = self->lines.number;

      if (is_row (self))
        {
          self->n_rows++;
          return TRUE;
        }

      if (!is_title (self, line))
        {
          if (!lw_number_parse (self->number_text, &self->number))
            return lw_input_fail_expected (self->input, number, expected, self->number_text);
          return lw_input_fail_expected (self->input, number, _ ("one shape name after the number"),
                                         self->shape);
        }

      if (first_title_line == 0)
        {
          first_title = line;
          first_title_line = number;
        }
    }

  return first_title_line > 0 && !lw_span_has_prefix (first_title, "MohoSwitch")
         && lw_input_fail_expected (self->input, first_title_line, expected, first_title);
}
