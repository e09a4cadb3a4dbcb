#include "formats/lw-format.h"

#include "bake/acting/lw-line-seed.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define KEPT_ORIGIN_FORMAT "project.origin-format"

static const LwOption common_read_options[] = {
  { "fps", N_ ("Frame rate"), N_ ("The frames a second of an input that does not state them"),
    LW_OPTION_RATE, NULL, LW_MIN_FPS, LW_MAX_FPS },
  LW_OPTION_ENCODING,
  { 0 },
};

gsize
lw_format_match_suffix (const LwFormat *self, const char *path)
{
  gsize length = strlen (path);

  for (const char *const *suffix = self->suffixes; *suffix != NULL; suffix++)
    if (length >= strlen (*suffix)
        && g_ascii_strcasecmp (path + length - strlen (*suffix), *suffix) == 0)
      return strlen (*suffix);

  return 0;
}

LwSettings *
lw_format_new_read_settings (const LwFormat *self)
{
  LwSettings *settings = lw_settings_new (common_read_options);

  lw_settings_declare (settings, self->read_options);
  return settings;
}

LwDocument *
lw_format_read (const LwFormat *self, LwInput *input, const LwSettings *settings)
{
  g_autoptr (LwTimedTranscript) words = NULL;

  return lw_format_read_with_words (self, input, settings, &words);
}

LwDocument *
lw_format_read_with_words (const LwFormat *self,
                           LwInput *input,
                           const LwSettings *settings,
                           LwTimedTranscript **words)
{
  g_autoptr (LwDocument) document = lw_document_new ();
  LwReading reading = { input, settings, document };
  gboolean is_read;

  document->format = self->id;
  is_read = self->read (&reading);
  *words = reading.words;
  if (!is_read || !lw_input_ok (input) || !lw_input_check_time (input, 0, document->duration))
    return NULL;

  if (document->sound_name != NULL && *document->sound_name == '\0')
    g_clear_pointer (&document->sound_name, g_free);

  return g_steal_pointer (&document);
}

static gboolean
is_project (const LwDocument *document)
{
  return g_strcmp0 (document->format, lw_format_project.id) == 0;
}

void
lw_document_keep_origin (LwDocument *self)
{
  g_autofree char *stem = lw_format_dup_stem (self->path);

  if (self->format == NULL || is_project (self))
    return;

  lw_document_keep (self, KEPT_ORIGIN_FORMAT, self->format);
  lw_document_keep (self, LW_KEPT_ORIGIN_STEM, stem);
}

const char *
lw_document_get_origin_format (const LwDocument *self)
{
  return is_project (self) ? lw_document_get_kept (self, KEPT_ORIGIN_FORMAT) : self->format;
}

char *
lw_document_dup_origin_stem (const LwDocument *self)
{
  const char *stem = is_project (self) ? lw_document_get_kept (self, LW_KEPT_ORIGIN_STEM) : NULL;

  return stem != NULL ? g_strdup (stem) : lw_format_dup_stem (self->path);
}

LwRate
lw_reading_keep_rate (const LwReading *self, double fps)
{
  LwRate given = lw_settings_get_rate (self->settings, "fps");
  LwRate rate = lw_input_check_fps (self->input, 0, fps) ? lw_rate_from_fps (fps) : LW_RATE (1);

  if (lw_rate_is_set (given) && lw_rate_get_fps (given) != lw_rate_get_fps (rate))
    lw_notes_add_for (
      self->input->notes, "fps",
      _ ("the file has its own frame rate, %g fps, so the %g fps given is not used"),
      lw_rate_get_fps (rate), lw_rate_get_fps (given));

  return rate;
}

LwRate
lw_reading_get_rate (const LwReading *self, double fps)
{
  return lw_settings_is_set (self->settings, "fps") ? lw_settings_get_rate (self->settings, "fps")
                                                    : lw_rate_from_fps (fps);
}

LwRate
lw_reading_assume_rate (const LwReading *self, double fps)
{
  if (!lw_settings_is_set (self->settings, "fps"))
    lw_notes_add_for (self->input->notes, "fps",
                      _ ("the file does not give its frame rate; %g fps is assumed"), fps);

  return lw_reading_get_rate (self, fps);
}

char *
lw_writing_dup_sound_name (const LwWriting *self)
{
  const LwDocument *document = self->document;

  if (lw_settings_is_set (self->settings, "sound"))
    return g_strdup (lw_settings_get (self->settings, "sound"));
  if (document->sound_name != NULL)
    return g_strdup (g_strcmp0 (lw_document_get_origin_format (document), self->format->id) == 0
                       ? document->sound_name
                       : lw_path_get_last_part (document->sound_name));

  return document->sound_path != NULL ? g_filename_display_basename (document->sound_path)
                                      : g_strdup ("");
}

void
lw_writing_note_words (const LwWriting *self)
{
  const LwVoice *voice = lw_track_get_voice (self->track);

  if (voice != NULL && voice->script[LW_SCRIPT_WORDS]->len > 0)
    lw_notes_add (self->notes, _ ("this format has no words, so they are left out"));
}

void
lw_writing_note_variants (const LwWriting *self)
{
  if (lw_document_get_kept (self->document, LW_KEPT_VARIANTS) != NULL)
    lw_notes_add (self->notes,
                  _ ("this format has no variants of events, so the alternatives are left out"));
}

void
lw_writing_note_events (const LwWriting *self)
{
  guint count = self->track->events->len;

  lw_writing_note_variants (self);
  if (count > 0)
    lw_notes_add (self->notes,
                  P_ ("this format has no events, so %u is left out",
                      "this format has no events, so %u are left out", count),
                  count);
}

void
lw_writing_note_all_but (const LwWriting *self, GHashTable *written)
{
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < self->track->channels->len; i++)
    {
      const LwChannel *channel = self->track->channels->pdata[i];

      if (!g_hash_table_contains (written, channel) && !lw_channel_is_idle (channel))
        lw_name_list_add (&names, channel->name);
    }

  if (names.count > 0)
    lw_notes_add (self->notes, _ ("left out, since the file has no place for them: %s"),
                  lw_name_list_finish (&names));
}

void
lw_writing_note_left_out (const LwWriting *self, gboolean (*is_written) (const LwChannel *))
{
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->track->channels->len; i++)
    if (is_written (self->track->channels->pdata[i]))
      g_hash_table_add (written, self->track->channels->pdata[i]);

  lw_writing_note_all_but (self, written);
}

void
lw_writing_summarize (const LwWriting *self, const GPtrArray *channels)
{
  self->summary->n_channels = channels->len;
  self->summary->n_keys = 0;

  for (guint i = 0; i < channels->len; i++)
    self->summary->n_keys += ((const LwChannel *) channels->pdata[i])->n_keys;
}

static gboolean
any_moves (const GPtrArray *channels)
{
  for (guint i = 0; i < channels->len; i++)
    if (lw_channel_moves (channels->pdata[i]))
      return TRUE;

  return FALSE;
}

gboolean
lw_writing_check_motion (const LwWriting *self, const GPtrArray *channels, GError **error)
{
  const LwVoice *voice = lw_track_get_voice (self->track);
  gboolean source_moves =
    any_moves (self->document->channels) || (voice != NULL && voice->cues->len > 1);

  return any_moves (channels) || !source_moves
         || lw_fail (
           error, LW_ERROR_UNSUPPORTED,
           _ ("nothing in this file would move: it can hold none of the source’s motion"));
}
