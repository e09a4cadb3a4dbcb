#include "formats/cues/lw-timed-words.h"

#include <math.h>

#include "audio/speech/lw-word-spread.h"
#include "audio/transcript/lw-unspoken.h"
#include "formats/cues/lw-cue-reader.h"
#include "io/lw-xml.h"
#include "model/lw-limits.h"

/* The seconds between two words that end a phrase. */
#define MIN_PHRASE_PAUSE 1.0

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

  if (fabs (range.start) > LW_MAX_SECONDS || fabs (range.end) > LW_MAX_SECONDS)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("a time of %.10g s is past the limit of %d hours"),
                    fmax (fabs (range.start), fabs (range.end)), LW_MAX_HOURS);
  if (range.end < range.start)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the cue ends at %g s, before it starts at %g s"),
                    range.end, range.start);
  if (text.length == 0)
    return TRUE;

  self->n_bytes += text.length + !is_appended;
  if (!lw_transcript_check_size (self->n_bytes, error))
    return FALSE;

  valid = lw_input_dup_text (self->reading->input, text);
  piece.text = lw_html_unescape (valid);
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

/* What stands between @piece and the one before it, which ends @text. */
static const char *
choose_separator (const GString *text, const Piece *piece)
{
  const Piece *last = piece - 1;

  if (piece->begins_phrase || piece->speaker != last->speaker)
    return "\n";
  if (piece->is_appended)
    return "";
  if (piece->range.start - last->range.end >= MIN_PHRASE_PAUSE
      || (strchr (piece->text, ' ') != NULL && strchr (last->text, ' ') != NULL))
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
  const char *labelled = g_intern_static_string (LW_FIRST_VOICE_NAME);
  guint last = 0, label = 0;

  for (guint i = 0; i < timed->transcript->words->len; i++)
    {
      const LwTranscriptWord *word = lw_transcript_get_word (timed->transcript, i);
      LwSpan letters = find_letters (word->text);
      gsize offset = word->offset + (letters.data - word->text);
      guint first = find_piece (self, last, offset);
      const Piece *piece = get_piece (self, first);
      double start = i > 0 && first == last ? timed->words[i - 1].given.start : piece->range.start;

      for (; label < labels->len && g_array_index (labels, LwSpeakerLabel, label).offset < offset;
           label++)
        labelled = g_array_index (labels, LwSpeakerLabel, label).name;

      last = find_piece (self, first, offset + letters.length - 1);
      timed->words[i].given = (LwRange){ start, get_piece (self, last)->range.end };
      timed->words[i].speaker = piece->speaker != NULL ? piece->speaker : labelled;
    }
}

static const char *
choose_language (const LwReading *reading, const char *own)
{
  if (lw_settings_get (reading->settings, "language") != NULL)
    return lw_settings_get (reading->settings, "language");

  if (own != NULL && lw_language_find (own) == NULL)
    lw_notes_add_for (reading->input->notes, "language",
                      _ ("the file’s language, “%s”, is unknown, so its words decide"),
                      lw_span_excerpt (lw_span (own)).text);

  return own != NULL ? lw_language_find (own) : NULL;
}

static LwTimedTranscript *
pronounce (LwTimedWords *self, const char *language)
{
  LwInput *input = self->reading->input;
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (LwSpeakerLabel));
  g_autofree char *text = join_pieces (self);
  g_autoptr (GError) error = NULL;
  LwTranscript *transcript;
  LwTimedTranscript *timed;

  lw_unspoken_blank (text, labels, input->notes);
  unwrap_lines (self, text, labels);
  transcript = lw_transcript_new_spoken (text, choose_language (self->reading, language),
                                         lw_settings_get (self->reading->settings, "dictionary"),
                                         input->notes, NULL, &error);
  if (transcript == NULL)
    {
      lw_input_fail_with (input, 0, error);
      return NULL;
    }

  timed = lw_timed_transcript_new (transcript);
  time_words (self, timed, labels);
  lw_spread_words (timed);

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

  for (guint i = 0; i < timed->transcript->words->len; i++)
    duration = MAX (duration, timed->words[i].range.end);

  voices = lw_spread_phones (timed);
  for (guint i = 0; i < voices->len; i++)
    if (!lw_reading_add_voice (self->reading, voices->pdata[i], LW_VOCABULARY_CMU39, duration))
      return FALSE;

  return TRUE;
}
