#include "audio/lw-decode.h"
#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-speech.h"
#include "lw-test.h"

#include <math.h>

#define HELLO "Hello! I am Lipwright."
#define BRING "Bring me a voice, and watch my lips move."
#define DEMO_TEXT HELLO " " BRING " Pretty fun, right?"
#define OTHER_TEXT "Five thick leather jackets hung just outside the kitchen, said the sergeant."

/* Where the demo says HELLO. */
static const LwRange hello_range = { 0, 2 };

static LwSound *demo;

static LwSpeechResult *
analyse (
  const LwSound *sound, const char *text, const char *method, const LwRange *range, LwNotes *notes)
{
  g_autoptr (LwSettings) settings = lw_settings_new (lw_speech_options);
  g_autoptr (GError) error = NULL;
  LwSpeechResult *result;

  g_assert_true (lw_settings_set (settings, "method", method, NULL));
  result =
    lw_speech_analyse (&(LwSpeechRequest){ sound, text, settings, range }, notes, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat (lw_voice_get_duration (result->voice), ==, lw_sound_get_duration (sound));

  return result;
}

static void
assert_notes (const LwNotes *notes, const char *pattern)
{
  g_autofree char *text = lw_test_join_notes (notes);

  lw_test_assert_matches (text, pattern);
}

static LwViseme
get_viseme (const LwVoice *voice, double time)
{
  const char *shape = lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape;

  return lw_vocabulary_get_viseme (voice->vocabulary, shape, LW_MODEL_CLASSIC);
}

/* The share of the speech in @truth for which @voice, @delay later, shows the same viseme. */
static double
compare (const LwVoice *truth, const LwVoice *voice, double delay)
{
  int n_spoken = 0, n_right = 0;

  for (int frame = 0; frame < lw_voice_get_duration (truth) * 100; frame++)
    {
      double time = (frame + 0.5) / 100;

      if (get_viseme (truth, time) != LW_VISEME_SIL)
        {
          n_spoken++;
          n_right += get_viseme (truth, time) == get_viseme (voice, time + delay);
        }
    }

  return (double) n_right / n_spoken;
}

static void
test_transcript (void)
{
  g_autoptr (LwSpeechResult) result = NULL;
  const LwScriptItem *word;

  result = analyse (demo, DEMO_TEXT, NULL, NULL, NULL);
  g_assert_cmpint (result->method, ==, LW_SPEECH_ALIGNED);
  g_assert_false (result->mismatches);
  g_assert_null (result->guessed[0]);
  g_assert_cmpuint (result->lines->len, ==, 4);
  g_assert_cmpstr (g_array_index (result->lines, LwSpokenLine, 2).text, ==, BRING);
  g_assert_cmpuint (result->voice->script[LW_SCRIPT_WORDS]->len, ==, 16);

  /* The times are the synthesiser's own. */
  word = lw_voice_get_script_item (result->voice, LW_SCRIPT_WORDS, 0);
  g_assert_cmpstr (word->text, ==, "Hello!");
  g_assert_cmpuint (word->n_children, ==, 4);
  g_assert_cmpfloat_with_epsilon (word->start, 0.17, 0.06);
  g_assert_cmpfloat_with_epsilon (word->end, 0.67, 0.06);
}

typedef struct
{
  const char *name;
  const char *text;
  gboolean mismatches;
  const char *notes;
} MatchCase;

static const MatchCase match_cases[] = {
  { "wrong", OTHER_TEXT, TRUE, "*does not seem to match*" },
  { "too-short", HELLO, TRUE, "*does not seem to match*not in the transcript*" },
  { "too-long", DEMO_TEXT " " OTHER_TEXT " " OTHER_TEXT, TRUE,
    "*does not seem to match*24 words*" },
  { "words-skipped", HELLO " Such a jolly teacher. " BRING " Pretty fun, right?", FALSE,
    "*4 words*not heard*: “Such a jolly teacher.”*" },
  { "words-added", HELLO " " BRING, FALSE, "*not in the transcript*" },
};

static void
test_match (gconstpointer data)
{
  const MatchCase *row = data;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwSpeechResult) result = NULL;

  result = analyse (demo, row->text, NULL, NULL, notes);
  g_assert_cmpint (result->mismatches, ==, row->mismatches);
  g_assert_true (lw_voice_speaks (result->voice));
  assert_notes (notes, row->notes);
}

