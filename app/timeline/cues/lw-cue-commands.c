/* The edits and commands that work on the selected cues. */

#include "bake/mouth/lw-shape-map.h"
#include "edit/lw-cue-clipboard.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-retime.h"
#include "edit/lw-retype.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "timeline/cues/lw-cue-selection-private.h"
#include "timeline/editor/lw-clipboard.h"

#define INSERTED_SECONDS 0.08
#define GESTURE_TAP "tap"

static const LwDocument *
get_document (LwCueSelection *self)
{
  return lw_clip_get_document (lw_editor_get_clip (self->editor));
}

static LwViewport *
get_viewport (LwCueSelection *self)
{
  return lw_editor_get_viewport (self->editor);
}

static const LwHeldVoice *
get_held (LwCueSelection *self)
{
  return lw_cue_selection_get_held (self, self->index);
}

/* Cues may be placed as far as the sound goes. */
static double
get_limit (LwCueSelection *self)
{
  LwRate rate = get_document (self)->rate;
  double end = MIN (lw_viewport_get_duration (get_viewport (self)), LW_MAX_SECONDS);

  return MAX (lw_voice_get_duration (self->voice),
              lw_held_voice_round (get_held (self),
                                   lw_grid_round (LW_GRID (rate), end, LW_ROUND_DOWN),
                                   LW_ROUND_DOWN));
}

/* Snapping gives the frame that the clock shows, which is never the later one. */
static double
get_playhead (LwCueSelection *self)
{
  double time = lw_viewport_get_playhead (get_viewport (self));
  double snapped = lw_editor_snap (self->editor, time);

  if (lw_rate_is_set (get_held (self)->timing.grid.rate))
    snapped = lw_held_voice_round (get_held (self), time, LW_ROUND_DOWN);
  else if (snapped > time + LW_SAME_TIME)
    snapped = lw_editor_snap (
      self->editor, snapped - lw_rate_get_time (lw_viewport_get_rate (get_viewport (self)), 1));

  return MIN (snapped, get_limit (self));
}

/* Past the voice's end is one long rest. */
static LwRange
get_cue_range (LwCueSelection *self, double time)
{
  const LwCue *cue;

  if (time >= lw_voice_get_duration (self->voice) || self->voice->cues->len == 0)
    return (LwRange){ lw_voice_get_duration (self->voice), get_limit (self) };

  cue = lw_voice_get_cue (self->voice, lw_voice_find_cue (self->voice, time));
  return (LwRange){ cue->start, cue->end };
}

static void
commit_move (LwCueSelection *self,
             const LwHeldVoice *held,
             LwVoice *voice,
             double delta,
             const char *label,
             const char *gesture)
{
  g_autoptr (LwVoice) taken = voice;

  /* Words may move within a cue, so only the distance says whether anything did. */
  if (ABS (delta) > LW_SAME_TIME)
    {
      _lw_cue_selection_store (self, lw_held_voice_merge (held, voice), label, gesture);
      return;
    }

  lw_clip_abandon (lw_editor_get_clip (self->editor), gesture);
  _lw_cue_selection_announce (self);
}

double
lw_cue_selection_move (LwCueSelection *self,
                       const LwHeldVoice *held,
                       const LwRanges *ranges,
                       double delta,
                       const char *gesture)
{
  LwVoice *moved = lw_voice_move_ranges (held->shown, ranges, &delta, held->rate, get_limit (self));
  LwRanges *after = lw_ranges_new ();

  for (guint i = 0; i < ranges->len; i++)
    lw_ranges_add (after, (LwRange){ lw_ranges_get (ranges, i).start + delta,
                                     lw_ranges_get (ranges, i).end + delta });

  commit_move (self, held, moved, delta, _ ("Move Cues"), gesture);
  _lw_cue_selection_reselect (self, after);
  _lw_cue_selection_announce (self);

  return delta;
}

