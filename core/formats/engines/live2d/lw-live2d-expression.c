/* Live2D's .exp3.json: the face at one instant, as offsets from the parameters' defaults. */

#include "formats/engines/live2d/lw-live2d.h"
#include "io/lw-json-writer.h"
#include "model/lw-limits.h"

static gboolean
choose_time (const LwWriting *writing, const GArray *parameters, double *time, GError **error)
{
  double widest = -1;

  if (lw_settings_is_set (writing->settings, "time"))
    return lw_engine_get_pose_time (writing, time, error);

  for (guint i = 0; i < parameters->len; i++)
    {
      const LwLive2dParameter *parameter = &g_array_index (parameters, LwLive2dParameter, i);

      if (parameter->opens_mouth && lw_channel_get_extent (parameter->curve).max > widest)
        {
          widest = lw_channel_get_extent (parameter->curve).max;
          *time = lw_channel_get_peak_time (parameter->curve);
        }
    }

  lw_notes_add (writing->notes,
                _ ("no time is given, so the pose is the one at %.3f s, where the mouth is widest"),
                writing->track->origin + *time);
  return TRUE;
}

static void
put_parameter (LwJsonWriter *json, const LwLive2dParameter *parameter, double time)
{
  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "Id", parameter->curve->name);
  lw_json_put_number (json, "Value", lw_channel_sample (parameter->curve, time) - parameter->rest,
                      4);
  lw_json_put_string (json, "Blend", "Add");
  lw_json_end (json, '}');
}

static gboolean
write_expression (LwWriting *writing, GError **error)
{
  g_autoptr (GArray) parameters = lw_live2d_get_parameters (writing, error);
  double fade = lw_settings_get_number (writing->settings, "fade");
  LwJsonWriter json = { writing->out };
  double time = 0;

  if (parameters == NULL || !choose_time (writing, parameters, &time, error))
    return FALSE;

  lw_writing_note_events (writing);
  *writing->summary = (LwExportSummary){ .n_channels = parameters->len, .n_keys = parameters->len };

  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "Type", "Live2D Expression");
  lw_json_put_number (&json, "FadeInTime", fade, 6);
  lw_json_put_number (&json, "FadeOutTime", fade, 6);

  lw_json_begin (&json, "Parameters", '[');
  for (guint i = 0; i < parameters->len; i++)
    put_parameter (&json, &g_array_index (parameters, LwLive2dParameter, i), time);
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');

  return TRUE;
}

static const LwOption options[] = {
  { "time", N_ ("Pose at (s)"), N_ ("The moment whose face becomes the expression"),
    LW_OPTION_NUMBER, NULL, 0, LW_MAX_SECONDS, .placeholder = N_ ("The widest mouth") },
  LW_OPTION_LIVE2D_MODEL,
  LW_OPTION_LIVE2D_PARAMETER,
  LW_OPTION_LIVE2D_RENAME,
  LW_OPTION_LIVE2D_OPENING,
  { "fade", N_ ("Fade (s)"), N_ ("How long the expression takes to come and to go"),
    LW_OPTION_NUMBER, "0.1", 0, 10 },
  { 0 },
};

const LwFormat lw_format_live2d_expression = {
  .id = "live2d-expression",
  .label = N_ ("Live2D expression"),
  .suffixes = { ".exp3.json" },
  .group = LW_FORMAT_ENGINE,
  .write = write_expression,
  .write_options = options,
  .usage = N_ ("Save it beside the model and list it under Expressions in the .model3.json."),
  .needs = { LW_PAYLOAD_POSE, .only_rig = "arkit", LW_ENGINE_NEEDS },
  .refine_needs = lw_live2d_refine_needs,
};
