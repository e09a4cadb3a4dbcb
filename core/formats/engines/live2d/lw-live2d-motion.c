/* Live2D's .motion3.json. Cubism's own reader takes a number only before a comma or a line break,
 * so no container here is written on one line. */

#include "formats/engines/live2d/lw-live2d.h"
#include "io/lw-json-writer.h"

#define SEGMENT_LINEAR "0, "
#define SEGMENT_STEPPED "2, "

/* The sums are thinned, not their terms, whose errors would add up. */
static GPtrArray *
derive_curves (const LwWriting *writing, GError **error)
{
  g_autoptr (GArray) parameters = lw_live2d_get_parameters (writing, error);
  GPtrArray *curves;

  if (parameters == NULL)
    return NULL;

  curves = lw_channel_array_new ();
  for (guint i = 0; i < parameters->len; i++)
    g_ptr_array_add (curves,
                     lw_channel_ref (g_array_index (parameters, LwLive2dParameter, i).curve));

  return curves;
}

static GPtrArray *
get_curves (const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) curves = lw_channel_array_new ();

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      const LwChannel *curve = writing->track->channels->pdata[i];

      g_ptr_array_add (curves, lw_engine_span_clip (writing, curve, curve->name));
    }

  return lw_engine_finish_channels (writing, curves, error) ? g_steal_pointer (&curves) : NULL;
}

static gboolean
check_events (const LwWriting *writing, const GPtrArray *events, GError **error)
{
  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      if (!lw_live2d_check_text (event->name, error))
        return FALSE;
      if (event->duration > 0)
        lw_notes_add (writing->notes,
                      _ ("events are instants here, so their lengths are left out"));
    }

  return TRUE;
}

/* Cubism sizes its arrays by these counts, so they must be exact. */
static void
put_meta (LwJsonWriter *json,
          const LwWriting *writing,
          const GPtrArray *curves,
          const GPtrArray *events)
{
  gsize n_points = 0;
  gsize n_event_bytes = 0;

  for (guint i = 0; i < curves->len; i++)
    n_points += ((const LwChannel *) curves->pdata[i])->n_keys;
  for (guint i = 0; i < events->len; i++)
    n_event_bytes += strlen (((const LwEvent *) events->pdata[i])->name);

  lw_json_begin (json, "Meta", '{');
  lw_json_put_number (json, "Duration", lw_engine_get_length (writing), 6);
  lw_json_put_number (json, "Fps", lw_rate_get_fps (writing->track->rate), 6);
  lw_json_put_boolean (json, "Loop", lw_settings_get_boolean (writing->settings, "loop"));
  lw_json_put_boolean (json, "AreBeziersRestricted", TRUE);

  /* A fade that is not written lasts a second, which mutes the first and last words. */
  lw_json_put_number (json, "FadeInTime", lw_settings_get_number (writing->settings, "fade-in"), 6);
  lw_json_put_number (json, "FadeOutTime", lw_settings_get_number (writing->settings, "fade-out"),
                      6);

  lw_json_put_integer (json, "CurveCount", curves->len);
  lw_json_put_integer (json, "TotalSegmentCount", n_points - curves->len);
  lw_json_put_integer (json, "TotalPointCount", n_points);
  lw_json_put_integer (json, "UserDataCount", events->len);
  lw_json_put_integer (json, "TotalUserDataSize", n_event_bytes);
  lw_json_end (json, '}');
}

static void
put_events (LwJsonWriter *json, const GPtrArray *events)
{
  lw_json_begin (json, "UserData", '[');
  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      lw_json_begin (json, NULL, '{');
      lw_json_put_number (json, "Time", event->time, 6);
      lw_json_put_string (json, "Value", event->name);
      lw_json_end (json, '}');
    }
  lw_json_end (json, ']');
}

static void
put_curve (LwJsonWriter *json, LwOutput *output, const LwChannel *curve)
{
  const char *kind = curve->keying == LW_KEYS_STEPPED ? SEGMENT_STEPPED : SEGMENT_LINEAR;

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "Target", "Parameter");
  lw_json_put_string (json, "Id", curve->name);

  lw_json_begin (json, "Segments", '[');
  for (gsize i = 0; i < curve->n_keys && lw_output_flush (output); i++)
    {
      lw_json_put_raw (json, NULL, i > 0 ? kind : "");
      lw_engine_append (json->out, "", curve->times[i]);
      lw_engine_append (json->out, ", ", curve->values[i]);
    }
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static gboolean
write_motion (LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) curves = get_curves (writing, error);
  g_autoptr (GPtrArray) events = lw_engine_get_events (writing);
  LwJsonWriter json = { writing->out };

  if (curves == NULL || !check_events (writing, events, error))
    return FALSE;

  lw_json_begin (&json, NULL, '{');
  lw_json_put_integer (&json, "Version", 3);
  put_meta (&json, writing, curves, events);
  if (events->len > 0)
    put_events (&json, events);

  lw_json_begin (&json, "Curves", '[');
  for (guint i = 0; i < curves->len; i++)
    put_curve (&json, writing->output, curves->pdata[i]);
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');

  return TRUE;
}

static const LwOption options[] = {
  LW_OPTION_LIVE2D_MODEL,
  LW_OPTION_LIVE2D_PARAMETER,
  LW_OPTION_LIVE2D_RENAME,
  LW_OPTION_LIVE2D_OPENING,
  { "fade-in", N_ ("Fade in (s)"), N_ ("A fade weakens the first words"), LW_OPTION_NUMBER, "0", 0,
    10 },
  { "fade-out", N_ ("Fade out (s)"), N_ ("A fade weakens the last words"), LW_OPTION_NUMBER, "0", 0,
    10 },
  LW_OPTION_LOOP,
  { 0 },
};

const LwFormat lw_format_live2d_motion = {
  .id = "live2d-motion",
  .label = N_ ("Live2D motion"),
  .suffixes = { ".motion3.json" },
  .group = LW_FORMAT_ENGINE,
  .write = write_motion,
  .write_options = options,
  .usage = N_ (
    "Save it beside the model and list it under Motions in the .model3.json, or drop it on the model in Cubism Viewer."),
  .needs = { LW_PAYLOAD_KEYS, .only_rig = "arkit", LW_ENGINE_NEEDS },
  .refine_needs = lw_live2d_refine_needs,
  .derive_curves = derive_curves,
};
