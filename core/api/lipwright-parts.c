#include "api/lipwright-parts.h"

#include <math.h>

#include "model/lw-channel.h"
#include "model/lw-event.h"
#include "model/lw-voice.h"

G_STATIC_ASSERT ((int) LIPWRIGHT_CHANNEL_WEIGHT == (int) LW_CHANNEL_WEIGHT);
G_STATIC_ASSERT ((int) LIPWRIGHT_CHANNEL_RADIANS == (int) LW_CHANNEL_RADIANS);
G_STATIC_ASSERT ((int) LIPWRIGHT_CHANNEL_DEGREES == (int) LW_CHANNEL_DEGREES);
G_STATIC_ASSERT ((int) LIPWRIGHT_CHANNEL_POSE == (int) LW_CHANNEL_POSE);
G_STATIC_ASSERT ((int) LIPWRIGHT_CHANNEL_NUMBER == (int) LW_CHANNEL_NUMBER);

static const LwVoice *
as_voice (const LipwrightVoice *self)
{
  return (const LwVoice *) self;
}

static const LwChannel *
as_channel (const LipwrightChannel *self)
{
  return (const LwChannel *) self;
}

static const LwEvent *
as_event (const LipwrightEvent *self)
{
  return (const LwEvent *) self;
}

const char *
lipwright_voice_get_name (const LipwrightVoice *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return as_voice (self)->name;
}

const char *
lipwright_voice_get_vocabulary (const LipwrightVoice *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return lw_vocabulary_get_id (as_voice (self)->vocabulary);
}

guint
lipwright_voice_get_n_cues (const LipwrightVoice *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return as_voice (self)->cues->len;
}

const char *
lipwright_voice_get_cue (const LipwrightVoice *self, guint index, double *start, double *end)
{
  const LwCue *cue;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (index < as_voice (self)->cues->len, NULL);

  cue = lw_voice_get_cue (as_voice (self), index);
  if (start != NULL)
    *start = cue->start;
  if (end != NULL)
    *end = cue->end;

  return cue->shape;
}

const char *
lipwright_channel_get_name (const LipwrightChannel *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return as_channel (self)->name;
}

LipwrightChannelKind
lipwright_channel_get_kind (const LipwrightChannel *self)
{
  g_return_val_if_fail (self != NULL, LIPWRIGHT_CHANNEL_NUMBER);

  return (LipwrightChannelKind) as_channel (self)->kind;
}

gboolean
lipwright_channel_is_stepped (const LipwrightChannel *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return as_channel (self)->keying == LW_KEYS_STEPPED;
}

gsize
lipwright_channel_get_n_keys (const LipwrightChannel *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return as_channel (self)->n_keys;
}

double
lipwright_channel_get_key (const LipwrightChannel *self, gsize index, double *time)
{
  g_return_val_if_fail (self != NULL, 0);
  g_return_val_if_fail (index < as_channel (self)->n_keys, 0);

  if (time != NULL)
    *time = as_channel (self)->times[index];

  return as_channel (self)->values[index];
}

double
lipwright_channel_sample (const LipwrightChannel *self, double time)
{
  g_return_val_if_fail (self != NULL, 0);
  g_return_val_if_fail (!isnan (time), 0);

  return lw_channel_sample (as_channel (self), time);
}

double
lipwright_event_get_time (const LipwrightEvent *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return as_event (self)->time;
}

double
lipwright_event_get_duration (const LipwrightEvent *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return as_event (self)->duration;
}

const char *
lipwright_event_get_kind (const LipwrightEvent *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return as_event (self)->type;
}

const char *
lipwright_event_get_name (const LipwrightEvent *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return as_event (self)->name;
}

const char *
lipwright_event_get_payload (const LipwrightEvent *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return as_event (self)->payload != NULL ? as_event (self)->payload : "{}";
}
