#include "edit/lw-script-edit.h"

typedef struct
{
  const LwVoice *voice; /* the new cues, and the old script */
  LwVoice *fitted;      /* gathers the new script */
  const LwRanges *changed;
  LwTimeFunc warp;
  gconstpointer data;
  double done; /* the end of the last word so far */
} Refit;

static LwScriptItem
get_item (const Refit *self, LwScriptLevel level, guint index)
{
  LwScriptItem item = *lw_voice_get_script_item (self->voice, level, index);

  if (self->warp != NULL)
    {
      item.start = self->warp (item.start, self->data);
      item.end = self->warp (item.end, self->data);
    }

  return item;
}

void
lw_script_add_copy (LwVoice *voice, LwScriptLevel level, LwScriptItem item)
{
  item.text = g_strdup (item.text);
  item.tags = g_strdup (item.tags);
  lw_voice_add_script_item (voice, level, item);
}

void
lw_script_add_phonemes (LwVoice *voice, const LwVoice *source, const LwScriptItem *word)
{
  for (guint i = 0; i < word->n_children; i++)
    lw_script_add_copy (
      voice, LW_SCRIPT_PHONEMES,
      *lw_voice_get_script_item (source, LW_SCRIPT_PHONEMES, word->first_child + i));
}

static gboolean
touches_change (const Refit *self, LwRange range)
{
  guint index = lw_ranges_search (self->changed, range.start - LW_SAME_TIME);

  return index < self->changed->len
         && lw_ranges_get (self->changed, index).start < range.end + LW_SAME_TIME;
}

static gboolean
spells (const Refit *self, const char *text, const char *shape)
{
  return g_str_equal (text, shape) || lw_vocabulary_spell (self->voice->vocabulary, text) == shape;
}

/* A phoneme for each cue in @range. The word's own are kept where they still hold, since a file
 * may repeat a shape that the cues show as one. */
static void
fit_phonemes (Refit *self, const LwScriptItem *word, LwRange range)
{
  const LwVoice *voice = self->voice;
  gboolean has_begun = FALSE;
  guint next = 0;

  for (guint i = lw_voice_find_cue (voice, range.start + LW_SAME_TIME);
       i < voice->cues->len && lw_voice_get_cue (voice, i)->start < range.end - LW_SAME_TIME; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      const char *spelling = g_hash_table_lookup (voice->spellings, cue->shape);
      LwScriptItem fresh = { (char *) (spelling != NULL ? spelling : cue->shape), NULL,
                             MAX (cue->start, range.start), MIN (cue->end, range.end) };
      gboolean is_due = has_begun || cue->shape != voice->rest;

      for (; next < word->n_children; next++)
        {
          LwScriptItem own = get_item (self, LW_SCRIPT_PHONEMES, word->first_child + next);

          if (own.start > fresh.end - LW_SAME_TIME)
            break;
          if (own.start < fresh.start - LW_SAME_TIME || !spells (self, own.text, cue->shape))
            continue;

          if (is_due && own.start > fresh.start + LW_SAME_TIME)
            lw_script_add_copy (self->fitted, LW_SCRIPT_PHONEMES, fresh);
          lw_script_add_copy (self->fitted, LW_SCRIPT_PHONEMES, own);
          is_due = FALSE;
        }

      if (is_due)
        lw_script_add_copy (self->fitted, LW_SCRIPT_PHONEMES, fresh);
      has_begun |= cue->shape != voice->rest;
    }
}

/* The first run of speech within @range, or an empty one at its end. */
static LwRange
find_speech (const Refit *self, LwRange range)
{
  const LwVoice *voice = self->voice;
  LwRange speech = { range.end, range.end };

  if (range.end - range.start <= LW_SAME_TIME)
    return speech;

  for (guint i = lw_voice_find_cue (voice, range.start + LW_SAME_TIME); i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      LwRange part = { MAX (cue->start, range.start), MIN (cue->end, range.end) };

      if (part.end - part.start <= LW_SAME_TIME
          || (cue->shape == voice->rest && speech.start < range.end))
        break;
      if (cue->shape != voice->rest)
        speech = (LwRange){ MIN (speech.start, part.start), part.end };
    }

  return speech;
}

