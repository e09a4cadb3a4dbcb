/* Repair and smoothing, on made-up takes whose blinks, closures and spikes are known. */

#include <math.h>

#include "audio/lw-decode.h"
#include "audio/speech/lw-lip-sounds.h"
#include "bake/curves/lw-lip-gap.h"
#include "bake/curves/lw-mix.h"
#include "bake/lw-patch.h"
#include "edit/lw-baked-curves.h"
#include "edit/lw-curve-edit.h"
#include "lw-test.h"
#include "model/lw-mark.h"

#define SECONDS 8
#define AT 4.0
#define ONE_FRAME 0.001

#define LEFT LW_ARKIT_EYE_BLINK_LEFT
#define RIGHT LW_ARKIT_EYE_BLINK_RIGHT
#define JAW LW_ARKIT_JAW_OPEN
#define CLOSE LW_ARKIT_MOUTH_CLOSE
#define BROW LW_ARKIT_BROW_INNER_UP

/* A raised cosine, which is @width seconds wide at half its height. */
typedef struct
{
  LwArkit unit;
  double height;
  double width;
  double delay; /* from %AT */
} Bump;

#define LIDS(left, right, width)                                                                   \
  { LEFT, left, width }, { RIGHT, right, width }
#define OPEN_JAW(height)                                                                           \
  {                                                                                                \
    JAW, height, 1000                                                                              \
  }

typedef struct
{
  int fps;
  Bump bumps[6];
  double jitter; /* to each side */
  LwRange lost;
  double lip_sound; /* the middle of a P among the cues, if there are any */
} Take;

static void
set_options (LwDocument *document, const char *options)
{
  g_auto (GStrv) all = g_strsplit (options, " ", -1);

  for (char **option = all; *option != NULL; option++)
    {
      g_auto (GStrv) halves = g_strsplit (*option, "=", 2);

      g_assert_true (lw_settings_set (document->recipe, halves[0],
                                      halves[1] != NULL ? halves[1] : "true", NULL));
    }
}

static double
get_made_up_value (const Take *take, LwArkit unit, double time)
{
  double value = 0;

  for (const Bump *bump = take->bumps; bump->height != 0; bump++)
    if (bump->unit == unit && fabs (time - AT - bump->delay) < bump->width)
      value += bump->height * (1 + cos (G_PI * (time - AT - bump->delay) / bump->width)) / 2;

  return value;
}

static LwDocument *
make_take (const Take *take, const char *options)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  LwDocument *document = lw_document_new ();

  document->rate = LW_RATE (take->fps);
  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    {
      g_auto (LwKeyBuffer) keys = { 0 };

      for (int frame = 0; frame <= SECONDS * take->fps; frame++)
        {
          double time = lw_rate_get_time (document->rate, frame);

          if (time <= take->lost.start || time >= take->lost.end)
            lw_key_buffer_add (&keys, time,
                               get_made_up_value (take, unit, time)
                                 + take->jitter * (2 * g_rand_double (random) - 1));
        }
      lw_document_add_channel (document, lw_key_buffer_finish (&keys, lw_arkit_get_name (unit),
                                                               LW_CHANNEL_WEIGHT, LW_KEYS_SAMPLED));
    }

  if (take->lip_sound > 0)
    {
      LwVoice *voice = lw_voice_new ("Ann", "X");

      lw_voice_add_event (voice, 1, "D");
      lw_voice_add_event (voice, take->lip_sound - 0.04, "A");
      lw_voice_add_event (voice, take->lip_sound + 0.04, "D");
      lw_voice_finish (voice, LW_VOCABULARY_RHUBARB, SECONDS);
      lw_document_add_voice (document, voice);
      set_options (document, "cue-amount=0");
    }

  set_options (document, options);
  return document;
}

static LwTrack *
bake_take (const Take *take, const char *options)
{
  g_autoptr (LwDocument) document = make_take (take, options);

  return lw_test_preview (document, "arkit", NULL, NULL);
}

