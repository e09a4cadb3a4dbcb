#pragma once

#include "timeline/cues/lw-cue-selection.h"
#include "timeline/lanes/lw-lane.h"

typedef enum
{
  LW_GRIP_BOUNDARY,
  LW_GRIP_STRETCH, /* an edge that takes the cues within the item along */
  LW_GRIP_RUN,
  LW_GRIP_SWEEP, /* selects what it passes over */
} LwGripKind;

/* The pointer's hold on a voice, which its lane of cues and its lane of words handle alike. Their
 * items are the cues or the words. Start from all zeros but the first three. */
typedef struct
{
  LwCueSelection *selection;
  guint index;
  gboolean stretches;

  LwGripKind kind;
  LwPointer start;
  LwRange item;
  double edge;
  LwHeldVoice *held; /* as it was at the press */
  LwRanges *ranges;  /* likewise */
} LwCueGrip;

/* Each takes the @item at the pointer. One that @is_blank is swept over rather than moved. */
const char *lw_cue_grip_get_cursor (const LwCueGrip *self, const LwPointer *pointer, LwRange item);
void lw_cue_grip_press (LwCueGrip *self, const LwPointer *pointer, LwRange item, gboolean is_blank);
void lw_cue_grip_drag (LwCueGrip *self, const LwPointer *pointer, LwRange item);
GMenuModel *lw_cue_grip_create_menu (LwCueGrip *self, const LwPointer *pointer, LwRange item);

/* Returns whether that ended a double click. */
gboolean lw_cue_grip_release (LwCueGrip *self, gboolean was_dragged);
void lw_cue_grip_clear (LwCueGrip *self);

/* Frames what is selected, in a lane of that @height. */
void lw_cue_grip_snapshot (const LwCueGrip *self, GtkSnapshot *snapshot, float height);
