#include "audio/speech/lw-numerals.h"

#include <string.h>

#include "audio/speech/lw-number-words.h"

#define DIGITS "0123456789"

typedef struct
{
  const char *sign;
  const char *units[2]; /* one and many */
  const char *cents[2];
} Currency;

static const Currency currencies[] = {
  { "$", { "dollar", "dollars" }, { "cent", "cents" } },
  { "£", { "pound", "pounds" }, { "penny", "pence" } },
  { "€", { "euro", "euros" }, { "cent", "cents" } },
  { "¥", { "yen", "yen" }, { "sen", "sen" } },
};

static const char *const months[] = { "january",   "february", "march",    "april",
                                      "may",       "june",     "july",     "august",
                                      "september", "october",  "november", "december" };

static guint64
to_number (const char *digits)
{
  return g_ascii_strtoull (digits, NULL, 10);
}

/* Takes @phrase. */
static void
offer (GPtrArray *readings, char *phrase)
{
  if (g_ptr_array_find_with_equal_func (readings, phrase, g_str_equal, NULL))
    g_free (phrase);
  else
    g_ptr_array_add (readings, phrase);
}

static void
offer_quantity (GPtrArray *readings, const char *digits)
{
  guint64 n = to_number (digits);
  g_autofree char *british = NULL;

  if (strlen (digits) > LW_MAX_CARDINAL_DIGITS)
    {
      offer (readings, lw_spell_digits (digits, "zero"));
      return;
    }

  british = lw_spell_cardinal (n, TRUE);
  offer (readings, lw_spell_cardinal (n, FALSE));
  offer (readings, g_strdup (british));
  if (n >= 100 && g_str_has_prefix (british, " one "))
    offer (readings, g_strconcat (" a", british + strlen (" one"), NULL));
  if (n > 1000 && n < 10000 && n % 100 == 0 && n % 1000 != 0)
    offer (readings, lw_spell_pair (n / 100, 0, "hundred"));
}

/* Bare digits may be a quantity, a year, or a code such as a room's or a telephone's. */
static void
offer_bare (GPtrArray *readings, const char *digits)
{
  gsize length = strlen (digits);
  guint64 n = to_number (digits);
  gboolean is_padded = *digits == '0' && length > 1;
  gboolean pairs = !is_padded && (length == 3 || length == 4) && n % 1000 != 0;

  if (pairs && n >= 1100 && n < 2100 && n / 10 != 200)
    offer (readings, lw_spell_pair (n / 100, n % 100, "hundred"));
  if (!is_padded || length == 2)
    offer_quantity (readings, digits);
  if (pairs)
    offer (readings, lw_spell_pair (n / 100, n % 100, "hundred"));
  if (length > 2 || *digits == '0')
    {
      offer (readings, lw_spell_digits (digits, "oh"));
      offer (readings, lw_spell_digits (digits, "zero"));
    }
}

static void
append_to_all (GPtrArray *readings, const char *words)
{
  for (guint i = 0; i < readings->len; i++)
    {
      g_autofree char *phrase = readings->pdata[i];

      readings->pdata[i] = g_strconcat (phrase, *words == ' ' ? "" : " ", words, NULL);
    }
}

static void
inflect_all (GPtrArray *readings, char *(*inflect) (const char *) )
{
  for (guint i = 0; i < readings->len; i++)
    {
      g_autofree char *phrase = readings->pdata[i];

      readings->pdata[i] = inflect (phrase);
    }
}

/* Moves past @word if it is all of the letters at *@text. */
static gboolean
skip_word (const char **text, const char *word)
{
  gsize length = strlen (word);

  if (g_ascii_strncasecmp (*text, word, length) != 0 || g_ascii_isalpha ((*text)[length]))
    return FALSE;

  *text += length;
  return TRUE;
}

static const Currency *
read_currency (const char **text)
{
  for (gsize i = 0; i < G_N_ELEMENTS (currencies); i++)
    if (g_str_has_prefix (*text, currencies[i].sign))
      {
        *text += strlen (currencies[i].sign);
        return &currencies[i];
      }

  return NULL;
}

static const char *
read_scale (const char **text)
{
  static const char *const letters[] = { "k", "m", "bn", "tn" };
  const char *p = *text + (**text == ' ');

  for (gsize i = 0; i < LW_N_SCALES; i++)
    if (skip_word (&p, lw_scale_words[i]) || skip_word (&p, letters[i]))
      {
        *text = p;
        return lw_scale_words[i];
      }

  return NULL;
}

/* The digits of a whole number, without the commas between its thousands. */
static char *
read_whole (const char **text, gboolean *is_grouped)
{
  const char *p = *text + strspn (*text, DIGITS);
  GString *digits = g_string_new_len (*text, p - *text);

  for (*is_grouped = FALSE; *p == ',' && strspn (p + 1, DIGITS) == 3; p += 4)
    {
      g_string_append_len (digits, p + 1, 3);
      *is_grouped = TRUE;
    }

  *text = p;
  return g_string_free (digits, FALSE);
}

