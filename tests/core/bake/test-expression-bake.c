#include "bake/curves/lw-mix.h"

#include "edit/lw-baked-curves.h"
#include "face/lw-expression-stack.h"
#include "jobs/lw-revise.h"
#include "lw-test.h"

#define CUES "0.00\tX\n0.50\tD\n1.00\tA\n1.25\tC\n2.00\tA\n2.25\tD\n3.00\tX\n4.00\tX\n"
#define CAPTURE                                                                                    \
  "time,jawOpen,mouthClose\n0,0.3,0\n0.5,0.4,0\n1,0.2,0.2\n1.25,0.01,0\n2,0.5,0\n4,0.3,0\n"

static const LwUnitWeights gasp = { { [LW_ARKIT_JAW_OPEN] = 0.4, [LW_ARKIT_BROW_INNER_UP] = 0.8 } };

static void
add_clip (LwDocument *document, double start, double end, double fade)
{
  LwExpressionLayer *clip = lw_expression_layer_new ("", "Gasp", &gasp, 1);

  clip->span = (LwRange){ start, end };
  clip->fade_in = clip->fade_out = fade;
  g_ptr_array_add (document->expression_clips, clip);
}

static LwTrack *
bake (const LwDocument *document, const LwRange *range)
{
  return lw_test_preview (document, "arkit", range, NULL);
}

static double
sample (const LwTrack *track, const char *name, double time)
{
  int index = lw_channel_array_find (track->channels, name);

  return index >= 0 ? lw_channel_sample (track->channels->pdata[index], time) : 0;
}

static void
assert_agree (const LwTrack *first, const LwTrack *second, LwRange range, double shift)
{
  for (int i = 0; i <= 50; i++)
    {
      double time = range.start + i * (range.end - range.start) / 50;

      g_assert_cmpfloat_with_epsilon (sample (first, "browInnerUp", time),
                                      sample (second, "browInnerUp", time + shift), 1e-4);
      g_assert_cmpfloat_with_epsilon (sample (first, "jawOpen", time),
                                      sample (second, "jawOpen", time + shift), 1e-4);
    }
}

typedef struct
{
  const char *name;
  const char *text;
  const char *option;
  double closure; /* the time of one */
} Source;

static const Source sources[] = {
  { "stepped", CUES, "coarticulate=false", 1.125 },
  { "blended", CUES, "coarticulate=true", 1.125 },
  { "whispered", CUES, "style=whisper", 1.125 },
  { "lagged", CUES, "lag=0.25", 1.375 },
  { "capture", CAPTURE, "lag=0", 1 },
};

static LwDocument *
read_source (const Source *source)
{
  LwDocument *document = lw_test_read ("take", source->text, NULL, NULL);

  g_assert_true (lw_settings_assign (document->recipe, source->option, NULL));
  return document;
}

static void
test_keeps_closures (gconstpointer row)
{
  const Source *source = row;
  g_autoptr (LwDocument) document = read_source (source);
  g_autoptr (LwTrack) plain = bake (document, NULL);
  g_autoptr (LwTrack) track = NULL;

  add_clip (document, 0, 5, 0.25);
  track = bake (document, NULL);

  g_assert_cmpfloat_with_epsilon (sample (track, "jawOpen", source->closure),
                                  sample (plain, "jawOpen", source->closure), 0.005);
  g_assert_cmpfloat_with_epsilon (sample (track, "browInnerUp", source->closure), 0.8, 1e-6);
  g_assert_cmpfloat_with_epsilon (sample (track, "jawOpen", 3.5),
                                  sample (plain, "jawOpen", 3.5) + 0.4, 0.01);
}

static void
test_ranges_agree (gconstpointer row)
{
  g_autoptr (LwDocument) document = read_source (row);
  g_autoptr (LwTrack) whole = NULL;

  document->expression.of[LW_ARKIT_JAW_OPEN] = 0.1;
  add_clip (document, 0.31, 2.4, 0.5);
  add_clip (document, 1.9, 3.3, 0);
  whole = bake (document, NULL);

  for (int i = 0; i < 8; i++)
    {
      LwRange range = { 0.43 * i + 0.003, 0.43 * i + 0.603 };
      g_autoptr (LwTrack) part = bake (document, &range);

      assert_agree (whole, part, range, 0);
    }
}

static void
test_opens_resting_lips (void)
{
  g_autoptr (LwDocument) document = lw_test_read (
    "take", "time,jawOpen\n0,0\n1,0\n1.1,0.2\n1.2,0\n1.3,0.2\n1.4,0\n3,0\n", NULL, NULL);
  g_autoptr (LwTrack) track = NULL;

  document->expression = gasp;
  track = bake (document, NULL);

  g_assert_cmpfloat_with_epsilon (sample (track, "jawOpen", 0), 0.4, 1e-6);
  g_assert_cmpfloat_with_epsilon (sample (track, "jawOpen", 1.2), 0, 1e-6);
  g_assert_cmpfloat_with_epsilon (sample (track, "jawOpen", 3), 0.4, 1e-6);
}

