#include "edit/lw-held-voice.h"

#include <math.h>

#include "edit/lw-cue-edit.h"
#include "edit/lw-script-edit.h"

/* A hold with no frames still rounds times to microseconds. */
#define SLACK (10 * LW_SAME_TIME)

double
lw_held_voice_round (const LwHeldVoice *self, double time, LwRounding rounding)
{
  return lw_rate_is_set (self->timing.grid.rate) && time > 0
           ? MAX (0, lw_grid_round (self->timing.grid, time, rounding))
           : time;
}

static double
round_down (double time, gconstpointer self)
{
  return lw_held_voice_round (self, time, LW_ROUND_DOWN);
}

LwHeldVoice *
lw_held_voice_new (const LwDocument *document, guint index)
{
  LwHeldVoice *self = g_rc_box_new0 (LwHeldVoice);

  self->source = lw_voice_ref (document->voices->pdata[index]);
  self->dropped = g_array_new (FALSE, FALSE, sizeof (LwCue));
  self->timing = lw_timing_from_recipe (document, document->recipe);
  self->rate = lw_rate_is_set (self->timing.grid.rate) ? self->timing.grid.rate : document->rate;
  lw_shape_map_init (&self->map, document->recipe, NULL);

  self->shown = lw_timing_apply_full (&self->timing, self->source, &self->map, self->dropped);
  if (self->shown != self->source && lw_rate_is_set (self->timing.grid.rate))
    lw_script_warp (self->shown, round_down, self);

  return self;
}

LwHeldVoice *
lw_held_voice_ref (const LwHeldVoice *self)
{
  return g_rc_box_acquire ((LwHeldVoice *) self);
}

static void
clear (gpointer data)
{
  LwHeldVoice *self = data;

  lw_voice_unref (self->source);
  lw_voice_unref (self->shown);
  g_array_unref (self->dropped);
  lw_shape_map_clear (&self->map);
}

void
lw_held_voice_unref (LwHeldVoice *self)
{
  g_rc_box_release_full (self, clear);
}

static gboolean
is_same_rate (LwRate a, LwRate b)
{
  return a.numerator == b.numerator && a.denominator == b.denominator;
}

static gboolean
is_mapped_otherwise (gpointer shape, gpointer viseme, gpointer other)
{
  gpointer found;

  return !g_hash_table_lookup_extended (other, shape, NULL, &found) || found != viseme;
}

static gboolean
has_same_map (const LwHeldVoice *self, const LwSettings *recipe)
{
  g_auto (LwShapeMap) map = { 0 };

  lw_shape_map_init (&map, recipe, NULL);
  return map.model == self->map.model
         && g_hash_table_size (map.own) == g_hash_table_size (self->map.own)
         && g_hash_table_foreach_remove (map.own, is_mapped_otherwise, self->map.own) == 0;
}

gboolean
lw_held_voice_is_current (const LwHeldVoice *self, const LwDocument *document, guint index)
{
  LwTiming timing = lw_timing_from_recipe (document, document->recipe);

  return self->source == document->voices->pdata[index]
         && is_same_rate (timing.grid.rate, self->timing.grid.rate)
         && (lw_rate_is_set (timing.grid.rate) || is_same_rate (document->rate, self->rate))
         && timing.grid.origin == self->timing.grid.origin
         && timing.min_hold == self->timing.min_hold && timing.fill_rests == self->timing.fill_rests
         && has_same_map (self, document->recipe);
}

/* Merging an edit */

/* Past the last cue is a rest that never ends. */
static LwCue
get_cue (const LwVoice *voice, guint index)
{
  return index < voice->cues->len ? *lw_voice_get_cue (voice, index)
                                  : (LwCue){ lw_voice_get_duration (voice), INFINITY, voice->rest };
}

/* The times at which the two show different shapes. */
static LwRanges *
compare (const LwVoice *a, const LwVoice *b)
{
  LwRanges *differences = lw_ranges_new ();

  for (guint i = 0, j = 0; i < a->cues->len || j < b->cues->len;)
    {
      LwCue ours = get_cue (a, i), theirs = get_cue (b, j);
      LwRange both = { MAX (ours.start, theirs.start), MIN (ours.end, theirs.end) };

      if (ours.shape != theirs.shape && both.end - both.start > SLACK)
        lw_ranges_add (differences, both);
      i += ours.end <= theirs.end;
      j += theirs.end <= ours.end;
    }

  return differences;
}

