/* Fixes that follow their words into a new analysis, and cues that move between voices. */

#include "audio/speech/lw-speech-result.h"
#include "edit/lw-apply-speech.h"
#include "edit/lw-correction-edit.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-move-to-voice.h"
#include "edit/lw-sequence-diff.h"
#include "edit/lw-voice-edit.h"
#include "lw-test.h"

/* @text is like "ANN go 1 2 on 2 3": a name, then words and their times. Each word is one AA. */
static LwVoice *
make_voice (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, " ", -1);
  LwVoice *voice = lw_voice_new (*parts[0] == '-' ? LW_FIRST_VOICE_NAME : parts[0], "sil");

  for (char **part = parts + 1; *part != NULL; part += 3)
    {
      double start = g_ascii_strtod (part[1], NULL), end = g_ascii_strtod (part[2], NULL);

      for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
        lw_voice_add_script_item (
          voice, level,
          (LwScriptItem){ g_strdup (level == LW_SCRIPT_PHONEMES ? "AA" : *part), NULL, start,
                          end });
      lw_voice_add_event (voice, start, "AA");
      lw_voice_add_event (voice, end, "sil");
    }

  lw_voice_finish (voice, LW_VOCABULARY_CMU39, 9);
  return voice;
}

static LwDocument *
make_document (const char *voices, const char *sound)
{
  g_auto (GStrv) parts = g_strsplit (voices, "; ", -1);
  LwDocument *document = lw_document_new ();

  document->rate = LW_RATE (10);
  document->counts_frames = TRUE;
  lw_document_keep (document, LW_KEPT_SOUND_DIGEST, sound);
  for (char **part = parts; *part != NULL; part++)
    lw_document_add_voice (document, make_voice (*part));

  return document;
}

/* "ANN 1-2:M; BOB": each voice's name and its locked cues. */
static char *
describe_fixes (const LwDocument *document)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];

      g_string_append_printf (text, "%s%s", i > 0 ? "; " : "", voice->name);
      for (guint j = 0; j < voice->cues->len; j++)
        {
          const LwCue *cue = lw_voice_get_cue (voice, j);

          if (lw_ranges_contain (voice->locks, (cue->start + cue->end) / 2))
            g_string_append_printf (text, " %g-%g:%s", cue->start, cue->end, cue->shape);
        }
    }

  return g_string_free (text, FALSE);
}

typedef struct
{
  const char *name;
  const char *before;
  LwRange fix; /* of the first voice */
  const char *after;
  const char *fixes;
  const char *lost; /* a pattern for the note; nullable */
  double time;      /* of that note */
  gboolean is_same_sound;
} FollowCase;

#define GO_ON "ANN go 1 2 on 3 4"

