/* Switch data for Moho and OpenToonz: rows of a frame, counted from 1, and a name. */

#include <math.h>

#include "formats/cues/lw-cue-reader.h"
#include "formats/cues/lw-cue-rows.h"
#include "formats/cues/lw-cue-writer.h"
#include "io/lw-number.h"
#include "model/lw-infer-vocabulary.h"

#define HEADER "MohoSwitch"

/* Synfig adds a line such as "FPS 24". */
#define RATE_HEADING "FPS"

typedef struct
{
  double frame;
  const char *shape;
} Row;

static LwSniff
sniff (LwInput *input)
{
  LwSpan line;

  if (lw_lines_find_heading (&(LwLines){ input->text }, HEADER, &line))
    return LW_SNIFF_YES;

  return lw_cue_rows_sniff (input) == LW_CUE_ROWS_WHOLE ? LW_SNIFF_MAYBE : LW_SNIFF_NO;
}

static LwRate
read_rate (const LwReading *reading)
{
  LwLines lines = { reading->input->text };
  LwSpan line;
  double fps;

  if (!lw_lines_find_heading (&lines, RATE_HEADING, &line))
    return lw_reading_assume_rate (reading, 24);

  line =
    lw_span_trim_cells (lw_span_between (line.data + strlen (RATE_HEADING), lw_span_end (line)));
  if (lw_number_parse (line, &fps))
    return lw_reading_keep_rate (reading, fps);

  lw_input_fail_expected (reading->input, lines.number, _ ("a frame rate"), line);
  return LW_RATE (1);
}

static gboolean
read_rows (LwReading *reading, GArray *rows)
{
  LwInput *input = reading->input;
  LwCueRows text = { input, { input->text }, RATE_HEADING };
  double shift = lw_settings_get_number (reading->settings, "shift");
  LwSpan header;

  if (lw_lines_find_heading (&text.lines, HEADER, &header))
    lw_input_note_title (input, lw_span_between (input->text.data, header.data));

  while (lw_cue_rows_next (&text, _ ("a frame number")))
    {
      Row row = { text.number + shift, lw_input_intern_text (input, text.shape) };
      gboolean steps_back =
        rows->len > 0 && row.frame < g_array_index (rows, Row, rows->len - 1).frame;

      if (text.number != floor (text.number))
        return lw_input_fail_expected (input, text.lines.number, _ ("a whole frame number"),
                                       text.number_text);
      if (!lw_input_check_time (input, text.lines.number,
                                lw_rate_get_time (reading->document->rate, row.frame - 1)))
        return FALSE;

      if (row.frame < 1 || (steps_back && shift == 0))
        lw_notes_add_for (
          input->notes, "shift",
          _ (
            "some frames are below 1 or step backwards, as Papagayo 2.0b1 writes them; its files are 2 frames early, which a shift of 2 corrects"));
      g_array_append_val (rows, row);
    }

  return lw_input_ok (input)
         && (rows->len > 0 || lw_input_fail (input, 0, _ ("there are no cues")));
}

static LwVocabulary
infer_vocabulary (const GArray *rows)
{
  g_autoptr (GHashTable) shapes = g_hash_table_new (NULL, NULL);
  gboolean is_letters = TRUE;

  for (guint i = 0; i < rows->len; i++)
    {
      const char *shape = g_array_index (rows, Row, i).shape;

      is_letters &= shape[1] == '\0' && strchr ("ABCDEFGHX", g_ascii_toupper (shape[0])) != NULL;
      g_hash_table_add (shapes, (gpointer) shape);
    }

  return is_letters ? LW_VOCABULARY_RHUBARB
                    : lw_infer_vocabulary (shapes, LW_VOCABULARY_PRESTON_BLAIR);
}

