#include "timeline/lw-key-commands.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "model/lw-i18n.h"

static LwSession *
get_session (LwCurveSelection *selection)
{
  return lw_editor_get_session (lw_curve_selection_get_editor (selection));
}

static LwViewport *
get_viewport (LwCurveSelection *selection)
{
  return lw_editor_get_viewport (lw_curve_selection_get_editor (selection));
}

static double
get_playhead (LwCurveSelection *selection)
{
  return lw_editor_snap (lw_curve_selection_get_editor (selection),
                         lw_viewport_get_playhead (get_viewport (selection)));
}

static void
hint (LwCurveSelection *selection, const char *text)
{
  lw_editor_hint (lw_curve_selection_get_editor (selection), text);
}

/* Selects from the key nearest to the start of @range to the one nearest to its end. */
static void
select_nearest (LwCurveSelection *selection, LwRange range)
{
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (selection);

  lw_curve_selection_set_keys (
    selection, &(LwRange){ curve->times[lw_channel_find_nearest_key (curve, range.start)],
                           curve->times[lw_channel_find_nearest_key (curve, range.end)] });
}

void
lw_keys_add (LwCurveSelection *selection, double time, double value)
{
  lw_curve_selection_apply (selection, &(LwCurveEdit){ LW_CURVE_ADD, { time, time }, value },
                            _ ("Add Key"));
  select_nearest (selection, (LwRange){ time, time });
}

static LwRange
get_landing (const LwKeyMove *move, double shift)
{
  const LwChannel *curve = move->curve;
  LwKeySpan span = lw_channel_find_keys (curve, move->keys);
  gsize count = span.end - span.first;
  gsize first;

  if (curve->keying != LW_KEYS_SAMPLED || count == 0)
    return (LwRange){ move->keys.start + shift, move->keys.end + shift };

  first = lw_channel_find_nearest_key (curve, curve->times[span.first] + shift);
  first = MIN (first, curve->n_keys - count);
  return (LwRange){ curve->times[first], curve->times[first + count - 1] };
}

gboolean
lw_keys_move (LwCurveSelection *selection,
              const LwKeyMove *move,
              double shift,
              double amount,
              const char *gesture)
{
  const char *const own[] = { move->curve->name, NULL };
  double allowed = CLAMP (shift, -move->keys.start, move->document->duration - move->keys.end);
  LwRange landing = get_landing (move, allowed);
  g_autoptr (LwDocument) raised = lw_document_edit_curves (
    move->document, own, &(LwCurveEdit){ LW_CURVE_MOVE, move->keys, amount });
  g_autoptr (LwDocument) shifted =
    allowed == 0
      ? NULL
      : lw_curve_selection_edit (selection, raised != NULL ? raised : move->document,
                                 &(LwCurveEdit){ LW_CURVE_MOVE, move->keys, 0, allowed });
  const LwDocument *moved = shifted != NULL ? shifted : raised;

  if (moved != NULL)
    lw_session_edit (get_session (selection), moved, _ ("Move Keys"), gesture);
  lw_curve_selection_set_keys (selection, &landing);

  return moved != NULL;
}

static void
nudge (LwCurveSelection *selection, int n_frames)
{
  g_autoptr (LwDocument) document =
    lw_document_ref (lw_session_get_document (get_session (selection)));
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (selection);
  LwRate rate = curve->keying == LW_KEYS_SAMPLED ? document->rate
                                                 : lw_viewport_get_rate (get_viewport (selection));

  lw_keys_move (selection,
                &(LwKeyMove){ document, curve, *lw_curve_selection_get_keys (selection) },
                lw_rate_get_time (rate, n_frames), 0, "nudge-keys");
}

static LwRange
get_keys_or_loop (LwCurveSelection *selection)
{
  const LwRange *keys = lw_curve_selection_get_keys (selection);

  return keys != NULL ? *keys : lw_viewport_get_range (get_viewport (selection));
}

