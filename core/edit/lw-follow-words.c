#include "edit/lw-follow-words.h"

#include <math.h>

#include "audio/speech/lw-speaker-voices.h"
#include "bake/mouth/lw-timing.h"
#include "edit/lw-carry-fixes.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-splice-speech.h"
#include "edit/lw-voice-edit.h"
#include "model/lw-i18n.h"
#include "model/lw-speaker-name.h"
#include "model/lw-string.h"

/* The seconds by which a file's cues may miss the length of their sound. */
#define SAME_LENGTH 0.1

/* The seconds by which a phrase may seem longer when it is heard without its words. */
#define PHRASE_MARGIN 0.1

typedef struct
{
  LwDocument *document; /* that is being made */
  const LwFreshSpeech *fresh;
  LwRate rate;
  double duration; /* of the analysis */
  gboolean is_whole;

  /* The voices that change: their places in the document, and how they are and were heard. */
  GArray *places;
  GPtrArray *before;
  GPtrArray *after;
} Taking;

static void
taking_clear (Taking *self)
{
  g_clear_pointer (&self->document, lw_document_unref);
  g_array_unref (self->places);
  g_ptr_array_unref (self->before);
  g_ptr_array_unref (self->after);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Taking, taking_clear)

int
lw_document_find_speaker (const LwDocument *self, const char *name)
{
  for (guint i = 0; i < self->voices->len; i++)
    if (lw_speaker_names_match (((const LwVoice *) self->voices->pdata[i])->name, name))
      return (int) i;

  return -1;
}

static void
set_document (Taking *self, LwDocument *document)
{
  lw_document_unref (self->document);
  self->document = document;
}

static LwVoice *
make_silence (const LwVoice *like, double duration)
{
  LwVoice *voice = lw_voice_new (like->name, like->rest);

  lw_voice_finish (voice, like->vocabulary, duration);
  return voice;
}

static gboolean
is_replaced (const Taking *self, guint index)
{
  const GPtrArray *voices = self->document->voices;
  const LwVoice *voice = voices->pdata[index];

  if (self->fresh->index != LW_ALL_VOICES)
    return index == (guint) self->fresh->index;

  return voices->len == 1 || voice->script[LW_SCRIPT_WORDS]->len > 0
         || (!lw_voice_has_own_name (voice) && !lw_voice_speaks (voice));
}

/* The voice for @speaker, whom none is named after. It is one past the last if a new one is due. */
static guint
find_place (const Taking *self, const GPtrArray *speakers, const LwVoice *speaker)
{
  gboolean may_replace = self->is_whole || !lw_voice_has_own_name (speaker);

  for (guint i = 0; may_replace && i < speakers->len; i++)
    if (speakers->pdata[i] == NULL && is_replaced (self, i))
      return i;

  /* With no words anywhere, an analysis that names nobody can only be of the voice in use. */
  return self->fresh->voices->len == 1 && !lw_voice_has_own_name (speaker) && speakers->len > 0
           ? lw_document_get_active_index (self->document)
           : speakers->len;
}

static void
add_voice (Taking *self, const LwVoice *speaker)
{
  const GPtrArray *voices = self->document->voices;
  const LwVoice *like = voices->len > 0 ? voices->pdata[MAX (self->fresh->index, 0)] : speaker;
  double duration = lw_timing_get_end (&(LwTiming){ LW_GRID (self->rate) }, speaker);

  set_document (self, lw_document_with_voice_like (self->document, speaker->name, like, duration));
}