static const LwChannel *
get_curve (const GPtrArray *curves, LwArkit unit)
{
  return curves->pdata[lw_channel_array_find (curves, lw_arkit_get_name (unit))];
}

static double
sample (const GPtrArray *curves, LwArkit unit, double time)
{
  return lw_channel_sample (get_curve (curves, unit), time);
}

static void
assert_agree (const GPtrArray *expected, const GPtrArray *actual, LwRange range)
{
  g_assert_cmpuint (expected->len, ==, actual->len);
  for (guint i = 0; i < expected->len; i++)
    {
      const LwChannel *curve = expected->pdata[i];
      const LwChannel *other = actual->pdata[lw_channel_array_find (actual, curve->name)];
      LwKeySpan keys = lw_channel_find_keys (curve, range);

      for (gsize key = keys.first; key < keys.end; key++)
        g_assert_cmpfloat_with_epsilon (lw_channel_sample (other, curve->times[key]),
                                        curve->values[key], 1e-6);
    }
}

/* A letter for each mark: B, L, S or F. */
static char *
spell_marks (const GArray *marks)
{
  char *letters = g_malloc0 (marks->len + 1);

  for (guint i = 0; i < marks->len; i++)
    letters[i] = "BLSF"[lw_marks_get (marks, i)->kind];

  return letters;
}

typedef struct
{
  const char *name;
  Take take;
  const char *marks; /* with none but F, nothing may change */
  LwArkit unit;
  double value; /* of that, at %AT */
  const char *options;
} RepairCase;

/* clang-format off */
#define NEAR_CLOSURE OPEN_JAW (0.4), { JAW, -0.25, 0.1 }

