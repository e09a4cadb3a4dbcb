/* Edits of curves, and baking the lanes into them. */

#include <math.h>

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "edit/lw-baked-curves.h"
#include "edit/lw-curve-edit.h"
#include "lw-test.h"
#include "model/lw-limits.h"

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define CUES "0.00\tX\n0.25\tD\n0.50\tA\n0.75\tF\n1.00\tX\n1.25\tX\n"

typedef struct
{
  const char *name;
  LwKeying keying;
  LwCurveEdit edit;
  const char *keys; /* %NULL for no change */
} Case;

/* At 1 fps. The sampled curve is 0:0 1:0.2 2:0.8 3:0.4 4:0.5; the others are 0:0 4:0.8 8:0.4. */
static const Case cases[] = {
  { "sampled-add", LW_KEYS_SAMPLED, { LW_CURVE_ADD, { 1.2 }, 0.9 }, "0:0 1:0.9 2:0.8 3:0.4 4:0.5" },
  { "sampled-add-on-curve", LW_KEYS_SAMPLED, { LW_CURVE_ADD, { 1.2 }, NAN }, NULL },
  { "sampled-delete",
    LW_KEYS_SAMPLED,
    { LW_CURVE_DELETE, { 2, 2 } },
    "0:0 1:0.2 2:0.3 3:0.4 4:0.5" },
  { "sampled-delete-end",
    LW_KEYS_SAMPLED,
    { LW_CURVE_DELETE, { 4, 4 } },
    "0:0 1:0.2 2:0.8 3:0.4 4:0.4" },
  { "sampled-move",
    LW_KEYS_SAMPLED,
    { LW_CURVE_MOVE, { 2, 2 }, 0.1, 1 },
    "0:0 1:0.2 2:0.55 3:0.9 4:0.5" },
  { "sampled-move-softly",
    LW_KEYS_SAMPLED,
    { LW_CURVE_MOVE, { 2, 2 }, -0.2, .falloff = 2 },
    "0:0 1:0.1 2:0.6 3:0.3 4:0.5" },
  { "sampled-move-run-softly",
    LW_KEYS_SAMPLED,
    { LW_CURVE_MOVE, { 1, 2 }, 0.4, .falloff = 2 },
    "0:0.2 1:0.6 2:1 3:0.6 4:0.5" },
  { "sampled-offset-eased",
    LW_KEYS_SAMPLED,
    { LW_CURVE_OFFSET, { 1, 3 }, 0.2, .falloff = 9 },
    "0:0 1:0.3 2:1 3:0.5 4:0.5" },
  { "sampled-scale-eased",
    LW_KEYS_SAMPLED,
    { LW_CURVE_SCALE, { 1, 3 }, 0, .falloff = 1 },
    "0:0 1:0.1 2:0 3:0.2 4:0.5" },
  { "sampled-offset-to-the-end",
    LW_KEYS_SAMPLED,
    { LW_CURVE_OFFSET, { 2, 4 }, 0.2, .falloff = 1 },
    "0:0 1:0.2 2:0.9 3:0.6 4:0.7" },
  { "sampled-offset-all",
    LW_KEYS_SAMPLED,
    { LW_CURVE_OFFSET, { 0, 4 }, 0.1, .falloff = 2 },
    "0:0.1 1:0.3 2:0.9 3:0.5 4:0.6" },
  { "sampled-offset-one",
    LW_KEYS_SAMPLED,
    { LW_CURVE_OFFSET, { 1, 1 }, 0.1, .falloff = 2 },
    "0:0 1:0.3 2:0.8 3:0.4 4:0.5" },
  { "sampled-paste",
    LW_KEYS_SAMPLED,
    { LW_CURVE_PASTE, { 1, 3 }, 0, 2 },
    "0:0 1:0.2 2:0.8 3:0.2 4:0.8 5:0.4" },
  { "sampled-paste-after-the-end",
    LW_KEYS_SAMPLED,
    { LW_CURVE_PASTE, { 1, 2 }, 0, 5 },
    "0:0 1:0.2 2:0.8 3:0.4 4:0.5 5:0.5 6:0.2 7:0.8" },
  { "sampled-scale",
    LW_KEYS_SAMPLED,
    { LW_CURVE_SCALE, { 0.5, 2 }, 2 },
    "0:0 1:0.4 2:1 3:0.4 4:0.5" },
  { "sampled-smooth",
    LW_KEYS_SAMPLED,
    { LW_CURVE_SMOOTH, { 2, 2 }, 1 },
    "0:0 1:0.2 2:0.4937 3:0.4 4:0.5" },
  { "sampled-hold", LW_KEYS_SAMPLED, { LW_CURVE_HOLD, { 2, 3 } }, "0:0 1:0.2 2:0.2 3:0.2 4:0.5" },
  { "sampled-hold-start",
    LW_KEYS_SAMPLED,
    { LW_CURVE_HOLD, { 0, 1 } },
    "0:0.8 1:0.8 2:0.8 3:0.4 4:0.5" },
  { "sampled-bridge",
    LW_KEYS_SAMPLED,
    { LW_CURVE_BRIDGE, { 2, 3 } },
    "0:0 1:0.2 2:0.3 3:0.4 4:0.5" },
  { "sampled-between", LW_KEYS_SAMPLED, { LW_CURVE_HOLD, { 2.2, 2.8 } }, NULL },
  { "linear-add", LW_KEYS_LINEAR, { LW_CURVE_ADD, { 1 }, NAN }, "0:0 1:0.2 4:0.8 8:0.4" },
  { "linear-set", LW_KEYS_LINEAR, { LW_CURVE_SET, { 4, 8 }, 0.3 }, "0:0 4:0.3 8:0.3" },
  { "linear-delete", LW_KEYS_LINEAR, { LW_CURVE_DELETE, { 4, 4 } }, "0:0 8:0.4" },
  { "linear-delete-all", LW_KEYS_LINEAR, { LW_CURVE_DELETE, { 0, 8 } }, "0:0" },
  { "linear-move", LW_KEYS_LINEAR, { LW_CURVE_MOVE, { 4, 4 }, -0.3, -1 }, "0:0 3:0.5 8:0.4" },
  { "linear-move-out", LW_KEYS_LINEAR, { LW_CURVE_MOVE, { 4, 4 }, 0, 9 }, "0:0 8:0.8" },
  { "linear-paste", LW_KEYS_LINEAR, { LW_CURVE_PASTE, { 0, 4 }, 0, 2 }, "0:0 2:0 6:0.8 8:0.4" },
  { "linear-paste-lengthens",
    LW_KEYS_LINEAR,
    { LW_CURVE_PASTE, { 0, 8 }, 0, 6 },
    "0:0 4:0.8 6:0 10:0.8 14:0.4" },
  { "linear-scale",
    LW_KEYS_LINEAR,
    { LW_CURVE_SCALE, { 3, 5 }, 0.5 },
    "0:0 2:0.4 3:0.3 4:0.4 5:0.35 6:0.6 8:0.4" },
  { "linear-scale-by-one", LW_KEYS_LINEAR, { LW_CURVE_SCALE, { 3, 5 }, 1 }, NULL },
  { "linear-offset-all", LW_KEYS_LINEAR, { LW_CURVE_OFFSET, { 0, 8 }, -0.1 }, "0:0 4:0.7 8:0.3" },
  { "linear-offset-eased",
    LW_KEYS_LINEAR,
    { LW_CURVE_OFFSET, { 2, 6 }, 0.1, .falloff = 1 },
    "0:0 1:0.2 2:0.45 3:0.7 4:0.9 5:0.8 6:0.65 7:0.5 8:0.4" },
  { "linear-move-has-no-falloff",
    LW_KEYS_LINEAR,
    { LW_CURVE_MOVE, { 4, 4 }, 0.1, .falloff = 9 },
    "0:0 4:0.9 8:0.4" },
  { "linear-hold",
    LW_KEYS_LINEAR,
    { LW_CURVE_HOLD, { 3, 5 } },
    "0:0 2:0.4 3:0.4 5:0.4 6:0.6 8:0.4" },
  { "linear-bridge",
    LW_KEYS_LINEAR,
    { LW_CURVE_BRIDGE, { 3, 5 } },
    "0:0 2:0.4 3:0.45 5:0.55 6:0.6 8:0.4" },
  { "stepped-offset",
    LW_KEYS_STEPPED,
    { LW_CURVE_OFFSET, { 3, 5 }, 0.1 },
    "0:0 3:0.1 4:0.9 5:0.8 8:0.4" },
  { "stepped-is-not-eased",
    LW_KEYS_STEPPED,
    { LW_CURVE_OFFSET, { 3, 5 }, 0.1, .falloff = 1 },
    "0:0 3:0.1 4:0.9 5:0.8 8:0.4" },
  { "stepped-to-key", LW_KEYS_STEPPED, { LW_CURVE_OFFSET, { 0, 4 }, 0.1 }, "0:0.1 4:0.8 8:0.4" },
  { "stepped-bridge", LW_KEYS_STEPPED, { LW_CURVE_BRIDGE, { 3, 5 } }, "0:0 3:0 5:0.8 8:0.4" },
};

