#include "io/lw-span.h"

#define HEADING_BYTES 4096

LwSpan
lw_span_trim_cells (LwSpan self)
{
  while (self.length > 0 && lw_is_cell_padding (self.data[0]))
    self = (LwSpan){ self.data + 1, self.length - 1 };
  while (self.length > 0 && lw_is_cell_padding (self.data[self.length - 1]))
    self.length--;

  return self;
}

gboolean
lw_span_is (LwSpan self, const char *word)
{
  return self.length == strlen (word) && lw_span_has_prefix (self, word);
}

gboolean
lw_span_has_prefix (LwSpan self, const char *prefix)
{
  gsize length = strlen (prefix);

  /* Readers of frames ask this of every name, and the case mostly matches. */
  return self.length >= length
         && (length == 0 || memcmp (self.data, prefix, length) == 0
             || g_ascii_strncasecmp (self.data, prefix, length) == 0);
}

LwSpan
lw_span_cut (LwSpan *self, char separator)
{
  const char *end = lw_span_end (*self);
  const char *found = memchr (self->data, separator, self->length);
  LwSpan head = lw_span_between (self->data, found ? found : end);

  *self = lw_span_between (found ? found + 1 : end, end);
  return head;
}

LwSpan
lw_span_cut_last_word (LwSpan *self)
{
  LwSpan text = lw_span_trim (*self);
  const char *start = lw_span_end (text);

  while (start > text.data && !g_ascii_isspace (start[-1]))
    start--;

  *self = lw_span_trim (lw_span_between (text.data, start));
  return lw_span_between (start, lw_span_end (text));
}

LwExcerpt
lw_span_excerpt (LwSpan self)
{
  const char *end = lw_span_end (self);
  LwExcerpt excerpt = { "" };
  char *out = excerpt.text;

  for (const char *c = self.data; c < end;)
    {
      gunichar letter = g_utf8_get_char_validated (c, end - c);
      gboolean is_valid = g_unichar_validate (letter);

      if (out - excerpt.text >= 48)
        {
          g_stpcpy (out, "…");
          break;
        }

      out += g_unichar_to_utf8 (!is_valid ? '?' : g_unichar_iscntrl (letter) ? ' ' : letter, out);
      c = is_valid ? g_utf8_next_char (c) : c + 1;
    }

  return excerpt;
}

gboolean
lw_lines_next (LwLines *self, LwSpan *line)
{
  const char *end = lw_span_end (self->rest);
  const char *c = self->rest.data;

  if (c == end)
    return FALSE;

  while (c < end && *c != '\n' && *c != '\r')
    c++;
  *line = lw_span_between (self->rest.data, c);

  if (c < end)
    c += c[0] == '\r' && c + 1 < end && c[1] == '\n' ? 2 : 1;
  self->rest = lw_span_between (c, end);
  self->number++;

  return TRUE;
}

gboolean
lw_lines_find_heading (LwLines *self, const char *word, LwSpan *line)
{
  LwLines head = { { self->rest.data, MIN (self->rest.length, HEADING_BYTES) }, self->number };

  while (lw_lines_next (&head, line))
    {
      *line = lw_span_trim_cells (*line);
      if (lw_span_has_prefix (*line, word))
        {
          *self =
            (LwLines){ lw_span_between (head.rest.data, lw_span_end (self->rest)), head.number };
          return TRUE;
        }
    }

  return FALSE;
}
