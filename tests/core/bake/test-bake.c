/* Seeded properties of the bake. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "bake/lw-patch.h"
#include "bake/mouth/lw-timing.h"
#include "edit/lw-cue-edit.h"
#include "lw-test.h"
#include "model/lw-recipe.h"

#define SECONDS 40

static LwVoice *
make_voice (GRand *random)
{
  LwVoice *voice = lw_voice_new ("Voice", "X");

  for (int now = 0; now < 100 * SECONDS;
       now += g_rand_int_range (random, 1, g_rand_boolean (random) ? 8 : 40))
    lw_voice_add_event (voice, now / 100.0,
                        (char[]){ "ABCDEFGHX"[g_rand_int_range (random, 0, 9)], '\0' });

  lw_voice_finish (voice, LW_VOCABULARY_RHUBARB, SECONDS);
  return voice;
}

static LwChannel *
make_curve (GRand *random, const char *name)
{
  g_auto (LwKeyBuffer) keys = { 0 };
  double value = 0.3;

  for (int frame = 0; frame <= 60 * SECONDS; frame++)
    {
      value = fabs (value * 0.97 + g_rand_double_range (random, -0.04, 0.05));
      lw_key_buffer_add (&keys, frame / 60.0, value);
    }

  return lw_key_buffer_finish (&keys, name, lw_channel_kind_from_name (name), LW_KEYS_SAMPLED);
}

typedef struct
{
  const char *name;
  gboolean has_cues;
  gboolean has_curves;
  const char *recipe;
} Case;

static const Case cases[] = {
  { "stepped", TRUE, FALSE, "retarget=arkit coarticulate=false" },
  { "automatic", TRUE, FALSE, "retarget=arkit" },
  { "held", TRUE, FALSE, "out-fps=12 min-hold=0.1 lag=0.3" },
  { "smoothed", TRUE, FALSE, "smooth=0.05 style=whisper" },
  { "blended", TRUE, FALSE, "coarticulate=true smooth=0.03 lag=-0.2 retarget=arkit gestures=true" },
  { "classic", TRUE, FALSE, "coarticulate=true model=classic" },
  { "capture", FALSE, TRUE,
    "smooth=0.1 lag=0.25 mirror=true neutral-frame=9 scale-jaw=1.5 clamp=true" },
  { "fitted", FALSE, TRUE, "retarget=vrm smooth=0.02" },
  { "merged", TRUE, TRUE, "coarticulate=true cue-amount=0.5 gestures=true" },
};

/* An edit changes the whole take's fit a little, so no patch of this is exact. */
static const Case merged_and_fitted = { NULL, TRUE, TRUE, "cue-amount=0.5 retarget=meta" };

static LwDocument *
make_document (const Case *self, GRand *random)
{
  static const char *const names[] = { "JawOpen", "MouthPucker", "EyeBlinkLeft", "EyeBlinkRight",
                                       "HeadYaw" };
  g_auto (GStrv) settings = g_strsplit (self->recipe, " ", -1);
  LwDocument *document = lw_document_new ();

  document->rate = LW_RATE (self->has_curves ? 60 : 100);
  if (self->has_cues)
    lw_document_add_voice (document, make_voice (random));
  for (gsize i = 0; self->has_curves && i < G_N_ELEMENTS (names); i++)
    lw_document_add_channel (document, make_curve (random, names[i]));
  for (char **setting = settings; *setting != NULL; setting++)
    g_assert_true (lw_settings_assign (document->recipe, *setting, NULL));

  return document;
}

static void
assert_agree (const LwTrack *whole, const LwTrack *part, double time, double tolerance)
{
  for (guint i = 0; i < whole->channels->len; i++)
    {
      const LwChannel *channel = whole->channels->pdata[i];
      int index = lw_channel_array_find (part->channels, channel->name);

      g_assert_cmpfloat_with_epsilon (
        index >= 0 ? lw_channel_sample (part->channels->pdata[index], time) : 0,
        lw_channel_sample (channel, time), tolerance);
    }
}

static void
test_range_agrees_with_whole (gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (LwDocument) document = make_document (data, random);
  g_autoptr (LwTrack) whole = lw_test_preview (document, NULL, NULL, NULL);

  g_assert_cmpuint (whole->channels->len, >, 0);

  for (int trial = 0; trial < 12; trial++)
    {
      double start = trial == 0   ? 0
                     : trial == 1 ? SECONDS - 2
                                  : g_rand_double_range (random, 0, SECONDS - 2);
      g_autoptr (LwTrack) part =
        lw_test_preview (document, NULL, &(LwRange){ start, start + 2 }, NULL);

      for (int step = 0; step <= 150; step++)
        assert_agree (whole, part, start + step / 75.0, 1e-4);
    }
}