/* A baked lane can be copied too, as it shows. */
static void
copy (LwCurveSelection *selection, LwKeyClipboard *clipboard)
{
  const LwDocument *document = lw_session_get_document (get_session (selection));
  const GPtrArray *lanes = lw_session_get_lane_track (get_session (selection))->channels;

  g_clear_pointer (&clipboard->curves, g_ptr_array_unref);
  *clipboard = (LwKeyClipboard){ lw_channel_array_new (), get_keys_or_loop (selection) };

  for (const char *const *name = lw_curve_selection_get_names (selection); *name != NULL; name++)
    {
      int lane = lw_channel_array_find (lanes, *name);

      if (lw_curve_selection_find_source (selection, *name) != NULL)
        g_ptr_array_add (clipboard->curves, lw_document_dup_curve (document, *name));
      else if (lane >= 0)
        g_ptr_array_add (clipboard->curves, lw_channel_ref (lanes->pdata[lane]));
    }

  g_signal_emit_by_name (lw_curve_selection_get_editor (selection), "selection-changed");
}

static void
paste (LwCurveSelection *selection, const LwKeyClipboard *clipboard)
{
  double start = get_playhead (selection);
  LwCurveEdit edit = { LW_CURVE_PASTE, clipboard->range, 0, start - clipboard->range.start,
                       clipboard->curves };
  g_autoptr (LwDocument) pasted =
    lw_curve_selection_edit (selection, lw_session_get_document (get_session (selection)), &edit);

  if (pasted == NULL)
    {
      hint (selection, _ ("The copied keys change none of the chosen curves here"));
      return;
    }

  lw_session_edit (get_session (selection), pasted, _ ("Paste Keys"), NULL);
  select_nearest (selection, (LwRange){ start, clipboard->range.end + edit.shift });
}

static void
select_all (LwCurveSelection *selection)
{
  LwRange range = lw_viewport_get_range (get_viewport (selection));

  if (range.end <= range.start)
    range = (LwRange){ 0, lw_session_get_document (get_session (selection))->duration };
  lw_curve_selection_set_keys (selection, &range);
}

/* With no keys selected, it starts from the playhead. */
static void
select_next (LwCurveSelection *selection, int direction, gboolean extends)
{
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (selection);
  const LwRange *keys = lw_curve_selection_get_keys (selection);
  double playhead = lw_viewport_get_playhead (get_viewport (selection));
  LwRange from = keys != NULL ? *keys : (LwRange){ playhead, playhead };
  LwKeySpan span = lw_channel_find_keys (curve, from);
  double time =
    curve->times[direction < 0 ? MAX (span.first, 1) - 1 : MIN (span.end, curve->n_keys - 1)];
  LwRange to = { time, time };

  if (extends && keys != NULL)
    to = (LwRange){ MIN (from.start, time), MAX (from.end, time) };

  lw_curve_selection_set_keys (selection, &to);
  lw_editor_scrub (lw_curve_selection_get_editor (selection), time);
  lw_viewport_reveal_playhead (get_viewport (selection));
}

static void
delete_keys (LwCurveSelection *selection)
{
  lw_curve_selection_apply (
    selection, &(LwCurveEdit){ LW_CURVE_DELETE, get_keys_or_loop (selection) }, _ ("Delete Keys"));
  lw_curve_selection_set_keys (selection, NULL);
}

void
lw_keys_run (LwCurveSelection *selection, LwKeyClipboard *clipboard, LwCommand command, int amount)
{
  if (command != LW_COMMAND_COPY && !lw_curve_selection_check (selection))
    return;

  if (command == LW_COMMAND_COPY)
    copy (selection, clipboard);
  else if (command == LW_COMMAND_PASTE)
    paste (selection, clipboard);
  else if (command == LW_COMMAND_DELETE)
    delete_keys (selection);
  else if (command == LW_COMMAND_INSERT)
    lw_keys_add (selection, get_playhead (selection), NAN);
  else if (command == LW_COMMAND_SELECT_ALL)
    select_all (selection);
  else if (command == LW_COMMAND_SELECT_NEXT || command == LW_COMMAND_EXTEND)
    select_next (selection, amount, command == LW_COMMAND_EXTEND);
  else if (lw_curve_selection_get_keys (selection) == NULL)
    hint (selection, _ ("Select a key first: click one, or press Ctrl+Right"));
  else if (command == LW_COMMAND_NUDGE)
    nudge (selection, amount);
  else if (command == LW_COMMAND_CHANGE)
    g_signal_emit_by_name (selection, "value-wanted");
}
