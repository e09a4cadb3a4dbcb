#include "audio/speech/lw-number-words.h"

#include <string.h>

static const char *const small[] = {
  "zero",     "one",     "two",     "three",     "four",     "five",     "six",
  "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen",
  "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
};
static const char *const tens[] = { "twenty", "thirty",  "forty",  "fifty",
                                    "sixty",  "seventy", "eighty", "ninety" };
const char *const lw_scale_words[LW_N_SCALES] = { "thousand", "million", "billion", "trillion" };

static void
say (GString *phrase, const char *words)
{
  g_string_append_printf (phrase, " %s", words);
}

static void
say_hundreds (GString *phrase, guint n, gboolean with_and)
{
  guint rest = n % 100;

  if (n >= 100)
    g_string_append_printf (phrase, " %s hundred", small[n / 100]);
  if (with_and && rest > 0 && phrase->len > 0)
    say (phrase, "and");
  if (rest >= 20)
    say (phrase, tens[rest / 10 - 2]);
  if (rest >= 20 ? rest % 10 > 0 : rest > 0)
    say (phrase, small[rest >= 20 ? rest % 10 : rest]);
}

char *
lw_spell_cardinal (guint64 n, gboolean with_and)
{
  GString *phrase = g_string_new (n == 0 ? " zero" : "");
  guint64 unit = 1000000000000;

  for (gsize i = LW_N_SCALES; i > 0; i--, unit /= 1000)
    if (n / unit % 1000 > 0)
      {
        say_hundreds (phrase, n / unit % 1000, with_and && n / unit % 1000 > 100);
        say (phrase, lw_scale_words[i - 1]);
      }
  say_hundreds (phrase, n % 1000, with_and);

  return g_string_free (phrase, FALSE);
}

char *
lw_spell_digits (const char *digits, const char *zero)
{
  GString *phrase = g_string_new (NULL);

  for (const char *p = digits; *p != '\0'; p++)
    say (phrase, *p == '0' ? zero : small[*p - '0']);

  return g_string_free (phrase, FALSE);
}

char *
lw_spell_pair (guint high, guint low, const char *round)
{
  GString *phrase = g_string_new (high == 0 ? " zero" : "");

  say_hundreds (phrase, high, FALSE);
  if (low < 10)
    say (phrase, low == 0 ? round : "oh");
  say_hundreds (phrase, low, FALSE);

  return g_string_free (phrase, FALSE);
}

char *
lw_make_ordinal (const char *phrase)
{
  static const char *const endings[][2] = {
    { "one", "first" },    { "two", "second" }, { "three", "third" }, { "ve", "fth" },
    { "eight", "eighth" }, { "nine", "ninth" }, { "y", "ieth" },      { "", "th" },
  };
  gsize i = 0;

  while (!g_str_has_suffix (phrase, endings[i][0]))
    i++;

  return g_strdup_printf ("%.*s%s", (int) (strlen (phrase) - strlen (endings[i][0])), phrase,
                          endings[i][1]);
}

char *
lw_make_plural (const char *phrase)
{
  if (g_str_has_suffix (phrase, "y"))
    return g_strdup_printf ("%.*sies", (int) strlen (phrase) - 1, phrase);

  return g_strconcat (phrase, g_str_has_suffix (phrase, "x") ? "es" : "s", NULL);
}
