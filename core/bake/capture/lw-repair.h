#pragma once

#include "bake/capture/lw-calibration.h"
#include "model/lw-mark.h"
#include "model/lw-notes.h"
#include "model/lw-ranges.h"

/* The seconds to each side that can bear on the repair of a frame. */
#define LW_REPAIR_REACH 1.0

/* Mends what a face tracker gets wrong. With all zeros, it does nothing. */
typedef struct
{
  gboolean is_on;
  gboolean removes_spikes;
  gboolean closes_blinks;
  LwRanges *lip_sounds; /* the P, B and M to seal the lips on; nullable */
  GPtrArray *neutral;   /* the take's own, for the clean-up; nullable */
  LwShapeRange *ranges; /* nullable */

  /* The export's frames in the take's time, if it is resampled, so that a closure falls on one. */
  LwGrid lid_frames;
  LwGrid lip_frames;
} LwRepair;

void lw_repair_clear (LwRepair *self);

/* What comes before the clean-up: spikes and ranges. @channels are the take's, at @rate. */
void lw_repair_frames (const LwRepair *self, GPtrArray *channels, LwRate rate, GArray *marks);

/* What comes after it, so that no gain or neutral pose opens them again: the lids and the lips. */
void lw_repair_closures (const LwRepair *self, GPtrArray *channels, GArray *marks);

/* Marks where the face was lost in @channels. */
void lw_repair_mark_lost_face (const GPtrArray *channels, LwRate rate, GArray *marks);

/* Sums up the @marks of a whole take. */
void lw_repair_note (const LwRepair *self, const GArray *marks, LwNotes *notes);
