#include "audio/transcript/lw-english.h"

#include <string.h>

#define MAX_SUM_BYTES 40

#define NUMBER "(\\d[\\d,.]*)"
#define CURRENCY "([$£€])"
#define CENTS "(?=\\d\\d$)0?(\\d+)"
#define SCALE "(thousand|million|billion|trillion)"
#define YEAR "(1[1-9]|20)"
#define MONTH "(0?[1-9]|1[0-2])"
#define DAY "(0?[1-9]|[12]\\d|3[01])"

/* The first pattern that matches the whole word holds. Its readings are parted by "|", and in them
 * “<m3>” is the third month, “<o3>” is “3rd”, and “<rIII>” is “3”. */
static const struct
{
  const char *pattern;
  const char *readings;
} rules[] = {
  { "2000", "\\0" },
  { "200(\\d)", "\\0|2000 and \\1|20 oh \\1" },
  { YEAR "00", "\\1 hundred|\\0" },
  { YEAR "0(\\d)", "\\1 oh \\2|\\0" },
  { YEAR "(\\d\\d)", "\\1 \\2|\\0" },
  { YEAR "([1-9]0'?s)", "\\1 \\2" },
  { "([1-9])([1-9]\\d)", "\\0|\\1 hundred and \\2|\\1 \\2" },
  { "\\$1(?:\\.00)?", "1 dollar" },
  { "\\$1\\." CENTS, "1 dollar \\1|1 dollar and \\1 cents|1 \\1" },
  { "\\$0?\\." CENTS, "\\1 cents" },
  { CURRENCY "([\\d,]+)\\.00", "\\2 \\1" },
  { CURRENCY "([\\d,]+)\\." CENTS, "\\2 \\1 \\3|\\2 \\1 and \\3 cents|\\2 \\3" },
  { CURRENCY NUMBER " " SCALE, "\\2 \\3 \\1" },
  { CURRENCY NUMBER "[kK]", "\\2 thousand \\1|\\2 k" },
  { CURRENCY NUMBER "[mM]", "\\2 million \\1" },
  { CURRENCY NUMBER "(?:bn|B)", "\\2 billion \\1" },
  { CURRENCY NUMBER, "\\2 \\1" },
  { "0?(\\d\\d?):00([ap]m)?", "\\1 o'clock \\2|\\1 \\2|\\1 hundred" },
  { "0?(\\d\\d?):0(\\d)([ap]m)?", "\\1 oh \\2 \\3" },
  { "(\\d\\d)(\\d\\d)-" MONTH "-" DAY,
    "<m\\3> <o\\4> \\1 \\2|the <o\\4> of <m\\3> \\1 \\2|<m\\3> <o\\4> \\1\\2" },
  { MONTH "/" MONTH "/(\\d\\d)(\\d\\d)",
    "<m\\1> <o\\2> \\3 \\4|the <o\\1> of <m\\2> \\3 \\4|<m\\1> <o\\2> \\3\\4" },
  { MONTH "/" DAY "/(\\d\\d)(\\d\\d)", "<m\\1> <o\\2> \\3 \\4|<m\\1> <o\\2> \\3\\4" },
  { DAY "/" MONTH "/(\\d\\d)(\\d\\d)", "the <o\\1> of <m\\2> \\3 \\4|the <o\\1> of <m\\2> \\3\\4" },
  { "1[/⁄]2", "a half|1 half" },
  { "1[/⁄]4", "a quarter|1 quarter" },
  { "3[/⁄]4", "3 quarters" },
  { "([1-9])[/⁄]([3-9])", "\\1 <o\\2>|\\1 \\2" },
  { "(\\d+)[/⁄](\\d+)", "\\1 \\2|\\1 over \\2" },
  { "(\\d)(\\d)(\\d)-(\\d)(\\d)(\\d)(\\d)", "\\1 \\2 \\3 \\4 \\5 \\6 \\7" },
  { YEAR "(\\d\\d)-(\\d\\d)(\\d\\d)?", "\\1 \\2 to \\3 \\4|\\1 \\2 \\3 \\4" },
  { NUMBER "-" NUMBER, "\\1 to \\2|\\1 \\2" },
  { "#" NUMBER, "number \\1" },
  { "\\.\\d+", "0\\0" },
  { NUMBER "(k[mg]|[cm]m|m[gl]|mph|lbs?|ft|oz|[ap]m)", "\\1 \\2" },
  { "(?=..)X{0,3}(?:IX|IV|V?I{0,3})", "<r\\0>|the <o<r\\0>>" },
  { "V", "\\0|5|the 5th" },
  { "([A-Z])([A-Z])", "\\L\\0\\E|\\1.\\2" },
  { "([A-Z])([A-Z])([A-Z])", "\\L\\0\\E|\\1.\\2.\\3" },
};