double
lw_cue_selection_move_boundary (LwCueSelection *self,
                                const LwHeldVoice *held,
                                const LwRanges *ranges,
                                double time,
                                double target,
                                const char *gesture)
{
  LwRate rate = held->rate;
  double delta = target - time;
  LwVoice *moved =
    lw_voice_move (held->shown, (LwRange){ time, time }, &delta, rate, get_limit (self));
  LwRanges *after = lw_ranges_new ();

  for (guint i = 0; i < ranges->len; i++)
    {
      LwRange range = lw_ranges_get (ranges, i);

      if (G_APPROX_VALUE (range.start, time, LW_SAME_TIME))
        range =
          (LwRange){ time + delta, MAX (range.end, time + delta + lw_rate_get_time (rate, 1)) };
      else if (G_APPROX_VALUE (range.end, time, LW_SAME_TIME))
        range =
          (LwRange){ MIN (range.start, time + delta - lw_rate_get_time (rate, 1)), time + delta };
      else
        continue;
      lw_ranges_add (after, (LwRange){ MAX (range.start, 0), MIN (range.end, get_limit (self)) });
    }

  commit_move (self, held, moved, delta, _ ("Move Boundary"), gesture);
  _lw_cue_selection_reselect (self, after);
  _lw_cue_selection_announce (self);

  return delta;
}

double
lw_cue_selection_stretch (LwCueSelection *self,
                          const LwHeldVoice *held,
                          LwRange range,
                          int side,
                          double delta,
                          const char *gesture)
{
  LwVoice *stretched =
    lw_voice_stretch (held->shown, range, side, &delta, held->rate, get_limit (self));

  *(side > 0 ? &range.end : &range.start) += delta;
  commit_move (self, held, stretched, delta, _ ("Stretch Cues"), gesture);
  lw_cue_selection_select (self, self->index, range, LW_SELECT_ONLY);

  return delta;
}

void
lw_cue_selection_end_tap (LwCueSelection *self)
{
  LwCue last = self->tap;

  if (self->ended == NULL)
    return;

  _lw_cue_selection_store (self, g_steal_pointer (&self->ended), _ ("Tap Shape"), GESTURE_TAP);
  self->tap = last;
}

/* Carries the shape that was tapped at @time through the rest that follows it. */
static void
leave_open (LwCueSelection *self, double time)
{
  LwRange cue = get_cue_range (self, time + LW_SAME_TIME);
  LwRange open = { time, get_cue_range (self, cue.end + LW_SAME_TIME).end };
  g_autoptr (LwVoice) ended = lw_voice_ref (get_held (self)->source);

  if (open.end < cue.end + LW_SAME_TIME)
    return;

  _lw_cue_selection_commit (self, lw_voice_sustain (self->voice, open, FALSE), _ ("Tap Shape"),
                            GESTURE_TAP);
  if (get_held (self)->source != ended)
    self->ended = g_steal_pointer (&ended);
}

/* A tap and the repeats of its key are one step. */
static void
tap (LwCueSelection *self, const char *shape, gboolean is_held, gboolean is_playing)
{
  double time = get_playhead (self);
  g_autoptr (LwVoice) sustained = NULL;

  lw_cue_selection_end_tap (self);
  sustained = self->tap.shape != NULL && self->tap.start < time
                ? lw_voice_sustain (self->voice, (LwRange){ self->tap.start, time }, is_held)
                : lw_voice_ref (self->voice);

  if (!is_held)
    lw_clip_seal (lw_editor_get_clip (self->editor));
  g_array_set_size (self->ranges, 0);
  _lw_cue_selection_commit (
    self, lw_voice_tap (sustained, time, shape, get_held (self)->rate, get_limit (self)),
    _ ("Tap Shape"), GESTURE_TAP);
  if (is_playing && shape != self->voice->rest)
    leave_open (self, time);
  self->tap = (LwCue){ time, time, shape };
}

void
lw_cue_selection_set_shape (LwCueSelection *self, const char *shape, gboolean taps)
{
  if (taps || self->ranges->len == 0)
    tap (self, shape, FALSE, taps);
  else
    _lw_cue_selection_commit (self, lw_voice_fill (self->voice, self->ranges, shape),
                              _ ("Change Shape"), NULL);
}

void
lw_cue_selection_hold_shape (LwCueSelection *self, const char *shape)
{
  if (self->tap.shape == shape && get_playhead (self) > self->tap.start)
    tap (self, shape, TRUE, self->ended != NULL);
}

void
lw_cue_selection_retype (LwCueSelection *self, LwScriptLevel level, guint index, const char *text)
{
  const LwVoice *source = get_held (self)->source;
  g_autoptr (LwVoice) voice =
    lw_voice_retype (source, level, index, text, get_document (self)->rate);

  if (voice != NULL && !lw_voice_has_same_words (voice, source))
    _lw_cue_selection_store (self, g_steal_pointer (&voice), _ ("Rename Words"), NULL);
}

