#include "formats/engines/unity/lw-unity-yaml.h"

#include <string.h>

static gboolean
is_plain_word (const char *text)
{
  static const char *const special[] = { "y",   "n",    "yes",   "no",   "on",
                                         "off", "true", "false", "null", NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);

  return g_ascii_isalpha (*text)
         && text[strspn (text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_./-")] == '\0'
         && !g_strv_contains (special, lower);
}

void
lw_unity_append_text (GString *out, const char *before, const char *text)
{
  g_string_append (out, before);

  if (*text == '\0' || is_plain_word (text))
    {
      g_string_append_printf (out, "%s\n", text);
      return;
    }

  g_string_append_c (out, '"');
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);

      if (letter == '"' || letter == '\\')
        g_string_append_printf (out, "\\%c", *c);
      else if (letter > 0xffff)
        g_string_append_printf (out, "\\U%08X", letter);
      else if (letter < ' ' || letter > '~')
        g_string_append_printf (out, "\\u%04X", letter);
      else
        g_string_append_c (out, *c);
    }
  g_string_append (out, "\"\n");
}

void
lw_unity_begin_list (GString *out, const char *name, guint length)
{
  g_string_append_printf (out, "  %s:%s\n", name, length > 0 ? "" : " []");
}