static gboolean
read_moho (LwReading *reading)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (LwVoice) voice = NULL;
  LwRate rate = reading->document->rate = read_rate (reading);
  LwVocabulary vocabulary;
  LwViseme closing;
  Row last;

  reading->document->counts_frames = TRUE;
  if (!read_rows (reading, rows))
    return FALSE;

  vocabulary = infer_vocabulary (rows);
  voice = lw_voice_new (LW_FIRST_VOICE_NAME, vocabulary == LW_VOCABULARY_RHUBARB ? "X" : "rest");

  /* Papagayo repeats a rest on a pause's last frame, which may lie past the next cue. */
  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      if (i == 0 || row->shape != row[-1].shape)
        lw_voice_add_noted_event (voice, lw_rate_get_time (rate, row->frame - 1), row->shape,
                                  reading->input->notes);
    }

  /* A closing rest gives the length. Any other last row is a cue, one frame long. */
  last = g_array_index (rows, Row, rows->len - 1);
  closing = lw_vocabulary_get_viseme (vocabulary, last.shape, LW_MODEL_NATURAL);
  if (closing == LW_VISEME_SIL || (closing == LW_VISEME_PP && vocabulary == LW_VOCABULARY_RHUBARB))
    last.frame--;
  else
    lw_notes_add_at (reading->input->notes, lw_rate_get_time (rate, MAX (last.frame - 1, 0)), NULL,
                     _ ("no rest closes the last cue, so it is held for one frame"));

  return lw_reading_add_voice (reading, voice, vocabulary, lw_rate_get_time (rate, last.frame));
}

static gboolean
refine_needs (LwWriterNeeds *needs,
              const LwDocument *document,
              const LwSettings *settings,
              GError **error)
{
  const char *id = lw_settings_get (settings, "vocabulary");

  needs->keeps_vocabulary = id != NULL
                              ? g_str_equal (id, "source")
                              : g_strcmp0 (lw_document_get_origin_format (document), "moho") == 0;
  needs->vocabulary = id != NULL && !needs->keeps_vocabulary ? lw_vocabulary_from_id (id)
                                                             : LW_VOCABULARY_PRESTON_BLAIR;
  return TRUE;
}

static void
append_row (GString *out, const LwVoice *voice, LwRate rate, double time, const char *shape)
{
  /* Moho matches names to the user's layers, so the source's own letter case stays. */
  const char *spelling = g_hash_table_lookup (voice->spellings, shape);

  g_string_append_printf (out, "%" G_GINT64_FORMAT " %s\n",
                          1 + lw_rate_get_frame (rate, time, LW_ROUND_NEAREST),
                          spelling ? spelling : shape);
}

static gboolean
write_moho (LwWriting *writing, GError **error)
{
  g_autoptr (LwVoice) voice = NULL;
  LwRate rate = writing->track->rate;

  if (!lw_writing_check_frame_rate (writing, error))
    return FALSE;

  voice = lw_writing_dup_voice (writing, error);
  if (voice == NULL)
    return FALSE;

  g_string_append (writing->out, HEADER "1\n");
  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      if (!lw_writing_check_row_shape (cue->shape, error))
        return FALSE;
      append_row (writing->out, voice, rate, cue->start, cue->shape);
    }
  append_row (writing->out, voice, rate, lw_voice_get_duration (voice), voice->rest);

  lw_notes_add_for (
    writing->notes, "out-fps",
    _ ("the frames are at %g fps, which the file cannot say; use it in a scene at that rate"),
    lw_rate_get_fps (rate));
  return TRUE;
}

static const LwOption read_options[] = {
  { "shift", N_ ("Shift"), N_ ("Frames to add to every row"), LW_OPTION_INTEGER, "0", -1000, 1000 },
  { 0 },
};

static const LwChoice vocabularies[] = {
  { "preston_blair", N_ ("Preston Blair") },
  { "rhubarb", N_ ("Rhubarb letters") },
  { "source", N_ ("As in the source") },
  { 0 },
};

static const LwOption write_options[] = {
  { "vocabulary", N_ ("Mouth names"), N_ ("Preston Blair, unless the source is itself switch data"),
    LW_OPTION_CHOICE, .choices = vocabularies },
  LW_OPTION_RHUBARB_SHAPES,
  { 0 },
};

const LwFormat lw_format_moho = {
  .id = "moho",
  .label = N_ ("Moho / OpenToonz switch data"),
  .suffixes = { ".dat" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_moho,
  .read_options = read_options,
  .write = write_moho,
  .write_options = write_options,
  .needs = { LW_PAYLOAD_CUES, .counts_frames = TRUE },
  .refine_needs = refine_needs,
  .usage = N_ (
    "In Moho, choose it as a switch layer’s source data. OpenToonz’s lip sync import takes Preston Blair names only."),
};
