#include "audio/speech/lw-letter-rules.h"

#include <string.h>

/* @letters are said as @phones between @before and @after, which hold letters and these:
 *
 *   #  the word's edge      V  a vowel          C  a consonant      E  e, i or y
 *   *  any earlier vowel    1  no such vowel    %  an ending that lengthens a vowel, as in “made”
 *
 * The first rule that fits wins. */
typedef struct
{
  const char *before;
  const char *letters;
  const char *after;
  const char *phones;
} Rule;

/* clang-format off */
static const Rule rules[] = {
  { "", "aa", "", "AA" }, { "", "augh", "", "AO" }, { "", "au", "", "AO" }, { "", "aw", "V", "AH W" },
  { "", "aw", "", "AO" }, { "", "air", "", "EH R" }, { "", "ai", "#", "AY" }, { "", "ai", "", "EY" },
  { "", "ay", "", "EY" }, { "", "ae", "", "EH" }, { "", "ao", "", "AW" }, { "", "a", "#", "AH" },
  { "", "ah", "#", "AH" }, { "w", "ar", "C", "AO R" }, { "*", "ar", "#", "ER" }, { "*", "ar", "d", "ER" },
  { "*", "a", "ry#", "EH" }, { "", "a", "r%", "EH" }, { "1", "a", "rr", "AE" }, { "1", "a", "rV", "EH" },
  { "", "a", "r", "AA" }, { "", "alk", "", "AO K" }, { "1", "a", "ll#", "AO" }, { "*", "a", "lly", "" },
  { "", "a", "tio", "EY" }, { "*", "a", "ge#", "IH" }, { "*", "a", "ble", "AH" }, { "", "a", "C%", "EY" },
  { "", "a", "Ca#", "AA" }, { "", "a", "Co#", "AA" }, { "", "a", "Ci#", "AA" }, { "w", "a", "", "AA" },
  { "*", "a", "", "AH" }, { "", "a", "", "AE" },

  { "m", "b", "#", "" }, { "", "b", "", "B" },

  { "", "ch", "r", "K" }, { "", "ch", "l", "K" }, { "", "ch", "n", "K" }, { "", "ch", "t", "K" },
  { "ba", "ch", "", "K" }, { "", "cch", "", "K" }, { "", "ch", "", "CH" }, { "", "ck", "", "K" },
  { "", "cq", "", "K" }, { "", "cz", "", "CH" }, { "", "cc", "i#", "CH" }, { "", "cc", "E", "K S" },
  { "*", "ci", "a", "SH" }, { "*", "ci", "ou", "SH" }, { "*", "ci", "en", "SH" }, { "", "c", "E", "S" },
  { "", "c", "", "K" },

  { "", "dg", "", "JH" }, { "", "dt", "", "T" }, { "", "dj", "", "JH" }, { "", "d", "", "D" },

  { "", "eaux", "", "OW" }, { "", "eau", "", "OW" }, { "", "eigh", "", "EY" }, { "", "ee", "r", "IH" },
  { "", "ee", "", "IY" }, { "", "ear", "C", "ER" }, { "", "ea", "r", "IH" }, { "*", "ea", "#", "IY AH" },
  { "", "ea", "d", "EH" }, { "", "ea", "", "IY" }, { "", "ei", "", "AY" }, { "", "ey", "#", "IY" },
  { "", "ey", "", "EY" }, { "", "eu", "r", "ER" }, { "", "eu", "", "UW" }, { "", "ew", "", "UW" },
  { "", "e", "o", "IY" }, { "1", "e", "#", "IY" }, { "", "e", "#", "" }, { "*t", "ed", "#", "IH D" },
  { "*d", "ed", "#", "IH D" }, { "*", "e", "d#", "" }, { "*s", "es", "#", "IH Z" },
  { "*c", "es", "#", "IH Z" }, { "*g", "es", "#", "IH Z" }, { "*z", "es", "#", "IH Z" },
  { "*x", "es", "#", "IH Z" }, { "*ch", "es", "#", "IH Z" }, { "*sh", "es", "#", "IH Z" },
  { "*", "e", "s#", "" }, { "VC", "e", "ly#", "" }, { "VC", "e", "ment", "" }, { "VC", "e", "ness", "" },
  { "VC", "e", "less", "" }, { "VC", "e", "ful", "" }, { "VC", "e", "man", "" }, { "1", "e", "rr", "EH" },
  { "1", "e", "re#", "IH" }, { "1", "e", "rV", "EH" }, { "", "err", "", "ER" }, { "", "er", "", "ER" },
  { "", "e", "Ce#", "IY" }, { "#r", "e", "CV", "IY" }, { "#d", "e", "CV", "IH" }, { "*", "e", "ll", "EH" },
  { "*", "e", "tt", "EH" }, { "*", "e", "ct", "EH" }, { "*", "e", "", "AH" }, { "", "e", "", "EH" },

  { "", "f", "", "F" },

  { "#", "gn", "", "N" }, { "", "gn", "#", "N" }, { "V", "gh", "t", "" }, { "V", "gh", "#", "" },
  { "", "gh", "", "G" }, { "", "gue", "#", "G" }, { "", "gu", "E", "G" }, { "", "gu", "a", "G W" },
  { "", "gg", "", "G" }, { "ber", "g", "", "G" }, { "#", "g", "i", "G" }, { "", "gi", "o", "JH" },
  { "", "g", "E", "JH" }, { "", "g", "", "G" },

  { "#", "h", "", "HH" }, { "", "h", "V", "HH" }, { "", "h", "", "" },

  { "", "igh", "", "AY" }, { "1", "ie", "#", "AY" }, { "*", "ier", "", "IY ER" }, { "", "ie", "", "IY" },
  { "", "i", "#", "IY" }, { "", "ir", "e", "AY ER" }, { "", "irr", "", "IH R" }, { "", "ir", "C", "ER" },
  { "", "ir", "#", "ER" }, { "1", "i", "V", "AY" }, { "", "i", "V", "IY" }, { "", "i", "gn#", "AY" },
  { "1", "i", "nd#", "AY" }, { "", "i", "ld#", "AY" }, { "*", "i", "ve", "IH" }, { "*", "i", "ce#", "IH" },
  { "*", "i", "ne#", "IY" }, { "", "i", "C%", "AY" }, { "", "i", "zat", "AH" }, { "", "i", "Ca#", "IY" },
  { "", "i", "Co#", "IY" }, { "", "i", "Ci#", "IY" }, { "*", "i", "ty", "AH" }, { "*", "i", "bl", "AH" },
  { "", "i", "", "IH" },

  { "", "j", "", "JH" },
  { "#", "kn", "", "N" }, { "", "kh", "", "K" }, { "", "k", "", "K" },
  { "", "ll", "", "L" }, { "*C", "le", "#", "AH L" }, { "*C", "le", "s#", "AH L" },
  { "*C", "le", "d#", "AH L" }, { "", "l", "", "L" },
  { "#", "mcc", "", "M AH K" }, { "#", "mck", "", "M AH K" }, { "#", "mcg", "", "M AH G" },
  { "#", "mc", "", "M AH K" }, { "", "mn", "#", "M" }, { "s", "m", "#", "AH M" }, { "", "m", "", "M" },
  { "", "ng", "er", "NG" }, { "", "ng", "E", "N JH" }, { "", "n", "gV", "NG" }, { "", "n", "gl", "NG" },
  { "", "n", "gr", "NG" }, { "", "ng", "", "NG" }, { "", "n", "k", "NG" }, { "", "n", "", "N" },

  { "", "ough", "t", "AO" }, { "", "ough", "", "OW" }, { "", "oo", "r", "AO" }, { "", "oo", "k", "UH" },
  { "", "oo", "d", "UH" }, { "", "oo", "", "UW" }, { "", "oa", "r", "AO" }, { "", "oa", "", "OW" },
  { "", "oe", "", "OW" }, { "", "oi", "", "OY" }, { "", "oy", "", "OY" }, { "*", "ou", "s#", "AH" },
  { "*", "our", "", "ER" }, { "", "ou", "r", "AO" }, { "", "ou", "#", "UW" }, { "", "ou", "", "AW" },
  { "", "ow", "ski", "AO F" }, { "", "ow", "n", "AW" }, { "", "ow", "er", "AW" }, { "", "ow", "", "OW" },
  { "w", "or", "C", "ER" }, { "*", "or", "#", "ER" }, { "*", "or", "s#", "ER" }, { "*f", "or", "d", "ER" },
  { "", "o", "r", "AO" }, { "", "o", "#", "OW" }, { "", "o", "h", "OW" }, { "", "o", "s#", "OW" },
  { "", "o", "ld", "OW" }, { "", "o", "lt", "OW" }, { "", "o", "ff", "AO" }, { "", "o", "ng", "AO" },
  { "", "o", "C%", "OW" }, { "*", "o", "n", "AH" }, { "*", "o", "m", "AH" }, { "", "o", "log", "AA" },
  { "", "o", "CV", "OW" }, { "", "o", "", "AA" },

  { "", "ph", "", "F" }, { "#", "p", "s", "" }, { "#", "p", "n", "" }, { "#", "p", "f", "" },
  { "", "p", "", "P" },
  { "", "que", "#", "K" }, { "", "qu", "", "K W" }, { "", "q", "", "K" },
  { "", "rh", "", "R" }, { "*C", "re", "#", "ER" }, { "", "r", "", "R" },

  { "", "sch", "", "SH" }, { "", "sh", "", "SH" }, { "", "sz", "", "SH" }, { "", "ssi", "o", "SH" },
  { "V", "si", "on", "ZH" }, { "", "si", "on", "SH" }, { "V", "s", "ure", "ZH" }, { "", "sc", "E", "S" },
  { "", "ss", "", "S" }, { "", "s", "m#", "Z" }, { "u", "s", "#", "S" }, { "i", "s", "#", "S" },
  { "", "s", "#", "Z" }, { "V", "s", "E", "Z" }, { "", "s", "", "S" },

  { "", "tsch", "", "CH" }, { "", "tch", "", "CH" }, { "V", "th", "er", "DH" }, { "", "th", "", "TH" },
  { "", "tz", "", "T S" }, { "s", "ti", "on", "CH" }, { "*", "ti", "o", "SH" }, { "*", "ti", "a", "SH" },
  { "*", "t", "ur", "CH" }, { "*", "t", "ua", "CH" }, { "s", "t", "le#", "" }, { "", "t", "", "T" },

  { "", "urr", "", "ER" }, { "1", "u", "rV", "UH" }, { "", "ur", "", "ER" }, { "", "ue", "", "UW" },
  { "", "ui", "", "UW" }, { "", "uy", "", "AY" }, { "#", "u", "n", "AH" }, { "", "u", "#", "UW" },
  { "", "u", "V", "UW" }, { "", "u", "h", "UW" }, { "#", "u", "CV", "Y UW" }, { "*", "u", "lV", "Y AH" },
  { "m", "u", "CV", "Y UW" }, { "c", "u", "CV", "Y UW" }, { "p", "u", "CV", "Y UW" },
  { "f", "u", "CV", "Y UW" }, { "h", "u", "CV", "Y UW" }, { "", "u", "CV", "UW" }, { "", "u", "", "AH" },

  { "", "v", "", "V" },
  { "#", "wr", "", "R" }, { "", "wh", "", "W" }, { "", "wicz", "", "V IH CH" }, { "", "w", "", "W" },
  { "#", "x", "", "Z" }, { "", "xc", "E", "K S" }, { "", "x", "", "K S" },
  { "#", "y", "V", "Y" }, { "1", "y", "#", "AY" }, { "if", "y", "", "AY" }, { "", "y", "#", "IY" },
  { "", "y", "ing", "IY" }, { "", "y", "V", "Y" }, { "", "yr", "C", "ER" }, { "", "y", "C%", "AY" },
  { "1", "y", "CV", "AY" }, { "", "y", "", "IH" },
  { "", "zh", "", "ZH" }, { "", "z", "", "Z" },
};
/* clang-format on */

