#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "edit/lw-align.h"
#include "lw-test.h"

#define CUES "0\tX\n0.2\tD\n0.5\tA\n0.8\tX\n1\tX\n"
#define CAPTURE "time,jawOpen\n0,0.1\n0.1,0.2\n0.2,0.3\n0.3,0.4\n"
#define PGO                                                                                        \
  "lipsync version 1\na.wav\n10\n20\n1\n\tAl\n\tma|pa\n\t2\n"                                      \
  "\t\tma\n\t\t2\n\t\t5\n\t\t1\n\t\t\tma 2 5 2\n\t\t\t\t2 MBP\n\t\t\t\t4 AI\n"                     \
  "\t\tpa\n\t\t10\n\t\t14\n\t\t1\n\t\t\tpa 10 14 2\n\t\t\t\t10 MBP\n\t\t\t\t12 O\n"

typedef struct
{
  const char *name;
  const char *file;
  const char *text;
  double offset;
  const char *result;
  const char *notes;
} Case;

static const Case cases[] = {
  { "none", "a.tsv", CUES, 0, "0:X 0.2:D 0.5:A 0.8:X /1", "" },
  { "later", "a.tsv", CUES, -0.25, "0:X 0.45:D 0.75:A 1.05:X /1.25", "*0.250 s later*" },
  { "earlier", "a.tsv", CUES, 0.6, "0:A 0.2:X /0.4", "*0.600 s earlier*1 cue comes before*" },
  { "all-lost", "a.tsv", CUES, 1, "0:X /0.01", "*2 cues come before*" },
  { "rows-added", "a.csv", CAPTURE, -0.2, "jawOpen 0:0.1 0.1:0.1 0.2:0.1 0.3:0.2 0.4:0.3 0.5:0.4",
    "*later*" },
  { "rows-cut", "a.csv", CAPTURE, 0.12, "jawOpen 0:0.2 0.1:0.3 0.2:0.4",
    "*whole frames, 0.100 s*curves do before*" },
};

static LwDocument *
read_at (const char *file, const char *text, double offset)
{
  LwDocument *document = lw_test_read (file, text, NULL, NULL);

  document->sound_offset = offset;
  return document;
}

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) document = read_at (row->file, row->text, row->offset);
  g_autoptr (LwDocument) aligned = lw_document_align_to_sound (document, notes);
  g_autofree char *result = lw_test_describe (aligned);
  g_autofree char *said = lw_test_join_notes (notes);

  g_assert_cmpstr (result, ==, row->result);
  lw_test_assert_matches (said, row->notes);
  g_assert_cmpfloat (aligned->sound_offset, ==, 0);
}

static void
test_export (void)
{
  g_autoptr (LwDocument) document = read_at ("a.pgo", PGO, 0.81);
  g_autofree char *written = lw_test_write (document, "papagayo", NULL, NULL);

  lw_test_assert_matches (written, "*\t1\n\t\tpa\n\t\t2\n\t\t6\n\t\t1\n"
                                   "\t\t\tpa 2 6 2\n\t\t\t\t2 MBP\n\t\t\t\t4 O\n");
}

static void
test_events_and_crop (void)
{
  g_autoptr (LwDocument) document = read_at ("a.tsv", CUES, 0.25);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) aligned = NULL;
  g_autofree char *said = NULL;
  LwEvent *hum = lw_event_new (0, "sound", "hum");
  const LwEvent *first, *second;

  hum->duration = 0.5;
  g_ptr_array_add (document->events, hum);
  g_assert_true (lw_settings_set (document->recipe, "event", "0.125=lost, 0.75=kept", NULL));
  g_assert_true (lw_settings_set (document->recipe, "start", "0.5", NULL));
  g_assert_true (lw_settings_set (document->recipe, "end", "0.875", NULL));
  aligned = lw_document_align_to_sound (document, notes);
  said = lw_test_join_notes (notes);

  g_assert_cmpuint (aligned->events->len, ==, 2);
  first = aligned->events->pdata[0];
  second = aligned->events->pdata[1];
  g_assert_cmpfloat (first->time, ==, 0);
  g_assert_cmpfloat (first->duration, ==, 0.25);
  g_assert_cmpfloat (second->time, ==, 0.5);
  g_assert_false (lw_settings_is_set (aligned->recipe, "event"));
  g_assert_cmpfloat (lw_document_get_crop (aligned).start, ==, 0.25);
  g_assert_cmpfloat (lw_document_get_crop (aligned).end, ==, 0.625);
  lw_test_assert_matches (said, "*1 event comes before*");
}