/* The word has more phones than the range has room for. */
static void
test_unfitted (void)
{
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwSpeechResult) result = NULL;

  result = analyse (demo, "electroencephalography", NULL, &(LwRange){ 0, 0.6 }, notes);
  assert_notes (notes, "*1 word*not heard*not in the transcript*");
  g_assert_true (result->mismatches);
  g_assert_true (lw_voice_speaks (result->voice));
  g_assert_cmpuint (result->voice->script[LW_SCRIPT_WORDS]->len, ==, 0);
}

static void
test_range_and_lead (void)
{
  g_autoptr (LwSound) late = lw_sound_new_at (demo, 3);
  g_autoptr (LwSpeechResult) plain = NULL;
  g_autoptr (LwSpeechResult) moved = NULL;

  plain = analyse (demo, HELLO, NULL, &hello_range, NULL);
  moved = analyse (late, HELLO, NULL, &(LwRange){ 1, 3 + hello_range.end }, NULL);
  g_assert_cmpfloat (compare (plain->voice, moved->voice, 3), >, 0.99);
  g_assert_cmpuint (lw_voice_find_cue (plain->voice, hello_range.end), ==,
                    plain->voice->cues->len - 1);
  g_assert_cmpint (get_viseme (plain->voice, 3), ==, LW_VISEME_SIL);
}

static gpointer
hear_hello (gpointer text)
{
  return analyse (demo, text, NULL, &hello_range, NULL);
}

static void
assert_same (const LwSpeechResult *a, const LwSpeechResult *b)
{
  const GArray *cues = a->voice->cues, *others = b->voice->cues;

  g_assert_cmpmem (cues->data, cues->len * sizeof (LwCue), others->data,
                   others->len * sizeof (LwCue));
  g_assert_cmpfloat (a->confidence, ==, b->confidence);
}

static void
test_repeatable (void)
{
  g_autoptr (LwSpeechResult) first = NULL;
  GThread *threads[2];

  first = hear_hello ((gpointer) HELLO);
  lw_speech_result_free (analyse (demo, BRING, NULL, &(LwRange){ 2, 4 }, NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("listener", hear_hello, (gpointer) HELLO);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    {
      g_autoptr (LwSpeechResult) again = g_thread_join (threads[i]);

      assert_same (first, again);
    }
}

static void
test_recognized (void)
{
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwSpeechResult) aligned = analyse (demo, DEMO_TEXT, NULL, NULL, NULL);
  g_autoptr (LwSpeechResult) heard = analyse (demo, NULL, NULL, NULL, NULL);
  g_autoptr (LwSpeechResult) forced = analyse (demo, DEMO_TEXT, "phones", NULL, notes);

  g_assert_cmpint (heard->method, ==, LW_SPEECH_PHONES);
  g_assert_null (heard->voice->text);
  g_assert_cmpfloat (heard->confidence, >, 0.7);
  g_assert_cmpfloat (compare (aligned->voice, heard->voice, 0), >, 0.75);
  assert_same (heard, forced);
  assert_notes (notes, "*transcript was not used*");
}

/* Each word, selected alone and typed again, is put where it was. */
static void
test_one_word (void)
{
  g_autoptr (LwSpeechResult) whole = analyse (demo, DEMO_TEXT, NULL, NULL, NULL);

  for (guint i = 0; i < whole->voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *word = lw_voice_get_script_item (whole->voice, LW_SCRIPT_WORDS, i);
      g_autoptr (LwSpeechResult) alone =
        analyse (demo, word->text, NULL, &(LwRange){ word->start, word->end }, NULL);

      g_assert_cmpstr (alone->voice->text, ==, word->text);
      g_assert_cmpfloat (compare (alone->voice, whole->voice, 0), >, 0.8);
    }
}

/* The demo's first @seconds, and then all of it. */
static LwSound *
start_twice (double seconds)
{
  gsize n_first = seconds * demo->rate;
  gint16 *samples = g_new (gint16, n_first + demo->n_samples);

  memcpy (samples, demo->samples, n_first * sizeof *samples);
  memcpy (samples + n_first, demo->samples, demo->n_samples * sizeof *samples);

  return lw_sound_new ("twice.wav", demo->rate, samples, n_first + demo->n_samples);
}

/* A sentence that was begun twice is not shared between its takes. */
static void
test_false_start (void)
{
  g_autoptr (LwSound) sound = start_twice (3);
  g_autoptr (LwSpeechResult) result = analyse (sound, DEMO_TEXT, NULL, NULL, NULL);

  g_assert_cmpstr (result->voice->text, ==,
                   "Hello!\nI am Lipwright.\n" BRING "\nPretty fun, right?");
}

static void
test_line_in_a_script (void)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (LwSpeechResult) result = NULL;

  for (int i = 0; i < 100; i++)
    g_string_append (script, i == 70 ? DEMO_TEXT "\n" : OTHER_TEXT "\n");

  result = analyse (demo, script->str, NULL, NULL, NULL);
  g_assert_cmpstr (result->voice->text, ==,
                   "Hello!\nI am Lipwright.\n" BRING "\nPretty fun, right?");
}