static void
add_word (Refit *self, LwScriptItem word, double next_start)
{
  GArray *phrases = self->fitted->script[LW_SCRIPT_PHRASES];
  LwRange range = { word.start, MIN (word.end, MAX (next_start, word.start)) };
  gboolean is_changed = touches_change (self, range);

  lw_script_add_copy (self->fitted, LW_SCRIPT_WORDS, word);
  if (is_changed && self->voice->script[LW_SCRIPT_PHONEMES]->len > 0)
    fit_phonemes (self, &word, range);
  else
    for (guint i = 0; i < word.n_children; i++)
      lw_script_add_copy (self->fitted, LW_SCRIPT_PHONEMES,
                          get_item (self, LW_SCRIPT_PHONEMES, word.first_child + i));

  if (is_changed && phrases->len > 0)
    {
      LwScriptItem *phrase = &g_array_index (phrases, LwScriptItem, phrases->len - 1);

      phrase->start = MIN (phrase->start, word.start);
      phrase->end = MAX (phrase->end, word.end);
    }
  self->done = word.end;
}

static gboolean
is_new_speech (const Refit *self, LwRange speech)
{
  return speech.start < speech.end && touches_change (self, speech);
}

/* In a script with phrases only words hold speech, so speech in a gap joins a word that it
 * touches, or else gets its own. */
static void
add_word_and_gaps (Refit *self, LwScriptItem word, double next_start)
{
  LwRange speech;

  while (speech = find_speech (self, (LwRange){ self->done, word.start }),
         speech.start < speech.end)
    {
      self->done = speech.end;
      if (is_new_speech (self, speech) && speech.end > word.start - LW_SAME_TIME)
        word.start = speech.start;
      else if (is_new_speech (self, speech))
        add_word (self, (LwScriptItem){ (char *) LW_NEW_WORD, NULL, speech.start, speech.end },
                  speech.end);
    }

  speech = find_speech (self, (LwRange){ word.end, next_start });
  if (is_new_speech (self, speech) && speech.start < word.end + LW_SAME_TIME)
    word.end = speech.end;
  add_word (self, word, next_start);
}

static double
get_word_start (const Refit *self, guint index)
{
  return index < self->voice->script[LW_SCRIPT_WORDS]->len
           ? get_item (self, LW_SCRIPT_WORDS, index).start
           : G_MAXDOUBLE;
}

static void
add_phrases (Refit *self)
{
  LwRange speech;

  for (guint i = 0; i < self->voice->script[LW_SCRIPT_PHRASES]->len; i++)
    {
      LwScriptItem phrase = get_item (self, LW_SCRIPT_PHRASES, i);

      lw_script_add_copy (self->fitted, LW_SCRIPT_PHRASES, phrase);
      for (guint j = phrase.first_child; j < phrase.first_child + phrase.n_children; j++)
        add_word_and_gaps (self, get_item (self, LW_SCRIPT_WORDS, j), get_word_start (self, j + 1));
    }

  while (speech = find_speech (self, (LwRange){ self->done, G_MAXDOUBLE }),
         speech.start < speech.end)
    {
      self->done = speech.end;
      if (is_new_speech (self, speech))
        add_word (self, (LwScriptItem){ (char *) LW_NEW_WORD, NULL, speech.start, speech.end },
                  speech.end);
    }
}

void
lw_script_refit (LwVoice *voice, const LwRanges *changed, LwTimeFunc warp, gconstpointer data)
{
  g_autoptr (LwVoice) fitted = lw_voice_new (voice->name, voice->rest);
  Refit self = { voice, fitted, changed, warp, data };
  guint n_words = voice->script[LW_SCRIPT_WORDS]->len;

  if (n_words == 0 || changed->len == 0)
    return;

  if (voice->script[LW_SCRIPT_PHRASES]->len > 0)
    add_phrases (&self);
  else
    for (guint i = 0; i < n_words; i++)
      add_word (&self, get_item (&self, LW_SCRIPT_WORDS, i), get_word_start (&self, i + 1));

  lw_script_share (voice, fitted);
}

void
lw_script_share (LwVoice *voice, const LwVoice *source)
{
  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    {
      g_array_unref (voice->script[level]);
      voice->script[level] = g_array_ref (source->script[level]);
    }
}

void
lw_script_warp (LwVoice *voice, LwTimeFunc warp, gconstpointer data)
{
  g_autoptr (LwVoice) warped = lw_voice_new (voice->name, voice->rest);
  Refit self = { voice, warped, NULL, warp, data };

  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    for (guint i = 0; i < voice->script[level]->len; i++)
      {
        LwScriptItem item = get_item (&self, level, i);

        item.text = g_strdup (item.text);
        item.tags = g_strdup (item.tags);
        g_array_append_val (warped->script[level], item);
      }

  lw_script_share (voice, warped);
}
