#include "formats/cues/lw-timed-words.h"

#include <math.h>

#include "audio/speech/lw-word-spread.h"
#include "audio/transcript/lw-unspoken.h"
#include "audio/transcript/lw-word-splitter.h"
#include "formats/cues/lw-cue-reader.h"

/* The seconds between two words that end a phrase. */
#define MIN_PHRASE_PAUSE 1.0

/* Of Japanese or Chinese. Anything longer is a phrase. */
#define MAX_WORD_CHARACTERS 5

const LwOption lw_timed_words_options[] = { LW_TIMED_WORDS_OPTIONS, { 0 } };

/* Some text, as it was added. */
typedef struct
{
  double order; /* the last start that was known when it, or what it was appended to, was added */
  char *text;
  LwRange range;
  const char *speaker; /* interned; nullable */
  gboolean is_appended;
  gboolean begins_phrase;
  guint offset; /* in the joined text */
} Piece;

struct LwTimedWords
{
  LwReading *reading;
  GArray *pieces;
  gsize n_bytes;
  gboolean has_times;
  Piece next; /* what the next piece inherits */
};

static void
clear_piece (gpointer piece)
{
  g_free (((Piece *) piece)->text);
}

static Piece *
get_piece (const LwTimedWords *self, guint index)
{
  return &g_array_index (self->pieces, Piece, index);
}

LwTimedWords *
lw_timed_words_new (LwReading *reading)
{
  LwTimedWords *self = g_new0 (LwTimedWords, 1);

  self->reading = reading;
  self->pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_array_set_clear_func (self->pieces, clear_piece);

  return self;
}

void
lw_timed_words_free (LwTimedWords *self)
{
  g_array_unref (self->pieces);
  g_free (self);
}

static gboolean
add_piece (LwTimedWords *self, LwSpan text, LwRange range, gboolean is_appended, GError **error)
{
  Piece piece = self->next;
  g_autofree char *valid = NULL;

  /* A time that is not known is NAN, which fmax() passes over. */
  if (!lw_check_time (fmax (0, fmax (fabs (range.start), fabs (range.end))), error))
    return FALSE;
  if (range.end < range.start)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the cue ends at %g s, before it starts at %g s"),
                    range.end, range.start);
  if (text.length == 0)
    return TRUE;

  self->n_bytes += text.length + !is_appended;
  if (!lw_transcript_check_size (self->n_bytes, error))
    return FALSE;

  valid = lw_input_dup_text (self->reading->input, text);
  piece.text = lw_text_dup_plain (valid);
  piece.range = range;
  piece.is_appended = is_appended;
  g_array_append_val (self->pieces, piece);

  self->has_times |= !isnan (range.start) || !isnan (range.end);
  self->next.begins_phrase = FALSE;
  return TRUE;
}

gboolean
lw_timed_words_add (LwTimedWords *self,
                    const char *text,
                    double start,
                    double end,
                    const char *speaker,
                    GError **error)
{
  LwSpan name = lw_span_trim (lw_span (speaker != NULL ? speaker : ""));

  if (name.length > 0)
    self->next.speaker = lw_input_intern_text (self->reading->input, name);
  if (!isnan (start))
    self->next.order = start;

  return add_piece (self, lw_span_trim (lw_span (text)), (LwRange){ start, end }, FALSE, error);
}

gboolean
lw_timed_words_append (
  LwTimedWords *self, const char *text, double start, double end, GError **error)
{
  return add_piece (self, lw_span (text), (LwRange){ start, end }, TRUE, error);
}

void
lw_timed_words_end_phrase (LwTimedWords *self)
{
  self->next.begins_phrase = TRUE;
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  const Piece *first = a, *second = b;

  return (first->order > second->order) - (first->order < second->order);
}

static gboolean
is_japanese_or_chinese (const char *character)
{
  gunichar c = g_utf8_get_char (character);

  return g_unichar_iswide (c) && g_unichar_get_script (c) != G_UNICODE_SCRIPT_HANGUL;
}

