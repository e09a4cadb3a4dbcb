/* Undo and redo, over every kind of edit. */

#include "edit/lw-cue-edit.h"
#include "edit/lw-curve-edit.h"
#include "edit/lw-expression-clip-edit.h"
#include "edit/lw-retime.h"
#include "edit/lw-voice-edit.h"
#include "jobs/lw-export.h"
#include "jobs/lw-source.h"
#include "lw-test.h"
#include "model/lw-history.h"

#define N_EDITS 150
#define SECONDS 4

static LwDocument *
new_document (void)
{
  g_autoptr (LwDocument) read = lw_test_read (
    "line.pgo",
    "lipsync version 1\nline.wav\n24\n96\n1\n\tAda\n\tOh my\n\t1\n\t\tOh my\n\t\t2\n\t\t50\n\t\t2\n"
    "\t\t\tOh 2 20 2\n\t\t\t\t2 O\n\t\t\t\t12 U\n\t\t\tmy 30 50 2\n\t\t\t\t30 MBP\n\t\t\t\t36 AI\n",
    NULL, NULL);
  LwDocument *document = lw_document_copy (read);

  for (LwKeying keying = LW_KEYS_SAMPLED; keying <= LW_KEYS_STEPPED; keying++)
    {
      g_auto (LwKeyBuffer) keys = { 0 };

      for (int frame = 0; frame <= 24 * SECONDS; frame += keying == LW_KEYS_SAMPLED ? 1 : 8)
        lw_key_buffer_add (&keys, frame / 24.0, frame % 7 / 7.0f);
      lw_document_add_channel (document,
                               lw_key_buffer_finish (&keys, lw_arkit_get_name ((LwArkit) keying),
                                                     LW_CHANNEL_WEIGHT, keying));
    }

  return document;
}

