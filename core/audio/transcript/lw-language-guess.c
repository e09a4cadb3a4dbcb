#include "audio/transcript/lw-language-guess.h"

#include "audio/transcript/lw-plain-word.h"
#include "model/lw-i18n.h"
#include "model/lw-language.h"
#include "model/lw-table.h"

#define SAMPLE_CHARACTERS 4000
#define MAX_SCRIPTS 256

/* Languages share short words by chance, so each is a weak clue. */
#define MAX_SHORT_LETTERS 3
#define WEAK_CLUE 1
#define STRONG_CLUE 2
#define CLEAR_SCORE 3

enum
{
  COLUMN_SCRIPT,
  COLUMN_LANGUAGE,
  COLUMN_LETTERS,
  COLUMN_ENDINGS,
  COLUMN_WORDS,
};

/* A row of language-clues.tsv. */
typedef struct
{
  GUnicodeScript script;
  const char *language;
  const char *letters;
  char **endings;
  char *words; /* with a space on both sides of each; %NULL if the row has no clues */
} Clues;

typedef struct
{
  int firm; /* from letters and whole words */
  int all;  /* with the endings, which only back those up */
} Score;

static gpointer
load_table (gpointer data)
{
  g_autoptr (GPtrArray) rows = lw_table_load_rows ("language-clues.tsv");
  Clues *table = g_new0 (Clues, rows->len + 1);

  for (guint i = 0; i < rows->len; i++)
    {
      char **row = rows->pdata[i];
      guint32 script;

      memcpy (&script, row[COLUMN_SCRIPT], sizeof script);
      table[i].script = g_unicode_script_from_iso15924 (GUINT32_FROM_BE (script));
      table[i].language = g_intern_string (row[COLUMN_LANGUAGE]);
      if (row[COLUMN_LETTERS] != NULL)
        {
          table[i].letters = g_intern_string (row[COLUMN_LETTERS]);
          table[i].endings = g_strsplit (row[COLUMN_ENDINGS], " ", -1);
          table[i].words = g_strconcat (" ", row[COLUMN_WORDS], " ", NULL);
        }
    }

  return table;
}

static const Clues *
get_table (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load_table, NULL);
}

/* "pt" has the row of "pt-BR", and "en-GB" that of "en". */
static gboolean
are_akin (const char *a, const char *b)
{
  return lw_language_is (a, b) || lw_language_is (b, a);
}

GUnicodeScript
lw_get_script (gunichar c)
{
  GUnicodeScript script =
    g_unichar_isalpha (c) ? g_unichar_get_script (c) : G_UNICODE_SCRIPT_COMMON;

  return script == G_UNICODE_SCRIPT_KATAKANA ? G_UNICODE_SCRIPT_HIRAGANA : script;
}

gboolean
lw_language_writes (const char *language, GUnicodeScript script)
{
  gboolean is_listed = FALSE;

  for (const Clues *row = get_table (); row->language != NULL; row++)
    if (are_akin (language, row->language))
      {
        if (row->script == script)
          return TRUE;
        is_listed = TRUE;
      }

  return !is_listed && script == G_UNICODE_SCRIPT_LATIN;
}

const char *
lw_language_for_script (GUnicodeScript script)
{
  for (const Clues *row = get_table (); row->language != NULL; row++)
    if (row->script == script)
      return row->language;

  return NULL;
}

/* A wide character is a syllable, and so outweighs a letter. Kanji count as kana if there are any.
 */
static GUnicodeScript
find_main_script (const char *text)
{
  guint weights[MAX_SCRIPTS] = { 0 };
  GUnicodeScript main_script = G_UNICODE_SCRIPT_LATIN;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      GUnicodeScript script = lw_get_script (c);

      if (script > G_UNICODE_SCRIPT_INHERITED && script < MAX_SCRIPTS)
        weights[script] += g_unichar_iswide (c) ? 4 : 1;
    }

  if (weights[G_UNICODE_SCRIPT_HIRAGANA] * 20 > weights[G_UNICODE_SCRIPT_HAN])
    weights[G_UNICODE_SCRIPT_HIRAGANA] += weights[G_UNICODE_SCRIPT_HAN];

  for (GUnicodeScript script = 0; script < MAX_SCRIPTS; script++)
    if (weights[script] > weights[main_script] && lw_language_for_script (script) != NULL)
      main_script = script;

  return main_script;
}

static gpointer
compile_word_regex (gpointer data)
{
  /* Names say nothing of the language around them. One is a capitalised word that follows another
   * word, or that a capitalised word follows. */
  return g_regex_new ("(?:(?<=\\pL )\\p{Lu}\\p{Ll}+|\\p{Lu}\\p{Ll}+(?= \\p{Lu}\\p{Ll}))(?!\\pL)"
                      "|([¿¡]|[\\pL\\pM]+'?)",
                      0, 0, NULL);
}