static const RepairCase repair_cases[] = {
  { "blink", { 60, { LIDS (0.6, 0.6, 0.12) } }, "B", LEFT, 1 },
  { "blink-10-fps", { 10, { LIDS (0.6, 0.6, 0.12) } }, "B", LEFT, 1 },
  { "blink-240-fps", { 240, { LIDS (0.6, 0.6, 0.12) }, 0.003 }, "B", LEFT, 1 },
  { "blink-uneven", { 30, { LIDS (0.8, 0.45, 0.12) } }, "B", RIGHT, 1 },
  { "blink-one-frame", { 30, { LIDS (0.7, 0.7, ONE_FRAME) } }, "B", RIGHT, 1 },
  { "blink-double", { 60, { LIDS (0.6, 0.6, 0.1), { LEFT, 0.7, 0.1, -0.22 }, { RIGHT, 0.7, 0.1, -0.22 } } }, "BB", LEFT, 1 },
  { "blink-wide-eyed", { 60, { LIDS (0.6, 0.6, 0.12), { LW_ARKIT_EYE_WIDE_LEFT, 0.5, 2 } } }, "B", LW_ARKIT_EYE_WIDE_LEFT, 0 },
  { "blink-after-loss", { 30, { LIDS (0.6, 0.6, 0.12) }, .lost = { 3, 3.8 } }, "FB", LEFT, 1 },
  { "blink-between-frames", { 60, { { LEFT, 0.6, 0.08, 0.034 }, { RIGHT, 0.6, 0.08, 0.034 } } }, "B", LEFT, 1, "out-fps=12" },
  { "blink-lagged", { 60, { { LEFT, 0.6, 0.1, -1 }, { RIGHT, 0.6, 0.1, -1 } } }, "B", LEFT, 1, "lag=1" },
  { "blink-smoothed", { 60, { LIDS (0.6, 0.6, 0.1) } }, "B", LEFT, 1, "smooth=0.05" },
  { "blink-shut-already", { 60, { LIDS (1, 1, 0.12) } }, "" },
  { "blinks-off", { 60, { LIDS (0.6, 0.6, 0.12) } }, "", .options = "close-blinks=false" },
  { "wink", { 60, { LIDS (0.8, 0.25, 0.15) } }, "" },
  { "squint", { 60, { LIDS (0.5, 0.5, 0.8) } }, "" },
  { "quick-squint", { 60, { LIDS (0.4, 0.4, 0.2), { LW_ARKIT_EYE_SQUINT_LEFT, 0.8, 0.2 } } }, "" },
  { "glance-down", { 60, { LIDS (0.4, 0.4, 0.2), { LW_ARKIT_EYE_LOOK_DOWN_LEFT, 0.9, 0.2 } } }, "" },
  { "flutter", { 60, { LIDS (0.2, 0.2, 0.1) } }, "" },

  { "seal", { 60, { NEAR_CLOSURE }, .lip_sound = AT }, "L", JAW, 0 },
  { "seal-24-fps", { 24, { NEAR_CLOSURE }, .lip_sound = AT }, "L", JAW, 0 },
  { "seal-sound-early", { 60, { NEAR_CLOSURE }, .lip_sound = AT - 0.1 }, "L", JAW, 0 },
  { "seal-sound-late", { 30, { NEAR_CLOSURE }, .lip_sound = AT + 0.1 }, "L", JAW, 0 },
  { "seal-over-the-jaw", { 60, { NEAR_CLOSURE, { CLOSE, 0.06, 0.1 } }, .lip_sound = AT }, "L", JAW, 0.06 },
  { "seal-teeth", { 60, { NEAR_CLOSURE, { LW_ARKIT_MOUTH_UPPER_UP_LEFT, 0.3, 2 } }, .lip_sound = AT }, "L", LW_ARKIT_MOUTH_UPPER_UP_LEFT, 0 },
  { "seal-after-gain", { 60, { NEAR_CLOSURE, { CLOSE, 0.06, 0.1 } }, .lip_sound = AT }, "L", JAW, 0.06, "scale-jaw=1.5" },
  { "seal-sound-far", { 60, { NEAR_CLOSURE }, .lip_sound = AT + 0.3 }, "" },
  { "seal-wide-open", { 60, { OPEN_JAW (0.7), { JAW, -0.3, 0.1 } }, .lip_sound = AT }, "" },
  { "seal-held-open", { 60, { OPEN_JAW (0.2) }, 0.005, .lip_sound = AT }, "" },
  { "sealed-already", { 60, { NEAR_CLOSURE, { CLOSE, 0.15, 0.1 } }, .lip_sound = AT }, "" },
  { "seal-no-sound", { 60, { NEAR_CLOSURE } }, "" },
  { "seals-off", { 60, { NEAR_CLOSURE }, .lip_sound = AT }, "", .options = "seal-lips=false" },

  { "spike", { 60, { { BROW, 0.5, ONE_FRAME } } }, "S", BROW, 0 },
  { "spike-24-fps", { 24, { { BROW, 0.5, ONE_FRAME } } }, "S", BROW, 0 },
  { "spike-on-a-move", { 60, { { BROW, 0.6, 0.5, 0.25 }, { BROW, 0.4, ONE_FRAME } } }, "S", BROW, 0.3 },
  { "spike-in-two", { 60, { LIDS (0.7, 0.7, ONE_FRAME) } }, "S", LEFT, 0 },
  { "spike-in-one-lid", { 30, { { LEFT, 0.7, ONE_FRAME } } }, "S", LEFT, 0 },
  { "spike-of-wide-jaw", { 30, { OPEN_JAW (0.7), { JAW, -0.7, ONE_FRAME } } }, "S", JAW, 0.7 },
  { "closure-one-frame", { 30, { OPEN_JAW (0.3), { JAW, -0.3, ONE_FRAME } } }, "" },
  { "jaw-behind-closed-lips", { 25, { OPEN_JAW (0.2), { CLOSE, 0.15, 1000 }, { JAW, 0.13, ONE_FRAME }, { CLOSE, 0.17, ONE_FRAME } } }, "" },
  { "one-frame-10-fps", { 10, { { BROW, 0.5, ONE_FRAME } } }, "" },
  { "quick-move", { 30, { { BROW, 0.8, 0.067 } } }, "" },
  { "spikes-off", { 60, { { BROW, 0.5, ONE_FRAME } } }, "", .options = "remove-spikes=false" },

  { "jitter", { 30, .jitter = 0.04 }, "" },
  { "lost-with-repair-off", { 60, { LIDS (0.6, 0.6, 0.12) }, .lost = { 1, 2 } }, "F", .options = "repair=false" },

  { "neutral", { 60, { { BROW, 0.2, 1000 }, { BROW, 0.4, 1 } } }, NULL, BROW, 0.5, "auto-neutral" },
  { "range", { 60, { { BROW, 0.7, 1 } } }, NULL, BROW, 1, "auto-range" },
  { "range-at-most-twice", { 60, { { BROW, 0.3, 1 } } }, NULL, BROW, 0.6, "auto-range" },
  { "range-keeps-seal", { 60, { { JAW, 0.4, 1 }, { CLOSE, 0.1, 1 } } }, NULL, CLOSE, 0.2, "auto-range" },
  { "range-keeps-sides", { 60, { { LW_ARKIT_MOUTH_SMILE_LEFT, 0.8, 1 }, { LW_ARKIT_MOUTH_SMILE_RIGHT, 0.4, 1 } } }, NULL, LW_ARKIT_MOUTH_SMILE_RIGHT, 0.5, "auto-range" },
  { "range-of-noise", { 60, .jitter = 0.12 }, "", .options = "auto-range remove-spikes=false" },
  { "range-of-lids", { 60, { LIDS (0.4, 0.4, 1) } }, "", .options = "auto-range" },
};
/* clang-format on */

