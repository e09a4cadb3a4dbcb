/* Putting a speech result into a voice that the user has worked on. */

#include "edit/lw-apply-speech.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-retime.h"
#include "edit/lw-voice-edit.h"
#include "jobs/lw-export.h"
#include "jobs/lw-source.h"
#include "lw-test.h"

static const char project[] =
  "lipsync version 1\nline.wav\n10\n30\n1\n\tAda\n\tOh no\n\t1\n\t\tOh no\n\t\t2\n\t\t17\n\t\t2\n"
  "\t\t\tOh 2 4 1\n\t\t\t\t2 O\n\t\t\tno 10 17 2\n\t\t\t\t10 etc\n\t\t\t\t13 O\n";

/* "me", from 1.13 to 1.86 s, in a doubtful line, and then wordless speech until @end. */
static LwDocument *
hear_until (const LwDocument *document, LwRange range, double end, LwNotes *notes)
{
  g_autoptr (LwVoice) voice = lw_voice_new (LW_FIRST_VOICE_NAME, "sil");
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (LwSpokenLine));

  lw_voice_add_script_item (voice, LW_SCRIPT_PHRASES,
                            (LwScriptItem){ g_strdup ("me"), NULL, 1.13, 1.86 });
  lw_voice_add_script_item (voice, LW_SCRIPT_WORDS,
                            (LwScriptItem){ g_strdup ("me"), NULL, 1.13, 1.86 });
  lw_voice_add_script_item (voice, LW_SCRIPT_PHONEMES,
                            (LwScriptItem){ g_strdup ("M"), NULL, 1.13, 1.42 });
  lw_voice_add_script_item (voice, LW_SCRIPT_PHONEMES,
                            (LwScriptItem){ g_strdup ("EH"), NULL, 1.42, 1.86 });
  lw_voice_add_event (voice, 1.13, "M");
  lw_voice_add_event (voice, 1.42, "EH");
  lw_voice_add_event (voice, 1.86, "F");
  lw_voice_add_event (voice, end, "sil");
  lw_voice_finish (voice, LW_VOCABULARY_CMU39, 3);
  g_array_append_vals (lines, &((LwSpokenLine){ { 1.13, 1.86 }, NULL, 0.2, TRUE }), 1);

  return lw_document_apply_speech (
    document, 0, &(LwSpeechResult){ LW_SPEECH_ALIGNED, voice, lines }, range, NULL, notes, NULL);
}

static LwDocument *
hear (const LwDocument *document, LwRange range, LwNotes *notes)
{
  return hear_until (document, range, 1.86, notes);
}

static void
test_wordless (void)
{
  g_autoptr (LwDocument) before = lw_test_read ("line.pgo", project, NULL, NULL);
  g_autoptr (LwDocument) after = hear_until (before, (LwRange){ 0, 3 }, 2.55, NULL);
  g_autofree char *text = lw_test_write (after, "papagayo", NULL, NULL);

  lw_test_assert_matches (text,
                          "*\tAda\n\tme\n*\t\t\tme 11 17 2\n*\t\t\t_ 18 24 1\n\t\t\t\t18 FV\n");
}

static void
test_part (void)
{
  g_autoptr (LwDocument) before = lw_test_read ("line.pgo", project, NULL, NULL);
  LwRange range = lw_voice_widen_to_words (before->voices->pdata[0], (LwRange){ 1.3, 2 });
  g_autofree char *words = lw_voice_dup_words (before->voices->pdata[0], range);
  g_autoptr (LwDocument) after = hear (before, range, NULL);
  g_autofree char *text = lw_test_write (after, "papagayo", NULL, NULL);
  const LwVoice *voice = after->voices->pdata[0];

  g_assert_cmpstr (words, ==, "no");
  g_assert_cmpstr (text, ==,
                   "lipsync version 1\nline.wav\n10\n30\n1\n\tAda\n\tOh me\n\t1\n"
                   "\t\tOh me\n\t\t2\n\t\t17\n\t\t2\n\t\t\tOh 2 4 1\n\t\t\t\t2 O\n"
                   "\t\t\tme 11 17 2\n\t\t\t\t11 MBP\n\t\t\t\t14 E\n");
  g_assert_cmpuint (voice->locks->len, ==, 0);
  g_assert_true (lw_ranges_contain (voice->doubts, 1.5));
}

