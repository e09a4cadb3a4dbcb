#include "audio/transcript/lw-word-splitter.h"

#include "audio/transcript/lw-english.h"
#include "audio/transcript/lw-japanese.h"
#include "audio/transcript/lw-language-guess.h"
#include "audio/transcript/lw-plain-word.h"
#include "io/lw-span.h"

/* A longer run is cut, which keeps every question to another program small. */
#define MAX_RUN_CHARACTERS 100
#define MAX_NAME_CHARACTERS 12

#define STOPS "!?。！？｡．؟۔।॥።։။"
#define BREAKS STOPS "—―…，、､；：،"

/* Words whose full stop need not end a sentence. */
static const char *const abbreviations[] = {
  "approx", "apr", "aug", "ave", "blvd", "bzw", "capt", "col", "dec",  "dept",
  "dr",     "dra", "etc", "feb", "ft",   "gov", "jr",   "lt",  "ltd",  "mlle",
  "mme",    "mr",  "mrs", "ms",  "mt",   "nov", "nr",   "oct", "prof", "rd",
  "sept",   "sgt", "sr",  "sra", "srta", "st",  "ud",   "vol", "vs",   NULL,
};

static gboolean
is_among (const char *p, const char *characters)
{
  return *p != '\0' && g_utf8_strchr (characters, -1, g_utf8_get_char (p)) != NULL;
}

static gboolean
is_blank_at (const char *p)
{
  gunichar c = g_utf8_get_char (p);

  return g_unichar_isspace (c) || g_unichar_iscntrl (c) || is_among (p, "\u200b\ufeff");
}

static gboolean
is_opening (gunichar c)
{
  return g_unichar_type (c) == G_UNICODE_OPEN_PUNCTUATION || c == 0x201c || c == 0xbf || c == 0xa1;
}

/* Some marks part words even without a space, but not the digits of “1,000” or “5–7”. */
static gboolean
begins_word (const char *start, const char *p)
{
  gunichar c = g_utf8_get_char (p);
  const char *mark = g_utf8_prev_char (p);

  if (is_among (mark, "」』") && mark > start && is_among (g_utf8_prev_char (mark), STOPS))
    mark = g_utf8_prev_char (mark);

  if (mark == start || !(g_unichar_isalnum (c) || is_opening (c)))
    return FALSE;
  if (is_among (mark, ",;–，．："))
    return !g_unichar_isdigit (c) || !g_unichar_isdigit (g_utf8_get_char (g_utf8_prev_char (mark)));

  return is_among (mark, BREAKS)
         || (is_among (mark, "-.") && mark[-1] == *mark && mark - 1 > start);
}

gsize
lw_measure_run (const char *text, gboolean *is_blank)
{
  gsize sum_length = lw_english_measure_sum (text);
  const char *p = sum_length > 0 ? text + sum_length : g_utf8_next_char (text);

  *is_blank = is_blank_at (text);
  for (guint n = 1; !*is_blank && n < MAX_RUN_CHARACTERS; n++, p = g_utf8_next_char (p))
    if (is_blank_at (p) || begins_word (text, p))
      break;

  return p - text;
}

/* “Dr.”, or initials such as “J.” and “U.S.”. */
static gboolean
is_abbreviation (const char *run)
{
  g_autofree char *word = lw_plain_word (run);
  g_autofree char *lower = lw_lower_case (word);
  const char *dot = strrchr (word, '.');
  const char *last = dot != NULL ? dot + 1 : word;
  gunichar letter = g_utf8_strlen (last, -1) == 1 ? g_utf8_get_char (last) : 0;

  return (dot != NULL ? g_unichar_isalpha (letter) : g_unichar_isupper (letter) && letter != 'I')
         || g_strv_contains (abbreviations, lower);
}

gboolean
lw_ends_sentence (const char *run)
{
  const char *last = g_utf8_prev_char (run + strlen (run));

  while (last > run && is_among (last, "\"'”’“»«)*_」』"))
    last = g_utf8_prev_char (last);

  return is_among (last, STOPS)
         || (*last == '.' && !g_str_has_suffix (run, "..")
             && (last[1] != '\0' || !is_abbreviation (run)));
}

