#include "edit/lw-carry-fixes.h"

#include "audio/transcript/lw-plain-word.h"
#include "edit/lw-sequence-diff.h"
#include "edit/lw-word-list.h"
#include "io/lw-span.h"
#include "model/lw-i18n.h"
#include "model/lw-search.h"

#define MAX_LISTED 100

/* Of cues that are on no frames. */
#define FINE_RATE LW_RATE (1000)

typedef struct
{
  const LwCarry *carry;
  GArray *before; /* of LwListedWord, none of which overlap */
  GArray *after;
  int *matches;
  double duration; /* of the new voices */
  GPtrArray *cues;
} Carrier;

static void
carrier_clear (Carrier *self)
{
  g_array_unref (self->before);
  g_array_unref (self->after);
  g_free (self->matches);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Carrier, carrier_clear)

/* A part of a fix that lies within one word or pause, and how it moves. */
typedef struct
{
  LwRange from;
  LwRange to;
  double margin; /* at each end, in which it moves with that end and is not scaled */
  LwRange room;  /* that it must stay within; empty if it cannot follow */
} Warp;

static GArray *
list_words (const GPtrArray *voices, LwRate rate)
{
  GArray *words = lw_word_list_new_named (voices);

  for (guint i = 0; i < words->len; i++)
    {
      LwListedWord *word = lw_word_list_get (words, i);

      word->range = lw_script_snap (word->range, rate);
      if (i > 0)
        word[-1].range.end = MIN (word[-1].range.end, word->range.start);
    }

  return words;
}

static GPtrArray *
list_plain_words (const GArray *words)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < words->len; i++)
    {
      g_autofree char *valid = g_utf8_make_valid (lw_word_list_get (words, i)->item->text, -1);
      g_autofree char *plain = lw_plain_word (valid);

      g_ptr_array_add (texts, lw_lower_case (plain));
    }

  return texts;
}

static Carrier
make_carrier (const LwCarry *carry, GPtrArray *cues)
{
  GArray *before = list_words (carry->before, (LwRate){ 0 });
  GArray *after = list_words (carry->after, carry->rate);
  g_autoptr (GPtrArray) old_texts = list_plain_words (before);
  g_autoptr (GPtrArray) new_texts = list_plain_words (after);

  return (Carrier){ carry,
                    before,
                    after,
                    lw_sequence_diff (old_texts, new_texts),
                    lw_voice_get_duration (carry->after->pdata[0]),
                    cues };
}

/* The pause before the word at @index, which may be one past the last. */
static LwRange
get_pause (const GArray *words, guint index, double duration)
{
  return (LwRange){ index > 0 ? lw_word_list_get (words, index - 1)->range.end : 0,
                    index < words->len ? lw_word_list_get (words, index)->range.start : duration };
}

/* The first word that ends after @time, or one past the last. */
static guint
find_word (const GArray *words, double time)
{
  return LW_ARRAY_SEARCH_AFTER (words, LwListedWord, range.end, time + LW_SAME_TIME);
}

static double
get_length (LwRange range)
{
  return range.end - range.start;
}

static Warp
make_shift (double seconds, LwRange room)
{
  return (Warp){ { 0, 1 }, { seconds, seconds + 1 }, 0, room };
}

static double
warp_time (const Warp *self, double time)
{
  LwRange from = { self->from.start + self->margin, self->from.end - self->margin };
  LwRange to = { self->to.start + self->margin, self->to.end - self->margin };
  double inner = CLAMP (time, from.start, from.end);

  time += to.start + (inner - from.start) * get_length (to) / get_length (from) - inner;
  return CLAMP (time, self->room.start, self->room.end);
}

static Warp
warp_word (const Carrier *self, guint index)
{
  LwRange to;

  if (self->matches[index] == LW_NO_MATCH)
    return make_shift (0, (LwRange){ 0 });

  to = lw_word_list_get (self->after, self->matches[index])->range;
  return (Warp){ lw_word_list_get (self->before, index)->range, to, 0, to };
}

/* For @part of the pause before the word at @index. It stretches between the same two words, or
 * else keeps its distance from the nearer one that is left. */
