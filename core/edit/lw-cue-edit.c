#include "edit/lw-cue-edit.h"

#include "edit/lw-script-edit.h"
#include "model/lw-rig.h"

/* About the longest that a sound of running speech is held. */
#define TAP_SECONDS 0.25

static const LwCue *
get_cue_at (const LwVoice *self, double time)
{
  return lw_voice_get_cue (self, lw_voice_find_cue (self, time));
}

static const char *
get_shape_at (const LwVoice *self, double time)
{
  return time >= 0 && time < lw_voice_get_duration (self) ? get_cue_at (self, time)->shape
                                                          : self->rest;
}

/* Adds what @source shows within @range to @voice, later by @delta. */
static void
add_events (LwVoice *voice, const LwVoice *source, LwRange range, double delta)
{
  if (range.end - range.start <= LW_SAME_TIME)
    return;

  lw_voice_add_event (voice, range.start + delta,
                      get_shape_at (source, range.start + LW_SAME_TIME));
  for (guint i = source->cues->len > 0 ? lw_voice_find_cue (source, range.start + LW_SAME_TIME) : 0;
       i < source->cues->len && lw_voice_get_cue (source, i)->end < range.end - LW_SAME_TIME; i++)
    {
      double end = lw_voice_get_cue (source, i)->end;

      if (end > range.start + LW_SAME_TIME)
        lw_voice_add_event (voice, end + delta,
                            i + 1 < source->cues->len ? lw_voice_get_cue (source, i + 1)->shape
                                                      : source->rest);
    }
}

void
lw_voice_lock (LwVoice *voice, LwRange range)
{
  lw_ranges_add (voice->locks, range);
  lw_ranges_remove (voice->doubts, range);
}

LwVoice *
lw_voice_set_locked (const LwVoice *self, const LwRanges *ranges, gboolean is_locked)
{
  LwVoice *voice = lw_voice_copy (self);

  for (guint i = 0; i < ranges->len; i++)
    if (is_locked)
      lw_voice_lock (voice, lw_ranges_get (ranges, i));
    else
      lw_ranges_remove (voice->locks, lw_ranges_get (ranges, i));

  return voice;
}

LwVoice *
lw_voice_overwrite (const LwVoice *self, const LwCue *cues, guint n_cues)
{
  g_autoptr (LwRanges) changed = lw_ranges_new ();
  LwVoice *voice = lw_voice_new_like (self);
  double duration = lw_voice_get_duration (self);
  double done = 0;

  for (guint i = 0; i < n_cues; i++)
    {
      if (cues[i].end - cues[i].start <= LW_SAME_TIME)
        continue;

      add_events (voice, self, (LwRange){ done, cues[i].start }, 0);
      lw_voice_add_event (voice, cues[i].start, cues[i].shape);
      lw_ranges_add (changed, (LwRange){ cues[i].start, cues[i].end });
      lw_voice_lock (voice, (LwRange){ cues[i].start, cues[i].end });
      done = cues[i].end;
    }

  add_events (voice, self, (LwRange){ done, duration }, 0);
  lw_voice_finish (voice, self->vocabulary, done > duration + LW_SAME_TIME ? done : duration);
  lw_script_refit (voice, changed, NULL, NULL);

  return voice;
}

/* With no @shape, each range takes the one before it. */
LwVoice *
lw_voice_fill (const LwVoice *self, const LwRanges *ranges, const char *shape)
{
  g_autofree LwCue *cues = g_new (LwCue, ranges->len);

  for (guint i = 0; i < ranges->len; i++)
    {
      LwRange range = lw_ranges_get (ranges, i);

      cues[i] = (LwCue){ range.start, range.end,
                         shape != NULL ? shape : get_shape_at (self, range.start - LW_SAME_TIME) };
    }

  return lw_voice_overwrite (self, cues, ranges->len);
}

LwVoice *
lw_voice_delete (const LwVoice *self, const LwRanges *ranges)
{
  return lw_voice_fill (self, ranges, NULL);
}

LwVoice *
lw_voice_tap (const LwVoice *self, double time, const char *shape, LwRate rate, double limit)
{
  double brief = lw_rate_get_time (rate, lw_rate_get_frame (rate, time + TAP_SECONDS, LW_ROUND_UP));
  LwCue tap = { time, time, shape };

  if (get_shape_at (self, time + LW_SAME_TIME) != self->rest)
    tap.end = get_cue_at (self, time + LW_SAME_TIME)->end;

  if (get_shape_at (self, tap.end + LW_SAME_TIME) == self->rest)
    {
      double rest_end = tap.end + LW_SAME_TIME < lw_voice_get_duration (self)
                          ? get_cue_at (self, tap.end + LW_SAME_TIME)->end
                          : limit;

      tap.end = MAX (tap.end, MIN (brief, rest_end));
    }

  return lw_voice_overwrite (self, &tap, 1);
}

