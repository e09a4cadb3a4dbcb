#include "formats/cues/lw-papagayo-project.h"

#include "formats/cues/lw-papagayo-script.h"
#include "model/lw-string.h"

const LwChoice lw_papagayo_vocabularies[] = {
  { "preston_blair", N_ ("Preston Blair") },
  { "fleming_dobbs", N_ ("Fleming-Dobbs") },
  { "rhubarb", N_ ("Rhubarb letters") },
  { "cmu39", N_ ("CMU phones") },
  { 0 },
};

static gboolean
words_give_cues (const LwVoice *voice, LwRate rate)
{
  g_autoptr (LwVoice) replayed = lw_voice_new (voice->name, "rest");

  /* Papagayo's words stand in phrases, and those of other sources do not. */
  if (voice->script[LW_SCRIPT_PHRASES]->len == 0 && voice->script[LW_SCRIPT_WORDS]->len > 0)
    return FALSE;

  lw_papagayo_add_events (replayed, voice, rate, NULL);
  lw_voice_finish (replayed, voice->vocabulary, lw_voice_get_duration (voice));
  if (replayed->cues->len != voice->cues->len)
    return FALSE;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *ours = lw_voice_get_cue (voice, i);
      const LwCue *theirs = lw_voice_get_cue (replayed, i);

      if (ours->shape != theirs->shape
          || lw_rate_get_frame (rate, ours->start - theirs->start, LW_ROUND_NEAREST) != 0)
        return FALSE;
    }

  return TRUE;
}

/* Makes words for cues that have none, or whose words no longer give them. */
typedef struct
{
  const LwVoice *source;
  LwVoice *voice;
  LwRate rate;
  const char *placeholder;
  guint next_word;  /* the first of the source's words that has not been used */
  gboolean is_open; /* the last word is still being spoken */
} Rewording;

static LwScriptItem *
get_last_item (const Rewording *self, LwScriptLevel level)
{
  GArray *items = self->voice->script[level];

  return &g_array_index (items, LwScriptItem, items->len - 1);
}

/* The frame on which the source's next word begins. */
static gint64
peek_word (const Rewording *self)
{
  if (self->next_word == self->source->script[LW_SCRIPT_WORDS]->len)
    return G_MAXINT64;

  return lw_papagayo_get_first_frame (
    lw_voice_get_script_item (self->source, LW_SCRIPT_WORDS, self->next_word), self->rate);
}

static void
open_word (Rewording *self, gint64 frame)
{
  GString *text = g_string_new (NULL);

  for (; peek_word (self) <= frame; self->next_word++)
    g_string_append_printf (
      text, "%s%s", text->len > 0 ? "_" : "",
      lw_voice_get_script_item (self->source, LW_SCRIPT_WORDS, self->next_word)->text);
  if (text->len == 0)
    g_string_append (text, self->placeholder);

  if (!self->is_open)
    lw_papagayo_add_item (self->voice, self->rate, LW_SCRIPT_PHRASES, NULL, NULL, frame, frame);
  lw_papagayo_add_item (self->voice, self->rate, LW_SCRIPT_WORDS, g_string_free (text, FALSE), NULL,
                        frame, frame);
  self->is_open = TRUE;
}

static void
add_phoneme (Rewording *self, const char *shape, gint64 first, gint64 end)
{
  lw_papagayo_add_item (self->voice, self->rate, LW_SCRIPT_PHONEMES, g_strdup (shape), NULL, first,
                        first);
  get_last_item (self, LW_SCRIPT_WORDS)->end = get_last_item (self, LW_SCRIPT_PHRASES)->end =
    lw_rate_get_time (self->rate, end);
}

static void
add_speech (Rewording *self, const char *shape, gint64 first, gint64 end)
{
  while (first < end)
    {
      gint64 until;

      if (!self->is_open || peek_word (self) <= first)
        open_word (self, first);
      until = MIN (end, peek_word (self));
      add_phoneme (self, shape, first, until);
      first = until;
    }
}

