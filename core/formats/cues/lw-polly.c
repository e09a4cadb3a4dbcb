/* Amazon Polly's speech marks: one JSON object a line, timed in milliseconds. */

#include "formats/cues/lw-cue-reader.h"
#include "io/lw-json-records.h"
#include "model/lw-i18n.h"

static const char *const mark_names[] = { "type", NULL };

static LwSniff
sniff (LwInput *input)
{
  LwJson mark = lw_json_peek_record (input, mark_names);

  return lw_json_has (&mark, "time") && lw_json_has (&mark, "value") ? LW_SNIFF_MAYBE : LW_SNIFF_NO;
}

/* A word lasts until the next word or silence. */
static void
close_word (LwVoice *voice, double time)
{
  GArray *words = voice->script[LW_SCRIPT_WORDS];
  LwScriptItem *word = words->len > 0 ? &g_array_index (words, LwScriptItem, words->len - 1) : NULL;

  if (word != NULL && word->end <= word->start)
    word->end = MAX (time, word->start);
}

static gboolean
read_mark (LwCueReader *cues, const LwJson *mark)
{
  LwSpan type = lw_span_trim (lw_span (lw_json_read_string (mark, "type")));
  const char *value = lw_json_read_string (mark, "value");
  double time = lw_json_read_number (mark, "time") / 1000;
  g_autoptr (GError) error = NULL;

  if (lw_span_is (type, "word") && lw_input_check_time (cues->input, 0, time))
    {
      close_word (cues->voice, time);
      lw_voice_add_script_item (cues->voice, LW_SCRIPT_WORDS,
                                (LwScriptItem){ g_strdup (value), NULL, time, time });
    }
  else if (lw_span_is (type, "viseme"))
    {
      if (!lw_cue_reader_add_event (cues, time, value, &error))
        return lw_json_fail (mark, "%s", error->message);
      if (g_str_equal (value, "sil"))
        close_word (cues->voice, time);
    }
  else if (!lw_span_is (type, "sentence") && !lw_span_is (type, "ssml"))
    {
      lw_notes_add (cues->input->notes,
                    _ ("marks of a type that Polly does not write are skipped"));
    }

  return lw_input_ok (cues->input);
}

static gboolean
read_polly (LwReading *reading)
{
  LwJson list = lw_json_read_records (reading->input, mark_names);
  g_auto (LwCueReader) cues = { 0 };
  double duration;

  lw_cue_reader_init (&cues, reading->input, LW_FIRST_VOICE_NAME, "sil");
  for (guint i = 0; i < lw_json_get_length (&list); i++)
    {
      LwJson mark = lw_json_get_element (&list, i);

      if (!read_mark (&cues, &mark))
        return FALSE;
    }
  if (!cues.has_cues)
    return lw_input_fail (
      reading->input, 0,
      _ ("there are no viseme marks; ask Polly for the speech mark type “viseme”"));

  duration = lw_cue_reader_get_closing_time (&cues, LW_VOCABULARY_POLLY);
  close_word (cues.voice, duration);
  return lw_reading_add_voice (reading, cues.voice, LW_VOCABULARY_POLLY, duration);
}

const LwFormat lw_format_polly = {
  .id = "polly",
  .label = N_ ("Amazon Polly speech marks"),
  .suffixes = { ".marks" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_polly,
};