static void
add_new_locks (const LwHeldVoice *self, const LwVoice *edited, LwRanges *ranges)
{
  g_autoptr (LwRanges) locks = g_array_copy (edited->locks);

  for (guint i = 0; i < self->shown->locks->len; i++)
    lw_ranges_remove (locks, lw_ranges_get (self->shown->locks, i));
  for (guint i = 0; i < locks->len; i++)
    lw_ranges_add (
      ranges, (LwRange){ round_down (lw_ranges_get (locks, i).start, self),
                         lw_held_voice_round (self, lw_ranges_get (locks, i).end, LW_ROUND_UP) });
}

/* Adds the cues of @voice within @ranges to @taken, and @reach more on each side. */
static void
take_cues (LwRanges *taken, const LwVoice *voice, const LwRanges *ranges, guint reach)
{
  for (guint i = 0; i < ranges->len; i++)
    {
      guint first = lw_voice_find_cue (voice, lw_ranges_get (ranges, i).start + SLACK / 2);
      guint last = lw_voice_find_cue (voice, lw_ranges_get (ranges, i).end - SLACK / 2);

      lw_ranges_add (taken,
                     (LwRange){ get_cue (voice, first - MIN (first, reach)).start,
                                get_cue (voice, MIN (last + reach, voice->cues->len - 1)).end });
    }
}

/* The source's cues under those of @edited within @taken, with no words yet. */
static LwVoice *
splice (const LwHeldVoice *self, const LwVoice *edited, const LwRanges *taken)
{
  g_autoptr (LwVoice) wordless = lw_voice_new (edited->name, edited->rest);
  g_autoptr (LwVoice) base = lw_voice_new_like (edited);
  g_autoptr (GArray) cues = g_array_new (FALSE, FALSE, sizeof (LwCue));
  double end = lw_voice_get_duration (edited);

  lw_script_share (base, wordless);
  g_array_append_vals (base->cues, self->source->cues->data, self->source->cues->len);

  for (guint i = 0; i < taken->len; i++)
    {
      LwRange range = lw_ranges_get (taken, i);

      for (guint j = lw_voice_find_cue (edited, range.start + LW_SAME_TIME);
           j < edited->cues->len && get_cue (edited, j).start < range.end - LW_SAME_TIME; j++)
        {
          LwCue cue = get_cue (edited, j);

          cue.start = MAX (cue.start, range.start);
          cue.end = MIN (cue.end, range.end);

          /* The source may end part of a step later. */
          if (cue.end > end - LW_SAME_TIME)
            cue.end = MAX (end, lw_voice_get_duration (self->source));
          g_array_append_val (cues, cue);
        }
    }

  return lw_voice_overwrite (base, (const LwCue *) cues->data, cues->len);
}

/* An edge that the edit left alone goes back to where the source has it. */
static double
restore_edge (double edited, double shown, double source, const LwRanges *taken)
{
  return fabs (edited - shown) < SLACK && !lw_ranges_contain (taken, shown + SLACK) ? source
                                                                                    : edited;
}

/* The index of the shown item that @item was, from @from on, or -1. */
static int
find_origin (const LwHeldVoice *self, LwScriptLevel level, const LwScriptItem *item, guint from)
{
  for (guint i = from; i < self->shown->script[level]->len; i++)
    {
      const LwScriptItem *shown = lw_voice_get_script_item (self->shown, level, i);

      if (shown->start > item->end + SLACK)
        break;
      if (g_str_equal (shown->text, item->text)
          && (fabs (shown->start - item->start) < SLACK || fabs (shown->end - item->end) < SLACK))
        return (int) i;
    }

  return -1;
}

/* Adds item @index of @edited, and what it holds, to @script. @next is for each level the first
 * shown item that has not been met. */
