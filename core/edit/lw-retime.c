#include "edit/lw-retime.h"

#include "edit/lw-cue-edit.h"
#include "edit/lw-frame-sum.h"
#include "edit/lw-script-edit.h"

/* Where each boundary of a cue or word goes. */
typedef struct
{
  const LwVoice *voice;
  LwRate rate;
  LwRange range;
  double delta;
  int side; /* of the range, if only its start (-1) or its end (1) moves by all of @delta */
  gsize n_marks;
  double *from;
  double *to;
  LwRange reach; /* nothing outside this moves */
} Warp;

static void
warp_clear (Warp *self)
{
  g_free (self->from);
  g_free (self->to);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Warp, warp_clear)

static void
gather_marks (Warp *self)
{
  const LwVoice *voice = self->voice;
  guint n_words = voice->script[LW_SCRIPT_WORDS]->len;
  double *marks = g_new (double, voice->cues->len + 2 * n_words + 3);
  gsize n = 0;

  marks[n++] = 0;
  marks[n++] = self->range.start;
  marks[n++] = self->range.end;
  for (guint i = 0; i < voice->cues->len; i++)
    marks[n++] = lw_voice_get_cue (voice, i)->end;
  for (guint i = 0; i < n_words; i++)
    {
      marks[n++] = MAX (0, lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i)->start);
      marks[n++] = MAX (0, lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i)->end);
    }

  qsort (marks, n, sizeof *marks, lw_compare_doubles);
  self->n_marks = 1;
  for (gsize i = 1; i < n; i++)
    if (marks[i] - marks[self->n_marks - 1] > LW_SAME_TIME)
      marks[self->n_marks++] = marks[i];

  self->from = marks;
  self->to = g_new (double, n);
}

static gboolean
is_in_range (const Warp *self, double time)
{
  return time > self->range.start - LW_SAME_TIME && time < self->range.end + LW_SAME_TIME;
}

/* The least that may be left between the mark at @index and the next. */
static double
get_least_gap (const Warp *self, gsize index)
{
  const LwVoice *voice = self->voice;
  double middle = (self->from[index] + self->from[index + 1]) / 2;

  if (middle > lw_voice_get_duration (voice)
      || lw_voice_get_cue (voice, lw_voice_find_cue (voice, middle))->shape == voice->rest)
    return 0;

  return MIN (self->from[index + 1] - self->from[index], lw_rate_get_time (self->rate, 1));
}

static gsize
find_mark (const Warp *self, double time)
{
  return lw_times_search (self->from, self->n_marks, time + LW_SAME_TIME);
}

/* How far a mark within the range moves: by whole frames, if the edge does. */
static double
get_shift (const Warp *self, double time)
{
  LwGrid frames = LW_GRID (self->rate);
  double shift;

  if (self->side == 0)
    return self->delta;

  shift = self->delta * (self->side > 0 ? time - self->range.start : self->range.end - time)
          / (self->range.end - self->range.start);
  return G_APPROX_VALUE (lw_grid_round (frames, self->delta, LW_ROUND_NEAREST), self->delta,
                         LW_SAME_TIME)
           ? lw_grid_round (frames, shift, LW_ROUND_NEAREST)
           : shift;
}

/* In a range that shrinks, the longer cues give up what the shortest cannot. */
static void
space_inner_marks (Warp *self)
{
  gsize first = find_mark (self, self->range.start);
  gsize last = find_mark (self, self->range.end);

  for (gsize i = first + 1; i < last; i++)
    self->to[i] = MAX (
      self->to[i], lw_rate_add_times (self->rate, self->to[i - 1], get_least_gap (self, i - 1)));
  for (gsize i = last; i-- > first + 1;)
    self->to[i] =
      MIN (self->to[i], lw_rate_add_times (self->rate, self->to[i + 1], -get_least_gap (self, i)));
}

static void
limit_shrinking (Warp *self)
{
  double length = self->range.end - self->range.start;
  double least = 0;

  for (gsize i = find_mark (self, self->range.start); i < find_mark (self, self->range.end); i++)
    least += get_least_gap (self, i);

  least = MIN (length, MAX (least, lw_rate_get_time (self->rate, 1)));
  self->delta = self->side * MAX (self->side * self->delta, least - length);
}

static void
place_marks (Warp *self)
{
  for (gsize i = 0; i < self->n_marks; i++)
    self->to[i] = is_in_range (self, self->from[i])
                    ? lw_rate_add_times (self->rate, self->from[i], get_shift (self, self->from[i]))
                    : self->from[i];
  if (self->side != 0)
    space_inner_marks (self);

  for (gsize i = 1; self->delta > 0 && i < self->n_marks; i++)
    if (self->to[i - 1] > self->from[i - 1] && !is_in_range (self, self->from[i]))
      self->to[i] = MAX (
        self->to[i], lw_rate_add_times (self->rate, self->to[i - 1], get_least_gap (self, i - 1)));

  for (gsize i = self->n_marks - 1; self->delta < 0 && i-- > 0;)
    if (self->to[i + 1] < self->from[i + 1] && !is_in_range (self, self->from[i]))
      self->to[i] = MIN (self->to[i],
                         lw_rate_add_times (self->rate, self->to[i + 1], -get_least_gap (self, i)));
}

