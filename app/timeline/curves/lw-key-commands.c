/* The edits and commands that work on the keys of the chosen curves. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "timeline/curves/lw-curve-selection-private.h"
#include "timeline/editor/lw-clipboard.h"

static LwClip *
get_clip (LwCurveSelection *self)
{
  return lw_editor_get_clip (lw_curve_selection_get_editor (self));
}

static LwViewport *
get_viewport (LwCurveSelection *self)
{
  return lw_editor_get_viewport (lw_curve_selection_get_editor (self));
}

static double
get_playhead (LwCurveSelection *self)
{
  return lw_editor_snap (lw_curve_selection_get_editor (self),
                         lw_viewport_get_playhead (get_viewport (self)));
}

static void
hint (LwCurveSelection *self, const char *text)
{
  lw_editor_hint (lw_curve_selection_get_editor (self), text);
}

/* Selects from the key nearest to the start of @range to the one nearest to its end. */
static void
select_nearest (LwCurveSelection *self, LwRange range)
{
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (self);

  if (curve != NULL)
    lw_curve_selection_set_keys (
      self, &(LwRange){ curve->times[lw_channel_find_nearest_key (curve, range.start)],
                        curve->times[lw_channel_find_nearest_key (curve, range.end)] });
}

void
lw_curve_selection_correct (LwCurveSelection *self, LwRange range, double amount)
{
  g_autoptr (LwDocument) corrected =
    _lw_curve_selection_correct_some (self, lw_clip_get_document (get_clip (self)),
                                      lw_curve_selection_get_holders (self), range, amount);

  if (corrected != NULL)
    lw_clip_edit (get_clip (self), corrected, _ ("Correct Curves"), NULL);
}

void
lw_curve_selection_add_keys (LwCurveSelection *self, double time, double value)
{
  lw_curve_selection_apply (self, &(LwCurveEdit){ LW_CURVE_ADD, { time, time }, value },
                            _ ("Add Key"));
  select_nearest (self, (LwRange){ time, time });
}

static gboolean
is_angle (LwCurveSelection *self, const char *name)
{
  const GPtrArray *lanes = lw_clip_get_lane_track (get_clip (self))->channels;
  int lane = lw_channel_array_find (lanes, name);

  return lane >= 0 && lw_channel_is_angle (lanes->pdata[lane]);
}

/* A lane raises its own keys. The graph raises all that are selected on the same axis. */
LwKeyMove
lw_curve_selection_begin_move (LwCurveSelection *self, const char *name, const LwChannel *curve)
{
  const char *const *holders = lw_curve_selection_get_holders (self);
  gboolean is_graphed = lw_curve_selection_is_graphed (self);
  g_autoptr (GStrvBuilder) raised = g_strv_builder_new ();

  for (const char *const *other = holders; *other != NULL && name != NULL; other++)
    {
      const char *edited = _lw_curve_selection_get_edited_name (self, *other);

      if (edited != NULL
          && (is_graphed ? is_angle (self, *other) == is_angle (self, name)
                         : g_str_equal (*other, name)))
        g_strv_builder_add (raised, edited);
    }

  return (LwKeyMove){
    .document = lw_document_ref (lw_clip_get_document (get_clip (self))),
    .curve = curve != NULL ? lw_channel_ref (curve) : NULL,
    .keys = *lw_curve_selection_get_keys (self),
    .holders = is_graphed ? g_strdupv ((char **) holders) : NULL,
    .raised = g_strv_builder_end (raised),
  };
}

void
lw_key_move_clear (LwKeyMove *self)
{
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->curve, lw_channel_unref);
  g_clear_pointer (&self->holders, g_strfreev);
  g_clear_pointer (&self->raised, g_strfreev);
}

static LwDocument *
raise_keys (LwCurveSelection *self, const LwKeyMove *move, double amount)
{
  const char *const *names = (const char *const *) move->raised;

  if (amount == 0)
    return NULL;
  if (move->curve == NULL)
    return _lw_curve_selection_correct_some (self, move->document, names, move->keys, amount);

  return _lw_curve_selection_edit_some (self, move->document, names,
                                        &(LwCurveEdit){ LW_CURVE_MOVE, move->keys, amount });
}

