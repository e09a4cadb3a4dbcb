/* Edits of cues, as a Papagayo file shows them afterwards. */

#include "edit/lw-cue-clipboard.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-retime.h"
#include "edit/lw-retype.h"
#include "edit/lw-voice-edit.h"
#include "lw-test.h"
#include "model/lw-limits.h"

/* At ten frames a second. "is" and "so" meet within one cue. */
static const char project[] = "lipsync version 1\nline.wav\n10\n30\n1\n\tAda\n\tOh, is so\n\t1\n"
                              "\t\tOh, is so\n\t\t2\n\t\t17\n\t\t3\n"
                              "\t\t\tOh, 2 4 1\n\t\t\t\t2 O\n"
                              "\t\t\tis 8 11 2\n\t\t\t\t8 AI\n\t\t\t\t10 etc\n"
                              "\t\t\tso 12 17 2\n\t\t\t\t12 etc\n\t\t\t\t15 O\n";

#define OH "Oh, 2 4 1 2 O "
#define IS "is 8 11 2 8 AI 10 etc "
#define SO "so 12 17 2 12 etc 15 O "

typedef enum
{
  MOVE,
  FILL,
  DELETE,
  TAP,
  SUSTAIN,
  HOLD,
  STRETCH_START,
  STRETCH_END,
  PASTE,
  CUT_AND_PASTE,
  RETYPE_WORD, /* at the index @start */
  RETYPE_PHRASE,
} Op;

typedef struct
{
  const char *name;
  Op op;
  int start; /* frames */
  int end;
  int amount;
  const char *shape;
  const char *phrase; /* its frames, then its words */
} Case;

static const Case cases[] = {
  { "inner-boundary", MOVE, 10, 10, 1, NULL, "2 17 3 " OH "is 8 11 2 8 AI 11 etc " SO },
  { "word-start", MOVE, 8, 8, -2, NULL, "2 17 3 " OH "is 6 11 2 6 AI 10 etc " SO },
  { "phrase-end", MOVE, 18, 18, 3, NULL, "2 20 3 " OH IS "so 12 20 2 12 etc 15 O " },
  { "pushes", MOVE, 10, 10, 3, NULL, "2 17 3 " OH "is 8 13 2 8 AI 13 etc so 14 17 2 14 etc 15 O " },
  { "word", MOVE, 2, 5, 2, NULL, "4 17 3 Oh, 4 6 1 4 O " IS SO },
  { "word-closes-gap", MOVE, 2, 5, 4, NULL, "6 17 3 Oh, 6 8 1 6 O is 9 11 2 9 AI 10 etc " SO },
  { "word-within-cue", MOVE, 12, 18, 2, NULL,
    "2 19 3 " OH "is 8 13 2 8 AI 10 etc so 14 19 2 14 etc 17 O " },
  { "stops-at-zero", MOVE, 2, 5, -9, NULL, "0 17 3 Oh, 0 2 1 0 O " IS SO },
  { "stops-at-end", MOVE, 18, 18, 50, NULL, "2 29 3 " OH IS "so 12 29 2 12 etc 15 O " },
  { "shape", FILL, 8, 10, 0, "E", "2 17 3 " OH "is 8 11 2 8 E 10 etc " SO },
  { "shape-over-words", FILL, 10, 15, 0, "L",
    "2 17 3 " OH "is 8 11 2 8 AI 10 L so 12 17 2 12 L 15 O " },
  { "rest-in-word", FILL, 15, 18, 0, "rest", "2 17 3 " OH IS "so 12 17 2 12 etc 15 rest " },
  { "after-word", FILL, 5, 6, 0, "U", "2 17 3 Oh, 2 5 2 2 O 5 U " IS SO },
  { "before-word", FILL, 7, 8, 0, "MBP", "2 17 3 " OH "is 7 11 3 7 MBP 8 AI 10 etc " SO },
  { "outside-words", FILL, 22, 24, 0, "U", "2 23 4 " OH IS SO "_ 22 23 1 22 U " },
  { "delete", DELETE, 15, 18, 0, NULL, "2 17 3 " OH IS "so 12 17 1 12 etc " },
  { "tap-in-cue", TAP, 9, 0, 0, "E", "2 17 3 " OH "is 8 11 3 8 AI 9 E 10 etc " SO },
  { "tap-in-rest", TAP, 22, 0, 0, "E", "2 24 4 " OH IS SO "_ 22 24 1 22 E " },
  { "tap-before-word", TAP, 6, 0, 0, "E", "2 17 3 " OH "is 6 11 3 6 E 8 AI 10 etc " SO },
  { "tap-lasts", SUSTAIN, 16, 28, 0, NULL, "2 27 3 " OH IS "so 12 27 2 12 etc 15 O " },
  { "tap-spares-cues", SUSTAIN, 3, 11, 0, NULL, "2 17 3 " OH IS SO },
  { "held-key", HOLD, 3, 9, 0, NULL, "2 17 3 Oh, 2 7 1 2 O is 8 11 3 8 O 9 AI 10 etc " SO },
  { "stretch-word", STRETCH_END, 12, 18, 6, NULL, "2 23 3 " OH IS "so 12 23 2 12 etc 18 O " },
  { "stretch-start", STRETCH_START, 8, 12, -2, NULL, "2 17 3 " OH "is 6 11 2 6 AI 9 etc " SO },
  { "shrink-keeps-cues", STRETCH_END, 12, 18, -9, NULL, "2 13 3 " OH IS "so 12 13 2 12 etc 13 O " },
  { "stretch-phrase", STRETCH_END, 2, 18, 8, NULL,
    "2 25 3 Oh, 2 6 1 2 O is 11 16 2 11 AI 14 etc so 17 25 2 17 etc 22 O " },
  { "paste-part-of-word", PASTE, 9, 12, 20, NULL, "2 22 4 " OH IS SO "_ 20 22 2 20 AI 21 etc " },
};

