#include "audio/speech/lw-rough-alignment.h"

#include <string.h>

/* Sequence alignment with affine gaps (Gotoh's algorithm). Rows are the recognised phones and
 * columns are the text's. A long take keeps only a band of columns, which follows the best score.
 * Where that stops rising, the rest of the text is searched for what is being said, and the table
 * is filled again with a band that jumps there.
 */

#define MIN_BAND 2048
#define MAX_CELLS_UNBANDED 32000000
#define MIN_PAUSE 15 /* frames */

/* The rows over which the place counts as lost, and by which it is sought. */
#define SEARCH_ROWS 200
#define MIN_SEARCH_ROWS 40
#define MAX_JUMPS 32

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

/* In these rows the band reaches to @column, and after them it goes on from there. */
typedef struct
{
  gsize first_row;
  gsize last_row;
  gsize column;
} Jump;

typedef struct
{
  gsize first; /* the columns of its band */
  gsize end;
  guint8 *steps;
  int peak_score;
} Row;

typedef struct
{
  const GArray *recognized;
  const GArray *written; /* and one more, for the last seam */
  Row *rows;             /* the first is before any recognised phone */
  Score *scores;         /* of the latest row, for every column */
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

/* Takes @scores on to @row, within @band. Returns the column with the best. */
static gsize
fill_row (const Table *self, gsize row, Row *band, Score *scores)
{
  const Written *written = &g_array_index (self->written, Written, 0);
  const Recognized *recognized =
    row > 0 ? &g_array_index (self->recognized, Recognized, row - 1) : NULL;
  gboolean is_pause = recognized == NULL || recognized->frames->phone == LW_SILENCE;
  gsize first = band->first, peak = first;
  int pair_scores[LW_N_PHONES], extra_scores[LW_N_PHONES];
  int diagonal = IMPOSSIBLE, skipping = IMPOSSIBLE;

  for (LwPhone other = 0; other < LW_N_PHONES; other++)
    {
      pair_scores[other] = is_pause ? IMPOSSIBLE / 2 : score_pair (recognized, other);
      extra_scores[other] = pair_scores[other] > 0 ? HELD_SCORE : SLIP_SCORE;
    }

  for (gsize column = first; column < band->end; column++)
    {
      Score *score = &scores[column];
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
      band->steps[column - first] = step;
      if (best > scores[peak].best)
        peak = column;
    }

  band->peak_score = scores[peak].best;
  return peak;
}

static void
table_free (Table *self)
{
  for (gsize row = 0; row <= self->recognized->len; row++)
    g_free (self->rows[row].steps);

  g_free (self->rows);
  g_free (self->scores);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Table, table_free)

/* A filled table, or %NULL if cancelled. The @jumps are in order. */
static Table *
table_new (const GArray *recognized,
           const GArray *written,
           const Jump *jumps,
           guint n_jumps,
           GCancellable *cancellable)
{
  gsize n_rows = recognized->len + 1, n_columns = written->len, peak = 0;
  gsize width = MIN (n_columns, MAX (MIN_BAND, MAX_CELLS_UNBANDED / n_rows));
  g_autoptr (Table) self = g_new (Table, 1);
  const Jump *jump = jumps;
  Row band = { 0 };

  *self = (Table){ recognized, written, g_new0 (Row, n_rows), g_new (Score, n_columns) };
  for (gsize column = 0; column < n_columns; column++)
    self->scores[column] = (Score){ column == 0 ? 0 : IMPOSSIBLE, IMPOSSIBLE };

  for (gsize row = 0; row < n_rows; row++)
    {
      gboolean is_jumping = jump < jumps + n_jumps && row >= jump->first_row;

      if (g_cancellable_is_cancelled (cancellable))
        return NULL;

      band.first = CLAMP (peak - MIN (peak, width / 3), band.first, n_columns - width);
      band.end = MAX (band.end, band.first + width);
      if (is_jumping)
        band.end = CLAMP (jump->column + SEARCH_ROWS, band.end, n_columns);

      band.steps = g_malloc (band.end - band.first);
      peak = fill_row (self, row, &band, self->scores);
      self->rows[row] = band;

      /* The skip has cost so much that the new place would not be the best for a long time. */
      if (is_jumping && row == jump->last_row)
        peak = (jump++)->column;
    }

  return g_steal_pointer (&self);
}

/* With the text past the band skipped. */
static int
get_final_score (const Table *self)
{
  gsize end = self->rows[self->recognized->len].end;

  return self->scores[end - 1].best + LONGER_GAP_SCORE * (int) (self->written->len - end);
}

/* The column at which the @n_rows up to @last_row fit the text, if that is past the band; or 0. */
static gsize
search (const Table *self, gsize last_row, gsize n_rows)
{
  Row band = { self->rows[last_row].first, self->written->len };
  g_autofree guint8 *steps = g_malloc (band.end - band.first);
  g_autofree Score *scores = g_new (Score, band.end);
  gsize peak = 0;

  band.steps = steps;
  for (gsize column = 0; column < band.end; column++)
    scores[column] = (Score){ 0, IMPOSSIBLE };
  for (gsize row = last_row - n_rows + 1; row <= last_row; row++)
    peak = fill_row (self, row, &band, scores);

  return band.peak_score > (int) n_rows && peak >= self->rows[last_row].end ? peak : 0;
}

/* Finds the first jump from @row on. Speech that is not in the text at all is searched ever more
 * seldom. */
static gboolean
find_jump (const Table *self, gsize row, Jump *jump, GCancellable *cancellable)
{
  gsize last_row = self->recognized->len, stride = SEARCH_ROWS;

  for (; row + MIN_SEARCH_ROWS <= last_row && self->rows[row].end < self->written->len
         && !g_cancellable_is_cancelled (cancellable);
       row += stride)
    {
      gsize end = MIN (row + SEARCH_ROWS, last_row);

      if (self->rows[end].peak_score > self->rows[row].peak_score)
        {
          stride = SEARCH_ROWS / 4;
          continue;
        }

      *jump = (Jump){ row - MIN (row, SEARCH_ROWS), end, search (self, end, end - row) };
      if (jump->column > 0)
        return TRUE;
      stride += stride / 2;
    }

  return FALSE;
}

/* Tries each jump, and keeps those that make the whole fit better. Returns %NULL if cancelled. */
static Table *
find_best_table (const GArray *recognized, const GArray *written, GCancellable *cancellable)
{
  Jump jumps[MAX_JUMPS] = { 0 };
  g_autoptr (Table) best = table_new (recognized, written, jumps, 0, cancellable);
  guint n_jumps = 0;
  gsize row = 0;

  for (guint i = 0;
       i < MAX_JUMPS && best != NULL && find_jump (best, row, &jumps[n_jumps], cancellable); i++)
    {
      g_autoptr (Table) other = table_new (recognized, written, jumps, n_jumps + 1, cancellable);

      row = jumps[n_jumps].last_row + 1;
      if (other != NULL && get_final_score (other) > get_final_score (best))
        {
          table_free (best);
          best = g_steal_pointer (&other);
          n_jumps++;
        }
    }

  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&best);
}

/* The traceback. It sets the frame of every word, and says which were heard. */
static void
trace (const Table *self, const GArray *frames, guint *places, gboolean *are_heard)
{
  gsize row = self->recognized->len, column = self->rows[row].end - 1;
  Step way = BY_PAIR;
  gboolean is_in_gap = FALSE;

  for (gsize i = column; i + 1 < self->written->len; i++)
    places[g_array_index (self->written, Written, i).word] = frames->len;

  while (row > 0)
    {
      Step step = self->rows[row].steps[column - self->rows[row].first];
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
  g_autoptr (GArray) recognized = list_recognized (frames);
  g_autoptr (GArray) written = list_written (transcript);
  g_autoptr (Table) table = find_best_table (recognized, written, cancellable);
  g_autofree guint *places = g_new0 (guint, transcript->words->len);
  g_autofree gboolean *are_heard = g_new0 (gboolean, transcript->words->len);

  if (table == NULL)
    return NULL;

  trace (table, frames, places, are_heard);
  return list_placed (places, are_heard, transcript->words->len);
}
