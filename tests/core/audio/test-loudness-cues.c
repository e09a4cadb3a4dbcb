#include <math.h>

#include "audio/speech/lw-loudness-cues.h"
#include "lw-test.h"

#define RATE 8000

/* Four seconds of @hiss, with a loud syllable from 1 s, a soft one from 2 s, and a click at 3 s. */
static LwSound *
make_sound (double voice, double hiss)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  gsize length = (gsize) 4 * RATE;
  gint16 *samples = g_new (gint16, length);

  for (gsize i = 0; i < length; i++)
    {
      double time = (double) i / RATE;
      double level = fabs (time - 1.2) < 0.2    ? 1
                     : fabs (time - 2.2) < 0.2  ? 0.15
                     : time > 3 && time < 3.005 ? 0.5
                                                : 0;

      samples[i] = (gint16) (voice * level * sin (2 * G_PI * 200 * time)
                             + hiss * g_rand_double_range (dice, -1, 1));
    }

  return lw_sound_new ("take.wav", RATE, samples, length);
}

static const char *
shape_at (const LwVoice *voice, double time)
{
  return lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape;
}

static void
test_follows_any_level (void)
{
  for (int peak = 300; peak <= 30000; peak *= 10)
    {
      g_autoptr (LwSound) sound = make_sound (peak, peak / 100.0);
      g_autoptr (LwVoice) voice = lw_loudness_cues_new (sound, NULL);

      g_assert_cmpstr (shape_at (voice, 1.2), ==, "AA");
      g_assert_cmpstr (shape_at (voice, 2.2), ==, "IH");
      g_assert_cmpuint (voice->cues->len, ==, 5);
      g_assert_cmpfloat (lw_voice_get_duration (voice), ==, 4);
    }
}

static void
test_ignores_dc_offset (void)
{
  g_autoptr (LwSound) centred = make_sound (3000, 30);
  gint16 *samples = g_new (gint16, centred->n_samples);
  g_autoptr (LwSound) offset = NULL;

  for (gsize i = 0; i < centred->n_samples; i++)
    samples[i] = centred->samples[i] + 5000;
  offset = lw_sound_new ("take.wav", RATE, samples, centred->n_samples);

  for (gsize i = 0; i < centred->n_loudness; i++)
    g_assert_cmpfloat_with_epsilon (offset->loudness[i], centred->loudness[i], 1e-6);
  g_assert_cmpfloat_with_epsilon (offset->loudness[120], 3000 / G_SQRT2 / G_MAXINT16, 1e-3);
}

static void
test_rests_without_speech (void)
{
  g_autoptr (LwSound) silence = make_sound (0, 0);
  g_autoptr (LwSound) noise = make_sound (0, 20000);
  g_autoptr (LwSound) blip = lw_sound_new ("blip.wav", RATE, g_new0 (gint16, 1), 1);
  const LwSound *sounds[] = { silence, noise, blip };

  for (gsize i = 0; i < G_N_ELEMENTS (sounds); i++)
    {
      g_autoptr (LwVoice) voice = lw_loudness_cues_new (sounds[i], NULL);

      g_assert_false (lw_voice_speaks (voice));
    }
}

static void
test_range_and_lead (void)
{
  g_autoptr (LwSound) recording = make_sound (10000, 0);
  g_autoptr (LwSound) late = lw_sound_new_with_loudness_at (recording, 2);
  g_autoptr (LwSound) early = lw_sound_new_at (recording, -1.2);
  g_autoptr (LwVoice) part = lw_loudness_cues_new (late, &(LwRange){ 3.1, 3.3 });
  g_autoptr (LwVoice) whole = lw_loudness_cues_new (early, NULL);

  g_assert_cmpuint (part->cues->len, ==, 3);
  g_assert_cmpfloat (lw_voice_get_cue (part, 1)->start, ==, 3.1);
  g_assert_cmpfloat (lw_voice_get_cue (part, 1)->end, ==, 3.3);
  g_assert_cmpfloat (lw_voice_get_duration (part), ==, 6);
  g_assert_cmpstr (shape_at (whole, 0), ==, "AA");
  g_assert_cmpstr (shape_at (whole, 1), ==, "IH");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/loudness-cues/follows-any-level", test_follows_any_level);
  g_test_add_func ("/loudness-cues/ignores-dc-offset", test_ignores_dc_offset);
  g_test_add_func ("/loudness-cues/rests-without-speech", test_rests_without_speech);
  g_test_add_func ("/loudness-cues/range-and-lead", test_range_and_lead);

  return g_test_run ();
}
