/* The JSON of Whisper and the recognisers that copy it: segments of text, with or without their
 * words, or words alone. A bare list of the same shape may hold phones or shapes instead. */

#include <math.h>

#include "formats/cues/lw-timed-labels.h"
#include "io/lw-json.h"

/* Nothing is said for this many seconds, so such lengths are milliseconds. */
#define MIN_MILLISECONDS_A_BYTE 5
#define MIN_MILLISECONDS_AN_ITEM 35

static const LwOption read_options[] = { LW_TIMED_LABELS_OPTIONS, { 0 } };

static const char *const segments_names[] = { "segments", "transcription", "chunks", NULL };
static const char *const words_names[] = { "words", "word_segments", NULL };
static const char *const text_names[] = { "word", "text", "phoneme", "phone", "label", NULL };
static const char *const speaker_names[] = { "speaker", "speaker_id", NULL };

static LwJson
get_list (const LwJson *root, const char *const *names)
{
  return lw_json_is_object (root) ? lw_json_get_any_member (root, names) : (LwJson){ root->input };
}

/* Whether @list begins with some text that has no phones, as a forced aligner's words have. */
static gboolean
holds_text (const LwJson *list)
{
  LwJson first;

  if (!lw_json_is_array (list) || lw_json_get_length (list) == 0)
    return FALSE;

  first = lw_json_get_element (list, 0);
  return (lw_json_has (&first, "text") || lw_json_has (&first, "word")
          || lw_json_has (&first, "words"))
         && !lw_json_has (&first, "phones") && !lw_json_has (&first, "phonemes")
         && !lw_json_has (&first, "case");
}

/* Whether @item has a name that may be a phone's or a shape's as well as a word. */
static gboolean
is_label (const LwJson *item)
{
  return lw_json_is_object (item) && lw_json_get_any_member (item, text_names).node != NULL
         && !lw_json_has (item, "word") && !lw_json_has (item, "words")
         && !lw_json_has (item, "phones") && !lw_json_has (item, "phonemes");
}

static LwSniff
sniff (LwInput *input)
{
  LwJson root, segments, words, first;

  if (!lw_input_begins_as_json (input))
    return LW_SNIFF_NO;

  root = lw_json_get_root (input);
  segments = get_list (&root, segments_names);
  words = get_list (&root, words_names);
  if (holds_text (&segments) || holds_text (&words))
    return LW_SNIFF_YES;
  if (!lw_json_is_array (&root) || lw_json_get_length (&root) == 0)
    return lw_json_is_array (&segments) ? LW_SNIFF_MAYBE : LW_SNIFF_NO;

  first = lw_json_get_element (&root, 0);
  if (!holds_text (&root) && !is_label (&first))
    return LW_SNIFF_NO;

  return lw_json_has (&first, "start") && lw_json_has (&first, "end") ? LW_SNIFF_MAYBE
                                                                      : LW_SNIFF_NO;
}

static double
get_time (LwJson time)
{
  return time.node != NULL ? lw_json_get_number (&time) : NAN;
}

/* whisper.cpp counts milliseconds, and Transformers gives a pair. */
static LwRange
read_range (const LwJson *item)
{
  LwJson offsets = lw_json_get_member (item, "offsets");
  LwJson pair = lw_json_get_member (item, "timestamp");

  if (lw_json_is_object (&offsets))
    return (LwRange){ lw_json_read_number (&offsets, "from") / 1000,
                      lw_json_read_number (&offsets, "to") / 1000 };
  if (lw_json_is_array (&pair) && lw_json_get_length (&pair) == 2)
    return (LwRange){ get_time (lw_json_get_element (&pair, 0)),
                      get_time (lw_json_get_element (&pair, 1)) };

  return (LwRange){ get_time (lw_json_get_member (item, "start")),
                    get_time (lw_json_get_member (item, "end")) };
}

static const char *
read_text (const LwJson *item)
{
  LwJson text = lw_json_get_any_member (item, text_names);

  return text.node != NULL ? lw_json_get_string (&text) : lw_json_read_string (item, "text");
}

