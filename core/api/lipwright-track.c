#include "api/lipwright-track.h"

#include "api/lw-api.h"
#include "bake/curves/lw-mix.h"
#include "model/lw-track.h"

static const LwTrack *
unwrap (const LipwrightTrack *self)
{
  return (const LwTrack *) self;
}

LipwrightTrack *
lipwright_track_ref (LipwrightTrack *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (LipwrightTrack *) lw_track_ref (unwrap (self));
}

void
lipwright_track_unref (LipwrightTrack *self)
{
  g_return_if_fail (self != NULL);

  lw_track_unref ((LwTrack *) self);
}

double
lipwright_track_get_rate (const LipwrightTrack *self, int *numerator, int *denominator)
{
  g_return_val_if_fail (self != NULL, 0);

  return lw_api_split_rate (unwrap (self)->rate, numerator, denominator);
}

double
lipwright_track_get_duration (const LipwrightTrack *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->duration;
}

double
lipwright_track_get_origin (const LipwrightTrack *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->origin;
}

guint
lipwright_track_get_n_channels (const LipwrightTrack *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->channels->len;
}

const LipwrightChannel *
lipwright_track_get_channel (const LipwrightTrack *self, guint index)
{
  g_return_val_if_fail (self != NULL, NULL);

  return lw_api_get_item (unwrap (self)->channels, index);
}

const LipwrightChannel *
lipwright_track_find_channel (const LipwrightTrack *self, const char *name)
{
  int index;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);

  index = lw_channel_array_find (unwrap (self)->channels, name);
  return index >= 0 ? unwrap (self)->channels->pdata[index] : NULL;
}

guint
lipwright_track_get_n_events (const LipwrightTrack *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->events->len;
}

const LipwrightEvent *
lipwright_track_get_event (const LipwrightTrack *self, guint index)
{
  g_return_val_if_fail (self != NULL, NULL);

  return lw_api_get_item (unwrap (self)->events, index);
}
