#include "io/lw-json-events.h"

#include "model/lw-i18n.h"

#define DECIMALS 4

static double
read_seconds (const LwJson *json, const char *name)
{
  double seconds = lw_json_read_number_or (json, name, 0);

  if (seconds < 0)
    lw_json_fail (json, _ ("“%s” is negative"), name);

  return lw_input_check_time (json->input, 0, seconds) ? seconds : 0;
}

static LwEvent *
read_event (const LwJson *json)
{
  static const char *const known[] = { "t",        "type",      "name",    "dur", "payload",
                                       "blend_in", "blend_out", "channel", "id",  NULL };
  LwEvent *event =
    lw_event_new (lw_json_read_number (json, "t"), lw_json_read_string_or (json, "type", "custom"),
                  lw_json_read_string_or (json, "name", ""));
  LwJson payload = lw_json_get_member (json, "payload");

  event->time = read_seconds (json, "t");
  event->duration = read_seconds (json, "dur");
  event->blend_in = read_seconds (json, "blend_in");
  event->blend_out = read_seconds (json, "blend_out");
  event->channel = g_strdup (lw_json_read_string_or (json, "channel", NULL));
  event->id = g_strdup (lw_json_read_string_or (json, "id", NULL));

  if (lw_json_is_object (&payload))
    event->payload = lw_json_print_others (&payload, NULL);
  else if (payload.node != NULL)
    lw_json_fail (&payload, _ ("expected an object"));

  event->others = lw_json_print_others (json, known);

  return event;
}

void
lw_json_read_events (const LwJson *list, GPtrArray *events)
{
  for (guint i = 0;
       list->node != NULL && i < lw_json_get_length (list) && lw_input_ok (list->input); i++)
    {
      LwJson event = lw_json_get_element (list, i);

      g_ptr_array_add (events, read_event (&event));
    }
}

void
lw_json_put_events (LwJsonWriter *json, const char *name, const GPtrArray *events)
{
  lw_json_begin (json, name, '[');

  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_number (json, "t", event->time, DECIMALS);
      lw_json_put_string (json, "type", event->type);
      lw_json_put_string (json, "name", event->name);
      lw_json_put_number (json, "dur", event->duration, DECIMALS);
      lw_json_put_raw (json, "payload", event->payload != NULL ? event->payload : "{}");
      lw_json_put_number (json, "blend_in", event->blend_in, DECIMALS);
      lw_json_put_number (json, "blend_out", event->blend_out, DECIMALS);
      if (event->channel != NULL)
        lw_json_put_string (json, "channel", event->channel);
      if (event->id != NULL)
        lw_json_put_string (json, "id", event->id);
      lw_json_put_members (json, event->others);
      lw_json_end (json, '}');
    }

  lw_json_end (json, ']');
}
