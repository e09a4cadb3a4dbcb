/* The correction layer: its keys, its edits, and what it does to each rig. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "edit/lw-baked-curves.h"
#include "edit/lw-correction-edit.h"
#include "edit/lw-voice-edit.h"
#include "episode/lw-line-digest.h"
#include "jobs/lw-revise.h"
#include "lw-test.h"

#define CUES "0.00\tX\n0.50\tD\n1.50\tC\n2.25\tD\n3.00\tX\n4.00\tX\n"
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define AT(time) ((LwRange){ time, time })

/* Four seconds at 50 fps, with the mouth open throughout. */
static LwDocument *
make_take (void)
{
  g_autoptr (GString) text = g_string_new ("time,jawOpen,mouthClose,eyeBlinkLeft,HeadYaw\n");

  for (int i = 0; i <= 200; i++)
    g_string_append_printf (text, "%d.%02d,0.%d,0.05,0.5,0\n", i / 50, i % 50 * 2, 40 + i % 3);

  return lw_test_read ("take.csv", text->str, NULL, NULL);
}

static LwDocument *
make_line (void)
{
  return lw_test_read ("line.tsv", CUES, NULL, NULL);
}

static void
replace (LwDocument **document, LwDocument *edited)
{
  g_assert_nonnull (edited);
  lw_document_unref (*document);
  *document = edited;
}

static void
correct (LwDocument **document, const char *name, double time, double amount)
{
  replace (document, lw_document_correct (*document, NAMES (name), AT (time), amount, 0.2));
}

static double
sample (const LwTrack *track, const char *name, double time)
{
  int index = lw_channel_array_find (track->channels, name);

  return index >= 0 ? lw_channel_sample (track->channels->pdata[index], time) : 0;
}

static double
bake_at (const LwDocument *document, const char *rig, const char *name, double time)
{
  g_autoptr (LwTrack) track = lw_test_preview (document, rig, NULL, NULL);

  return sample (track, name, time);
}

static void
assert_keys (const LwDocument *document, const char *name, const char *expected)
{
  const LwChannel *keys = lw_document_find_correction (document, name);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; keys != NULL && i < keys->n_keys; i++)
    g_string_append_printf (text, "%s%g:%.2g", i > 0 ? " " : "", keys->times[i], keys->values[i]);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_never_overshoots (void)
{
  static const double times[] = { 1, 1.02, 2, 2.01, 3, 3.5 };
  static const float values[] = { 0, 0.9F, 1, -1, -0.1F, 0.3F };
  g_auto (LwKeyBuffer) buffer = { 0 };
  g_autoptr (LwChannel) keys = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    lw_key_buffer_add (&buffer, times[i], values[i]);
  keys = lw_correction_new (&buffer, "jawOpen");

  for (gsize i = 0; i + 1 < G_N_ELEMENTS (times); i++)
    for (int step = 0; step <= 100; step++)
      {
        double time = times[i] + (times[i + 1] - times[i]) * step / 100;
        float value;

        lw_correction_sample_many (keys, &time, 1, &value);
        g_assert_cmpfloat_with_epsilon (value, lw_correction_sample (keys, time), 1e-6);
        g_assert_cmpfloat (value, >=, MIN (values[i], values[i + 1]));
        g_assert_cmpfloat (value, <=, MAX (values[i], values[i + 1]));
      }

  g_assert_cmpfloat (lw_correction_sample (keys, 0.99), ==, 0);
  g_assert_cmpfloat (lw_correction_sample (keys, 3.51), ==, 0);
}

static void
test_edits (void)
{
  g_autoptr (LwDocument) document = make_take ();

  correct (&document, "jawOpen", 1, -0.2);
  correct (&document, "JawOpen", 1, -0.1);
  correct (&document, "jawOpen", 4, 3);
  assert_keys (document, "jawOpen", "0.8:0 1:-0.3 1.2:0 3.8:0 4:1");

  replace (&document,
           lw_document_edit_corrections (document, NAMES ("jawOpen"),
                                         &(LwCurveEdit){ LW_CURVE_MOVE, AT (1), -0.2, 0.1 }));
  replace (&document, lw_document_clear_corrections (document, NULL, &(LwRange){ 3, 4 }));
  assert_keys (document, "jawOpen", "0.8:0 1.1:-0.5 1.2:0");
  g_assert_null (lw_document_clear_corrections (document, NULL, &(LwRange){ 2, 3 }));

  replace (&document, lw_document_edit_corrections (document, NAMES ("jawOpen"),
                                                    &(LwCurveEdit){ LW_CURVE_DELETE, { 0, 4 } }));
  g_assert_null (document->corrections);
}

typedef struct
{
  const char *name;
  LwDocument *(*make) (void);
  const char *option; /* nullable */
  const char *rig;
  const char *corrected; /* %NULL seals the lips */
  double amount;
  const char *shape;
  double least; /* of that shape, at 1 s */
  double most;
} RigCase;

