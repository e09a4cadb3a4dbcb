/* Alignment to frames that are made up, so that the right answer is known to the frame. */

#include "audio/speech/lw-aligner.h"
#include "lw-test.h"

#define N_WORDS 700
#define N_BOOK_WORDS 6000
#define PHONES_PER_WORD 4
#define FRAMES_PER_STATE 2
#define WRONG_STATE_COST (6 * LW_NAT)

/* The reader says these words in turn. Those past the text's last are not in it. */
typedef struct
{
  int first;
  int end;
} Passage;

typedef struct
{
  const char *name;
  Passage passages[4];
  int n_words; /* in the text, if not N_WORDS */
} ReadingCase;

static const ReadingCase reading_cases[] = {
  { "whole", { { 0, N_WORDS } } },
  { "one-word", { { 0, 1 } } },
  { "word-skipped", { { 0, 10 }, { 11, 30 } } },
  { "word-added", { { 0, 10 }, { 800, 801 }, { 10, 30 } } },
  { "words-replaced", { { 0, 10 }, { 800, 802 }, { 12, 30 } } },
  { "late-start", { { 400, 550 } } },
  { "page-skipped", { { 0, 130 }, { 530, N_WORDS } } },
  { "page-skipped-near-the-end", { { 0, 60 }, { 400, 420 } } },
  { "minute-added", { { 0, 50 }, { 800, 1050 }, { 50, 150 } } },
  { "chapters-skipped", { { 0, 300 }, { 2800, 3200 }, { 5500, 5900 } }, N_BOOK_WORDS },
};

/* Neighbouring phones differ, within a word and across two. None is AX, which has no one shape. */
static LwPhone
get_phone (int word, int place)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (word * PHONES_PER_WORD + place);

  return g_rand_int_range (rand, 2, LW_N_PHONES / PHONES_PER_WORD) * PHONES_PER_WORD + place;
}

static LwTranscript *
make_transcript (int n_words)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) dictionary = g_string_new (NULL);
  g_autofree char *path = g_build_filename (lw_test_make_folder (), "words.dict", NULL);

  for (int word = 0; word < n_words; word++)
    {
      g_string_append_printf (text, "w%d ", word);
      g_string_append_printf (dictionary, "\nw%d", word);
      for (int place = 0; place < PHONES_PER_WORD; place++)
        g_string_append_printf (dictionary, " %s",
                                lw_phone_get_shape (get_phone (word, place), LW_SILENCE));
    }

  g_assert_true (g_file_set_contents (path, dictionary->str, -1, NULL));
  return lw_transcript_new (text->str, "en", path, NULL, NULL, NULL);
}

static void
add_frames (GArray *frames, LwPhone phone, int state, int n_frames)
{
  for (int i = 0; i < n_frames; i++)
    {
      LwSpeechFrame frame = { frames->len, .phone = phone };

      memset (frame.costs, WRONG_STATE_COST, sizeof frame.costs);
      frame.costs[state] = 0;
      g_array_append_val (frames, frame);
    }
}

static void
say_word (int word, int n_words, GArray *frames, GArray *expected)
{
  for (int place = 0; place < PHONES_PER_WORD; place++)
    {

      LwTimedPhone timed = { frames->len, .phone = get_phone (word, place),
                             .word = word < n_words ? word : LW_NO_WORD };

      for (int third = 0; third < LW_STATES_PER_PHONE; third++)
        add_frames (frames, timed.phone, timed.phone * LW_STATES_PER_PHONE + third,
                    FRAMES_PER_STATE);
      timed.end = frames->len;
      g_array_append_val (expected, timed);
    }

  if (word % 7 == 0)
    add_frames (frames, LW_SILENCE, LW_SILENT_STATE, 30);
}

static void
test_reading (gconstpointer data)
{
  const ReadingCase *row = data;
  int n_words = MAX (row->n_words, N_WORDS);
  g_autoptr (LwTranscript) transcript = make_transcript (n_words);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (LwSpeechFrame));
  g_autoptr (GArray) expected = lw_timed_phones_new ();
  g_autoptr (GArray) phones = lw_timed_phones_new ();
  g_autoptr (GArray) words = NULL;
  LwAligner aligner;

  for (const Passage *passage = row->passages; passage->end > 0; passage++)
    for (int word = passage->first; word < passage->end; word++)
      say_word (word, n_words, frames, expected);

  words = lw_rough_alignment_find (transcript, frames, NULL);
  aligner = (LwAligner){ transcript, frames, words, phones };
  while (aligner.next_frame < frames->len)
    lw_aligner_advance (&aligner);

  g_assert_cmpuint (phones->len, ==, expected->len);
  for (guint i = 0; i < phones->len; i++)
    {
      const LwTimedPhone *found = lw_timed_phones_get (phones, i);
      const LwTimedPhone *wanted = lw_timed_phones_get (expected, i);

      g_assert_cmpint (found->word, ==, wanted->word);
      g_assert_cmpuint (found->phone, ==, wanted->phone);
      g_assert_cmpuint (found->start, ==, wanted->start);
      g_assert_cmpuint (found->end, ==, wanted->end);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/aligner", reading_cases, test_reading);

  return g_test_run ();
}
