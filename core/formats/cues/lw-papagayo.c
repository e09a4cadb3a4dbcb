/* Papagayo's .pgo: one value a line, shaped by counts. Indentation means nothing. */

#include <math.h>

#include "formats/cues/lw-papagayo-project.h"
#include "formats/cues/lw-papagayo-script.h"
#include "io/lw-number.h"

#define HEADER "lipsync version"
#define KEPT_FIRST_FRAME "papagayo.first-frame"

typedef struct
{
  LwReading *reading;
  LwInput *input;
  LwLines lines;
  LwRate rate;
  int first_frame;
} Parser;

static LwSniff
sniff (LwInput *input)
{
  LwSpan line;

  return lw_lines_find_heading (&(LwLines){ input->text }, HEADER, &line) ? LW_SNIFF_YES
                                                                          : LW_SNIFF_NO;
}

static LwSpan
next_line (Parser *self)
{
  LwSpan line = lw_span ("");

  if (!lw_lines_next (&self->lines, &line))
    lw_input_fail (self->input, self->lines.number,
                   _ ("the file ends before its counts say it should; it may be cut short"));

  return line;
}

static LwSpan
next_filled (Parser *self)
{
  LwSpan line;

  do
    line = lw_span_trim (next_line (self));
  while (line.length == 0 && lw_input_ok (self->input));

  return line;
}

/* Text may be empty, and then keeps its indent. A line with nothing at all on it is a stray one,
 * unless the number that must follow the text comes next. */
static LwSpan
next_text (Parser *self)
{
  LwSpan line = next_line (self);
  LwLines after = self->lines;
  double number;

  if (line.length > 0)
    return lw_span_trim (line);

  line = next_filled (self);
  if (!lw_number_parse (line, &number))
    return line;

  self->lines = after;
  return lw_span ("");
}

static gint64
parse_whole (Parser *self, LwSpan text, const char *what, gint64 min)
{
  gint64 number;

  if (lw_number_parse_whole (text, &number) && number >= min)
    return number;

  lw_input_fail_expected (self->input, self->lines.number, what, text);
  return 0;
}

static gint64
parse_count (Parser *self, LwSpan text)
{
  return parse_whole (self, text, _ ("a count"), 0);
}

static gint64
parse_frame (Parser *self, LwSpan text)
{
  gint64 frame = parse_whole (self, text, _ ("a frame number"), G_MININT64) - self->first_frame;

  return lw_input_check_time (self->input, self->lines.number, lw_rate_get_time (self->rate, frame))
           ? frame
           : 0;
}

static void
read_word (Parser *self, LwVoice *voice)
{
  LwSpan line = next_filled (self);
  gint64 n_phonemes = parse_count (self, lw_span_cut_last_word (&line));
  gint64 last = parse_frame (self, lw_span_cut_last_word (&line));
  gint64 first = parse_frame (self, lw_span_cut_last_word (&line));

  lw_papagayo_add_item (voice, self->rate, LW_SCRIPT_WORDS, lw_input_dup_text (self->input, line),
                        NULL, first, last);

  for (gint64 i = 0; i < n_phonemes && lw_input_ok (self->input); i++)
    {
      LwSpan row = next_filled (self);
      LwSpan number = { row.data, MIN (row.length, strcspn (row.data, " \t\r\n")) };
      LwSpan shape = lw_span_trim (lw_span_between (lw_span_end (number), lw_span_end (row)));
      gint64 frame = parse_frame (self, number);

      if (shape.length == 0)
        lw_input_fail_expected (self->input, self->lines.number, _ ("a frame and a phoneme"), row);
      lw_papagayo_add_item (voice, self->rate, LW_SCRIPT_PHONEMES,
                            lw_input_dup_text (self->input, shape), NULL, frame, frame);
    }
}

static void
read_phrase (Parser *self, LwVoice *voice)
{
  char *text = lw_input_dup_text (self->input, next_text (self));
  gint64 first = parse_frame (self, next_filled (self));
  gint64 last = parse_frame (self, next_filled (self));
  gint64 n_words = parse_count (self, next_filled (self));

  lw_papagayo_add_item (voice, self->rate, LW_SCRIPT_PHRASES, text, NULL, first, last);
  for (gint64 i = 0; i < n_words && lw_input_ok (self->input); i++)
    read_word (self, voice);
}

