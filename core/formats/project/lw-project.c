/* Lipwright's own file: a whole document as JSON, then a NUL, then the chunk of lw-chunk.h.
 * docs/saved-files.md describes it. A new plain member takes one row in a table of fields. */

#include "formats/project/lw-project-private.h"

#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-sort.h"

#define MAX_TIMECODE 1e9

#define REVERSED_SHIFTS "has_reversed_shifts"

static const LwField document_fields[] = {
  { "duration", LW_FIELD_NUMBER, offsetof (LwDocument, duration), { 0, LW_MAX_SECONDS } },
  { "timecode", LW_FIELD_NUMBER, offsetof (LwDocument, timecode), { -MAX_TIMECODE, MAX_TIMECODE } },
  { "counts_frames", LW_FIELD_BOOLEAN, offsetof (LwDocument, counts_frames) },
  { "is_pose", LW_FIELD_BOOLEAN, offsetof (LwDocument, is_pose) },
  { "sound_name", LW_FIELD_TEXT, offsetof (LwDocument, sound_name) },
  { "sound_path", LW_FIELD_PATH, offsetof (LwDocument, sound_path) },
  { "sound_offset",
    LW_FIELD_NUMBER,
    offsetof (LwDocument, sound_offset),
    { -LW_MAX_SECONDS, LW_MAX_SECONDS } },
  { "video_path", LW_FIELD_PATH, offsetof (LwDocument, video_path) },
  { "mouths_path", LW_FIELD_PATH, offsetof (LwDocument, mouths_path) },
  { 0 },
};

static const LwField event_fields[] = {
  { "time", LW_FIELD_NUMBER, offsetof (LwEvent, time), { 0, LW_MAX_SECONDS } },
  { "duration", LW_FIELD_NUMBER, offsetof (LwEvent, duration), { 0, LW_MAX_SECONDS } },
  { "blend_in", LW_FIELD_NUMBER, offsetof (LwEvent, blend_in), { 0, LW_MAX_SECONDS } },
  { "blend_out", LW_FIELD_NUMBER, offsetof (LwEvent, blend_out), { 0, LW_MAX_SECONDS } },
  { "type", LW_FIELD_TEXT, offsetof (LwEvent, type) },
  { "name", LW_FIELD_TEXT, offsetof (LwEvent, name) },
  { "payload", LW_FIELD_OBJECT, offsetof (LwEvent, payload) },
  { "channel", LW_FIELD_TEXT, offsetof (LwEvent, channel) },
  { "id", LW_FIELD_TEXT, offsetof (LwEvent, id) },
  { "others", LW_FIELD_OBJECT, offsetof (LwEvent, others) },
  { 0 },
};

char *
lw_project_dup_folder (const char *path)
{
  g_autofree char *target = lw_path_follow_links (path != NULL ? path : "");
  g_autofree char *folder = g_path_get_dirname (target);

  return lw_path_dup_real (folder);
}