static void
test_repair (gconstpointer data)
{
  const RepairCase *row = data;
  g_autofree char *options = g_strjoin (" ", "repair", row->options, NULL);
  g_autoptr (LwDocument) document = make_take (&row->take, options);
  g_autoptr (LwTrack) track = lw_test_preview (document, "arkit", NULL, NULL);
  g_autofree char *marks = spell_marks (track->marks);
  gboolean changes = row->marks == NULL || strpbrk (row->marks, "BLS") != NULL;

  g_assert_cmpstr (marks, ==, row->marks != NULL ? row->marks : "");
  if (!changes)
    {
      assert_agree (document->channels, track->channels, (LwRange){ 0, SECONDS });
      return;
    }

  g_assert_cmpfloat_with_epsilon (sample (track->channels, row->unit, AT), row->value, 0.012);
  if (row->marks != NULL)
    g_assert_cmpfloat_with_epsilon (lw_marks_get (track->marks, track->marks->len - 1)->time, AT,
                                    0.04);
  if (row->options == NULL)
    assert_agree (document->channels, track->channels, (LwRange){ AT + 0.4, SECONDS });
}

typedef struct
{
  const char *name;
  Take take;
  double shut; /* the time at which the lids meet, or NAN if nothing may change */
} EdgeCase;

#define LIDS_AT(time, left, right, width)                                                          \
  { LEFT, left, width, -AT + (time) }, { RIGHT, right, width, -AT + (time) }

static const EdgeCase edge_cases[] = {
  { "on-first-frame", { 60, { LIDS_AT (0, 0.6, 0.6, 0.12) } }, 0 },
  { "near-start", { 25, { LIDS_AT (0.04, 0.6, 0.6, 0.12) } }, 0.04 },
  { "whole-at-start", { 25, { LIDS_AT (0.12, 0.6, 0.6, 0.12) } }, 0.12 },
  { "near-end", { 25, { LIDS_AT (SECONDS - 0.04, 0.6, 0.6, 0.12) } }, SECONDS - 0.04 },
  { "on-last-frame", { 60, { LIDS_AT (SECONDS, 0.6, 0.6, 0.12) } }, SECONDS },
  { "wink", { 60, { LIDS_AT (0, 0.8, 0.25, 0.12) } }, NAN },
  { "squint-at-start", { 60, { LIDS_AT (0, 0.6, 0.6, 0.8) } }, NAN },
  { "squint-at-end", { 60, { LIDS_AT (SECONDS, 0.6, 0.6, 0.8) } }, NAN },
};

