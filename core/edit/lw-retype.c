#include "edit/lw-retype.h"

#include "edit/lw-script-edit.h"
#include "edit/lw-word-list.h"

/* A run of a voice's words, and those that take their place. */
typedef struct
{
  const LwVoice *voice;
  guint first;
  guint n_old;
  char **words;
  guint n_new;
  LwRate rate;
} Change;

static const LwScriptItem *
get_word (const Change *self, guint index)
{
  return lw_voice_get_script_item (self->voice, LW_SCRIPT_WORDS, index);
}

/* Leaves out the words at either end that are the same, but keeps one to give and take time. */
static void
narrow (Change *self)
{
  for (; MIN (self->n_old, self->n_new) > 1; self->n_old--, self->n_new--)
    if (g_str_equal (get_word (self, self->first)->text, self->words[0]))
      {
        self->first++;
        self->words++;
      }
    else if (!g_str_equal (get_word (self, self->first + self->n_old - 1)->text,
                           self->words[self->n_new - 1]))
      {
        break;
      }
}

static LwRange
get_span (const Change *self)
{
  return (LwRange){ get_word (self, self->first)->start,
                    get_word (self, self->first + self->n_old - 1)->end };
}

/* Where new word @index begins. */
static double
get_share (const Change *self, guint index)
{
  LwRange span = get_span (self);
  double time = span.start + (span.end - span.start) * index / self->n_new;

  return index == 0 || index == self->n_new
           ? time
           : CLAMP (lw_grid_round (LW_GRID (self->rate), time, LW_ROUND_NEAREST), span.start,
                    span.end);
}

static void
add_words (const Change *self, guint first, guint end, LwVoice *script)
{
  for (guint i = first; i < end; i++)
    {
      LwScriptItem word = *get_word (self, i);
      gboolean is_changed = i >= self->first && i < self->first + self->n_old;

      if (!is_changed || self->n_old == self->n_new)
        {
          word.text = is_changed ? self->words[i - self->first] : word.text;
          lw_script_add_copy (script, LW_SCRIPT_WORDS, word);
          lw_script_add_phonemes (script, self->voice, &word);
          continue;
        }

      for (guint j = 0; i == self->first && j < self->n_new; j++)
        lw_script_add_copy (
          script, LW_SCRIPT_WORDS,
          (LwScriptItem){ self->words[j], NULL, get_share (self, j), get_share (self, j + 1) });

      /* The last takes all the phonemes, until they are fitted to the cues. */
      lw_script_add_phonemes (script, self->voice, &word);
    }
}

/* The phrase at @index, unless that is -1, and the whole text are named by their words. */
static void
rename_by_words (LwVoice *voice, int index)
{
  g_autoptr (GArray) words = lw_word_list_new (voice);
  LwScriptItem *phrase;

  g_free (voice->text);
  voice->text = lw_word_list_dup_text (words);
  if (index < 0)
    return;

  phrase = &g_array_index (voice->script[LW_SCRIPT_PHRASES], LwScriptItem, index);
  g_array_set_size (words, phrase->first_child + phrase->n_children);
  g_array_remove_range (words, 0, phrase->first_child);
  g_free (phrase->text);
  phrase->text = lw_word_list_dup_text (words);
}

static LwVoice *
apply (const Change *self)
{
  const LwVoice *old = self->voice;
  g_autoptr (LwVoice) script = lw_voice_new (old->name, old->rest);
  g_autoptr (LwRanges) shared_out = lw_ranges_new ();
  LwVoice *voice = lw_voice_copy (old);
  int changed = -1;

  for (guint i = 0; i < old->script[LW_SCRIPT_PHRASES]->len; i++)
    {
      const LwScriptItem *phrase = lw_voice_get_script_item (old, LW_SCRIPT_PHRASES, i);

      lw_script_add_copy (script, LW_SCRIPT_PHRASES, *phrase);
      add_words (self, phrase->first_child, phrase->first_child + phrase->n_children, script);
      if (phrase->first_child <= self->first && phrase->n_children > 0)
        changed = (int) i;
    }
  if (old->script[LW_SCRIPT_PHRASES]->len == 0)
    add_words (self, 0, old->script[LW_SCRIPT_WORDS]->len, script);

  lw_script_share (voice, script);
  rename_by_words (voice, changed);

  if (self->n_old != self->n_new)
    {
      lw_ranges_add (shared_out, get_span (self));
      lw_script_refit (voice, shared_out, NULL, NULL);
    }

  return voice;
}

LwVoice *
lw_voice_retype (
  const LwVoice *self, LwScriptLevel level, guint index, const char *text, LwRate rate)
{
  const LwScriptItem *item = lw_voice_get_script_item (self, level, index);
  g_autofree char *bare = g_strstrip (g_strdup (text));
  g_auto (GStrv) words = g_regex_split_simple ("\\s+", bare, 0, 0);
  Change change = { self, index, 1, words, g_strv_length (words), rate };

  if (level == LW_SCRIPT_PHRASES)
    {
      change.first = item->first_child;
      change.n_old = item->n_children;
    }
  if (*bare == '\0' || change.n_old == 0)
    return NULL;

  narrow (&change);
  return apply (&change);
}
