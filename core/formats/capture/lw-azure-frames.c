/* Azure's blendshape frames: the SDK's own batches, or frames that an app saved by name. */

#include "formats/capture/lw-clock.h"
#include "formats/capture/lw-json-frames.h"
#include "io/lw-json-records.h"

static const char *const frame_names[] = { "blendShapes", NULL };
static const char *const rolls[] = { "headRoll", "leftEyeRoll", "rightEyeRoll" };

static LwSniff
sniff (LwInput *input)
{
  return lw_json_peek_record (input, frame_names).node != NULL ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static void
read_batches (LwReading *reading, const LwJson *list, LwFrames *frames)
{
  /* The SDK has no other rate. */
  LwRate rate = reading->document->rate = lw_reading_keep_rate (reading, 60);

  for (guint i = 0; i < LW_ARKIT_N_WEIGHTS; i++)
    lw_frames_add_column (frames, lw_arkit_get_name (lw_arkit_from_enum_order (i)), 0);
  for (gsize i = 0; i < G_N_ELEMENTS (rolls); i++)
    lw_frames_add_column (frames, rolls[i], 0);

  for (guint i = 0; i < lw_json_get_length (list) && lw_input_ok (reading->input); i++)
    {
      LwJson batch = lw_json_get_element (list, i);
      LwJson rows = lw_json_get_member (&batch, "BlendShapes");
      double first = lw_json_read_number (&batch, "FrameIndex");

      if (first < 0)
        lw_json_fail (&batch, _ ("“%s” is negative"), "FrameIndex");

      for (guint j = 0; j < lw_json_get_length (&rows) && lw_input_ok (reading->input); j++)
        {
          LwJson row = lw_json_get_element (&rows, j);

          lw_frames_add_json_row (frames, &row, lw_rate_get_time (rate, first + j));
        }
    }
}

static void
read_named_frame (const LwJson *frame, LwFrames *frames)
{
  LwJson values = lw_json_get_member (frame, "blendshapes");
  double time = lw_json_read_number (frame, "time");
  guint n_values =
    lw_json_is_object (&values) ? json_object_get_size (json_node_get_object (values.node)) : 0;

  if (n_values != frames->names->len)
    lw_json_fail (&values, _ ("the row has %u values, but there are %u channels"), n_values,
                  frames->names->len);

  lw_frames_add_frame (frames, time, 0);
  for (guint column = 0; column < frames->names->len && lw_input_ok (frames->input); column++)
    {
      LwJson value = lw_json_get_member (&values, frames->names->pdata[column]);

      lw_frames_set_json (frames, column, &value);
    }
}

static void
read_named_frames (LwReading *reading, const LwJson *list, JsonObject *first, LwFrames *frames)
{
  g_auto (LwClock) clock = { .kind = LW_CLOCK_NUMBERS, .column = "time" };
  JsonObjectIter iter;
  const char *name;

  json_object_iter_init_ordered (&iter, first);
  while (json_object_iter_next_ordered (&iter, &name, NULL))
    if (!lw_frames_add_column (frames, name, 0))
      return;

  for (guint i = 0; i < lw_json_get_length (list) && lw_input_ok (reading->input); i++)
    {
      LwJson frame = lw_json_get_element (list, i);

      read_named_frame (&frame, frames);
    }

  lw_clock_resolve (&clock, frames, reading);
}

static gboolean
read_azure_frames (LwReading *reading)
{
  LwJson list = lw_json_read_records (reading->input, frame_names);
  LwJson first = lw_json_get_element (&list, 0);
  LwJson values = lw_json_get_member (&first, "blendshapes");
  g_auto (LwFrames) frames = { 0 };

  lw_frames_init (&frames, reading->input);
  if (lw_json_is_object (&values))
    read_named_frames (reading, &list, json_node_get_object (values.node), &frames);
  else
    read_batches (reading, &list, &frames);

  return lw_frames_finish (&frames, reading);
}

static const LwOption read_options[] = { LW_OPTION_TIME_UNIT, { 0 } };

const LwFormat lw_format_azure_frames = {
  .id = "azure-frames",
  .label = N_ ("Azure blendshape frames"),
  .suffixes = { ".json" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff,
  .read = read_azure_frames,
  .read_options = read_options,
};
