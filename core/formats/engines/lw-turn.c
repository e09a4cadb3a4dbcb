#include "formats/engines/lw-turn.h"

#include <math.h>

#include "formats/engines/lw-key-table.h"

/* Players take the shortest arc between two keys, which strays from the path of the angles unless
 * the keys are close. Past a full circle, more keys would not help. */
#define MAX_RADIANS_PER_KEY 0.1
#define MAX_KEYS_PER_SEGMENT 64

typedef struct _Turn Turn;
struct _Turn
{
  LwRotation (*get_rotation) (const Turn *self, const LwPose *pose);
  const LwBones *bones; /* nullable */
  LwBone bone;

  GPtrArray *sources;     /* the track's channels that have a say */
  LwKeyTable table;       /* of those */
  gsize keys[LW_ARKIT_N]; /* where the source of each unit was last sampled */
  LwKeyBuffer parts[4];
  LwRotation last;
};

gboolean
lw_turn_is_of_head (const LwChannel *channel)
{
  return channel->kind == LW_CHANNEL_RADIANS && channel->unit >= LW_ARKIT_HEAD_YAW
         && channel->unit <= LW_ARKIT_HEAD_ROLL;
}

gboolean
lw_turn_is_of_gaze (const LwChannel *channel)
{
  return channel->kind == LW_CHANNEL_RADIANS
         && (channel->unit == LW_ARKIT_LEFT_EYE_YAW || channel->unit == LW_ARKIT_LEFT_EYE_PITCH
             || channel->unit == LW_ARKIT_RIGHT_EYE_YAW
             || channel->unit == LW_ARKIT_RIGHT_EYE_PITCH);
}

static LwArkit
get_unit (const Turn *self, guint source)
{
  return ((const LwChannel *) self->sources->pdata[source])->unit;
}

static double
sample_source (Turn *self, guint source, double time)
{
  return lw_channel_sample_near (self->table.columns->pdata[source], time,
                                 &self->keys[get_unit (self, source)]);
}

static LwPose
sample (Turn *self, double time)
{
  LwPose pose = { 0 };

  for (guint i = 0; i < self->sources->len; i++)
    pose.values[get_unit (self, i)] = sample_source (self, i, time);

  return pose;
}

static void
add_key (Turn *self, float time)
{
  LwPose pose = sample (self, time);
  LwRotation rotation = self->get_rotation (self, &pose);
  double sign = lw_rotation_dot (rotation, self->last) < 0 ? -1 : 1;

  /* Adding zero turns a negative zero into a plain one. */
  for (int i = 0; i < 4; i++)
    {
      self->last.xyzw[i] = sign * rotation.xyzw[i] + 0.0;
      lw_key_buffer_add (&self->parts[i], time, self->last.xyzw[i]);
    }
}

static void
add_segment (Turn *self, double start, double end)
{
  double widest = 0;
  int n_keys;

  /* A weight of 1 turns nothing by as much as a radian. */
  for (guint i = 0; i < self->sources->len; i++)
    widest = fmax (widest, fabs (sample_source (self, i, start) - sample_source (self, i, end)));

  n_keys = fmin (ceil (widest / MAX_RADIANS_PER_KEY), MAX_KEYS_PER_SEGMENT);
  for (int i = 1; i < n_keys; i++)
    add_key (self, start + (end - start) * i / n_keys);
  add_key (self, end);
}

static GPtrArray *
make_turn (Turn *self, double length)
{
  static const char *const names[4] = { "x", "y", "z", "w" };
  gboolean turns = FALSE;
  GPtrArray *turn;

  for (guint i = 0; i < self->sources->len; i++)
    turns |= !lw_channel_is_idle (self->sources->pdata[i]);
  if (!turns)
    return NULL;

  lw_key_table_init (&self->table, (LwChannel **) self->sources->pdata, self->sources->len, length,
                     LW_STEPS_AS_PAIRS);
  add_key (self, 0);
  for (gsize i = 1; i < self->table.n_times; i++)
    add_segment (self, self->table.times[i - 1], self->table.times[i]);
  lw_key_table_clear (&self->table);

  turn = lw_channel_array_new ();
  for (int i = 0; i < 4; i++)
    g_ptr_array_add (
      turn, lw_key_buffer_finish (&self->parts[i], names[i], LW_CHANNEL_POSE, LW_KEYS_LINEAR));

  return turn;
}