/* In lower case. An elided word, such as “l'”, keeps its apostrophe. */
static GPtrArray *
list_words (const char *text)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);

  for (g_regex_match (g_once (&once, compile_word_regex, NULL), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 1);

      if (word != NULL && *word != '\0')
        g_ptr_array_add (words, lw_lower_case (word));
    }

  return words;
}

/* An accented letter that a language lacks counts against it, but for the “é” that all borrow. */
static int
weigh_word (const Clues *clues, const char *word)
{
  g_autofree char *spaced = g_strconcat (" ", word, " ", NULL);
  gboolean is_listed = strstr (clues->words, spaced) != NULL;
  gboolean is_telling = FALSE;

  for (const char *p = word; *p != '\0' && *clues->letters != '-'; p = g_utf8_next_char (p))
    if (g_utf8_strchr (clues->letters, -1, g_utf8_get_char (p)) != NULL)
      is_telling = TRUE;
    else if (clues->script == G_UNICODE_SCRIPT_LATIN && !g_ascii_isgraph (*p)
             && !g_str_has_prefix (p, "é"))
      return -STRONG_CLUE;

  if (is_telling)
    return STRONG_CLUE + is_listed;
  if (!is_listed)
    return 0;

  return g_utf8_strlen (word, -1) > MAX_SHORT_LETTERS ? STRONG_CLUE : WEAK_CLUE;
}

static gboolean
has_ending (const Clues *clues, const char *word)
{
  for (char **ending = clues->endings; *ending != NULL; ending++)
    if (g_str_has_suffix (word, *ending) && g_utf8_strlen (word, -1) > MAX_SHORT_LETTERS)
      return TRUE;

  return FALSE;
}

/* A text of nothing but clues is clear even if it is only “Hola”. */
static Score
get_score (const Clues *clues, const GPtrArray *words)
{
  Score score = { 0 };
  guint n_clues = 0;
  int n_endings = 0;

  for (guint i = 0; clues->words != NULL && i < words->len; i++)
    {
      int weight = weigh_word (clues, words->pdata[i]);

      score.firm += weight;
      n_clues += weight > 0;
      n_endings += weight == 0 && has_ending (clues, words->pdata[i]);
    }

  if (score.firm > 0)
    score.all = score.firm + n_endings + (n_clues == words->len);

  return score;
}

/* The row of a language that fits @text far better than @presumed, or %NULL. */
static const Clues *
find_better (const char *text, const char *presumed)
{
  GUnicodeScript script = find_main_script (text);
  g_autoptr (GPtrArray) words = list_words (text);
  const Clues *best = NULL;
  Score best_score = { 0 };
  Score own_score = { 0 };
  gboolean has_clues = FALSE; /* without which it cannot be told from its neighbours */

  if (words->len == 0 || (script == G_UNICODE_SCRIPT_HAN && g_str_equal (presumed, "ja")))
    return NULL;

  for (const Clues *row = get_table (); row->language != NULL; row++)
    if (row->script == script)
      {
        Score score = get_score (row, words);

        if (best == NULL || score.all > best_score.all)
          {
            best = row;
            best_score = score;
          }
        if (are_akin (presumed, row->language))
          {
            has_clues = row->words != NULL;
            own_score = score;
          }
      }

  if (!lw_language_writes (presumed, script))
    return best;

  return has_clues && best_score.firm > own_score.firm && best_score.all >= CLEAR_SCORE
             && best_score.all > 2 * own_score.all
           ? best
           : NULL;
}

const char *
lw_language_choose (const char *text, const char *named, LwNotes *notes)
{
  g_autofree char *start =
    g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), SAMPLE_CHARACTERS));
  g_autofree char *sample = lw_plain_characters (start);
  const char *presumed = named != NULL ? named : "en";
  const Clues *better = find_better (sample, presumed);

  if (better == NULL)
    return presumed;

  /* A text in Latin letters may be romanised, but no other script stands for another. */
  if (better->script != G_UNICODE_SCRIPT_LATIN && !lw_language_writes (presumed, better->script))
    named = NULL;

  if (named != NULL)
    lw_notes_add_for (notes, "language", _ ("the transcript is read as %s, but it looks like %s"),
                      lw_language_get_name (named), lw_language_get_name (better->language));
  else if (better->words != NULL)
    lw_notes_add_for (notes, "language", _ ("the transcript is taken to be in %s"),
                      lw_language_get_name (better->language));

  return named != NULL ? named : better->language;
}
