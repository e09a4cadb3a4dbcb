#pragma once

#include <adwaita.h>

#include "inspector/lw-inspector.h"
#include "playback/lw-player.h"
#include "preview/lw-preview.h"
#include "timeline/lw-timeline.h"

/* One clip's stage, settings and timeline, with its selections.
 *
 * Signal: "changed" (), when other actions may suit it. */
#define LW_TYPE_CLIP_PAGE (lw_clip_page_get_type ())
G_DECLARE_FINAL_TYPE (LwClipPage, lw_clip_page, LW, CLIP_PAGE, GtkBox)

LwClipPage *lw_clip_page_new (LwWorkspace *workspace, LwClip *clip, LwPlayer *player);

/* The window's playback controls go with the page that is in view. Nullable. */
void lw_clip_page_set_transport (LwClipPage *self, GtkWidget *transport);

/* So does the list of lines, at the left of the stage. Nullable. */
void lw_clip_page_set_sidebar (LwClipPage *self, GtkWidget *sidebar);

/* @id is as for lw_inspector_show_page(). */
void lw_clip_page_show_settings (LwClipPage *self, const char *id);

/* Shows plain @text for a moment. */
void lw_clip_page_hint (LwClipPage *self, const char *text);

/* A file beside which choosers start, or %NULL. */
const char *lw_clip_page_get_nearby_file (LwClipPage *self);

LwWorkspace *lw_clip_page_get_workspace (LwClipPage *self);
LwClip *lw_clip_page_get_clip (LwClipPage *self);
LwDocument *lw_clip_page_get_document (LwClipPage *self);
LwPlayer *lw_clip_page_get_player (LwClipPage *self);
GtkWindow *lw_clip_page_get_window (LwClipPage *self);
LwPreview *lw_clip_page_get_preview (LwClipPage *self);
LwInspector *lw_clip_page_get_inspector (LwClipPage *self);
LwTimeline *lw_clip_page_get_timeline (LwClipPage *self);
LwEditor *lw_clip_page_get_editor (LwClipPage *self);
LwViewport *lw_clip_page_get_viewport (LwClipPage *self);
double lw_clip_page_get_playhead (LwClipPage *self);