static LwDocument *
make_document (LwKeying keying)
{
  static const float frames[] = { 0, 0.2f, 0.8f, 0.4f, 0.5f };
  static const float keys[] = { 0, 0.8f, 0.4f };
  gboolean is_sampled = keying == LW_KEYS_SAMPLED;
  LwDocument *document = lw_document_new ();
  g_auto (LwKeyBuffer) buffer = { 0 };

  for (int i = 0; i < (is_sampled ? 5 : 3); i++)
    lw_key_buffer_add (&buffer, is_sampled ? i : 4 * i, is_sampled ? frames[i] : keys[i]);

  document->rate = LW_RATE (1);
  lw_document_add_channel (document,
                           lw_key_buffer_finish (&buffer, "jawOpen", LW_CHANNEL_WEIGHT, keying));
  return document;
}

static void
test_edit (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (LwDocument) document = make_document (row->keying);
  g_autoptr (LwDocument) edited = NULL;
  g_autofree char *text = NULL;
  LwCurveEdit edit = row->edit;

  edit.clip = document->channels;
  edited = lw_document_edit_curves (document, NAMES ("JawOpen", "absent"), &edit);
  text = edited != NULL ? lw_test_describe (edited) : NULL;

  g_assert_cmpstr (text != NULL ? text + strlen ("jawOpen ") : NULL, ==, row->keys);
}