/* The second phrase is wider than its word, and must stay so. */
#define TWO_PHRASES(word, frames_and_phonemes)                                                     \
  "lipsync version 1\nline.wav\n10\n40\n1\n\tAda\n\tOh " word " sir.|Go!\n\t2\n"                   \
  "\t\tOh " word " sir.\n\t\t2\n\t\t24\n\t\t3\n\t\t\tOh 2 4 1\n\t\t\t\t2 O\n"                      \
  "\t\t\t" word frames_and_phonemes "\t\t\tsir. 21 24 1\n\t\t\t\t21 etc\n"                         \
  "\t\tGo!\n\t\t28\n\t\t36\n\t\t1\n\t\t\tGo! 30 33 1\n\t\t\t\t30 O\n"

static void
test_retyped_word_stays_in_its_phrase (void)
{
  g_autoptr (LwDocument) before =
    lw_test_read ("line.pgo", TWO_PHRASES ("no", " 10 18 1\n\t\t\t\t10 O\n"), NULL, NULL);
  g_autoptr (LwDocument) after = hear (before, (LwRange){ 1, 1.9 }, NULL);
  g_autofree char *text = lw_test_write (after, "papagayo", NULL, NULL);

  g_assert_cmpstr (text, ==, TWO_PHRASES ("me", " 11 17 2\n\t\t\t\t11 MBP\n\t\t\t\t14 E\n"));
}

static void
test_unheard_word (void)
{
  g_autoptr (LwDocument) before = lw_test_read ("line.pgo", project, NULL, NULL);
  g_autoptr (LwVoice) silence = lw_voice_new (LW_FIRST_VOICE_NAME, "sil");
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (LwSpokenLine));
  LwSpeechResult result = { LW_SPEECH_ALIGNED, silence, lines };
  g_autoptr (GError) error = NULL;

  lw_voice_finish (silence, LW_VOCABULARY_CMU39, 3);
  g_assert_null (
    lw_document_apply_speech (before, 0, &result, (LwRange){ 0.2, 0.5 }, NULL, NULL, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_USAGE);
}

static void
test_locks (void)
{
  g_autoptr (LwDocument) read = lw_test_read ("line.pgo", project, NULL, NULL);
  g_autoptr (LwRanges) ranges = lw_ranges_new ();
  g_autoptr (LwNotes) notes = lw_notes_new ();
  double delta = 0.1;
  g_autoptr (LwVoice) moved =
    lw_voice_move (read->voices->pdata[0], (LwRange){ 0.5, 0.5 }, &delta, read->rate, 3);
  g_autoptr (LwVoice) tapped = lw_voice_tap (moved, 1.6, g_intern_string ("FV"), read->rate, 3);
  g_autoptr (LwDocument) edited = lw_document_with_voice (read, 0, tapped);
  g_autofree char *path = g_build_filename (lw_test_make_folder (), "line.lipwright", NULL);
  const LwFormat *format = lw_format_find_writer ("project", NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (LwSource) saved = NULL;
  g_autoptr (LwDocument) after = NULL;
  g_autoptr (LwVoice) unlocked = NULL;
  g_autofree char *description = NULL;

  g_assert_true (lw_export (&(LwExport){ edited, format, settings, path }, NULL, NULL, NULL, NULL));
  saved = lw_source_read (path, NULL, NULL, NULL);
  after = hear (saved->document, (LwRange){ 0, 3 }, notes);
  description = lw_test_describe (after);
  g_assert_cmpstr (description, ==, "0:rest 0.2:O 0.6:rest 1.1:MBP 1.4:E 1.6:FV 1.9:rest /3");
  lw_test_assert_matches (lw_notes_get (notes, 0)->text, "*edited or locked*");

  lw_ranges_add (ranges, (LwRange){ 0, 1 });
  unlocked = lw_voice_set_locked (after->voices->pdata[0], ranges, FALSE);
  g_assert_false (lw_ranges_contain (unlocked->locks, 0.3));
  g_assert_true (lw_ranges_contain (unlocked->locks, 1.7));
  g_assert_false (lw_ranges_contain (unlocked->doubts, 1.7));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/apply-speech/part", test_part);
  g_test_add_func ("/apply-speech/retyped-word", test_retyped_word_stays_in_its_phrase);
  g_test_add_func ("/apply-speech/unheard-word", test_unheard_word);
  g_test_add_func ("/apply-speech/locks", test_locks);
  g_test_add_func ("/apply-speech/wordless", test_wordless);

  return g_test_run ();
}