static void
test_edge (gconstpointer data)
{
  const EdgeCase *row = data;
  g_autoptr (LwDocument) document = make_take (&row->take, "repair");
  g_autoptr (LwTrack) track = lw_test_preview (document, "arkit", NULL, NULL);

  g_assert_cmpuint (track->marks->len, ==, isnan (row->shut) ? 0 : 1);
  if (isnan (row->shut))
    assert_agree (document->channels, track->channels, (LwRange){ 0, SECONDS });
  else
    g_assert_cmpfloat_with_epsilon (sample (track->channels, RIGHT, row->shut), 1, 1e-6);
}

typedef struct
{
  const char *name;
  Take take;
  const char *options;
  double least; /* of the height that is left at %AT, as a part */
  double most;
} SmoothCase;

static const SmoothCase smooth_cases[] = {
  { "blink", { 60, { { LEFT, 0.74, 0.07 } } }, "smooth=0.03", 0.999, 1.001 },
  { "blink-in-jitter", { 60, { { LEFT, 0.74, 0.07 } }, 0.02 }, "smooth=0.03", 0.95, 1.05 },
  { "blink-one-frame", { 30, { { LEFT, 0.74, ONE_FRAME } } }, "smooth=0.03", 0.999, 1.001 },
  { "blink-strongly", { 120, { { LEFT, 0.74, 0.1 } } }, "smooth=0.15", 0.999, 1.001 },
  { "small-move", { 60, { { LEFT, 0.15, 0.1 } } }, "smooth=0.03", 0.999, 1.001 },
  { "spike", { 60, { { LEFT, 0.74, ONE_FRAME } } }, "smooth=0.03", 0.22, 0.225 },
  { "classic", { 60, { { LEFT, 0.74, 0.07 } } }, "smooth=0.03 model=classic", 0.69, 0.71 },
  { "plain", { 60, { { LEFT, 0.74, 0.07 } } }, "smooth=0.03 plain-smooth", 0.69, 0.71 },
};

static void
test_smooth (gconstpointer data)
{
  const SmoothCase *row = data;
  g_autoptr (LwDocument) document = make_take (&row->take, row->options);
  g_autoptr (LwTrack) track = lw_test_preview (document, "arkit", NULL, NULL);
  LwCurveEdit edit = { LW_CURVE_SMOOTH,
                       { 0, SECONDS },
                       lw_settings_get_number (document->recipe, "smooth") };
  g_autoptr (LwDocument) edited =
    lw_document_edit_curves (document, (const char *[]){ "eyeBlinkLeft", NULL }, &edit);
  double left = lw_channel_get_extent (get_curve (track->channels, LEFT)).max;

  g_assert_cmpfloat (left / row->take.bumps[0].height, >=, row->least);
  g_assert_cmpfloat (left / row->take.bumps[0].height, <=, row->most);
  g_assert_true (g_bytes_equal (get_curve (edited->channels, LEFT)->value_bytes,
                                get_curve (track->channels, LEFT)->value_bytes));
}

static double
measure_roughness (const LwChannel *curve)
{
  double sum = 0;

  for (gsize i = 1; i + 1 < curve->n_keys; i++)
    sum += pow (curve->values[i - 1] - 2 * curve->values[i] + curve->values[i + 1], 2);

  return sqrt (sum);
}

static void
test_jitter_goes (void)
{
  const Take take = { 60, { { JAW, 0.5, 0.3 } }, 0.03 };
  g_autoptr (LwTrack) raw = bake_take (&take, "");
  g_autoptr (LwTrack) smooth = bake_take (&take, "smooth=0.03");

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    g_assert_cmpfloat (measure_roughness (get_curve (smooth->channels, unit)), <,
                       0.2 * measure_roughness (get_curve (raw->channels, unit)));
}

