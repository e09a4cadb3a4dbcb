#pragma once

#include "preview/lw-mouths.h"
#include "timeline/editor/lw-editable.h"
#include "timeline/editor/lw-viewport.h"
#include "workspace/lw-clip.h"

/* What the lanes share in order to edit: the clip, the time axis, and which of them holds the
 * selection.
 *
 * Signal: "selection-changed" ().
 * Properties: "snaps", "falloff". */
#define LW_TYPE_EDITOR (lw_editor_get_type ())
G_DECLARE_FINAL_TYPE (LwEditor, lw_editor, LW, EDITOR, GObject)

/* The gesture of every edit that a drag on a lane makes. The timeline seals or abandons it. */
#define LW_GESTURE_DRAG "drag"

/* The widest falloff, in seconds. */
#define LW_MAX_FALLOFF 2.0

LwEditor *lw_editor_new (LwClip *clip, LwViewport *viewport);
LwClip *lw_editor_get_clip (LwEditor *self);
LwViewport *lw_editor_get_viewport (LwEditor *self);
LwMouths *lw_editor_get_mouths (LwEditor *self);

/* Gives @target the selection, which the one before loses. Called again whenever its selection
 * changes. No reference is kept. */
void lw_editor_set_target (LwEditor *self, LwEditable *target);
LwEditable *lw_editor_get_target (LwEditor *self);

/* The nearest frame's time if edits snap to frames, or else @time. */
double lw_editor_snap (LwEditor *self, double time);

/* The seconds over which an edit of a curve fades into what lies around it. */
double lw_editor_get_falloff (LwEditor *self);

/* Makes that one step wider, or narrower if @direction is negative. */
void lw_editor_step_falloff (LwEditor *self, int direction);

/* Moves the playhead to @time, and sounds what is there. */
void lw_editor_scrub (LwEditor *self, double time);

/* Shows plain @text for a moment. */
void lw_editor_hint (LwEditor *self, const char *text);
