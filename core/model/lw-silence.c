#include "model/lw-silence.h"

#include <string.h>

static gboolean
is_one_of (const char *text, gsize length, const char *const *names)
{
  char first = g_ascii_tolower (*text);

  for (; *names != NULL; names++)
    if (first == **names && strlen (*names) == length
        && g_ascii_strncasecmp (text, *names, length) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
is_bare_silence (const char *text, gsize length)
{
  static const char *const names[] = { "sil", "silb", "sile", "ssil", "!sil", "sp",   "spn",
                                       "nsn", "pau",  "epi",  "ap",   "br",   "brth", "h#",
                                       "#",   "_",    "-",    "...",  NULL };

  return length == 0 || is_one_of (text, length, names);
}

gboolean
lw_label_is_silence (const char *label)
{
  static const char openers[] = "<[{(", closers[] = ">]})";
  gsize length = strlen (label);
  const char *opener = length >= 2 ? strchr (openers, *label) : NULL;

  if (opener == NULL || label[length - 1] != closers[opener - openers])
    return is_bare_silence (label, length);

  /* Brackets name an event, such as [noise], unless they hold a phone, such as [a] or [AA1]. */
  return *label == '<' || is_bare_silence (label + 1, length - 2)
         || (length > 4 && strspn (label + 1, G_CSET_A_2_Z G_CSET_a_2_z "_- ") == length - 2);
}

gboolean
lw_shape_is_silence (const char *name)
{
  static const char *const words[] = { "rest", "silence", "pause", NULL };

  return lw_label_is_silence (name) || is_one_of (name, strlen (name), words);
}
