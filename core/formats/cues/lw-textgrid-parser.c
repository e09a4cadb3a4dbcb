/* The long and short forms hold the same values in the same order, so only numbers and strings are
 * read, and labels are skipped. */

#include "formats/cues/lw-textgrid-parser.h"

#include "io/lw-number.h"
#include "model/lw-i18n.h"

typedef struct
{
  LwInput *input;
  const char *position;
  guint line;
  GStringChunk *strings;
} Parser;

static gboolean
names_file_type (LwSpan text)
{
  g_autofree char *head = g_ascii_strdown (text.data, MIN (text.length, 1024));

  return strstr (head, "\"ootextfile") != NULL;
}

LwSniff
lw_textgrid_sniff (LwInput *input)
{
  return names_file_type (input->text) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static void
advance (Parser *self)
{
  char c = *self->position++;

  self->line += c == '\n' || (c == '\r' && *self->position != '\n');
}

static void
skip_until (Parser *self, const char *stops)
{
  while (*self->position != '\0' && strchr (stops, *self->position) == NULL)
    advance (self);
}

/* Stops on the next value, if there is one. Whatever follows "=" is a value, so a spoiled one is
 * never taken for a label. */
static gboolean
find_value (Parser *self)
{
  gboolean follows_equals = FALSE;

  for (char c = *self->position; c != '\0' && lw_input_ok (self->input); c = *self->position)
    {
      if (g_ascii_isspace (c) || c == '=')
        {
          follows_equals |= c == '=';
          advance (self);
        }
      else if (follows_equals || c == '"' || c == '-' || c == '+' || c == '.'
               || g_ascii_isdigit (c))
        return TRUE;
      else if (c == '!')
        skip_until (self, "\r\n");
      else if (c == '[')
        skip_until (self, "]");
      else
        {
          advance (self);
          skip_until (self, " \t\r\n=[");
        }
    }

  return FALSE;
}

static gboolean
skip_labels (Parser *self)
{
  return find_value (self)
         || lw_input_fail (
           self->input, self->line,
           _ ("the file ends before its counts say it should; it may be cut short"));
}

static double
next_number (Parser *self)
{
  double number = 0;
  LwSpan text;

  if (!skip_labels (self))
    return 0;

  text = (LwSpan){ self->position, strcspn (self->position, " \t\r\n") };
  self->position += text.length;
  if (lw_number_parse (text, &number))
    return number;

  lw_input_fail_expected (self->input, self->line, _ ("a number"), text);
  return 0;
}

static const char *
next_string (Parser *self)
{
  g_autoptr (GString) raw = g_string_new (NULL);
  g_autofree char *text = NULL;
  guint line;

  if (!skip_labels (self))
    return "";

  line = self->line;
  if (*self->position != '"')
    lw_input_fail_expected (self->input, line, _ ("text in quotes"),
                            (LwSpan){ self->position, strcspn (self->position, "\r\n") });

  /* A doubled quote ends one piece and begins the next. */
  for (guint piece = 0; *self->position == '"'; piece++)
    {
      const char *start = ++self->position;

      skip_until (self, "\"");
      if (piece > 0)
        g_string_append_c (raw, '"');
      g_string_append_len (raw, start, self->position - start);

      if (*self->position == '"')
        self->position++;
      else
        lw_input_fail (self->input, line, _ ("a quotation mark is never closed"));
    }

  text = lw_input_dup_text (self->input, lw_span_trim ((LwSpan){ raw->str, raw->len }));
  return g_string_chunk_insert_const (self->strings, text);
}

static void
clear_tier (gpointer tier)
{
  g_array_unref (((LwTier *) tier)->intervals);
}

static void
read_tier (Parser *self, GArray *tiers)
{
  gboolean has_intervals = g_ascii_strcasecmp (next_string (self), "IntervalTier") == 0;
  LwTier tier = { next_string (self), g_array_new (FALSE, FALSE, sizeof (LwLabel)), has_intervals };
  double n_items;

  next_number (self);
  next_number (self);
  n_items = next_number (self);

  for (guint i = 0; i < n_items && lw_input_ok (self->input); i++)
    {
      LwLabel interval = { next_number (self) };

      interval.line = self->line;
      if (has_intervals)
        interval.end = next_number (self);
      interval.text = next_string (self);
      if (has_intervals)
        g_array_append_val (tier.intervals, interval);
    }

  g_array_append_val (tiers, tier);
}

/* Moves to the line that names the file's type, which a title may precede. */
static void
skip_title (Parser *self)
{
  LwLines lines = { self->input->text };
  LwSpan line;

  while (lw_lines_next (&lines, &line))
    if (names_file_type (line))
      {
        lw_input_note_title (self->input, lw_span_between (self->position, line.data));
        self->position = line.data;
        self->line = lines.number;
        return;
      }
}

gboolean
lw_textgrid_parse (LwTextGrid *self, LwInput *input)
{
  Parser parser = { input, input->text.data, 1, g_string_chunk_new (4096) };
  double n_tiers;

  *self = (LwTextGrid){ 0, g_array_new (FALSE, FALSE, sizeof (LwTier)), parser.strings };
  g_array_set_clear_func (self->tiers, clear_tier);

  skip_title (&parser);
  next_string (&parser);
  if (g_ascii_strcasecmp (next_string (&parser), "TextGrid") != 0)
    return lw_input_fail (input, parser.line, _ ("this Praat file is not a TextGrid"));

  next_number (&parser);
  self->duration = next_number (&parser);
  n_tiers = next_number (&parser);
  for (guint i = 0;
       i < n_tiers && lw_input_ok (input) && lw_input_check_channels (input, parser.line, i + 1);
       i++)
    read_tier (&parser, self->tiers);

  if (find_value (&parser))
    return lw_input_fail (input, parser.line,
                          _ ("there are more intervals or tiers than the counts above say"));

  return lw_input_ok (input);
}

void
lw_textgrid_clear (LwTextGrid *self)
{
  g_clear_pointer (&self->tiers, g_array_unref);
  g_clear_pointer (&self->strings, g_string_chunk_free);
}
