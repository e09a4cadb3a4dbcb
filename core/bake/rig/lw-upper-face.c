#include "bake/rig/lw-upper-face.h"

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"

#define LOOK_PER_DEGREE (G_PI / 180 / LW_ARKIT_GAZE_RADIANS)

/* OpenFaceFX's gestures, and VRM's blinks, as ARKit's weights. The yaw is positive to the left, and
 * the pitch down. */
static const struct
{
  const char *name;
  LwArkit unit;
  double factor;
} gestures[] = {
  { "blink_L", LW_ARKIT_EYE_BLINK_LEFT, 1 },
  { "blink_R", LW_ARKIT_EYE_BLINK_RIGHT, 1 },
  { "blink", LW_ARKIT_EYE_BLINK_LEFT, 1 },
  { "blink", LW_ARKIT_EYE_BLINK_RIGHT, 1 },
  { "blinkLeft", LW_ARKIT_EYE_BLINK_LEFT, 1 },
  { "blinkRight", LW_ARKIT_EYE_BLINK_RIGHT, 1 },
  { "browUp", LW_ARKIT_BROW_INNER_UP, 1 },
  { "browUp", LW_ARKIT_BROW_OUTER_UP_LEFT, 1 },
  { "browUp", LW_ARKIT_BROW_OUTER_UP_RIGHT, 1 },
  { "browOuterUp", LW_ARKIT_BROW_OUTER_UP_LEFT, 1 },
  { "browOuterUp", LW_ARKIT_BROW_OUTER_UP_RIGHT, 1 },
  { "eyeYaw", LW_ARKIT_EYE_LOOK_OUT_LEFT, LOOK_PER_DEGREE },
  { "eyeYaw", LW_ARKIT_EYE_LOOK_IN_RIGHT, LOOK_PER_DEGREE },
  { "eyeYaw", LW_ARKIT_EYE_LOOK_IN_LEFT, -LOOK_PER_DEGREE },
  { "eyeYaw", LW_ARKIT_EYE_LOOK_OUT_RIGHT, -LOOK_PER_DEGREE },
  { "eyePitch", LW_ARKIT_EYE_LOOK_DOWN_LEFT, LOOK_PER_DEGREE },
  { "eyePitch", LW_ARKIT_EYE_LOOK_DOWN_RIGHT, LOOK_PER_DEGREE },
  { "eyePitch", LW_ARKIT_EYE_LOOK_UP_LEFT, -LOOK_PER_DEGREE },
  { "eyePitch", LW_ARKIT_EYE_LOOK_UP_RIGHT, -LOOK_PER_DEGREE },
};

/* Returns whether the rig has a shape for @unit. */
static gboolean
add_unit (GPtrArray *channels, const LwChannel *weight, LwArkit unit, const LwRig *rig, LwGrid grid)
{
  gboolean is_linked = FALSE;

  for (guint i = 0; i < rig->links->len; i++)
    {
      const LwLink *link = &g_array_index (rig->links, LwLink, i);

      if (link->unit == unit)
        {
          lw_channel_array_add_to (channels, link->target, weight, link->weight, grid);
          is_linked = TRUE;
        }
    }

  return is_linked;
}

/* Returns whether @channel is a gesture at all. */
static gboolean
add_gesture (
  GPtrArray *channels, const LwChannel *channel, const LwRig *rig, LwGrid grid, gboolean *is_linked)
{
  gboolean is_gesture = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (gestures); i++)
    if (g_str_equal (channel->name, gestures[i].name))
      {
        g_autoptr (LwChannel) plain =
          lw_channel_new (channel->name, LW_CHANNEL_WEIGHT, channel->keying, channel->time_bytes,
                          channel->value_bytes);
        g_autoptr (LwChannel) scaled = lw_mix_scale (plain, gestures[i].factor, 0);
        g_autoptr (LwChannel) weight = lw_mix_clamp (scaled);

        *is_linked |= add_unit (channels, weight, gestures[i].unit, rig, grid);
        is_gesture = TRUE;
      }

  return is_gesture;
}

static void
add_as_radians (GPtrArray *channels, const LwChannel *degrees, LwGrid grid)
{
  g_autoptr (GPtrArray) angles = lw_channel_array_new ();

  g_ptr_array_add (angles, lw_channel_ref (degrees));
  lw_head_to_angles (angles);
  for (guint i = 0; i < angles->len; i++)
    lw_channel_array_add_to (channels, ((const LwChannel *) angles->pdata[i])->name,
                             angles->pdata[i], 1, grid);
}

void
lw_add_to_rig (
  GPtrArray *channels, const LwChannel *channel, const LwRig *rig, LwGrid grid, LwNameList *lost)
{
  /* A rig of mouths alone says nothing of the rest of the face, which then keeps its names. */
  gboolean has_links = lw_rig_has_links (rig);
  gboolean is_linked = FALSE;

  if (has_links && channel->kind == LW_CHANNEL_WEIGHT && channel->unit != LW_ARKIT_NONE)
    {
      if (!add_unit (channels, channel, channel->unit, rig, grid))
        lw_name_list_add (lost, channel->name);
    }
  else if (has_links && add_gesture (channels, channel, rig, grid, &is_linked)
           && channel->kind == LW_CHANNEL_WEIGHT)
    {
      if (!is_linked)
        lw_name_list_add (lost, channel->name);
    }
  else if (channel->kind == LW_CHANNEL_DEGREES
           && (lw_rig_is (rig, "arkit")
               || lw_channel_array_has_kind (channels, LW_CHANNEL_RADIANS)))
    add_as_radians (channels, channel, grid);
  else if (lw_channel_array_find (channels, channel->name) >= 0)
    lw_channel_array_add_to (channels, channel->name, channel, 1, grid);
  else
    g_ptr_array_add (channels, lw_channel_ref (channel));
}