LwVoice *
lw_voice_sustain (const LwVoice *self, LwRange range, gboolean is_held)
{
  LwCue cue = { range.start, range.end, get_shape_at (self, range.start + LW_SAME_TIME) };
  guint first = lw_voice_find_cue (self, range.start + LW_SAME_TIME);
  guint last = lw_voice_find_cue (self, range.end - LW_SAME_TIME);

  if (!is_held && last > first
      && (last > first + 1 || lw_voice_get_cue (self, last)->shape != self->rest))
    return lw_voice_ref (self);

  return lw_voice_overwrite (self, &cue, 1);
}

const char *
lw_voice_pick_shape (const LwVoice *self, LwRange range)
{
  static const LwViseme plainest[] = { LW_VISEME_SS, LW_VISEME_E, LW_VISEME_AA, LW_VISEME_O };
  g_autoptr (GPtrArray) shapes = lw_voice_list_shapes (self);

  for (guint i = 0; i < G_N_ELEMENTS (plainest) + shapes->len; i++)
    {
      const char *shape =
        i < G_N_ELEMENTS (plainest)
          ? lw_vocabulary_get_shape (self->vocabulary, plainest[i], LW_MODEL_NATURAL)
          : shapes->pdata[i - G_N_ELEMENTS (plainest)];

      if (shape != NULL && shape != get_shape_at (self, range.start - LW_SAME_TIME)
          && shape != get_shape_at (self, range.start + LW_SAME_TIME)
          && shape != get_shape_at (self, range.end + LW_SAME_TIME))
        return shape;
    }

  return self->rest;
}

LwVoice *
lw_voice_extract_cues (const LwVoice *self, const LwRanges *ranges)
{
  LwRange extent = lw_ranges_get_extent (ranges);
  LwVoice *part = lw_voice_new (self->name, self->rest);

  for (guint i = 0; i < ranges->len; i++)
    {
      add_events (part, self, lw_ranges_get (ranges, i), -extent.start);
      lw_voice_add_event (part, lw_ranges_get (ranges, i).end - extent.start, self->rest);
    }

  lw_voice_finish (part, self->vocabulary, extent.end - extent.start);
  return part;
}

static void
list_shape (GPtrArray *shapes, GHashTable *listed, const char *shape)
{
  if (shape != NULL && g_hash_table_add (listed, (gpointer) shape))
    g_ptr_array_add (shapes, (gpointer) shape);
}

GPtrArray *
lw_voice_list_shapes (const LwVoice *self)
{
  const LwRig *drawn =
    lw_rig_get_preset (lw_vocabulary_get_id (self->vocabulary), LW_MODEL_NATURAL);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GPtrArray *shapes = g_ptr_array_new ();

  list_shape (shapes, listed, self->rest);
  g_hash_table_add (
    listed, (gpointer) lw_vocabulary_get_shape (self->vocabulary, LW_VISEME_SIL, LW_MODEL_NATURAL));

  for (guint i = 0; drawn != NULL && i < drawn->targets->len; i++)
    list_shape (shapes, listed,
                lw_vocabulary_spell (self->vocabulary, lw_rig_get_target (drawn, i)->name));
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    list_shape (shapes, listed,
                lw_vocabulary_get_shape (self->vocabulary, viseme, LW_MODEL_NATURAL));

  /* No viseme is written as WQ, but every set of these drawings has one. */
  if (self->vocabulary == LW_VOCABULARY_PRESTON_BLAIR)
    list_shape (shapes, listed, g_intern_static_string ("WQ"));

  /* One phone for each viseme stands for the dozens that a phonetic voice uses. */
  for (guint i = 0; !lw_vocabulary_is_phonetic (self->vocabulary) && i < self->cues->len; i++)
    list_shape (shapes, listed, lw_voice_get_cue (self, i)->shape);

  return shapes;
}

gboolean
lw_voice_has_same_cues (const LwVoice *self, const LwVoice *other)
{
  if (self->cues->len != other->cues->len)
    return FALSE;

  for (guint i = 0; i < self->cues->len; i++)
    {
      const LwCue *ours = lw_voice_get_cue (self, i);
      const LwCue *theirs = lw_voice_get_cue (other, i);

      if (ours->shape != theirs->shape || !G_APPROX_VALUE (ours->end, theirs->end, LW_SAME_TIME))
        return FALSE;
    }

  return TRUE;
}

gboolean
lw_voice_has_same_words (const LwVoice *self, const LwVoice *other)
{
  guint n_words = self->script[LW_SCRIPT_WORDS]->len;

  if (n_words != other->script[LW_SCRIPT_WORDS]->len)
    return FALSE;

  for (guint i = 0; i < n_words; i++)
    if (!g_str_equal (lw_voice_get_script_item (self, LW_SCRIPT_WORDS, i)->text,
                      lw_voice_get_script_item (other, LW_SCRIPT_WORDS, i)->text))
      return FALSE;

  return TRUE;
}
