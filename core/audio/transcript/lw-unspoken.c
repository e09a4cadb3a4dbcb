#include "audio/transcript/lw-unspoken.h"

#include "io/lw-span.h"
#include "model/lw-i18n.h"

/* A bracket that is not closed within this is only punctuation. */
#define MAX_DIRECTION_BYTES 400
#define MAX_LABEL_BYTES 40
#define MAX_LABEL_WORDS 3
#define MAX_LINES_PER_LABEL 5
#define FULL_WIDTH_COLON 0xff1a

/* @part lies within @text. */
static void
blank (char *text, LwSpan part)
{
  memset (text + (part.data - text), ' ', part.length);
}

static void
blank_and_list (char *text, LwSpan part, LwNameList *list)
{
  lw_name_list_add (list, lw_span_excerpt (lw_span_trim (part)).text);
  blank (text, part);
}

static gboolean
is_timing (LwSpan line)
{
  return line.length > 0 && g_ascii_isdigit (*line.data)
         && memchr (line.data, ':', line.length) != NULL
         && g_strstr_len (line.data, (gssize) line.length, "-->") != NULL;
}

static gboolean
is_number (LwSpan line)
{
  return strspn (line.data, "0123456789") == line.length;
}

static gboolean
begins_vtt_aside (LwSpan line)
{
  return g_str_has_prefix (line.data, "WEBVTT") || g_str_has_prefix (line.data, "NOTE")
         || g_str_has_prefix (line.data, "STYLE") || g_str_has_prefix (line.data, "REGION");
}

static gboolean
blank_subtitles (char *text)
{
  gboolean is_vtt = g_str_has_prefix (text, "WEBVTT");
  gboolean is_aside = FALSE;
  gboolean found = FALSE;
  LwLines lines = { lw_span (text) };
  LwSpan previous = { text, 0 };
  gboolean previous_is_first = FALSE; /* of its block */
  LwSpan line;

  while (lw_lines_next (&lines, &line))
    {
      line = lw_span_trim (line);
      if (previous.length == 0)
        is_aside = is_vtt && begins_vtt_aside (line);

      if (is_timing (line))
        {
          if (is_vtt ? previous_is_first : is_number (previous))
            blank (text, previous);
          blank (text, line);
          found = TRUE;
          is_aside = FALSE;
        }
      else if (is_aside)
        blank (text, line);

      previous_is_first = previous.length == 0;
      previous = line;
    }

  return found;
}

/* From the bracket at @start to its match; empty if there is none. */
static LwSpan
find_bracketed (const char *start)
{
  const char *bracket = g_utf8_strchr ("([{<（［｛【〔", -1, g_utf8_get_char (start));
  gunichar opener = g_utf8_get_char (start);
  gunichar closer;
  guint depth = 0;

  if (bracket == NULL || !g_unichar_get_mirror_char (opener, &closer))
    return (LwSpan){ start, 0 };

  for (const char *p = start; p - start < MAX_DIRECTION_BYTES && *p != '\0';
       p = g_utf8_next_char (p))
    if (g_utf8_get_char (p) == opener)
      depth++;
    else if (g_utf8_get_char (p) == closer && --depth == 0)
      return lw_span_between (start, g_utf8_next_char (p));

  return (LwSpan){ start, 0 };
}

static guint
count_words (LwSpan text)
{
  guint count = 1;

  for (gsize i = 1; i < text.length; i++)
    count += g_ascii_isspace (text.data[i - 1]) && !g_ascii_isspace (text.data[i]);

  return count;
}

/* Prose has round brackets too: a number, or several words in the middle of a sentence. */
static gboolean
is_read_aloud (LwSpan part, gunichar before)
{
  if (*part.data == '<')
    return !g_ascii_isalnum (part.data[1]) && part.data[1] != '/';

  return *part.data == '('
         && (g_ascii_isdigit (part.data[1 + strspn (part.data + 1, "-+$£€")])
             || ((g_unichar_islower (before) || before == ',') && count_words (part) > 2));
}

static void
blank_directions (char *text, LwNameList *list)
{
  gunichar before = '\n';

  for (char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      LwSpan part = find_bracketed (p);

      if (part.length > 0 && !is_read_aloud (part, before))
        blank_and_list (text, part, list);
      else if (*p != ' ' && *p != '\t')
        before = g_utf8_get_char (p);
    }
}

/* A capital, or a letter of a script that has none. */
static gboolean
can_begin_sentence (const char *p)
{
  return g_unichar_isalpha (g_utf8_get_char (p)) && !g_unichar_islower (g_utf8_get_char (p));
}

/* From the lone asterisk at @start to the next, if a sentence or a new line follows; or empty. */
static LwSpan
find_starred (const char *start)
{
  LwSpan part = { start, 1 };
  const char *next;

  if (!g_unichar_isalpha (g_utf8_get_char (start + 1)))
    return (LwSpan){ start, 0 };

  while (part.length < MAX_DIRECTION_BYTES && strchr ("*.!?:\r\n", start[part.length]) == NULL)
    part.length++;
  if (start[part.length++] != '*')
    return (LwSpan){ start, 0 };

  next = lw_span_end (part) + strspn (lw_span_end (part), " \t");
  return strchr ("\r\n\"", *next) != NULL || can_begin_sentence (next)
             || g_str_has_prefix (next, "“")
           ? part
           : (LwSpan){ start, 0 };
}