static const FollowCase follow_cases[] = {
  { "shifted", GO_ON, { 3.2, 3.5 }, "- go 2 3 on 4 5", "ANN 4.2-4.5:M" },
  { "stretched", GO_ON, { 3.2, 3.5 }, "- go 1 2 on 4 6", "ANN 4.4-5:M" },
  { "keeps-a-frame", GO_ON, { 3.5, 3.6 }, "- go 1 2 on 3 3.2", "ANN 3.1-3.2:M" },
  { "respelled", GO_ON, { 3.2, 3.5 }, "- Go, 2 3 “ON!” 4 5", "ANN 4.2-4.5:M" },
  { "word-added", GO_ON, { 3.2, 3.5 }, "- go 1 2 now 3 4 on 5 6", "ANN 5.2-5.5:M" },
  { "repeated",
    "ANN no 1 2 go 2 3 no 3 4",
    { 3.2, 3.5 },
    "- no 3 4 go 4 5 no 5 6",
    "ANN 5.2-5.5:M" },
  { "two-words", "ANN go 1 2 on 2 3", { 1.8, 2.2 }, "- go 1 2 on 4 5", "ANN 1.8-2:M 4-4.2:M" },
  { "pause", GO_ON, { 2.4, 2.6 }, "- go 2 3 on 4 5", "ANN 3.4-3.6:M" },
  { "longer-pause", GO_ON, { 2.7, 2.9 }, "- go 1 2 on 6 7", "ANN 5.7-5.9:M" },
  { "before-all", GO_ON, { 0.5, 0.7 }, "- go 2 3 on 4 5", "ANN 1.5-1.7:M" },
  { "after-all", GO_ON, { 4.5, 4.7 }, "- go 2 3 on 4 5", "ANN 5.5-5.7:M" },
  { "word-changed", GO_ON, { 3.2, 3.5 }, "- go 2 3 up 4 5", "ANN", "*“on”*gone or changed*", 4 },
  { "pause-gone", GO_ON, { 2.4, 2.6 }, "- go 1 2 on 2 3", "ANN", "*“on”*pause is gone*", 2 },
  { "no-words", GO_ON, { 3.2, 3.5 }, "-", "ANN 3.2-3.5:M", "*no words to follow*", 3.2 },
  { "same-sound", GO_ON, { 3.2, 3.5 }, "- go 2 3 up 4 5", "ANN 3.2-3.5:M", .is_same_sound = TRUE },
  { "split",
    "- go 1 2 on 3 4",
    { 3.2, 3.5 },
    "ANN go 1 2; BOB on 3 4",
    "ANN; BOB 3.2-3.5:M",
    .is_same_sound = TRUE },
  { "by-name",
    "Bob on 3 4; Ann go 1 2",
    { 3.2, 3.5 },
    "ANN go 2 3; BOB on 4 5",
    "Bob 4.2-4.5:M; Ann" },
};

static void
test_follow (gconstpointer data)
{
  const FollowCase *row = data;
  g_autoptr (LwDocument) before = make_document (row->before, "first");
  g_autoptr (LwDocument) fresh = make_document (row->after, row->is_same_sound ? "first" : "other");
  g_autoptr (LwVoice) voice = lw_voice_overwrite (
    before->voices->pdata[0], &(LwCue){ row->fix.start, row->fix.end, g_intern_string ("M") }, 1);
  g_autoptr (LwDocument) fixed = lw_document_with_voice (before, 0, voice);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  guint n_lost;
  g_autoptr (LwDocument) after = lw_document_follow_words (fixed, fresh, &n_lost, notes, NULL);
  g_autoptr (LwDocument) again = lw_document_follow_words (after, fresh, NULL, NULL, NULL);
  g_autofree char *fixes = describe_fixes (after);
  g_autofree char *fixes_again = describe_fixes (again);

  g_assert_cmpstr (fixes, ==, row->fixes);
  g_assert_cmpstr (fixes_again, ==, row->fixes);
  g_assert_cmpuint (n_lost, ==, row->lost != NULL);
  if (row->lost == NULL)
    return;

  lw_test_assert_matches (lw_notes_get (notes, 0)->text, row->lost);
  g_assert_cmpfloat_with_epsilon (lw_notes_get (notes, 0)->time, row->time, 1e-6);
}

/* Heard with the words of one speaker, the other's line is speech that those lack. */
static void
test_one_of_two (void)
{
  g_autoptr (LwDocument) before = make_document ("ANN go 1 2; BOB no 3 4", "first");
  g_autoptr (LwDocument) heard = make_document ("- go 1 2", "first");
  LwVoice *voice = heard->voices->pdata[0];
  g_autoptr (LwDocument) after = NULL;
  g_autofree char *cues = NULL;

  lw_voice_add_event (voice, 3, "N");
  lw_voice_add_event (voice, 4, "sil");
  lw_voice_finish (voice, LW_VOCABULARY_CMU39, 9);
  after = lw_document_take_speech (before, &(LwFreshSpeech){ heard->voices, "first", { 0, 9 }, 0 },
                                   NULL, NULL, NULL);
  cues = lw_test_describe (after);

  g_assert_cmpstr (cues, ==, "0:sil 1:AA 2:sil /9; 0:sil 3:AA 4:sil /9");
}