typedef struct
{
  const char *name;
  int rate;
  double gain;
  int offset;
} RecordingCase;

static const RecordingCase recording_cases[] = {
  { "slow-rate", 11025, 1 }, { "odd-rate", 44100, 1 },          { "studio-rate", 96000, 1 },
  { "quiet", 48000, 0.03 },  { "dc-offset", 48000, 0.2, 3000 },
};

/* The demo, resampled with a windowed sinc. */
static LwSound *
record_again (const RecordingCase *row)
{
  double step = (double) demo->rate / row->rate, width = MAX (step, 1), reach = 8 * width;
  gsize n_samples = hello_range.end * row->rate;
  gint16 *samples = g_new (gint16, n_samples);

  for (gsize i = 0; i < n_samples; i++)
    {
      double middle = i * step + 1e-9, sum = 0;

      for (int j = MAX (ceil (middle - reach), 0); j < middle + reach; j++)
        {
          double x = G_PI * (j - middle) / width;

          sum += demo->samples[j] * sin (x) / x * (1 + cos (x / 8)) / 2 / width;
        }
      samples[i] = CLAMP (sum * row->gain + row->offset, G_MININT16, G_MAXINT16);
    }

  return lw_sound_new ("again.wav", row->rate, samples, n_samples);
}

static void
test_recording (gconstpointer row)
{
  g_autoptr (LwSound) sound = record_again (row);
  g_autoptr (LwSpeechResult) plain = hear_hello ((gpointer) HELLO);
  g_autoptr (LwSpeechResult) result = analyse (sound, HELLO, NULL, NULL, NULL);

  g_assert_cmpfloat (result->confidence, >, 0.8);
  g_assert_cmpfloat (compare (plain->voice, result->voice, 0), >, 0.9);
}

static void
test_tiny_sounds (void)
{
  static const int rates[] = { 1, 50, 8000, 48000 };

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    for (gsize n = 1; n < 5000; n = 3 * n + 1)
      {
        gint16 *samples = g_memdup2 (demo->samples + demo->rate / 3, n * sizeof *samples);
        g_autoptr (LwSound) sound =
          lw_sound_new ("tiny.wav", rates[i], samples, MIN (n, (gsize) 2 * rates[i]));
        g_autoptr (LwSpeechResult) result = analyse (sound, BRING, NULL, NULL, NULL);

        g_assert_true (result->mismatches);
      }
}