/* Returns, for each voice of the document, its fresh LwVoice or %NULL. Names and adds voices. */
static GPtrArray *
place_speakers (Taking *self)
{
  const GPtrArray *fresh = self->fresh->voices;
  g_autoptr (GPtrArray) unplaced = g_ptr_array_new ();
  GPtrArray *speakers = g_ptr_array_new ();

  g_ptr_array_set_size (speakers, (int) self->document->voices->len);
  for (guint i = 0; i < fresh->len; i++)
    {
      LwVoice *speaker = fresh->pdata[i];
      int index = fresh->len > 1 || lw_voice_has_own_name (speaker)
                    ? lw_document_find_speaker (self->document, speaker->name)
                    : -1;

      if (index >= 0 && speakers->pdata[index] == NULL)
        speakers->pdata[index] = speaker;
      else
        g_ptr_array_add (unplaced, speaker);
    }

  for (guint i = 0; i < unplaced->len; i++)
    {
      LwVoice *speaker = unplaced->pdata[i];
      guint index = find_place (self, speakers, speaker);

      if (index == speakers->len)
        {
          add_voice (self, speaker);
          g_ptr_array_add (speakers, NULL);
        }
      else if (lw_voice_has_own_name (speaker))
        set_document (self, lw_document_with_voice_name (self->document, index, speaker->name));
      speakers->pdata[index] = speaker;
    }

  return speakers;
}

/* @speaker in the shapes of @old, and on the document's frames. */
static LwVoice *
conform (
  const Taking *self, const LwVoice *speaker, const LwVoice *old, LwNotes *notes, GError **error)
{
  LwVocabulary vocabulary =
    old->vocabulary != LW_VOCABULARY_CUSTOM ? old->vocabulary : speaker->vocabulary;
  g_auto (LwShapeMap) map = { LW_MODEL_NATURAL, g_hash_table_new (NULL, NULL) };
  g_autoptr (LwVoice) translated = lw_shape_map_translate (&map, speaker, vocabulary, error);

  return translated != NULL
           ? lw_timing_apply (&(LwTiming){ LW_GRID (self->rate) }, translated, &map, notes)
           : NULL;
}

/* @heard, which it takes, without the speech that its words lack and a voice that stays has. */
static LwVoice *
leave_to_others (const Taking *self, const GPtrArray *speakers, LwVoice *heard)
{
  g_autoptr (LwVoice) whole = heard;
  g_autoptr (LwRanges) theirs = lw_ranges_new ();
  const GArray *words = heard->script[LW_SCRIPT_WORDS];

  for (guint i = 0; words->len > 0 && i < speakers->len; i++)
    {
      const LwVoice *other = self->document->voices->pdata[i];
      gboolean stays = speakers->pdata[i] == NULL && !is_replaced (self, i);

      for (guint j = 0; stays && j < other->script[LW_SCRIPT_PHRASES]->len; j++)
        {
          const LwScriptItem *phrase = lw_voice_get_script_item (other, LW_SCRIPT_PHRASES, j);

          lw_ranges_add (theirs, (LwRange){ MAX (phrase->start - PHRASE_MARGIN, 0),
                                            MIN (phrase->end + PHRASE_MARGIN, self->duration) });
        }
    }

  for (guint i = 0; i < words->len; i++)
    lw_ranges_remove (theirs, (LwRange){ g_array_index (words, LwScriptItem, i).start,
                                         g_array_index (words, LwScriptItem, i).end });

  return theirs->len > 0 ? lw_voice_fill (heard, theirs, heard->rest) : g_steal_pointer (&whole);
}

static gboolean
pair_voices (Taking *self, LwNotes *notes, GError **error)
{
  g_autoptr (GPtrArray) speakers = place_speakers (self);
  g_autoptr (LwVoice) silence = make_silence (self->fresh->voices->pdata[0], self->duration);

  for (guint i = 0; i < speakers->len; i++)
    {
      const LwVoice *old = self->document->voices->pdata[i];
      LwVoice *heard;

      if (speakers->pdata[i] == NULL && !is_replaced (self, i))
        continue;

      heard = conform (self, speakers->pdata[i] != NULL ? speakers->pdata[i] : silence, old, notes,
                       error);
      if (heard == NULL)
        return FALSE;

      g_array_append_val (self->places, i);
      g_ptr_array_add (self->before, lw_voice_ref (old));
      g_ptr_array_add (self->after, leave_to_others (self, speakers, heard));
    }

  return TRUE;
}

