#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The parts of a document or track. They never change, and they and their strings last as long as
 * the document or track that lent them. */

/* One speaker, whose cues are in order and leave no gaps. */
typedef struct LipwrightVoice LipwrightVoice;

/* One curve: at least one key, at rising times. */
typedef struct LipwrightChannel LipwrightChannel;

/* Something that happens at a time: a beat, a marker, a cue for the game. */
typedef struct LipwrightEvent LipwrightEvent;

/**
 * LipwrightChannelKind:
 * @LIPWRIGHT_CHANNEL_WEIGHT: nominally from 0 to 1, but not clamped
 * @LIPWRIGHT_CHANNEL_RADIANS: an angle
 * @LIPWRIGHT_CHANNEL_DEGREES: an angle
 * @LIPWRIGHT_CHANNEL_POSE: one part of a position or quaternion
 * @LIPWRIGHT_CHANNEL_NUMBER: any other quantity
 */
typedef enum
{
  LIPWRIGHT_CHANNEL_WEIGHT = 0,
  LIPWRIGHT_CHANNEL_RADIANS = 1,
  LIPWRIGHT_CHANNEL_DEGREES = 2,
  LIPWRIGHT_CHANNEL_POSE = 3,
  LIPWRIGHT_CHANNEL_NUMBER = 4,
} LipwrightChannelKind;

/**
 * lipwright_voice_get_name:
 *
 * Returns: (transfer none): the name that the recipe's "voice" option takes
 */
const char *lipwright_voice_get_name (const LipwrightVoice *self);

/**
 * lipwright_voice_get_vocabulary:
 *
 * Returns: (transfer none): the id of the set that its shapes come from, such as "rhubarb"
 */
const char *lipwright_voice_get_vocabulary (const LipwrightVoice *self);

guint lipwright_voice_get_n_cues (const LipwrightVoice *self);

/**
 * lipwright_voice_get_cue:
 * @start: (out) (optional): when the shape appears
 * @end: (out) (optional): when it gives way
 *
 * Returns: (transfer none): the shape's name
 */
const char *
lipwright_voice_get_cue (const LipwrightVoice *self, guint index, double *start, double *end);

/**
 * lipwright_channel_get_name:
 *
 * Returns: (transfer none): the name, as its file or rig spells it
 */
const char *lipwright_channel_get_name (const LipwrightChannel *self);

LipwrightChannelKind lipwright_channel_get_kind (const LipwrightChannel *self);

/* Whether each value holds until the next key. Otherwise straight lines join the keys. */
gboolean lipwright_channel_is_stepped (const LipwrightChannel *self);

gsize lipwright_channel_get_n_keys (const LipwrightChannel *self);

/**
 * lipwright_channel_get_key:
 * @time: (out) (optional): the key's time
 *
 * Returns: the key's value
 */
double lipwright_channel_get_key (const LipwrightChannel *self, gsize index, double *time);

/* The value at any @time. The first and last values hold outside the keys. */
double lipwright_channel_sample (const LipwrightChannel *self, double time);

double lipwright_event_get_time (const LipwrightEvent *self);

/* 0 for an instant. */
double lipwright_event_get_duration (const LipwrightEvent *self);

/**
 * lipwright_event_get_kind:
 *
 * Returns: (transfer none): what track JSON calls its type, such as "marker"
 */
const char *lipwright_event_get_kind (const LipwrightEvent *self);

/**
 * lipwright_event_get_name:
 *
 * Returns: (transfer none): the name
 */
const char *lipwright_event_get_name (const LipwrightEvent *self);

/**
 * lipwright_event_get_payload:
 *
 * Returns: (transfer none): the text of a JSON object, which may be empty
 */
const char *lipwright_event_get_payload (const LipwrightEvent *self);

G_END_DECLS