static LwVoice *
load_truth (const char *path, double duration)
{
  LwVoice *voice = lw_voice_new ("Truth", "sil");
  g_autofree char *text = NULL;
  g_auto (GStrv) fields = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  fields = g_strsplit_set (g_strstrip (text), "\t\n", -1);
  for (char **row = fields; *row != NULL; row += 3)
    lw_voice_add_event (voice, g_ascii_strtod (row[0], NULL), row[2]);
  lw_voice_finish (voice, LW_VOCABULARY_CMU39, duration);

  return voice;
}

static void
test_samples (void)
{
  const char *shared = g_getenv ("LIPWRIGHT_SHARED"),
             *text = "He was not an ill disposed young man.";

  if (shared == NULL)
    g_test_skip ("LIPWRIGHT_SHARED is not set");
  else
    {
      g_autofree char *made_path = g_build_filename (shared, "samples/speech/slt-0880.wav", NULL);
      g_autofree char *truth_path =
        g_build_filename (shared, "samples/speech/slt-0880.phones.tsv", NULL);
      g_autofree char *read_path =
        g_build_filename (shared, "samples/speech/reader-0880.wav", NULL);
      g_autoptr (LwSound) made = lw_sound_load (made_path, NULL, NULL);
      g_autoptr (LwSound) read = lw_sound_load (read_path, NULL, NULL);
      g_autoptr (LwVoice) truth = load_truth (truth_path, lw_sound_get_duration (made));
      g_autoptr (LwSpeechResult) of_made = analyse (made, text, NULL, NULL, NULL);
      g_autoptr (LwSpeechResult) of_read = analyse (read, text, NULL, NULL, NULL);

      g_assert_cmpfloat (compare (truth, of_made->voice, 0), >, 0.8);
      g_assert_false (of_read->mismatches);
    }
}

static LwSpeechResult *
hear_shared (const char *name, const char *text, LwNotes *notes)
{
  g_autofree char *path =
    g_build_filename (g_getenv ("LIPWRIGHT_SHARED"), "samples", "cues", name, NULL);
  g_autoptr (LwSound) sound = lw_sound_load (path, NULL, NULL);

  return analyse (sound, text, NULL, NULL, notes);
}

/* A drawn-out word is not taken for added ones, but those that really are added still are. */
static void
test_acted (void)
{
  /* Each word's first frame in lame.pgo, which was timed by hand at 24 fps. */
  static const int frames[] = { 2, 8, 12, 15, 21, 41, 46, 52, 60, 63, 66, 70, 72, 84 };

  if (g_getenv ("LIPWRIGHT_SHARED") == NULL)
    g_test_skip ("LIPWRIGHT_SHARED is not set");
  else
    {
      g_autoptr (LwNotes) notes = lw_notes_new ();
      g_autoptr (LwSpeechResult) result = hear_shared (
        "lame.wav", "Oh, that is so lame. You will pay for your use of inappropriate dialog!",
        notes);
      const LwVoice *voice = result->voice;

      g_assert_cmpuint (notes->len, ==, 0);
      g_assert_cmpuint (voice->script[LW_SCRIPT_WORDS]->len, ==, G_N_ELEMENTS (frames));
      for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
        g_assert_cmpfloat_with_epsilon (lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i)->start,
                                        frames[i] / 24.0, 0.125);
      g_assert_cmpfloat_with_epsilon (lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, 4)->end,
                                      1.5, 0.125);
      g_assert_cmpint (get_viseme (voice, 1.6), ==, LW_VISEME_SIL);

      /* She says “my good sir”. */
      lw_speech_result_free (hear_shared (
        "good-morning.ogg", "Ah, good morning sir. Would you like a cup of tea?", notes));
      assert_notes (notes, "*not in the transcript*");
    }
}

typedef struct
{
  const char *name;
  double noise;
  double pitches[3];
  double notes_a_second;
} SoundCase;

