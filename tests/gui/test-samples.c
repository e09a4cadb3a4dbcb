/* The main job on real files. They belong to other people, so they are read from the folder that
 * LIPWRIGHT_SHARED names. */

#include "lw-sink.h"
#include "lw-studio.h"

typedef struct
{
  const char *file;
  const char *sound; /* nullable */
} Sample;

static const Sample samples[] = {
  { "cues/lame.pgo", "cues/lame.wav" },
  { "cues/good-morning.txt", "cues/good-morning.ogg" },
  { "capture/llf-speech-head.csv", "capture/llf-speech-head.wav" },
  { "capture/iphone-take.bsf", NULL },
};

static char *
dup_sample_path (const char *name)
{
  g_autofree char *path = g_build_filename (g_getenv ("LIPWRIGHT_SHARED"), "samples", name, NULL);

  return g_canonicalize_filename (path, NULL);
}

static float
get_jaw (LwStudio *studio)
{
  return lw_preview_get_pose (studio->preview)->values[LW_ARKIT_JAW_OPEN];
}

static void
check_playing (LwStudio *studio, const Sample *sample)
{
  g_autoptr (LwSink) sink = lw_sink_listen ();
  g_autofree char *sound_path = sample->sound != NULL ? dup_sample_path (sample->sound) : NULL;
  const LwSound *sound = lw_clip_get_sound (studio->clip);
  float first = get_jaw (studio);

  g_assert_cmpstr (sound != NULL ? sound->path : NULL, ==, sound_path);

  /* In a loop, so that no machine is too slow to see it. */
  lw_user_press ("ctrl+l");
  lw_user_press ("space");
  LW_WAIT_UNTIL (get_jaw (studio) != first);
  if (sound != NULL)
    LW_WAIT_UNTIL (lw_sink_get_loudest (sink) > sound->loudest / 4);

  lw_user_press ("space");
  LW_WAIT_UNTIL (!lw_player_is_playing (studio->player));
}

/* Exports to the writer @id, and returns the text from the jaw's curve, which @curve captures. */
static char *
export_jaw (LwStudio *studio, const char *id, const char *name, const char *curve)
{
  const char *path = lw_studio_get_path (studio, name);
  g_autoptr (GRegex) regex = g_regex_new (curve, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;

  lw_clip_set_recipe (studio->clip, "retarget", "arkit");
  lw_studio_settle (studio);
  lw_studio_finish_export (studio, lw_studio_begin_export (studio, id), path);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_true (g_regex_match (regex, text, 0, &match));

  return g_match_info_fetch (match, 1);
}

/* How far apart the numbers lie that @number captures in @text. */
static double
get_spread (const char *text, const char *number)
{
  g_autoptr (GRegex) regex = g_regex_new (number, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  double min = G_MAXFLOAT;
  double max = -G_MAXFLOAT;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *digits = g_match_info_fetch (match, 1);
      double value = g_ascii_strtod (digits, NULL);

      min = MIN (min, value);
      max = MAX (max, value);
    }

  return max - min;
}

static void
test_sample (LwStudio *studio, gconstpointer data)
{
  const Sample *sample = data;
  g_autofree char *path = NULL;
  g_autofree char *unity = NULL;
  g_autofree char *godot = NULL;

  if (g_getenv ("LIPWRIGHT_SHARED") == NULL)
    {
      g_test_skip ("LIPWRIGHT_SHARED is not set");
      return;
    }
  if (lw_sink_skip_if_absent ())
    return;

  path = dup_sample_path (sample->file);
  lw_studio_open (studio, path);
  check_playing (studio, sample);

  unity =
    export_jaw (studio, "unity", "out.anim", "m_Curve:((?:(?!m_Curve:).)*)blendShape.jawOpen");
  g_assert_cmpfloat (get_spread (unity, "value: (\\S+)"), >, 5);

  /* Godot's keys are a time, a transition and a value. */
  godot = export_jaw (studio, "godot", "out.tres", "jawOpen.*?PackedFloat32Array\\((.*?)\\)");
  g_assert_cmpfloat (get_spread (godot, "[^,]+,[^,]+,([^,]+),?"), >, 0.05);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = g_strconcat ("/samples/", samples[i].file, NULL);

      lw_studio_add_test (path, test_sample, &samples[i]);
    }

  return lw_studio_run_tests ();
}
