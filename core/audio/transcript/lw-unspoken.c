#include "audio/transcript/lw-unspoken.h"

#include "audio/transcript/lw-prose.h"
#include "io/lw-xml.h"
#include "model/lw-i18n.h"

/* A bracket that is not closed within this is only punctuation. */
#define MAX_DIRECTION_BYTES 400

static void
blank_and_list (char *text, LwSpan part, LwNameList *list)
{
  lw_name_list_add (list, lw_span_excerpt (lw_span_trim (part)).text);
  lw_prose_blank (text, part);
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
            lw_prose_blank (text, previous);
          lw_prose_blank (text, line);
          found = TRUE;
          is_aside = FALSE;
        }
      else if (is_aside)
        lw_prose_blank (text, line);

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

/* Prose has round brackets too: a number, or several words in the middle of a sentence. Before a
 * colon, they say how a speaker speaks. */
static gboolean
is_read_aloud (LwSpan part, gunichar before)
{
  if (*part.data == '<')
    return !g_ascii_isalnum (part.data[1]) && part.data[1] != '/';

  return *part.data == '(' && *lw_span_end (part) != ':'
         && (g_ascii_isdigit (part.data[1 + strspn (part.data + 1, "-+$£€")])
             || ((g_unichar_islower (before) || before == ',') && lw_prose_count_words (part) > 2));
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
  return strchr ("\r\n\"", *next) != NULL || lw_prose_can_begin_sentence (next)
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

static void
blank_labels (char *text, LwTextKind kind, GArray *labels, LwNotes *notes)
{
  g_auto (LwNameList) names = { 0 };

  if (kind == LW_TEXT_TIMED)
    {
      lw_speaker_labels_take (text, labels);
      return;
    }

  lw_speaker_labels_take_script (text, labels);
  for (guint i = 0; i < labels->len; i++)
    lw_name_list_add (&names, g_array_index (labels, LwSpeakerLabel, i).name);
  if (names.count > 0)
    lw_notes_add (notes, _ ("these are taken for speakers’ names, and become voices: %s"),
                  lw_name_list_finish (&names));
}

/* Those that the rule for brackets would miss. A code may stand within a word. */
static const char color_codes[] =
  "\\x1b\\[[0-9;:]*m"                     /* a terminal's, as whisper.cpp writes them */
  "|<#[[:xdigit:]]{3,8}>"                 /* TextMesh Pro's */
  "|< +/?font\\b[^<>\\n]*>"               /* HTML's, loosely written */
  "|\\\\\\d?c&H[[:xdigit:]]+&?"           /* ASS's, out of their braces */
  "|\\\\[Cc]\\[\\d+]"                     /* RPG Maker's */
  "|\\|c[[:xdigit:]]{8}|\\|r(?![A-Za-z])" /* Warcraft's */
  "|§[a-fk-or]|§\\d(?=§|[A-Za-z]{2})"     /* Minecraft's, but no law's section */
  "|(?<![[:alnum:])])\\^\\d(?=[A-Za-z])"  /* Quake's, but no power */
  "|~[a-z]~";                             /* GTA's */

char *
lw_text_dup_plain (const char *text)
{
  static GRegex *regex;
  g_autofree char *unescaped = lw_html_unescape (text);

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new (color_codes, G_REGEX_RAW, 0, NULL));

  return g_regex_replace_literal (regex, unescaped, -1, 0, "", 0, NULL);
}

void
lw_unspoken_blank (char *text, LwTextKind kind, GArray *labels, LwNotes *notes)
{
  g_auto (LwNameList) directions = { 0 };
  g_auto (LwNameList) actions = { 0 };

  /* No-break spaces would hide the marks that the rules below look for. */
  for (const char *p = strstr (text, "\u00a0"); p != NULL; p = strstr (p, "\u00a0"))
    lw_prose_blank (text, (LwSpan){ p, strlen ("\u00a0") });

  /* A game's string tables spell their line breaks, which would join the next word. */
  for (char *p = strchr (text, '\\'); p != NULL; p = strchr (p + 1, '\\'))
    if (p[1] != '\0' && strchr ("nNrth", p[1]) != NULL)
      lw_prose_blank (text, (LwSpan){ p, 2 });

  if (blank_subtitles (text))
    lw_notes_add (notes,
                  _ ("the subtitles’ numbers and times are left out; the sound times the words"));

  blank_directions (text, &directions);
  if (directions.count > 0)
    lw_notes_add (notes, _ ("text in brackets is taken not to be spoken: %s"),
                  lw_name_list_finish (&directions));

  blank_labels (text, kind, labels, notes);

  blank_actions (text, &actions);
  if (actions.count > 0)
    lw_notes_add (notes, _ ("text between asterisks is taken not to be spoken: %s"),
                  lw_name_list_finish (&actions));
}
