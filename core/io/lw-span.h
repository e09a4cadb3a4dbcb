#pragma once

#include <glib.h>
#include <string.h>

/* A borrowed run of text, with no terminator. */
typedef struct
{
  const char *data;
  gsize length;
} LwSpan;

static inline LwSpan
lw_span (const char *text)
{
  return (LwSpan){ text, strlen (text) };
}

static inline LwSpan
lw_span_between (const char *start, const char *end)
{
  return (LwSpan){ start, end - start };
}

static inline const char *
lw_span_end (LwSpan self)
{
  return self.data + self.length;
}

static inline LwSpan
lw_span_trim (LwSpan self)
{
  while (self.length > 0 && g_ascii_isspace (self.data[0]))
    self = (LwSpan){ self.data + 1, self.length - 1 };
  while (self.length > 0 && g_ascii_isspace (self.data[self.length - 1]))
    self.length--;

  return self;
}

/* Whether @c is a blank, or a separator or quote that a spreadsheet puts around a cell. */
static inline gboolean
lw_is_cell_padding (char c)
{
  return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|' || c == '"';
}

/* Trims those. */
LwSpan lw_span_trim_cells (LwSpan self);

/* These two ignore ASCII case. */
gboolean lw_span_is (LwSpan self, const char *word);
gboolean lw_span_has_prefix (LwSpan self, const char *prefix);

/* Cuts the text before the first @separator, or all of it, off the front of @self. */
LwSpan lw_span_cut (LwSpan *self, char separator);

/* Cuts the last blank-separated word off the end of @self. */
LwSpan lw_span_cut_last_word (LwSpan *self);

/* A short, printable copy for an error message. */
typedef struct
{
  char text[64];
} LwExcerpt;

LwExcerpt lw_span_excerpt (LwSpan self);

/* Walks lines that end in LF, CRLF, CR or the end of the text. */
typedef struct
{
  LwSpan rest;
  guint number; /* of the line last returned, from 1 */
} LwLines;

gboolean lw_lines_next (LwLines *self, LwSpan *line);

/* Moves past the first @line near the top that begins with @word, ignoring case and a
 * spreadsheet's padding. Stays where it is if there is none. */
gboolean lw_lines_find_heading (LwLines *self, const char *word, LwSpan *line);