/* The units in a second. AssemblyAI and others count milliseconds under Whisper's names. */
static double
infer_unit (const LwJson *list)
{
  guint n_long = 0;

  for (guint i = 0; i < lw_json_count (list) && lw_input_ok (list->input); i++)
    {
      LwJson item = lw_json_get_element (list, i);
      LwRange range = read_range (&item);
      const char *text =
        lw_json_has (&item, "words") && !lw_json_has (&item, "text") ? "" : read_text (&item);

      n_long += *text != '\0'
                && range.end - range.start >= MIN_MILLISECONDS_A_BYTE * (double) strlen (text)
                && range.end - range.start >= MIN_MILLISECONDS_AN_ITEM;
    }
  if (2 * n_long <= lw_json_count (list))
    return 1;

  lw_notes_add (list->input->notes,
                _ ("the file does not give its time unit; the times are read as %s"),
                _ ("milliseconds"));
  return 1000;
}

/* An interned name, or %NULL. Some recognisers number their speakers. */
static const char *
read_speaker (const LwJson *item)
{
  LwJson speaker = lw_json_get_any_member (item, speaker_names);
  g_autofree char *name = NULL;

  if (speaker.node == NULL)
    return NULL;
  if (lw_json_get_kind (&speaker) == LW_JSON_STRING)
    return g_intern_string (lw_json_get_string (&speaker));

  name = g_strdup_printf ("Speaker %.0f", lw_json_get_number (&speaker));
  return g_intern_string (name);
}

/* Moves @rest past @word. Returns whether no space stood before it, as in “well” and “-known”. */
static gboolean
follows_at_once (const char **rest, const char *word)
{
  LwSpan letters = lw_span_trim (lw_span (word));
  gsize n_spaces = strspn (*rest, " \t\r\n");
  gboolean is_next = strncmp (*rest + n_spaces, letters.data, letters.length) == 0;

  *rest = is_next ? *rest + n_spaces + letters.length : "";
  return is_next && n_spaces == 0 && !g_ascii_isspace (*word);
}

/* From the earliest start in @list to the latest end. */
static LwRange
measure_words (const LwJson *list)
{
  LwRange all = { NAN, NAN };

  for (guint i = 0; i < lw_json_get_length (list); i++)
    {
      LwJson word = lw_json_get_element (list, i);
      LwRange range = read_range (&word);

      all = (LwRange){ fmin (all.start, range.start), fmax (all.end, range.end) };
    }

  return all;
}

/* A word at either end that has no times may take what its @segment has to spare. */
static LwRange
read_word_range (const LwJson *list, guint index, LwRange segment)
{
  LwJson word = lw_json_get_element (list, index);
  LwRange range = read_range (&word);

  if (index == 0 && isnan (range.start))
    range.start = measure_words (list).start <= segment.start ? NAN : segment.start;
  if (index + 1 == lw_json_get_length (list) && isnan (range.end))
    range.end = measure_words (list).end >= segment.end ? NAN : segment.end;

  return range;
}

static gboolean
add_words (LwTimedWords *words, const LwJson *list, const LwJson *segment, double unit)
{
  const char *rest = segment != NULL ? lw_json_read_string_or (segment, "text", "") : "";
  const char *usual = segment != NULL ? read_speaker (segment) : NULL, *last = NULL;
  LwRange bounds = segment != NULL ? read_range (segment) : (LwRange){ NAN, NAN };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < lw_json_get_length (list) && lw_input_ok (list->input); i++)
    {
      LwJson word = lw_json_get_element (list, i);
      const char *text = read_text (&word), *own = read_speaker (&word);
      const char *speaker = own != NULL ? own : i == 0 ? usual : last;
      LwRange range = read_word_range (list, i, bounds);

      if (follows_at_once (&rest, text) && i > 0 && speaker == last
            ? !lw_timed_words_append (words, text, range.start / unit, range.end / unit, &error)
            : !lw_timed_words_add (words, text, range.start / unit, range.end / unit, speaker,
                                   &error))
        return lw_json_fail (&word, "%s", error->message);
      last = speaker;
    }

  return lw_input_ok (list->input);
}