/* Gives each phrase the text of its words, and the voice the text of its phrases. */
static void
join_texts (LwVoice *voice)
{
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < voice->script[LW_SCRIPT_PHRASES]->len; i++)
    {
      LwScriptItem *phrase = &g_array_index (voice->script[LW_SCRIPT_PHRASES], LwScriptItem, i);
      gsize start = g_string_append (all, i > 0 ? "\n" : "")->len;

      for (guint j = 0; j < phrase->n_children; j++)
        g_string_append_printf (
          all, "%s%s", j > 0 ? " " : "",
          lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, phrase->first_child + j)->text);
      phrase->text = g_strdup (all->str + start);
    }

  voice->text = g_string_free (all, FALSE);
}

/* A run of speech ends in a rest phoneme, since Papagayo-NG holds the last shape through gaps.
 * OpenFaceFX writes one word for the whole clip, rests and all. */
static LwVoice *
group_into_words (
  const LwVoice *source, LwRate rate, const char *placeholder, LwModel model, LwNotes *notes)
{
  Rewording self = { source, lw_voice_new (source->name, "rest"), rate, placeholder };
  guint n_words = source->script[LW_SCRIPT_WORDS]->len;

  for (guint i = 0; i < source->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (source, i);
      gint64 first = lw_rate_get_frame (rate, cue->start, LW_ROUND_NEAREST);
      gint64 end = lw_rate_get_frame (rate, cue->end, LW_ROUND_NEAREST);

      if (cue->shape != source->rest)
        {
          add_speech (&self, cue->shape, first, end);
        }
      else if (model == LW_MODEL_CLASSIC)
        {
          add_speech (&self, "rest", first, end);
        }
      else if (self.is_open)
        {
          add_phoneme (&self, "rest", first, first + 1);
          self.is_open = FALSE;
        }
    }

  if (n_words > 0)
    lw_notes_add (notes,
                  _ ("the words are fitted to the cues, with a phrase for each run of speech"));
  if (self.next_word < n_words)
    lw_notes_add (notes, _ ("words that begin after the last mouth shape are left out"));

  join_texts (self.voice);
  if (n_words == 0 && g_str_equal (placeholder, LW_OPENFACEFX_TEXT))
    lw_set_string (&self.voice->text, placeholder);

  self.voice->vocabulary = source->vocabulary;
  return self.voice;
}

gboolean
lw_papagayo_refine_needs (LwWriterNeeds *needs,
                          const LwDocument *document,
                          const LwSettings *settings,
                          GError **error)
{
  const char *id = lw_settings_get (settings, "vocabulary");

  needs->keeps_vocabulary = id == NULL && document->counts_frames;
  needs->vocabulary = id != NULL ? lw_vocabulary_from_id (id) : LW_VOCABULARY_PRESTON_BLAIR;
  return TRUE;
}

static void
add_voice (LwPapagayoProject *self,
           const LwWriting *writing,
           const LwVoice *voice,
           const char *placeholder)
{
  self->n_frames =
    MAX (self->n_frames,
         lw_rate_get_frame (self->rate, lw_voice_get_duration (voice), LW_ROUND_NEAREST));
  g_ptr_array_add (self->voices,
                   words_give_cues (voice, self->rate)
                     ? lw_voice_ref (voice)
                     : group_into_words (voice, self->rate, placeholder,
                                         writing->plan->shapes.model, writing->notes));
}

/* Papagayo looks for the sound beside the project, and must be given some name. */
static char *
dup_sound_name (const LwWriting *writing)
{
  g_autofree char *name = lw_writing_dup_sound_name (writing);

  return *name != '\0' ? g_steal_pointer (&name) : g_strconcat (writing->name, ".wav", NULL);
}

gboolean
lw_papagayo_project_init (LwPapagayoProject *self,
                          const LwWriting *writing,
                          const char *placeholder,
                          GError **error)
{
  const GPtrArray *voices = writing->track->voices;

  self->rate = writing->track->rate;
  self->sound = dup_sound_name (writing);
  self->voices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref);

  if (!lw_writing_check_frame_rate (writing, error))
    return FALSE;
  if (self->rate.numerator % self->rate.denominator != 0)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("Papagayo takes a whole frame rate from 1 to 120, not %g"),
                    lw_rate_get_fps (self->rate));

  lw_writing_note_cues_only (writing);
  for (guint i = 0; i < voices->len; i++)
    add_voice (self, writing, voices->pdata[i], placeholder);

  return TRUE;
}

void
lw_papagayo_project_clear (LwPapagayoProject *self)
{
  g_clear_pointer (&self->sound, g_free);
  g_clear_pointer (&self->voices, g_ptr_array_unref);
}
