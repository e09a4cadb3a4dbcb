#include "audio/speech/lw-pronounce.h"

#include <string.h>

#include "audio/speech/lw-guess.h"
#include "audio/speech/lw-numerals.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define MAX_WAYS 8
#define MAX_INITIALS 5

typedef struct
{
  const char *written;
  const char *readings; /* parted by "|" */
} Short;

/* Each list ends with an empty row. */
static const Short abbreviations[] = {
  { "approx", "approximately" },
  { "apr", "april" },
  { "aug", "august" },
  { "ave", "avenue" },
  { "blvd", "boulevard" },
  { "capt", "captain" },
  { "cm", "centimeters" },
  { "col", "colonel" },
  { "dec", "december" },
  { "dept", "department" },
  { "dr", "doctor|drive" },
  { "e.g", "for example" },
  { "etc", "et cetera" },
  { "feb", "february" },
  { "ft", "feet|foot|fort" },
  { "gov", "governor" },
  { "hrs", "hours" },
  { "i.e", "that is" },
  { "jr", "junior" },
  { "kg", "kilograms|kilos" },
  { "km", "kilometers" },
  { "lb", "pounds|pound" },
  { "lbs", "pounds" },
  { "lt", "lieutenant" },
  { "ltd", "limited" },
  { "mg", "milligrams" },
  { "ml", "milliliters" },
  { "mph", "miles per hour" },
  { "mr", "mister" },
  { "mrs", "missus" },
  { "ms", "ms" },
  { "mt", "mount" },
  { "nov", "november" },
  { "oct", "october" },
  { "oz", "ounces|ounce" },
  { "prof", "professor" },
  { "rd", "road" },
  { "sept", "september" },
  { "sgt", "sergeant" },
  { "sr", "senior" },
  { "st", "saint|street" },
  { "vol", "volume" },
  { "vs", "versus" },
  { 0 },
};

static const Short symbols[] = {
  { "&", "and" },
  { "+", "plus" },
  { "%", "percent" },
  { "@", "at" },
  { "=", "equals" },
  { "×", "times|by" },
  { "÷", "divided by" },
  { "°c", "degrees celsius|degrees" },
  { "°f", "degrees fahrenheit|degrees" },
  { "℃", "degrees celsius|degrees" },
  { "℉", "degrees fahrenheit|degrees" },
  { "№", "number" },
  { "°", "degrees" },
  { "½", "a half|and a half" },
  { "¼", "a quarter|and a quarter" },
  { "¾", "three quarters|and three quarters" },
  { "$", "dollars" },
  { "£", "pounds" },
  { "€", "euros" },
  { "¢", "cents" },
  { "§", "section" },
  { 0 },
};

static const char *const letter_names[] = {
  "EY",
  "B IY",
  "S IY",
  "D IY",
  "IY",
  "EH F",
  "JH IY",
  "EY CH",
  "AY",
  "JH EY",
  "K EY",
  "EH L",
  "EH M",
  "EH N",
  "OW",
  "P IY",
  "K Y UW",
  "AA R",
  "EH S",
  "T IY",
  "Y UW",
  "V IY",
  "D AH B AH L Y UW",
  "EH K S",
  "W AY",
  "Z IY",
};

typedef struct
{
  const LwLexicon *lexicon;
  GPtrArray *guessed;
  gboolean is_in_capitals;
} Speaker;

/* Different pronunciations of one thing, likeliest first. */
typedef GPtrArray Ways;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Ways, g_ptr_array_unref)