/* These change the words, so they give the voice's text and its phrases too. */
static const Case word_cases[] = {
  { "rename", RETYPE_WORD, 1, 0, 0, " as ",
    "Oh, as so 1 Oh, as so 2 17 3 " OH "as 8 11 2 8 AI 10 etc " SO },
  { "rename-as-two", RETYPE_WORD, 2, 0, 0, "it all",
    "Oh, is it all 1 Oh, is it all 2 17 4 " OH IS "it 12 14 1 12 etc all 15 17 1 15 O " },
  { "rename-phrase", RETYPE_PHRASE, 0, 0, 0, "Oh, also",
    "Oh, also 1 Oh, also 2 17 2 " OH "also 8 17 * 15 O " },
  { "copy", PASTE, 8, 12, 20, NULL,
    "Oh, is so is 1 Oh, is so is 2 23 4 " OH IS SO "is 20 23 2 20 AI 22 etc " },
  { "cut", CUT_AND_PASTE, 2, 5, 20, NULL,
    "is so Oh, 1 is so Oh, 8 22 3 " IS SO "Oh, 20 22 1 20 O " },
  { "back-in-place", CUT_AND_PASTE, 8, 18, 8, NULL, "Oh, is so 1 Oh, is so 2 17 3 " OH IS SO },
  { "over-a-word", PASTE, 12, 18, 1, NULL, "so is so 1 so is so 1 17 3 so 1 6 2 1 etc 4 O " IS SO },
  { "into-a-word", PASTE, 2, 5, 16, NULL,
    "Oh, is so Oh, 1 Oh, is so Oh, 2 18 4 " OH IS "so 12 15 2 12 etc 15 O Oh, 16 18 1 16 O " },
  { "all", CUT_AND_PASTE, 2, 18, 3, NULL,
    "Oh, is so 1 Oh, is so 3 18 3 Oh, 3 5 1 3 O is 9 12 2 9 AI 11 etc so 13 18 2 13 etc 16 O " },
  { "phrase-past-the-end", PASTE, 2, 18, 22, NULL,
    "Oh, is so|Oh, is so 2 Oh, is so 2 17 3 " OH IS SO
    "Oh, is so 22 37 3 Oh, 22 24 1 22 O is 28 31 2 28 AI 30 etc so 32 37 2 32 etc 35 O " },
};

