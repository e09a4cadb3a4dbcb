#include "formats/engines/lw-turn.h"

#include <math.h>

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "formats/engines/lw-key-table.h"

/* Players take the shortest arc between two keys, which strays from the path of the angles unless
 * the keys are close. Past a full circle, more keys would not help. */
#define MAX_RADIANS_PER_KEY 0.1
#define MAX_KEYS_PER_SEGMENT 64

enum
{
  YAW,
  PITCH,
  ROLL,
  N_ANGLES,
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

/* @sign × the mean of the track's angles for two units, or zero if it has neither. */
static LwChannel *
get_angle (const LwTrack *track, LwArkit one, LwArkit other, double sign)
{
  g_auto (LwKeyBuffer) zero = { 0 };
  LwTerm terms[2];
  guint n_terms = 0;

  for (guint i = 0; i < track->channels->len && n_terms < G_N_ELEMENTS (terms); i++)
    {
      const LwChannel *channel = track->channels->pdata[i];

      if (channel->kind == LW_CHANNEL_RADIANS && (channel->unit == one || channel->unit == other))
        terms[n_terms++].channel = channel;
    }

  for (guint i = 0; i < n_terms; i++)
    terms[i].factor = sign / n_terms;
  if (n_terms > 0)
    return lw_mix_sum ("angle", terms, n_terms, LW_GRID (track->rate));

  lw_key_buffer_add (&zero, 0, 0);
  return lw_key_buffer_finish (&zero, "angle", LW_CHANNEL_RADIANS, LW_KEYS_LINEAR);
}

static double
sample_angle (const LwKeyTable *angles, int angle, double time)
{
  return lw_channel_sample (angles->columns->pdata[angle], time);
}

static void
add_key (LwKeyBuffer parts[4], const LwKeyTable *angles, float time)
{
  /* glTF's frame is Unity's, mirrored from front to back. */
  static const double mirror[4] = { -1, -1, 1, 1 };
  double quaternion[4];

  lw_head_get_quaternion (sample_angle (angles, YAW, time), sample_angle (angles, PITCH, time),
                          sample_angle (angles, ROLL, time), quaternion);
  for (int i = 0; i < 4; i++)
    lw_key_buffer_add (&parts[i], time, mirror[i] * quaternion[i]);
}

static void
add_segment (LwKeyBuffer parts[4], const LwKeyTable *angles, double start, double end)
{
  double widest = 0;
  int n_keys;

  for (int angle = 0; angle < N_ANGLES; angle++)
    widest =
      fmax (widest, fabs (sample_angle (angles, angle, end) - sample_angle (angles, angle, start)));

  n_keys = fmin (ceil (widest / MAX_RADIANS_PER_KEY), MAX_KEYS_PER_SEGMENT);
  for (int i = 1; i < n_keys; i++)
    add_key (parts, angles, start + (end - start) * i / n_keys);
  add_key (parts, angles, end);
}

static GPtrArray *
make_turn (LwChannel *const channels[N_ANGLES], double length)
{
  static const char *const names[4] = { "x", "y", "z", "w" };
  g_auto (LwKeyTable) angles = { 0 };
  LwKeyBuffer parts[4] = { 0 };
  gboolean turns = FALSE;
  GPtrArray *turn;

  for (int angle = 0; angle < N_ANGLES; angle++)
    turns |= !lw_channel_is_idle (channels[angle]);
  if (!turns)
    return NULL;

  lw_key_table_init (&angles, channels, N_ANGLES, length, LW_STEPS_AS_PAIRS);
  add_key (parts, &angles, 0);
  for (gsize i = 1; i < angles.n_times; i++)
    add_segment (parts, &angles, angles.times[i - 1], angles.times[i]);

  turn = lw_channel_array_new ();
  for (int i = 0; i < 4; i++)
    g_ptr_array_add (turn,
                     lw_key_buffer_finish (&parts[i], names[i], LW_CHANNEL_POSE, LW_KEYS_LINEAR));

  return turn;
}

GPtrArray *
lw_turn_from_head (const LwTrack *track, double length)
{
  g_autoptr (LwChannel) yaw = get_angle (track, LW_ARKIT_HEAD_YAW, LW_ARKIT_HEAD_YAW, 1);
  g_autoptr (LwChannel) pitch = get_angle (track, LW_ARKIT_HEAD_PITCH, LW_ARKIT_HEAD_PITCH, 1);
  g_autoptr (LwChannel) roll = get_angle (track, LW_ARKIT_HEAD_ROLL, LW_ARKIT_HEAD_ROLL, 1);

  return make_turn ((LwChannel *[]){ yaw, pitch, roll }, length);
}

/* The eyes count against the head. */
GPtrArray *
lw_turn_from_gaze (const LwTrack *track, double length)
{
  g_autoptr (LwChannel) yaw = get_angle (track, LW_ARKIT_LEFT_EYE_YAW, LW_ARKIT_RIGHT_EYE_YAW, -1);
  g_autoptr (LwChannel) pitch =
    get_angle (track, LW_ARKIT_LEFT_EYE_PITCH, LW_ARKIT_RIGHT_EYE_PITCH, -1);
  g_autoptr (LwChannel) roll = lw_mix_scale (yaw, 0, 0);

  return make_turn ((LwChannel *[]){ yaw, pitch, roll }, length);
}