/* The jaw is on its way down, and too little happens in any one curve for it to be a move. */
static void
test_lips_stay_sealed (void)
{
  const Take take = { 60, { { JAW, 0.18, 1.5, -0.6 }, { CLOSE, 0.1, 0.07 } } };
  g_autoptr (LwTrack) raw = bake_take (&take, "");
  g_autoptr (LwTrack) plain = bake_take (&take, "smooth=0.03 plain-smooth");
  g_autoptr (LwTrack) smooth = bake_take (&take, "smooth=0.03");
  g_autoptr (LwChannel) before = lw_lip_gap_measure (raw->channels, LW_GRID (raw->rate));
  g_autoptr (LwChannel) blurred = lw_lip_gap_measure (plain->channels, LW_GRID (raw->rate));
  g_autoptr (LwChannel) after = lw_lip_gap_measure (smooth->channels, LW_GRID (raw->rate));
  LwKeySpan near = lw_channel_find_keys (before, (LwRange){ AT - 0.2, AT + 0.2 });

  g_assert_cmpfloat (lw_channel_sample (before, AT), <, LW_SEALED_GAP);
  g_assert_cmpfloat (lw_channel_sample (blurred, AT), >, LW_SEALED_GAP);
  for (gsize key = near.first; key < near.end; key++)
    if (before->values[key] <= LW_SEALED_GAP)
      g_assert_cmpfloat (after->values[key], <=, LW_SEALED_GAP);
}

static const Take flawed = { 30,
                             { LIDS (0.6, 0.6, 0.12), NEAR_CLOSURE, { BROW, 0.5, ONE_FRAME, 2 } },
                             .lip_sound = AT };

static void
test_made_editable (void)
{
  g_autoptr (LwDocument) document = make_take (&flawed, "repair auto-range auto-neutral");
  g_autoptr (LwDocument) baked = lw_document_bake_curves (document, NULL, NULL, NULL, NULL);
  g_autoptr (LwTrack) before = lw_test_preview (document, "arkit", NULL, NULL);
  g_autoptr (LwTrack) after = lw_test_preview (baked, "arkit", NULL, NULL);

  g_assert_false (lw_settings_get_boolean (baked->recipe, "repair"));
  g_assert_cmpfloat (sample (baked->channels, LEFT, AT), ==, 1);
  assert_agree (before->channels, after->channels, (LwRange){ 0, SECONDS });
}

static void
test_other_rig (void)
{
  g_autoptr (LwDocument) document = make_take (&flawed, "repair");
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwTrack) track = lw_test_bake_and_cut (document, "cc4", NULL, notes);
  g_autofree char *text = lw_test_join_notes (notes);
  int lid = lw_channel_array_find (track->channels, "Eye_Blink_L");

  g_assert_cmpint (lid, >=, 0);
  g_assert_cmpfloat (lw_channel_sample (track->channels->pdata[lid], AT), ==, 1);
  lw_test_assert_matches (text, "*blinks closed: 1, lips sealed: 1, spikes removed: 1*");
}

static void
test_patch_keeps_marks (void)
{
  g_autoptr (LwDocument) document = make_take (&flawed, "repair");
  g_autoptr (LwTrack) whole = lw_test_preview (document, "arkit", NULL, NULL);
  g_autoptr (LwTrack) part = lw_test_preview (document, "arkit", &(LwRange){ 3.5, 4.5 }, NULL);
  g_autoptr (LwTrack) patched = lw_patch_apply (whole, part, (LwRange){ 3.5, 4.5 });
  g_autofree char *marks = spell_marks (patched->marks);
  g_autofree char *spike = lw_mark_describe (lw_marks_get (patched->marks, 2));

  g_assert_cmpstr (marks, ==, "BLS");
  g_assert_cmpstr (spike, ==, "Spike removed from browInnerUp");
}

