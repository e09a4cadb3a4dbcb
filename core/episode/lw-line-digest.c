#include "episode/lw-line-digest.h"

#include <zlib.h>

#include "face/lw-expression-stack.h"
#include "formats/project/lw-project-private.h"

/* A digest only has to notice changes. */
#define HASH G_CHECKSUM_MD5
#define DIGEST_LENGTH 16

#define BLOCK_BYTES (64 << 10)

static const LwField content_fields[] = {
  { "duration", LW_FIELD_NUMBER, offsetof (LwDocument, duration) },
  { "timecode", LW_FIELD_NUMBER, offsetof (LwDocument, timecode) },
  { "counts_frames", LW_FIELD_BOOLEAN, offsetof (LwDocument, counts_frames) },
  { "has_reversed_shifts", LW_FIELD_BOOLEAN, offsetof (LwDocument, has_reversed_shifts) },
  { "sound_offset", LW_FIELD_NUMBER, offsetof (LwDocument, sound_offset) },
  { 0 },
};

/* A CRC is several times faster than any hash that GLib has. */
static gboolean
describe_file (GString *text, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream =
    lw_input_check_path (path, NULL, error) ? g_file_read (file, NULL, error) : NULL;
  g_autofree Bytef *block = g_malloc (BLOCK_BYTES);
  guint64 size = 0;
  uLong crc = 0;
  gssize length;

  if (stream == NULL)
    return FALSE;

  while ((length = g_input_stream_read (G_INPUT_STREAM (stream), block, BLOCK_BYTES, NULL, error))
         > 0)
    {
      crc = crc32_z (crc, block, length);
      size += length;
    }

  g_string_append_printf (text, "%" G_GUINT64_FORMAT "-%lx\n", size, crc);
  return length == 0;
}

char *
lw_digest_sources (const char *sound, const char *text, const LwSettings *speech, GError **error)
{
  g_autoptr (GString) all = g_string_new (NULL);
  g_autofree char *hash = NULL;

  if (!describe_file (all, sound, error))
    return NULL;

  for (guint i = 0; i < lw_settings_get_n_options (speech); i++)
    {
      const LwOption *option = lw_settings_get_option (speech, i);
      const char *value = lw_settings_get (speech, option->name);

      if (g_strcmp0 (value, option->initial) == 0)
        continue;

      g_string_append_printf (all, "%s=", option->name);
      if (!lw_option_names_file (option, value))
        g_string_append_printf (all, "%s\n", value);
      else if (!describe_file (all, value, error))
        return NULL;
    }

  g_string_append_printf (all, "\n%s", text != NULL ? text : "");
  hash = g_compute_checksum_for_string (HASH, all->str, (gssize) all->len);

  return g_strndup (hash, DIGEST_LENGTH);
}

char *
lw_digest_content (const LwDocument *document)
{
  g_autoptr (LwDocument) bare = lw_document_copy (document);
  g_autoptr (GChecksum) checksum = g_checksum_new (HASH);
  g_autoptr (GString) text = g_string_new (NULL);
  LwProjectWriter writer = { { text } };

  lw_expression_stack_clear (bare);

  lw_json_begin_inline (&writer.json, NULL, '{');
  lw_json_put_exact_number (&writer.json, "fps", lw_rate_get_fps (bare->rate));
  lw_json_put_string (&writer.json, "variants", lw_document_get_kept (bare, LW_KEPT_VARIANTS));
  lw_project_put_fields (&writer, content_fields, bare);
  lw_project_put_voices (&writer, bare);
  lw_project_put_curves (&writer, bare);
  lw_project_put_events (&writer, bare->events);
  lw_project_put_expressions (&writer, bare);
  lw_json_end (&writer.json, '}');

  g_checksum_update (checksum, (const guchar *) text->str, (gssize) text->len);
  lw_chunk_add_to_checksum (&writer.chunk, checksum);
  lw_chunk_writer_clear (&writer.chunk);

  return g_strndup (g_checksum_get_string (checksum), DIGEST_LENGTH);
}
