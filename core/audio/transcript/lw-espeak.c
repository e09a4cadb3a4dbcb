#include "audio/transcript/lw-espeak.h"

#include "audio/transcript/lw-coprocess.h"
#include "audio/transcript/lw-ipa.h"
#include "audio/transcript/lw-language-guess.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define MAX_CACHED 100000

/* It makes the sound even when quiet, so faster is cheaper, until at 450 it stretches the sound. */
#define WORDS_PER_MINUTE "449"

/* An answer may have any number of lines, so a phoneme on a line of its own marks the end. */
#define END_OF_QUESTION "\n[[m]]\n"
#define END_OF_ANSWER "\nm\n"

/* From a language and a question to their phones. */
static GHashTable *cache;
G_LOCK_DEFINE_STATIC (cache);

static char *
recall (const char *key)
{
  char *phones;

  G_LOCK (cache);
  phones = cache != NULL ? g_strdup (g_hash_table_lookup (cache, key)) : NULL;
  G_UNLOCK (cache);

  return phones;
}

static void
remember (const char *key, const char *phones)
{
  G_LOCK (cache);
  if (cache == NULL)
    cache = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (g_hash_table_size (cache) == MAX_CACHED)
    g_hash_table_remove_all (cache);
  g_hash_table_insert (cache, g_strdup (key), g_strdup (phones));
  G_UNLOCK (cache);
}

/* Its plain "en" is British, and its "zh" reads its own pinyin as English. */
static const char *
get_voice (const char *language)
{
  if (g_str_equal (language, "en"))
    return "en-us";

  return g_str_equal (language, "zh") ? "cmn-latn-pinyin" : language;
}

/* Brackets name a change of voice, as in the French “(en)wiːkˈɛnd(fr)”. */
static void
append_word (GString *phones, const char *language, const char *ipa)
{
  g_auto (GStrv) parts = g_strsplit_set (ipa, "()", -1);
  guint n_parts = g_strv_length (parts);

  for (guint i = 0; i < n_parts; i += 2)
    lw_ipa_append_phones (phones, i > 0 ? parts[i - 1] : get_voice (language), parts[i]);
}

/* Among other scripts than Latin, English is no loan word but the name of a character that could
 * not be read, such as “Japanese letter”. */
static char *
convert (const char *language, const char *ipa)
{
  gboolean has_loans = lw_language_writes (language, G_UNICODE_SCRIPT_LATIN);
  g_auto (GStrv) words = g_strsplit (ipa, " ", -1);
  GString *phones = g_string_new (NULL);

  for (char **word = words; *word != NULL; word++)
    if (has_loans || strstr (*word, "(en)") == NULL)
      append_word (phones, language, *word);

  return g_string_free (phones, FALSE);
}

static char *
ask (const char *language, const char *question, GCancellable *cancellable, GError **error)
{
  const char *argv[] = { "espeak-ng", "-q", "--ipa",          "-b", "1",
                         "-z",        "-s", WORDS_PER_MINUTE, "-v", get_voice (language),
                         NULL };
  g_autoptr (GError) cause = NULL;
  char *answer = lw_coprocess_ask (argv, question, END_OF_ANSWER, cancellable, &cause);

  /* A few words crash it. If it can answer an empty question, only this word is lost. */
  if (g_error_matches (cause, LW_ERROR, LW_ERROR_PROGRAM))
    {
      g_clear_error (&cause);
      answer = lw_coprocess_ask (argv, "[[_]]" END_OF_QUESTION, END_OF_ANSWER, cancellable, &cause);
    }

  if (g_error_matches (cause, LW_ERROR, LW_ERROR_PROGRAM))
    g_set_error (error, LW_ERROR, LW_ERROR_PROGRAM,
                 _ ("%s; a transcript needs eSpeak NG 1.51 or later, from the package espeak-ng"),
                 cause->message);
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));

  return answer;
}

char *
lw_espeak_pronounce (const char *language,
                     const char *word,
                     LwEspeakContext context,
                     GCancellable *cancellable,
                     GError **error)
{
  /* Words go one at a time, as it would join “of the”. */
  g_autofree char *question =
    g_strconcat (word, context == LW_ESPEAK_BEFORE_VOWEL ? " [[a]]" : "", END_OF_QUESTION, NULL);
  g_autofree char *key = g_strconcat (language, " ", question, NULL);
  g_autofree char *ipa = NULL;
  char *phones = recall (key);
  char *vowel;

  if (phones != NULL || (ipa = ask (language, question, cancellable, error)) == NULL)
    return phones;

  if (context == LW_ESPEAK_BEFORE_VOWEL)
    {
      vowel = strrchr (ipa, ' ');
      *(vowel != NULL ? vowel : ipa) = '\0';
    }

  phones = convert (language, ipa);
  remember (key, phones);
  return phones;
}
