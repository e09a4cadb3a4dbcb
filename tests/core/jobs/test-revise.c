#include "edit/lw-event-edit.h"
#include "edit/lw-expression-clip-edit.h"
#include "jobs/lw-revise.h"
#include "lw-test.h"

#define CUES "0\tD\n1\tX\n"
#define OTHER_CUES "0\tA\n2\tX\n"
#define TAKE "time,jawOpen\n0,0\n1,1\n"
#define OTHER_TAKE "time,jawOpen\n0,1\n1,0\n"

/* Two files, of which the cues were edited. A %NULL text is no file, and one that is not given anew
 * was not read again. */
typedef struct
{
  const char *name;
  const char *cues, *take;
  const char *edited_cues;
  const char *new_cues, *new_take;
  const char *result;
  gboolean replaces_edits;
} Case;

static const Case cases[] = {
  { "take-joins-edits", CUES, NULL, "0\tF\n1\tX\n", NULL, TAKE, "0:F /1; jawOpen 0:0 1:1" },
  { "cues-join-own-voice", NULL, NULL, "0\tF\n1\tX\n", CUES, NULL, "0:F /1; 0:D /1" },
  { "reload-unedited", CUES, TAKE, NULL, OTHER_CUES, NULL, "0:A /2; jawOpen 0:0 1:1" },
  { "reload-edited", CUES, NULL, "0\tF\n1\tX\n", OTHER_CUES, NULL, "0:A /2", TRUE },
  { "reload-other-file", CUES, TAKE, "0\tF\n1\tX\n", NULL, OTHER_TAKE, "0:F /1; jawOpen 0:1 1:0" },
};

static void
take_voices (LwDocument *document, const char *text)
{
  g_autoptr (LwDocument) file = text != NULL ? lw_test_read ("a.tsv", text, NULL, NULL) : NULL;

  if (file == NULL)
    return;

  g_ptr_array_set_size (document->voices, 0);
  lw_document_add_voice (document, lw_voice_ref (file->voices->pdata[0]));
}

static void
take_channels (LwDocument *document, const char *text)
{
  g_autoptr (LwDocument) file = text != NULL ? lw_test_read ("a.csv", text, NULL, NULL) : NULL;

  if (file == NULL)
    return;

  g_ptr_array_set_size (document->channels, 0);
  lw_document_add_channel (document, lw_channel_ref (file->channels->pdata[0]));
}

static void
test_revise (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (LwDocument) before = lw_document_new ();
  g_autoptr (LwDocument) present = NULL;
  g_autoptr (LwDocument) after = NULL;
  g_autoptr (LwDocument) result = NULL;
  g_autofree char *description = NULL;
  gboolean replaces_edits;

  take_voices (before, row->cues);
  take_channels (before, row->take);

  present = lw_document_copy (before);
  take_voices (present, row->edited_cues);
  present->sound_offset = 0.5;
  present->sound_path = g_strdup ("linked.wav");
  lw_settings_set (present->recipe, "intensity", "0.5", NULL);

  after = lw_document_copy (before);
  take_voices (after, row->new_cues);
  take_channels (after, row->new_take);

  result = lw_document_revise (present, before, after, &replaces_edits);
  description = lw_test_describe (result);
  g_assert_cmpstr (description, ==, row->result);
  g_assert_cmpint (replaces_edits, ==, row->replaces_edits);
  g_assert_cmpfloat (result->sound_offset, ==, 0.5);
  g_assert_cmpstr (result->sound_path, ==, "linked.wav");
  g_assert_cmpfloat (lw_settings_get_number (result->recipe, "intensity"), ==, 0.5);
}

static void
test_events (void)
{
  g_autoptr (LwDocument) before = lw_document_new ();
  g_autoptr (LwDocument) after = lw_document_new ();
  g_autoptr (LwDocument) present = NULL;
  g_autoptr (LwDocument) result = NULL;
  gboolean replaces_edits;

  g_ptr_array_add (before->events, lw_event_new (1, "marker", "old"));
  g_ptr_array_add (after->events, lw_event_new (2, "marker", "new"));
  present = lw_document_copy (before);
  g_ptr_array_add (present->events, lw_event_new (3, "marker", "mine"));

  result = lw_document_revise (present, before, after, &replaces_edits);
  g_assert_false (replaces_edits);
  g_assert_cmpuint (result->events->len, ==, 2);
  g_assert_true (result->events->pdata[0] == after->events->pdata[0]);
  g_assert_true (result->events->pdata[1] == present->events->pdata[1]);
}

static void
assert_keeps_length (const LwDocument *present, const LwDocument *file, double length)
{
  gboolean replaces_edits;
  g_autoptr (LwDocument) result = lw_document_revise (present, file, file, &replaces_edits);

  g_assert_cmpfloat (result->duration, ==, length);
}

static void
test_work_past_the_file (void)
{
  g_autoptr (LwDocument) read = lw_test_read ("a.tsv", CUES, NULL, NULL);
  g_autoptr (LwDocument) file = lw_document_copy (read);
  g_autoptr (GPtrArray) clips = lw_expression_layer_array_new ();
  g_autoptr (GPtrArray) events = lw_event_array_new ();
  g_autoptr (LwDocument) with_clip = NULL;
  g_autoptr (LwDocument) with_event = NULL;
  LwExpressionLayer *clip = lw_expression_layer_new ("", "", &(LwUnitWeights){ 0 }, 1);

  g_free (file->path);
  file->path = g_strdup ("a.tsv");

  clip->span = (LwRange){ 2, 3 };
  g_ptr_array_add (clips, clip);
  with_clip = lw_document_replace_expression_clips (file, NULL, clips);
  assert_keeps_length (with_clip, file, 3);

  g_ptr_array_add (events, lw_event_new (4, "marker", "mine"));
  with_event = lw_document_replace_events (file, NULL, events);
  assert_keeps_length (with_event, file, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/revise", cases, test_revise);
  g_test_add_func ("/revise/events", test_events);
  g_test_add_func ("/revise/work-past-the-file", test_work_past_the_file);

  return g_test_run ();
}
