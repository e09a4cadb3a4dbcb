#include "audio/speech/lw-guess.h"

#include <string.h>

#include "audio/speech/lw-letter-rules.h"

/* Shorter runs of letters are too often words by chance. */
#define MIN_STEM 3
#define MIN_PART 4

typedef struct
{
  const char *letters;
  const char *phones;
} Affix;

/* Each list ends with an empty row. */
static const Affix contractions[] = {
  { "'s", "Z" },       { "'d", "D" }, { "'ll", "AH L" }, { "'ve", "AH V" }, { "'re", "ER" },
  { "n't", "AH N T" }, { 0 },
};

static const Affix suffixes[] = {
  { "ness", "N AH S" },
  { "less", "L AH S" },
  { "ment", "M AH N T" },
  { "ful", "F AH L" },
  { "ly", "L IY" },
  { "s", "Z" },
  { "es", "Z" },
  { "ed", "D" },
  { "ing", "IH NG" },
  { "ings", "IH NG Z" },
  { "ingly", "IH NG L IY" },
  { "er", "ER" },
  { "ers", "ER Z" },
  { "est", "AH S T" },
  { "able", "AH B AH L" },
  { "ish", "IH SH" },
  { "ism", "IH Z AH M" },
  { "ist", "IH S T" },
  { "ize", "AY Z" },
  { "ise", "AY Z" },
  { "ized", "AY Z D" },
  { "ised", "AY Z D" },
  { "ify", "AH F AY" },
  { "y", "IY" },
  { "man", "M AH N" },
  { "son", "S AH N" },
  { "ton", "T AH N" },
  { "in", "IH N" },
  { 0 },
};

static const Affix prefixes[] = {
  { "un", "AH N" },
  { "re", "R IY" },
  { "dis", "D IH S" },
  { "mis", "M IH S" },
  { "non", "N AA N" },
  { "pre", "P R IY" },
  { "de", "D IH" },
  { "out", "AW T" },
  { "sub", "S AH B" },
  { "in", "IH N" },
  { 0 },
};

/* British spellings, and those of the recogniser's American dictionary. */
static const char *const respellings[][2] = {
  { "our", "or" },  { "ise", "ize" }, { "isi", "izi" },
  { "isa", "iza" }, { "yse", "yze" }, { "tre", "ter" },
};

static char *
look_up (const LwLexicon *lexicon, const char *word, gsize length, const char *ending)
{
  g_autofree char *key = g_strdup_printf ("%.*s%s", (int) length, word, ending);
  g_auto (GStrv) found = lw_lexicon_look_up (lexicon, key);

  return found != NULL ? g_strdup (found[0]) : NULL;
}

/* @set has a space on either side of each phone. */
static gboolean
ends_in (const char *phones, const char *set)
{
  const char *space = strrchr (phones, ' ');
  g_autofree char *last = g_strdup_printf (" %s ", space != NULL ? space + 1 : phones);

  return strstr (set, last) != NULL;
}

static char *
add_ending (const char *stem, const char *ending)
{
  if (g_str_equal (ending, "Z"))
    ending = ends_in (stem, " S Z SH ZH CH JH ") ? "IH Z"
             : ends_in (stem, " P T K F TH ")    ? "S"
                                                 : "Z";
  else if (g_str_equal (ending, "D"))
    ending = ends_in (stem, " T D ") ? "IH D" : ends_in (stem, " P K F TH S SH CH ") ? "T" : "D";
  else if (g_str_has_prefix (ending, "L ") && ends_in (stem, " L "))
    ending += strlen ("L ");

  return g_strjoin (" ", stem, ending, NULL);
}

/* The length of @word without @suffix, or 0 if it does not end so. */
static gsize
measure_stem (const char *word, const Affix *suffix)
{
  return g_str_has_suffix (word, suffix->letters) ? strlen (word) - strlen (suffix->letters) : 0;
}

/* A suffix may have dropped an e, doubled a letter or turned a y into an i. */
static char *
find_stem (const LwLexicon *lexicon, const char *word, gsize length)
{
  gboolean meets_vowel = strchr ("aeiy", word[length]) != NULL;
  char *stem = NULL;

  if (word[length - 1] == 'i')
    stem = look_up (lexicon, word, length - 1, "y");
  if (stem == NULL && meets_vowel && strchr ("aeiouy", word[length - 2]) != NULL)
    stem = look_up (lexicon, word, length, "e");
  if (stem == NULL)
    stem = look_up (lexicon, word, length, "");
  if (stem == NULL && meets_vowel)
    stem = word[length - 1] == word[length - 2] ? look_up (lexicon, word, length - 1, "")
                                                : look_up (lexicon, word, length, "e");

  return stem;
}