static LwVoice *
apply (const Case *edit, const LwDocument *document)
{
  const LwVoice *voice = document->voices->pdata[0];
  LwRate rate = document->rate;
  LwRange range = { lw_rate_get_time (rate, edit->start), lw_rate_get_time (rate, edit->end) };
  double amount = lw_rate_get_time (rate, edit->amount);
  g_autoptr (LwRanges) ranges = lw_ranges_new ();
  g_autoptr (LwVoice) copied = NULL;
  g_autoptr (LwVoice) left = NULL;

  if (edit->op == MOVE)
    return lw_voice_move (voice, range, &amount, rate, document->duration);
  if (edit->op == STRETCH_START || edit->op == STRETCH_END)
    return lw_voice_stretch (voice, range, edit->op == STRETCH_END, &amount, rate,
                             document->duration);
  if (edit->op == SUSTAIN || edit->op == HOLD)
    return lw_voice_sustain (voice, range, edit->op == HOLD);
  if (edit->op == RETYPE_WORD || edit->op == RETYPE_PHRASE)
    return lw_voice_retype (voice, edit->op == RETYPE_WORD ? LW_SCRIPT_WORDS : LW_SCRIPT_PHRASES,
                            edit->start, edit->shape, rate);
  if (edit->op == TAP)
    return lw_voice_tap (voice, range.start, g_intern_string (edit->shape), rate,
                         document->duration);

  lw_ranges_add (ranges, range);
  if (edit->op == FILL)
    return lw_voice_fill (voice, ranges, g_intern_string (edit->shape));
  if (edit->op == DELETE)
    return lw_voice_delete (voice, ranges);

  copied = lw_voice_copy_ranges (voice, ranges);
  left = edit->op == PASTE ? lw_voice_ref (voice) : lw_voice_cut_ranges (voice, ranges);
  return lw_voice_paste (left, copied, amount, rate);
}

static void
check_case (const Case *edit, const char *head)
{
  g_autoptr (LwDocument) before = lw_test_read ("line.pgo", project, NULL, NULL);
  g_autoptr (LwVoice) voice = apply (edit, before);
  g_autoptr (LwDocument) after = lw_document_with_voice (before, 0, voice);
  g_autoptr (GRegex) blanks = g_regex_new ("\\s+", 0, 0, NULL);
  g_autofree char *text = lw_test_write (after, "papagayo", NULL, NULL);
  g_autofree char *flat = g_regex_replace_literal (blanks, text, -1, 0, " ", 0, NULL);
  g_autofree char *wanted = g_strconcat (head, edit->phrase, NULL);

  lw_test_assert_matches (flat, wanted);
}

static void
test_case (gconstpointer row)
{
  check_case (row, "lipsync version 1 line.wav 10 30 1 Ada Oh, is so 1 Oh, is so ");
}

static void
test_word_case (gconstpointer row)
{
  check_case (row, "* Ada ");
}

static void
test_paste_stops_at_the_limit (void)
{
  g_autoptr (LwDocument) before = lw_test_read ("line.pgo", project, NULL, NULL);
  Case edit = { NULL, PASTE, 2, 18, (int) LW_MAX_SECONDS * 10 - 8 };
  g_autoptr (LwVoice) voice = apply (&edit, before);
  g_autoptr (LwDocument) after = lw_document_with_voice (before, 0, voice);

  g_assert_cmpfloat (after->duration, ==, LW_MAX_SECONDS);
  g_assert_cmpstr (voice->text, ==, "Oh, is so\nOh, is");
}

/* A cue a last digit off its frame would leave a sliver when another is moved against it. */
static void
test_paste_lands_on_frames (void)
{
  g_autoptr (LwDocument) document = lw_test_read ("line.pgo", project, NULL, NULL);
  g_autoptr (LwVoice) voice = apply (&(Case){ NULL, PASTE, 2, 18, 1 }, document);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      double end = lw_voice_get_cue (voice, i)->end;

      g_assert_cmpfloat (end, ==, lw_grid_round (LW_GRID (document->rate), end, LW_ROUND_NEAREST));
    }
}

