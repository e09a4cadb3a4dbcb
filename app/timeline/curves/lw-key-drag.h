#pragma once

#include "timeline/curves/lw-plot.h"

/* What a press took hold of. Only a key can also move in time. */
typedef enum
{
  LW_GRIP_KEY,
  LW_GRIP_FRAME,  /* a capture's line */
  LW_GRIP_RESULT, /* the line between the layer's keys, which gets a new one */
} LwKeyGrip;

/* A drag of the selected keys, in a curve's lane or in the graph editor. Start from all zeros. */
typedef struct
{
  LwLane *lane; /* which owns this */
  LwKeyMove move;
  LwKeyGrip grip;
  LwChannel *channel; /* of the curve that is held, as the press found it */
  LwValueAxis axis;
  LwPointer press;
  double time; /* of what is held */
  double value;
  gboolean wants_value; /* a release in place asks for one */

  gboolean has_moved;
  double shift;
  double change; /* in the curve's own unit */
} LwKeyDrag;

/* Takes hold of @plot at @time, which must be among the selected keys. */
void lw_key_drag_begin (LwKeyDrag *self,
                        LwLane *lane,
                        const LwPlot *plot,
                        const LwPointer *pointer,
                        double time,
                        LwKeyGrip grip);
void lw_key_drag_update (LwKeyDrag *self, const LwPointer *pointer);
void lw_key_drag_end (LwKeyDrag *self, gboolean was_dragged);
void lw_key_drag_clear (LwKeyDrag *self);

static inline gboolean
lw_key_drag_is_on (const LwKeyDrag *self)
{
  return self->move.document != NULL;
}

/* Draws the falloff, and a readout of the time, the value and the change, as the lane's overlay. */
void lw_key_drag_snapshot (const LwKeyDrag *self, GtkSnapshot *snapshot);
