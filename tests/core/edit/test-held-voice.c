/* Editing cues that the recipe holds or snaps. */

#include "edit/lw-cue-edit.h"
#include "edit/lw-held-voice.h"
#include "edit/lw-retime.h"
#include "edit/lw-voice-edit.h"
#include "lw-test.h"

static const char *const shapes[] = { "AI", "E", "O", "etc", "L", "MBP", "FV", "U", "rest" };

typedef struct
{
  const char *name;
  const char *step;
  const char *hold;
  const char *fill;
  const char *model;
} Case;

static const Case cases[] = {
  { "twos", "2" },
  { "threes-classic", "3", .model = "classic" },
  { "hold", NULL, "0.125" },
  { "all", "2", "0.15", "0.2" },
};

/* Thirty words, of cues from one to three frames long. */
static LwDocument *
make_speech (GRand *rand)
{
  g_autoptr (GString) words = g_string_new (NULL);
  g_autofree char *text = NULL;
  int frame = 3;

  for (int i = 0; i < 30; i++)
    {
      int second = frame + g_rand_int_range (rand, 1, 4);
      int end = second + g_rand_int_range (rand, 1, 4);

      g_string_append_printf (words, "\t\t\tw%d %d %d 2\n\t\t\t\t%d %s\n\t\t\t\t%d %s\n", i, frame,
                              end - 1, frame, shapes[g_rand_int_range (rand, 0, 4)], second,
                              shapes[g_rand_int_range (rand, 4, 8)]);
      frame = end + (i % 4 == 3 ? 3 : 0);
    }

  text = g_strdup_printf (
    "lipsync version 1\nline.wav\n24\n%d\n1\n\tAda\n\tx\n\t1\n\t\tx\n\t\t3\n\t\t%d\n\t\t30\n%s",
    frame + 9, frame - 1, words->str);
  return lw_test_read ("line.pgo", text, NULL, NULL);
}

/* Where each shape begins, without a rest at the end. */
static char *
describe (const LwVoice *voice)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < voice->cues->len; i++)
    g_string_append_printf (text, "%.2f:%s ", lw_voice_get_cue (voice, i)->start * 24,
                            lw_voice_get_cue (voice, i)->shape);
  if (lw_voice_get_cue (voice, voice->cues->len - 1)->shape != voice->rest)
    g_string_append_printf (text, "%.2f:rest ", lw_voice_get_duration (voice) * 24);

  return g_string_free (text, FALSE);
}

static void
assert_same_cues (const LwVoice *voice, const LwVoice *wanted)
{
  g_autofree char *ours = describe (voice);
  g_autofree char *theirs = describe (wanted);

  g_assert_cmpstr (ours, ==, theirs);
}

static void
assert_exported_as (const LwDocument *document,
                    const char *format,
                    const char *name,
                    const LwVoice *wanted)
{
  g_autofree char *text = lw_test_write (document, format, NULL, NULL);
  g_autoptr (LwDocument) read = lw_test_read (name, text, NULL, NULL);

  assert_same_cues (read->voices->pdata[0], wanted);
}

static LwVoice *
edit_at_random (const LwHeldVoice *held, GRand *rand)
{
  const LwVoice *voice = held->shown;
  LwCue cue = *lw_voice_get_cue (voice, g_rand_int_range (rand, 1, (int) voice->cues->len));
  const LwScriptItem *word =
    lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, g_rand_int_range (rand, 0, 30));
  const LwCue *dropped = lw_held_voice_find_dropped (held, cue.start);
  double delta = lw_rate_get_time (held->rate, g_rand_int_range (rand, -3, 4));
  double limit = lw_voice_get_duration (voice);
  int kind = g_rand_int_range (rand, 0, 6);

  cue.shape = g_intern_string (shapes[g_rand_int_range (rand, 0, G_N_ELEMENTS (shapes))]);
  if (kind < 2)
    return lw_voice_move (voice, (LwRange){ cue.start, kind == 0 ? cue.start : cue.end }, &delta,
                          held->rate, limit);
  if (kind == 2 && word->start < word->end)
    return lw_voice_stretch (voice, (LwRange){ word->start, word->end }, g_rand_boolean (rand),
                             &delta, held->rate, limit);
  if (kind == 3)
    return lw_voice_tap (voice, cue.start, cue.shape, held->rate, limit);
  if (kind == 4 && dropped != NULL)
    cue = lw_held_voice_find_room (held, dropped);

  return lw_voice_overwrite (voice, &cue, 1);
}