void
lw_cue_selection_restore (LwCueSelection *self, double time)
{
  const LwCue *dropped = lw_held_voice_find_dropped (get_held (self), time);
  LwCue cue;

  g_return_if_fail (dropped != NULL);

  cue = lw_held_voice_find_room (get_held (self), dropped);
  lw_cue_selection_select (self, self->index, (LwRange){ cue.start, cue.end }, LW_SELECT_ONLY);
  _lw_cue_selection_commit (self, lw_voice_overwrite (self->voice, &cue, 1), _ ("Restore Cue"),
                            NULL);
}

/* Locking keeps the cues as they are shown, and unlocking hands them to the hold again. */
void
lw_cue_selection_set_locked (LwCueSelection *self, gboolean is_locked)
{
  const LwHeldVoice *held = get_held (self);
  g_autoptr (LwVoice) voice =
    lw_voice_set_locked (is_locked ? held->shown : held->source, self->ranges, is_locked);

  _lw_cue_selection_store (self,
                           is_locked ? lw_held_voice_merge (held, voice) : g_steal_pointer (&voice),
                           is_locked ? _ ("Lock Cues") : _ ("Unlock Cues"), NULL);
}

static void
add_cue (LwCueSelection *self, LwRange range, const char *label)
{
  lw_cue_selection_select (self, self->index, range, LW_SELECT_ONLY);
  _lw_cue_selection_commit (
    self, lw_voice_fill (self->voice, self->ranges, lw_voice_pick_shape (self->voice, range)),
    label, NULL);
}

void
lw_cue_selection_split (LwCueSelection *self)
{
  double time = get_playhead (self);
  LwRange cue = get_cue_range (self, time + LW_SAME_TIME);

  if (time - cue.start > LW_SAME_TIME && cue.end - time > LW_SAME_TIME)
    add_cue (self, (LwRange){ time, cue.end }, _ ("Split Cue"));
  else
    lw_editor_hint (self->editor, _ ("Put the playhead inside a cue to split it"));
}

void
lw_cue_selection_merge (LwCueSelection *self)
{
  g_autoptr (LwRanges) tails = lw_ranges_new ();
  LwRange extent = lw_ranges_get_extent (self->ranges);

  if (extent.end < get_cue_range (self, extent.start + LW_SAME_TIME).end + LW_SAME_TIME)
    lw_ranges_add (self->ranges, get_cue_range (self, extent.end + LW_SAME_TIME));

  for (guint i = 0; i < self->ranges->len; i++)
    {
      LwRange range = lw_ranges_get (self->ranges, i);

      lw_ranges_add (
        tails, (LwRange){ MIN (get_cue_range (self, range.start + LW_SAME_TIME).end, range.end),
                          range.end });
    }

  _lw_cue_selection_commit (self, lw_voice_delete (self->voice, tails), _ ("Merge Cues"), NULL);
}

void
lw_cue_selection_trim (LwCueSelection *self, int side)
{
  LwRange extent = lw_ranges_get_extent (self->ranges);

  lw_cue_selection_move_boundary (self, get_held (self), self->ranges,
                                  side > 0 ? extent.end : extent.start, get_playhead (self), NULL);
}

static void
insert (LwCueSelection *self)
{
  LwRate rate = get_held (self)->rate;
  double length =
    lw_rate_get_time (rate, MAX (1, lw_rate_get_frame (rate, INSERTED_SECONDS, LW_ROUND_NEAREST)));
  double start = MAX (0, MIN (get_playhead (self), get_limit (self) - length));

  add_cue (self, (LwRange){ start, start + length }, _ ("Insert Cue"));
}

static void
paste (LwCueSelection *self)
{
  g_auto (LwShapeMap) map = { 0 };
  g_autoptr (LwVoice) copied = NULL;
  g_autoptr (GError) error = NULL;
  double start = get_playhead (self);
  double end = start + lw_voice_get_duration (lw_clipboard_get ()->cues);
  LwRate rate = get_document (self)->rate;
  double limit = lw_voice_get_paste_limit (rate);

  if (lw_clipboard_get ()->cues->vocabulary == self->voice->vocabulary
      || self->voice->vocabulary == LW_VOCABULARY_CUSTOM)
    copied = lw_voice_ref (lw_clipboard_get ()->cues);
  else if (lw_shape_map_init (&map, get_document (self)->recipe, &error))
    copied =
      lw_shape_map_translate (&map, lw_clipboard_get ()->cues, self->voice->vocabulary, &error);

  if (error != NULL)
    {
      lw_editor_hint (self->editor, error->message);
      return;
    }

  if (end > limit + LW_SAME_TIME)
    lw_editor_hint (self->editor, _ ("What was pasted is cut off at the limit of 6 hours"));
  lw_cue_selection_select (self, self->index, (LwRange){ start, MIN (end, limit) }, LW_SELECT_ONLY);
  _lw_cue_selection_commit (self, lw_voice_paste (self->voice, copied, start, rate),
                            _ ("Paste Cues"), NULL);
}

