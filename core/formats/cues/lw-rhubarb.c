/* Rhubarb Lip Sync's three forms of one list: TSV, XML and JSON. */

#include <math.h>

#include "formats/cues/lw-cue-reader.h"
#include "formats/cues/lw-cue-rows.h"
#include "formats/cues/lw-cue-writer.h"
#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "io/lw-number.h"
#include "io/lw-xml.h"

static LwVocabulary
settle_vocabulary (LwVoice *voice)
{
  LwVocabulary vocabulary = lw_voice_infer_vocabulary (voice, LW_VOCABULARY_RHUBARB);

  /* One odd name among rests is an unknown letter, not a vocabulary of its own. */
  if (vocabulary == LW_VOCABULARY_CUSTOM)
    vocabulary = LW_VOCABULARY_RHUBARB;

  lw_voice_set_rest (voice, lw_vocabulary_get_shape (vocabulary, LW_VISEME_SIL, LW_MODEL_NATURAL));
  return vocabulary;
}

static LwSniff
sniff_tsv (LwInput *input)
{
  return lw_cue_rows_sniff (input) != LW_CUE_ROWS_NONE ? LW_SNIFF_MAYBE : LW_SNIFF_NO;
}

static gboolean
read_tsv (LwReading *reading)
{
  LwInput *input = reading->input;
  LwCueRows rows = { input, { input->text } };
  g_auto (LwCueReader) cues = { 0 };
  g_autoptr (GError) error = NULL;
  LwVocabulary vocabulary;

  lw_cue_reader_init (&cues, input, LW_FIRST_VOICE_NAME, "X");
  while (lw_cue_rows_next (&rows, _ ("a start time in seconds")))
    if (!lw_cue_reader_add_event (&cues, rows.number, lw_input_intern_text (input, rows.shape),
                                  &error))
      return lw_input_fail_with (input, rows.lines.number, error);
  if (!lw_input_ok (input) || !cues.has_cues)
    return lw_input_fail (input, 0, _ ("there are no cues"));

  /* The last row only gives the length: X, or A where X is switched off. */
  vocabulary = settle_vocabulary (cues.voice);
  if (vocabulary == LW_VOCABULARY_RHUBARB
      && g_ascii_strcasecmp (lw_voice_get_cue (cues.voice, cues.voice->cues->len - 1)->shape, "A")
           == 0)
    return lw_reading_add_voice (reading, cues.voice, vocabulary, cues.start);

  return lw_reading_add_voice (reading, cues.voice, vocabulary,
                               lw_cue_reader_get_closing_time (&cues, vocabulary));
}

