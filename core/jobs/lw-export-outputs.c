#include "jobs/lw-export-outputs.h"

#include "audio/speech/lw-speaker-voices.h"
#include "io/lw-path.h"

#define MAX_TAG_CHARACTERS 32

static gboolean
holds_one_voice (const LwFormat *format)
{
  return lw_format_exports (format) && !format->needs.holds_every_voice;
}

gboolean
lw_export_is_split (const LwExport *self)
{
  const GPtrArray *voices = self->document->voices;

  return self->each_voice && holds_one_voice (self->format)
         && (voices->len > 1 || (voices->len == 1 && lw_voice_has_own_name (voices->pdata[0])));
}

gboolean
lw_export_has_several_speakers (const LwDocument *document, const LwFormat *format)
{
  guint n_speakers = 0;

  for (guint i = 0; i < document->voices->len; i++)
    n_speakers += lw_voice_speaks (document->voices->pdata[i]);

  return n_speakers > 1 && holds_one_voice (format) && format->group != LW_FORMAT_PICTURES;
}

gboolean
lw_export_loses_speakers (const LwExport *self)
{
  return !self->each_voice && !lw_settings_is_set (self->document->recipe, "voice")
         && lw_export_has_several_speakers (self->document, self->format);
}

char *
lw_voice_dup_file_tag (const LwVoice *voice)
{
  g_autofree char *name = g_strstrip (g_utf8_make_valid (voice->name, -1));
  GString *tag = g_string_new (NULL);
  const char *p = name;

  for (guint i = 0; i < MAX_TAG_CHARACTERS && *p != '\0'; i++, p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      g_string_append_unichar (
        tag, g_unichar_isprint (c) && strchr ("/\\:*?\"<>|", *p) == NULL ? c : '_');
    }

  return g_string_free (tag, FALSE);
}

/* Adds @tag to @taken, unless a file system might confuse it with one that is there. */
static gboolean
claim (GHashTable *taken, const char *tag)
{
  g_autofree char *folded = g_utf8_casefold (tag, -1);

  return *tag != '\0' && g_hash_table_add (taken, g_utf8_normalize (folded, -1, G_NORMALIZE_NFD));
}

static char *
dup_distinct_tag (GHashTable *taken, const LwVoice *voice, guint number)
{
  g_autofree char *plain = lw_voice_dup_file_tag (voice);
  char *tag = g_strdup (plain);

  while (!claim (taken, tag))
    {
      g_free (tag);
      tag = g_strdup_printf ("%s%s%u", plain, *plain != '\0' ? "-" : "", number++);
    }

  return tag;
}

static const char *
find_suffix (const char *path, const LwFormat *format)
{
  const char *name = lw_path_get_last_part (path), *dot = strrchr (name, '.');
  const char *end = path + strlen (path);
  gsize length = lw_format_match_suffix (format, path);

  /* A folder has none, but may end in slashes. */
  while (format->writes_folder && end > path + 1 && end[-1] == '/')
    end--;

  return length == 0 && dot != NULL && dot > name && !format->writes_folder ? dot : end - length;
}

GPtrArray *
lw_export_list_outputs (const LwExport *self)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (self->path == NULL)
    return paths;

  if (!lw_export_is_split (self))
    {
      g_ptr_array_add (paths, g_strdup (self->path));
      return paths;
    }

  for (guint i = 0; i < self->document->voices->len; i++)
    {
      g_autofree char *tag = dup_distinct_tag (taken, self->document->voices->pdata[i], i + 1);
      const char *suffix = find_suffix (self->path, self->format);

      g_ptr_array_add (
        paths, g_strdup_printf ("%.*s-%s%s", (int) (suffix - self->path), self->path, tag, suffix));
    }

  return paths;
}