static LwVoice *
read_voice (Parser *self)
{
  const LwSettings *settings = self->reading->settings;
  g_autofree char *name = lw_input_dup_text (self->input, next_text (self));
  LwVoice *voice = lw_voice_new (name, "rest");
  gint64 n_phrases;

  voice->text = g_strdelimit (lw_input_dup_text (self->input, next_text (self)), "|", '\n');
  self->first_frame = lw_settings_get_number (settings, "first-frame");
  if (!lw_settings_is_set (settings, "first-frame")
      && g_str_equal (voice->text, LW_OPENFACEFX_TEXT))
    {
      self->first_frame = 1;
      lw_notes_add_for (self->input->notes, "first-frame",
                        _ ("OpenFaceFX wrote this file, so its frames are counted from 1"));
    }
  if (self->first_frame == 1)
    lw_document_keep (self->reading->document, KEPT_FIRST_FRAME, "1");

  n_phrases = parse_count (self, next_filled (self));
  for (gint64 i = 0; i < n_phrases && lw_input_ok (self->input); i++)
    read_phrase (self, voice);

  return voice;
}

/* Some forks write the sound's length with its fraction of a frame. */
static double
read_duration (Parser *self)
{
  LwSpan line = next_filled (self);
  double n_frames = 0;
  double duration;

  if (!lw_number_parse (line, &n_frames))
    lw_input_fail_expected (self->input, self->lines.number, _ ("a length in frames"), line);

  duration = lw_rate_get_time (self->rate, ceil (n_frames));
  return lw_input_check_time (self->input, self->lines.number, duration) ? duration : 0;
}

static gboolean
read_pgo (LwReading *reading)
{
  Parser self = { reading, reading->input, { reading->input->text } };
  g_autoptr (GPtrArray) voices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref);
  double duration;
  double fps = 0;
  gint64 n_voices;
  LwSpan line;

  /* Papagayo itself ignores the first line, whatever it says. */
  if (lw_lines_find_heading (&self.lines, HEADER, &line))
    lw_input_note_title (self.input, lw_span_between (self.input->text.data, line.data));
  else
    next_line (&self);

  reading->document->sound_name = lw_input_dup_text (self.input, next_text (&self));
  line = next_filled (&self);
  if (!lw_number_parse (line, &fps))
    return lw_input_fail_expected (self.input, self.lines.number, _ ("a frame rate"), line);
  if (!lw_input_check_fps (self.input, self.lines.number, fps))
    return FALSE;

  reading->document->counts_frames = TRUE;
  reading->document->rate = self.rate = lw_reading_keep_rate (reading, fps);
  duration = read_duration (&self);
  n_voices = parse_count (&self, next_filled (&self));

  for (gint64 i = 0; i < n_voices && lw_input_ok (self.input)
                     && lw_input_check_channels (self.input, self.lines.number, i + 1);
       i++)
    g_ptr_array_add (voices, read_voice (&self));

  while (lw_input_ok (self.input) && lw_lines_next (&self.lines, &line))
    if (lw_span_trim (line).length > 0)
      return lw_input_fail_expected (self.input, self.lines.number,
                                     _ ("the end of the file, by its counts"), lw_span_trim (line));

  return lw_input_ok (self.input)
         && lw_papagayo_add_voices (reading, voices, LW_VOCABULARY_PRESTON_BLAIR, duration);
}

typedef struct
{
  GString *out;
  LwNotes *notes;
  LwRate rate;
  int first_frame;
} Printer;

/* Appends @text after @depth tabs, with @stand_in for each of the @unsafe characters. */
static void
append_text (Printer *self, int depth, const char *text, const char *unsafe, char stand_in)
{
  g_autofree char *safe = g_strdelimit (g_strdup (text != NULL ? text : ""), unsafe, stand_in);

  g_string_append_printf (self->out, "%.*s%s", depth, "\t\t\t\t", safe);
}

static void
append_extent (Printer *self, const LwScriptItem *item, const char *separator)
{
  if (item->tags != NULL && !g_str_equal (item->tags, "[]"))
    lw_notes_add (self->notes, _ ("this format has no tags, so they are left out"));

  g_string_append_printf (
    self->out, "%s%" G_GINT64_FORMAT "%s%" G_GINT64_FORMAT "%s%u\n", separator,
    lw_papagayo_get_first_frame (item, self->rate) + self->first_frame, separator,
    lw_papagayo_get_last_frame (item, self->rate) + self->first_frame, separator, item->n_children);
}