static void
test_outside_stays (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (int i = 0; i < 3000; i++)
    {
      g_autoptr (LwDocument) document = make_document (i % 3);
      const LwChannel *old = document->channels->pdata[0];
      double start = g_rand_int_range (random, 0, 33) / 4.0;
      LwCurveEdit edit = { g_rand_int_range (random, LW_CURVE_SCALE, LW_CURVE_N_OPS),
                           { start, start + g_rand_int_range (random, 0, 16) / 4.0 },
                           0.6,
                           .falloff = g_rand_int_range (random, 0, 4) };
      g_autoptr (LwChannel) edited =
        lw_channel_edit (old, &edit, document->rate, document->duration);

      for (int frame = 0; edited != NULL && frame <= document->duration; frame++)
        if (frame < edit.range.start || frame > edit.range.end)
          g_assert_cmpfloat_with_epsilon (lw_channel_sample (edited, frame),
                                          lw_channel_sample (old, frame), 1e-7);
    }
}

/* Three frames of an unturned head and camera, with the head's x at 0, 9 and 2. */
static LwDocument *
make_pose (void)
{
  LwDocument *document = lw_document_new ();

  document->rate = LW_RATE (1);
  for (int part = 0; part < LW_POSE_N_PARTS; part++)
    {
      g_auto (LwKeyBuffer) keys = { 0 };

      for (int frame = 0; frame < 3; frame++)
        lw_key_buffer_add (&keys, frame,
                           part == 0 ? (frame == 1 ? 9 : frame)
                                     : g_str_has_suffix (lw_pose_part_names[part], ".w"));
      lw_document_add_channel (document, lw_key_buffer_finish (&keys, lw_pose_part_names[part],
                                                               LW_CHANNEL_POSE, LW_KEYS_SAMPLED));
    }

  return document;
}

static void
test_paste_lengthens_every_curve (void)
{
  g_autoptr (LwDocument) document = make_pose ();
  LwCurveEdit paste = { LW_CURVE_PASTE, { 0, 2 }, 0, 2, document->channels };
  const char *const *names = NAMES (lw_pose_part_names[0]);
  g_autoptr (LwDocument) longer = lw_document_edit_curves (document, names, &paste);
  g_autoptr (LwDocument) longest = NULL;
  g_autofree char *text = lw_test_describe (longer);

  g_assert_cmpfloat (longer->duration, ==, 4);
  lw_test_assert_matches (text, "*x 0:0 1:9 2:0 3:9 4:2;*head.rotation.w 0:1 1:1 2:1 3:1 4:1;*");
  g_assert_null (lw_document_edit_curves (document, NAMES ("absent"), &paste));

  paste.shift = LW_MAX_SECONDS - 1;
  longest = lw_document_edit_curves (document, names, &paste);
  g_assert_cmpfloat (longest->duration, ==, LW_MAX_SECONDS);
  g_assert_cmpfloat (lw_channel_sample (longest->channels->pdata[0], LW_MAX_SECONDS), ==, 9);
}