static const RigCase rig_cases[] = {
  { "subtracts", make_take, NULL, "arkit", "jawOpen", -0.2, "jawOpen", 0.219, 0.221 },
  { "stays-above-0", make_take, NULL, "arkit", "jawOpen", -1, "jawOpen", 0, 0 },
  { "stays-below-1", make_take, NULL, "arkit", "jawOpen", 1, "jawOpen", 1, 1 },
  { "new-shape", make_take, NULL, "arkit", "cheekPuff", 0.5, "cheekPuff", 0.5, 0.5 },
  { "angle", make_take, NULL, "arkit", "HeadYaw", -90, "HeadYaw", -1.571, -1.57 },
  { "after-lag", make_take, "lag=0.5", "arkit", "jawOpen", -1, "jawOpen", 0, 0 },
  { "before-gain", make_take, "gain=jaw=0.5", "arkit", NULL, 0, "jawOpen", 0.014, 0.016 },
  { "linked", make_take, NULL, "vrm", "eyeBlinkLeft", 0.25, "blinkLeft", 0.75, 0.75 },
  { "from-link", make_take, "retarget=vrm", "arkit", "blinkLeft", 0.25, "eyeBlinkLeft", 0.75,
    0.75 },
  { "fitted", make_take, NULL, "meta", NULL, 0, "PP", 0.99, 1 },
  { "fitted-vrm", make_take, NULL, "vrm", NULL, 0, "aa", 0, 0.01 },
  { "spoken", make_line, NULL, "arkit", NULL, 0, "jawOpen", 0.029, 0.031 },
  { "spoken-visemes", make_line, NULL, "meta", NULL, 0, "PP", 0.99, 1 },
  { "spoken-vrm", make_line, NULL, "vrm", NULL, 0, "aa", 0, 0.01 },
  { "spoken-opens", make_line, NULL, "vrm", "jawOpen", 1, "aa", 0.99, 1 },
  { "spoken-rounds", make_line, NULL, "vrm", "mouthPucker", 1, "ou", 0.99, 1 },
  { "stepped", make_line, "coarticulate=false", "arkit", "jawOpen", -1, "jawOpen", 0, 0 },
  { "drawn", make_line, NULL, "rhubarb", NULL, 0, "A", 1, 1 },
  { "from-viseme", make_line, NULL, "arkit", "PP", 1, "jawOpen", 0, 0.1 },
  { "from-vrm", make_line, "retarget=vrm", "meta", "ou", 1, "U", 0.99, 1 },
};

static void
test_rig (gconstpointer data)
{
  const RigCase *row = data;
  g_autoptr (LwDocument) document = row->make ();
  g_autoptr (LwTrack) plain = NULL, track = NULL, part = NULL, muted = NULL;

  g_assert_true (row->option == NULL || lw_settings_assign (document->recipe, row->option, NULL));
  plain = lw_test_preview (document, row->rig, NULL, NULL);
  if (row->corrected != NULL)
    correct (&document, row->corrected, 1, row->amount);
  else
    replace (&document, lw_document_seal_lips (document, NULL, 1, NULL));

  track = lw_test_preview (document, row->rig, NULL, NULL);
  part = lw_test_preview (document, row->rig, &(LwRange){ 1.03, 1.5 }, NULL);
  lw_settings_set (document->recipe, "corrections", "false", NULL);
  muted = lw_test_preview (document, row->rig, NULL, NULL);

  g_assert_cmpfloat (sample (track, row->shape, 1), >=, row->least);
  g_assert_cmpfloat (sample (track, row->shape, 1), <=, row->most);
  g_assert_cmpfloat (sample (track, row->shape, 1), !=, sample (plain, row->shape, 1));

  for (guint i = 0; i < track->channels->len; i++)
    for (int step = 0; step < 400; step++)
      {
        const LwChannel *curve = track->channels->pdata[i];
        double time = step / 100.0 + 0.001, value = lw_channel_sample (curve, time);

        g_assert_cmpfloat (sample (muted, curve->name, time), ==,
                           sample (plain, curve->name, time));
        if (fabs (time - 1) > 0.25)
          g_assert_cmpfloat_with_epsilon (value, sample (plain, curve->name, time), 1e-6);
        if (time > 1.03 && time < 1.5)
          g_assert_cmpfloat_with_epsilon (value, sample (part, curve->name, time), 1e-4);
        if (lw_rig_is (track->rig, "rhubarb"))
          g_assert_true (value == 0 || value == 1);
      }
}

static void
test_notes (void)
{
  g_autoptr (LwDocument) document = make_line ();
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autofree char *text = NULL;

  correct (&document, "cheekPuff", 1, 0.5);
  lw_track_unref (lw_test_bake_and_cut (document, "vrm", NULL, notes));
  g_free (lw_test_write (document, "rhubarb-tsv", NULL, notes));
  text = lw_test_join_notes (notes);
  lw_test_assert_matches (text,
                          "*no shapes for these corrections: *cheekPuff*cues are left without*");
}

static const char *
get_cue_at (const LwDocument *document, double time)
{
  g_autoptr (LwDocument) cues = lw_test_pass_through (document, "rhubarb-tsv", NULL);
  const LwVoice *voice = cues->voices->pdata[0];

  return lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape;
}

