#pragma once

#include "model/lw-document.h"

/* Editing events. They are told apart by value, so a list of them holds good across undo. Every
 * array is of LwEvent, and each function returns something new. */

/* @document with the events of the recipe's "event" option as its own. An option that cannot be
 * baked stays. */
LwDocument *lw_document_adopt_events (const LwDocument *document);

/* That document without @removed and with @added, either of which may be %NULL. It grows to reach
 * them, and an added event loses an id that another has. */
LwDocument *lw_document_replace_events (const LwDocument *document,
                                        const GPtrArray *removed,
                                        const GPtrArray *added);

/* A flag for each of @events. Each of @wanted sets that of one equal event. */
gboolean *lw_events_match (const GPtrArray *events, const GPtrArray *wanted);

/* @events later by @seconds, or as near to that as keeps them all within 0 to @duration. */
GPtrArray *lw_events_move (const GPtrArray *events, double seconds, double duration);

/* An event as the user types it. */
typedef enum
{
  LW_EVENT_FIELD_NAME,
  LW_EVENT_FIELD_TYPE,
  LW_EVENT_FIELD_TIME,
  LW_EVENT_FIELD_DURATION,
  LW_EVENT_FIELD_PAYLOAD,
  LW_N_EVENT_FIELDS,
} LwEventField;

char *lw_event_dup_field (const LwEvent *event, LwEventField field);

/* Changes @event, which must not be shared yet, unless @text is what the field shows already. A
 * time must lie within @duration. */
gboolean lw_event_set_field (
  LwEvent *event, LwEventField field, const char *text, double duration, GError **error);