/* Cues that came from a file were made for this sound, if they last as long. */
static gboolean
is_same_sound (const Taking *self, const LwDocument *old)
{
  const char *digest = lw_document_get_kept (old, LW_KEPT_SOUND_DIGEST);

  if (digest != NULL && self->fresh->sound_digest != NULL)
    return g_str_equal (digest, self->fresh->sound_digest);

  return G_APPROX_VALUE (lw_voice_get_duration (self->before->pdata[0]), self->duration,
                         SAME_LENGTH);
}

/* A fix can go to another voice only in the same shapes. */
static gboolean
share_vocabulary (const GPtrArray *voices)
{
  for (guint i = 1; i < voices->len; i++)
    if (((const LwVoice *) voices->pdata[i])->vocabulary
        != ((const LwVoice *) voices->pdata[0])->vocabulary)
      return FALSE;

  return TRUE;
}

static gboolean
has_fixes (const GPtrArray *voices, LwRange range)
{
  for (guint i = 0; i < voices->len; i++)
    {
      const LwRanges *locks = ((const LwVoice *) voices->pdata[i])->locks;
      guint first = lw_ranges_search (locks, range.start);

      if (first < locks->len && lw_ranges_get (locks, first).start < range.end)
        return TRUE;
    }

  return FALSE;
}

/* Leaves each old voice with nothing but its fixes, where they now belong. */
static void
move_fixes (Taking *self, const LwCarry *carry, guint *n_lost, LwNotes *notes)
{
  g_autoptr (GPtrArray) fixes = lw_carry_fixes (carry, n_lost, notes);

  for (guint i = 0; i < fixes->len; i++)
    {
      const GArray *cues = fixes->pdata[i];
      g_autoptr (LwVoice) old = self->before->pdata[i];
      g_autoptr (LwVoice) silence = make_silence (
        old, lw_voice_get_duration (carry->is_same_sound ? old : self->after->pdata[i]));

      self->before->pdata[i] = lw_voice_overwrite (silence, (const LwCue *) cues->data, cues->len);
    }
}

/* A bump runs from a key of 0 to the next. Returns its largest key. */
static gsize
find_bump (const LwChannel *keys, gsize first, gsize *end)
{
  gsize peak = first;

  for (*end = first + 1; *end < keys->n_keys; ++*end)
    {
      if (keys->values[*end] == 0 && keys->values[*end - 1] == 0)
        break;
      if (fabsf (keys->values[*end]) > fabsf (keys->values[peak]))
        peak = *end;
    }

  return peak;
}

/* Each bump moves whole, by as many frames as its peak does. */
static LwChannel *
move_bumps (const LwChannel *keys, const LwCarry *carry, LwRate rate)
{
  g_autofree double *times = g_memdup2 (keys->times, keys->n_keys * sizeof (double));
  g_auto (LwKeyBuffer) moved = { 0 };

  lw_carry_times (carry, times, keys->n_keys);
  for (gsize first = 0, end; first < keys->n_keys; first = end)
    {
      gsize peak = find_bump (keys, first, &end);
      double shift =
        lw_grid_round (LW_GRID (rate), times[peak] - keys->times[peak], LW_ROUND_NEAREST);

      for (gsize i = first; i < end; i++)
        if (moved.n_keys == 0 || keys->values[i] != 0
            || keys->times[i] + shift > moved.times[moved.n_keys - 1] + LW_SAME_TIME)
          lw_key_buffer_add (&moved, MAX (keys->times[i] + shift, 0), keys->values[i]);
    }

  return lw_key_buffer_finish (&moved, keys->name, keys->kind, keys->keying);
}

/* Corrections follow their words, unless they may be of a capture or of a voice that stays. */
static void
move_corrections (LwDocument *document, const LwCarry *carry)
{
  g_autoptr (GPtrArray) old = NULL;

  if (document->corrections == NULL || document->channels->len > 0
      || carry->before->len < document->voices->len)
    return;

  old = document->corrections;
  document->corrections = lw_channel_array_new ();
  for (guint i = 0; i < old->len; i++)
    g_ptr_array_add (document->corrections, move_bumps (old->pdata[i], carry, document->rate));
}