static Warp
warp_pause (const Carrier *self, guint index, LwRange part)
{
  LwRange from = get_pause (self->before, index, G_MAXDOUBLE), to;
  int previous = index > 0 ? self->matches[index - 1] : LW_NO_MATCH;
  int next = index < self->before->len ? self->matches[index] : LW_NO_MATCH;

  if (previous == LW_NO_MATCH && next == LW_NO_MATCH)
    return make_shift (0, (LwRange){ 0 });

  if (next == LW_NO_MATCH
      || (previous != LW_NO_MATCH && next != previous + 1
          && part.start - from.start < from.end - part.end))
    {
      to = get_pause (self->after, previous + 1, self->duration);
      return make_shift (to.start - from.start, to);
    }

  to = get_pause (self->after, next, self->duration);
  if (previous == LW_NO_MATCH || next != previous + 1)
    return make_shift (to.end - from.end, to);

  return (Warp){ from, to, MIN (get_length (from), get_length (to)) / 3, to };
}

static guint
find_voice (const GPtrArray *voices, const LwVoice *voice)
{
  guint index = 0;

  g_ptr_array_find ((GPtrArray *) voices, voice, &index);
  return index;
}

/* The voice that gets a fix that the voice at @index has during the old @word. Returns %FALSE if
 * the word was another's and is now its own, which outdates the fix. */
static gboolean
choose_voice (const Carrier *self, guint word, guint *index)
{
  const LwCarry *carry = self->carry;
  guint had, has;

  if (!carry->has_speakers || self->matches[word] == LW_NO_MATCH)
    return TRUE;

  had = find_voice (carry->before, lw_word_list_get (self->before, word)->voice);
  has = find_voice (carry->after, lw_word_list_get (self->after, self->matches[word])->voice);
  if (had != *index)
    return has != *index;

  *index = has;
  return TRUE;
}

/* Adds the cues of @voice within @part to the voice at @index, each at least a frame long. With no
 * @warp they keep their times. Returns whether there was room for any. */
static gboolean
add_cues (Carrier *self, const LwVoice *voice, LwRange part, const Warp *warp, guint index)
{
  LwRate rate = lw_rate_is_set (self->carry->rate) ? self->carry->rate : FINE_RATE;
  const LwVoice *target = self->carry->before->pdata[index];
  GArray *cues = self->cues->pdata[index];
  guint n_before = cues->len;
  gint64 done = 0;

  for (guint i = lw_voice_find_cue (voice, part.start + LW_SAME_TIME);
       i < voice->cues->len && lw_voice_get_cue (voice, i)->start < part.end - LW_SAME_TIME; i++)
    {
      const LwCue *old = lw_voice_get_cue (voice, i);
      LwCue cue = { MAX (old->start, part.start), MIN (old->end, part.end),
                    old->shape == voice->rest ? target->rest : old->shape };

      if (warp != NULL)
        {
          LwRange to = { warp_time (warp, cue.start), warp_time (warp, cue.end) };
          gint64 first = MAX (done, lw_rate_get_frame (rate, to.start, LW_ROUND_NEAREST));

          if (get_length (to) <= LW_SAME_TIME)
            continue;

          done = MAX (first + 1, lw_rate_get_frame (rate, to.end, LW_ROUND_NEAREST));
          cue = (LwCue){ lw_rate_get_time (rate, first), lw_rate_get_time (rate, done), cue.shape };
        }
      g_array_append_val (cues, cue);
    }

  return cues->len > n_before;
}

/* Where the old word at @index would be now: after the last one before it that is left. */
static double
find_new_place (const Carrier *self, guint index)
{
  int next = 0;

  while (index > 0 && self->matches[index - 1] == LW_NO_MATCH)
    index--;
  if (index > 0)
    next = self->matches[index - 1] + 1;

  return (guint) next < self->after->len ? lw_word_list_get (self->after, next)->range.start
                                         : lw_word_list_get (self->after, next - 1)->range.end;
}

static LwExcerpt
get_excerpt (const Carrier *self, guint index)
{
  return lw_span_excerpt (lw_span (lw_word_list_get (self->before, index)->item->text));
}

