#pragma once

#include "timeline/cues/lw-shape-bar.h"
#include "timeline/graph/lw-graph.h"
#include "timeline/items/lw-event-lane.h"
#include "timeline/items/lw-expression-clip-lane.h"
#include "timeline/lanes/lw-mark-lane.h"
#include "workspace/lw-clip.h"

/* A clip's lanes on one time axis, under the playhead and the loop range. */
#define LW_TYPE_TIMELINE (lw_timeline_get_type ())
G_DECLARE_FINAL_TYPE (LwTimeline, lw_timeline, LW, TIMELINE, GtkWidget)

LwTimeline *lw_timeline_new (LwClip *clip);
LwViewport *lw_timeline_get_viewport (LwTimeline *self);
LwEditor *lw_timeline_get_editor (LwTimeline *self);
LwCueSelection *lw_timeline_get_cue_selection (LwTimeline *self);
LwExpressionClipLane *lw_timeline_get_expression_clip_lane (LwTimeline *self);
LwEventLane *lw_timeline_get_event_lane (LwTimeline *self);
LwMarkLane *lw_timeline_get_mark_lane (LwTimeline *self);
LwShapeBar *lw_timeline_get_shape_bar (LwTimeline *self);
void lw_timeline_focus_lanes (LwTimeline *self);
void lw_timeline_set_shows_idle (LwTimeline *self, gboolean shows_idle);
void lw_timeline_focus_filter (LwTimeline *self);

/* Folds or unfolds all the curves. Until then, with no capture, they are folded for drawn mouths
 * and where several voices need the room. */
void lw_timeline_toggle_curves (LwTimeline *self);

/* The graph editor takes the place of every lane below the sound. It is %NULL while it does not. */
void lw_timeline_show_graph (LwTimeline *self, gboolean shows_graph);
LwGraph *lw_timeline_get_graph (LwTimeline *self);

/* Scales the height of the lanes that are like the focused one, or else of the sound, cues and
 * curves. A @factor of 0 leaves it to the layout again. The graph editor zooms or fits its values
 * instead. */
void lw_timeline_resize_lanes (LwTimeline *self, double factor);