static gboolean
is_phrase (const Piece *piece)
{
  return strpbrk (piece->text, " \n") != NULL
         || (is_japanese_or_chinese (piece->text)
             && g_utf8_strlen (piece->text, -1) > MAX_WORD_CHARACTERS);
}

/* What stands between @piece and the one before it, which ends @text. */
static const char *
choose_separator (const GString *text, const Piece *piece)
{
  const Piece *last = piece - 1;

  if (piece->begins_phrase || piece->speaker != last->speaker)
    return "\n";
  if (piece->is_appended)
    return "";
  if (piece->range.start - last->range.end >= MIN_PHRASE_PAUSE || is_phrase (piece)
      || (is_phrase (last) && strchr (last->text, ':') == NULL)
      || (*last->text != '\0' && lw_ends_sentence (last->text)))
    return "\n";

  /* Recognisers cut these within words, whose readings would be lost. */
  return text->len > 0 && is_japanese_or_chinese (g_utf8_prev_char (text->str + text->len))
             && is_japanese_or_chinese (piece->text)
           ? ""
           : " ";
}

static char *
join_pieces (LwTimedWords *self)
{
  GString *text = g_string_new (NULL);

  g_array_sort (self->pieces, compare_pieces);
  for (guint i = 0; i < self->pieces->len; i++)
    {
      Piece *piece = get_piece (self, i);

      if (i > 0)
        g_string_append (text, choose_separator (text, piece));
      piece->offset = text->len;
      g_string_append (text, piece->text);
    }

  return g_string_free (text, FALSE);
}

/* A subtitle's lines only fit it to the screen, unless one begins with a speaker's name. */
static void
unwrap_lines (const LwTimedWords *self, char *text, const GArray *labels)
{
  for (guint i = 0; i < self->pieces->len; i++)
    {
      const Piece *piece = get_piece (self, i);

      for (gsize j = 0; !piece->is_appended && piece->text[j] != '\0'; j++)
        if (piece->text[j] == '\n' || piece->text[j] == '\r')
          text[piece->offset + j] = ' ';
    }

  for (guint i = 0; i < labels->len; i++)
    text[g_array_index (labels, LwSpeakerLabel, i).offset] = '\n';
}

/* The last piece from @index on that begins at or before @offset. */
static guint
find_piece (const LwTimedWords *self, guint index, gsize offset)
{
  while (index + 1 < self->pieces->len && get_piece (self, index + 1)->offset <= offset)
    index++;

  return index;
}

/* The word without the punctuation around it, whose time is a pause. */
static LwSpan
find_letters (const char *word)
{
  const char *start = NULL, *end = NULL;

  for (const char *p = word; *p != '\0'; p = g_utf8_next_char (p))
    if (!g_unichar_ispunct (g_utf8_get_char (p)) || *p == '%' || *p == '$')
      {
        start = start != NULL ? start : p;
        end = g_utf8_next_char (p);
      }

  return start != NULL ? lw_span_between (start, end) : lw_span (word);
}

/* Gives each word the times and the speaker of the pieces that it was written in. */
static void
time_words (const LwTimedWords *self, LwTimedTranscript *timed, const GArray *labels)
{
  g_autofree LwRange *given = g_new (LwRange, timed->transcript->words->len);
  g_autofree const char **speakers = g_new (const char *, timed->transcript->words->len);
  guint last = 0;

  for (guint i = 0; i < timed->transcript->words->len; i++)
    {
      const LwTranscriptWord *word = lw_transcript_get_word (timed->transcript, i);
      LwSpan letters = find_letters (word->text);
      gsize offset = word->offset + (letters.data - word->text);
      guint first = find_piece (self, last, offset);
      const Piece *piece = get_piece (self, first);
      double start = i > 0 && first == last ? given[i - 1].start : piece->range.start;

      last = find_piece (self, first, offset + letters.length - 1);
      given[i] = (LwRange){ start, get_piece (self, last)->range.end };
      speakers[i] = piece->speaker;
    }

  lw_transcript_set_speakers (timed->transcript, labels, speakers);
  lw_spread_words (timed, given);
}