static void
test_pose (void)
{
  g_autoptr (LwDocument) document = make_pose ();
  LwCurveEdit turn = { LW_CURVE_OFFSET, { 1, 1 }, 60 };
  g_autoptr (LwDocument) turned = lw_document_edit_curves (document, NAMES ("HeadYaw"), &turn);
  g_autoptr (LwDocument) bridged =
    lw_document_edit_curves (turned, NAMES ("HeadYaw", "HeadPitch", "HeadRoll"),
                             &(LwCurveEdit){ LW_CURVE_BRIDGE, { 1, 1 } });
  g_autofree char *turned_text = lw_test_describe (turned);
  g_autofree char *bridged_text = lw_test_describe (bridged);

  lw_test_assert_matches (
    turned_text,
    "*x 0:0 1:9 2:2;*head.rotation.y 0:0 1:-0.5 2:0;*head.rotation.w 0:1 1:0.866 2:1;*");
  lw_test_assert_matches (
    bridged_text, "*x 0:0 1:1 2:2;*head.rotation.y 0:0 1:0 2:0;*head.rotation.w 0:1 1:1 2:1;*");
  g_assert_true (turned->channels->pdata[0] == document->channels->pdata[0]);
  g_assert_null (lw_document_edit_curves (document, NAMES ("head.rotation.y"), &turn));
}

typedef struct
{
  const char *name;
  gboolean has_cues;
  gboolean has_capture;
  const char *recipe;
  const char *baked_lane;
  gboolean is_off_frames; /* so that only files of frames keep their bytes */
} Baking;

static const Baking bakings[] = {
  { "cues", TRUE, FALSE, "retarget=arkit", "jawOpen" },
  { "stepped", TRUE, FALSE, "retarget=arkit coarticulate=false", "jawOpen" },
  { "styled", TRUE, FALSE, "retarget=arkit coarticulate=true style=shout lag=0.1", "jawOpen" },
  { "gestures", TRUE, FALSE, "retarget=arkit gestures=true start=0.2", "eyeBlinkLeft", TRUE },
  { "on-twos", TRUE, FALSE, "retarget=meta coarticulate=false step=2 smooth=0.02", "aa" },
  { "vrm", TRUE, FALSE, "retarget=vrm coarticulate=true gain=aa=0.5", "aa" },
  { "merged", TRUE, TRUE, "retarget=arkit coarticulate=false", "jawOpen" },
  { "merged-blended", TRUE, TRUE, "retarget=arkit", "jawOpen", TRUE },
  { "mirrored", FALSE, TRUE, "retarget=arkit mirror=true smooth=0.05 scale-jaw=2 neutral-frame=1",
    "eyeBlinkLeft" },
  { "fitted", FALSE, TRUE, "retarget=meta", "jawOpen" },
};

/* The lanes' rig must be a preset, which outlives the plan. */
static LwLaneSources
get_sources (const LwDocument *document)
{
  g_autoptr (LwPlan) plan = lw_plan_new (document, &lw_lane_needs, NULL, NULL, NULL, NULL);

  return lw_lane_sources_get (document, plan->rig);
}

/* Exports must not change, and OpenFaceFX knows its angles by name. */
static void
test_degrees_stay (void)
{
  static const char *const sources[] = { "time,aa,PP,headYaw\n0,0,1,0\n0.5,1,0,20\n1,0,0,-5\n",
                                         "time,jawOpen,headYaw\n0,0,0\n0.5,1,20\n1,0,-5\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (LwDocument) document = lw_test_read ("a.csv", sources[i], NULL, NULL);
      g_autoptr (LwDocument) baked = lw_document_bake_curves (document, NULL, NULL, NULL, NULL);
      LwLaneSources lanes = get_sources (baked);
      const LwChannel *yaw = lw_lane_sources_find (&lanes, "headYaw");

      g_assert_nonnull (yaw);
      g_assert_cmpint (yaw->kind, ==, LW_CHANNEL_DEGREES);
      g_assert_cmpfloat (lw_channel_sample (yaw, 0.5), ==, 20);
    }
}

typedef struct
{
  const char *name;
  const char *rows;
  gboolean becomes_editable;
} Mapping;

