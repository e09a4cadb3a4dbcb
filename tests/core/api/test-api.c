#include "api/lipwright.h"
#include "lw-test.h"

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char cues[] = "0.00\tX\n0.50\tD\n1.00\tA\n1.50\tX\n";

static char *
make_file (const char *name, const char *text)
{
  char *path = g_build_filename (lw_test_make_folder (), name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));

  return path;
}

static LipwrightDocument *
open_text (const char *name, const char *text, const char *const *options)
{
  g_autofree char *path = make_file (name, text);
  g_autoptr (GError) error = NULL;
  LipwrightDocument *document = lipwright_document_open (LIST (path), NULL, options, NULL, &error);

  g_assert_no_error (error);
  return document;
}

static void
test_formats (void)
{
  const LipwrightFormat *unity = NULL;

  for (guint i = 0; i < lipwright_get_n_formats (); i++)
    if (g_str_equal (lipwright_format_get_id (lipwright_get_format (i)), "unity"))
      unity = lipwright_get_format (i);

  g_assert_nonnull (unity);
  g_assert_nonnull (strstr (lipwright_format_get_label (unity), "Unity"));
  g_assert_cmpstrv (lipwright_format_get_suffixes (unity), LIST (".anim"));
  g_assert_true (lipwright_format_can_write (unity));
  g_assert_false (lipwright_format_can_read (unity));
}

static void
test_cues (void)
{
  g_autoptr (LipwrightDocument) document = open_text ("line.tsv", cues, LIST ("fps=29.97"));
  const LipwrightVoice *voice = lipwright_document_get_voice (document, 0);
  int numerator, denominator;
  double start, end;

  lipwright_document_get_rate (document, &numerator, &denominator);
  g_assert_cmpint (numerator, ==, 30000);
  g_assert_cmpint (denominator, ==, 1001);
  g_assert_cmpfloat (lipwright_document_get_duration (document), ==, 1.5);
  g_assert_cmpuint (lipwright_document_get_n_voices (document), ==, 1);

  g_assert_cmpstr (lipwright_voice_get_name (voice), ==, "Voice 1");
  g_assert_cmpstr (lipwright_voice_get_vocabulary (voice), ==, "rhubarb");
  g_assert_cmpuint (lipwright_voice_get_n_cues (voice), ==, 3);
  g_assert_cmpstr (lipwright_voice_get_cue (voice, 1, &start, &end), ==, "D");
  g_assert_cmpfloat (start, ==, 0.5);
  g_assert_cmpfloat (end, ==, 1);
}

static void
test_curves (void)
{
  g_autoptr (LipwrightDocument) document =
    open_text ("take.csv", "time,JawOpen\n0,0\n0.5,1\n1,0.5\n", NULL);
  const LipwrightChannel *channel = lipwright_document_get_channel (document, 0);
  double time;

  g_assert_cmpuint (lipwright_document_get_n_channels (document), ==, 1);
  g_assert_cmpstr (lipwright_channel_get_name (channel), ==, "JawOpen");
  g_assert_cmpint (lipwright_channel_get_kind (channel), ==, LIPWRIGHT_CHANNEL_WEIGHT);
  g_assert_false (lipwright_channel_is_stepped (channel));
  g_assert_cmpuint (lipwright_channel_get_n_keys (channel), ==, 3);
  g_assert_cmpfloat (lipwright_channel_get_key (channel, 1, &time), ==, 1);
  g_assert_cmpfloat (time, ==, 0.5);
  g_assert_cmpfloat (lipwright_channel_sample (channel, 0.75), ==, 0.75);
}

