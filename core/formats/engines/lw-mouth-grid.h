#pragma once

#include "model/lw-track.h"

/* For formats whose keys lie on whole frames. The lips can shut and part again between two frames,
 * so the frame nearest such a closure shows the mouth as it was at that instant. */
typedef struct
{
  LwRate rate;
  gsize n_frames;
  GBytes *frame_times;
  double *mouth_times; /* the instant that each frame shows */
  guint n_closures;    /* the frames that show another instant than their own */
  const LwRig *rig;
} LwMouthGrid;

/* Borrows the rig of @track. */
void lw_mouth_grid_init (LwMouthGrid *self, const LwTrack *track, LwRate rate);
void lw_mouth_grid_clear (LwMouthGrid *self);

/* One of the track's weights, with keys on just the frames that it needs. */
LwChannel *lw_mouth_grid_sample (const LwMouthGrid *self, const LwChannel *channel);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwMouthGrid, lw_mouth_grid_clear)
