/* The View menu. */

#include "page/lw-page-action.h"

#define ZOOM_STEP 1.6
#define HEIGHT_STEP 1.25

static void
activate_zoom_in (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_viewport_zoom_on_playhead (lw_clip_page_get_viewport (page), ZOOM_STEP);
}

static void
activate_zoom_out (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_viewport_zoom_on_playhead (lw_clip_page_get_viewport (page), 1 / ZOOM_STEP);
}

static void
activate_zoom_fit (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_viewport_fit (lw_clip_page_get_viewport (page));
}

/* The detail is 1 for taller, -1 for shorter, and 0 to start over. */
static void
activate_resize_lanes (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_timeline_resize_lanes (lw_clip_page_get_timeline (page), action->detail > 0   ? HEIGHT_STEP
                                                              : action->detail < 0 ? 1 / HEIGHT_STEP
                                                                                   : 0);
}

static void
activate_fold_curves (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_timeline_toggle_curves (lw_clip_page_get_timeline (page));
}

static void
activate_filter (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_timeline_focus_filter (lw_clip_page_get_timeline (page));
}

static void
activate_show_page (LwClipPage *page, const LwPageAction *action, GVariant *id)
{
  lw_clip_page_show_settings (page, g_variant_get_string (id, NULL));
}

const LwPageAction lw_view_actions[] = {
  { "zoom-in", activate_zoom_in },
  { "zoom-out", activate_zoom_out },
  { "zoom-fit", activate_zoom_fit },
  { "filter", activate_filter },
  { "show-page", activate_show_page, "s" },
  { "taller-lanes", activate_resize_lanes, .detail = 1 },
  { "shorter-lanes", activate_resize_lanes, .detail = -1 },
  { "reset-lanes", activate_resize_lanes },
  { "fold-curves", activate_fold_curves },
  { 0 },
};
