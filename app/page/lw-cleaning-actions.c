/* The correction layer as a whole, and Repair's marks. */

#include <math.h>

#include "edit/lw-correction-edit.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "workspace/lw-clip-edits.h"

static gboolean
is_muted (LwClipPage *page)
{
  return !lw_settings_get_boolean (lw_clip_page_get_document (page)->recipe, "corrections");
}

static void
activate_seal (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwClip *clip = lw_clip_page_get_clip (page);
  LwPlanAssets assets = { lw_clip_get_sound (clip), lw_clip_get_character (clip) };
  g_autoptr (GError) error = NULL;
  g_autoptr (LwDocument) sealed = lw_document_seal_lips (lw_clip_get_document (clip), &assets,
                                                         lw_clip_page_get_playhead (page), &error);

  if (sealed != NULL)
    lw_clip_edit (clip, sealed, _ ("Seal the Lips"), NULL);
  else
    lw_clip_page_hint (page, error != NULL ? error->message : _ ("The lips are already together"));
}

static void
activate_clear (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwRange range = lw_viewport_get_range (lw_clip_page_get_viewport (page));
  g_autoptr (LwDocument) cleared = lw_document_clear_corrections (
    lw_clip_page_get_document (page), NULL, range.start < range.end ? &range : NULL);

  if (cleared != NULL)
    lw_clip_edit (lw_clip_page_get_clip (page), cleared, _ ("Clear Corrections"), NULL);
  else
    lw_clip_page_hint (page, _ ("The loop range has no corrections"));
}

static void
activate_mute (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_clip_set_recipe (lw_clip_page_get_clip (page), "corrections", action->detail ? "false" : NULL);
}

static LwMarkLane *
get_mark_lane (LwClipPage *page)
{
  return lw_timeline_get_mark_lane (lw_clip_page_get_timeline (page));
}

static void
activate_step_mark (LwClipPage *page, const LwPageAction *action, GVariant *direction)
{
  double time = lw_mark_lane_find_next (get_mark_lane (page), lw_clip_page_get_playhead (page),
                                        g_variant_get_int32 (direction));

  if (isnan (time))
    {
      lw_clip_page_hint (page, _ ("There are no more marks that way"));
      return;
    }

  lw_editor_scrub (lw_clip_page_get_editor (page), time);
  lw_viewport_reveal_playhead (lw_clip_page_get_viewport (page));
}

static gboolean
has_corrections (LwClipPage *page, const LwPageAction *action)
{
  return lw_document_has_corrections (lw_clip_page_get_document (page));
}

static gboolean
can_switch (LwClipPage *page, const LwPageAction *action)
{
  return action->detail ? !is_muted (page) && has_corrections (page, action) : is_muted (page);
}

static gboolean
has_marks (LwClipPage *page, const LwPageAction *action)
{
  return lw_mark_lane_has_marks (get_mark_lane (page));
}

const LwPageAction lw_cleaning_actions[] = {
  { "seal-lips", activate_seal, NULL, lw_page_has_track },
  { "clear-corrections", activate_clear, NULL, has_corrections },
  { "mute-corrections", activate_mute, NULL, can_switch, TRUE },
  { "unmute-corrections", activate_mute, NULL, can_switch, FALSE },
  { "step-mark", activate_step_mark, "i", has_marks },
  { 0 },
};
