#include "audio/transcript/lw-pronounce.h"

#include "audio/transcript/lw-english.h"
#include "audio/transcript/lw-espeak.h"
#include "audio/transcript/lw-exclamation.h"
#include "audio/transcript/lw-language-guess.h"
#include "audio/transcript/lw-plain-word.h"
#include "model/lw-language.h"
#include "model/lw-table.h"

/* Words that change with their neighbours are short. */
#define MAX_FUNCTION_WORD_LETTERS 5

typedef struct
{
  const LwSpeaker *speaker;
  gboolean is_guessed;
  GError *error; /* the first, after which eSpeak NG is asked no more */
} Job;

/* Different pronunciations of one thing, likeliest first. */
typedef GPtrArray Ways;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Ways, g_ptr_array_unref)

static Ways *
ways_new (void)
{
  return g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

static void
offer (Ways *ways, const char *phones)
{
  if (phones != NULL && *phones != '\0'
      && !g_ptr_array_find_with_equal_func (ways, phones, g_str_equal, NULL))
    g_ptr_array_add (ways, g_strdup (phones));
}

/* Returns whether there was a @list. */
static gboolean
offer_all (Ways *ways, const char *const *list)
{
  for (gsize i = 0; list != NULL && list[i] != NULL; i++)
    offer (ways, list[i]);

  return list != NULL;
}

/* Follows *@ways with @next. They are paired by rank, so that long words have no more ways. */
static void
follow (Ways **ways, const Ways *next)
{
  g_autoptr (Ways) heads = *ways;

  *ways = ways_new ();
  if (heads->len == 0 || next->len == 0)
    offer_all (*ways, (const char *const *) (heads->len > 0 ? heads : next)->pdata);
  else
    for (guint i = 0; i < MAX (heads->len, next->len); i++)
      {
        g_autofree char *both = g_strjoin (" ", heads->pdata[i < heads->len ? i : 0],
                                           next->pdata[i < next->len ? i : 0], NULL);

        offer (*ways, both);
      }
}

static const char *
get_possessive_ending (const char *phones)
{
  const char *space = strrchr (phones, ' ');
  const char *last = space != NULL ? space + 1 : phones;

  if (g_strv_contains ((const char *[]){ "S", "Z", "SH", "ZH", "CH", "JH", NULL }, last))
    return " IH Z";

  return g_strv_contains ((const char *[]){ "P", "T", "K", "F", "TH", NULL }, last) ? " S" : " Z";
}

/* The user's way to say a name holds for its possessive too. */
static gboolean
offer_own (const Job *job, Ways *ways, const char *word)
{
  gboolean is_possessive = g_str_has_suffix (word, "'s") || g_str_has_suffix (word, "'S");
  g_autofree char *stem = g_strndup (word, is_possessive ? strlen (word) - 2 : 0);
  const char *const *found;

  if (offer_all (ways, lw_lexicon_look_up (job->speaker->lexicon, word)))
    return TRUE;

  found = is_possessive ? lw_lexicon_look_up (job->speaker->lexicon, stem) : NULL;
  for (gsize i = 0; found != NULL && found[i] != NULL; i++)
    {
      g_autofree char *phones = g_strconcat (found[i], get_possessive_ending (found[i]), NULL);

      offer (ways, phones);
    }

  return found != NULL;
}

/* From "LANGUAGE WORD" to its pronunciations. */
static gpointer
load_table (gpointer data)
{
  g_autoptr (GPtrArray) rows = lw_table_load_rows ("pronunciations.tsv");
  GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < rows->len; i++)
    {
      char **row = rows->pdata[i];

      g_hash_table_insert (table, g_strjoin (" ", row[0], row[1], NULL),
                           g_strsplit (row[2], "|", -1));
    }

  return table;
}

static gboolean
offer_listed (Ways *ways, const char *language, const char *word)
{
  static GOnce once = G_ONCE_INIT;
  g_autofree char *lower = lw_lower_case (word);
  g_autofree char *key =
    g_strdup_printf ("%.*s %s", (int) strcspn (language, "-"), language, lower);

  return offer_all (ways, g_hash_table_lookup (g_once (&once, load_table, NULL), key));
}

static void
offer_espeak (Job *job, Ways *ways, const char *language, const char *word, LwEspeakContext context)
{
  g_autofree char *phones =
    job->error == NULL
      ? lw_espeak_pronounce (language, word, context, job->speaker->cancellable, &job->error)
      : NULL;

  offer (ways, phones);
}

/* The weak forms of English are listed. In other languages, a lone letter is more often a word,
 * such as the Russian “в”, than the letter's name. */
static Ways *
say_word (Job *job, const char *language, const char *word)
{
  Ways *ways = ways_new ();
  glong length = g_utf8_strlen (word, -1);
  gunichar first = g_utf8_get_char (word);
  gboolean may_change = length <= MAX_FUNCTION_WORD_LETTERS && g_unichar_isalpha (first)
                        && !g_unichar_iswide (first) && !lw_language_is (language, "en");

  if (length == 0 || offer_listed (ways, language, word))
    return ways;

  if (may_change && length == 1)
    offer_espeak (job, ways, language, word, LW_ESPEAK_BEFORE_VOWEL);
  offer_espeak (job, ways, language, word, LW_ESPEAK_ALONE);
  if (may_change && length > 1)
    offer_espeak (job, ways, language, word, LW_ESPEAK_BEFORE_VOWEL);

  return ways;
}

