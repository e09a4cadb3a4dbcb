#include "edit/lw-word-list.h"

#include "edit/lw-script-edit.h"

GArray *
lw_word_list_new (const LwVoice *voice)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (LwListedWord));

  for (guint i = 0; i < voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *item = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i);
      LwListedWord word = { { item->start, item->end }, voice, item };

      g_array_append_val (self, word);
    }

  for (guint i = 0; i < voice->script[LW_SCRIPT_PHRASES]->len; i++)
    {
      const LwScriptItem *phrase = lw_voice_get_script_item (voice, LW_SCRIPT_PHRASES, i);

      for (guint j = 0; j < phrase->n_children; j++)
        lw_word_list_get (self, phrase->first_child + j)->phrase = phrase;
    }

  return self;
}

/* Seconds from the phrase of @neighbour, which is nullable, to @range. Below 0 if they overlap. */
static double
get_phrase_distance (const LwListedWord *neighbour, LwRange range)
{
  if (neighbour == NULL || neighbour->phrase == NULL)
    return G_MAXDOUBLE;

  return MAX (neighbour->phrase->start - range.end, range.start - neighbour->phrase->end);
}

static void
choose_phrase (LwListedWord *word, const LwListedWord *before, const LwListedWord *after)
{
  double to_before = get_phrase_distance (before, word->range);
  double to_after = get_phrase_distance (after, word->range);
  const LwListedWord *host = before != NULL && to_before <= to_after ? before : after;
  gboolean is_between = before != NULL && after != NULL && before->phrase == after->phrase;
  gboolean has_own = word->phrase != NULL && *word->phrase->text != '\0';

  if (host != NULL && (!has_own || is_between || MIN (to_before, to_after) < -LW_SAME_TIME))
    {
      word->phrase = host->phrase;
      word->is_guest = TRUE;
    }
}

void
lw_word_list_merge (GArray *self, const GArray *added)
{
  guint n_old = self->len, next = 0;

  for (guint i = 0; i < added->len; i++)
    {
      LwListedWord word = *lw_word_list_get (added, i);

      while (next < n_old && lw_word_list_get (self, next)->range.start <= word.range.start)
        next++;

      choose_phrase (&word, next > 0 ? lw_word_list_get (self, next - 1) : NULL,
                     next < n_old ? lw_word_list_get (self, next) : NULL);
      g_array_append_val (self, word);
    }

  g_array_sort (self, lw_compare_doubles);
}

static gboolean
is_named (const LwListedWord *word)
{
  return !g_str_equal (word->item->text, LW_NEW_WORD);
}

GArray *
lw_word_list_new_named (const GPtrArray *voices)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (LwListedWord));

  for (guint i = 0; i < voices->len; i++)
    {
      g_autoptr (GArray) words = lw_word_list_new (voices->pdata[i]);

      for (guint j = 0; j < words->len; j++)
        if (is_named (lw_word_list_get (words, j)))
          g_array_append_vals (self, lw_word_list_get (words, j), 1);
    }

  g_array_sort (self, lw_compare_doubles);
  return self;
}

static char *
join (const LwListedWord *words, guint n_words)
{
  GString *text = g_string_new (NULL);
  const LwListedWord *last = NULL;

  for (guint i = 0; i < n_words; i++)
    {
      if (!is_named (&words[i]))
        continue;

      if (last != NULL)
        g_string_append_c (text, words[i].phrase != last->phrase ? '\n' : ' ');
      g_string_append (text, words[i].item->text);
      last = &words[i];
    }

  return g_string_free (text, FALSE);
}

char *
lw_word_list_dup_text (const GArray *self)
{
  return join ((const LwListedWord *) self->data, self->len);
}

LwRange
lw_script_snap (LwRange range, LwRate rate)
{
  gint64 first, end;

  if (!lw_rate_is_set (rate))
    return range;

  first = lw_rate_get_frame (rate, range.start, LW_ROUND_DOWN);
  end = MAX (first + 1, lw_rate_get_frame (rate, range.end, LW_ROUND_DOWN));

  return (LwRange){ lw_rate_get_time (rate, first), lw_rate_get_time (rate, end) };
}

static void
add_item (LwVoice *voice, LwScriptLevel level, const LwScriptItem *item, LwRange range)
{
  lw_voice_add_script_item (
    voice, level,
    (LwScriptItem){ g_strdup (item->text), g_strdup (item->tags), range.start, range.end });
}

/* A phrase that has lost or gained words is named by those that it now has. */
static void
add_phrase (LwVoice *voice, const LwListedWord *words, guint n_words, const LwVoice *base)
{
  LwScriptItem phrase = *words->phrase;
  LwRange range = { words->range.start, words[n_words - 1].range.end };
  g_autofree char *text = NULL;
  guint n_own = 0, n_named_guests = 0;

  for (guint i = 0; i < n_words; i++)
    {
      n_own += !words[i].is_guest;
      n_named_guests += words[i].is_guest && is_named (&words[i]);
    }

  if (n_own < phrase.n_children || n_named_guests > 0 || *phrase.text == '\0')
    {
      text = join (words, n_words);
      phrase.text = text;
    }
  else if (n_own == n_words && words->voice == base)
    {
      range = (LwRange){ phrase.start, phrase.end };
    }

  add_item (voice, LW_SCRIPT_PHRASES, &phrase, range);
}

static void
add_word (LwVoice *voice, const LwListedWord *word, LwRate rate)
{
  add_item (voice, LW_SCRIPT_WORDS, word->item, word->range);

  for (guint i = 0; i < word->item->n_children; i++)
    {
      const LwScriptItem *phoneme =
        lw_voice_get_script_item (word->voice, LW_SCRIPT_PHONEMES, word->item->first_child + i);
      LwRange range = { phoneme->start + word->shift, phoneme->end + word->shift };

      add_item (voice, LW_SCRIPT_PHONEMES, phoneme, lw_script_snap (range, rate));
    }
}

void
lw_word_list_apply (const GArray *self, LwVoice *voice, const LwVoice *base, LwRate rate)
{
  g_autoptr (LwVoice) script = lw_voice_new (voice->name, voice->rest);
  const LwListedWord *words = (const LwListedWord *) self->data;
  gboolean has_phrases = TRUE;

  for (guint i = 0; i < self->len; i++)
    has_phrases &= words[i].phrase != NULL;

  for (guint i = 0, phrase_end = 0; i < self->len; i++)
    {
      if (has_phrases && i == phrase_end)
        {
          while (phrase_end < self->len && words[phrase_end].phrase == words[i].phrase)
            phrase_end++;
          add_phrase (script, words + i, phrase_end - i, base);
        }

      add_word (script, &words[i], rate);
    }

  g_free (voice->text);
  voice->text = self->len > 0 ? lw_word_list_dup_text (self) : g_strdup (script->text);
  lw_script_share (voice, script);
}
