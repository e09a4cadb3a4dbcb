#include "model/lw-speaker-name.h"

char *
lw_speaker_dup_key (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_ALL);
}

gboolean
lw_speaker_names_match (const char *name, const char *other)
{
  g_autofree char *key = lw_speaker_dup_key (name);
  g_autofree char *other_key = lw_speaker_dup_key (other);

  return g_str_equal (key, other_key);
}
