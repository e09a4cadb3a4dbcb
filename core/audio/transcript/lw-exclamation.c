#include "audio/transcript/lw-exclamation.h"

#include "audio/transcript/lw-ipa.h"

#include <string.h>

#define MIN_DRAWN_OUT 3
#define MAX_STUTTER_BYTES 3

char *
lw_exclamation_shorten (const char *word, guint n_times)
{
  g_autoptr (GString) shortened = g_string_new (NULL);

  for (const char *run = word, *end = word; *run != '\0'; run = end)
    {
      gunichar letter = g_unichar_tolower (g_utf8_get_char (run));
      gboolean may_be_drawn_out = g_unichar_isalpha (letter) && !g_unichar_iswide (letter);
      guint length = 0;

      for (; g_unichar_tolower (g_utf8_get_char (end)) == letter; end = g_utf8_next_char (end))
        length++;
      g_string_append_len (shortened, run,
                           (may_be_drawn_out && length >= MIN_DRAWN_OUT
                              ? g_utf8_offset_to_pointer (run, n_times)
                              : end)
                             - run);
    }

  return shortened->len < strlen (word) ? g_strdup (shortened->str) : NULL;
}

char *
lw_exclamation_sound_out (const char *word)
{
  g_autoptr (GString) letters = g_string_ascii_down (g_string_new (word));
  GString *phones;

  if (letters->len < 2 || strspn (letters->str, "bdfghklmnprstvz") < letters->len)
    return NULL;

  /* These consonants are their own IPA. */
  phones = g_string_new (NULL);
  g_string_replace (letters, "shh", "ʃ", 0);
  g_string_replace (letters, "sh", "ʃ", 0);
  lw_ipa_append_phones (phones, "en", letters->str);

  return g_string_free (phones, FALSE);
}

const char *
lw_exclamation_skip_stutter (const char *word)
{
  gsize length = strcspn (word, "-");
  const char *rest = word + length + (word[length] == '-');

  /* A whole word may be doubled, as in “no-no”, and a syllable may be a prefix, as in “re-read”. */
  return length > 0 && length <= MAX_STUTTER_BYTES && strcspn (word, "aeiouyAEIOUY") >= length
             && g_ascii_strncasecmp (word, rest, length) == 0 && rest[length] != '\0'
           ? rest
           : NULL;
}