/* Whatever is saved must open again. */
static GBytes *
save (const LwDocument *document, const char *path)
{
  const LwFormat *format = lw_format_find_writer ("project", NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (GError) error = NULL;
  g_autoptr (LwSource) opened = NULL;
  char *bytes;
  gsize size;

  lw_export (&(LwExport){ document, format, settings, path }, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  opened = lw_source_read (path, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_nonnull (opened);
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));

  return g_bytes_new_take (bytes, size);
}

static LwDocument *
edit_cues (const LwDocument *document, GRand *dice, LwRange range)
{
  guint index = g_rand_int_range (dice, 0, document->voices->len);
  const LwVoice *old = document->voices->pdata[index];
  g_autoptr (GPtrArray) shapes = lw_voice_list_shapes (old);
  g_autoptr (LwRanges) ranges = lw_ranges_new ();
  g_autoptr (LwVoice) voice = NULL;
  double delta = g_rand_double_range (dice, -1, 1);

  lw_ranges_add (ranges, range);
  voice = g_rand_boolean (dice)
            ? lw_voice_move (old, range, &delta, document->rate, SECONDS)
            : lw_voice_fill (old, ranges, shapes->pdata[g_rand_int_range (dice, 0, shapes->len)]);

  return lw_document_with_voice (document, index, voice);
}

static LwDocument *
add_clip (const LwDocument *document, GRand *dice, LwRange range)
{
  g_autoptr (LwExpressionLayer) clip =
    lw_expression_layer_new ("", "Gape", &(LwUnitWeights){ .of[LW_ARKIT_JAW_OPEN] = 1 }, 1);
  g_autoptr (GPtrArray) added = lw_expression_layer_array_new ();

  clip->fade_in = g_rand_double (dice);
  g_ptr_array_add (added, lw_expression_clip_stretch (clip, range));

  return lw_document_replace_expression_clips (document, NULL, added);
}

/* Returns %NULL if the edit that it drew changes nothing. */
static LwDocument *
edit (const LwDocument *document, GRand *dice)
{
  double start = g_rand_double_range (dice, 0, SECONDS - 1);
  LwRange range = { start, start + g_rand_double_range (dice, 0.05, 1) };
  const char *names[] = { lw_arkit_get_name (g_rand_int_range (dice, 0, 3)), NULL };
  LwDocument *copy;

  switch (g_rand_int_range (dice, 0, 10))
    {
    case 0:
      return document->voices->len > 2
               ? lw_document_without_voice (document, 1)
               : lw_document_with_new_voice (document, "Ben", LW_VOCABULARY_RHUBARB, SECONDS);
    case 1:
      copy = lw_document_copy (document);
      lw_settings_set (copy->recipe, "coarticulate", g_rand_boolean (dice) ? "true" : NULL, NULL);
      g_ptr_array_add (copy->events, lw_event_new (start, "marker", "here"));
      lw_event_array_sort (copy->events);
      copy->sound_offset = start;
      return copy;
    case 2:
    case 3:
    case 4:
      return lw_document_edit_curves (document, names,
                                      &(LwCurveEdit){ g_rand_int_range (dice, 0, LW_CURVE_N_OPS),
                                                      range, g_rand_double (dice), 0.125,
                                                      document->channels });
    case 5:
      return add_clip (document, dice, range);
    default:
      return edit_cues (document, dice, range);
    }
}

static void
assert_saves_as (const LwHistory *history, const char *path, GBytes *wanted)
{
  g_autoptr (GBytes) saved = save (lw_history_get_document (history), path);

  g_assert_true (g_bytes_equal (saved, wanted));
}

static void
test_random (void)
{
  g_autofree char *path = g_build_filename (lw_test_make_folder (), "line.lipwright", NULL);
  g_autoptr (GPtrArray) saved = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (LwDocument) first = new_document ();
  g_autoptr (LwHistory) history = lw_history_new (first);
  g_autoptr (GRand) dice = g_rand_new_with_seed (24);

  g_ptr_array_add (saved, save (first, path));
  for (int i = 0; i < N_EDITS; i++)
    {
      g_autoptr (LwDocument) next = edit (lw_history_get_document (history), dice);

      if (next != NULL)
        {
          lw_history_push (history, next, "Edit", NULL);
          g_ptr_array_add (saved, save (next, path));
        }
      if (g_rand_int_range (dice, 0, 6) == 0 && lw_history_undo (history))
        g_ptr_array_remove_index (saved, saved->len - 1);
    }

  g_assert_cmpuint (saved->len, >, N_EDITS / 2);
  for (guint i = saved->len - 1; i-- > 0;)
    {
      g_assert_true (lw_history_undo (history));
      assert_saves_as (history, path, saved->pdata[i]);
    }
  g_assert_false (lw_history_undo (history));

  for (guint i = 1; i < saved->len; i++)
    g_assert_true (lw_history_redo (history));
  assert_saves_as (history, path, saved->pdata[saved->len - 1]);
}

static void
test_gesture (void)
{
  g_autoptr (LwDocument) first = new_document ();
  g_autoptr (LwDocument) second = lw_document_with_voice_name (first, 0, "B");
  g_autoptr (LwDocument) third = lw_document_with_voice_name (first, 0, "C");
  g_autoptr (LwHistory) history = lw_history_new (first);

  lw_history_push (history, second, "Drag", "drag");
  lw_history_push (history, third, "Drag", "drag");
  lw_history_seal (history);
  lw_history_push (history, second, "Drag Again", "drag");
  g_assert_cmpstr (lw_history_get_undo_label (history), ==, "Drag Again");

  g_assert_true (lw_history_retract (history));
  g_assert_true (lw_history_get_document (history) == third);
  g_assert_null (lw_history_get_redo_label (history));

  g_assert_true (lw_history_undo (history));
  g_assert_true (lw_history_get_document (history) == first);
  g_assert_null (lw_history_get_undo_label (history));
  g_assert_cmpstr (lw_history_get_redo_label (history), ==, "Drag");

  /* What an edit leaves alone is shared, not copied. */
  g_assert_true (third->channels->pdata[0] == first->channels->pdata[0]);
}

/* Rounding must not leave a fade below 0. */
static void
test_shrunk_fades (void)
{
  g_autoptr (LwExpressionLayer) clip = lw_expression_layer_new ("", "", &(LwUnitWeights){ 0 }, 1);

  for (int frames = 1; frames < 60; frames++)
    for (int tenths = 1; tenths < 30; tenths++)
      {
        g_autoptr (LwExpressionLayer) shrunk = NULL;

        clip->fade_in = tenths / 10.0;
        shrunk = lw_expression_clip_stretch (clip, (LwRange){ 0, frames / 24.0 });
        g_assert_cmpfloat (shrunk->fade_in, <=, frames / 24.0);
        g_assert_cmpfloat (shrunk->fade_out, >=, 0);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/random", test_random);
  g_test_add_func ("/history/gesture", test_gesture);
  g_test_add_func ("/history/shrunk-fades", test_shrunk_fades);

  return g_test_run ();
}