static Ways *
say_english (Job *job, const char *language, const char *word)
{
  g_auto (GStrv) readings = lw_english_list_readings (word);
  Ways *ways = ways_new ();

  for (char **reading = readings; *reading != NULL; reading++)
    {
      g_auto (GStrv) parts = g_strsplit (*reading, " ", -1);
      g_autoptr (Ways) phrase = ways_new ();

      for (char **part = parts; *part != NULL; part++)
        {
          g_autoptr (Ways) next = say_word (job, language, *part);

          follow (&phrase, next);
        }

      offer_all (ways, (const char *const *) phrase->pdata);
    }

  return ways;
}

/* The length of what begins @text in one @script. Digits and marks go with any. */
static gsize
measure_script (const char *text, GUnicodeScript *script)
{
  const char *p;

  *script = G_UNICODE_SCRIPT_COMMON;
  for (p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      GUnicodeScript own = lw_get_script (g_utf8_get_char (p));

      if (*script == G_UNICODE_SCRIPT_COMMON)
        *script = own;
      else if (own != G_UNICODE_SCRIPT_COMMON && own != *script)
        break;
    }

  return p - text;
}

/* eSpeak NG would spell out the letters of another script, so they go to a language that has them.
 */
static Ways *
say_by_script (Job *job, const char *word)
{
  Ways *ways = ways_new ();

  for (gsize length; *word != '\0'; word += length)
    {
      const char *language = job->speaker->language;
      g_autofree char *part = NULL;
      g_autoptr (Ways) next = NULL;
      GUnicodeScript script;

      length = measure_script (word, &script);
      part = g_strndup (word, length);
      if (script != G_UNICODE_SCRIPT_COMMON && !lw_language_writes (language, script))
        {
          language = lw_language_for_script (script);
          if (language == NULL)
            continue;
          job->is_guessed = TRUE;
        }

      next = (lw_language_is (language, "en") ? say_english : say_word) (job, language, part);
      follow (&ways, next);
    }

  return ways;
}

static void
offer_by_script (Job *job, Ways *ways, const char *word)
{
  g_autoptr (Ways) more = say_by_script (job, word);

  offer_all (ways, (const char *const *) more->pdata);
}

/* “Nooo” is tried as “No” and “Noo”, and “Pfft” as a noise too. */
static Ways *
say_exclaimed (Job *job, const char *word)
{
  g_autofree char *once = lw_exclamation_shorten (word, 1);
  g_autofree char *twice = lw_exclamation_shorten (word, 2);
  g_autofree char *noise = lw_exclamation_sound_out (twice != NULL ? twice : word);
  Ways *ways = ways_new ();

  /* Capitals may be initials or a numeral, as in “AAA” and “VIII”. */
  if (once == NULL || strpbrk (word, G_CSET_a_2_z) == NULL)
    offer_by_script (job, ways, word);

  if (once != NULL || strlen (word) > 2)
    offer (ways, noise);
  if (once != NULL && twice != NULL && noise == NULL)
    {
      offer_by_script (job, ways, once);
      offer_by_script (job, ways, twice);
    }

  return ways;
}

/* Each false start of “w-w-will” is the word's first phone. */
static Ways *
say_stuttered (Job *job, const char *word)
{
  const char *rest = lw_exclamation_skip_stutter (word);
  g_autoptr (Ways) whole = NULL;
  Ways *ways;

  if (rest == NULL)
    return say_exclaimed (job, word);

  whole = say_stuttered (job, rest);
  ways = ways_new ();
  for (guint i = 0; i < whole->len; i++)
    {
      const char *phones = whole->pdata[i];
      g_autofree char *again =
        g_strdup_printf ("%.*s AX %s", (int) strcspn (phones, " "), phones, phones);

      offer (ways, again);
    }

  return ways;
}

static gboolean
has_own_part (const Job *job, char **parts)
{
  g_autoptr (Ways) ways = ways_new ();

  for (char **part = parts; *part != NULL; part++)
    offer_own (job, ways, *part);

  return ways->len > 0;
}

/* Only for the user's words is it taken apart, since eSpeak NG knows “peut-être” and “x-ray”. */
static Ways *
say_plain (Job *job, const char *word)
{
  g_auto (GStrv) parts = g_strsplit_set (word, " -", -1);
  Ways *ways;

  if (!has_own_part (job, parts))
    return say_stuttered (job, word);

  ways = ways_new ();
  for (char **part = parts; *part != NULL; part++)
    {
      g_autoptr (Ways) own = ways_new ();
      g_autoptr (Ways) next =
        offer_own (job, own, *part) ? g_steal_pointer (&own) : say_by_script (job, *part);

      follow (&ways, next);
    }

  return ways;
}

/* The user may have written a mark of the word too, as in “C#”, “Dr.” and “'em”. */
static gboolean
offer_own_with_marks (const Job *job, Ways *ways, const char *written, const char *word)
{
  static const char *const marks[][2] = { { "", "#" }, { "", "." }, { "", "'" }, { "'", "" } };
  g_autofree char *plain = lw_plain_characters (written);

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      g_autofree char *marked = g_strconcat (marks[i][0], word, marks[i][1], NULL);

      if (strstr (plain, marked) != NULL && offer_own (job, ways, marked))
        return TRUE;
    }

  return offer_own (job, ways, word);
}

char **
lw_pronounce (const LwSpeaker *speaker, const char *written, gboolean *is_guessed, GError **error)
{
  Job job = { speaker };
  g_autofree char *word = lw_plain_word (written);
  g_autoptr (Ways) own = ways_new ();
  g_autoptr (Ways) ways = offer_own_with_marks (&job, own, written, word) ? g_steal_pointer (&own)
                                                                          : say_plain (&job, word);

  if (job.error != NULL)
    {
      g_propagate_error (error, job.error);
      return NULL;
    }

  *is_guessed = job.is_guessed;
  return (char **) g_ptr_array_free (g_steal_pointer (&ways), FALSE);
}
