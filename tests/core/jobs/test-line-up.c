#include <math.h>

#include "audio/lw-correlate.h"
#include "audio/lw-decode.h"

#include "jobs/lw-line-up.h"
#include "jobs/lw-source.h"
#include "lw-test.h"

#define TOLERANCE 0.06
#define RATE 8000
#define SYLLABLE (RATE / 10)
#define N_SYLLABLES 150

static LwSync
line_up (const LwDocument *document, const LwSound *sound)
{
  g_autoptr (GError) error = NULL;
  LwSync sync;

  lw_line_up (document, sound, &sync, NULL, &error);
  g_assert_no_error (error);
  return sync;
}

/* Pads the recording's start with silence, or cuts it. */
static LwSound *
delay_sound (const LwSound *sound, double seconds)
{
  gssize lead = llround (seconds * sound->rate);
  gssize length = (gssize) sound->n_samples + lead;
  gint16 *samples = g_new0 (gint16, length);

  for (gssize i = MAX (lead, 0); i < length; i++)
    samples[i] = sound->samples[i - lead];

  return lw_sound_new (sound->path, sound->rate, samples, length);
}

static LwDocument *
delay_track (const LwDocument *document, double seconds)
{
  g_autoptr (LwDocument) copy = lw_document_copy (document);
  g_autoptr (LwTrack) track = NULL;

  copy->sound_offset = -seconds;
  track = lw_test_bake_and_cut (copy, NULL, NULL, NULL);

  copy->sound_offset = 0;
  g_ptr_array_set_size (copy->voices, 0);
  g_ptr_array_set_size (copy->channels, 0);
  copy->duration = track->duration;
  for (guint i = 0; i < track->voices->len; i++)
    lw_document_add_voice (copy, lw_voice_ref (track->voices->pdata[i]));
  for (guint i = 0; document->channels->len > 0 && i < track->channels->len; i++)
    lw_document_add_channel (copy, lw_channel_ref (track->channels->pdata[i]));

  return g_steal_pointer (&copy);
}

/* Made-up takes, of which each seed gives another */

static LwSound *
make_sound (guint32 seed, int n_times, double level)
{
  gsize length = (gsize) n_times * N_SYLLABLES * SYLLABLE;
  gint16 *samples = g_new (gint16, length);
  g_autoptr (GRand) random = g_rand_new ();
  double height = 0;

  for (gsize i = 0; i < length; i++)
    {
      if (i % ((gsize) N_SYLLABLES * SYLLABLE) == 0)
        g_rand_set_seed (random, seed);
      if (i % SYLLABLE == 0)
        height = g_rand_double (random);
      samples[i] = (gint16) (level * height * sin (2 * G_PI * 900 * (double) i / RATE));
    }

  return lw_sound_new ("take.wav", RATE, samples, length);
}