static const Mapping mappings[] = {
  { "only-angles", "", TRUE },
  { "known-rig", "jawOpen,jawOpen,1\n", TRUE },
  { "own-rig", "jawOpen,Gape,1\n", FALSE },
};

static void
test_mapped_angles (gconstpointer data)
{
  const Mapping *row = data;
  g_autofree char *path = g_build_filename (lw_test_make_folder (), "map.csv", NULL);
  g_autofree char *text = g_strconcat (
    "source,target,weight\nHeadYaw,HeadPitch,-1\nHeadPitch,HeadYaw,1\n", row->rows, NULL);
  g_autoptr (LwDocument) document = lw_test_read (
    "a.csv", "time,jawOpen,HeadYaw,HeadPitch\n0,0,0,0\n0.5,1,0.25,0\n1,0,0,0\n", NULL, NULL);
  g_autoptr (LwDocument) baked = NULL;

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  lw_settings_set (document->recipe, "retarget", path, NULL);
  baked = lw_document_bake_curves (document, NULL, NULL, NULL, NULL);

  for (int is_baked = 0; is_baked < 2; is_baked++)
    {
      g_autoptr (LwPlan) plan =
        lw_plan_new (is_baked ? baked : document, &lw_lane_needs, NULL, NULL, NULL, NULL);
      g_autoptr (LwTrack) lanes = lw_bake (plan, NULL, NULL, NULL, NULL);
      LwLaneSources sources = lw_lane_sources_get (plan->document, plan->rig);
      int pitch = lw_channel_array_find (lanes->channels, "HeadPitch");

      g_assert_cmpint (pitch, >=, 0);
      g_assert_cmpfloat (lw_channel_sample (lanes->channels->pdata[pitch], 0.5), ==, -0.25);
      g_assert_cmpint (lw_lane_sources_find (&sources, "HeadPitch") != NULL, ==,
                       is_baked && row->becomes_editable);
    }
}

static void
test_bake (gconstpointer data)
{
  static const char capture[] =
    "time,jawOpen,eyeBlinkLeft,eyeBlinkRight\n0,0,0,0\n0.31,0.1,1,0\n0.6,0.4,0,0.5\n0.95,0.2,0,0\n1.25,0,0,0\n";
  static const char *const writers[] = { "wide-csv", "long-csv", "unity" };
  const Baking *row = data;
  g_autoptr (LwDocument) document = row->has_capture ? lw_test_read ("a.csv", capture, NULL, NULL)
                                                     : lw_test_read ("a.tsv", CUES, NULL, NULL);
  g_autoptr (LwDocument) cues = lw_test_read ("a.tsv", CUES, NULL, NULL);
  g_auto (GStrv) recipe = g_strsplit (row->recipe, " ", -1);
  g_autoptr (LwDocument) baked = NULL;
  LwLaneSources sources;

  if (row->has_cues && row->has_capture)
    lw_document_add_voice (document, lw_voice_ref (cues->voices->pdata[0]));
  for (char **option = recipe; *option != NULL; option++)
    g_assert_true (lw_settings_assign (document->recipe, *option, NULL));

  sources = get_sources (document);
  g_assert_null (lw_lane_sources_find (&sources, row->baked_lane));

  baked = lw_document_bake_curves (document, NULL, NULL, NULL, NULL);
  sources = get_sources (baked);
  g_assert_cmpuint (baked->voices->len, ==, row->has_cues);
  for (guint i = 0; i < baked->channels->len; i++)
    g_assert_nonnull (
      lw_lane_sources_find (&sources, ((LwChannel *) baked->channels->pdata[i])->name));

  for (gsize i = 0; i < (row->is_off_frames ? 1 : G_N_ELEMENTS (writers)); i++)
    {
      g_autofree char *before = lw_test_write (document, writers[i], NULL, NULL);
      g_autofree char *after = lw_test_write (baked, writers[i], NULL, NULL);

      g_assert_cmpstr (after, ==, before);
    }
}