static LwRange
find_reach (const Warp *self)
{
  gsize first = lw_times_search (self->from, self->n_marks, self->range.start);
  gsize last = lw_times_search (self->from, self->n_marks, self->range.end);

  for (gsize i = 0; i < self->n_marks; i++)
    if (self->to[i] != self->from[i])
      {
        first = MIN (first, i);
        last = MAX (last, i);
      }

  return (LwRange){ first > 0 ? self->from[first - 1] : -G_MAXDOUBLE,
                    last + 1 < self->n_marks ? self->from[last + 1] : G_MAXDOUBLE };
}

/* A time between two marks stays where it is unless they pass it. */
static double
warp_time (double time, gconstpointer data)
{
  const Warp *self = data;
  gsize i;

  if (time < -LW_SAME_TIME || time < self->reach.start || time > self->reach.end)
    return time;

  i = find_mark (self, time);
  g_assert (i < self->n_marks);
  if (time < self->from[i] + LW_SAME_TIME)
    return self->to[i] == self->from[i] ? time : self->to[i];
  if (is_in_range (self, time) && self->side == 0)
    return lw_rate_add_times (self->rate, time, self->delta);

  return CLAMP (time, self->to[i], i + 1 < self->n_marks ? self->to[i + 1] : G_MAXDOUBLE);
}

static LwRanges *
list_changes (const Warp *self)
{
  LwRanges *changed = lw_ranges_new ();

  for (gsize i = 0; i < self->n_marks; i++)
    if (self->to[i] != self->from[i])
      lw_ranges_add (
        changed, (LwRange){ MIN (self->from[i], self->to[i]), MAX (self->from[i], self->to[i]) });

  return changed;
}

static void
warp_ranges (const Warp *self, LwRanges *ranges)
{
  g_autoptr (LwRanges) old = g_array_copy (ranges);

  g_array_set_size (ranges, 0);
  for (guint i = 0; i < old->len; i++)
    lw_ranges_add (ranges, (LwRange){ warp_time (lw_ranges_get (old, i).start, self),
                                      warp_time (lw_ranges_get (old, i).end, self) });
}

/* A boundary belongs to the cues on both sides, but a rest there may be a long one. */
static void
lock_moved (const Warp *self, LwVoice *voice)
{
  LwRange moved = { warp_time (self->range.start, self), warp_time (self->range.end, self) };

  lw_voice_lock (voice, moved);
  for (int side = -1; moved.start == moved.end && voice->cues->len > 0 && side <= 1; side += 2)
    {
      const LwCue *cue =
        lw_voice_get_cue (voice, lw_voice_find_cue (voice, moved.start + side * LW_SAME_TIME));

      if (cue->shape != voice->rest)
        lw_voice_lock (voice, (LwRange){ cue->start, cue->end });
    }
}

static LwVoice *
retime (const LwVoice *self, LwRange range, int side, double *delta, LwRate rate, double limit)
{
  g_auto (Warp) warp = { self, rate, range, *delta, side };
  g_autoptr (LwRanges) changed = NULL;
  double duration = lw_voice_get_duration (self);
  LwVoice *voice = lw_voice_new_like (self);
  gsize last;

  gather_marks (&warp);
  last = warp.n_marks - 1;
  if (side != 0)
    limit_shrinking (&warp);
  place_marks (&warp);
  warp.delta -= MIN (0, warp.to[0]) + MAX (0, warp.to[last] - MAX (limit, warp.from[last]));
  place_marks (&warp);
  warp.reach = find_reach (&warp);

  for (guint i = 0; i < self->cues->len; i++)
    lw_voice_add_event (voice, warp_time (lw_voice_get_cue (self, i)->start, &warp),
                        lw_voice_get_cue (self, i)->shape);
  lw_voice_add_event (voice, warp_time (duration, &warp), self->rest);
  lw_voice_finish (voice, self->vocabulary, MAX (duration, warp_time (duration, &warp)));

  warp_ranges (&warp, voice->locks);
  warp_ranges (&warp, voice->doubts);
  lock_moved (&warp, voice);

  changed = list_changes (&warp);
  lw_script_refit (voice, changed, warp_time, &warp);

  *delta = warp.delta;
  return voice;
}

LwVoice *
lw_voice_move (const LwVoice *self, LwRange range, double *delta, LwRate rate, double limit)
{
  return retime (self, range, 0, delta, rate, limit);
}

LwVoice *
lw_voice_stretch (
  const LwVoice *self, LwRange range, int side, double *delta, LwRate rate, double limit)
{
  g_return_val_if_fail (range.start < range.end, NULL);

  return retime (self, range, side > 0 ? 1 : -1, delta, rate, limit);
}

LwVoice *
lw_voice_move_ranges (
  const LwVoice *self, const LwRanges *ranges, double *delta, LwRate rate, double limit)
{
  LwVoice *voice = lw_voice_ref (self);
  gboolean goes_later = *delta > 0;

  /* The foremost goes first: it makes room for the rest, and finds how far they all can go. */
  for (guint i = 0; i < ranges->len; i++)
    {
      g_autoptr (LwVoice) before = voice;

      voice = lw_voice_move (before, lw_ranges_get (ranges, goes_later ? ranges->len - 1 - i : i),
                             delta, rate, limit);
    }

  return voice;
}