static gboolean
is_in (char letter, const char *set)
{
  return letter != '\0' && strchr (set, letter) != NULL;
}

static gboolean
is_lengthening (const char *ending)
{
  static const char *const endings[] = { "e",   "es",    "ed",    "er",    "ers",  "ing", "ings",
                                         "ely", "ement", "eness", "eless", "eful", "or",  NULL };

  return g_strv_contains (endings, ending);
}

/* Whether @symbol fits the letter at @index, which may lie one past either end of @word. */
static gboolean
fits (char symbol, const char *word, gssize index)
{
  char letter = *(index >= 0 ? word + index : "");

  switch (symbol)
    {
    case '#':
      return letter == '\0';
    case 'V':
      return is_in (letter, "aeiouy");
    case 'C':
      return letter != '\0' && !is_in (letter, "aeiouy");
    case 'E':
      return is_in (letter, "eiy");
    case '*':
      return (gssize) strcspn (word, "aeiouy") <= index;
    case '1':
      return (gssize) strcspn (word, "aeiouy") > index;
    case '%':
      return is_lengthening (word + index);
    default:
      return letter == symbol;
    }
}

static gboolean
applies (const Rule *rule, const char *word, gssize index)
{
  gssize left = index;
  gssize right;

  if (*rule->letters != word[index] || !g_str_has_prefix (word + index, rule->letters))
    return FALSE;

  for (gsize i = strlen (rule->before); i > 0; i--)
    if (!fits (rule->before[i - 1], word, --left))
      return FALSE;

  right = index + (gssize) strlen (rule->letters);
  for (const char *symbol = rule->after; *symbol != '\0'; symbol++)
    if (!fits (*symbol, word, right++))
      return FALSE;

  return TRUE;
}

/* A doubled sound is said once, and a final S or D is as voiceless as what it follows. */
static void
append (GString *said, const char *phones, gboolean is_last)
{
  const char *space = strrchr (said->str, ' ');
  const char *previous = space != NULL ? space + 1 : said->str;
  static const char *const voiceless[] = { "P", "T", "K", "F", "TH", "S", "SH", "CH", NULL };

  if (is_last && g_strv_contains (voiceless, previous))
    phones = g_str_equal (phones, "Z") ? "S" : g_str_equal (phones, "D") ? "T" : phones;

  if (*phones != '\0' && !g_str_equal (phones, previous))
    g_string_append_printf (said, said->len > 0 ? " %s" : "%s", phones);
}

char *
lw_letter_rules_apply (const char *word)
{
  GString *said = g_string_new (NULL);

  for (gssize index = 0; g_ascii_islower (word[index]);)
    {
      const Rule *rule = rules;

      /* Each letter's last rule fits anywhere. */
      while (!applies (rule, word, index))
        rule++;

      index += (gssize) strlen (rule->letters);
      append (said, rule->phones, word[index] == '\0');
    }

  return g_string_free (said, FALSE);
}