static void
set_timing (LwDocument *document, const Case *timing)
{
  g_assert_true (lw_settings_set (document->recipe, "step", timing->step, NULL));
  g_assert_true (lw_settings_set (document->recipe, "min-hold", timing->hold, NULL));
  g_assert_true (lw_settings_set (document->recipe, "fill-rests", timing->fill, NULL));
  g_assert_true (lw_settings_set (document->recipe, "model", timing->model, NULL));
}

/* Each edit stays as it was made, and is what the file holds. */
static void
test_random (gconstpointer row)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (20);

  for (int take = 0; take < 8; take++)
    {
      g_autoptr (LwDocument) document = make_speech (rand);

      set_timing (document, row);
      for (int i = 0; i < 15; i++)
        {
          g_autoptr (LwDocument) before = document;
          g_autoptr (LwHeldVoice) held = lw_held_voice_new (before, 0);
          g_autoptr (LwVoice) edited = edit_at_random (held, rand);
          g_autoptr (LwVoice) merged = lw_held_voice_merge (held, edited);
          g_autoptr (LwHeldVoice) after = NULL;

          document = lw_document_with_voice (before, 0, merged);
          after = lw_held_voice_new (document, 0);
          assert_same_cues (after->shown, edited);
          assert_exported_as (document, "moho", "line.dat", after->shown);
        }

      /* The words still give the cues. */
      set_timing (document, &(Case){ 0 });
      assert_exported_as (document, "papagayo", "line.pgo", document->voices->pdata[0]);
    }
}

static void
test_detail_comes_back (void)
{
  g_autoptr (LwDocument) document = lw_test_read (
    "line.dat", "MohoSwitch1\n1 rest\n4 AI\n9 L\n10 E\n16 O\n21 etc\n22 AI\n30 rest\n", NULL, NULL);
  g_autoptr (LwHeldVoice) held = NULL;
  g_autoptr (LwVoice) edited = NULL;
  g_autoptr (LwVoice) merged = NULL;
  g_autofree char *text = NULL;
  LwCue cue;

  set_timing (document, &cases[0]);
  held = lw_held_voice_new (document, 0);
  g_assert_cmpuint (held->dropped->len, ==, 2);

  cue = lw_held_voice_find_room (held, lw_held_voice_find_dropped (held, 0.3));
  edited = lw_voice_overwrite (held->shown, &cue, 1);
  merged = lw_held_voice_merge (held, edited);
  text = describe (merged);
  g_assert_cmpstr (text, ==,
                   "0.00:rest 3.00:AI 8.00:L 10.00:E 15.00:O 20.00:etc 21.00:AI 29.00:rest ");
}

/* On twos it would give way, but for its lock. */
static void
test_earlier_edit_stays (void)
{
  g_autoptr (LwDocument) document =
    lw_test_read ("line.dat", "MohoSwitch1\n1 AI\n9 L\n10 E\n17 rest\n", NULL, NULL);
  LwCue cue = { 8 / 24.0, 9 / 24.0, g_intern_string ("etc") };
  g_autoptr (LwVoice) voice = lw_voice_overwrite (document->voices->pdata[0], &cue, 1);
  g_autoptr (LwDocument) edited = lw_document_with_voice (document, 0, voice);
  g_autofree char *text = NULL;

  set_timing (edited, &cases[0]);
  text = lw_test_write (edited, "moho", NULL, NULL);
  lw_test_assert_matches (text, "*7 etc\n9 E\n*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/held-voice/detail-comes-back", test_detail_comes_back);
  g_test_add_func ("/held-voice/earlier-edit-stays", test_earlier_edit_stays);
  lw_test_add_table ("/held-voice/random", cases, test_random);

  return g_test_run ();
}
