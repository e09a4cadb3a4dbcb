/* The Edit menu: the history, and commands for whatever holds the selection. */

#include "page/lw-page-action.h"

static LwEditable *
get_target (LwClipPage *page)
{
  return lw_editor_get_target (lw_clip_page_get_editor (page));
}

static void
activate_command (LwClipPage *page, const LwPageAction *action, GVariant *amount)
{
  lw_editable_run (get_target (page), action->detail,
                   amount != NULL ? g_variant_get_int32 (amount) : 0);
}

static gboolean
can_run (LwClipPage *page, const LwPageAction *action)
{
  return lw_editable_can_run (get_target (page), action->detail);
}

static void
activate_cut (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_editable_cut (get_target (page));
}

static gboolean
can_cut (LwClipPage *page, const LwPageAction *action)
{
  return lw_editable_can_run (get_target (page), LW_COMMAND_COPY)
         && lw_editable_can_run (get_target (page), LW_COMMAND_DELETE);
}

static void
activate_undo (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_clip_undo (lw_clip_page_get_clip (page));
}

static gboolean
can_undo (LwClipPage *page, const LwPageAction *action)
{
  return lw_history_get_undo_label (lw_clip_get_history (lw_clip_page_get_clip (page))) != NULL;
}

static void
activate_redo (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_clip_redo (lw_clip_page_get_clip (page));
}

static gboolean
can_redo (LwClipPage *page, const LwPageAction *action)
{
  return lw_history_get_redo_label (lw_clip_get_history (lw_clip_page_get_clip (page))) != NULL;
}

static void
activate_place_event (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_player_pause (lw_clip_page_get_player (page));
  lw_event_lane_place (lw_timeline_get_event_lane (lw_clip_page_get_timeline (page)));
}

const LwPageAction lw_edit_actions[] = {
  { "undo", activate_undo, NULL, can_undo },
  { "redo", activate_redo, NULL, can_redo },
  { "cut", activate_cut, NULL, can_cut },
  { "copy", activate_command, NULL, can_run, LW_COMMAND_COPY },
  { "paste", activate_command, NULL, can_run, LW_COMMAND_PASTE },
  { "delete", activate_command, NULL, can_run, LW_COMMAND_DELETE },
  { "insert", activate_command, NULL, can_run, LW_COMMAND_INSERT },
  { "change", activate_command, NULL, can_run, LW_COMMAND_CHANGE },
  { "nudge", activate_command, "i", can_run, LW_COMMAND_NUDGE },
  { "select-all", activate_command, NULL, can_run, LW_COMMAND_SELECT_ALL },
  { "select-next", activate_command, "i", can_run, LW_COMMAND_SELECT_NEXT },
  { "extend", activate_command, "i", can_run, LW_COMMAND_EXTEND },
  { "place-event", activate_place_event },
  { 0 },
};
