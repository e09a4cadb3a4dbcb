#include "model/lw-track.h"

LwTrack *
lw_track_new (LwRate rate, double duration)
{
  LwTrack *self = g_atomic_rc_box_new0 (LwTrack);

  self->rate = rate;
  self->duration = duration;
  self->voices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref);
  self->channels = lw_channel_array_new ();
  self->events = lw_event_array_new ();

  return self;
}

LwTrack *
lw_track_copy (const LwTrack *self)
{
  LwTrack *copy = lw_track_new (self->rate, self->duration);

  copy->origin = self->origin;
  copy->rig = self->rig != NULL ? lw_rig_ref (self->rig) : NULL;
  copy->timecode = self->timecode;
  copy->voice_lag = self->voice_lag;
  copy->has_resolved_variants = self->has_resolved_variants;
  copy->error = self->error;
  copy->marks = self->marks != NULL ? g_array_ref (self->marks) : NULL;

  for (guint i = 0; i < self->voices->len; i++)
    g_ptr_array_add (copy->voices, lw_voice_ref (self->voices->pdata[i]));
  for (guint i = 0; i < self->channels->len; i++)
    g_ptr_array_add (copy->channels, lw_channel_ref (self->channels->pdata[i]));
  for (guint i = 0; i < self->events->len; i++)
    g_ptr_array_add (copy->events, lw_event_ref (self->events->pdata[i]));

  return copy;
}

LwTrack *
lw_track_ref (const LwTrack *self)
{
  return g_atomic_rc_box_acquire ((LwTrack *) self);
}

static void
clear_track (gpointer data)
{
  LwTrack *self = data;

  g_clear_pointer (&self->rig, lw_rig_unref);
  g_ptr_array_unref (self->voices);
  g_ptr_array_unref (self->channels);
  g_ptr_array_unref (self->events);
  g_clear_pointer (&self->marks, g_array_unref);
}

void
lw_track_unref (LwTrack *self)
{
  g_atomic_rc_box_release_full (self, clear_track);
}

const LwVoice *
lw_track_get_voice (const LwTrack *self)
{
  return self->voices->len > 0 ? self->voices->pdata[0] : NULL;
}

gsize
lw_track_count_keys (const LwTrack *self)
{
  gsize n_keys = 0;

  for (guint i = 0; i < self->channels->len; i++)
    n_keys += ((const LwChannel *) self->channels->pdata[i])->n_keys;

  return n_keys;
}

LwPose
lw_channels_get_pose (const GPtrArray *channels, double time)
{
  LwPose pose = { 0 };

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (channel->unit != LW_ARKIT_NONE)
        pose.values[channel->unit] = lw_channel_sample (channel, time);
    }

  return pose;
}

LwPose
lw_track_get_pose (const LwTrack *self, double time)
{
  return lw_channels_get_pose (self->channels, time);
}