/* Returns whether all of @fix, of the voice at @index, could follow. */
static gboolean
carry_fix (Carrier *self, guint index, LwRange fix, LwNotes *notes)
{
  const LwVoice *voice = self->carry->before->pdata[index];
  gboolean moves = !self->carry->is_same_sound, has_followed = FALSE;
  guint first = find_word (self->before, fix.start), first_lost = first;
  g_auto (LwNameList) lost = { 0 };

  for (guint word = first; get_length (fix) > LW_SAME_TIME; word++)
    {
      LwRange part = { fix.start, MIN (fix.end, get_pause (self->before, word, fix.end).end) };
      guint target = index;
      Warp warp;

      if (get_length (part) > LW_SAME_TIME)
        {
          warp = warp_pause (self, word, part);
          has_followed |= add_cues (self, voice, part, moves ? &warp : NULL, index);
          fix.start = part.end;
        }
      if (word == self->before->len)
        break;

      part =
        (LwRange){ fix.start, MIN (fix.end, lw_word_list_get (self->before, word)->range.end) };
      if (get_length (part) <= LW_SAME_TIME)
        continue;

      warp = warp_word (self, word);
      fix.start = part.end;
      if (choose_voice (self, word, &target)
          && add_cues (self, voice, part, moves ? &warp : NULL, target))
        {
          has_followed = TRUE;
          continue;
        }

      first_lost = lost.count == 0 ? word : first_lost;
      lw_name_list_add (&lost, get_excerpt (self, word).text);
    }

  if (lost.count > 0)
    lw_notes_add_at (notes, find_new_place (self, first_lost), NULL,
                     _ ("the fix on %s, near %.2f s, is lost: the word is gone or changed"),
                     lw_name_list_finish (&lost), find_new_place (self, first_lost));
  else if (!has_followed && moves)
    lw_notes_add_at (notes, find_new_place (self, first), NULL,
                     _ ("the fix beside “%s”, near %.2f s, is lost: its pause is gone"),
                     get_excerpt (self, MIN (first, self->before->len - 1)).text,
                     find_new_place (self, first));

  return lost.count == 0 && (has_followed || !moves);
}

/* Where cues ran into each other, the later gives way, but still lasts a frame if it did. */
static void
put_in_order (GArray *cues, LwRate rate)
{
  g_array_sort (cues, lw_compare_doubles);

  for (guint i = 1; i < cues->len; i++)
    {
      LwCue *cue = &g_array_index (cues, LwCue, i);

      if (cue->start >= cue[-1].end - LW_SAME_TIME)
        continue;

      cue->start = cue[-1].end;
      cue->end = MAX (cue->end, cue->start);
      if (cue->shape != cue[-1].shape)
        cue->end = lw_script_snap ((LwRange){ cue->start, cue->end }, rate).end;
    }
}

static guint
carry_voice (Carrier *self, guint index, guint n_lost, LwNotes *notes)
{
  const LwVoice *voice = self->carry->before->pdata[index];
  gboolean has_words = self->before->len > 0 && self->after->len > 0;

  for (guint i = 0; voice->cues->len > 0 && i < voice->locks->len; i++)
    {
      LwRange fix = lw_ranges_get (voice->locks, i);
      LwNotes *list = n_lost < MAX_LISTED ? notes : NULL;

      fix.end = MIN (fix.end, lw_voice_get_duration (voice));
      if (get_length (fix) <= LW_SAME_TIME)
        continue;

      if (has_words)
        {
          n_lost += !carry_fix (self, index, fix, list);
          continue;
        }

      add_cues (self, voice, fix, NULL, index);
      if (self->carry->is_same_sound)
        continue;

      lw_notes_add_at (list, fix.start, NULL,
                       _ ("the fix at %.2f s has no words to follow, so it stays there; check it"),
                       fix.start);
      n_lost++;
    }

  return n_lost;
}

GPtrArray *
lw_carry_fixes (const LwCarry *self, guint *n_lost, LwNotes *notes)
{
  GPtrArray *cues = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_auto (Carrier) carrier = make_carrier (self, cues);

  for (guint i = 0; i < self->before->len; i++)
    g_ptr_array_add (cues, g_array_new (FALSE, FALSE, sizeof (LwCue)));

  for (guint i = 0; i < self->before->len; i++)
    *n_lost = carry_voice (&carrier, i, *n_lost, notes);
  if (*n_lost > MAX_LISTED)
    lw_notes_add (notes, _ ("in all, %u fixes could not follow"), *n_lost);

  for (guint i = 0; i < cues->len; i++)
    put_in_order (cues->pdata[i], self->rate);

  return cues;
}

void
lw_carry_times (const LwCarry *self, double *times, gsize n_times)
{
  g_auto (Carrier) carrier = make_carrier (self, NULL);

  for (gsize i = 0; i < n_times; i++)
    {
      guint index = find_word (carrier.before, times[i]);
      gboolean is_in_word = index < carrier.before->len
                            && lw_word_list_get (carrier.before, index)->range.start <= times[i];
      Warp warp = is_in_word ? warp_word (&carrier, index)
                             : warp_pause (&carrier, index, (LwRange){ times[i], times[i] });

      if (get_length (warp.room) > 0 && get_length (warp.from) > 0)
        times[i] = warp_time (&warp, times[i]);
    }
}
