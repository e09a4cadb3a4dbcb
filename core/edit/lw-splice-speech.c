#include "edit/lw-splice-speech.h"

#include "edit/lw-cue-edit.h"
#include "edit/lw-script-edit.h"
#include "edit/lw-word-list.h"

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

      if (!lw_script_item_is_within (word->item, range)
          || (added->len == 0
              && lw_ranges_contain (old->locks, (word->item->start + word->item->end) / 2)))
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

LwVoice *
lw_voice_splice_speech (const LwVoice *old, const LwVoice *recognized, LwRange range, LwRate rate)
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

  for (guint i = 0; i < recognized->doubts->len; i++)
    lw_ranges_add (voice->doubts, lw_ranges_get (recognized->doubts, i));
  for (guint i = 0; i < voice->locks->len; i++)
    lw_ranges_remove (voice->doubts, lw_ranges_get (voice->locks, i));

  name_wordless (words, cues, open, rate);
  lw_word_list_apply (words, voice, old, rate);
  lw_script_refit (voice, whole, NULL, NULL);

  return voice;
}
