#include "audio/speech/lw-rough-alignment.h"

#include <string.h>

/* Sequence alignment with affine gaps (Gotoh's algorithm). Rows are the recognised phones and
 * columns are the text's. A long take keeps only a band of columns, which follows the best score.
 */

#define MIN_BAND 2048
#define MAX_CELLS_UNBANDED 32000000
#define MIN_PAUSE 15 /* frames */

/* The words at each end of a skipped passage that may have been said after all. */
#define SKIP_MARGIN 6

/* Many phones are misheard, so a passage must be plainly absent to be a gap. */
#define SAME_SCORE 20
#define UNLIKE_SCORE (-12)
#define SCORE_PER_NAT 8
#define SLIP_SCORE (-9)
#define HELD_SCORE 1 /* a drawn-out phone is heard as several like it */
#define GAP_SCORE (-60)
#define LONGER_GAP_SCORE (-2)
#define IMPOSSIBLE (G_MININT / 2)

typedef enum
{
  WITHIN_WORD,
  BETWEEN_WORDS,
  AT_PUNCTUATION,
} Seam;

static const int pause_scores[] = {
  [WITHIN_WORD] = -25, [BETWEEN_WORDS] = 0, [AT_PUNCTUATION] = 15
};

typedef struct
{
  const LwSpeechFrame *frames; /* of one phone, or of a pause */
  guint n_frames;
} Recognized;

typedef struct
{
  LwPhone phone;
  Seam seam; /* before it */
  guint word;

} Written;

/* How a cell was reached. */
typedef enum
{
  BY_PAIR,
  BY_RECOGNIZED,
  BY_WRITTEN,
  BY_ADDITION,
  BY_SKIP,
  STEP_MASK = 7,
  ADDITION_GOES_ON = 1 << 3,
  SKIP_GOES_ON = 1 << 4,
} Step;

typedef struct
{
  int best;
  int adding; /* the best that ends within an added passage */
} Score;

typedef struct
{
  GArray *recognized;
  GArray *written; /* and one more, for the last seam */
  gsize band;
  gsize *first_columns; /* of each row's band */
  guint8 *steps;
  Score *scores; /* of the latest row, for every column */
} Table;

static GArray *
list_recognized (const GArray *all)
{
  GArray *recognized = g_array_new (FALSE, FALSE, sizeof (Recognized));
  const LwSpeechFrame *frames = &g_array_index (all, LwSpeechFrame, 0);

  for (guint first = 0, end = 0; first < all->len; first = end)
    {
      while (end < all->len && frames[end].phone == frames[first].phone)
        end++;
      if (frames[first].phone != LW_SILENCE || end - first >= MIN_PAUSE || first == 0)
        g_array_append_vals (recognized, &(Recognized){ frames + first, end - first }, 1);
    }

  return recognized;
}

static GArray *
list_written (const LwTranscript *transcript)
{
  GArray *written = g_array_new (FALSE, FALSE, sizeof (Written));
  g_autoptr (GByteArray) phones = g_byte_array_new ();
  Seam seam = AT_PUNCTUATION;

  for (guint i = 0; i < transcript->words->len; i++)
    {
      const LwTranscriptWord *word = lw_transcript_get_word (transcript, i);

      lw_phones_append (g_byte_array_set_size (phones, 0), word->pronunciations[0]);
      for (guint j = 0; j < phones->len; j++)
        g_array_append_vals (written, &(Written){ phones->data[j], j == 0 ? seam : WITHIN_WORD, i },
                             1);
      seam =
        word->ends_line || strpbrk (word->text, ",;:") != NULL ? AT_PUNCTUATION : BETWEEN_WORDS;
    }

  return g_array_append_vals (written, &(Written){ .seam = AT_PUNCTUATION }, 1);
}

static int
score_pair (const Recognized *recognized, LwPhone phone)
{
  guint sum = 0;

  g_assert (recognized->n_frames > 0);
  for (guint i = 0; i < recognized->n_frames; i++)
    {
      const guint8 *costs = &recognized->frames[i].costs[(gsize) phone * LW_STATES_PER_PHONE];

      sum += MIN (costs[0], MIN (costs[1], costs[2]));
    }

  return MAX (SAME_SCORE - (int) (SCORE_PER_NAT * sum / (recognized->n_frames * LW_NAT)),
              UNLIKE_SCORE);
}

static inline void
consider (int *best, Step *step, int score, Step way)
{
  if (score > *best)
    {
      *best = score;
      *step = (*step & ~STEP_MASK) | way;
    }
}

/* Lengthens @gap, unless it is better opened anew after @before. Returns whether it went on. */
static inline gboolean
widen_gap (int *gap, int before, Seam seam)
{
  int opened = seam != WITHIN_WORD ? before + GAP_SCORE + pause_scores[seam] : IMPOSSIBLE;
  gboolean goes_on = *gap + LONGER_GAP_SCORE >= opened;

  *gap = goes_on ? *gap + LONGER_GAP_SCORE : opened;
  return goes_on;
}