/* The digits after @mark, or %NULL if there are none. */
static char *
read_after (const char **text, char mark)
{
  gsize length = **text == mark ? strspn (*text + 1, DIGITS) : 0;

  if (length == 0)
    return NULL;

  *text += length + 1;
  return g_strndup (*text - length, length);
}

/* @decimals is nullable. */
static void
offer_decimal (GPtrArray *readings, const char *whole, const char *decimals)
{
  g_autofree char *tail = decimals != NULL ? lw_spell_digits (decimals, "zero") : NULL;

  if (*whole != '\0')
    offer_quantity (readings, whole);
  if (tail == NULL)
    return;

  if (to_number (whole) == 0)
    offer (readings, g_strdup (""));
  append_to_all (readings, "point");
  append_to_all (readings, tail);
}

static void
offer_price (GPtrArray *readings, const Currency *currency, guint64 units, guint cents)
{
  g_autofree char *major = lw_spell_cardinal (units, FALSE);
  g_autofree char *minor = lw_spell_cardinal (cents, FALSE);
  const char *unit = currency->units[units != 1];
  const char *cent = currency->cents[cents != 1];

  if (units == 0)
    offer (readings, g_strdup_printf ("%s %s", minor, cent));
  else
    {
      offer (readings, g_strdup_printf ("%s %s and%s %s", major, unit, minor, cent));
      offer (readings, g_strdup_printf ("%s %s%s", major, unit, minor));
      offer (readings, g_strconcat (major, cents < 10 ? " oh" : "", minor, NULL));
    }
}

static void
offer_money (GPtrArray *readings,
             const Currency *currency,
             const char *whole,
             const char *decimals,
             const char *scale)
{
  if (decimals != NULL && to_number (decimals) == 0 && *whole != '\0')
    decimals = NULL;

  if (scale == NULL && decimals != NULL && strlen (decimals) == 2
      && strlen (whole) <= LW_MAX_CARDINAL_DIGITS)
    {
      offer_price (readings, currency, to_number (whole), to_number (decimals));
      return;
    }

  offer_decimal (readings, whole, decimals);
  if (scale != NULL)
    append_to_all (readings, scale);
  append_to_all (readings,
                 currency->units[scale != NULL || decimals != NULL || to_number (whole) != 1]);
}

static gboolean
read_time (GPtrArray *readings, const char **text, const char *hours)
{
  g_autofree char *minutes = NULL;

  if (strlen (hours) > 2 || **text != ':' || strspn (*text + 1, DIGITS) != 2)
    return FALSE;

  minutes = read_after (text, ':');
  offer (readings, lw_spell_pair (to_number (hours), to_number (minutes), "o'clock"));
  if (to_number (minutes) == 0)
    {
      offer (readings, lw_spell_cardinal (to_number (hours), FALSE));
      offer (readings, lw_spell_pair (to_number (hours), 0, "hundred"));
    }

  return TRUE;
}

/* Only a simple one: “9/11” and “24/7” are said as two numbers. */
static gboolean
read_fraction (GPtrArray *readings, const char **text, const char *top)
{
  const char *p = *text;
  g_autofree char *count = NULL;
  g_autofree char *parts = NULL;
  g_autofree char *ordinal = NULL;
  int above = *top - '0';
  int below;

  if (strlen (top) != 1 || above == 0 || *p != '/' || strspn (p + 1, DIGITS "/") != 1
      || p[1] <= *top)
    return FALSE;

  below = p[1] - '0';
  count = lw_spell_cardinal (above, FALSE);
  parts = lw_spell_cardinal (below, FALSE);
  ordinal = below == 2   ? g_strdup (" half")
            : below == 4 ? g_strdup (" quarter")
                         : lw_make_ordinal (parts);
  offer (readings, g_strconcat (count, ordinal, above > 1 ? "s" : "", NULL));
  if (above == 1)
    offer (readings, g_strconcat (" a", ordinal, NULL));

  *text += 2;
  return TRUE;
}

static void
read_integer (GPtrArray *readings, const char **text, const char *digits, gboolean is_grouped)
{
  gboolean is_ordinal = skip_word (text, "st") || skip_word (text, "nd") || skip_word (text, "rd")
                        || skip_word (text, "th");

  if (is_ordinal || is_grouped)
    offer_quantity (readings, digits);
  else if (read_time (readings, text, digits) || read_fraction (readings, text, digits))
    return;
  else
    offer_bare (readings, digits);

  if (is_ordinal)
    inflect_all (readings, lw_make_ordinal);
  else if (skip_word (text, "s") || skip_word (text, "'s"))
    inflect_all (readings, lw_make_plural);
}