/* More words change than one search takes, in a text that repeats itself. */
static void
test_long_diff (void)
{
  static const char *const words[] = { "a", "b", "c", "d", "e", "f", "g" };
  g_autoptr (GPtrArray) before = g_ptr_array_new ();
  g_autoptr (GPtrArray) after = g_ptr_array_new ();
  g_autofree int *matches = NULL;

  for (guint i = 0; i < 12000; i++)
    {
      g_ptr_array_add (before, (gpointer) (i % 8 == 0 ? "old" : words[i % 7]));
      g_ptr_array_add (after, (gpointer) (i % 8 == 0 ? "new" : words[i % 7]));
    }

  matches = lw_sequence_diff (before, after);
  for (int i = 0; i < 12000; i++)
    g_assert_cmpint (matches[i], ==, i % 8 == 0 ? LW_NO_MATCH : i);
}

static const struct
{
  const char *name;
  const char *voices;
  const char *script;
} scripts[] = {
  { "turns", "Ann go 1 2 on 2 3 up 5 6; Bob no 3 4", "Ann: go\non\nBob: no\nAnn: up" },
  { "small-letters", "ann go 1 2; bob no 3 4", "ANN: go\nBOB: no" },
  { "one-voice", GO_ON, NULL },
  { "at-once", "Ann go 1 3; Bob no 2 4", NULL },
  { "one-name", "Ann go 1 2; Ann no 3 4", NULL },
};

static void
test_scripts (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (LwDocument) document = make_document (scripts[i].voices, "");
      g_autofree char *script = lw_document_dup_script (document);

      g_assert_cmpstr (script, ==, scripts[i].script);
    }
}

/* The selection holds a pause in which the other voice speaks. */
static void
test_move (void)
{
  g_autoptr (LwDocument) before = make_document ("ANN go 1 2 on 2.5 3 up 5 6; BOB no 3.5 4", "");
  g_autoptr (LwRanges) ranges = lw_ranges_new ();
  g_autoptr (LwDocument) after = NULL;
  g_autofree char *cues = NULL;
  g_autofree char *script = NULL;

  before->counts_frames = FALSE;
  lw_ranges_add (ranges, (LwRange){ 2.5, 6 });
  after = lw_document_move_to_voice (before, 0, ranges, 1, NULL);
  cues = lw_test_describe (after);
  script = lw_document_dup_script (after);

  g_assert_cmpstr (cues, ==, "0:sil 1:AA 2:sil /9; 0:sil 2.5:AA 3:sil 3.5:AA 4:sil 5:AA 6:sil /9");
  g_assert_cmpstr (script, ==, "ANN: go\nBOB: on\nno\nup");
}

static void
test_corrections_follow (void)
{
  const char *const names[] = { "jawOpen", NULL };
  g_autoptr (LwDocument) plain = make_document (GO_ON, "old");
  g_autoptr (LwDocument) once = lw_document_correct (plain, names, (LwRange){ 1.5, 1.5 }, 0.5, 0.2);
  g_autoptr (LwDocument) old = lw_document_correct (once, names, (LwRange){ 3.5, 3.5 }, -0.5, 0.2);
  g_autoptr (LwDocument) fresh = make_document ("- go 2 3 on 5 7", "new");
  g_autoptr (LwDocument) followed = lw_document_follow_words (old, fresh, NULL, NULL, NULL);
  const LwChannel *keys = lw_document_find_correction (followed, "jawOpen");
  static const double times[] = { 2.3, 2.5, 2.7, 5.8, 6, 6.2 };

  g_assert_cmpuint (keys->n_keys, ==, G_N_ELEMENTS (times));
  for (gsize i = 0; i < keys->n_keys; i++)
    g_assert_cmpfloat_with_epsilon (keys->times[i], times[i], 1e-9);
  g_assert_cmpfloat (lw_correction_sample (keys, 6), ==, -0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/follow-words", follow_cases, test_follow);
  g_test_add_func ("/follow-words/long-diff", test_long_diff);
  g_test_add_func ("/voices/one-of-two", test_one_of_two);
  g_test_add_func ("/voices/scripts", test_scripts);
  g_test_add_func ("/voices/move", test_move);
  g_test_add_func ("/follow-words/corrections", test_corrections_follow);

  return g_test_run ();
}