static void
restore_item (const LwHeldVoice *self,
              const LwVoice *edited,
              const LwRanges *taken,
              LwScriptLevel level,
              guint index,
              guint *next,
              LwVoice *script)
{
  LwScriptItem item = *lw_voice_get_script_item (edited, level, index);
  int origin = find_origin (self, level, &item, next[level]);
  const LwScriptItem *source = NULL;

  if (origin >= 0)
    {
      const LwScriptItem *shown = lw_voice_get_script_item (self->shown, level, origin);

      source = lw_voice_get_script_item (self->source, level, origin);
      item.start = restore_edge (item.start, shown->start, source->start, taken);
      item.end = MAX (item.start, restore_edge (item.end, shown->end, source->end, taken));
      next[level] = origin + 1;
    }

  lw_script_add_copy (script, level, item);
  if (level == LW_SCRIPT_PHRASES)
    for (guint i = 0; i < item.n_children; i++)
      restore_item (self, edited, taken, LW_SCRIPT_WORDS, item.first_child + i, next, script);
  else
    lw_script_add_phonemes (script, source != NULL ? self->source : edited,
                            source != NULL ? source : &item);
}

static void
restore_words (const LwHeldVoice *self,
               const LwVoice *edited,
               const LwRanges *taken,
               LwVoice *merged)
{
  g_autoptr (LwVoice) script = lw_voice_new (edited->name, edited->rest);
  LwScriptLevel top =
    edited->script[LW_SCRIPT_PHRASES]->len > 0 ? LW_SCRIPT_PHRASES : LW_SCRIPT_WORDS;
  guint next[LW_N_SCRIPT_LEVELS] = { 0 };

  for (guint i = 0; i < edited->script[top]->len; i++)
    restore_item (self, edited, taken, top, i, next, script);

  lw_script_share (merged, edited->script[top]->len > 0 ? script : self->source);
  lw_script_refit (merged, merged->locks, NULL, NULL);
}

LwVoice *
lw_held_voice_merge (const LwHeldVoice *self, const LwVoice *edited)
{
  g_autoptr (LwVoice) wanted = NULL;
  g_autoptr (LwRanges) taken = NULL;

  if (!lw_timing_is_on (&self->timing) || edited->cues->len == 0)
    return lw_voice_ref (edited);

  /* What was pasted may be finer than the grid. */
  wanted = lw_timing_apply (&(LwTiming){ self->timing.grid }, edited, &self->map, NULL);
  taken = compare (self->shown, wanted);
  add_new_locks (self, wanted, taken);

  /* The hold weighs each cue against its neighbours, so an edit can shift them. Those are taken as
   * they were shown too, which locks them, until the hold gives just what is wanted. */
  for (guint reach = 0;; reach += 1 + reach / 2)
    {
      g_autoptr (LwVoice) merged = splice (self, wanted, taken);
      g_autoptr (LwVoice) held = lw_timing_apply (&self->timing, merged, &self->map, NULL);
      g_autoptr (LwRanges) shifted = compare (held, wanted);

      if (shifted->len == 0 || reach > 6 * wanted->cues->len)
        {
          restore_words (self, wanted, taken, merged);
          return g_steal_pointer (&merged);
        }

      take_cues (taken, wanted, shifted, reach / 3);
    }
}

/* Dropped cues */

const LwCue *
lw_held_voice_find_dropped (const LwHeldVoice *self, double time)
{
  const LwCue *nearest = NULL;

  for (guint i = 0; i < self->dropped->len; i++)
    {
      const LwCue *cue = &g_array_index (self->dropped, LwCue, i);

      if (nearest == NULL || fabs (cue->start - time) < fabs (nearest->start - time))
        nearest = cue;
    }

  return nearest;
}

LwCue
lw_held_voice_find_room (const LwHeldVoice *self, const LwCue *dropped)
{
  static const int shifts[] = { 0, 1, -1 };
  double step = lw_rate_get_time (self->rate, 1);
  LwCue home = { round_down (dropped->start, self), 0, dropped->shape };

  if (!lw_rate_is_set (self->timing.grid.rate))
    return *dropped;

  home.end = MAX (round_down (dropped->end, self), round_down (home.start + step, self));
  for (gsize i = 0; i < G_N_ELEMENTS (shifts); i++)
    {
      LwCue cue = { home.start + shifts[i] * step, home.end + shifts[i] * step, home.shape };
      LwCue under = get_cue (self->shown, lw_voice_find_cue (self->shown, cue.start + SLACK));

      if (cue.start >= 0 && cue.end < under.end + SLACK && under.shape != cue.shape
          && under.end - under.start > cue.end - cue.start + SLACK)
        return cue;
    }

  return home;
}