static void
test_cues_from_capture (void)
{
  g_autoptr (LwDocument) line = make_line ();
  g_autoptr (LwDocument) document = lw_test_pass_through (line, "livelink", NULL);

  g_assert_cmpstr (get_cue_at (document, 1), !=, "A");
  replace (&document, lw_document_seal_lips (document, NULL, 1, NULL));
  g_assert_null (lw_document_seal_lips (document, NULL, 1, NULL));
  g_assert_cmpstr (get_cue_at (document, 1), ==, "A");
}

static void
test_seal_on_own_clock (void)
{
  g_autoptr (LwDocument) document = lw_test_read (
    "take.csv", "time,jawOpen\n0,0\n0.1,0\n0.2,0\n0.33,0.6\n0.4,0\n0.5,0\n0.6,0\n0.7,0\n", NULL,
    NULL);
  double time = lw_document_get_rows (document)->times[3];

  g_assert_cmpfloat_with_epsilon (time, 0.33, 1e-6);
  replace (&document, lw_document_seal_lips (document, NULL, time, NULL));
  g_assert_cmpfloat_with_epsilon (bake_at (document, "arkit", "jawOpen", time), 0.03, 1e-3);
}

static void
test_crop (void)
{
  g_autoptr (LwDocument) document = make_take ();
  g_autoptr (LwTrack) track = NULL;

  correct (&document, "jawOpen", 1, -1);
  lw_settings_set (document->recipe, "start", "0.5", NULL);
  track = lw_test_bake_and_cut (document, "arkit", NULL, NULL);
  g_assert_cmpfloat (sample (track, "jawOpen", 0.5), ==, 0);
  g_assert_cmpfloat (sample (track, "jawOpen", 1), >, 0.39);
}

/* Exports begin with the sound, and a correction stays with the face. */
static void
test_sound_offset (void)
{
  static const double offsets[] = { 0.5, -0.5 };

  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++)
    {
      g_autoptr (LwDocument) document = make_take ();
      g_autoptr (LwTrack) track = NULL;

      correct (&document, "jawOpen", 1, -1);
      document->sound_offset = offsets[i];
      track = lw_test_bake_and_cut (document, "arkit", NULL, NULL);
      g_assert_cmpfloat (bake_at (document, "arkit", "jawOpen", 1), ==, 0);
      g_assert_cmpfloat (sample (track, "jawOpen", 1 - offsets[i]), ==, 0);
      g_assert_cmpfloat (sample (track, "jawOpen", 1), >, 0.39);
    }
}

static void
test_voices (void)
{
  g_autoptr (LwDocument) document = make_line ();

  correct (&document, "jawOpen", 1, 0.1);
  replace (&document, lw_document_with_new_voice (document, "Bo", LW_VOCABULARY_RHUBARB, 4));
  g_assert_false (lw_document_has_corrections (document));
  g_assert_cmpfloat (bake_at (document, "arkit", "jawOpen", 1), ==, 0);

  correct (&document, "jawOpen", 2, 0.5);
  replace (&document, lw_document_with_voice_name (document, 1, "Bob"));
  g_assert_cmpfloat (bake_at (document, "arkit", "jawOpen", 2), ==, 0.5);

  replace (&document, lw_document_without_voice (document, 0));
  assert_keys (document, "jawOpen", "1.8:0 2:0.5 2.2:0");
  g_assert_cmpuint (document->corrections->len, ==, 1);
}

static void
test_survives (void)
{
  g_autoptr (LwDocument) read = make_take (), again = make_take ();
  g_autoptr (LwDocument) document = lw_document_ref (read);
  g_autofree char *before = lw_digest_content (read), *after = NULL;
  gboolean replaces_edits;

  correct (&document, "jawOpen", 1, -0.2);
  correct (&document, "HeadYaw", 1, 10);
  after = lw_digest_content (document);
  g_assert_cmpstr (before, !=, after);

  replace (&document, lw_document_revise (document, read, again, &replaces_edits));
  g_assert_false (replaces_edits);
  replace (&document, lw_test_pass_through (document, "project", NULL));
  assert_keys (document, "jawOpen", "0.8:0 1:-0.2 1.2:0");
  assert_keys (document, "HeadYaw", "0.8:0 1:0.17 1.2:0");

  replace (&document, lw_document_bake_curves (document, NULL, NULL, NULL, NULL));
  g_assert_null (document->corrections);
  g_assert_cmpfloat_with_epsilon (bake_at (document, "arkit", "jawOpen", 1), 0.22, 1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/corrections/never-overshoots", test_never_overshoots);
  g_test_add_func ("/corrections/edits", test_edits);
  lw_test_add_table ("/corrections/rig", rig_cases, test_rig);
  g_test_add_func ("/corrections/notes", test_notes);
  g_test_add_func ("/corrections/cues-from-capture", test_cues_from_capture);
  g_test_add_func ("/corrections/seal-on-own-clock", test_seal_on_own_clock);
  g_test_add_func ("/corrections/crop", test_crop);
  g_test_add_func ("/corrections/sound-offset", test_sound_offset);
  g_test_add_func ("/corrections/voices", test_voices);
  g_test_add_func ("/corrections/survives", test_survives);

  return g_test_run ();
}
