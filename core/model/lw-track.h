#pragma once

#include "model/lw-channel.h"
#include "model/lw-event.h"
#include "model/lw-rig.h"
#include "model/lw-voice.h"

/* Finished animation: what the lanes show and the writers write. Read-only once shared. */
typedef struct
{
  LwRate rate;
  double duration;
  double origin;       /* the time in the sound at which a cut track begins */
  double timecode;     /* and the seconds since midnight */
  LwRig *rig;          /* whose targets the channels are; %NULL if their names fit no known rig */
  GPtrArray *voices;   /* of LwVoice: the cues behind the mouth, after hold and snap */
  double voice_lag;    /* by which the mouth follows them, until the cut moves them */
  GPtrArray *channels; /* of LwChannel */
  GPtrArray *events;   /* of LwEvent */
  GArray *marks;       /* of LwMark, shared whole: what Repair did, by time; nullable */
  gboolean has_resolved_variants; /* the events include one line's pick of the variants */
  double error;                   /* the most that thinning moved a weight */
} LwTrack;

LwTrack *lw_track_new (LwRate rate, double duration);

/* Shares the parts of @self, to be changed before it is shared itself. */
LwTrack *lw_track_copy (const LwTrack *self);
LwTrack *lw_track_ref (const LwTrack *self);
void lw_track_unref (LwTrack *self);

/* The first of the voices, or %NULL. */
const LwVoice *lw_track_get_voice (const LwTrack *self);
gsize lw_track_count_keys (const LwTrack *self);

/* Samples the channels that have an ARKit meaning. */
LwPose lw_channels_get_pose (const GPtrArray *channels, double time);
LwPose lw_track_get_pose (const LwTrack *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTrack, lw_track_unref)
