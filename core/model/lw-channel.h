#pragma once

#include "model/lw-arkit.h"
#include "model/lw-time.h"

typedef enum
{
  LW_CHANNEL_WEIGHT, /* nominally 0 to 1, but never clamped unasked */
  LW_CHANNEL_RADIANS,
  LW_CHANNEL_DEGREES,
  LW_CHANNEL_POSE,   /* one part of a position or quaternion */
  LW_CHANNEL_NUMBER, /* any other quantity */
} LwChannelKind;

typedef enum
{
  LW_KEYS_SAMPLED, /* a key on every frame, joined by lines; keyed writers thin these */
  LW_KEYS_LINEAR,  /* chosen keys, joined by lines */
  LW_KEYS_STEPPED, /* each value holds until the next key */
} LwKeying;

/* One curve: at least one key, at strictly rising times. Read-only once shared. */
typedef struct
{
  char *name; /* as the file spelled it */
  LwChannelKind kind;
  LwKeying keying;
  LwArkit unit; /* what the name means to ARKit, if anything */
  gsize n_keys;
  const double *times;
  const float *values;
  GBytes *time_bytes; /* the channels of one capture share these */
  GBytes *value_bytes;
} LwChannel;

/* @times holds doubles and @values as many floats; both gain a reference. */
LwChannel *lw_channel_new (
  const char *name, LwChannelKind kind, LwKeying keying, GBytes *times, GBytes *values);

/* A channel like @self, at the same times, that takes over @values. */
LwChannel *lw_channel_new_with_values (const LwChannel *self, float *values);

/* The keys of @self under another name. */
LwChannel *lw_channel_new_renamed (const LwChannel *self, const char *name);

/* Shares the keys of @self that decide its value within @range. */
LwChannel *lw_channel_new_slice (const LwChannel *self, LwRange range);
LwChannel *lw_channel_ref (const LwChannel *self);
void lw_channel_unref (LwChannel *self);

/* An empty array that owns the channels put in it. */
GPtrArray *lw_channel_array_new (void);

/* The one sampler. The first and last values hold outside the keys. */
double lw_channel_sample (const LwChannel *self, double time);

/* The same, and quicker if @key is near the last one at or before @time, which it becomes. */
double lw_channel_sample_near (const LwChannel *self, double time, gsize *key);

/* The same for many rising @times, in one pass. */
void
lw_channel_sample_many (const LwChannel *self, const double *times, gsize n_times, float *values);

/* The keys from @first up to, but without, @end. */
typedef struct
{
  gsize first;
  gsize end;
} LwKeySpan;

/* The keys within @range, both ends included. If there are none, it is where they would be. */
LwKeySpan lw_channel_find_keys (const LwChannel *self, LwRange range);
gsize lw_channel_find_nearest_key (const LwChannel *self, double time);

typedef struct
{
  float min;
  float max;
} LwExtent;

LwExtent lw_channel_get_extent (const LwChannel *self);

/* The first time at which the greatest value is reached. */
double lw_channel_get_peak_time (const LwChannel *self);
gboolean lw_channel_moves (const LwChannel *self);
gboolean lw_channel_is_angle (const LwChannel *self);

/* Whether it is 0 throughout. */
gboolean lw_channel_is_idle (const LwChannel *self);

/* What a column or curve of that name holds. */
LwChannelKind lw_channel_kind_from_name (const char *name);

/* The one spelling of all that mean the same: ARKit's, or else @name itself. A prefix counts, since
 * Face.jawOpen and Teeth.jawOpen are two curves. */
const char *lw_channel_get_meaning (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwChannel, lw_channel_unref)

/* Collects keys for a new channel. Start from all zeros. */
typedef struct
{
  double *times;
  float *values;
  gsize n_keys;
  gsize capacity;
} LwKeyBuffer;

/* A key replaces any that are at or after its time. */
void lw_key_buffer_add (LwKeyBuffer *self, double time, float value);

/* Adds the keys of @channel in @span, each @shift seconds later. */
void
lw_key_buffer_add_span (LwKeyBuffer *self, const LwChannel *channel, LwKeySpan span, double shift);

/* Empties the buffer, which must hold a key, into a new channel. */
LwChannel *
lw_key_buffer_finish (LwKeyBuffer *self, const char *name, LwChannelKind kind, LwKeying keying);
void lw_key_buffer_clear (LwKeyBuffer *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwKeyBuffer, lw_key_buffer_clear)