static LwSniff
sniff_xml (LwInput *input)
{
  g_autofree char *head = g_ascii_strdown (input->text.data, MIN (input->text.length, 4096));

  return strstr (head, "<rhubarbresult") != NULL ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static gboolean
parse_seconds (
  LwInput *input, const xmlNode *element, char *text, const char *what, double *seconds)
{
  g_autofree char *owned = text;

  return lw_number_parse (lw_span (owned), seconds)
         || lw_input_fail_expected (input, xmlGetLineNo (element), what, lw_span (owned));
}

static gboolean
read_xml_cue (LwCueReader *cues, const xmlNode *cue)
{
  g_autofree char *shape = lw_xml_dup_text (cue);
  g_autoptr (GError) error = NULL;
  double start, end;

  return parse_seconds (cues->input, cue, lw_xml_dup_attribute (cue, "start"),
                        _ ("a start time in seconds"), &start)
         && parse_seconds (cues->input, cue, lw_xml_dup_attribute (cue, "end"),
                           _ ("an end time in seconds"), &end)
         && (lw_cue_reader_add_interval (cues, start, end, shape, &error)
             || lw_input_fail_with (cues->input, xmlGetLineNo (cue), error));
}

static gboolean
read_xml (LwReading *reading)
{
  LwInput *input = reading->input;
  g_autoptr (xmlDoc) tree = lw_xml_parse (input);
  const xmlNode *root = tree != NULL ? xmlDocGetRootElement (tree) : NULL;
  const xmlNode *metadata = lw_xml_find_child (root, "metadata");
  const xmlNode *length = lw_xml_find_child (metadata, "duration");
  const xmlNode *list = lw_xml_find_child (root, "mouthCues");
  g_auto (LwCueReader) cues = { 0 };
  double duration = 0;

  if (list == NULL)
    return lw_input_fail (input, 0, _ ("there is no <mouthCues> element"));
  if (length != NULL
      && !parse_seconds (input, length, lw_xml_dup_text (length), _ ("a duration in seconds"),
                         &duration))
    return FALSE;

  lw_cue_reader_init (&cues, input, LW_FIRST_VOICE_NAME, "X");
  for (const xmlNode *cue = lw_xml_find_child (list, "mouthCue"); cue != NULL;
       cue = lw_xml_find_next (cue))
    if (!read_xml_cue (&cues, cue))
      return FALSE;

  reading->document->sound_name = lw_xml_dup_text (lw_xml_find_child (metadata, "soundFile"));
  return lw_reading_add_voice (reading, cues.voice, settle_vocabulary (cues.voice),
                               MAX (duration, cues.end));
}

static LwSniff
sniff_json (LwInput *input)
{
  return lw_json_mentions (input, "mouthCues") ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static gboolean
read_json (LwReading *reading)
{
  LwInput *input = reading->input;
  LwJson root = lw_json_get_root (input);
  LwJson metadata = lw_json_get_member (&root, "metadata");
  LwJson list = lw_json_get_member (&root, "mouthCues");
  double duration = lw_json_read_number_or (&metadata, "duration", 0);
  g_auto (LwCueReader) cues = { 0 };
  g_autoptr (GError) error = NULL;

  lw_cue_reader_init (&cues, input, LW_FIRST_VOICE_NAME, "X");
  for (guint i = 0; i < lw_json_get_length (&list) && lw_input_ok (input); i++)
    {
      LwJson cue = lw_json_get_element (&list, i);
      double start = lw_json_read_number (&cue, "start");
      double end = lw_json_read_number (&cue, "end");
      const char *shape =
        lw_input_intern_text (input, lw_span_trim (lw_span (lw_json_read_string (&cue, "value"))));

      if (!lw_cue_reader_add_interval (&cues, start, end, shape, &error))
        return lw_json_fail (&cue, "%s", error->message);
    }

  reading->document->sound_name = g_strdup (lw_json_read_string_or (&metadata, "soundFile", NULL));
  return lw_reading_add_voice (reading, cues.voice, settle_vocabulary (cues.voice),
                               MAX (duration, cues.end));
}

/* Rhubarb writes hundredths. Files of its kind from finer tools keep their thousandths. */
static int
count_decimals (const LwWriting *writing)
{
  const LwDocument *document = writing->document;
  const LwVoice *voice = lw_document_get_active_voice (document, NULL);

  if (voice == NULL || voice->vocabulary != LW_VOCABULARY_RHUBARB || document->counts_frames)
    return 2;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      double hundredths = lw_voice_get_cue (voice, i)->end * 100;

      if (fabs (hundredths - rint (hundredths)) > 0.06)
        return 3;
    }

  return 2;
}

/* Returns the cues with their times rounded as the file will have them, so that none is empty. */
static LwVoice *
bake_rounded (const LwWriting *writing, int *decimals, GError **error)
{
  g_autoptr (LwVoice) voice =
    lw_writing_bake_cues (writing, LW_VOCABULARY_RHUBARB,
                          lw_settings_get_rate (writing->document->recipe, "out-fps"), error);
  LwVoice *rounded;
  LwRate grid;

  if (voice == NULL)
    return NULL;

  *decimals = count_decimals (writing);
  grid = LW_RATE (*decimals == 2 ? 100 : 1000);
  rounded = lw_voice_new_like (voice);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      lw_voice_add_event (
        rounded, lw_rate_get_time (grid, lw_rate_get_frame (grid, cue->start, LW_ROUND_NEAREST)),
        cue->shape);
    }
  lw_voice_finish (rounded, LW_VOCABULARY_RHUBARB,
                   lw_rate_get_time (grid, lw_rate_get_frame (grid, lw_voice_get_duration (voice),
                                                              LW_ROUND_NEAREST)));

  if (rounded->cues->len < voice->cues->len)
    lw_notes_add (writing->notes,
                  _ ("cues shorter than the file’s hundredths of a second were dropped"));

  return rounded;
}