static char *
guess_by_suffix (const LwLexicon *lexicon, const char *word)
{
  for (const Affix *suffix = suffixes; suffix->letters != NULL; suffix++)
    {
      gsize length = measure_stem (word, suffix);
      g_autofree char *stem = length >= MIN_STEM && !g_str_equal (word + length - 1, "ss")
                                ? find_stem (lexicon, word, length)
                                : NULL;

      if (stem != NULL)
        return add_ending (stem, suffix->phones);
    }

  return NULL;
}

static char *
guess_by_respelling (const LwLexicon *lexicon, const char *word)
{
  char *found = NULL;

  for (gsize i = 0; found == NULL && i < G_N_ELEMENTS (respellings); i++)
    {
      const char *place = g_strrstr (word, respellings[i][0]);

      if (place != NULL && place - word >= MIN_STEM)
        {
          g_autofree char *rest =
            g_strconcat (respellings[i][1], place + strlen (respellings[i][0]), NULL);

          found = look_up (lexicon, word, place - word, rest);
        }
    }

  return found;
}

/* @head, and then the known word @rest; or %NULL if either is missing. */
static char *
join_known (const LwLexicon *lexicon, const char *head, const char *rest)
{
  g_autofree char *tail = head != NULL ? look_up (lexicon, rest, strlen (rest), "") : NULL;

  return tail != NULL ? g_strjoin (" ", head, tail, NULL) : NULL;
}

static char *
guess_by_parts (const LwLexicon *lexicon, const char *word)
{
  gsize length = strlen (word);
  char *found = NULL;

  for (const Affix *prefix = prefixes; found == NULL && prefix->letters != NULL; prefix++)
    if (g_str_has_prefix (word, prefix->letters) && length >= strlen (prefix->letters) + MIN_PART)
      found = join_known (lexicon, prefix->phones, word + strlen (prefix->letters));

  for (gsize cut = MIN_PART; found == NULL && cut + MIN_PART <= length; cut++)
    {
      g_autofree char *head = look_up (lexicon, word, cut, "");

      found = join_known (lexicon, head, word + cut);
    }

  return found;
}

/* Drops apostrophes, and draws “sooooo” back in to at most @longest equal letters. */
static char *
dup_letters (const char *word, gsize longest)
{
  GString *letters = g_string_new (NULL);

  for (const char *p = word; *p != '\0';)
    {
      gsize run = strspn (p, (char[]){ *p, '\0' });

      if (*p != '\'')
        g_string_append_len (letters, p, (gssize) (run > 2 ? longest : run));
      p += run;
    }

  return g_string_free (letters, FALSE);
}

static char *
guess_plain (const LwLexicon *lexicon, const char *word)
{
  g_autofree char *shortest = dup_letters (word, 1);
  g_autofree char *letters = dup_letters (word, 2);
  char *found = look_up (lexicon, shortest, strlen (shortest), "");

  if (found == NULL)
    found = look_up (lexicon, letters, strlen (letters), "");
  if (found == NULL)
    found = guess_by_respelling (lexicon, letters);
  if (found == NULL)
    found = guess_by_suffix (lexicon, letters);
  if (found == NULL)
    found = guess_by_parts (lexicon, letters);

  return found != NULL ? found : lw_letter_rules_apply (letters);
}

char *
lw_guess_contraction (const LwLexicon *lexicon, const char *word)
{
  for (const Affix *ending = contractions; ending->letters != NULL; ending++)
    {
      g_autofree char *stem = look_up (lexicon, word, measure_stem (word, ending), "");

      if (stem != NULL)
        return add_ending (stem, ending->phones);
    }

  return NULL;
}

char *
lw_guess_word (const LwLexicon *lexicon, const char *word)
{
  for (const Affix *ending = contractions; ending->letters != NULL; ending++)
    if (measure_stem (word, ending) > 0)
      {
        g_autofree char *stem = g_strndup (word, measure_stem (word, ending));
        g_autofree char *phones = guess_plain (lexicon, stem);

        return add_ending (phones, ending->phones);
      }

  return guess_plain (lexicon, word);
}
