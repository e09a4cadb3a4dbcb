#include "edit/lw-cue-clipboard.h"

#include "edit/lw-cue-edit.h"
#include "edit/lw-frame-sum.h"
#include "edit/lw-script-edit.h"
#include "edit/lw-word-list.h"
#include "model/lw-limits.h"

#define NO_RATE ((LwRate){ 0 })

static gboolean
covers (const LwRanges *ranges, LwRange range)
{
  guint index = lw_ranges_search (ranges, range.start + LW_SAME_TIME);

  return index < ranges->len && lw_ranges_get (ranges, index).start < range.start + LW_SAME_TIME
         && lw_ranges_get (ranges, index).end > range.end - LW_SAME_TIME;
}

/* Whether @ranges hold all the speech of the word at @index, or all of a word that is silent. */
static gboolean
covers_word (const LwRanges *ranges, const GArray *words, guint index)
{
  const LwVoice *voice = lw_word_list_get (words, index)->voice;
  LwRange word = lw_word_list_get (words, index)->range;
  gboolean speaks = FALSE;

  if (index + 1 < words->len)
    word.end = MIN (word.end, MAX (word.start, lw_word_list_get (words, index + 1)->range.start));

  for (guint i = voice->cues->len > 0 ? lw_voice_find_cue (voice, word.start) : 0;
       i < voice->cues->len && lw_voice_get_cue (voice, i)->start < word.end; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      LwRange part = { MAX (cue->start, word.start), MIN (cue->end, word.end) };

      if (cue->shape == voice->rest || part.end - part.start <= LW_SAME_TIME)
        continue;
      if (!covers (ranges, part))
        return FALSE;
      speaks = TRUE;
    }

  return speaks || covers (ranges, word);
}

/* The words of @voice that @ranges cover, or else the others. */
static GArray *
list_words (const LwVoice *voice, const LwRanges *ranges, gboolean covered)
{
  g_autoptr (GArray) all = lw_word_list_new (voice);
  GArray *words = g_array_new (FALSE, FALSE, sizeof (LwListedWord));

  for (guint i = 0; i < all->len; i++)
    if (covers_word (ranges, all, i) == covered)
      g_array_append_vals (words, lw_word_list_get (all, i), 1);

  return words;
}

/* Moves @words later by @shift, and keeps what then lies within 0 to @end. */
static void
move_words (GArray *words, double shift, double end)
{
  for (guint i = 0; i < words->len; i++)
    {
      LwListedWord *word = lw_word_list_get (words, i);

      word->shift = shift;
      word->range =
        (LwRange){ MAX (word->range.start + shift, 0), MIN (word->range.end + shift, end) };
      if (word->range.start > end - LW_SAME_TIME)
        g_array_set_size (words, i);
    }
}

/* Part of a phrase is no phrase, so it loses its name and joins one where it is pasted. */
static void
unname_partial_phrases (LwVoice *copied, const GArray *words)
{
  for (guint i = 0; i < copied->script[LW_SCRIPT_PHRASES]->len; i++)
    {
      LwScriptItem *phrase = &g_array_index (copied->script[LW_SCRIPT_PHRASES], LwScriptItem, i);

      if (phrase->n_children < lw_word_list_get (words, phrase->first_child)->phrase->n_children)
        *phrase->text = '\0';
    }
}

LwVoice *
lw_voice_copy_ranges (const LwVoice *self, const LwRanges *ranges)
{
  LwRange extent = lw_ranges_get_extent (ranges);
  g_autoptr (GArray) words = list_words (self, ranges, TRUE);
  LwVoice *copied = lw_voice_extract_cues (self, ranges);

  move_words (words, -extent.start, extent.end - extent.start);
  lw_word_list_apply (words, copied, NULL, NO_RATE);
  unname_partial_phrases (copied, words);

  return copied;
}

LwVoice *
lw_voice_lift_ranges (const LwVoice *self, const LwRanges *ranges, const char *shape)
{
  g_autoptr (GArray) words = list_words (self, ranges, FALSE);
  g_autoptr (LwVoice) voice = lw_voice_copy (self);

  if (words->len < self->script[LW_SCRIPT_WORDS]->len)
    lw_word_list_apply (words, voice, self, NO_RATE);

  return lw_voice_fill (voice, ranges, shape);
}

LwVoice *
lw_voice_cut_ranges (const LwVoice *self, const LwRanges *ranges)
{
  return lw_voice_lift_ranges (self, ranges, NULL);
}

/* Words that reach into @range give way. All that they held is added to @changed. */
static void
trim_words (GArray *words, LwRange range, LwRanges *changed)
{
  for (guint i = 0; i < words->len; i++)
    {
      LwRange *word = &lw_word_list_get (words, i)->range;

      if (word->end < range.start + LW_SAME_TIME || word->start > range.end - LW_SAME_TIME)
        continue;

      lw_ranges_add (changed, *word);
      if (word->start < range.start - LW_SAME_TIME)
        word->end = range.start;
      else
        word->start = MIN (range.end, word->end);
    }
}

/* Gives @voice, which has the pasted cues in @range, the words of @old and of @copied. */
static void
paste_words (LwVoice *voice, const LwVoice *old, const LwVoice *copied, LwRange range)
{
  g_autoptr (LwRanges) changed = lw_ranges_new ();
  g_autoptr (GArray) added = lw_word_list_new (copied);
  g_autoptr (GArray) words = NULL;

  lw_ranges_add (changed, range);
  words = list_words (old, changed, FALSE);
  trim_words (words, range, changed);
  move_words (added, range.start, range.end);
  lw_word_list_merge (words, added);
  lw_word_list_apply (words, voice, old, NO_RATE);
  lw_script_refit (voice, changed, NULL, NULL);
}

double
lw_voice_get_paste_limit (LwRate rate)
{
  return lw_grid_round (LW_GRID (rate), LW_MAX_SECONDS, LW_ROUND_DOWN);
}

LwVoice *
lw_voice_paste (const LwVoice *self, const LwVoice *copied, double time, LwRate rate)
{
  LwRange range = { time, MIN (lw_rate_add_times (rate, time, lw_voice_get_duration (copied)),
                               lw_voice_get_paste_limit (rate)) };
  g_autofree LwCue *cues = g_new (LwCue, copied->cues->len);
  gboolean takes_words = self->script[LW_SCRIPT_WORDS]->len > 0 || !lw_voice_speaks (self);
  LwVoice *voice;

  for (guint i = 0; i < copied->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (copied, i);

      cues[i] = (LwCue){ lw_rate_add_times (rate, time, cue->start),
                         MIN (lw_rate_add_times (rate, time, cue->end), range.end),
                         cue->shape == copied->rest ? self->rest : cue->shape };
    }

  voice = lw_voice_overwrite (self, cues, copied->cues->len);
  if (takes_words && copied->script[LW_SCRIPT_WORDS]->len > 0 && range.end > range.start)
    paste_words (voice, self, copied, range);

  return voice;
}
