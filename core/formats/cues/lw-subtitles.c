/* SRT and WebVTT: a line of times, then the text that is shown. */

#include <math.h>

#include "formats/cues/lw-timed-words.h"
#include "model/lw-limits.h"

#define SNIFF_BYTES 65536

/* Seconds. Captions that are drawn anew follow each other at once, and some last only a moment. */
#define MOMENT 0.05

typedef struct
{
  guint line;
  LwRange range;
  char *markup;
  char *plain; /* without its tags */
} Subtitle;

static void
clear_subtitle (gpointer data)
{
  Subtitle *subtitle = data;

  g_free (subtitle->markup);
  g_free (subtitle->plain);
}

static gsize
count_digits (const char *text)
{
  return strspn (text, "0123456789");
}

/* Reads [HH:]MM:SS[,mmm], and returns what follows it; or %NULL. */
static const char *
parse_time (const char *p, double *seconds)
{
  guint n_fields = 0;
  double unit = 1, fraction = 0;

  *seconds = 0;
  do
    {
      double field = 0;

      for (p += n_fields++ > 0; g_ascii_isdigit (*p); p++)
        field = 10 * field + g_ascii_digit_value (*p);
      *seconds = 60 * *seconds + field;
    }
  while (n_fields < 3 && *p == ':' && g_ascii_isdigit (p[1]));

  /* Some tools put a colon before the milliseconds. With two digits, those would be frames. */
  if (*p == ',' || *p == '.' || (*p == ':' && count_digits (p + 1) == 3))
    for (p++; g_ascii_isdigit (*p) && unit < 1e9; p++)
      {
        fraction = 10 * fraction + g_ascii_digit_value (*p);
        unit *= 10;
      }

  *seconds = (*seconds * unit + fraction) / unit;
  return n_fields > 1 && *p != ':' && !g_ascii_isalnum (*p) ? p : NULL;
}

static const char *
find (LwSpan text, const char *wanted)
{
  return g_strstr_len (text.data, (gssize) text.length, wanted);
}

static gboolean
is_timing (LwSpan line)
{
  const char *arrow = find (line, "->");

  return arrow != NULL && g_ascii_isdigit (*line.data)
         && memchr (line.data, ':', arrow - line.data) != NULL;
}

/* Times that were cut short or lost their arrow must not be taken for words. */
static gboolean
begins_as_timing (LwSpan line)
{
  double time;
  const char *end =
    line.length > 0 && g_ascii_isdigit (*line.data) ? parse_time (line.data, &time) : NULL;

  return lw_span_has_prefix (line, "00:")
         || (end != NULL && end - line.data > (gssize) strlen ("00:00:00"));
}

static gboolean
parse_timing (LwSpan line, LwRange *range)
{
  const char *p = parse_time (line.data, &range->start);

  if (p != NULL)
    p += strspn (p, " \t->");

  return p != NULL && g_ascii_isdigit (*p) && parse_time (p, &range->end) != NULL;
}

static gboolean
is_webvtt (const LwInput *input)
{
  LwSpan line;

  return lw_lines_find_heading (&(LwLines){ input->text }, "WEBVTT", &line);
}