/* A file may give a code, or a name in English. */
static const char *
find_language (const char *written)
{
  g_autofree char *text = g_strstrip (g_strdup (written));
  gsize length = strlen (text);

  for (const LwChoice *language = lw_languages; language->value != NULL; language++)
    if (g_ascii_strncasecmp (language->label, text, length) == 0
        && (language->label[length] == '\0' || language->label[length] == ' ') && length > 2)
      return language->value;

  return lw_language_find (text);
}

static const char *
choose_language (const LwReading *reading, const char *own)
{
  if (lw_settings_get (reading->settings, "language") != NULL || own == NULL)
    return lw_settings_get (reading->settings, "language");

  if (find_language (own) == NULL)
    lw_notes_add_for (reading->input->notes, "language",
                      _ ("the file’s language, “%s”, is unknown, so its words decide"),
                      lw_span_excerpt (lw_span (own)).text);

  return find_language (own);
}

static LwTimedTranscript *
pronounce (LwTimedWords *self, const char *language)
{
  LwInput *input = self->reading->input;
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (LwSpeakerLabel));
  g_autofree char *text = join_pieces (self);
  const char *dictionary = lw_settings_get (self->reading->settings, "dictionary");
  g_autoptr (GError) error = NULL;
  LwTranscript *transcript;
  LwTimedTranscript *timed;

  lw_unspoken_blank (text, LW_TEXT_TIMED, labels, input->notes);
  unwrap_lines (self, text, labels);
  transcript = lw_transcript_new_spoken (text, choose_language (self->reading, language),
                                         dictionary, input->notes, NULL, &error);
  if (transcript == NULL)
    {
      lw_input_fail_with (input, 0, error);
      return NULL;
    }

  if (dictionary != NULL)
    lw_document_add_file (self->reading->document, dictionary, LW_FILE_SOURCE);

  timed = lw_timed_transcript_new (transcript);
  time_words (self, timed, labels);

  return timed;
}

gboolean
lw_timed_words_finish (LwTimedWords *self, const char *language, double duration)
{
  LwInput *input = self->reading->input;
  g_autoptr (LwTimedTranscript) timed = NULL;
  g_autoptr (GPtrArray) voices = NULL;

  if (self->pieces->len > 0 && !self->has_times)
    return lw_input_fail (input, 0, _ ("none of the words has a time"));
  if (!lw_input_ok (input) || (timed = pronounce (self, language)) == NULL)
    return FALSE;
  if (timed->transcript->words->len == 0)
    return lw_input_fail (input, 0, _ ("there are no spoken words"));

  if (!lw_input_check_channels (input, 0, timed->transcript->speakers->len))
    return FALSE;

  for (guint i = 0; i < self->pieces->len; i++)
    duration = fmax (duration, get_piece (self, i)->range.end);
  for (guint i = 0; i < timed->transcript->words->len; i++)
    duration = MAX (duration, timed->words[i].range.end);

  voices = lw_spread_phones (timed);
  for (guint i = 0; i < voices->len; i++)
    if (!lw_reading_add_voice (self->reading, voices->pdata[i], LW_VOCABULARY_CMU39, duration))
      return FALSE;

  self->reading->words = g_steal_pointer (&timed);
  return TRUE;
}

LwVoice *
lw_timed_words_dup_voice (LwTimedWords *self, const char *language, double duration)
{
  g_autoptr (LwTimedTranscript) timed = self->pieces->len > 0 ? pronounce (self, language) : NULL;
  g_autoptr (GPtrArray) voices = NULL;

  if (timed == NULL || timed->transcript->words->len == 0)
    return NULL;

  voices = lw_spread_phones (timed);
  lw_voice_finish (voices->pdata[0], LW_VOCABULARY_CMU39, duration);
  return lw_voice_ref (voices->pdata[0]);
}
