#include "bake/acting/lw-events.h"

#include <math.h>

#include "io/lw-json-events.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

void
lw_events_add_beats (GPtrArray *events, const LwProsody *prosody, double start)
{
  for (guint i = 0; i < prosody->stresses->len; i++)
    {
      const LwStress *stress = &g_array_index (prosody->stresses, LwStress, i);
      LwEvent *beat = lw_event_new (start + stress->time, "emphasis", "beat");
      GString *payload = g_string_new ("{\"strength\": ");

      lw_number_append_real (payload, stress->prominence, 4);
      beat->payload = g_string_free (g_string_append_c (payload, '}'), FALSE);
      g_ptr_array_add (events, beat);
    }

  for (guint i = 0; i < prosody->pauses->len; i++)
    {
      const LwRange *pause = &g_array_index (prosody->pauses, LwRange, i);

      g_ptr_array_add (events,
                       lw_event_new (start + (pause->start + pause->end) / 2, "marker", "pause"));
    }
}

/* The list is walked as it was written, since two events may share a time. */
gboolean
lw_events_add_placed (GPtrArray *events, const char *list, double duration, GError **error)
{
  for (LwSpan rest = lw_span (list != NULL ? list : ""); rest.length > 0;)
    {
      LwSpan name = lw_span_trim (lw_span_cut (&rest, ','));
      LwSpan when = lw_span_trim (lw_span_cut (&name, '='));
      g_autofree char *text = g_strstrip (g_strndup (name.data, name.length));
      double time;

      if (when.length == 0)
        continue;
      if (!lw_number_parse (when, &time) || time < 0 || time > duration + LW_EVENT_LEEWAY)
        return lw_fail (
          error, LW_ERROR_USAGE,
          _ ("“%s” is not a time for event; it takes SECONDS=NAME, from 0 to %g s in this clip"),
          lw_span_excerpt (when).text, duration);
      g_ptr_array_add (events, lw_event_new (time, "custom", text));
    }

  return TRUE;
}

/* A number from 0 up to 1 that a game's own runtime can compute too. */
static double
hash_line (const char *line, const char *group, const char *salt)
{
  g_autofree char *text = g_strjoin ("\x1f", line, group, salt, NULL);
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);

  digest[16] = '\0';
  return ldexp (g_ascii_strtoull (digest, NULL, 16), -64);
}

static double
get_weight (const LwJson *alternatives, guint index)
{
  LwJson alternative = lw_json_get_element (alternatives, index);
  double weight = lw_json_read_number_or (&alternative, "weight", 1);

  return MAX (weight, 0);
}

static void
add_pick (GPtrArray *events, const LwJson *group, const char *line)
{
  LwJson alternatives = lw_json_get_member (group, "alternatives");
  guint n_alternatives = lw_json_get_length (&alternatives);
  double threshold = hash_line (line, lw_json_read_string_or (group, "group", ""),
                                lw_json_read_string_or (group, "seed_salt", ""));
  double total = 0;
  double running = 0;

  for (guint i = 0; i < n_alternatives; i++)
    total += get_weight (&alternatives, i);

  for (guint i = 0; i < n_alternatives; i++)
    {
      LwJson alternative = lw_json_get_element (&alternatives, i);
      LwJson list = lw_json_get_member (&alternative, "events");

      running += get_weight (&alternatives, i);
      if (running > threshold * total)
        {
          lw_json_read_events (&list, events);
          return;
        }
    }
}

static void
add_picks (GPtrArray *events, const LwJson *variants, const char *line)
{
  LwJson groups = lw_json_get_member (variants, "groups");

  if (line == NULL)
    line = lw_json_read_string_or (variants, "line_id", "");

  for (guint i = 0; groups.node != NULL && i < lw_json_get_length (&groups); i++)
    {
      LwJson group = lw_json_get_element (&groups, i);

      add_pick (events, &group, line);
    }
}

gboolean
lw_events_add_variants (GPtrArray *events,
                        const LwDocument *document,
                        const char *line,
                        GError **error)
{
  const char *text = lw_document_get_kept (document, LW_KEPT_VARIANTS);
  g_autofree char *place =
    g_strconcat (document->path != NULL ? document->path : "", ": variants", NULL);
  g_autoptr (LwInput) input = lw_input_new (place, text, strlen (text), NULL, NULL);
  LwJson variants = lw_json_get_root (input);

  add_picks (events, &variants, line);
  return lw_input_finish (input, error);
}

gboolean
lw_events_add_from_file (GPtrArray *events, const char *path, const char *line, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  LwJson root;

  if (input == NULL)
    return FALSE;

  root = lw_json_get_root (input);
  if (lw_json_is_object (&root))
    {
      LwJson list = lw_json_get_member (&root, "events");
      LwJson variants = lw_json_get_member (&root, "variants");

      if (list.node == NULL && variants.node == NULL)
        lw_json_fail (&root, _ ("there are no “events” or “variants”"));
      lw_json_read_events (&list, events);
      add_picks (events, &variants, line);
    }
  else
    {
      lw_json_read_events (&root, events);
    }

  return lw_input_finish (input, error);
}
