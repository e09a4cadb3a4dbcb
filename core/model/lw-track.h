#pragma once

#include "model/lw-channel.h"
#include "model/lw-event.h"
#include "model/lw-rig.h"
#include "model/lw-voice.h"

/* Finished animation: what the lanes show and the writers write. Read-only once shared. */
typedef struct
{
  LwRate rate;
  double origin; /* the document's time at which a cropped track begins */
  double duration;
  LwRig *rig;          /* whose targets the channels are; %NULL if their names fit no known rig */
  LwVoice *voice;      /* the cues behind the mouth, after hold and snap; nullable */
  GPtrArray *channels; /* of LwChannel */
  GPtrArray *events;   /* of LwEvent */
  gboolean has_resolved_variants; /* the events include one line's pick of the variants */
  double error;                   /* the most that thinning moved a weight */
} LwTrack;

LwTrack *lw_track_new (LwRate rate, double duration);

/* Shares the parts of @self, to be changed before it is shared itself. */
LwTrack *lw_track_copy (const LwTrack *self);
LwTrack *lw_track_ref (const LwTrack *self);
void lw_track_unref (LwTrack *self);

gsize lw_track_count_keys (const LwTrack *self);

/* Samples the channels that have an ARKit meaning. */
LwPose lw_track_get_pose (const LwTrack *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTrack, lw_track_unref)
