#include "formats/cues/lw-cue-reader.h"
#include "formats/cues/lw-cue-rows.h"
#include "formats/cues/lw-rhubarb-private.h"
#include "io/lw-json-records.h"
#include "io/lw-number.h"
#include "io/lw-xml.h"
#include "model/lw-i18n.h"

static const char *const cue_names[] = { "value", NULL };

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

LwSniff
lw_rhubarb_sniff_tsv (LwInput *input)
{
  return lw_cue_rows_sniff (input) != LW_CUE_ROWS_NONE ? LW_SNIFF_MAYBE : LW_SNIFF_NO;
}

gboolean
lw_rhubarb_read_tsv (LwReading *reading)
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

LwSniff
lw_rhubarb_sniff_xml (LwInput *input)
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

gboolean
lw_rhubarb_read_xml (LwReading *reading)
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

/* Apps often keep only the list of cues. Polly's marks for words look the same, but are timed. */
LwSniff
lw_rhubarb_sniff_json (LwInput *input)
{
  LwJson cue = lw_json_peek_record (input, cue_names);

  if (lw_json_root_has (input, "mouthCues"))
    return LW_SNIFF_YES;

  return lw_json_has (&cue, "start") && lw_json_has (&cue, "end") && !lw_json_has (&cue, "time")
           ? LW_SNIFF_MAYBE
           : LW_SNIFF_NO;
}

gboolean
lw_rhubarb_read_json (LwReading *reading)
{
  LwInput *input = reading->input;
  LwJson root = lw_json_get_root (input);
  gboolean is_whole = lw_json_has (&root, "mouthCues");
  LwJson metadata = is_whole ? lw_json_get_member (&root, "metadata") : (LwJson){ input };
  LwJson list =
    is_whole ? lw_json_get_member (&root, "mouthCues") : lw_json_read_records (input, cue_names);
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
