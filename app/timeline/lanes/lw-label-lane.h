#pragma once

#include "timeline/lanes/lw-lane.h"

/* A thin lane of timed text, such as words or events. A label's index is its place in the order
 * in which the labels were added, which need not be that of time. */
#define LW_TYPE_LABEL_LANE (lw_label_lane_get_type ())
G_DECLARE_DERIVABLE_TYPE (LwLabelLane, lw_label_lane, LW, LABEL_LANE, LwLane)

struct _LwLabelLaneClass
{
  LwLaneClass parent_class;

  /* Optional. Asked of each label in view whenever the lane is drawn. */
  gboolean (*is_selected) (LwLabelLane *self, guint index);
};

typedef enum
{
  LW_LABEL_BLOCK,     /* its text stays inside it */
  LW_LABEL_PIN,       /* begins with a pin, and its text may run past its end */
  LW_LABEL_FIXED_PIN, /* the same, broken and faint, since it cannot be edited */
} LwLabelStyle;

/* Replaces the labels by those that are added between begin and end. */
void lw_label_lane_begin (LwLabelLane *self);
void lw_label_lane_add (LwLabelLane *self, LwRange range, const char *text, LwLabelStyle style);
void lw_label_lane_end (LwLabelLane *self);

typedef enum
{
  LW_LABEL_NOWHERE,
  LW_LABEL_START,
  LW_LABEL_INSIDE,
  LW_LABEL_END,
} LwLabelPart;

/* What the pointer would take hold of at @time. Sets @index unless that is nothing. */
LwLabelPart lw_label_lane_find (LwLabelLane *self, double time, guint *index);
