#pragma once

#include "model/lw-arkit.h"
#include "model/lw-time.h"

typedef enum
{
  LW_MARK_BLINK_CLOSED,
  LW_MARK_LIPS_SEALED,
  LW_MARK_SPIKE_REMOVED,
  LW_MARK_FACE_LOST, /* the take has no frames there; marked with Repair off too */
  LW_N_MARK_KINDS,
} LwMarkKind;

/* A place in a track that the user may want to check. An array of them is in order of their starts,
 * and they may overlap. A bake of a range has only those near it, and a cut track has none. */
typedef struct
{
  LwRange range;
  double time; /* the frame to look at, such as the one on which the lids meet */
  LwMarkKind kind;
  LwArkit unit; /* of a spike in just one of ARKit's curves; otherwise %LW_ARKIT_NONE */
} LwMark;

GArray *lw_marks_new (void);
void lw_marks_add (GArray *marks, LwMarkKind kind, LwRange range, double time);
void lw_marks_sort (GArray *marks);

/* @marks is nullable. */
guint lw_marks_count (const GArray *marks, LwMarkKind kind);

static inline const LwMark *
lw_marks_get (const GArray *marks, guint index)
{
  return &g_array_index (marks, LwMark, index);
}

/* Translated: "Blink closed". */
const char *lw_mark_kind_get_label (LwMarkKind kind);

/* The same with any detail: "Spike removed from jawOpen". */
char *lw_mark_describe (const LwMark *self);