static GPtrArray *
select_channels (const LwTrack *track, gboolean (*is_wanted) (const LwChannel *))
{
  GPtrArray *channels = g_ptr_array_new ();

  for (guint i = 0; i < track->channels->len; i++)
    if (is_wanted (track->channels->pdata[i]))
      g_ptr_array_add (channels, track->channels->pdata[i]);

  return channels;
}

static LwRotation
get_head_rotation (const Turn *self, const LwPose *pose)
{
  return lw_rotation_from_angles (pose->values[LW_ARKIT_HEAD_YAW],
                                  pose->values[LW_ARKIT_HEAD_PITCH],
                                  pose->values[LW_ARKIT_HEAD_ROLL]);
}

GPtrArray *
lw_turn_from_head (const LwTrack *track, double length)
{
  g_autoptr (GPtrArray) sources = select_channels (track, lw_turn_is_of_head);

  return make_turn (&(Turn){ get_head_rotation, .sources = sources }, length);
}

/* Of those of the two eyes that the track has. */
static double
get_mean (const Turn *self, const LwPose *pose, LwArkit left, LwArkit right)
{
  int count = 0;

  for (guint i = 0; i < self->sources->len; i++)
    {
      const LwChannel *source = self->sources->pdata[i];

      count += source->unit == left || source->unit == right;
    }

  return (pose->values[left] + pose->values[right]) / (double) MAX (count, 1);
}

/* The eyes count against the head. */
static LwRotation
get_gaze_rotation (const Turn *self, const LwPose *pose)
{
  return lw_rotation_from_angles (
    -get_mean (self, pose, LW_ARKIT_LEFT_EYE_YAW, LW_ARKIT_RIGHT_EYE_YAW),
    -get_mean (self, pose, LW_ARKIT_LEFT_EYE_PITCH, LW_ARKIT_RIGHT_EYE_PITCH), 0);
}

GPtrArray *
lw_turn_from_gaze (const LwTrack *track, double length)
{
  g_autoptr (GPtrArray) sources = select_channels (track, lw_turn_is_of_gaze);

  return make_turn (&(Turn){ get_gaze_rotation, .sources = sources }, length);
}

static LwRotation
get_bone_rotation (const Turn *self, const LwPose *pose)
{
  return lw_bones_get_rotation (self->bones, self->bone, pose);
}

GPtrArray *
lw_turn_from_bone (const LwTrack *track, double length, const LwBones *bones, LwBone bone)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();

  for (guint i = 0; bones->nodes[bone] >= 0 && i < track->channels->len; i++)
    if (lw_bones_is_moved_by (bones, bone, ((const LwChannel *) track->channels->pdata[i])->unit))
      g_ptr_array_add (sources, track->channels->pdata[i]);

  return make_turn (&(Turn){ get_bone_rotation, bones, bone, sources }, length);
}

GPtrArray *
lw_turn_new_rotated (const GPtrArray *turn, LwRotation rotation)
{
  gsize n_keys = ((const LwChannel *) turn->pdata[0])->n_keys;
  GPtrArray *rotated = lw_channel_array_new ();

  for (guint i = 0; i < 4; i++)
    {
      float *values = g_new (float, n_keys);

      for (gsize key = 0; key < n_keys; key++)
        values[key] = lw_rotation_multiply (rotation, lw_turn_get_key (turn, key)).xyzw[i];
      g_ptr_array_add (rotated, lw_channel_new_with_values (turn->pdata[i], values));
    }

  return rotated;
}

LwRotation
lw_turn_get_key (const GPtrArray *turn, gsize key)
{
  LwRotation rotation;

  for (guint i = 0; i < 4; i++)
    rotation.xyzw[i] = ((const LwChannel *) turn->pdata[i])->values[key];

  return rotation;
}