static LwDocument *
make_capture (guint32 seed, int first_second, int most_percent)
{
  g_autoptr (GString) text = g_string_new ("time,jawOpen\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (int i = 0; i < N_SYLLABLES; i++)
    g_string_append_printf (text, "%d.%d5,0.%02d\n", first_second + i / 10, i % 10,
                            (int) (g_rand_double (random) * most_percent));

  return lw_test_read ("take.csv", text->str, "keep-start=true", NULL);
}

typedef struct
{
  const char *name;
  guint32 seed;
  int n_times;
  double level;
  int most_percent;
  LwSyncVerdict best, worst;
} Verdict;

static const Verdict verdicts[] = {
  { "right", 1, 1, 9000, 99, LW_SYNC_STRONG, LW_SYNC_STRONG },
  { "quiet", 1, 1, 90, 99, LW_SYNC_STRONG, LW_SYNC_STRONG },
  { "other-take", 2, 1, 9000, 99, LW_SYNC_WEAK, LW_SYNC_WEAK },
  { "repeated", 1, 4, 9000, 99, LW_SYNC_LIKELY, LW_SYNC_WEAK },
  { "silence", 1, 1, 0, 99, LW_SYNC_FLAT_SOUND, LW_SYNC_FLAT_SOUND },
  { "still", 1, 1, 9000, 0, LW_SYNC_STILL_MOUTH, LW_SYNC_STILL_MOUTH },
  { "empty", 1, 0, 9000, 99, LW_SYNC_TOO_SHORT, LW_SYNC_TOO_SHORT },
};

static void
test_verdict (gconstpointer data)
{
  const Verdict *row = data;
  g_autoptr (LwDocument) document = make_capture (1, 0, row->most_percent);
  g_autoptr (LwSound) sound = make_sound (row->seed, row->n_times, row->level);
  g_autoptr (LwSound) late = delay_sound (sound, row->n_times > 1 ? 30 : 0);
  LwSync sync = line_up (document, late);

  g_assert_cmpint (sync.verdict, >=, row->best);
  g_assert_cmpint (sync.verdict, <=, row->worst);
  g_assert_true (lw_sync_has_offset (&sync) || (sync.offset == 0 && sync.confidence == 0));
}

static void
test_late_first_key (void)
{
  g_autoptr (LwDocument) document = make_capture (1, 100, 99);
  g_autoptr (LwSound) sound = make_sound (1, 1, 9000);

  g_assert_cmpfloat (lw_document_get_start (document), >, 100);
  g_assert_cmpfloat_with_epsilon (line_up (document, sound).offset, -100, 0.02);
}

static void
test_placing_and_recipe_are_ignored (void)
{
  g_autoptr (LwDocument) document = make_capture (1, 0, 99);
  g_autoptr (LwSound) sound = make_sound (1, 1, 9000);
  g_autoptr (LwSound) placed = lw_sound_new_with_loudness_at (sound, 3);

  document->sound_offset = 3;
  g_assert_true (lw_settings_set (document->recipe, "lag", "0.5", NULL));
  g_assert_true (lw_settings_set (document->recipe, "mute", "jaw", NULL));
  g_assert_cmpfloat_with_epsilon (line_up (document, placed).offset, 0, 0.02);
}

static void
test_correlate (void)
{
  static const double a[] = { 1, 2, -3 }, b[] = { 4, 0, 5, 1 };
  static const double expected[] = { -12, 8, -11, 7, 7, 1 };
  g_autofree double *sums = lw_correlate (a, G_N_ELEMENTS (a), b, G_N_ELEMENTS (b));

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat_with_epsilon (sums[i], expected[i], 1e-9);
}

/* Real takes */

typedef struct
{
  const char *name;
  const char *track;
  const char *sound;
  double earliest; /* a short line cannot lose much of its start */
  double step;
  double far;        /* nothing, or a shift that the take is long enough for */
  gboolean is_brief; /* it may be missed, but then the match must be weak */
} Take;

static const Take takes[] = {
  { "llf", "capture/llf-speech-head.csv", "capture/llf-speech-head.wav", -2, 0.2857, 47.3 },
  { "a2f3d", "capture/a2f3d-frames.csv", "capture/a2f3d-frames.wav", -2, 0.2857, 47.3 },
  { "lame", "cues/lame.pgo", "cues/lame.wav", -0.5, 0.4166 },
  { "electricity", "cues/electricity.json", "cues/electricity.ogg", 0, 0.4, .is_brief = TRUE },
  { "good-morning", "cues/good-morning.txt", "cues/good-morning.ogg", -0.5, 0.4166 },
  { "reader", "speech/reader-0870.tsv", "speech/reader-0870.wav", -0.5, 0.4166 },
};

static void
check_sync (const Take *take, LwSync sync, double offset)
{
  g_test_message ("%+.3f s: off by %+.3f, confidence %.2f", offset, sync.offset - offset,
                  sync.confidence);
  if (!take->is_brief || sync.verdict != LW_SYNC_WEAK)
    g_assert_cmpfloat_with_epsilon (sync.offset, offset, TOLERANCE);
}

static void
check_shift (const Take *take, const LwDocument *document, const LwSound *sound, double shift)
{
  g_autoptr (LwSound) moved_sound = delay_sound (sound, shift);
  g_autoptr (LwDocument) moved_track = delay_track (document, shift);

  check_sync (take, line_up (document, moved_sound), shift);
  check_sync (take, line_up (moved_track, sound), -shift);
}

static void
test_take (gconstpointer data)
{
  const Take *row = data;
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *track_path = g_build_filename (shared, "samples", row->track, NULL);
  g_autofree char *sound_path = g_build_filename (shared, "samples", row->sound, NULL);
  g_autoptr (LwSource) source = NULL;
  g_autoptr (LwSound) sound = NULL;

  if (shared == NULL || !g_file_test (track_path, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("LIPWRIGHT_SHARED does not name the folder of real samples");
      return;
    }

  source = lw_source_read (track_path, NULL, NULL, NULL);
  sound = lw_sound_load (sound_path, NULL, NULL);
  for (int i = 0; row->earliest + i * row->step <= 2; i++)
    check_shift (row, source->document, sound, row->earliest + i * row->step);
  check_shift (row, source->document, sound, row->far);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/line-up/correlate", test_correlate);
  lw_test_add_table ("/line-up/verdict", verdicts, test_verdict);
  g_test_add_func ("/line-up/late-first-key", test_late_first_key);
  g_test_add_func ("/line-up/placing-and-recipe", test_placing_and_recipe_are_ignored);
  lw_test_add_table ("/line-up/take", takes, test_take);

  return g_test_run ();
}