/* The stages that stop early hand on unfinished work, which the later ones must bear. */
static void
test_cancelled (gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (LwDocument) document = make_document (data, random);
  g_autoptr (LwPlan) plan = lw_plan_new (document, &(LwWriterNeeds){ 0 }, NULL, NULL, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (lw_bake (plan, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static LwDocument *
overwrite_cue (const LwDocument *document, GRand *random, double start)
{
  LwDocument *edited = lw_document_copy (document);
  g_autoptr (LwVoice) voice = edited->voices->pdata[0];
  LwCue cue = { start, MIN (start + g_rand_double_range (random, 0.5, 2), SECONDS),
                g_intern_string ((char[]){ "ADGX"[g_rand_int_range (random, 0, 4)], '\0' }) };

  edited->voices->pdata[0] = lw_voice_overwrite (voice, &cue, 1);
  return edited;
}

/* Each patch is laid over the one before, as in a drag. */
static void
test_patch_agrees_with_whole (gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (LwDocument) document = make_document (data, random);
  g_autoptr (LwTrack) shown = NULL;
  LwRange range;

  lw_settings_set (document->recipe, "gestures", NULL, NULL);
  shown = lw_test_preview (document, NULL, NULL, NULL);
  g_assert_false (lw_patch_find_range (document, document, &range));

  for (int trial = 0; trial < 8; trial++)
    {
      double start = trial == 0   ? 0
                     : trial == 1 ? SECONDS - 0.5
                                  : g_rand_double_range (random, 0, SECONDS - 1);
      g_autoptr (LwDocument) before = document;
      g_autoptr (LwTrack) old = shown;
      g_autoptr (LwTrack) whole = NULL;
      g_autoptr (LwTrack) part = NULL;

      document = overwrite_cue (before, random, start);
      g_assert_true (lw_patch_find_range (before, document, &range));
      g_assert_cmpfloat (range.end - range.start, <, SECONDS / 2.0);

      whole = lw_test_preview (document, NULL, NULL, NULL);
      part = lw_test_preview (document, NULL, &range, NULL);
      shown = lw_patch_apply (old, part, range);

      for (int step = 0; step < 75 * SECONDS; step++)
        assert_agree (whole, shown, step / 75.0, 1e-3);
    }
}

static double
get_jaw (const LwTrack *track, double time)
{
  return lw_track_get_pose (track, time).values[LW_ARKIT_JAW_OPEN];
}

/* One edit brings the only use of a shape, and its undoing takes it away. */
static void
test_patch_adds_and_silences (void)
{
  g_autoptr (LwDocument) silent = lw_document_new ();
  g_autoptr (LwDocument) spoken = NULL;
  g_autoptr (LwVoice) voice = lw_voice_new ("Voice", "X");

  for (int second = 0; second < SECONDS; second++)
    lw_voice_add_event (voice, second, second % 2 == 0 ? "X" : "A");
  lw_voice_finish (voice, LW_VOCABULARY_RHUBARB, SECONDS);

  silent->rate = LW_RATE (100);
  spoken = lw_document_copy (silent);
  lw_document_add_voice (silent, lw_voice_ref (voice));
  lw_document_add_voice (spoken,
                         lw_voice_overwrite (voice, &(LwCue){ 20, 21, g_intern_string ("D") }, 1));

  for (int is_added = 0; is_added <= 1; is_added++)
    {
      const LwDocument *before = is_added ? silent : spoken;
      const LwDocument *after = is_added ? spoken : silent;
      LwRange range = { 0 };
      gboolean differs = lw_patch_find_range (before, after, &range);
      g_autoptr (LwTrack) old = lw_test_preview (before, "arkit", NULL, NULL);
      g_autoptr (LwTrack) part = lw_test_preview (after, "arkit", &range, NULL);
      g_autoptr (LwTrack) shown = lw_patch_apply (old, part, range);

      g_assert_true (differs);
      g_assert_cmpint (get_jaw (shown, 20.5) > 0.3, ==, is_added);
      g_assert_cmpfloat (get_jaw (shown, 2.5), ==, 0);
      g_assert_cmpfloat (get_jaw (shown, 38.5), ==, 0);
    }
}

static gboolean
is_shown_near (const LwVoice *voice, const LwCue *cue, double slack)
{
  for (guint i = lw_voice_find_cue (voice, cue->start - slack);
       i < voice->cues->len && lw_voice_get_cue (voice, i)->start < cue->end + slack; i++)
    if (lw_voice_get_cue (voice, i)->shape == cue->shape)
      return TRUE;

  return FALSE;
}

static void
check_timing (const LwVoice *voice, const LwTiming *timing, const LwShapeMap *map)
{
  g_autoptr (LwVoice) timed = lw_timing_apply (timing, voice, map, NULL);
  double frame = lw_rate_is_set (timing->grid.rate) ? lw_rate_get_time (timing->grid.rate, 1) : 0;
  double hold = MAX (timing->min_hold, frame);
  guint n_closures = 0;
  guint n_sealed = 0;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      if (cue->end - cue->start >= hold)
        g_assert_true (is_shown_near (timed, cue, hold + frame));
      if (g_str_equal (cue->shape, "A"))
        {
          n_closures++;
          n_sealed += is_shown_near (timed, cue, 2 * hold);
        }
    }

  /* A closure is lost only between cues that must themselves stay. */
  g_assert_cmpfloat (n_sealed, >=, 0.8 * n_closures);

  for (guint i = 0; i < timed->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (timed, i);

      if (frame > 0)
        g_assert_cmpfloat_with_epsilon (remainder (cue->start, frame), 0, 1e-9);
      g_assert_cmpfloat (cue->end - cue->start, >=,
                         (frame > 0 ? floor (hold / frame + 1e-9) * frame : hold) - 1e-5);
    }
}

static void
test_timing (void)
{
  static const int rates[] = { 0, 1, 8, 12, 24, 60 };
  g_autoptr (LwSettings) recipe = lw_recipe_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_auto (LwShapeMap) map = { 0 };

  g_assert_true (lw_shape_map_init (&map, recipe, NULL));

  for (int trial = 0; trial < 300; trial++)
    {
      g_autoptr (LwVoice) voice = make_voice (random);
      int fps = rates[trial % G_N_ELEMENTS (rates)];
      int step = g_rand_int_range (random, 1, 3);
      LwTiming timing = { { { fps, fps > 0 ? step : 0 } }, g_rand_int_range (random, 0, 4) * 0.05 };

      check_timing (voice, &timing, &map);
    }
}

static void
test_reduction_bound (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int trial = 0; trial < 40; trial++)
    {
      g_autoptr (LwChannel) source = make_curve (random, "JawOpen");
      double epsilon = g_rand_double_range (random, 0.002, 0.1);
      double worst = 0;
      g_autoptr (LwChannel) thin = lw_reduce (source, epsilon, LW_TIMES_4_DECIMALS, &worst);
      g_auto (LwKeyBuffer) keys = { 0 };
      g_autoptr (LwChannel) written = NULL;

      for (gsize i = 0; i < thin->n_keys; i++)
        lw_key_buffer_add (&keys, rint (thin->times[i] * 1e4) / 1e4,
                           rint (thin->values[i] * 1e4) / 1e4);
      written = lw_key_buffer_finish (&keys, "JawOpen", LW_CHANNEL_WEIGHT, LW_KEYS_LINEAR);

      g_assert_cmpuint (thin->n_keys, <, source->n_keys);
      g_assert_cmpfloat (worst, <=, epsilon);
      for (gsize i = 0; i < source->n_keys; i++)
        g_assert_cmpfloat (fabs (lw_channel_sample (written, source->times[i]) - source->values[i]),
                           <=, epsilon);
    }
}

static void
test_copy_shares_parts (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (LwDocument) document =
    make_document (&(Case){ NULL, TRUE, TRUE, "smooth=0.1" }, random);
  g_autoptr (LwDocument) copy = lw_document_copy (document);

  g_assert_true (lw_settings_set (copy->recipe, "smooth", "0.2", NULL));
  g_ptr_array_remove_index (copy->channels, 1);

  g_assert_true (copy->voices->pdata[0] == document->voices->pdata[0]);
  g_assert_true (copy->channels->pdata[1] == document->channels->pdata[2]);
  g_assert_cmpstr (lw_settings_get (document->recipe, "smooth"), ==, "0.1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *range = g_strconcat ("/bake/range/", cases[i].name, NULL);
      g_autofree char *patch = g_strconcat ("/bake/patch/", cases[i].name, NULL);
      g_autofree char *cancelled = g_strconcat ("/bake/cancelled/", cases[i].name, NULL);

      g_test_add_data_func (cancelled, &cases[i], test_cancelled);
      g_test_add_data_func (range, &cases[i], test_range_agrees_with_whole);
      if (cases[i].has_cues)
        g_test_add_data_func (patch, &cases[i], test_patch_agrees_with_whole);
    }
  g_test_add_data_func ("/bake/range/merged-and-fitted", &merged_and_fitted,
                        test_range_agrees_with_whole);
  g_test_add_func ("/bake/patch/adds-and-silences", test_patch_adds_and_silences);
  g_test_add_func ("/bake/timing", test_timing);
  g_test_add_func ("/bake/reduction-bound", test_reduction_bound);
  g_test_add_func ("/document/copy-shares-parts", test_copy_shares_parts);

  return g_test_run ();
}