/* Of the three lost frames, the range covers two. */
static void
test_lost_frames (void)
{
  static const double times[] = { 0, 1, 5, 6 };
  static const float values[] = { 0, 0.25f, 0.75f, 1 };
  g_autoptr (GBytes) time_bytes = g_bytes_new_static (times, sizeof times);
  g_autoptr (GBytes) value_bytes = g_bytes_new_static (values, sizeof values);
  g_autoptr (LwDocument) document = lw_document_new ();
  g_autoptr (LwDocument) held = NULL;
  const LwChannel *chosen, *other;

  document->rate = LW_RATE (1);
  document->duration = 6;
  for (int i = 0; i < 2; i++)
    g_ptr_array_add (document->channels,
                     lw_channel_new (i == 0 ? "jawOpen" : "jawLeft", LW_CHANNEL_WEIGHT,
                                     LW_KEYS_SAMPLED, time_bytes, value_bytes));

  held = lw_document_edit_curves (document, NAMES ("jawOpen"),
                                  &(LwCurveEdit){ LW_CURVE_HOLD, { 1.5, 3.5 } });
  chosen = held->channels->pdata[0];
  other = held->channels->pdata[1];

  g_assert_true (chosen->time_bytes == other->time_bytes);
  g_assert_cmpmem (chosen->times, chosen->n_keys * sizeof (double),
                   ((double[]){ 0, 1, 2, 3, 5, 6 }), 6 * sizeof (double));
  g_assert_cmpmem (chosen->values, 6 * sizeof (float),
                   ((float[]){ 0, 0.25f, 0.25f, 0.25f, 0.75f, 1 }), 6 * sizeof (float));
  g_assert_cmpmem (other->values, 6 * sizeof (float),
                   ((float[]){ 0, 0.25f, 0.375f, 0.5f, 0.75f, 1 }), 6 * sizeof (float));
}

/* With no cues and no sound they follow the jaw, which the new curves do not have. */
static void
test_derived_events_stay (void)
{
  g_autoptr (LwDocument) document = lw_test_read (
    "a.csv", "time,jawOpen\n0,0\n0.5,0\n1,0.8\n1.5,0\n2,0.7\n2.5,0\n3,0\n", NULL, NULL);
  g_autoptr (LwDocument) baked = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  lw_settings_set (document->recipe, "retarget", "cc4", NULL);
  lw_settings_set (document->recipe, "events", "true", NULL);
  lw_settings_set (document->recipe, "event", "1.2=door", NULL);
  baked = lw_document_bake_curves (document, NULL, NULL, NULL, NULL);
  before = lw_test_write (document, "track-json", NULL, NULL);
  after = lw_test_write (baked, "track-json", NULL, NULL);

  lw_test_assert_matches (before, "*beat*door*beat*");
  g_assert_cmpstr (strstr (after, "\"events\""), ==, strstr (before, "\"events\""));
}

/* A runtime may mix the layers in place of the curves. */
static void
test_layers_go_with_any_change (void)
{
  g_autofree char *text = lw_test_load ("capture/track.json");
  g_autoptr (LwDocument) document = lw_test_read ("a.json", text, NULL, NULL);
  g_autoptr (GPtrArray) changed =
    g_ptr_array_new_with_free_func ((GDestroyNotify) lw_document_unref);
  g_autofree char *same = lw_test_write (document, "track-json", NULL, NULL);
  LwDocument *moved = lw_document_copy (document);

  moved->sound_offset = -1;
  g_ptr_array_add (changed, moved);
  g_ptr_array_add (changed, lw_document_bake_curves (document, NULL, NULL, NULL, NULL));
  g_ptr_array_add (changed,
                   lw_document_edit_curves (document, (const char *[]){ "aa", NULL },
                                            &(LwCurveEdit){ LW_CURVE_SCALE, { 0, 1 }, 0.5 }));

  g_assert_nonnull (strstr (same, "\"layers\""));
  for (guint i = 0; i < changed->len; i++)
    {
      g_autoptr (LwNotes) notes = lw_notes_new ();
      g_autofree char *written = lw_test_write (changed->pdata[i], "track-json", NULL, notes);
      g_autofree char *said = lw_test_join_notes (notes);

      g_assert_null (strstr (written, "\"layers\""));
      lw_test_assert_matches (said, "*layers no longer add up*");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/curves/edit", cases, test_edit);
  lw_test_add_table ("/curves/bake", bakings, test_bake);
  lw_test_add_table ("/curves/mapped-angles", mappings, test_mapped_angles);
  g_test_add_func ("/curves/outside-stays", test_outside_stays);
  g_test_add_func ("/curves/lost-frames", test_lost_frames);
  g_test_add_func ("/curves/paste-lengthens-every-curve", test_paste_lengthens_every_curve);
  g_test_add_func ("/curves/pose", test_pose);
  g_test_add_func ("/curves/derived-events-stay", test_derived_events_stay);
  g_test_add_func ("/curves/layers-go", test_layers_go_with_any_change);
  g_test_add_func ("/curves/degrees-stay", test_degrees_stay);

  return g_test_run ();
}
