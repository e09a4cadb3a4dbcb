#include "edit/lw-apply-speech.h"

#include "bake/mouth/lw-timing.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-script-edit.h"
#include "edit/lw-voice-edit.h"
#include "edit/lw-word-list.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

static double
get_middle (const LwScriptItem *item)
{
  return (item->start + item->end) / 2;
}

static gboolean
holds (LwRange range, double time)
{
  return time >= range.start && time < range.end;
}

LwRange
lw_voice_widen_to_words (const LwVoice *voice, LwRange range)
{
  LwRange wide = range;

  for (guint i = 0; i < voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *word = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i);

      if (word->end > range.start + LW_SAME_TIME && word->start < range.end - LW_SAME_TIME)
        wide = (LwRange){ MIN (wide.start, MAX (word->start, 0)), MAX (wide.end, word->end) };
    }

  return wide;
}

char *
lw_voice_dup_words (const LwVoice *voice, LwRange range)
{
  g_autoptr (GArray) all = lw_word_list_new (voice);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (LwListedWord));

  for (guint i = 0; i < all->len; i++)
    if (holds (range, get_middle (lw_word_list_get (all, i)->item)))
      g_array_append_vals (words, lw_word_list_get (all, i), 1);

  return lw_word_list_dup_text (words);
}

/* Where no words were recognised, those of locked cues stay with them. */
static GArray *
merge_words (const LwVoice *old, const LwVoice *recognized, LwRange range, LwRate rate)
{
  g_autoptr (GArray) old_words = lw_word_list_new (old);
  g_autoptr (GArray) added = lw_word_list_new (recognized);
  GArray *words = g_array_new (FALSE, FALSE, sizeof (LwListedWord));

  for (guint i = 0; i < added->len; i++)
    lw_word_list_get (added, i)->range = lw_script_snap (lw_word_list_get (added, i)->range, rate);

  for (guint i = 0; i < old_words->len; i++)
    {
      const LwListedWord *word = lw_word_list_get (old_words, i);

      if (!holds (range, get_middle (word->item))
          || (added->len == 0 && lw_ranges_contain (old->locks, get_middle (word->item))))
        g_array_append_val (words, *word);
    }

  lw_word_list_merge (words, added);
  return words;
}

/* The speech of @cues that none of @words holds. */
static LwRanges *
find_wordless (const LwVoice *cues, const GArray *words)
{
  LwRanges *speech = lw_ranges_new ();

  for (guint i = 0; i < cues->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (cues, i);

      if (cue->shape != cues->rest)
        lw_ranges_add (speech, (LwRange){ cue->start, cue->end });
    }
  for (guint i = 0; i < words->len; i++)
    lw_ranges_remove (speech, lw_word_list_get (words, i)->range);

  return speech;
}

/* Speech within @open with no words gets a nameless one, in the phrase before it, or
 * it would join a word that it touches. A single frame is only what rounding left over. */
static void
name_wordless (GArray *words, const LwVoice *cues, const LwRanges *open, LwRate rate)
{
  static const LwScriptItem nameless = { (char *) LW_NEW_WORD };
  g_autoptr (LwRanges) wordless = find_wordless (cues, words);
  double frame = lw_rate_is_set (rate) ? lw_rate_get_time (rate, 1) : 0;
  guint n_named = words->len, before = 0;

  for (guint i = 0; n_named > 0 && i < wordless->len; i++)
    {
      LwListedWord word = { lw_ranges_get (wordless, i), cues, &nameless, .is_guest = TRUE };

      while (before + 1 < n_named
             && lw_word_list_get (words, before + 1)->range.start < word.range.start)
        before++;
      word.phrase = lw_word_list_get (words, before)->phrase;
      if (word.range.end - word.range.start > frame + LW_SAME_TIME
          && lw_ranges_contain (open, (word.range.start + word.range.end) / 2))
        g_array_append_val (words, word);
    }

  g_array_sort (words, lw_compare_doubles);
}