static void
splice_voices (Taking *self)
{
  for (guint i = 0; i < self->places->len; i++)
    {
      gpointer *place = &self->document->voices->pdata[g_array_index (self->places, guint, i)];

      lw_voice_unref (*place);
      *place = lw_voice_splice_speech (self->before->pdata[i], self->after->pdata[i],
                                       self->fresh->range, self->rate);
    }
}

/* A document shrinks with its sound, unless it holds more than cues. */
static void
fit_duration (LwDocument *document, gboolean may_shrink)
{
  if (may_shrink && document->channels->len + document->events->len == 0
      && document->expression_clips->len == 0)
    document->duration = 0;

  for (guint i = 0; i < document->voices->len; i++)
    document->duration =
      MAX (document->duration, lw_voice_get_duration (document->voices->pdata[i]));
}

/* The digest must still tell a voice that was left with its fixes that the sound has changed. */
static void
keep_digest (const Taking *self)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  g_ptr_array_extend (others, self->document->voices, NULL, NULL);
  for (guint i = self->places->len; i-- > 0;)
    g_ptr_array_remove_index (others, g_array_index (self->places, guint, i));

  if (self->fresh->sound_digest != NULL
      && (lw_document_get_kept (self->document, LW_KEPT_SOUND_DIGEST) == NULL
          || !has_fixes (others, (LwRange){ 0, G_MAXDOUBLE })))
    lw_document_keep (self->document, LW_KEPT_SOUND_DIGEST, self->fresh->sound_digest);
}

LwDocument *
lw_document_take_speech (
  const LwDocument *self, const LwFreshSpeech *fresh, guint *n_lost, LwNotes *notes, GError **error)
{
  double duration = lw_voice_get_duration (fresh->voices->pdata[0]);
  g_auto (Taking) taking = {
    fresh->index == LW_ALL_VOICES
      ? lw_document_copy (self)
      : lw_document_with_voice (self, fresh->index, self->voices->pdata[fresh->index]),
    fresh,
    self->counts_frames ? self->rate : (LwRate){ 0 },
    duration,
    fresh->range.start <= 0 && fresh->range.end >= duration - LW_SAME_TIME,
    g_array_new (FALSE, FALSE, sizeof (guint)),
    g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref),
    g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref),
  };
  LwCarry carry = { taking.before, taking.after, taking.rate };
  guint n_left = 0;

  if (!pair_voices (&taking, notes, error))
    return NULL;

  carry.is_same_sound = !taking.is_whole || is_same_sound (&taking, self);
  carry.has_speakers =
    taking.is_whole && fresh->voices->len > 1 && share_vocabulary (taking.before);
  if (carry.is_same_sound && has_fixes (taking.before, fresh->range))
    lw_notes_add (notes, _ ("the cues that you edited or locked were left as they are"));
  if (!carry.is_same_sound)
    move_corrections (taking.document, &carry);
  if (!carry.is_same_sound || carry.has_speakers)
    move_fixes (&taking, &carry, &n_left, notes);

  splice_voices (&taking);
  fit_duration (taking.document, !carry.is_same_sound);
  if (taking.is_whole)
    keep_digest (&taking);
  if (n_lost != NULL)
    *n_lost = n_left;

  return g_steal_pointer (&taking.document);
}

LwDocument *
lw_document_follow_words (
  const LwDocument *self, const LwDocument *fresh, guint *n_lost, LwNotes *notes, GError **error)
{
  LwFreshSpeech speech = { fresh->voices,
                           lw_document_get_kept (fresh, LW_KEPT_SOUND_DIGEST),
                           { 0, MAX (self->duration, fresh->duration) },
                           LW_ALL_VOICES };
  LwDocument *document;

  g_return_val_if_fail (fresh->voices->len > 0, NULL);

  document = lw_document_take_speech (self, &speech, n_lost, notes, error);
  if (document == NULL)
    return NULL;

  if (g_strcmp0 (document->sound_path, fresh->sound_path) != 0)
    {
      g_clear_pointer (&document->sound_name, g_free);
      lw_set_string (&document->sound_path, fresh->sound_path);
    }
  document->sound_offset = fresh->sound_offset;
  lw_document_inherit_files (document, fresh);

  return document;
}
