#pragma once

#include "bake/curves/lw-smooth.h"
#include "model/lw-document.h"

/* Edits of curves. A sampled curve always keeps its frames, and only its values change, so an
 * edited capture still exports every row. No edit takes a weight further outside 0 to 1. */

typedef enum
{
  /* These work on keys, and the lines to their neighbours follow. */
  LW_CURVE_ADD,    /* a key of the amount at the range's start; NAN puts it on the curve */
  LW_CURVE_SET,    /* to the amount */
  LW_CURVE_MOVE,   /* up by the amount, and later by the shift, over any keys that are there */
  LW_CURVE_DELETE, /* a curve keeps one key at least; a sampled one is bridged */
  LW_CURVE_PASTE,  /* the keys that the clip has in the range, later by the shift */

  /* These leave every key and frame outside the range as it was, and add keys at its edges to do
   * so. A stepped curve has its old value again at the range's end. */
  LW_CURVE_SCALE,  /* by the amount */
  LW_CURVE_OFFSET, /* by the amount */
  LW_CURVE_SMOOTH, /* with a Gaussian whose sigma is the amount, in seconds */
  LW_CURVE_HOLD,   /* the value from just before the range */
  LW_CURVE_BRIDGE, /* a line from just before it to just after; a stepped curve holds */
  LW_CURVE_N_OPS,
} LwCurveOp;

typedef struct
{
  LwCurveOp op;
  LwRange range;         /* both ends included */
  double amount;         /* a value of an angle is in degrees */
  double shift;          /* in seconds */
  const GPtrArray *clip; /* of LwChannel: a lone one suits any curve, and others go by name */

  const LwSmoother *smoother; /* nullable; lw_document_edit_curves() makes one for the whole face */
  /* In seconds. A move of frames fades away over this on each side of them. Scaling and offsetting
   * ease in over it, inside the range, except at the clip's own ends and on a stepped curve. */
  double falloff;
} LwCurveEdit;

/* Returns @channel after @edit, in a clip of that @rate and @duration, or %NULL for no change. */
LwChannel *
lw_channel_edit (const LwChannel *channel, const LwCurveEdit *edit, LwRate rate, double duration);

/* The same for each curve in @names, which ends with %NULL, that lw_document_find_curve() finds.
 * Holding, bridging or smoothing all three of a pose's angles does so to its position too.
 * Pasting past the end lengthens the document, up to the limit. */
LwDocument *lw_document_edit_curves (const LwDocument *document,
                                     const char *const *names,
                                     const LwCurveEdit *edit);

/* The channel that changes when the curve @name is edited, or %NULL if it cannot be. A quaternion
 * is edited only as the head's yaw, pitch and roll, for which this is its first part. */
const LwChannel *lw_document_find_curve (const LwDocument *document, const char *name);

/* That curve as it is edited, or %NULL. */
LwChannel *lw_document_dup_curve (const LwDocument *document, const char *name);

/* What an amount of 1 is in the values of @channel. */
double lw_channel_get_edit_unit (const LwChannel *channel);