/* Returns %NULL, and skips the test, without the samples. */
static char *
find_sample (const char *name)
{
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *path = shared != NULL ? g_build_filename (shared, "samples", name, NULL) : NULL;

  if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);

  g_test_skip ("LIPWRIGHT_SHARED has no such sample");
  return NULL;
}

static LwDocument *
read_sample (const char *name, const char *options)
{
  g_autofree char *path = find_sample (name);
  g_autofree char *text = NULL;
  LwDocument *document;

  if (path == NULL)
    return NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  document = lw_test_read (strrchr (path, '/') + 1, text, NULL, NULL);
  set_options (document, options);
  return document;
}

typedef struct
{
  const char *name;
  const char *blinks; /* the times of those that are closed, as the plotted lids show them */
  guint n_spikes;
  guint n_losses;
} SampleCase;

static const SampleCase sample_cases[] = {
  { "capture/llf-like-frame-index.csv", "" },
  { "capture/llf-like-ms-fraction.csv", "" },
  { "capture/llf-like-no-subframe.csv", "" },
  { "capture/llf-old-30fps-lost-face.csv", "0.6 2.6 6.1 11.0 15.1 17.2 18.0 22.4", 3, 5 },
  { "capture/llf-old-30fps-range-of-motion.csv", "1.3 2.5 6.8 12.9 16.7 21.1 22.9 29.6" },
  { "capture/llf-old-60fps.csv", "" },
  { "capture/llf-speech-head.csv", "7.1 7.9 8.8 10.0 11.5 11.9" },
  { "capture/take-60fps/MySlate_1_iPhone.csv", "" },
  { "capture/MySlate_164_iPhone_cal.csv", "1.5 2.1 3.3 8.6 9.8" },
  { "capture/mediapipe-tabs-no-time.csv", "10.9" },
  { "capture/arkit-lr-iso-time.csv", "2.3 2.5", 0, 3 },
  { "capture/azure-named-frames.json", "0.7 1.6 4.2 6.1" },
  { "capture/a2f3d-frames.csv", "" },
  { "capture/a2f-hello-30fps.json", "1.0" },
  { "capture/a2f-hello-60fps.json", "1.9" },
  { "capture/iphone-take.bsf", "" },
  { "motion/iphone/take.csv", "7.1 7.9 8.8 10.0 11.5 11.9" },
  { "motion/facegood/3_15.csv", "" },
  { "motion/grid-brbk7n/brbk7n.csv", "0.9" },
  { "motion/grid-lbax4n/lbax4n.csv", "1.2" },
  { "motion/grid-lbbc2a/lbbc2a.csv", "" },
  { "motion/grid-lrwp9a/lrwp9a.csv", "" },
  { "motion/grid-lwbsza/lwbsza.csv", "" },
  { "motion/grid-pwij3p/pwij3p.csv", "1.4 2.0" },
  { "motion/grid-sbia1a/sbia1a.csv", "" },
  { "motion/grid-sbwe5n/sbwe5n.csv", "1.0" },
  { "motion/grid-swiz3n/swiz3n.csv", "" },
};

static void
test_sample (gconstpointer data)
{
  const SampleCase *row = data;
  g_autoptr (LwDocument) document = read_sample (row->name, "repair");
  g_autoptr (LwTrack) track =
    document != NULL ? lw_test_preview (document, "arkit", NULL, NULL) : NULL;
  g_autoptr (GString) blinks = g_string_new (NULL);

  if (track == NULL)
    return;

  for (guint i = 0; i < track->marks->len; i++)
    {
      const LwMark *mark = lw_marks_get (track->marks, i);

      if (mark->kind != LW_MARK_BLINK_CLOSED)
        continue;

      g_string_append_printf (blinks, "%s%.1f", blinks->len > 0 ? " " : "", mark->time);
      g_assert_cmpfloat (sample (track->channels, LEFT, mark->time), >=, 0.99);
      g_assert_cmpfloat (sample (track->channels, RIGHT, mark->time), >=, 0.99);
    }

  g_assert_cmpstr (blinks->str, ==, row->blinks);
  g_assert_cmpuint (lw_marks_count (track->marks, LW_MARK_SPIKE_REMOVED), ==, row->n_spikes);
  g_assert_cmpuint (lw_marks_count (track->marks, LW_MARK_FACE_LOST), ==, row->n_losses);
}