static void
write_word (Printer *self, const LwVoice *voice, const LwScriptItem *word)
{
  if (strpbrk (word->text, " \t\r\n") != NULL)
    lw_notes_add (self->notes, _ ("blanks inside words are written as “_”"));

  /* A blank inside a word, or no word at all, breaks every version of Papagayo. */
  append_text (self, 3, *word->text != '\0' ? word->text : "_", " \t\r\n", '_');
  append_extent (self, word, " ");

  for (guint i = 0; i < word->n_children; i++)
    {
      const LwScriptItem *phoneme =
        lw_voice_get_script_item (voice, LW_SCRIPT_PHONEMES, word->first_child + i);

      g_string_append_printf (self->out, "\t\t\t\t%" G_GINT64_FORMAT " ",
                              lw_papagayo_get_first_frame (phoneme, self->rate)
                                + self->first_frame);
      append_text (self, 0, phoneme->text, "\r\n", ' ');
      g_string_append_c (self->out, '\n');
    }
}

static void
write_voice (Printer *self, const LwVoice *voice)
{
  gboolean would_mislead =
    self->first_frame == 0 && g_strcmp0 (voice->text, LW_OPENFACEFX_TEXT) == 0;

  append_text (self, 1, voice->name, "\r\n", ' ');
  g_string_append_c (self->out, '\n');
  append_text (self, 1, would_mislead ? "speech" : voice->text, "\r\n", '|');
  g_string_append_printf (self->out, "\n\t%u\n", voice->script[LW_SCRIPT_PHRASES]->len);

  for (guint i = 0; i < voice->script[LW_SCRIPT_PHRASES]->len; i++)
    {
      const LwScriptItem *phrase = lw_voice_get_script_item (voice, LW_SCRIPT_PHRASES, i);

      append_text (self, 2, phrase->text, "\r\n", ' ');
      append_extent (self, phrase, "\n\t\t");
      for (guint j = 0; j < phrase->n_children; j++)
        write_word (self, voice,
                    lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, phrase->first_child + j));
    }
}

static gboolean
write_pgo (LwWriting *writing, GError **error)
{
  g_auto (LwPapagayoProject) project = { 0 };
  Printer self = { writing->out, writing->notes,
                   .first_frame = lw_settings_get_number (writing->settings, "first-frame") };

  if (!lw_settings_is_set (writing->settings, "first-frame"))
    self.first_frame = lw_document_get_kept (writing->document, KEPT_FIRST_FRAME) != NULL;
  if (!lw_papagayo_project_init (&project, writing,
                                 self.first_frame == 1 ? LW_OPENFACEFX_TEXT : "speech", error))
    return FALSE;

  self.rate = project.rate;
  g_string_append (self.out, HEADER " 1\n");
  append_text (&self, 0, project.sound, "\r\n", ' ');
  g_string_append_printf (self.out, "\n%d\n%" G_GINT64_FORMAT "\n%u\n",
                          (int) lw_rate_get_fps (self.rate), project.n_frames, project.voices->len);
  for (guint i = 0; i < project.voices->len; i++)
    write_voice (&self, project.voices->pdata[i]);

  return TRUE;
}

#define OPTION_FIRST_FRAME                                                                         \
  {                                                                                                \
    "first-frame", N_ ("First frame"),                                                             \
      N_ ("Papagayo counts frames from 0, and OpenFaceFX from 1"), LW_OPTION_INTEGER, NULL, 0, 1   \
  }

static const LwOption read_options[] = { OPTION_FIRST_FRAME, { 0 } };
static const LwOption write_options[] = {
  LW_OPTION_PAPAGAYO_VOCABULARY,
  LW_OPTION_SOUND,
  OPTION_FIRST_FRAME,
  { 0 },
};

const LwFormat lw_format_papagayo = {
  .id = "papagayo",
  .label = N_ ("Papagayo project"),
  .suffixes = { ".pgo" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_pgo,
  .read_options = read_options,
  .write = write_pgo,
  .write_options = write_options,
  .needs = { LW_PAYLOAD_CUES, .counts_frames = TRUE, .holds_every_voice = TRUE },
  .refine_needs = lw_papagayo_refine_needs,
  .usage = N_ (
    "Keep it beside its sound, and open it in Papagayo or Papagayo-NG. Every voice is written."),
};