static LwVoice *
splice_cues (const LwVoice *old, const LwVoice *recognized, const LwRanges *open)
{
  g_autoptr (GArray) cues = g_array_new (FALSE, FALSE, sizeof (LwCue));

  for (guint i = 0; i < open->len; i++)
    {
      LwRange range = lw_ranges_get (open, i);
      double end = MAX (range.start, lw_voice_get_duration (recognized));

      for (guint j = lw_voice_find_cue (recognized, range.start);
           j < recognized->cues->len && lw_voice_get_cue (recognized, j)->start < range.end; j++)
        {
          const LwCue *cue = lw_voice_get_cue (recognized, j);

          g_array_append_vals (
            cues,
            &((LwCue){ MAX (cue->start, range.start), MIN (cue->end, range.end),
                       cue->shape == recognized->rest ? old->rest : cue->shape }),
            1);
        }
      g_array_append_vals (
        cues, &((LwCue){ end, MIN (range.end, lw_voice_get_duration (old)), old->rest }), 1);
    }

  return lw_voice_overwrite (old, (LwCue *) cues->data, cues->len);
}

static LwVoice *
splice (const LwVoice *old, const LwVoice *recognized, LwRange range, LwRate rate)
{
  g_autoptr (LwRanges) whole = lw_ranges_new ();
  g_autoptr (LwRanges) open = lw_ranges_new ();
  g_autoptr (GArray) words = merge_words (old, recognized, range, rate);
  g_autoptr (LwVoice) cues = NULL;
  LwVoice *voice = lw_voice_new (old->name, old->rest);

  lw_ranges_add (whole, range);
  lw_ranges_add (open, range);
  for (guint i = 0; i < old->locks->len; i++)
    lw_ranges_remove (open, lw_ranges_get (old->locks, i));

  cues = splice_cues (old, recognized, open);
  voice->vocabulary = old->vocabulary;
  g_array_append_vals (voice->cues, cues->cues->data, cues->cues->len);
  g_array_append_vals (voice->locks, old->locks->data, old->locks->len);
  g_array_append_vals (voice->doubts, cues->doubts->data, cues->doubts->len);

  name_wordless (words, cues, open, rate);
  lw_word_list_apply (words, voice, old, rate);
  lw_script_refit (voice, whole, NULL, NULL);

  return voice;
}

static void
mark_doubts (LwVoice *voice, const LwSpeechResult *result)
{
  for (guint i = 0; i < result->lines->len; i++)
    if (g_array_index (result->lines, LwSpokenLine, i).is_doubtful)
      lw_ranges_add (voice->doubts, g_array_index (result->lines, LwSpokenLine, i).range);

  for (guint i = 0; i < voice->locks->len; i++)
    lw_ranges_remove (voice->doubts, lw_ranges_get (voice->locks, i));
}

/* Whether typed words all went unheard, so that silence would take the place of those in @range. */
static gboolean
would_erase_words (const LwVoice *old, const LwSpeechResult *result, LwRange range)
{
  g_autofree char *words = lw_voice_dup_words (old, range);

  return result->method == LW_SPEECH_ALIGNED && !lw_voice_speaks (result->voice) && *words != '\0';
}

LwDocument *
lw_document_apply_speech (const LwDocument *self,
                          guint index,
                          const LwSpeechResult *result,
                          LwRange range,
                          LwNotes *notes,
                          GError **error)
{
  const LwVoice *old = self->voices->pdata[index];
  LwVocabulary vocabulary =
    old->vocabulary != LW_VOCABULARY_CUSTOM ? old->vocabulary : result->voice->vocabulary;
  LwRate rate = self->counts_frames ? self->rate : (LwRate){ 0 };
  g_auto (LwShapeMap) map = { LW_MODEL_NATURAL, g_hash_table_new (NULL, NULL) };
  g_autoptr (LwVoice) translated = lw_shape_map_translate (&map, result->voice, vocabulary, error);
  g_autoptr (LwVoice) timed = NULL;
  g_autoptr (LwVoice) voice = NULL;
  guint first_lock = lw_ranges_search (old->locks, range.start);

  if (translated == NULL)
    return NULL;

  if (would_erase_words (old, result, range))
    {
      g_set_error_literal (
        error, LW_ERROR, LW_ERROR_USAGE,
        _ ("those words were not heard here, so the cues stay; select more of the line"));
      return NULL;
    }

  timed = lw_timing_apply (&(LwTiming){ LW_GRID (rate) }, translated, &map, notes);
  voice = splice (old, timed, range, rate);
  mark_doubts (voice, result);

  if (first_lock < old->locks->len && lw_ranges_get (old->locks, first_lock).start < range.end)
    lw_notes_add (notes, _ ("the cues that you edited or locked were left as they are"));

  return lw_document_with_voice (self, index, voice);
}