/* Whatever is done, the words still give the cues, so the writer never has to make up others. */
static void
test_random (void)
{
  static const char *const shapes[] = { "rest", "AI", "E", "O", "etc", "MBP" };
  g_autoptr (GRand) dice = g_rand_new_with_seed (6);

  for (int run = 0; run < 80; run++)
    {
      g_autoptr (LwDocument) document = lw_test_read ("line.pgo", project, NULL, NULL);

      for (int step = 0; step < 12; step++)
        {
          int start = g_rand_int_range (dice, 0, 25);
          Op op = g_rand_int_range (dice, MOVE, run % 2 == 0 ? PASTE : CUT_AND_PASTE + 1);
          Case edit = { NULL,
                        op,
                        start,
                        start + g_rand_int_range (dice, op == MOVE ? 0 : 1, 6),
                        g_rand_int_range (dice, op == MOVE ? -8 : 0, op == MOVE ? 9 : 29),
                        shapes[g_rand_int_range (dice, 0, G_N_ELEMENTS (shapes))] };
          g_autoptr (LwDocument) before = document;
          g_autoptr (LwVoice) voice = apply (&edit, before);
          g_autoptr (LwDocument) again = NULL;
          g_autofree char *text = NULL;

          document = lw_document_with_voice (before, 0, voice);
          text = lw_test_write (document, "papagayo", NULL, NULL);
          if (run % 2 == 0)
            lw_test_assert_matches (text, "*\t\tOh, is so\n*\tOh, *\tis *\tso *");
          again = lw_test_read ("line.pgo", text, NULL, NULL);
          g_assert_true (lw_voice_has_same_cues (again->voices->pdata[0], voice));
          if (voice->script[LW_SCRIPT_WORDS]->len > 0)
            g_assert_true (lw_voice_has_same_words (again->voices->pdata[0], voice));
        }
    }
}

static void
test_voices (void)
{
  g_autoptr (LwDocument) one = lw_test_read ("line.pgo", project, NULL, NULL);
  g_autoptr (LwDocument) two = lw_document_with_new_voice (one, "Ben", LW_VOCABULARY_RHUBARB, 3);
  g_autoptr (LwDocument) renamed = lw_document_with_voice_name (two, 0, "Eve");
  g_autoptr (LwDocument) removed = lw_document_without_voice (renamed, 1);
  g_autofree char *description = lw_test_describe (two);

  lw_test_assert_matches (description, "0:rest 0.2:O *; 0:X /3");
  g_assert_cmpstr (lw_document_get_active_voice (renamed, NULL)->name, ==, "Ben");
  g_assert_cmpstr (lw_document_get_active_voice (removed, NULL)->name, ==, "Eve");
  g_assert_true (two->voices->pdata[0] == one->voices->pdata[0]);
}

static void
test_voices_named_by_numbers (void)
{
  g_autoptr (LwDocument) read = lw_test_read ("line.pgo", project, NULL, NULL);
  g_autoptr (LwDocument) one = lw_document_with_voice_name (read, 0, "2");
  g_autoptr (LwDocument) two = lw_document_with_new_voice (one, "3", LW_VOCABULARY_RHUBARB, 3);

  g_assert_cmpstr (lw_document_get_active_voice (two, NULL)->name, ==, "3");
}

static void
test_ranges (void)
{
  static const LwRange wanted[] = { { 0, 1.5 }, { 2.5, 3 }, { 5, 6 } };
  g_autoptr (LwRanges) ranges = lw_ranges_new ();

  lw_ranges_add (ranges, (LwRange){ 5, 6 });
  lw_ranges_add (ranges, (LwRange){ 0, 1 });
  lw_ranges_add (ranges, (LwRange){ 2, 3 });
  lw_ranges_add (ranges, (LwRange){ 1, 2 });
  lw_ranges_remove (ranges, (LwRange){ 1.5, 2.5 });

  g_assert_cmpmem (ranges->data, ranges->len * sizeof (LwRange), wanted, sizeof wanted);
  g_assert_true (lw_ranges_contain (ranges, 2.5));
  g_assert_false (lw_ranges_contain (ranges, 3));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/cue-edit", cases, test_case);
  lw_test_add_table ("/cue-edit/words", word_cases, test_word_case);
  g_test_add_func ("/cue-edit/paste-stops-at-the-limit", test_paste_stops_at_the_limit);
  g_test_add_func ("/cue-edit/paste-lands-on-frames", test_paste_lands_on_frames);
  g_test_add_func ("/cue-edit/random", test_random);
  g_test_add_func ("/cue-edit/voices", test_voices);
  g_test_add_func ("/cue-edit/voices-named-by-numbers", test_voices_named_by_numbers);
  g_test_add_func ("/cue-edit/ranges", test_ranges);

  return g_test_run ();
}
