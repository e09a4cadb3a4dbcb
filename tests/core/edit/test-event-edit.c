#include "edit/lw-event-edit.h"
#include "edit/lw-expression-clip-edit.h"
#include "lw-test.h"
#include "model/lw-limits.h"

typedef struct
{
  const char *name;
  LwEventField field;
  const char *typed;
  const char *shown; /* a pattern for the field afterwards, or for "error: MESSAGE" */
} Typing;

static const Typing typings[] = {
  { "name", LW_EVENT_FIELD_NAME, " a=b, <c> ", "a=b, <c>" },
  { "no-type", LW_EVENT_FIELD_TYPE, " ", "error: *needs a type*" },
  { "decimal-comma", LW_EVENT_FIELD_TIME, "1,5", "1.5" },
  { "late", LW_EVENT_FIELD_TIME, "2.1", "error: *from 0 to 2" },
  { "not-a-number", LW_EVENT_FIELD_TIME, "nan", "error: *from 0 to 2" },
  { "instant", LW_EVENT_FIELD_DURATION, "", "0" },
  { "negative", LW_EVENT_FIELD_DURATION, "-1", "error: the duration*" },
  { "payload", LW_EVENT_FIELD_PAYLOAD, " {\"a\":0.1}", "{\"a\": 0.1}" },
  { "empty-payload", LW_EVENT_FIELD_PAYLOAD, "{}", "" },
  { "list", LW_EVENT_FIELD_PAYLOAD, "[1]", "error: *JSON object*" },
  { "broken", LW_EVENT_FIELD_PAYLOAD, "{\"a\": ", "error: *JSON object*" },
};

static void
test_typing (gconstpointer data)
{
  const Typing *row = data;
  g_autoptr (LwEvent) event = lw_event_new (1, "custom", "slam");
  g_autoptr (GError) error = NULL;
  g_autofree char *shown = lw_event_set_field (event, row->field, row->typed, 2, &error)
                             ? lw_event_dup_field (event, row->field)
                             : g_strconcat ("error: ", error->message, NULL);

  lw_test_assert_matches (shown, row->shown);
}

static void
test_untouched_time_stays_exact (void)
{
  g_autoptr (LwEvent) event = lw_event_new (1.0 / 24, "custom", "slam");

  g_assert_true (lw_event_set_field (event, LW_EVENT_FIELD_TIME, "0.0417", 2, NULL));
  g_assert_cmpfloat (event->time, ==, 1.0 / 24);
}

static LwDocument *
new_document (const char *placed)
{
  LwDocument *document = lw_test_read ("a.tsv", "0\tX\n0.5\tD\n2\tX\n", NULL, NULL);

  g_assert_true (lw_settings_set (document->recipe, "event", placed, NULL));
  return document;
}

static void
assert_events (const GPtrArray *events, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      g_string_append_printf (text, "%g:%s%s ", event->time, event->name,
                              event->id != NULL ? event->id : "");
    }

  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_placed_become_own (void)
{
  g_autoptr (LwDocument) document = new_document ("1=b, 0.5=a, 0.5=a");
  g_autoptr (GPtrArray) one = lw_event_array_new ();
  g_autoptr (GPtrArray) moved = NULL;
  g_autoptr (LwDocument) edited = NULL;

  g_ptr_array_add (one, lw_event_new (0.5, "custom", "a"));
  moved = lw_events_move (one, 1, 2);
  edited = lw_document_replace_events (document, one, moved);

  assert_events (edited->events, "0.5:a 1:b 1.5:a");
  g_assert_false (lw_settings_is_set (edited->recipe, "event"));
  g_assert_cmpuint (document->events->len, ==, 0);
}

static void
test_run_stops_at_the_ends (void)
{
  g_autoptr (LwDocument) document = new_document ("0.5=a, 1=b");
  g_autoptr (LwDocument) adopted = lw_document_adopt_events (document);
  g_autoptr (GPtrArray) early = lw_events_move (adopted->events, -9, 2);
  g_autoptr (GPtrArray) late = lw_events_move (adopted->events, 9, 2);

  assert_events (early, "0:a 0.5:b");
  assert_events (late, "1.5:a 2:b");
}

static void
test_ids_stay_distinct (void)
{
  g_autoptr (LwDocument) document = new_document (NULL);
  LwEvent *event = lw_event_new (1, "custom", "a");
  g_autoptr (GPtrArray) later = NULL;
  g_autoptr (LwDocument) moved = NULL;
  g_autoptr (LwDocument) pasted = NULL;

  event->id = g_strdup ("#1");
  g_ptr_array_add (document->events, event);
  later = lw_events_move (document->events, 2, 9);
  moved = lw_document_replace_events (document, document->events, later);
  pasted = lw_document_replace_events (document, NULL, later);

  assert_events (moved->events, "3:a#1");
  assert_events (pasted->events, "1:a#1 3:a");
  g_assert_cmpfloat (pasted->duration, ==, 3);
}

/* Both kinds of item are pasted by moving copies within the limit, and adding them. */
static void
test_paste_lengthens (void)
{
  static const double shifts[] = { 6, LW_MAX_SECONDS };
  g_autoptr (LwDocument) document = lw_document_new ();
  g_autoptr (GPtrArray) events = lw_event_array_new ();
  g_autoptr (GPtrArray) clips = lw_expression_layer_array_new ();
  LwExpressionLayer *clip = lw_expression_layer_new ("smile", "Smile", &(LwUnitWeights){ 0 }, 1);

  document->duration = 10;
  clip->span = (LwRange){ 0, 9 };
  g_ptr_array_add (clips, clip);
  g_ptr_array_add (events, lw_event_new (9, "custom", "step"));

  for (gsize i = 0; i < G_N_ELEMENTS (shifts); i++)
    {
      g_autoptr (GPtrArray) moved_events = lw_events_move (events, shifts[i], LW_MAX_SECONDS);
      g_autoptr (GPtrArray) moved_clips =
        lw_expression_clips_move (clips, shifts[i], LW_MAX_SECONDS);
      g_autoptr (LwDocument) with_events =
        lw_document_replace_events (document, NULL, moved_events);
      g_autoptr (LwDocument) with_clips =
        lw_document_replace_expression_clips (document, NULL, moved_clips);

      g_assert_cmpfloat (with_events->duration, ==, MIN (9 + shifts[i], LW_MAX_SECONDS));
      g_assert_cmpfloat (with_clips->duration, ==, with_events->duration);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/event-edit/typing", typings, test_typing);
  g_test_add_func ("/event-edit/untouched-time-stays-exact", test_untouched_time_stays_exact);
  g_test_add_func ("/event-edit/placed-become-own", test_placed_become_own);
  g_test_add_func ("/event-edit/run-stops-at-the-ends", test_run_stops_at_the_ends);
  g_test_add_func ("/event-edit/paste-lengthens", test_paste_lengthens);
  g_test_add_func ("/event-edit/ids-stay-distinct", test_ids_stay_distinct);

  return g_test_run ();
}
