#include "formats/capture/lw-measures.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/rig/lw-retarget.h"
#include "formats/capture/lw-audio2face-names.h"

#define DEGREE (G_PI / 180)

/* A gain takes a weight past 1, but hardly past this. */
#define MAX_FRACTION 5
#define MAX_PERCENTAGE 150

/* No tracker follows a face that has turned further than a right angle. */
#define MAX_RADIANS 1.6

const LwChoice lw_angle_units[] = {
  { "radians", N_ ("radians") },
  { "degrees", N_ ("degrees") },
  { 0 },
};

typedef struct
{
  const LwReading *reading;
  GPtrArray *channels;
  const LwMeasure *stated;
} Curves;

static const LwChannel *
get_channel (const Curves *self, guint index)
{
  return self->channels->pdata[index];
}

static LwMeasure
get_stated (const Curves *self, guint index)
{
  return self->stated != NULL ? self->stated[index] : LW_MEASURE_UNSTATED;
}

static void
scale (const Curves *self, guint index, double factor)
{
  lw_channel_array_replace (self->channels, index,
                            lw_mix_scale (get_channel (self, index), factor, 0));
}

static double
get_reach (const LwChannel *channel)
{
  LwExtent extent = lw_channel_get_extent (channel);

  return fmaxf (extent.max, -extent.min);
}

/* One wild value among fractions is a glitch, and leaves them fractions. */
static gboolean
holds_percentages (const LwChannel *channel)
{
  double reach = get_reach (channel);
  gsize n_large = 0, n_set = 0;

  if (reach <= MAX_FRACTION || reach > MAX_PERCENTAGE)
    return FALSE;

  for (gsize i = 0; i < channel->n_keys; i++)
    {
      n_large += channel->values[i] > 1.5F;
      n_set += channel->values[i] != 0;
    }

  return 10 * n_large >= n_set;
}

static gboolean
is_known_shape (const LwChannel *channel, const LwRig *rig)
{
  return channel->kind == LW_CHANNEL_WEIGHT
         && (channel->unit != LW_ARKIT_NONE || lw_rig_match_channel (rig, channel) != NULL
             || lw_is_audio2face_name (channel->name));
}

/* A shape that hardly moves shows nothing by its size, so it goes with the others. Only known
 * shapes count, since any other column may hold anything. */
static gboolean
are_percentages (const Curves *self, const LwRig *rig)
{
  guint n_large = 0, n_moving = 0;

  for (guint i = 0; i < self->channels->len; i++)
    if (get_stated (self, i) == LW_MEASURE_UNSTATED && is_known_shape (get_channel (self, i), rig))
      {
        n_large += holds_percentages (get_channel (self, i));
        n_moving += !lw_channel_is_idle (get_channel (self, i));
      }

  return n_large > 0 && 20 * n_large >= n_moving;
}

static void
convert_weights (const Curves *self)
{
  const LwSettings *settings = self->reading->settings;
  const LwRig *rig = lw_rig_detect (self->channels, LW_MODEL_NATURAL);
  gboolean is_given = lw_settings_is_set (settings, "scale");
  gboolean are_all = !is_given && are_percentages (self, rig);
  g_auto (LwNameList) converted = { 0 };

  for (guint i = 0; i < self->channels->len; i++)
    {
      const LwChannel *channel = get_channel (self, i);
      gboolean is_shape = is_known_shape (channel, rig);
      gboolean is_percent = get_stated (self, i) == LW_MEASURE_PERCENT;

      if (channel->kind != LW_CHANNEL_WEIGHT)
        continue;

      if (get_stated (self, i) == LW_MEASURE_UNSTATED)
        is_percent = is_shape ? are_all || holds_percentages (channel)
                              : are_all && holds_percentages (channel);

      if (is_given)
        {
          scale (self, i, lw_settings_get_number (settings, "scale"));
        }
      else if (is_percent)
        {
          lw_name_list_add (&converted, channel->name);
          scale (self, i, 0.01);
        }
    }

  if (converted.count > 0)
    lw_notes_add_for (self->reading->input->notes, "scale",
                      _ ("read as percentages, where 100 is a full weight: %s"),
                      lw_name_list_finish (&converted));
}

static gboolean
are_degrees (const Curves *self)
{
  const LwSettings *settings = self->reading->settings;
  double reach = 0;

  if (lw_settings_is_set (settings, "angle-unit"))
    return lw_settings_equals (settings, "angle-unit", "degrees");

  for (guint i = 0; i < self->channels->len; i++)
    if (get_channel (self, i)->kind == LW_CHANNEL_RADIANS
        && get_stated (self, i) == LW_MEASURE_UNSTATED)
      reach = fmax (reach, get_reach (get_channel (self, i)));

  /* Live Link Face itself writes radians, so under its header only the impossible counts. */
  if (reach <= (self->reading->document->has_reversed_shifts ? G_PI : MAX_RADIANS))
    return FALSE;

  lw_notes_add_for (self->reading->input->notes, "angle-unit",
                    _ ("the angles are read as degrees, since no head or eye turns %.3g radians"),
                    reach);
  return TRUE;
}

static void
convert_angles (const Curves *self)
{
  gboolean is_given = lw_settings_is_set (self->reading->settings, "angle-unit");
  gboolean are_all = are_degrees (self);

  for (guint i = 0; i < self->channels->len; i++)
    {
      LwChannelKind kind = get_channel (self, i)->kind;
      LwMeasure stated = get_stated (self, i);

      if (kind == LW_CHANNEL_RADIANS
          && (is_given || stated == LW_MEASURE_UNSTATED ? are_all : stated == LW_MEASURE_DEGREES))
        scale (self, i, DEGREE);
      else if (kind == LW_CHANNEL_DEGREES && stated == LW_MEASURE_RADIANS)
        scale (self, i, 1 / DEGREE);
    }
}

void
lw_reading_convert_measures (LwReading *reading, const LwMeasure *stated)
{
  Curves self = { reading, reading->document->channels, stated };

  if (lw_settings_find_option (reading->settings, "scale") != NULL)
    convert_weights (&self);
  if (lw_settings_find_option (reading->settings, "angle-unit") != NULL)
    convert_angles (&self);
}