static void
test_bake (void)
{
  LipwrightDocument *document = open_text ("line.tsv", cues, NULL);
  g_autoptr (LipwrightTrack) track = NULL;
  g_auto (GStrv) notes = NULL;
  const LipwrightChannel *jaw;

  g_assert_true (lipwright_document_set_option (document, "retarget", "arkit", NULL));
  g_assert_true (lipwright_document_set_option (document, "out-fps", "30", NULL));
  g_assert_true (lipwright_document_set_option (document, "gestures", "true", NULL));
  track = lipwright_document_bake (document, &notes, NULL, NULL);
  lipwright_document_unref (document);

  jaw = lipwright_track_find_channel (track, "JawOpen");
  g_assert_cmpfloat (lipwright_channel_sample (jaw, 0.75), >, lipwright_channel_sample (jaw, 1.25));
  g_assert_null (lipwright_track_find_channel (track, "tail"));
  g_assert_cmpfloat (lipwright_track_get_rate (track, NULL, NULL), ==, 30);
  g_assert_true (g_str_has_prefix (notes[0], "with no sound to follow"));
}

static void
test_events_survive_an_export (void)
{
  g_autoptr (LipwrightDocument) document = open_text ("line.tsv", cues, NULL);
  g_autofree char *path = make_file ("out.json", "");
  g_autoptr (LipwrightDocument) again = NULL;
  g_autoptr (LipwrightTrack) track = NULL;
  const LipwrightEvent *baked, *read;

  g_assert_true (lipwright_document_set_option (document, "events", "true", NULL));
  g_assert_true (lipwright_document_export (document, path, NULL, NULL, NULL, NULL, NULL));
  track = lipwright_document_bake (document, NULL, NULL, NULL);
  again = lipwright_document_open (LIST (path), NULL, NULL, NULL, NULL);

  g_assert_cmpuint (lipwright_track_get_n_events (track), >, 0);
  g_assert_cmpuint (lipwright_document_get_n_events (again), ==,
                    lipwright_track_get_n_events (track));
  baked = lipwright_track_get_event (track, 0);
  read = lipwright_document_get_event (again, 0);
  g_assert_cmpstr (lipwright_event_get_kind (read), ==, lipwright_event_get_kind (baked));
  g_assert_cmpstr (lipwright_event_get_name (read), ==, lipwright_event_get_name (baked));
  g_assert_cmpfloat_with_epsilon (lipwright_event_get_time (read), lipwright_event_get_time (baked),
                                  1e-3);
  g_assert_cmpfloat_with_epsilon (lipwright_event_get_duration (read),
                                  lipwright_event_get_duration (baked), 1e-3);
  g_assert_true (g_str_has_prefix (lipwright_event_get_payload (read), "{"));
}

static void
test_writer_options (void)
{
  g_autoptr (LipwrightDocument) document = open_text ("line.tsv", cues, NULL);
  g_autofree char *path = make_file ("clip", "");
  g_autofree char *text = NULL;

  g_assert_true (
    lipwright_document_export (document, path, "unity", LIST ("path=Rig/Face"), NULL, NULL, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "Rig/Face"));
}

static void
take_error (GError **error, GQuark domain, int code)
{
  g_assert_error (*error, domain, code);
  g_clear_error (error);
}