static LwSniff
sniff_webvtt (LwInput *input)
{
  return is_webvtt (input) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static LwSniff
sniff_srt (LwInput *input)
{
  /* One line can be the whole of a long take. */
  LwLines lines = { { input->text.data, MIN (input->text.length, SNIFF_BYTES) } };
  LwSpan line;

  if (lw_input_begins_as_json (input))
    return LW_SNIFF_NO;

  while (lines.number < LW_MAX_TITLE_LINES && lw_lines_next (&lines, &line))
    if (is_timing (lw_span_trim (line)))
      return is_webvtt (input) ? LW_SNIFF_NO : LW_SNIFF_YES;

  return LW_SNIFF_NO;
}

/* The length of the <i> or {\an8} at @p, or 0. */
static gsize
measure_tag (const char *p)
{
  gsize length;

  if (*p == '<' ? !g_ascii_isalnum (p[1]) && p[1] != '/' : *p != '{' || p[1] != '\\')
    return 0;

  length = 1 + strcspn (p + 1, *p == '<' ? "<>\n" : "{}\n");
  return p[length] == (*p == '<' ? '>' : '}') ? length + 1 : 0;
}

static char *
strip_tags (const char *markup)
{
  GString *plain = g_string_new (NULL);

  for (const char *p = markup; *p != '\0'; p += MAX (measure_tag (p), 1))
    if (measure_tag (p) == 0)
      g_string_append_c (plain, *p);

  return g_strstrip (g_string_free (plain, FALSE));
}

static gboolean
is_aside (LwSpan line)
{
  LwSpan word = { line.data, strcspn (line.data, " \t\r\n") };

  return g_ascii_isupper (line.data[1])
         && (lw_span_is (word, "NOTE") || lw_span_is (word, "STYLE")
             || lw_span_is (word, "REGION"));
}

static gboolean
precedes_timing (LwLines lines, gboolean skips_blanks)
{
  LwSpan line;

  while (lw_lines_next (&lines, &line))
    if (!skips_blanks || lw_span_trim (line).length > 0)
      return is_timing (lw_span_trim (line));

  return FALSE;
}

/* The text up to the next times, without the number or the name that stands above those. */
static char *
read_markup (LwLines lines, gboolean is_vtt)
{
  GString *markup = g_string_new (NULL);
  gboolean begins_block = FALSE, is_in_aside = FALSE;
  LwSpan line;

  while (lw_lines_next (&lines, &line) && !is_timing (line = lw_span_trim (line)))
    {
      gboolean is_name = FALSE;

      if (line.length > 0 && count_digits (line.data) == line.length)
        is_name = precedes_timing (lines, markup->len > 0) && (begins_block || markup->len > 0);
      else if (line.length > 0 && is_vtt && begins_block)
        is_name = precedes_timing (lines, FALSE);

      if (begins_block)
        is_in_aside = is_vtt && line.length > 0 && is_aside (line);
      if (line.length > 0 && !is_name && !is_in_aside)
        g_string_append_c (g_string_append_len (markup, line.data, (gssize) line.length), '\n');
      begins_block = line.length == 0;
    }

  return g_string_free (markup, FALSE);
}

static GArray *
list_subtitles (LwInput *input)
{
  GArray *subtitles = g_array_new (FALSE, FALSE, sizeof (Subtitle));
  gboolean is_vtt = is_webvtt (input);
  LwLines lines = { input->text };
  LwSpan line;

  g_array_set_clear_func (subtitles, clear_subtitle);
  while (lw_input_ok (input) && lw_lines_next (&lines, &line))
    {
      Subtitle subtitle = { lines.number };

      line = lw_span_trim (line);
      if (!is_timing (line) && (subtitles->len == 0 || !begins_as_timing (line)))
        continue;

      if (!is_timing (line) || !parse_timing (line, &subtitle.range))
        lw_input_fail_expected (input, lines.number,
                                _ ("times such as 00:01:02,500 --> 00:01:04,000"), line);
      subtitle.markup = read_markup (lines, is_vtt);
      subtitle.plain = strip_tags (subtitle.markup);
      g_array_append_val (subtitles, subtitle);
    }

  return subtitles;
}

static gboolean
touches (const Subtitle *subtitle, const Subtitle *next)
{
  return subtitle != NULL && next != NULL
         && fabs (next->range.start - subtitle->range.end) < MOMENT;
}

/* Whether @next shows the same text again, with another word underlined. */
static gboolean
moves_underline (const Subtitle *subtitle, const Subtitle *next)
{
  return touches (subtitle, next) && g_str_equal (subtitle->plain, next->plain)
         && !g_str_equal (subtitle->markup, next->markup)
         && (strstr (subtitle->markup, "<u>") != NULL || strstr (next->markup, "<u>") != NULL);
}

/* Whether @next begins with the last line of @subtitle, as rolling captions do. */
static gboolean
rolls_up (const Subtitle *subtitle, const Subtitle *next)
{
  const char *last;

  if (!touches (subtitle, next) || *subtitle->plain == '\0')
    return FALSE;

  last = strrchr (subtitle->plain, '\n');
  last = last != NULL ? last + 1 : subtitle->plain;
  return g_str_has_prefix (next->plain, last)
         && (next->plain[strlen (last)] == '\n'
             || (next->plain[strlen (last)] == '\0'
                 && next->range.end - next->range.start < MOMENT));
}

/* The part of the markup that is said while it is shown. Both neighbours are nullable. */
static LwSpan
find_new_text (const Subtitle *before, const Subtitle *subtitle, const Subtitle *after)
{
  LwSpan text = lw_span (subtitle->markup);

  if (moves_underline (before, subtitle) || moves_underline (subtitle, after))
    {
      const char *start = find (text, "<u>");
      const char *end = start != NULL ? strstr (start, "</u>") : NULL;

      return end != NULL ? lw_span_between (start, end) : lw_span ("");
    }

  if (rolls_up (before, subtitle))
    lw_span_cut (&text, '\n');
  return text;
}

/* The name in “<v.loud Ann>”, or %NULL for any other tag. */
static char *
parse_voice (LwSpan tag)
{
  LwSpan name = { tag.data + 1, tag.length - 2 };

  if (!lw_span_has_prefix (name, "v ") && !lw_span_has_prefix (name, "v."))
    return NULL;

  lw_span_cut (&name, ' ');
  return g_strndup (name.data, name.length);
}

/* Cuts WhisperX's “[SPEAKER_00]:” off @text, and returns the name; or %NULL. */
static char *
cut_bracketed_name (LwSpan *text)
{
  const char *start = text->data, *end = start + strcspn (start, "]\n");

  if (text->length == 0 || *start != '[' || !g_str_has_prefix (end, "]:"))
    return NULL;

  *text = lw_span_between (end + strlen ("]:"), lw_span_end (*text));
  return g_strndup (start + 1, end - start - 1);
}

/* Adds @markup, which its tags may part by speaker and by time. */
static gboolean
add_text (LwTimedWords *words, LwSpan markup, LwRange range, GError **error)
{
  g_autofree char *speaker = cut_bracketed_name (&markup);
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *p = markup.data; p < lw_span_end (markup); p += MAX (measure_tag (p), 1))
    {
      LwSpan tag = { p, measure_tag (p) };
      g_autofree char *voice = tag.length > 0 ? parse_voice (tag) : NULL;
      double time = 0;
      gboolean is_time = tag.length > 0 && g_ascii_isdigit (p[1])
                         && parse_time (p + 1, &time) != NULL && time > range.start
                         && time <= range.end;

      if (tag.length == 0)
        g_string_append_c (text, *p);
      else if (lw_span_has_prefix (tag, "<br"))
        g_string_append_c (text, '\n');
      else if (lw_span_is (tag, "<rt>")) /* A ruby's reading says its base again. */
        p += tag.length + strcspn (lw_span_end (tag), "<") - 1;
      if (voice == NULL && !is_time)
        continue;

      if (!lw_timed_words_add (words, text->str, range.start, is_time ? time : range.end, speaker,
                               error))
        return FALSE;

      g_string_truncate (text, 0);
      g_free (speaker);
      speaker = g_steal_pointer (&voice);
      range.start = is_time ? time : range.start;
    }

  return lw_timed_words_add (words, text->str, range.start, range.end, speaker, error);
}

static gboolean
read_subtitles (LwReading *reading)
{
  g_autoptr (LwTimedWords) words = lw_timed_words_new (reading);
  g_autoptr (GArray) subtitles = list_subtitles (reading->input);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < subtitles->len && lw_input_ok (reading->input); i++)
    {
      const Subtitle *subtitle = &g_array_index (subtitles, Subtitle, i);
      LwSpan text = find_new_text (i > 0 ? subtitle - 1 : NULL, subtitle,
                                   i + 1 < subtitles->len ? subtitle + 1 : NULL);

      if (!add_text (words, text, subtitle->range, &error))
        return lw_input_fail_with (reading->input, subtitle->line, error);
    }

  return lw_timed_words_finish (words, NULL, 0);
}

const LwFormat lw_format_srt = {
  .id = "srt",
  .label = N_ ("SRT subtitles"),
  .suffixes = { ".srt" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff_srt,
  .read = read_subtitles,
  .read_options = lw_timed_words_options,
};

const LwFormat lw_format_webvtt = {
  .id = "webvtt",
  .label = N_ ("WebVTT subtitles"),
  .suffixes = { ".vtt" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff_webvtt,
  .read = read_subtitles,
  .read_options = lw_timed_words_options,
};