static gboolean
add_segment (LwTimedWords *words, const LwJson *segment, double unit)
{
  LwJson list = lw_json_get_member (segment, "words");
  LwRange range = read_range (segment);
  g_autoptr (GError) error = NULL;

  if (lw_json_count (&list) > 0)
    {
      lw_timed_words_end_phrase (words);
      return add_words (words, &list, segment, unit);
    }

  return lw_timed_words_add (words, read_text (segment), range.start / unit, range.end / unit,
                             read_speaker (segment), &error)
           ? lw_input_ok (segment->input)
           : lw_json_fail (segment, "%s", error->message);
}

static gboolean
has_words (const LwJson *segments)
{
  for (guint i = 0; i < lw_json_count (segments); i++)
    {
      LwJson segment = lw_json_get_element (segments, i);

      if (lw_json_has (&segment, "words"))
        return TRUE;
    }

  return FALSE;
}

static const char *
read_language (const LwJson *root)
{
  LwJson result = lw_json_get_member (root, "result");

  return lw_json_read_string_or (lw_json_has (&result, "language") ? &result : root, "language",
                                 NULL);
}

/* Fills @tier from a bare @list. Returns whether it holds phones or shapes, and so no words. */
static gboolean
collect_mouths (LwLabelTier *tier, LwReading *reading, const LwJson *list, double unit)
{
  for (guint i = 0; i < lw_json_get_length (list); i++)
    {
      LwJson item = lw_json_get_element (list, i);
      LwRange range = read_range (&item);
      LwLabel label = { range.start / unit, range.end / unit };

      if (!is_label (&item))
        return FALSE;
      if (lw_json_has (&item, "phoneme") || lw_json_has (&item, "phone"))
        tier->kind = LW_LABELS_PHONES;

      label.text = lw_input_intern_text (list->input, lw_span_trim (lw_span (read_text (&item))));
      g_array_append_val (tier->labels, label);
    }

  lw_label_tier_settle (tier, LW_VOCABULARY_RHUBARB, reading);
  return tier->labels->len > 0 && tier->kind != LW_LABELS_WORDS;
}

/* Unlike a word, a phone cannot take its times from its neighbours. */
static gboolean
check_timed (const LwLabelTier *tier, const LwJson *list)
{
  for (guint i = 0; i < tier->labels->len; i++)
    {
      const LwLabel *label = lw_label_tier_get (tier, i);
      LwJson item = lw_json_get_element (list, i);

      if (isnan (label->start) || isnan (label->end))
        lw_json_read_number (&item, isnan (label->start) ? "start" : "end");
    }

  return lw_input_ok (list->input);
}

static gboolean
read_whisper (LwReading *reading)
{
  g_autoptr (LwTimedWords) words = lw_timed_words_new (reading);
  LwJson root = lw_json_get_root (reading->input);
  LwJson segments = lw_json_is_array (&root) ? root : get_list (&root, segments_names);
  LwJson list = get_list (&root, words_names);
  gboolean has_only_words = !has_words (&segments) && lw_json_count (&list) > 0;
  double unit = infer_unit (has_only_words ? &list : &segments);
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (LwLabel));
  LwLabelTier tier = { LW_FIRST_VOICE_NAME, labels };

  if (lw_json_is_array (&root) && collect_mouths (&tier, reading, &root, unit))
    return check_timed (&tier, &root) && lw_reading_add_label_tier (reading, &tier, NULL, 0);

  if (has_only_words)
    add_words (words, &list, NULL, unit);
  else
    for (guint i = 0; i < lw_json_count (&segments) && lw_input_ok (reading->input); i++)
      {
        LwJson segment = lw_json_get_element (&segments, i);

        add_segment (words, &segment, unit);
      }

  return lw_timed_words_finish (words, lw_json_is_object (&root) ? read_language (&root) : NULL, 0);
}

const LwFormat lw_format_whisper = {
  .id = "whisper",
  .label = N_ ("Whisper and WhisperX JSON"),
  .suffixes = { ".whisper.json" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_whisper,
  .read_options = read_options,
};