static const char *const months[] = {
  "January", "February", "March",     "April",   "May",      "June",
  "July",    "August",   "September", "October", "November", "December",
};

typedef struct
{
  GRegex *rules[G_N_ELEMENTS (rules)];
  GRegex *field;
  GRegex *sum;
} Regexes;

static gpointer
compile (gpointer data)
{
  static Regexes regexes;

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autofree char *whole = g_strconcat ("^(?:", rules[i].pattern, ")$", NULL);

      regexes.rules[i] = g_regex_new (whole, 0, 0, NULL);
    }

  regexes.field = g_regex_new ("<([mor])(\\w+)>", 0, 0, NULL);
  regexes.sum = g_regex_new ("^" CURRENCY NUMBER " " SCALE, 0, 0, NULL);
  return &regexes;
}

static const Regexes *
get_regexes (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, compile, NULL);
}

static int
parse_roman (const char *numeral)
{
  int sum = 0;

  for (const char *p = numeral; *p != '\0'; p++)
    if (*p == 'I')
      sum += p[1] == 'V' || p[1] == 'X' ? -1 : 1;
    else
      sum += *p == 'V' ? 5 : 10;

  return sum;
}

static const char *
get_ordinal_suffix (int number)
{
  static const char *const suffixes[] = { "th", "st", "nd", "rd" };

  return suffixes[number / 10 != 1 && number % 10 < 4 ? number % 10 : 0];
}

static gboolean
fill_field (const GMatchInfo *match, GString *text, gpointer data)
{
  g_autofree char *kind = g_match_info_fetch (match, 1);
  g_autofree char *value = g_match_info_fetch (match, 2);
  int number = *kind == 'r' ? parse_roman (value) : (int) g_ascii_strtoll (value, NULL, 10);

  if (*kind == 'm')
    g_string_append (text, months[number - 1]);
  else
    g_string_append_printf (text, "%d%s", number, *kind == 'o' ? get_ordinal_suffix (number) : "");

  return FALSE;
}

char **
lw_english_list_readings (const char *word)
{
  const Regexes *regexes = get_regexes ();
  g_autofree char *readings = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (rules) && readings == NULL; i++)
    if (g_regex_match (regexes->rules[i], word, 0, NULL))
      readings = g_regex_replace (regexes->rules[i], word, -1, 0, rules[i].readings, 0, NULL);

  while (readings != NULL && strchr (readings, '<') != NULL)
    {
      g_autofree char *old = readings;

      readings = g_regex_replace_eval (regexes->field, old, -1, 0, 0, fill_field, NULL, NULL);
    }

  return g_strsplit (readings != NULL ? readings : word, "|", -1);
}

gsize
lw_english_measure_sum (const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *start = NULL;
  int length = 0;

  if (g_unichar_type (g_utf8_get_char (text)) != G_UNICODE_CURRENCY_SYMBOL)
    return 0;

  /* A match would check the encoding of all the text that is left. */
  start = g_utf8_make_valid (text, (gssize) strnlen (text, MAX_SUM_BYTES));
  if (g_regex_match (get_regexes ()->sum, start, 0, &match))
    g_match_info_fetch_pos (match, 0, NULL, &length);

  return length;
}