static void
test_fades (void)
{
  g_autoptr (LwDocument) document = read_source (sources);
  g_autoptr (LwTrack) track = NULL;

  add_clip (document, 0.5, 2.5, 1);
  add_clip (document, 1.5, 2, 0);
  add_clip (document, 3.5, 4, 0);
  track = bake (document, NULL);

  g_assert_cmpfloat (sample (track, "browInnerUp", 0.5), ==, 0);
  g_assert_cmpfloat_with_epsilon (sample (track, "browInnerUp", 0.75), 0.125, 1e-3);
  g_assert_cmpfloat (sample (track, "browInnerUp", 1.75), ==, 1);
  g_assert_cmpfloat (sample (track, "browInnerUp", 3), ==, 0);
  g_assert_cmpfloat_with_epsilon (sample (track, "browInnerUp", 4), 0.8, 1e-6);
}

static void
test_sound_offset (void)
{
  g_autoptr (LwDocument) document = read_source (sources);

  g_autoptr (LwTrack) before = NULL;
  g_autoptr (LwTrack) after = NULL;

  add_clip (document, 0, 0.25, 0);
  add_clip (document, 0.25, 3, 1);
  document->sound_offset = 0.5;

  before = bake (document, NULL);
  after = lw_test_bake_and_cut (document, "arkit", NULL, NULL);

  assert_agree (before, after, (LwRange){ 0.503, 3.903 }, -0.5);
}

static void
test_made_editable (void)
{
  g_autoptr (LwDocument) document = read_source (&sources[1]);
  g_autoptr (LwDocument) baked = NULL;
  g_autoptr (LwDocument) visemes = NULL;
  g_autoptr (LwTrack) before = NULL;
  g_autoptr (LwTrack) after = NULL;

  add_clip (document, 0.25, 3.5, 0.5);
  baked = lw_document_bake_curves (document, NULL, NULL, NULL, NULL);
  before = bake (document, NULL);
  after = bake (baked, NULL);
  g_assert_false (lw_document_has_expressions (baked));
  assert_agree (before, after, (LwRange){ 0, 4 }, 0);

  lw_settings_set (document->recipe, "retarget", "meta", NULL);
  visemes = lw_document_bake_curves (document, NULL, NULL, NULL, NULL);
  g_assert_true (lw_document_has_expressions (visemes));
  g_assert_cmpint (lw_channel_array_find (visemes->channels, "browInnerUp"), <, 0);
}

static void
test_file_comes_and_goes (void)
{
  g_autoptr (LwExpressionLayer) row = lw_expression_layer_new ("gasp.json", "Gasp", &gasp, 1);
  g_autoptr (LwDocument) without = read_source (sources);
  g_autoptr (LwDocument) with = lw_document_copy (without);
  g_autoptr (LwDocument) edited = lw_document_copy (without);
  g_autoptr (LwDocument) joined = NULL;
  g_autoptr (LwDocument) left = NULL;
  gboolean replaces_edits;

  lw_expression_stack_put (with, row);
  add_clip (edited, 1, 2, 0);
  joined = lw_document_revise (edited, without, with, &replaces_edits);
  g_assert_false (replaces_edits);
  g_assert_true (lw_unit_weights_equal (&joined->expression, &gasp));

  left = lw_document_revise (joined, with, without, &replaces_edits);
  g_assert_false (replaces_edits);
  g_assert_true (lw_unit_weights_are_zero (&left->expression));
  g_assert_cmpuint (left->expression_clips->len, ==, 1);
}

static void
test_clip_after_snapped_cues (void)
{
  g_autoptr (LwDocument) document = lw_test_read ("a.tsv", CUES, NULL, NULL);
  g_autoptr (LwTrack) track = NULL;

  add_clip (document, 4.5, 6, 0.25);
  document->duration = 6;
  lw_settings_set (document->recipe, "out-fps", "24", NULL);
  track = bake (document, NULL);

  g_assert_cmpfloat (track->duration, ==, 6);
  g_assert_cmpfloat_with_epsilon (sample (track, "browInnerUp", 5), 0.8, 1e-4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/expression-bake/keeps-closures", sources, test_keeps_closures);
  lw_test_add_table ("/expression-bake/ranges-agree", sources, test_ranges_agree);
  g_test_add_func ("/expression-bake/opens-resting-lips", test_opens_resting_lips);
  g_test_add_func ("/expression-bake/fades", test_fades);
  g_test_add_func ("/expression-bake/sound-offset", test_sound_offset);
  g_test_add_func ("/expression-bake/made-editable", test_made_editable);
  g_test_add_func ("/expression-bake/file-comes-and-goes", test_file_comes_and_goes);
  g_test_add_func ("/expression-bake/after-snapped-cues", test_clip_after_snapped_cues);

  return g_test_run ();
}
