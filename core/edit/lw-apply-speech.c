#include "edit/lw-apply-speech.h"

#include "audio/speech/lw-speaker-voices.h"
#include "audio/transcript/lw-unspoken.h"
#include "edit/lw-splice-speech.h"
#include "edit/lw-word-list.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

/* The seconds by which rounding to frames may run one speaker's word into the next one's. */
#define MAX_OVERLAP 0.1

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
    if (lw_script_item_is_within (lw_word_list_get (all, i)->item, range))
      g_array_append_vals (words, lw_word_list_get (all, i), 1);

  return lw_word_list_dup_text (words);
}

/* Returns %NULL if two voices speak at once, which no script can say. */
static GArray *
list_turns (const LwDocument *self)
{
  g_autoptr (GArray) words = lw_word_list_new_named (self->voices);

  for (guint i = 1; i < words->len; i++)
    {
      const LwListedWord *word = lw_word_list_get (words, i);

      if (word->voice != word[-1].voice && word->range.start < word[-1].range.end - MAX_OVERLAP)
        return NULL;
    }

  return g_steal_pointer (&words);
}

static char *
write_script (const GArray *words, gboolean in_capitals, GPtrArray *speakers)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < words->len; i++)
    {
      const LwListedWord *word = lw_word_list_get (words, i);
      gboolean is_turn = i == 0 || word->voice != word[-1].voice;

      if (i > 0)
        g_string_append_c (text, is_turn || word->phrase != word[-1].phrase ? '\n' : ' ');
      if (is_turn)
        {
          g_autofree char *capitals = g_utf8_strup (word->voice->name, -1);

          g_string_append_printf (text, "%s: ", in_capitals ? capitals : word->voice->name);
          g_ptr_array_add (speakers, (gpointer) word->voice);
        }
      g_string_append (text, word->item->text);
    }

  return g_string_free (text, FALSE);
}

/* Whether @script would be read as the turns of @speakers, an array of LwVoice. */
static gboolean
reads_back (const LwDocument *self, const char *script, const GPtrArray *speakers)
{
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (LwSpeakerLabel));
  g_autofree char *text = g_utf8_make_valid (script, -1);
  gboolean is_same;

  lw_unspoken_blank (text, LW_TEXT_SCRIPT, labels, NULL);
  is_same = labels->len == speakers->len;
  for (guint i = 0; is_same && i < labels->len; i++)
    {
      int index = lw_document_find_speaker (self, g_array_index (labels, LwSpeakerLabel, i).name);

      is_same = index >= 0 && self->voices->pdata[index] == speakers->pdata[i];
    }

  return is_same;
}

char *
lw_document_dup_script (const LwDocument *self)
{
  g_autoptr (GArray) words = list_turns (self);

  for (int in_capitals = FALSE; words != NULL && in_capitals <= TRUE; in_capitals++)
    {
      g_autoptr (GPtrArray) speakers = g_ptr_array_new ();
      g_autofree char *script = write_script (words, in_capitals, speakers);

      if (speakers->len > 1 && reads_back (self, script, speakers))
        return g_steal_pointer (&script);
    }

  return NULL;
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
                          int index,
                          const LwSpeechResult *result,
                          LwRange range,
                          guint *n_lost,
                          LwNotes *notes,
                          GError **error)
{
  g_autoptr (GPtrArray) voices = lw_speech_result_split_voices (result);
  LwFreshSpeech fresh = { voices, result->sound_digest, range, index };

  if (would_erase_words (self->voices->pdata[MAX (index, 0)], result, range))
    {
      g_set_error_literal (
        error, LW_ERROR, LW_ERROR_USAGE,
        _ ("those words were not heard here, so the cues stay; select more of the line"));
      return NULL;
    }

  return lw_document_take_speech (self, &fresh, n_lost, notes, error);
}