static void
clear_word (gpointer data)
{
  LwWrittenWord *word = data;

  g_free (word->written);
  g_free (word->spoken);
}

static void
extend (char **text, const char *more)
{
  g_autofree char *old = *text;

  *text = g_strconcat (old, more, NULL);
}

/* Opening punctuation goes with the word after it, and other punctuation with the one before. */
static void
add_piece (LwSpan piece, const char *spoken, gboolean is_suffix, gpointer data)
{
  GArray *words = data;
  LwWrittenWord *last =
    words->len > 0 ? &g_array_index (words, LwWrittenWord, words->len - 1) : NULL;
  LwWrittenWord word = { g_strndup (piece.data, piece.length) };

  word.spoken = g_strdup (spoken != NULL ? spoken : word.written);
  if (last != NULL
      && (is_suffix || !lw_is_word (last->spoken)
          || (!lw_is_word (word.spoken) && !is_opening (g_utf8_get_char (word.spoken)))))
    {
      extend (&last->written, word.written);
      extend (&last->spoken, word.spoken);
      clear_word (&word);
    }
  else
    g_array_append_val (words, word);
}

static gboolean
is_hanzi (const char *p)
{
  return lw_get_script (g_utf8_get_char (p)) == G_UNICODE_SCRIPT_HAN;
}

/* Each character is a syllable with a meaning of its own, so it makes a word. */
static void
split_chinese (LwSpan text, GArray *words)
{
  const char *start = text.data;

  for (const char *p = start, *next; p < lw_span_end (text); p = next)
    {
      next = g_utf8_next_char (p);
      if (next == lw_span_end (text) || is_hanzi (p) || is_hanzi (next)
          || is_opening (g_utf8_get_char (next)))
        {
          add_piece (lw_span_between (start, next), NULL, FALSE, words);
          start = next;
        }
    }
}

/* The end of the longest word of the user's that begins at @start, or %NULL. */
static const char *
find_own_word (const LwLexicon *lexicon, const char *start)
{
  const char *found = NULL;
  const char *end = start;

  for (guint n = 0; lexicon != NULL && *end != '\0' && n < MAX_NAME_CHARACTERS; n++)
    {
      g_autofree char *word = NULL;

      end = g_utf8_next_char (end);
      word = g_strndup (start, end - start);
      if (!g_str_is_ascii (word) && lw_lexicon_look_up (lexicon, word) != NULL)
        found = end;
    }

  return found;
}

static gboolean
has_script (const char *text, GUnicodeScript script)
{
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (lw_get_script (g_utf8_get_char (p)) == script)
      return TRUE;

  return FALSE;
}

static gboolean
split_unspaced (
  LwSpan text, gboolean is_japanese, GArray *words, GCancellable *cancellable, GError **error)
{
  if (is_japanese && text.length > 0)
    return lw_japanese_split (text, add_piece, words, cancellable, error);

  split_chinese (text, words);
  return TRUE;
}

GArray *
lw_split_run (const char *run,
              const char *language,
              const LwLexicon *lexicon,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (LwWrittenWord));
  gboolean is_japanese =
    has_script (run, G_UNICODE_SCRIPT_HIRAGANA) || g_str_equal (language, "ja");
  const char *start = run;

  g_array_set_clear_func (words, clear_word);
  if (!is_japanese && !has_script (run, G_UNICODE_SCRIPT_HAN))
    {
      add_piece (lw_span (run), NULL, FALSE, words);
      return g_steal_pointer (&words);
    }

  /* The user's words come out first, since they may be names that would be cut up. */
  for (const char *p = run, *end; *p != '\0'; p = end != NULL ? end : g_utf8_next_char (p))
    if ((end = find_own_word (lexicon, p)) != NULL)
      {
        g_autofree char *apart = g_strdup_printf (" %.*s ", (int) (end - p), p);

        if (!split_unspaced (lw_span_between (start, p), is_japanese, words, cancellable, error))
          return NULL;
        add_piece (lw_span_between (p, end), apart, FALSE, words);
        start = end;
      }

  return split_unspaced (lw_span (start), is_japanese, words, cancellable, error)
           ? g_steal_pointer (&words)
           : NULL;
}