static void
assert_ranges_agree (const LwDocument *document, const LwSound *sound)
{
  g_autoptr (LwTrack) whole = lw_test_preview (document, "arkit", NULL, sound);

  for (int i = 0; i < 24; i++)
    {
      LwRange range = { document->duration * i / 24, document->duration * (i + 1) / 24 };
      g_autoptr (LwTrack) part = lw_test_preview (document, "arkit", &range, sound);

      assert_agree (whole->channels, part->channels, range);
    }
}

static void
test_range_agrees (gconstpointer options)
{
  g_autoptr (LwDocument) document = read_sample ("capture/llf-old-30fps-lost-face.csv", options);

  if (document != NULL)
    assert_ranges_agree (document, NULL);
}

static void
test_heard (void)
{
  g_autofree char *path = find_sample ("motion/grid-s1/bbir6n.wav");
  g_autoptr (LwDocument) document = read_sample ("motion/grid-s1/bbir6n.csv", "repair");
  g_autoptr (LwSound) sound = NULL;
  g_autoptr (LwRanges) heard = NULL;
  g_autoptr (LwRanges) recalled = NULL;
  g_autoptr (LwTrack) track = NULL;

  if (path == NULL || document == NULL)
    return;

  /* "Bin blue in R six now". */
  sound = lw_sound_load (path, NULL, NULL);
  heard = lw_lip_sounds_hear (sound, 0, (LwRange){ 0, 3 }, NULL);
  g_assert_cmpuint (heard->len, ==, 2);

  /* With the samples wiped, only what was remembered can answer. */
  memset ((gint16 *) sound->samples, 0, sound->n_samples * sizeof *sound->samples);
  recalled = lw_lip_sounds_hear (sound, 10, (LwRange){ 10, 13 }, NULL);
  g_assert_cmpuint (recalled->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (lw_ranges_get (recalled, 1).end,
                                  lw_ranges_get (heard, 1).end + 10, 1e-9);

  /* A tracker that leaves the lips a little apart. */
  lw_channel_array_replace (document->channels,
                            lw_channel_array_find (document->channels, "jawOpen"),
                            lw_mix_scale (get_curve (document->channels, JAW), 1, 0.06));
  track = lw_test_preview (document, "arkit", NULL, sound);
  g_assert_cmpuint (lw_marks_count (track->marks, LW_MARK_LIPS_SEALED), ==, 2);
  assert_ranges_agree (document, sound);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/repair/made-up", repair_cases, test_repair);
  lw_test_add_table ("/repair/edge", edge_cases, test_edge);
  lw_test_add_table ("/repair/sample", sample_cases, test_sample);
  g_test_add_func ("/repair/made-editable", test_made_editable);
  g_test_add_func ("/repair/other-rig", test_other_rig);
  g_test_add_func ("/repair/patch-keeps-marks", test_patch_keeps_marks);
  g_test_add_func ("/repair/heard", test_heard);
  g_test_add_data_func ("/repair/range", "repair auto-neutral auto-range", test_range_agrees);
  lw_test_add_table ("/smooth/height", smooth_cases, test_smooth);
  g_test_add_func ("/smooth/jitter-goes", test_jitter_goes);
  g_test_add_func ("/smooth/lips-stay-sealed", test_lips_stay_sealed);
  g_test_add_data_func ("/smooth/range", "smooth=0.03", test_range_agrees);
  g_test_add_data_func ("/smooth/range-strongly", "smooth=0.3", test_range_agrees);

  return g_test_run ();
}