/* Returns the column with the best score. Row 0 is before the first recognised phone. */
static gsize
fill_row (Table *self, gsize row)
{
  const Written *written = &g_array_index (self->written, Written, 0);
  const Recognized *recognized =
    row > 0 ? &g_array_index (self->recognized, Recognized, row - 1) : NULL;
  gboolean is_pause = recognized == NULL || recognized->frames->phone == LW_SILENCE;
  gsize first = self->first_columns[row], peak = first;
  int pair_scores[LW_N_PHONES], extra_scores[LW_N_PHONES];
  int diagonal = IMPOSSIBLE, skipping = IMPOSSIBLE;

  for (LwPhone other = 0; other < LW_N_PHONES; other++)
    {
      pair_scores[other] = is_pause ? IMPOSSIBLE / 2 : score_pair (recognized, other);
      extra_scores[other] = pair_scores[other] > 0 ? HELD_SCORE : SLIP_SCORE;
    }

  for (gsize column = first; column < first + self->band; column++)
    {
      Score *score = &self->scores[column];
      Seam seam = written[column].seam;
      int extra = column > 0 ? extra_scores[written[column - 1].phone] : SLIP_SCORE;
      int above = score->best, best = above + (is_pause ? pause_scores[seam] : extra);
      Step step = BY_RECOGNIZED;

      if (widen_gap (&score->adding, above, seam))
        step |= ADDITION_GOES_ON;
      if (column > first)
        {
          if (widen_gap (&skipping, score[-1].best, written[column - 1].seam))
            step |= SKIP_GOES_ON;
          consider (&best, &step, diagonal + pair_scores[written[column - 1].phone], BY_PAIR);
          consider (&best, &step, score[-1].best + SLIP_SCORE, BY_WRITTEN);
        }
      if (seam != WITHIN_WORD)
        {
          consider (&best, &step, score->adding, BY_ADDITION);
          consider (&best, &step, skipping, BY_SKIP);
        }

      diagonal = above;
      score->best = best;
      self->steps[row * self->band + column - first] = step;
      if (best > self->scores[peak].best)
        peak = column;
    }

  return peak;
}

static gboolean
fill (Table *self, GCancellable *cancellable)
{
  gsize n_rows = self->recognized->len + 1, n_columns = self->written->len, peak = 0;

  self->band = MIN (n_columns, MAX (MIN_BAND, MAX_CELLS_UNBANDED / n_rows));
  self->first_columns = g_new0 (gsize, n_rows);
  self->steps = g_malloc_n (n_rows, self->band);
  self->scores = g_new (Score, n_columns);
  for (gsize column = 0; column < n_columns; column++)
    self->scores[column] = (Score){ column == 0 ? 0 : IMPOSSIBLE, IMPOSSIBLE };

  for (gsize row = 0; row < n_rows; row++)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return FALSE;
      if (row > 0)
        self->first_columns[row] = CLAMP (peak - MIN (peak, self->band / 3),
                                          self->first_columns[row - 1], n_columns - self->band);
      peak = fill_row (self, row);
    }

  return TRUE;
}

/* The traceback. It sets the frame of every word, and says which were heard. */
static void
trace (const Table *self, const GArray *frames, guint *places, gboolean *are_heard)
{
  gsize row = self->recognized->len, column = self->first_columns[row] + self->band - 1;
  Step way = BY_PAIR;
  gboolean is_in_gap = FALSE;

  for (gsize i = column; i + 1 < self->written->len; i++)
    places[g_array_index (self->written, Written, i).word] = frames->len;

  while (row > 0)
    {
      Step step = self->steps[row * self->band + column - self->first_columns[row]];
      const Recognized *recognized = &g_array_index (self->recognized, Recognized, row - 1);

      if (!is_in_gap)
        way = step & STEP_MASK;
      is_in_gap = (way == BY_ADDITION && (step & ADDITION_GOES_ON) != 0)
                  || (way == BY_SKIP && (step & SKIP_GOES_ON) != 0);

      if (way != BY_ADDITION && way != BY_RECOGNIZED)
        {
          guint word = g_array_index (self->written, Written, --column).word;

          places[word] = recognized->frames - &g_array_index (frames, LwSpeechFrame, 0);
          are_heard[word] = way != BY_SKIP;
        }

      row -= way != BY_WRITTEN && way != BY_SKIP;
    }
}

static GArray *
list_placed (const guint *places, const gboolean *are_heard, guint n_words)
{
  GArray *placed = g_array_new (FALSE, FALSE, sizeof (LwPlacedWord));

  for (guint word = 0; word < n_words; word++)
    {
      gboolean is_kept = word < SKIP_MARGIN;

      for (guint i = word - MIN (word, SKIP_MARGIN);
           !is_kept && i < MIN (word + SKIP_MARGIN + 1, n_words); i++)
        is_kept = are_heard[i];
      if (is_kept)
        g_array_append_vals (placed, &(LwPlacedWord){ word, places[word] }, 1);
    }

  return placed;
}

GArray *
lw_rough_alignment_find (const LwTranscript *transcript,
                         const GArray *frames,
                         GCancellable *cancellable)
{
  Table table = { list_recognized (frames), list_written (transcript) };
  g_autofree guint *places = g_new0 (guint, transcript->words->len);
  g_autofree gboolean *are_heard = g_new0 (gboolean, transcript->words->len);
  gboolean is_filled = fill (&table, cancellable);

  if (is_filled)
    trace (&table, frames, places, are_heard);

  g_array_unref (table.recognized);
  g_array_unref (table.written);
  g_free (table.first_columns);
  g_free (table.steps);
  g_free (table.scores);

  return is_filled ? list_placed (places, are_heard, transcript->words->len) : NULL;
}