/* Such as “555-0199” and “212-555-0199”. */
static gboolean
read_telephone (GPtrArray *readings, const char **text, const char *first)
{
  const char *p = *text;
  g_autofree char *second = read_after (&p, '-');
  g_autofree char *third = read_after (&p, '-');
  g_autofree char *digits = g_strconcat (first, second, third, NULL);

  if (second == NULL || strlen (first) != 3 || strlen (third != NULL ? third : second) != 4)
    return FALSE;

  /* “500-1000” is a range. */
  if (third == NULL && g_str_has_suffix (first, "0") && g_str_has_suffix (second, "00"))
    return FALSE;

  offer (readings, lw_spell_digits (digits, "oh"));
  offer (readings, lw_spell_digits (digits, "zero"));

  *text = p;
  return TRUE;
}

/* Returns whether the numbers make a date. */
static gboolean
offer_date (GPtrArray *readings, const char *year, const char *month, const char *day)
{
  g_autoptr (GPtrArray) years = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *cardinal = NULL;
  g_autofree char *ordinal = NULL;
  const char *name;

  if (strlen (year) != 4 || strlen (month) > 2 || strlen (day) > 2
      || !g_date_valid_dmy (to_number (day), to_number (month), to_number (year)))
    return FALSE;

  cardinal = lw_spell_cardinal (to_number (day), FALSE);
  ordinal = lw_make_ordinal (cardinal);
  name = months[to_number (month) - 1];
  offer_bare (years, year);

  for (guint i = 0; i < MIN (years->len, 2); i++)
    {
      offer (readings, g_strconcat (" ", name, ordinal, years->pdata[i], NULL));
      offer (readings, g_strconcat (" the", ordinal, " of ", name, years->pdata[i], NULL));
    }

  return TRUE;
}

/* “2024-03-09”, or “3/9/2024” with either the month or the day first. */
static gboolean
read_date (GPtrArray *readings, const char **text, const char *first)
{
  const char *p = *text;
  char mark = *p == '/' ? '/' : '-';
  g_autofree char *second = read_after (&p, mark);
  g_autofree char *third = read_after (&p, mark);
  gboolean is_date;

  if (third == NULL)
    return FALSE;

  is_date = offer_date (readings, first, second, third);
  is_date |= offer_date (readings, third, first, second);
  is_date |= offer_date (readings, third, second, first);
  if (is_date)
    *text = p;

  return is_date;
}

/* Takes @readings. */
static char **
finish (GPtrArray *readings)
{
  for (guint i = 0; i < readings->len; i++)
    g_strchug (readings->pdata[i]);
  g_ptr_array_add (readings, NULL);

  return (char **) g_ptr_array_free (readings, FALSE);
}

char **
lw_numeral_read (const char **text)
{
  const char *p = *text;
  const Currency *currency = read_currency (&p);
  g_autofree char *whole = NULL;
  g_autofree char *decimals = NULL;
  gboolean is_grouped;
  GPtrArray *readings;

  if (!g_ascii_isdigit (p[*p == '.']))
    return NULL;

  readings = g_ptr_array_new ();
  whole = read_whole (&p, &is_grouped);
  decimals = read_after (&p, '.');
  if (currency == NULL)
    currency = read_currency (&p);

  if (currency != NULL)
    offer_money (readings, currency, whole, decimals, read_scale (&p));
  else if (decimals != NULL)
    offer_decimal (readings, whole, decimals);
  else if (!read_date (readings, &p, whole) && !read_telephone (readings, &p, whole))
    read_integer (readings, &p, whole, is_grouped);

  *text = p;
  return finish (readings);
}

char **
lw_numeral_read_roman (const char *word)
{
  static const char *const units[] = { "", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix" };
  gsize n_tens = strspn (word, "x");
  g_autofree char *ordinal = NULL;
  GPtrArray *readings;
  gsize unit = 0;

  while (unit < G_N_ELEMENTS (units) && !g_str_equal (word + n_tens, units[unit]))
    unit++;
  if (unit == G_N_ELEMENTS (units) || n_tens > 3 || 10 * n_tens + unit < 2)
    return NULL;

  readings = g_ptr_array_new ();
  offer (readings, lw_spell_cardinal (10 * n_tens + unit, FALSE));
  ordinal = lw_make_ordinal (readings->pdata[0]);
  offer (readings, g_strconcat (" the", ordinal, NULL));

  return finish (readings);
}

gboolean
lw_numeral_has_scale (const char *text)
{
  if (read_currency (&text) == NULL || !g_ascii_isdigit (*text))
    return FALSE;

  while (g_ascii_isdigit (*text) || ((*text == '.' || *text == ',') && g_ascii_isdigit (text[1])))
    text++;

  return *text == ' ' && read_scale (&text) != NULL;
}