void
_lw_cue_selection_remove_cut (LwEditable *editable)
{
  LwCueSelection *self = LW_CUE_SELECTION (editable);
  LwVoice *voice = lw_voice_cut_ranges (self->voice, self->ranges);

  g_array_set_size (self->ranges, 0);
  _lw_cue_selection_commit (self, voice, _ ("Cut Cues"), NULL);
}

static void
select_all (LwCueSelection *self)
{
  LwRange loop = lw_viewport_get_range (get_viewport (self));
  LwRange range = { 0, lw_voice_get_duration (self->voice) };

  if (loop.start < loop.end)
    range = (LwRange){ get_cue_range (self, loop.start + LW_SAME_TIME).start,
                       get_cue_range (self, loop.end - LW_SAME_TIME).end };
  lw_cue_selection_select (self, self->index, range, LW_SELECT_ONLY);
}

static void
show_time (LwCueSelection *self, double time)
{
  lw_editor_scrub (self->editor, time);
  lw_viewport_reveal_playhead (get_viewport (self));
}

static void
select_next (LwCueSelection *self, int direction, LwSelectMode mode)
{
  double time = lw_viewport_get_playhead (get_viewport (self)) + LW_SAME_TIME;
  LwRange cue;

  if (self->ranges->len > 0)
    {
      LwRange extent = lw_ranges_get_extent (self->ranges);

      time = direction > 0 ? extent.end + LW_SAME_TIME : extent.start - LW_SAME_TIME;
      self->anchor = extent;
    }

  cue = get_cue_range (self, CLAMP (time, 0, lw_voice_get_duration (self->voice) - LW_SAME_TIME));
  lw_cue_selection_select (self, self->index, cue, mode);
  show_time (self, cue.start);
}

static void
nudge (LwCueSelection *self, int n_frames)
{
  const LwHeldVoice *held = get_held (self);
  LwRate rate = lw_rate_is_set (held->timing.grid.rate)
                  ? held->rate
                  : lw_viewport_get_rate (get_viewport (self));

  lw_cue_selection_move (self, held, self->ranges, lw_rate_get_time (rate, n_frames), NULL);
  show_time (self, lw_ranges_get_extent (self->ranges).start);
}

gboolean
_lw_cue_selection_can_run (LwEditable *editable, LwCommand command)
{
  LwCueSelection *self = LW_CUE_SELECTION (editable);

  if (self->voice == NULL)
    return FALSE;
  if (command == LW_COMMAND_PASTE)
    return lw_clipboard_get ()->cues != NULL;
  if (command == LW_COMMAND_COPY || command == LW_COMMAND_DELETE || command == LW_COMMAND_CHANGE
      || command == LW_COMMAND_NUDGE)
    return self->ranges->len > 0;

  return TRUE;
}

void
_lw_cue_selection_run (LwEditable *editable, LwCommand command, int amount)
{
  LwCueSelection *self = LW_CUE_SELECTION (editable);
  LwVoice *voice;

  switch (command)
    {
    case LW_COMMAND_COPY:
      lw_clipboard_set_cues (lw_voice_copy_ranges (self->voice, self->ranges));
      _lw_cue_selection_announce (self);
      break;
    case LW_COMMAND_PASTE:
      paste (self);
      break;
    case LW_COMMAND_DELETE:
      voice = lw_voice_delete (self->voice, self->ranges);
      g_array_set_size (self->ranges, 0);
      _lw_cue_selection_commit (self, voice, _ ("Delete Cues"), NULL);
      break;
    case LW_COMMAND_INSERT:
      insert (self);
      break;
    case LW_COMMAND_CHANGE:
      g_signal_emit_by_name (self, "shape-wanted");
      break;
    case LW_COMMAND_NUDGE:
      nudge (self, amount);
      break;
    case LW_COMMAND_SELECT_ALL:
      select_all (self);
      break;
    case LW_COMMAND_SELECT_NEXT:
    case LW_COMMAND_EXTEND:
      select_next (self, amount, command == LW_COMMAND_EXTEND ? LW_SELECT_EXTEND : LW_SELECT_ONLY);
      break;
    }
}