/* Appends @before, then @seconds. */
static void
append_time (GString *out, const char *before, double seconds, int decimals)
{
  g_string_append (out, before);
  lw_number_append_fixed (out, seconds, decimals);
}

static gboolean
write_tsv (LwWriting *writing, GError **error)
{
  int decimals;
  g_autoptr (LwVoice) voice = bake_rounded (writing, &decimals, error);

  if (voice == NULL)
    return FALSE;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      if (!lw_writing_check_row_shape (cue->shape, error))
        return FALSE;
      append_time (writing->out, "", cue->start, decimals);
      g_string_append_printf (writing->out, "\t%s\n", cue->shape);
    }

  append_time (writing->out, "", lw_voice_get_duration (voice), decimals);
  g_string_append_printf (writing->out, "\t%s\n", voice->rest);

  return TRUE;
}

static gboolean
write_xml (LwWriting *writing, GError **error)
{
  g_autofree char *sound = lw_writing_dup_sound_name (writing);
  GString *out = writing->out;
  int decimals;
  g_autoptr (LwVoice) voice = bake_rounded (writing, &decimals, error);

  if (voice == NULL)
    return FALSE;

  g_string_append (
    out,
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<rhubarbResult>\n  <metadata>\n    <soundFile>");
  lw_xml_append_text (out, sound);
  append_time (out, "</soundFile>\n    <duration>", lw_voice_get_duration (voice), decimals);
  g_string_append (out, "</duration>\n  </metadata>\n  <mouthCues>\n");

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      append_time (out, "    <mouthCue start=\"", cue->start, decimals);
      append_time (out, "\" end=\"", cue->end, decimals);
      g_string_append (out, "\">");
      lw_xml_append_text (out, cue->shape);
      g_string_append (out, "</mouthCue>\n");
    }

  g_string_append (out, "  </mouthCues>\n</rhubarbResult>\n");
  return TRUE;
}

static gboolean
write_json (LwWriting *writing, GError **error)
{
  g_autofree char *sound = lw_writing_dup_sound_name (writing);
  GString *out = writing->out;
  int decimals;
  g_autoptr (LwVoice) voice = bake_rounded (writing, &decimals, error);

  if (voice == NULL)
    return FALSE;

  g_string_append (out, "{\n  \"metadata\": {\n    \"soundFile\": ");
  lw_json_append_string (out, sound);
  append_time (out, ",\n    \"duration\": ", lw_voice_get_duration (voice), decimals);
  g_string_append (out, "\n  },\n  \"mouthCues\": [\n");

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      append_time (out, "    { \"start\": ", cue->start, decimals);
      append_time (out, ", \"end\": ", cue->end, decimals);
      g_string_append (out, ", \"value\": ");
      lw_json_append_string (out, cue->shape);
      g_string_append (out, i + 1 < voice->cues->len ? " },\n" : " }\n");
    }

  g_string_append (out, "  ]\n}\n");
  return TRUE;
}

static const LwOption tsv_options[] = { LW_OPTION_RHUBARB_SHAPES, { 0 } };
static const LwOption linked_options[] = { LW_OPTION_RHUBARB_SHAPES, LW_OPTION_SOUND, { 0 } };

#define USAGE                                                                                      \
  N_ (                                                                                             \
    "Works wherever Rhubarb Lip Sync’s own output does. Each cue names a mouth, A to H, or X for rest.")

const LwFormat lw_format_rhubarb_tsv = {
  .id = "rhubarb-tsv",
  .label = N_ ("Rhubarb TSV"),
  .suffixes = { ".tsv" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff_tsv,
  .read = read_tsv,
  .write = write_tsv,
  .write_options = tsv_options,
  .usage = USAGE,
};

const LwFormat lw_format_rhubarb_xml = {
  .id = "rhubarb-xml",
  .label = N_ ("Rhubarb XML"),
  .suffixes = { ".xml" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff_xml,
  .read = read_xml,
  .write = write_xml,
  .write_options = linked_options,
  .usage = USAGE,
};

const LwFormat lw_format_rhubarb_json = {
  .id = "rhubarb-json",
  .label = N_ ("Rhubarb JSON"),
  .suffixes = { ".cues.json" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff_json,
  .read = read_json,
  .write = write_json,
  .write_options = linked_options,
  .usage = USAGE,
};