/* The folder as @path spells it, or %NULL if the project itself is a link. */
static char *
dup_spelled_folder (const char *path)
{
  g_autofree char *folder = NULL;

  if (path == NULL || g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    return NULL;

  folder = g_path_get_dirname (path);
  return g_canonicalize_filename (folder, NULL);
}

static void
put_rate (LwProjectWriter *self, LwRate rate)
{
  if (!lw_rate_is_set (rate))
    return;

  lw_json_begin_inline (&self->json, "rate", '[');
  lw_json_put_integer (&self->json, NULL, rate.numerator);
  lw_json_put_integer (&self->json, NULL, rate.denominator);
  lw_json_end (&self->json, ']');
}

void
lw_project_put_events (LwProjectWriter *self, const GPtrArray *events)
{
  lw_json_begin (&self->json, "events", '[');

  for (guint i = 0; i < events->len; i++)
    {
      lw_json_begin_inline (&self->json, NULL, '{');
      lw_project_put_fields (self, event_fields, events->pdata[i]);
      lw_json_end (&self->json, '}');
    }

  lw_json_end (&self->json, ']');
}

static void
put_exports (LwProjectWriter *self, GHashTable *exports)
{
  g_autoptr (GList) ids = lw_list_sorted_keys (exports);

  lw_json_begin (&self->json, "exports", '{');
  for (const GList *id = ids; id != NULL; id = id->next)
    lw_project_put_settings (self, id->data, g_hash_table_lookup (exports, id->data));
  lw_json_end (&self->json, '}');
}

/* Kept text is in the chunk, since it need not be UTF-8. */
static void
put_kept (LwProjectWriter *self, const LwDocument *source)
{
  g_autoptr (LwDocument) document = lw_document_copy (source);
  g_autoptr (GList) keys = NULL;

  lw_document_keep_origin (document);
  keys = lw_list_sorted_keys (document->kept);

  lw_json_begin (&self->json, "kept", '{');
  for (const GList *key = keys; key != NULL; key = key->next)
    {
      const char *text = lw_document_get_kept (document, key->data);
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

      lw_chunk_put (&self->chunk, &self->json, key->data, bytes, 1);
    }
  lw_json_end (&self->json, '}');
}

static void
put_document (LwProjectWriter *self, const LwDocument *document)
{
  lw_json_begin (&self->json, NULL, '{');
  lw_json_put_string (&self->json, "format", LW_PROJECT_SIGNATURE);
  lw_json_put_integer (&self->json, "version", LW_PROJECT_VERSION);
  put_rate (self, document->rate);
  lw_project_put_fields (self, document_fields, document);
  if (lw_document_has_shifts (document))
    lw_json_put_boolean (&self->json, REVERSED_SHIFTS, document->has_reversed_shifts);
  lw_project_put_settings (self, "recipe", document->recipe);
  put_exports (self, document->exports);
  lw_project_put_cast (self, document->cast);
  lw_project_put_voices (self, document);
  lw_project_put_curves (self, document);
  lw_project_put_events (self, document->events);
  lw_project_put_expressions (self, document);
  put_kept (self, document);
  lw_json_end (&self->json, '}');
}

static gboolean
write_project (LwWriting *writing, GError **error)
{
  g_autofree char *folder = lw_project_dup_folder (writing->path);
  LwProjectWriter self = { { writing->out }, .folder = folder };
  gboolean fits;

  put_document (&self, writing->document);
  fits = writing->out->len + self.chunk.size < (gsize) LW_MAX_FILE_BYTES;
  if (fits)
    lw_chunk_write (&self.chunk, writing->output);
  lw_chunk_writer_clear (&self.chunk);
  lw_writing_summarize (writing, writing->document->channels);

  return fits
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ ("the project would pass the limit of 1 GiB, and could not be opened again"));
}

static LwRate
read_rate (const LwJson *root)
{
  LwJson json = lw_json_get_member (root, "rate");
  LwJson numerator, denominator;
  LwRate rate;

  if (json.node == NULL)
    return LW_RATE (24);

  numerator = lw_json_get_element (&json, 0);
  denominator = lw_json_get_element (&json, 1);
  rate = (LwRate){ lw_json_get_index (&numerator, G_MAXINT),
                   lw_json_get_index (&denominator, G_MAXINT) };
  lw_input_check_fps (root->input, 0, lw_rate_is_set (rate) ? lw_rate_get_fps (rate) : 0);

  return rate;
}

static void
read_events (LwProjectReader *self, const LwJson *root, GPtrArray *events)
{
  LwJson list = lw_json_get_member (root, "events");

  for (guint i = 0; i < lw_project_count (&list); i++)
    {
      LwJson json = lw_json_get_element (&list, i);
      LwEvent *event = lw_event_new (0, "custom", "");

      lw_project_read_fields (self, &json, event_fields, event);
      g_ptr_array_add (events, event);
    }
}

static void
read_exports (LwProjectReader *self, const LwJson *root, LwDocument *document)
{
  LwJson exports = lw_json_get_member (root, "exports");
  g_auto (LwNameList) unknown = { 0 };

  for (LwJsonIter member = lw_json_walk_members (&exports); lw_json_next (&member);)
    {
      const char *id = lw_json_get_name (&member.value);
      const LwFormat *format = lw_format_find_writer (id, NULL);
      g_autoptr (LwSettings) settings = NULL;

      if (format == NULL)
        {
          lw_name_list_add (&unknown, id);
          continue;
        }

      settings = lw_settings_new (format->write_options);
      lw_project_read_settings (self, &member.value, settings);
      lw_document_set_export (document, format->id, settings);
    }

  if (unknown.count > 0)
    lw_notes_add (self->input->notes,
                  _ ("the settings of formats that this release does not have are left out: %s"),
                  lw_name_list_finish (&unknown));
}

static void
read_kept (LwProjectReader *self, const LwJson *root, LwDocument *document)
{
  LwJson kept = lw_json_get_member (root, "kept");

  for (LwJsonIter member = lw_json_walk_members (&kept);
       lw_input_ok (self->input) && lw_json_next (&member);)
    {
      const char *key = lw_json_get_name (&member.value);
      g_autoptr (GBytes) bytes = lw_chunk_take (&self->chunk, &member.value, 1);
      gsize size;
      const char *data = g_bytes_get_data (bytes, &size);
      g_autofree char *text = g_strndup (size > 0 ? data : "", size);

      /* That writer puts its kept text into files as it is. */
      if (g_str_has_prefix (key, "track-json.") && !lw_json_is_valid (text))
        lw_json_fail (&member.value, _ ("expected JSON"));
      lw_document_keep (document, g_intern_string (key), text);
    }
}