static Ways *
ways_new (void)
{
  return g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

/* Takes @phones, which is nullable. */
static void
offer (Ways *ways, char *phones)
{
  if (phones == NULL || ways->len == MAX_WAYS
      || g_ptr_array_find_with_equal_func (ways, phones, g_str_equal, NULL))
    g_free (phones);
  else
    g_ptr_array_add (ways, phones);
}

/* Takes @found, and returns whether there was any. */
static gboolean
offer_all (Ways *ways, char **found)
{
  g_autofree char **list = found;

  for (gsize i = 0; list != NULL && list[i] != NULL; i++)
    offer (ways, list[i]);

  return list != NULL;
}

/* Follows each of *@ways with each of @next. Pairs that are likely on both sides come first. */
static void
follow (Ways **ways, const Ways *next)
{
  g_autoptr (Ways) heads = *ways;

  *ways = ways_new ();
  if (heads->len == 0)
    offer_all (*ways, g_strdupv ((char **) next->pdata));

  for (guint rank = 0; rank < MAX_WAYS && (*ways)->len < MAX_WAYS; rank++)
    for (guint i = 0; i <= rank && i < heads->len; i++)
      if (rank - i < next->len)
        offer (*ways, g_strjoin (" ", heads->pdata[i], next->pdata[rank - i], NULL));
}

static char *
name_letters (const char *word)
{
  GString *phones = g_string_new (NULL);

  for (const char *p = word; *p != '\0'; p++)
    if (g_ascii_islower (*p))
      g_string_append_printf (phones, phones->len > 0 ? " %s" : "%s", letter_names[*p - 'a']);

  return g_string_free (phones, FALSE);
}

/* One pronunciation of our own @words, so that other readings have room. */
static char *
say_phrase (const Speaker *self, const char *words)
{
  g_auto (GStrv) parts = g_strsplit (words, " ", -1);

  for (char **part = parts; *part != NULL; part++)
    {
      g_autofree char *word = *part;
      g_auto (GStrv) found = lw_lexicon_look_up (self->lexicon, word);

      *part = found != NULL ? g_strdup (found[0]) : lw_guess_word (self->lexicon, word);
    }

  return g_strjoinv (" ", parts);
}

/* Takes @readings, and returns whether there were any. */
static gboolean
offer_readings (const Speaker *self, Ways *ways, char **readings)
{
  g_auto (GStrv) list = readings;

  for (gsize i = 0; list != NULL && list[i] != NULL; i++)
    offer (ways, say_phrase (self, list[i]));

  return list != NULL;
}

static const Short *
find_abbreviation (const char *word)
{
  for (const Short *row = abbreviations; row->written != NULL; row++)
    if (g_str_equal (word, row->written))
      return row;

  return NULL;
}

/* The user's way to say a name holds for its possessive too. */
static gboolean
offer_own (const Speaker *self, Ways *ways, const char *word)
{
  g_autofree char *stem =
    g_str_has_suffix (word, "'s") ? g_strndup (word, strlen (word) - 2) : NULL;
  g_auto (GStrv) own_stem = stem != NULL ? lw_lexicon_look_up_own (self->lexicon, stem) : NULL;

  if (offer_all (ways, lw_lexicon_look_up_own (self->lexicon, word)))
    return TRUE;
  if (own_stem != NULL)
    offer (ways, lw_guess_contraction (self->lexicon, word));

  return own_stem != NULL;
}

static gboolean
offer_known (const Speaker *self, Ways *ways, const char *word)
{
  const Short *abbreviation = find_abbreviation (word);
  gsize length = strlen (word);

  if (offer_own (self, ways, word))
    return TRUE;

  if (abbreviation != NULL)
    offer_readings (self, ways, g_strsplit (abbreviation->readings, "|", -1));
  offer_all (ways, lw_lexicon_look_up (self->lexicon, word));

  if (self->is_in_capitals)
    offer_readings (self, ways, lw_numeral_read_roman (word));

  /* “WHO” and “IT” may be initials. */
  if (ways->len > 0 && length <= 3 && (self->is_in_capitals || strchr (word, '.') != NULL)
      && g_ascii_islower (*word))
    offer (ways, name_letters (word));

  return ways->len > 0;
}

static void
offer_word (const Speaker *self, Ways *ways, const char *word)
{
  gboolean has_vowel = strpbrk (word, "aeiouy") != NULL;

  if (offer_known (self, ways, word))
    return;

  offer (ways, lw_guess_contraction (self->lexicon, word));
  if (ways->len > 0)
    return;

  g_ptr_array_add (self->guessed, g_strdup (word));
  if (self->is_in_capitals && strlen (word) <= MAX_INITIALS)
    offer (ways, name_letters (word));
  offer (ways, lw_guess_word (self->lexicon, word));
  if (!has_vowel && strlen (word) <= MAX_INITIALS)
    offer (ways, name_letters (word));
}

static const char *
read_letters (const Speaker *self, Ways *ways, const char *key, const char *start)
{
  const char *end = start + strspn (start, LETTERS "'");
  g_autofree char *word = NULL;
  gboolean is_initial;

  while (end[-1] == '\'')
    end--;

  word = g_strndup (start, end - start);
  is_initial = word[1] == '\0'
               && ((start > key && (start[-1] == '.' || g_ascii_isdigit (start[-1]))) || *end == '.'
                   || g_ascii_isdigit (*end));
  if (is_initial)
    offer (ways, name_letters (word));
  else
    offer_word (self, ways, word);

  return end;
}

/* What a mark at @p means among its neighbours, or %NULL.  */
static const char *
interpret_mark (const char *key, const char *p)
{
  gboolean follows_word = p > key && g_ascii_isalnum (p[-1]);

  if (*p == '#' && g_ascii_isdigit (p[1]))
    return "number";
  if (*p == '-' && g_ascii_isdigit (p[1]) && key + strspn (key, "(\"'“«") == p)
    return "minus";
  if (*p == '.' && follows_word
      && (g_str_has_prefix (p, ".com") || g_str_has_prefix (p, ".org")
          || g_str_has_prefix (p, ".net")))
    return "dot";

  return NULL;
}

/* Offers the number, word or symbol at @p, if it is one, and returns what follows. */
static const char *
read_part (const Speaker *self, Ways *ways, const char *key, const char *p)
{
  gboolean is_full_stop = *p == '.' && p > key && (p[-1] == '.' || g_ascii_isalpha (p[-1]));
  const char *meaning = interpret_mark (key, p);

  if (g_ascii_islower (*p))
    return read_letters (self, ways, key, p);
  if (!is_full_stop && offer_readings (self, ways, lw_numeral_read (&p)))
    return p;

  for (const Short *symbol = symbols; symbol->written != NULL; symbol++)
    if (g_str_has_prefix (p, symbol->written))
      {
        offer_readings (self, ways, g_strsplit (symbol->readings, "|", -1));
        return p + strlen (symbol->written);
      }

  if (meaning != NULL)
    offer (ways, say_phrase (self, meaning));

  return g_utf8_next_char (p);
}

/* “1914-18” may have a “to” in it, and “555-0199” has none. */
static void
allow_range (const Speaker *self, Ways *ways)
{
  g_autofree char *to = say_phrase (self, "to");

  g_ptr_array_insert (ways, 1, g_strjoin (" ", to, ways->pdata[0], NULL));
}

static Ways *
say_in_parts (const Speaker *self, const char *key)
{
  Ways *ways = ways_new ();

  for (const char *p = key; *p != '\0';)
    {
      g_autoptr (Ways) part = ways_new ();
      gboolean may_end_range =
        p - key > 1 && p[-1] == '-' && g_ascii_isdigit (p[-2]) && g_ascii_isdigit (*p);

      p = read_part (self, part, key, p);
      if (may_end_range)
        allow_range (self, part);
      if (part->len > 0)
        follow (&ways, part);
    }

  return ways;
}

/* @key without the punctuation around it, but for any mark in @kept. */
static char *
dup_trimmed (const char *key, const char *kept)
{
  const char *start = NULL;
  const char *end = key;

  for (const char *p = key; *p != '\0'; p = g_utf8_next_char (p))
    if (g_unichar_isalnum (g_utf8_get_char (p)) || strchr (kept, *p) != NULL)
      {
        start = start != NULL ? start : p;
        end = g_utf8_next_char (p);
      }

  return start != NULL ? g_strndup (start, end - start) : g_strdup ("");
}

static gboolean
has_symbol (const char *key)
{
  for (const Short *symbol = symbols; symbol->written != NULL; symbol++)
    if (strstr (key, symbol->written) != NULL)
      return TRUE;

  return FALSE;
}

/* A dictionary may have all of it: “'em”, “uh-huh”, or the user's “R2-D2” and “C++”. */
static gboolean
offer_whole (const Speaker *self, Ways *ways, const char *key)
{
  g_autofree char *marked = dup_trimmed (key, "+#&%$@");
  g_autofree char *dotted = dup_trimmed (key, ".");
  g_autofree char *elided = dup_trimmed (key, "'");
  g_autofree char *bare = dup_trimmed (key, "");

  if (offer_all (ways, lw_lexicon_look_up_own (self->lexicon, marked)))
    return TRUE;
  if (has_symbol (key))
    return FALSE;
  if (offer_all (ways, lw_lexicon_look_up_own (self->lexicon, dotted))
      || offer_own (self, ways, bare))
    return TRUE;
  if (strpbrk (key, "0123456789") != NULL)
    return FALSE;
  if (offer_all (ways, lw_lexicon_look_up_own (self->lexicon, elided)))
    return TRUE;

  /* The apostrophe may be a quotation mark instead. */
  if (!g_str_equal (elided, bare))
    offer_all (ways, lw_lexicon_look_up (self->lexicon, elided));

  return offer_known (self, ways, bare);
}

char **
lw_pronounce (const LwLexicon *lexicon, const char *written, GPtrArray *guessed)
{
  const Speaker self = { lexicon, guessed, strpbrk (written, LETTERS) == NULL };
  g_autofree char *key = lw_lexicon_fold (written);
  g_autoptr (Ways) whole = ways_new ();
  g_autoptr (Ways) ways =
    offer_whole (&self, whole, key) ? g_steal_pointer (&whole) : say_in_parts (&self, key);

  return ways->len > 0 ? g_strdupv ((char **) ways->pdata) : NULL;
}

gboolean
lw_is_abbreviation (const char *written)
{
  g_autofree char *key = lw_lexicon_fold (written);
  g_autofree char *bare = dup_trimmed (key, "");
  gsize length = strlen (bare);
  gboolean is_initial = length > 0 && g_ascii_islower (bare[length - 1])
                        && (length == 1 ? *bare != 'i' : bare[length - 2] == '.');

  return g_str_has_suffix (key, ".") && (is_initial || find_abbreviation (bare) != NULL);
}