static void
test_rival_takes (void)
{
  g_autofree char *take = make_file ("one.csv", "time,jawOpen\n0,0\n1,1\n");
  g_autofree char *retake = make_file ("two.csv", "time,jawOpen\n0,1\n1,0\n");
  GError *error = NULL;

  g_assert_null (lipwright_document_open (LIST (take, retake), NULL, NULL, NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_USAGE);
}

static void
test_refusals (void)
{
  g_autoptr (LipwrightDocument) document = open_text ("line.tsv", cues, NULL);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autofree char *good = make_file ("good.tsv", cues);
  g_autofree char *bad = make_file ("bad.tsv", "0.00\tX\nsoon\tB\n");
  GError *error = NULL;
  char **notes = &good;

  g_assert_null (lipwright_document_open (LIST (bad), "rhubarb-tsv", NULL, &notes, &error));
  g_assert_null (notes);
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_SYNTAX);
  g_assert_null (lipwright_document_open (LIST (good), "unity", NULL, NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_USAGE);
  g_assert_null (lipwright_document_open (LIST (good), NULL, LIST ("fps"), NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_USAGE);
  g_assert_null (lipwright_document_open (LIST (good), NULL, LIST ("tail=1"), NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_USAGE);
  g_assert_null (lipwright_document_open (LIST (good), NULL, LIST ("tail=1"), NULL, NULL));
  g_assert_false (lipwright_document_set_option (document, "tail", "1", &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_USAGE);
  g_assert_false (
    lipwright_document_export (document, bad, "unity", LIST ("tail=1"), NULL, NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_USAGE);

  g_cancellable_cancel (cancelled);
  g_assert_null (lipwright_document_bake (document, NULL, cancelled, &error));
  take_error (&error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false (
    lipwright_document_export (document, bad, "unity", NULL, NULL, cancelled, &error));
  take_error (&error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_spares_its_input (void)
{
  g_autofree char *path = make_file ("line.tsv", cues);
  g_autoptr (LipwrightDocument) document =
    lipwright_document_open (LIST (path), NULL, NULL, NULL, NULL);
  g_autofree char *kept = NULL;
  g_autofree char *replaced = NULL;
  GError *error = NULL;

  g_assert_false (lipwright_document_export (document, path, "unity", NULL, NULL, NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_IS_INPUT);
  g_assert_false (lipwright_document_export (document, path, "project", NULL, NULL, NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_IS_INPUT);
  g_assert_true (g_file_get_contents (path, &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, cues);

  g_assert_true (lipwright_document_export_full (document, path, "unity", NULL,
                                                 LIPWRIGHT_EXPORT_FORCE, NULL, NULL, NULL));
  g_assert_true (g_file_get_contents (path, &replaced, NULL, NULL));
  lw_test_assert_matches (replaced, "%YAML*");
}

static void
test_saves_a_project_in_place (void)
{
  g_autofree char *path = make_file ("line.lipwright", "old");
  g_autoptr (LipwrightDocument) imported = open_text ("line.tsv", cues, NULL);
  g_autoptr (LipwrightDocument) project = NULL;
  GError *error = NULL;

  g_assert_true (lipwright_document_export (imported, path, NULL, NULL, NULL, NULL, NULL));
  project = lipwright_document_open (LIST (path), NULL, NULL, NULL, NULL);
  g_assert_true (lipwright_document_set_option (project, "retarget", "arkit", NULL));
  g_assert_true (lipwright_document_export (project, path, NULL, NULL, NULL, NULL, NULL));
  g_assert_false (lipwright_document_export (project, path, "unity", NULL, NULL, NULL, &error));
  take_error (&error, LIPWRIGHT_ERROR, LIPWRIGHT_ERROR_IS_INPUT);
}

/* A player needs to know which sound a project's track goes with, and from where. */
static void
test_sound (void)
{
  g_autofree char *path =
    g_test_build_filename (G_TEST_DIST, "data", "project", "version-1.lipwright", NULL);
  g_autoptr (LipwrightDocument) project =
    lipwright_document_open (LIST (path), NULL, NULL, NULL, NULL);
  g_autoptr (LipwrightDocument) silent = open_text ("line.tsv", cues, NULL);
  g_autoptr (LipwrightTrack) track = NULL;
  double offset;

  g_assert_true (g_str_has_suffix (lipwright_document_get_sound (project, &offset), "café.wav"));
  g_assert_cmpfloat (offset, ==, -1.0 / 30);
  g_assert_null (lipwright_document_get_sound (silent, NULL));

  g_assert_true (lipwright_document_set_option (silent, "start", "0.25", NULL));
  track = lipwright_document_bake (silent, NULL, NULL, NULL);
  g_assert_cmpfloat (lipwright_track_get_origin (track), ==, 0.25);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/api/formats", test_formats);
  g_test_add_func ("/api/cues", test_cues);
  g_test_add_func ("/api/curves", test_curves);
  g_test_add_func ("/api/bake", test_bake);
  g_test_add_func ("/api/events-survive-an-export", test_events_survive_an_export);
  g_test_add_func ("/api/writer-options", test_writer_options);
  g_test_add_func ("/api/refusals", test_refusals);
  g_test_add_func ("/api/rival-takes", test_rival_takes);
  g_test_add_func ("/api/spares-its-input", test_spares_its_input);
  g_test_add_func ("/api/saves-a-project-in-place", test_saves_a_project_in_place);
  g_test_add_func ("/api/sound", test_sound);

  return g_test_run ();
}