static LwRange
get_landing (const LwKeyMove *move, double shift)
{
  const LwChannel *curve = move->curve;
  LwKeySpan span = curve != NULL ? lw_channel_find_keys (curve, move->keys) : (LwKeySpan){ 0 };
  gsize count = span.end - span.first;
  gsize first;

  if (count == 0 || curve->keying != LW_KEYS_SAMPLED)
    return (LwRange){ move->keys.start + shift, move->keys.end + shift };

  first = lw_channel_find_nearest_key (curve, curve->times[span.first] + shift);
  first = MIN (first, curve->n_keys - count);
  return (LwRange){ curve->times[first], curve->times[first + count - 1] };
}

gboolean
lw_curve_selection_move_keys (
  LwCurveSelection *self, const LwKeyMove *move, double shift, double amount, const char *gesture)
{
  double allowed = CLAMP (shift, -move->keys.start, move->document->duration - move->keys.end);
  LwRange landing = get_landing (move, allowed);
  g_autoptr (LwDocument) raised = raise_keys (self, move, amount);
  g_autoptr (LwDocument) shifted =
    allowed == 0
      ? NULL
      : lw_curve_selection_edit (self, raised != NULL ? raised : move->document,
                                 &(LwCurveEdit){ LW_CURVE_MOVE, move->keys, 0, allowed });
  const LwDocument *moved = shifted != NULL ? shifted : raised;

  if (moved != NULL)
    lw_clip_edit (get_clip (self), moved,
                  lw_curve_selection_is_on_layer (self) ? _ ("Correct Curves") : _ ("Move Keys"),
                  gesture);
  lw_curve_selection_set_keys_of (self, landing, (const char *const *) move->holders);

  return moved != NULL;
}

static void
nudge (LwCurveSelection *self, int n_frames)
{
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (self);
  g_auto (LwKeyMove) move = lw_curve_selection_begin_move (self, NULL, curve);
  LwRate rate = curve->keying == LW_KEYS_SAMPLED ? move.document->rate
                                                 : lw_viewport_get_rate (get_viewport (self));

  lw_curve_selection_move_keys (self, &move, lw_rate_get_time (rate, n_frames), 0, "nudge-keys");
}

static LwRange
get_keys_or_loop (LwCurveSelection *self)
{
  const LwRange *keys = lw_curve_selection_get_keys (self);

  return keys != NULL ? *keys : lw_viewport_get_range (get_viewport (self));
}

/* The clipboard names curves as their lanes do. The exchange is the same in both directions. */
static LwChannel *
dup_renamed (LwCurveSelection *self, const LwChannel *curve)
{
  const char *name = lw_curve_selection_is_on_layer (self)
                       ? curve->name
                       : lw_curve_selection_get_source_name (self, curve->name);

  return name == curve->name ? lw_channel_ref (curve)
                             : lw_channel_new (name, curve->kind, curve->keying, curve->time_bytes,
                                               curve->value_bytes);
}

/* A baked lane can be copied too, as it shows. */
static void
copy (LwCurveSelection *self)
{
  GPtrArray *curves = lw_channel_array_new ();
  const GPtrArray *lanes = lw_clip_get_lane_track (get_clip (self))->channels;

  lw_clipboard_set_curves (curves, get_keys_or_loop (self));

  for (const char *const *name = lw_curve_selection_get_holders (self); *name != NULL; name++)
    {
      int lane = lw_channel_array_find (lanes, *name);
      g_autoptr (LwChannel) own = _lw_curve_selection_dup_keys (self, *name);

      if (own != NULL)
        g_ptr_array_add (curves, dup_renamed (self, own));
      else if (lane >= 0 && !lw_curve_selection_is_on_layer (self))
        g_ptr_array_add (curves, lw_channel_ref (lanes->pdata[lane]));
    }

  g_signal_emit_by_name (lw_curve_selection_get_editor (self), "selection-changed");
}