static void
test_neutral_frame (void)
{
  g_autoptr (LwDocument) document = read_at ("a.csv", CAPTURE, -0.2);
  g_autoptr (LwDocument) later = NULL;
  g_autoptr (LwDocument) cut = NULL;

  g_assert_true (lw_settings_set (document->recipe, "neutral-frame", "1", NULL));
  later = lw_document_align_to_sound (document, NULL);
  g_assert_cmpstr (lw_settings_get (later->recipe, "neutral-frame"), ==, "3");

  document->sound_offset = 0.2;
  cut = lw_document_align_to_sound (document, NULL);
  g_assert_false (lw_settings_is_set (cut->recipe, "neutral-frame"));
  g_assert_cmpfloat_with_epsilon (lw_channel_sample (cut->neutral->pdata[0], 0), 0.2, 1e-6);
}

/* The window gives the playhead as the pose's time, and that is the clip's, not the sound's. */
static void
test_pose (void)
{
  static const char *const writers[] = { "expression", "live2d-expression" };
  g_autoptr (LwDocument) still = read_at ("a.csv", CAPTURE, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    for (int tenths = -2; tenths <= 2; tenths += 4)
      {
        g_autoptr (LwDocument) moved = read_at ("a.csv", CAPTURE, tenths / 10.0);
        g_autofree char *expected = lw_test_write (still, writers[i], "time=0.1", NULL);
        g_autofree char *written = lw_test_write (moved, writers[i], "time=0.1", NULL);

        g_assert_cmpstr (written, ==, expected);
      }
}

/* A face that opens wide only in its first second, which one offset cuts and the other draws out.
 */
static void
test_fit (void)
{
  g_autoptr (GString) text = g_string_new ("time_ms,jawOpen,mouthPucker\n");
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (LwTrack) shown = NULL;
  const LwChannel *expected;

  for (int frame = 0; frame <= 150; frame++)
    g_string_append_printf (text, "%d,%de-3,%de-3\n", 20 * frame,
                            (int) (100 + (frame < 50 ? 500 : 200) * fabs (cos (frame / 5.0))),
                            (int) (200 + 500 * fabs (sin (frame / 9.0))));
  document = read_at ("a.csv", text->str, 0);
  shown = lw_bake (document, &(LwBakeRequest){ .rig = "meta" }, NULL, NULL);
  expected = shown->channels->pdata[lw_channel_array_find (shown->channels, "aa")];

  for (int offset = -5; offset <= 1; offset += 6)
    {
      g_autoptr (LwDocument) moved = read_at ("a.csv", text->str, offset);
      g_autoptr (LwDocument) aligned = lw_document_align_to_sound (moved, NULL);
      g_autoptr (LwTrack) track = lw_bake (aligned, &(LwBakeRequest){ .rig = "meta" }, NULL, NULL);
      const LwChannel *aa = track->channels->pdata[lw_channel_array_find (track->channels, "aa")];

      for (int frame = 60; frame <= 150; frame++)
        g_assert_cmpfloat_with_epsilon (lw_channel_sample (aa, frame / 50.0 - offset),
                                        lw_channel_sample (expected, frame / 50.0), 1e-3);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/align", cases, test_case);
  g_test_add_func ("/align/export", test_export);
  g_test_add_func ("/align/events-and-crop", test_events_and_crop);
  g_test_add_func ("/align/neutral-frame", test_neutral_frame);
  g_test_add_func ("/align/pose", test_pose);
  g_test_add_func ("/align/fit", test_fit);

  return g_test_run ();
}