/* A project that does not say which way round its shifts are was made with them as labelled. */
static void
read_sides (const LwJson *root, LwDocument *document)
{
  if (lw_json_has (root, REVERSED_SHIFTS))
    document->has_reversed_shifts = lw_json_read_flag (root, REVERSED_SHIFTS);
  else if (lw_document_has_shifts (document)
           && !lw_settings_is_set (document->recipe, "swap-sides"))
    lw_settings_set (document->recipe, "swap-sides", "false", NULL);
}

/* In version 1, cues were stepped unless the recipe said otherwise. */
static void
upgrade (LwDocument *document, guint version)
{
  if (version < 2 && document->voices->len > 0
      && !lw_settings_is_set (document->recipe, "coarticulate"))
    lw_settings_set (document->recipe, "coarticulate", "false", NULL);
}

static gboolean
read_version (const LwJson *root, guint *version)
{
  LwJson json = lw_json_get_member (root, "version");

  if (!root->input->is_project)
    return lw_input_fail (root->input, 0, _ ("this is not a Lipwright project"));

  *version = lw_json_get_index (&json, G_MAXINT);
  if (*version > LW_PROJECT_VERSION)
    return lw_input_fail (
      root->input, 0,
      _ ("this project is version %u, from a newer Lipwright; this one reads up to version %d"),
      *version, LW_PROJECT_VERSION);

  return *version > 0 || lw_json_fail (&json, _ ("there is no version 0"));
}

/* A file that begins as JSON is easily copied as text, which moves all the data after a 10. */
static gboolean
check_line_ends (LwInput *input)
{
  if (strstr (input->text.data, "\r\n") == NULL
      || memchr (input->chunk.data, '\n', input->chunk.length) == NULL)
    return TRUE;

  for (gsize i = 0; i < input->chunk.length; i++)
    if (input->chunk.data[i] == '\n' && (i == 0 || input->chunk.data[i - 1] != '\r'))
      return TRUE;

  return lw_input_fail (
    input, 0,
    _ (
      "the project is damaged, as its line ends were changed to CRLF; store and copy it as a binary file"));
}

static void
note_missing_sound (const LwDocument *document, LwNotes *notes)
{
  g_autofree char *name = NULL;

  if (document->sound_path == NULL || g_file_test (document->sound_path, G_FILE_TEST_EXISTS))
    return;

  name = g_filename_display_name (document->sound_path);
  lw_notes_add (notes, _ ("the sound %s is missing; the project keeps its link"), name);
}

static gboolean
read_project (LwReading *reading)
{
  LwDocument *document = reading->document;
  g_autofree char *folder = lw_project_dup_folder (reading->input->path);
  g_autofree char *spelled_folder = dup_spelled_folder (reading->input->path);
  LwProjectReader self = {
    reading->input, { reading->input->chunk }, folder, spelled_folder, document
  };
  LwJson root = lw_json_get_root (reading->input);
  LwJson recipe;
  guint version = 0;

  if (!read_version (&root, &version) || !check_line_ends (reading->input))
    return FALSE;

  recipe = lw_json_get_member (&root, "recipe");
  document->rate = read_rate (&root);
  lw_project_read_fields (&self, &root, document_fields, document);
  lw_project_read_settings (&self, &recipe, document->recipe);
  read_exports (&self, &root, document);
  document->cast = lw_project_read_cast (&self, &root);
  lw_project_read_voices (&self, &root, document);
  lw_project_read_curves (&self, &root, document);
  read_sides (&root, document);
  read_events (&self, &root, document->events);
  lw_project_read_expressions (&self, &root, document);
  read_kept (&self, &root, document);
  upgrade (document, version);

  note_missing_sound (document, reading->input->notes);
  if (lw_input_ok (reading->input))
    lw_reading_keep_rate (reading, lw_rate_get_fps (document->rate));

  return lw_input_ok (reading->input);
}

const LwFormat lw_format_project = {
  .id = "project",
  .label = N_ ("Lipwright project"),
  .suffixes = { ".lipwright" },
  .group = LW_FORMAT_PROJECT,

  .read = read_project,
  .write = write_project,
  .usage = N_ ("Holds the whole document with its recipe and export settings, unbaked."),
};
