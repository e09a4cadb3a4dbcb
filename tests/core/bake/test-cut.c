/* The sound's offset and the crop. */

#include <math.h>

#include "bake/curves/lw-mix.h"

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
  const char *options;
} Case;

static const Case cases[] = {
  { "none", "a.tsv", CUES, 0, "0:X 0.2:D 0.5:A 0.8:X /1", "" },
  { "later", "a.tsv", CUES, -0.25, "0:X 0.45:D 0.75:A 1.05:X /1.25", "*0.250 s later*" },
  { "earlier", "a.tsv", CUES, 0.6, "0:A 0.2:X /0.4", "*0.600 s earlier*1 cue comes before*" },
  { "all-lost", "a.tsv", CUES, 1, "error: *sound begins at 1.000 s, and all*before it", "*" },
  { "rows-added", "a.csv", CAPTURE, -0.2, "jawOpen 0:0.1 0.1:0.1 0.2:0.1 0.3:0.2 0.4:0.3 0.5:0.4",
    "*later*" },
  { "rows-cut", "a.csv", CAPTURE, 0.12, "jawOpen 0:0.2 0.1:0.3 0.2:0.4",
    "*whole frames, 0.100 s*curves do before*" },
  { "crop-before-sound", "a.tsv", CUES, 0.5, "error: *sound begins at 0.500 s*", "*",
    "start=0.1 end=0.4" },
  { "lag-before-cut", "a.csv", CAPTURE, 0.1, "jawOpen 0:0.1 0.1:0.2 0.2:0.3", "*", "lag=0.1" },
  { "hold-before-cut", "a.tsv", CUES, 0, "0:D 0.05:A 0.35:X /0.4", "",
    "min-hold=0.15 start=0.45 end=0.85" },
  { "face-lost", "a.csv", "time,jawOpen\n0,0\n0.1,0\n0.2,0.1\n1,0.9\n1.1,1\n1.2,1\n", 0,
    "jawOpen 0:0.5 0.4:0.9 0.5:1 0.6:1", "", "start=0.6" },
  { "neutral-frame-cut-off", "a.csv", CAPTURE, 0.2, "jawOpen 0:0.125 0.1:0.25", "*",
    "neutral-frame=1" },
};

static LwDocument *
read_at (const char *file, const char *text, double offset)
{
  LwDocument *document = lw_test_read (file, text, NULL, NULL);

  document->sound_offset = offset;
  return document;
}

/* Writes @document as cues or as rows, and describes what reads back. */
static char *
describe_export (const LwDocument *document, const char *options, LwNotes *notes)
{
  gboolean has_cues = document->voices->len > 0;
  g_autoptr (GError) error = NULL;
  g_autofree char *text =
    lw_test_try_write (document, has_cues ? "rhubarb-tsv" : "wide-csv", options, notes, &error);
  g_autoptr (LwDocument) read =
    text != NULL ? lw_test_read (has_cues ? "b.tsv" : "b.csv", text, NULL, NULL) : NULL;

  return read != NULL ? lw_test_describe (read) : g_strconcat ("error: ", error->message, NULL);
}

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) document = read_at (row->file, row->text, row->offset);
  g_autofree char *result = describe_export (document, row->options, notes);
  g_autofree char *said = lw_test_join_notes (notes);

  lw_test_assert_matches (result, row->result);
  lw_test_assert_matches (said, row->notes);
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
test_events (void)
{
  g_autoptr (LwDocument) document = read_at ("a.tsv", CUES, 0.25);
  LwEvent *hum = lw_event_new (0, "sound", "hum");

  hum->duration = 0.625;
  g_ptr_array_add (document->events, hum);
  g_assert_true (lw_settings_set (document->recipe, "event", "0.125=lost, 0.75=kept", NULL));

  for (int is_cropped = 0; is_cropped <= 1; is_cropped++)
    {
      double start = is_cropped ? 0.5 : 0.25;
      g_autoptr (LwNotes) notes = lw_notes_new ();
      g_autoptr (LwTrack) track = NULL;
      g_autofree char *said = NULL;
      const LwEvent *first, *second;

      g_assert_true (lw_settings_set (document->recipe, "start", is_cropped ? "0.5" : NULL, NULL));
      track = lw_test_bake_and_cut (document, NULL, NULL, notes);
      said = lw_test_join_notes (notes);

      g_assert_cmpuint (track->events->len, ==, 2);
      first = track->events->pdata[0];
      second = track->events->pdata[1];
      g_assert_cmpfloat (first->time, ==, 0);
      g_assert_cmpfloat (first->duration, ==, 0.625 - start);
      g_assert_cmpfloat (second->time, ==, 0.75 - start);
      g_assert_cmpfloat (track->origin, ==, start - 0.25);
      g_assert_cmpint (strstr (said, "1 event comes before") != NULL, !=, is_cropped);
    }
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
  shown = lw_test_preview (document, "meta", NULL, NULL);
  expected = shown->channels->pdata[lw_channel_array_find (shown->channels, "aa")];

  for (int offset = -5; offset <= 1; offset += 6)
    {
      g_autoptr (LwDocument) moved = read_at ("a.csv", text->str, offset);
      g_autoptr (LwTrack) track = lw_test_bake_and_cut (moved, "meta", NULL, NULL);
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

  lw_test_add_table ("/cut", cases, test_case);
  g_test_add_func ("/cut/export", test_export);
  g_test_add_func ("/cut/events", test_events);

  g_test_add_func ("/cut/pose", test_pose);
  g_test_add_func ("/cut/fit", test_fit);

  return g_test_run ();
}
