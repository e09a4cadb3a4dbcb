#include "io/gltf/lw-gltf-member.h"

#include "model/lw-i18n.h"

guint
lw_gltf_read_size (const LwJson *owner, const char *name)
{
  LwJson member = lw_json_get_member (owner, name);

  return lw_json_get_index (&member, G_MAXINT32);
}

guint
lw_gltf_read_size_or_zero (const LwJson *owner, const char *name)
{
  return lw_json_has (owner, name) ? lw_gltf_read_size (owner, name) : 0;
}

guint
lw_gltf_read_choice (const LwJson *owner, const char *name, const char *const *words)
{
  LwJson member = lw_json_get_member (owner, name);
  const char *word = lw_json_read_string_or (owner, name, words[0]);
  g_autofree char *choices = NULL;

  for (guint i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (word, words[i]) == 0)
      return i;

  choices = g_strjoinv (", ", (char **) words);
  lw_json_fail (&member, _ ("expected one of %s, found “%s”"), choices,
                lw_span_excerpt (lw_span (word)).text);
  return 0;
}
