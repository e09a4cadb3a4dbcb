#include "audio/transcript/lw-plain-word.h"

#include <string.h>

#define MINUS_SIGN 0x2212

static gboolean
is_among (gunichar c, const char *characters)
{
  return c != 0 && g_utf8_strchr (characters, -1, c) != NULL;
}

char *
lw_plain_characters (const char *text)
{
  g_autoptr (GString) plain = g_string_new (NULL);

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      GUnicodeType type = g_unichar_type (c);

      /* A character that was lost to a wrong encoding is most often an apostrophe. */
      if (is_among (c, "’‘ʼ`´�"))
        g_string_append_c (plain, '\'');
      else if (type == G_UNICODE_DASH_PUNCTUATION || c == MINUS_SIGN)
        g_string_append_c (plain, '-');
      else if (g_unichar_isdigit (c))
        g_string_append_c (plain, (char) ('0' + g_unichar_digit_value (c)));
      else if (type == G_UNICODE_OTHER_SYMBOL && !is_among (c, "°℃℉№"))
        g_string_append_c (plain, ' ');
      else if (type != G_UNICODE_FORMAT && !is_among (c, "\ufe0e\ufe0f\u20e3"))
        g_string_append_unichar (plain, c);
    }

  return g_utf8_normalize (plain->str, -1, G_NORMALIZE_NFKC);
}

static gboolean
is_in_word (gunichar c)
{
  return g_unichar_isalnum (c) || g_unichar_ismark (c);
}

static gboolean
is_spoken (gunichar before, gunichar c, gunichar after)
{
  gboolean begins_number = g_unichar_isdigit (after) && !is_in_word (before) && before != c;

  if (g_unichar_ismark (c))
    return is_in_word (before);
  if (is_among (c, "'-.·") && is_in_word (before) && is_in_word (after))
    return TRUE;
  if (is_among (c, ",:/⁄"))
    return g_unichar_isdigit (before) && g_unichar_isdigit (after);
  if (is_among (c, "-.#"))
    return begins_number;

  return g_unichar_isalnum (c) || is_among (c, "&+%@=×÷°§")
         || g_unichar_type (c) == G_UNICODE_CURRENCY_SYMBOL;
}

char *
lw_plain_word (const char *written)
{
  g_autofree char *plain = lw_plain_characters (written);
  GString *word = g_string_new (NULL);
  gunichar before = 0;

  for (const char *p = plain; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      g_string_append_unichar (
        word, is_spoken (before, c, g_utf8_get_char (g_utf8_next_char (p))) ? c : ' ');
      before = c;
    }

  return g_strstrip (g_string_free (word, FALSE));
}

gboolean
lw_is_word (const char *written)
{
  g_autofree char *word = lw_plain_word (written);

  return *word != '\0';
}

char *
lw_lower_case (const char *text)
{
  GString *lower = g_string_new (NULL);

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    g_string_append_unichar (lower, g_unichar_tolower (g_utf8_get_char (p)));

  return g_string_free (lower, FALSE);
}
