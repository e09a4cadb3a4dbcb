#include "edit/lw-event-edit.h"

#include <math.h>

#include "bake/acting/lw-events.h"
#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define DECIMALS 4

LwDocument *
lw_document_adopt_events (const LwDocument *document)
{
  const char *list = lw_settings_get (document->recipe, "event");
  g_autoptr (LwDocument) adopted = NULL;

  if (list == NULL)
    return lw_document_ref (document);

  adopted = lw_document_copy (document);
  if (!lw_events_add_placed (adopted->events, list, document->duration, NULL))
    return lw_document_ref (document);

  lw_settings_set (adopted->recipe, "event", NULL, NULL);
  lw_event_array_sort (adopted->events);
  return g_steal_pointer (&adopted);
}

gboolean *
lw_events_match (const GPtrArray *events, const GPtrArray *wanted)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (lw_event_hash, lw_event_equal);
  gboolean *matches = g_new0 (gboolean, events->len + 1);

  for (guint i = 0; wanted != NULL && i < wanted->len; i++)
    {
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, wanted->pdata[i]));

      g_hash_table_insert (counts, wanted->pdata[i], GUINT_TO_POINTER (count + 1));
    }

  for (guint i = 0; i < events->len; i++)
    {
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, events->pdata[i]));

      matches[i] = count > 0;
      if (matches[i])
        g_hash_table_insert (counts, events->pdata[i], GUINT_TO_POINTER (count - 1));
    }

  return matches;
}

LwDocument *
lw_document_replace_events (const LwDocument *document,
                            const GPtrArray *removed,
                            const GPtrArray *added)
{
  g_autoptr (LwDocument) adopted = lw_document_adopt_events (document);
  g_autofree gboolean *is_removed = lw_events_match (adopted->events, removed);
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  LwDocument *edited = lw_document_copy (adopted);

  g_ptr_array_set_size (edited->events, 0);
  for (guint i = 0; i < adopted->events->len; i++)
    {
      const LwEvent *event = adopted->events->pdata[i];

      if (!is_removed[i])
        g_ptr_array_add (edited->events, lw_event_ref (event));
      if (!is_removed[i] && event->id != NULL)
        g_hash_table_add (ids, event->id);
    }

  /* One that had its id before keeps it, even in a file that used it twice. */
  for (guint i = 0; removed != NULL && i < removed->len; i++)
    if (((const LwEvent *) removed->pdata[i])->id != NULL)
      g_hash_table_remove (ids, ((const LwEvent *) removed->pdata[i])->id);

  for (guint i = 0; added != NULL && i < added->len; i++)
    {
      LwEvent *event = lw_event_copy (added->pdata[i]);

      if (event->id != NULL && g_hash_table_contains (ids, event->id))
        g_clear_pointer (&event->id, g_free);
      edited->duration = MAX (edited->duration, event->time);
      g_ptr_array_add (edited->events, event);
    }

  lw_event_array_sort (edited->events);
  return edited;
}

/* From the time of the first of @events, which must hold one, to that of the last. */
static LwRange
get_span (const GPtrArray *events)
{
  LwRange span = { INFINITY, -INFINITY };

  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      span = (LwRange){ MIN (span.start, event->time), MAX (span.end, event->time) };
    }

  return span;
}

GPtrArray *
lw_events_move (const GPtrArray *events, double seconds, double duration)
{
  LwRange span = get_span (events);
  double shift = CLAMP (seconds, -span.start, MAX (duration - span.end, 0));
  GPtrArray *moved = lw_event_array_new ();

  for (guint i = 0; i < events->len; i++)
    {
      LwEvent *event = lw_event_copy (events->pdata[i]);

      event->time += shift;
      g_ptr_array_add (moved, event);
    }

  return moved;
}

static char *
dup_seconds (double seconds)
{
  GString *text = g_string_new (NULL);

  lw_number_append (text, seconds, DECIMALS);
  return g_string_free (text, FALSE);
}

char *
lw_event_dup_field (const LwEvent *event, LwEventField field)
{
  switch (field)
    {
    case LW_EVENT_FIELD_NAME:
      return g_strdup (event->name);
    case LW_EVENT_FIELD_TYPE:
      return g_strdup (event->type);
    case LW_EVENT_FIELD_TIME:
      return dup_seconds (event->time);
    case LW_EVENT_FIELD_DURATION:
      return dup_seconds (event->duration);
    case LW_EVENT_FIELD_PAYLOAD:
    default:
      return g_strdup (event->payload != NULL ? event->payload : "");
    }
}

static gboolean
parse_seconds (LwSpan text, double most, double *seconds)
{
  double number;

  if (!lw_number_parse (text, &number) || number < 0 || number > most + 0.0005)
    return FALSE;

  *seconds = number;
  return TRUE;
}

static gboolean
set_payload (LwEvent *event, LwSpan text, GError **error)
{
  g_autoptr (LwInput) input = NULL;
  char *payload = NULL;

  if (text.length > 0)
    {
      LwJson root;

      input = lw_input_new (_ ("payload"), text.data, text.length, NULL, error);
      if (input == NULL)
        return FALSE;

      root = lw_json_get_root (input);
      if (!lw_input_ok (input) || !lw_json_is_object (&root))
        return lw_fail (error, LW_ERROR_SYNTAX,
                        _ ("the payload must be a JSON object, such as {\"volume\": 0.5}"));

      payload = lw_json_print_others (&root, NULL);
    }

  g_free (event->payload);
  event->payload = payload;
  return TRUE;
}

static gboolean
set_text (char **member, LwSpan text)
{
  g_free (*member);
  *member = g_strndup (text.data, text.length);

  return TRUE;
}

gboolean
lw_event_set_field (
  LwEvent *event, LwEventField field, const char *text, double duration, GError **error)
{
  g_autofree char *shown = lw_event_dup_field (event, field);
  LwSpan typed = lw_span_trim (lw_span (text));

  if (g_str_equal (text, shown))
    return TRUE;

  switch (field)
    {
    case LW_EVENT_FIELD_NAME:
      return set_text (&event->name, typed);
    case LW_EVENT_FIELD_TYPE:
      return typed.length > 0
               ? set_text (&event->type, typed)
               : lw_fail (error, LW_ERROR_USAGE, _ ("an event needs a type, such as “custom”"));
    case LW_EVENT_FIELD_TIME:
      return parse_seconds (typed, duration, &event->time)
             || lw_fail (error, LW_ERROR_USAGE, _ ("the time takes seconds from 0 to %g"),
                         duration);
    case LW_EVENT_FIELD_DURATION:
      return parse_seconds (typed.length > 0 ? typed : lw_span ("0"), LW_MAX_SECONDS,
                            &event->duration)
             || lw_fail (error, LW_ERROR_USAGE,
                         _ ("the duration takes seconds from 0, for an instant, to %g"),
                         LW_MAX_SECONDS);
    case LW_EVENT_FIELD_PAYLOAD:
    default:
      return set_payload (event, typed, error);
    }
}