static void
paste (LwCurveSelection *self, const LwClipboard *clipboard)
{
  double start = get_playhead (self);
  g_autoptr (GPtrArray) curves = lw_channel_array_new ();
  LwCurveEdit edit = { LW_CURVE_PASTE, clipboard->range, 0, start - clipboard->range.start,
                       curves };
  g_autoptr (LwDocument) pasted = NULL;

  for (guint i = 0; i < clipboard->curves->len; i++)
    g_ptr_array_add (curves, dup_renamed (self, clipboard->curves->pdata[i]));

  pasted = lw_curve_selection_edit (self, lw_clip_get_document (get_clip (self)), &edit);
  if (pasted == NULL)
    {
      hint (self, _ ("The copied keys change none of the chosen curves here"));
      return;
    }

  lw_clip_edit (get_clip (self), pasted, _ ("Paste Keys"), NULL);
  if (clipboard->range.end + edit.shift > LW_MAX_SECONDS + LW_SAME_TIME)
    hint (self, _ ("What was pasted is cut off at the limit of 6 hours"));
  select_nearest (self, (LwRange){ start, clipboard->range.end + edit.shift });
}

static void
select_all (LwCurveSelection *self)
{
  LwRange range = lw_viewport_get_range (get_viewport (self));

  if (range.end <= range.start)
    range = (LwRange){ 0, lw_clip_get_document (get_clip (self))->duration };
  lw_curve_selection_set_keys_of (self, range, NULL);
}

/* With no keys selected, it starts from the playhead. */
static void
select_next (LwCurveSelection *self, int direction, gboolean extends)
{
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (self);
  const LwRange *keys = lw_curve_selection_get_keys (self);
  double playhead = lw_viewport_get_playhead (get_viewport (self));
  LwRange from = keys != NULL ? *keys : (LwRange){ playhead, playhead };
  LwKeySpan span = lw_channel_find_keys (curve, from);
  double time =
    curve->times[direction < 0 ? MAX (span.first, 1) - 1 : MIN (span.end, curve->n_keys - 1)];
  LwRange to = { time, time };

  if (extends && keys != NULL)
    to = (LwRange){ MIN (from.start, time), MAX (from.end, time) };

  lw_curve_selection_set_keys (self, &to);
  lw_editor_scrub (lw_curve_selection_get_editor (self), time);
  lw_viewport_reveal_playhead (get_viewport (self));
}

static void
delete_keys (LwCurveSelection *self)
{
  lw_curve_selection_apply (self, &(LwCurveEdit){ LW_CURVE_DELETE, get_keys_or_loop (self) },
                            _ ("Delete Keys"));
  lw_curve_selection_set_keys (self, NULL);
}

static gboolean
has_keys_to_edit (LwCurveSelection *self)
{
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (self);

  return curve != NULL;
}

void
_lw_curve_selection_run (LwCurveSelection *self, LwCommand command, int amount)
{
  if (command != LW_COMMAND_COPY && !lw_curve_selection_check (self))
    return;

  if (command == LW_COMMAND_COPY)
    copy (self);
  else if (command == LW_COMMAND_PASTE)
    paste (self, lw_clipboard_get ());
  else if (command == LW_COMMAND_DELETE)
    delete_keys (self);
  else if (command == LW_COMMAND_INSERT)
    lw_curve_selection_add_keys (self, get_playhead (self), NAN);
  else if (!has_keys_to_edit (self))
    hint (self, _ ("These curves have no corrections yet"));
  else if (command == LW_COMMAND_SELECT_ALL)
    select_all (self);
  else if (command == LW_COMMAND_SELECT_NEXT || command == LW_COMMAND_EXTEND)
    select_next (self, amount, command == LW_COMMAND_EXTEND);
  else if (lw_curve_selection_get_keys (self) == NULL)
    hint (self, _ ("Select a key first: click one, or press Ctrl+Right"));
  else if (command == LW_COMMAND_NUDGE)
    nudge (self, amount);
  else if (command == LW_COMMAND_CHANGE)
    g_signal_emit_by_name (self, "value-wanted");
}