/* “*sighs*” stands between sentences. Within one, asterisks are emphasis. */
static void
blank_actions (char *text, LwNameList *list)
{
  gboolean is_between_sentences = TRUE;

  for (char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      LwSpan part = *p == '*' && is_between_sentences ? find_starred (p) : (LwSpan){ p, 0 };

      if (part.length > 0)
        blank_and_list (text, part, list);
      else if (g_unichar_isalnum (g_utf8_get_char (p)) || *p == '*')
        is_between_sentences = FALSE;
      else if (g_utf8_strchr (".!?。！？\r\n", -1, g_utf8_get_char (p)) != NULL)
        is_between_sentences = TRUE;
    }
}

/* The bytes of the dashes and Markdown's marks that begin @line. */
static gsize
measure_bullets (LwSpan line)
{
  const char *p = line.data;

  while (p < lw_span_end (line) && g_utf8_strchr (" \t-–—•>*_#", -1, g_utf8_get_char (p)) != NULL)
    p = g_utf8_next_char (p);

  return p - line.data;
}

/* The capitalised name that begins @line before a colon; empty if there is none. */
static LwSpan
find_label (LwSpan line, gboolean *is_in_capitals)
{
  const char *start = line.data + measure_bullets (line);
  LwSpan none = { start, 0 };

  *is_in_capitals = g_unichar_isupper (g_utf8_get_char (start));
  if (!can_begin_sentence (start))
    return none;

  for (const char *p = start; p < lw_span_end (line); p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      LwSpan name = lw_span_between (start, p);

      if (c == ':' || c == FULL_WIDTH_COLON)
        return !g_ascii_isdigit (*g_utf8_next_char (p)) && count_words (name) <= MAX_LABEL_WORDS
                   && lw_span_trim (name).length <= MAX_LABEL_BYTES
                 ? name
                 : none;

      if (g_utf8_strchr (",!?\"，、。！？「", -1, c) != NULL
          || (g_unichar_islower (c) && p[-1] == ' '))
        break;
      *is_in_capitals &= !g_unichar_islower (c);
    }

  return none;
}

static void
add_label (GArray *labels, guint offset, LwSpan label)
{
  g_autofree char *name = g_strndup (label.data, label.length);

  g_strstrip (g_strdelimit (name, "*", ' '));
  g_array_append_vals (labels, &(LwSpeakerLabel){ offset, g_intern_string (name) }, 1);
}

/* “Listen:” may well be said, so a name in small letters counts only in a text that has several.
 * A wrong name among @labels would take all the lines after it, so there they must be usual too. */
static void
blank_labels (char *text, GArray *labels, LwNameList *list)
{
  LwLines lines = { lw_span (text) };
  gboolean is_in_capitals = FALSE;
  gboolean opens_with_label = FALSE, is_script;
  guint n_labels = 0, n_lines = 0;
  LwSpan line;

  while (lw_lines_next (&lines, &line))
    {
      n_labels += find_label (line, &is_in_capitals).length > 0;
      n_lines += lw_span_trim (line).length > 0;
      opens_with_label |= n_lines == 1 && n_labels == 1;
    }
  is_script = n_labels > 1
              && (labels == NULL || opens_with_label || n_labels * MAX_LINES_PER_LABEL >= n_lines);

  lines = (LwLines){ lw_span (text) };
  while (lw_lines_next (&lines, &line))
    {
      LwSpan label = find_label (line, &is_in_capitals);

      if (label.length > 0 && (is_in_capitals || is_script))
        {
          const char *colon = lw_span_end (label);

          if (labels != NULL)
            add_label (labels, label.data - text, label);
          blank_and_list (text, label, list);
          blank (text, lw_span_between (colon, g_utf8_next_char (colon)));
        }
    }
}

void
lw_unspoken_blank (char *text, GArray *labels, LwNotes *notes)
{
  g_auto (LwNameList) directions = { 0 };
  g_auto (LwNameList) speakers = { 0 };
  g_auto (LwNameList) actions = { 0 };

  /* No-break spaces would hide the marks that the rules below look for. */
  for (const char *p = strstr (text, "\u00a0"); p != NULL; p = strstr (p, "\u00a0"))
    blank (text, (LwSpan){ p, strlen ("\u00a0") });

  /* A game's string tables spell their line breaks, which would join the next word. */
  for (char *p = strchr (text, '\\'); p != NULL; p = strchr (p + 1, '\\'))
    if (p[1] != '\0' && strchr ("nNrt", p[1]) != NULL)
      blank (text, (LwSpan){ p, 2 });

  if (blank_subtitles (text))
    lw_notes_add (notes,
                  _ ("the subtitles’ numbers and times are left out; the sound times the words"));

  blank_directions (text, &directions);
  if (directions.count > 0)
    lw_notes_add (notes, _ ("text in brackets is taken not to be spoken: %s"),
                  lw_name_list_finish (&directions));

  blank_labels (text, labels, &speakers);
  if (speakers.count > 0 && labels == NULL)
    lw_notes_add (notes, _ ("speakers’ names are taken not to be spoken: %s"),
                  lw_name_list_finish (&speakers));

  blank_actions (text, &actions);
  if (actions.count > 0)
    lw_notes_add (notes, _ ("text between asterisks is taken not to be spoken: %s"),
                  lw_name_list_finish (&actions));
}
