#include "formats/capture/lw-survey.h"

#include "bake/rig/lw-retarget.h"
#include "formats/capture/lw-audio2face-names.h"

static gboolean
is_weight_like (const LwChannel *channel)
{
  LwExtent extent = lw_channel_get_extent (channel);

  return extent.min >= -1.5 && extent.max <= 1.5;
}

static gboolean
is_unknown (const LwChannel *channel, const LwRig *rig)
{
  return channel->kind == LW_CHANNEL_WEIGHT && channel->unit == LW_ARKIT_NONE
         && !lw_rig_match_channel (rig, channel);
}

/* Beside a known rig, unknown columns go together: a block of emotions scored up to 100 is not a
 * block of weights, even where one of them stays low. */
static void
mark_numbers (LwReading *reading)
{
  GPtrArray *channels = reading->document->channels;
  const LwRig *rig = lw_rig_detect (channels, LW_MODEL_NATURAL);
  g_auto (LwNameList) numbers = { 0 };
  g_auto (LwNameList) unknown = { 0 };
  guint n_large = 0;

  for (guint i = 0; i < channels->len; i++)
    n_large += is_unknown (channels->pdata[i], rig) && !is_weight_like (channels->pdata[i]);

  for (guint i = 0; i < channels->len; i++)
    {
      LwChannel *channel = channels->pdata[i];

      if (!is_unknown (channel, rig))
        continue;

      /* MediaPipe's _neutral is a score, not a shape. */
      if ((rig != NULL && n_large > 0) || !is_weight_like (channel)
          || g_ascii_strcasecmp (channel->name, "_neutral") == 0)
        {
          channel->kind = LW_CHANNEL_NUMBER;
          lw_name_list_add (&numbers, channel->name);
        }
      else
        {
          lw_name_list_add (&unknown, channel->name);
        }
    }

  if (numbers.count > 0)
    lw_notes_add (reading->input->notes, _ ("kept as plain numbers, not as shapes: %s"),
                  lw_name_list_finish (&numbers));
  if (unknown.count > 0)
    lw_notes_add (reading->input->notes,
                  _ ("kept under their own names, which no built-in rig has: %s"),
                  lw_name_list_finish (&unknown));
}

/* Two meshes may each have a curve for one shape, as in Face.jawOpen and Teeth.jawOpen. */
static void
note_shared_units (const LwReading *reading)
{
  const GPtrArray *channels = reading->document->channels;
  gboolean is_taken[LW_ARKIT_N] = { 0 };
  g_auto (LwNameList) later = { 0 };

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (channel->unit == LW_ARKIT_NONE)
        continue;
      if (is_taken[channel->unit])
        lw_name_list_add (&later, channel->name);
      is_taken[channel->unit] = TRUE;
    }

  if (later.count > 0)
    lw_notes_add (
      reading->input->notes,
      _ (
        "these repeat an earlier curve’s shape, and a format with one place for each shape holds only one of them: %s"),
      lw_name_list_finish (&later));
}

static void
note_ranges (const LwReading *reading)
{
  const GPtrArray *channels = reading->document->channels;
  LwExtent weights = { 0 };
  gboolean has_head = FALSE;
  gboolean head_moves = FALSE;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      LwExtent extent = lw_channel_get_extent (channel);

      if (channel->kind == LW_CHANNEL_WEIGHT)
        {
          weights.min = MIN (weights.min, extent.min);
          weights.max = MAX (weights.max, extent.max);
        }
      else if (channel->unit >= LW_ARKIT_HEAD_YAW && channel->unit <= LW_ARKIT_HEAD_ROLL)
        {
          has_head = TRUE;
          head_moves |= extent.min != 0 || extent.max != 0;
        }
    }

  if (has_head && !head_moves)
    lw_notes_add (reading->input->notes, _ ("no head motion was recorded"));

  if (weights.min < -0.0005 || weights.max > 1.0005)
    lw_notes_add_for (
      reading->input->notes,
      weights.max > 2 && lw_settings_find_option (reading->settings, "scale") != NULL ? "scale"
                                                                                      : NULL,
      _ ("weights run from %.3f to %.3f, outside 0 to 1; they are kept as they are"), weights.min,
      weights.max);
}

void
lw_reading_survey_channels (LwReading *reading, const LwMeasure *stated)
{
  lw_reading_convert_measures (reading, stated);
  lw_reading_convert_audio2face_names (reading);
  mark_numbers (reading);
  note_shared_units (reading);
  note_ranges (reading);
}
