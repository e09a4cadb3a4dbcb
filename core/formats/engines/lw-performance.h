#pragma once

#include "formats/engines/lw-engine.h"

/* A track as a 3D character plays it, for formats that have rotations but no events. */
typedef struct
{
  double length;
  GPtrArray *shapes; /* as lw_engine_name_channels() gives them; there may be none */
  GPtrArray *head;   /* as lw-turn.h describes; nullable */
  GPtrArray *gaze;   /* the same */
} LwPerformance;

#define LW_OPTION_HEAD_MOTION                                                                      \
  {                                                                                                \
    "head", N_ ("Head motion"), N_ ("Turn it off if another animation moves the head"),            \
      LW_OPTION_BOOLEAN, "true"                                                                    \
  }

/* Follows the "head" option, notes all that is left out, and fills in the summary but for its
 * keys. Fails if nothing would move. */
gboolean lw_performance_init (LwPerformance *self,
                              const LwWriting *writing,
                              gboolean with_gaze,
                              GError **error);
void lw_performance_clear (LwPerformance *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwPerformance, lw_performance_clear)
