/* Timed labels, which are read from any table and written as HTK's .lab. */

#include <math.h>

#include "formats/cues/lw-cue-writer.h"
#include "formats/cues/lw-label-rows.h"
#include "formats/cues/lw-labels-private.h"

/* A service's viseme ids and the user's own names would not read back, so they become phones. */
static gboolean
can_keep_vocabulary (const LwDocument *document)
{
  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];

      if (voice->vocabulary == LW_VOCABULARY_MICROSOFT || voice->vocabulary == LW_VOCABULARY_POLLY
          || voice->vocabulary == LW_VOCABULARY_CUSTOM)
        return FALSE;
    }

  return TRUE;
}

static gboolean
refine_needs (LwWriterNeeds *needs,
              const LwDocument *document,
              const LwSettings *settings,
              GError **error)
{
  const char *id = lw_settings_get (settings, "vocabulary");

  needs->keeps_vocabulary = id == NULL && can_keep_vocabulary (document);
  needs->vocabulary = id != NULL ? lw_vocabulary_from_id (id) : LW_VOCABULARY_CMU39;
  return TRUE;
}

static gint64
to_ticks (double seconds)
{
  return llround (seconds * LW_TICKS_PER_SECOND);
}

/* Names of no vocabulary would read back as words. */
static gboolean
check_shape (const LwVoice *voice, const char *shape, GError **error)
{
  return (strpbrk (shape, " \t\r\n") == NULL
          && lw_vocabulary_get_viseme (voice->vocabulary, shape, LW_MODEL_NATURAL)
               != LW_VISEME_UNKNOWN)
         || lw_fail (
           error, LW_ERROR_UNSUPPORTED,
           _ ("the shape “%s” cannot be written as plain text in this format; map it to a viseme"),
           lw_span_excerpt (lw_span (shape)).text);
}

/* A cue too short for its ticks to be told from milliseconds leaves its time to the next. */
static gboolean
write_labels (LwWriting *writing, GError **error)
{
  g_autoptr (LwVoice) voice = lw_writing_dup_voice (writing, error);
  gint64 start = 0;

  if (voice == NULL)
    return FALSE;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      gint64 end = to_ticks (cue->end);

      if (!check_shape (voice, cue->shape, error))
        return FALSE;

      if (end - start < LW_MIN_LABEL_TICKS)
        {
          lw_notes_add (writing->notes, _ ("cues shorter than 5 ms were dropped"));
          continue;
        }

      g_string_append_printf (writing->out, "%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s\n", start,
                              end, cue->shape);
      start = end;
    }

  return start > 0 || lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("there are no cues"));
}

static const LwChoice vocabularies[] = {
  { "cmu39", N_ ("ARPAbet") },
  { "ipa", N_ ("IPA") },
  { "sampa", N_ ("SAMPA") },
  { "romaji", N_ ("Japanese phones") },
  { "vowels", N_ ("Five vowels") },
  { "preston_blair", N_ ("Preston Blair") },
  { "rhubarb", N_ ("Rhubarb letters") },
  { "meta", N_ ("Meta visemes") },
  { 0 },
};

static const LwOption write_options[] = {
  { "vocabulary", N_ ("Mouth names"), N_ ("Any but the source’s own has one name for each viseme"),
    LW_OPTION_CHOICE, .choices = vocabularies, .placeholder = N_ ("As in the source") },
  LW_OPTION_RHUBARB_SHAPES,
  { 0 },
};

const LwFormat lw_format_labels = {
  .id = "labels",
  .label = N_ ("Timed labels (HTK)"),
  .suffixes = { ".lab" },
  .group = LW_FORMAT_CUES,
  .sniff = lw_labels_sniff,
  .read = lw_labels_read,
  .read_options = lw_labels_read_options,
  .write = write_labels,
  .write_options = write_options,
  .needs = { LW_PAYLOAD_CUES },
  .refine_needs = refine_needs,
  .usage =
    N_ ("For tools that take HTK’s labels. Those made for VOICEVOX’s files want Japanese phones."),
};
