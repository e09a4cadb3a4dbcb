#include "formats/engines/fbx/lw-fbx-angles.h"

#include <math.h>

#include "formats/engines/lw-turn.h"
#include "io/fbx/lw-fbx-euler.h"

/* Straight lines between angles stray from the arc between their rotations, most of all near gimbal
 * lock, so a segment is halved until they are this close. */
#define MAX_STRAY_DEGREES 0.05
#define MAX_HALVINGS 8

typedef struct
{
  double time;
  LwRotation rotation;
  double degrees[3];
} Key;

typedef struct
{
  guint order;
  Key last;
  LwKeyBuffer angles[3];
} Follower;

static gboolean
leaves_arc (const Key *from, const Key *to, guint order)
{
  double least_dot = cos (MAX_STRAY_DEGREES / 360 * G_PI);

  /* The path may wind like an S, and so be right in the middle alone. */
  for (int third = 1; third < 3; third++)
    {
      double degrees[3];

      for (int i = 0; i < 3; i++)
        degrees[i] = from->degrees[i] + (to->degrees[i] - from->degrees[i]) * third / 3;
      if (fabs (lw_rotation_dot (lw_fbx_euler_to_rotation (degrees, order),
                                 lw_rotation_slerp (from->rotation, to->rotation, third / 3.0)))
          < least_dot)
        return TRUE;
    }

  return FALSE;
}

static void
go_to (Follower *self, double time, LwRotation rotation, int n_halvings)
{
  Key key = { time, rotation };

  memcpy (key.degrees, self->last.degrees, sizeof key.degrees);
  lw_fbx_euler_from_rotation (rotation, self->order, key.degrees);

  if (n_halvings > 0 && leaves_arc (&self->last, &key, self->order))
    {
      go_to (self, (self->last.time + time) / 2,
             lw_rotation_slerp (self->last.rotation, rotation, 0.5), n_halvings - 1);
      go_to (self, time, rotation, n_halvings - 1);
      return;
    }

  self->last = key;
  for (int i = 0; i < 3; i++)
    lw_key_buffer_add (&self->angles[i], time, key.degrees[i]);
}

GPtrArray *
lw_fbx_angles_from_turn (const GPtrArray *turn, const LwFbxTransform *rest)
{
  static const char *const names[3] = { "X", "Y", "Z" };
  const LwChannel *first = turn->pdata[0];
  GPtrArray *angles = lw_channel_array_new ();
  Follower self = { rest->order };

  memcpy (self.last.degrees, rest->degrees, sizeof rest->degrees);
  for (gsize key = 0; key < first->n_keys; key++)
    {
      LwRotation own = lw_rotation_multiply (
        lw_rotation_multiply (lw_rotation_invert (rest->pre), lw_turn_get_key (turn, key)),
        rest->post);

      go_to (&self, first->times[key], lw_rotation_normalize (own.xyzw),
             key > 0 ? MAX_HALVINGS : 0);
    }

  for (int i = 0; i < 3; i++)
    g_ptr_array_add (
      angles, lw_key_buffer_finish (&self.angles[i], names[i], LW_CHANNEL_DEGREES, LW_KEYS_LINEAR));

  return angles;
}