static const SoundCase sound_cases[] = {
  { "silence" },
  { "noise", .noise = 5000 },
  { "tone", .pitches = { 440 } },
  { "chord", .pitches = { 220, 277, 330 } },
  { "tune", .pitches = { 220, 440, 660 }, .notes_a_second = 3 },
};

static LwSound *
synthesize (const SoundCase *row, int seconds)
{
  const int rate = 11025, n_samples = seconds * rate;
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gint16 *samples = g_new (gint16, n_samples);

  for (int i = 0; i < n_samples; i++)
    {
      double time = (double) i / rate, beat = time * row->notes_a_second;
      double value = row->noise * g_rand_double_range (rand, -1, 1);

      for (gsize j = 0; j < G_N_ELEMENTS (row->pitches); j++)
        value += 5000 * exp (floor (beat) - beat)
                 * sin (2 * G_PI * time * row->pitches[j] * (1 + floor (beat) / 8));
      samples[i] = lround (value);
    }

  return lw_sound_new ("made.wav", rate, samples, n_samples);
}

static void
test_no_speech (gconstpointer row)
{
  g_autoptr (LwSound) sound = synthesize (row, 2);

  for (int has_text = 0; has_text <= 1; has_text++)
    {
      g_autoptr (LwNotes) notes = lw_notes_new ();
      g_autoptr (LwSpeechResult) result =
        analyse (sound, has_text ? BRING : NULL, NULL, NULL, notes);

      g_assert_false (lw_voice_speaks (result->voice));
      g_assert_cmpint (result->mismatches, ==, has_text);
      assert_notes (notes, "*no speech was heard*");
    }
}

static void
test_no_pauses (void)
{
  g_autoptr (LwSound) sound = synthesize (&(SoundCase){ .noise = 5000 }, 40);
  g_autoptr (GArray) stretches = lw_split_at_pauses (sound, (LwFrameRun){ 100, 9900 });
  gint64 end = 100;

  for (guint i = 0; i < stretches->len; i++)
    {
      LwFrameRun stretch = g_array_index (stretches, LwFrameRun, i);

      g_assert_cmpint (stretch.first, ==, end);
      g_assert_cmpint (stretch.end - stretch.first, <, 1300);
      end = stretch.end;
    }

  g_assert_cmpint (end, ==, 4000);
}

static void
cancel (double fraction, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  LwSpeechRequest request = { demo, DEMO_TEXT, .progress = cancel, .data = cancellable };
  g_autoptr (GError) error = NULL;

  g_assert_null (lw_speech_analyse (&request, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_autofree char *path = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  path = g_test_build_filename (G_TEST_DIST, "..", "resources", "demo", "demo.ogg", NULL);
  demo = lw_sound_load (path, NULL, NULL);
  g_assert_nonnull (demo);

  g_test_add_func ("/speech/acted", test_acted);
  g_test_add_func ("/speech/transcript", test_transcript);
  lw_test_add_table ("/speech/match", match_cases, test_match);
  g_test_add_func ("/speech/unfitted", test_unfitted);
  g_test_add_func ("/speech/range-and-lead", test_range_and_lead);
  g_test_add_func ("/speech/repeatable", test_repeatable);
  g_test_add_func ("/speech/recognized", test_recognized);
  g_test_add_func ("/speech/false-start", test_false_start);
  g_test_add_func ("/speech/line-in-a-script", test_line_in_a_script);
  g_test_add_func ("/speech/one-word", test_one_word);
  lw_test_add_table ("/speech/recording", recording_cases, test_recording);
  g_test_add_func ("/speech/tiny-sounds", test_tiny_sounds);
  g_test_add_func ("/speech/samples", test_samples);
  lw_test_add_table ("/speech/none", sound_cases, test_no_speech);
  g_test_add_func ("/speech/no-pauses", test_no_pauses);
  g_test_add_func ("/speech/cancel", test_cancel);

  status = g_test_run ();
  lw_sound_unref (demo);

  return status;
}
