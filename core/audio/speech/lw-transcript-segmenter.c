#include "audio/speech/lw-transcript-segmenter.h"

#include <string.h>

/* Sequence alignment with affine gaps (Gotoh's algorithm). Rows are the recognised phones and
 * columns are the text's. A long take keeps only a band of columns, which follows the best score.
 */

#define MIN_BAND 1024
#define MAX_CELLS_UNBANDED 32000000
#define MIN_PAUSE 0.15

/* A sketch gets half of its phones wrong, so a passage must be plainly absent to be a gap. */
#define SAME_SCORE 20
#define UNLIKE_SCORE (-12)
#define SLIP_SCORE (-9)
#define HELD_SCORE 1 /* a drawn-out phone is sketched as several like it */
#define GAP_SCORE (-60)
#define LONGER_GAP_SCORE (-2)
#define IMPOSSIBLE (G_MININT / 2)

#define PAUSE LW_N_PHONES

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
  LwPhone phone; /* or PAUSE, with which every stretch begins */
  guint stretch;
} Recognized;

typedef struct
{
  LwPhone phone;
  Seam seam; /* before it */
  guint word;
  gboolean is_middle; /* the word goes where this phone does */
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

/* A word, or else one sound of an added passage. */
typedef struct
{
  guint stretch;
  int word;
  LwPhone phone;
} Placement;

static GArray *
list_recognized (const GPtrArray *sketches)
{
  GArray *recognized = g_array_new (FALSE, FALSE, sizeof (Recognized));

  for (guint stretch = 0; stretch < sketches->len; stretch++)
    {
      const GArray *sketch = sketches->pdata[stretch];

      for (guint i = 0; i < sketch->len; i++)
        {
          const LwTimedPhone *timed = lw_timed_phones_get (sketch, i);

          if (i == 0 || timed->range.start - timed[-1].range.end >= MIN_PAUSE)
            g_array_append_vals (recognized, &(Recognized){ PAUSE, stretch }, 1);
          g_array_append_vals (recognized, &(Recognized){ timed->phone, stretch }, 1);
        }
    }

  return recognized;
}

static GArray *
list_written (const LwTranscript *transcript)
{
  GArray *written = g_array_new (FALSE, FALSE, sizeof (Written));
  g_autoptr (GByteArray) phones = g_byte_array_new ();

  for (guint i = 0; i < transcript->lines->len; i++)
    {
      const LwTranscriptLine *line = lw_transcript_get_line (transcript, i);
      Seam seam = AT_PUNCTUATION;

      for (guint index = line->first_word; index < line->first_word + line->n_words; index++)
        {
          const LwTranscriptWord *word = lw_transcript_get_word (transcript, index);

          lw_phones_append (g_byte_array_set_size (phones, 0), word->pronunciations[0]);
          for (guint j = 0; j < phones->len; j++)
            g_array_append_vals (written,
                                 &(Written){ phones->data[j], j == 0 ? seam : WITHIN_WORD, index,
                                             j == phones->len / 2 },
                                 1);
          seam = strpbrk (word->text, ",;:") != NULL ? AT_PUNCTUATION : BETWEEN_WORDS;
        }
    }

  return g_array_append_vals (written, &(Written){ .seam = AT_PUNCTUATION }, 1);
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
  LwPhone phone = row > 0 ? g_array_index (self->recognized, Recognized, row - 1).phone : PAUSE;
  gsize first = self->first_columns[row], peak = first;
  int pair_scores[LW_N_PHONES], extra_scores[LW_N_PHONES];
  int diagonal = IMPOSSIBLE, skipping = IMPOSSIBLE;

  for (LwPhone other = 0; other < LW_N_PHONES; other++)
    {
      double likeness = phone != PAUSE ? lw_phone_get_likeness (phone, other) : 0;

      pair_scores[other] = phone != PAUSE
                             ? UNLIKE_SCORE + (int) ((SAME_SCORE - UNLIKE_SCORE) * likeness)
                             : IMPOSSIBLE / 2;
      extra_scores[other] = SLIP_SCORE + (int) ((HELD_SCORE - SLIP_SCORE) * likeness);
    }

  for (gsize column = first; column < first + self->band; column++)
    {
      Score *score = &self->scores[column];
      Seam seam = written[column].seam;
      int extra = column > 0 ? extra_scores[written[column - 1].phone] : SLIP_SCORE;
      int above = score->best, best = above + (phone == PAUSE ? pause_scores[seam] : extra);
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

/* The traceback. Returns the placements, the last one first. */
static GArray *
trace (const Table *self)
{
  GArray *placements = g_array_new (FALSE, FALSE, sizeof (Placement));
  gsize row = self->recognized->len, column = self->first_columns[row] + self->band - 1;
  Step way = BY_PAIR;
  gboolean is_in_gap = FALSE;

  while (row > 0)
    {
      Step step = self->steps[row * self->band + column - self->first_columns[row]];
      const Recognized *recognized = &g_array_index (self->recognized, Recognized, row - 1);

      if (!is_in_gap)
        way = step & STEP_MASK;
      is_in_gap = (way == BY_ADDITION && (step & ADDITION_GOES_ON) != 0)
                  || (way == BY_SKIP && (step & SKIP_GOES_ON) != 0);

      if (way == BY_ADDITION)
        g_array_append_vals (placements, &(Placement){ recognized->stretch, -1, recognized->phone },
                             1);
      else if (way != BY_RECOGNIZED)
        {
          const Written *written = &g_array_index (self->written, Written, --column);

          if (way != BY_SKIP && written->is_middle)
            g_array_append_vals (placements, &(Placement){ recognized->stretch, written->word }, 1);
        }

      row -= way != BY_WRITTEN && way != BY_SKIP;
    }

  return placements;
}

static void
flush_addition (GArray *candidates, GString *phones)
{
  if (phones->len > 0)
    lw_candidates_add (candidates, NULL, phones->str + 1);
  g_string_truncate (phones, 0);
}

static GPtrArray *
group_by_stretch (const GArray *placements, const LwTranscript *transcript, guint n_stretches)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GString) added = g_string_new (NULL);
  guint left = placements->len, line = 0;

  for (guint stretch = 0; stretch < n_stretches; stretch++)
    {
      GArray *candidates = lw_candidates_new ();

      for (; left > 0 && g_array_index (placements, Placement, left - 1).stretch == stretch; left--)
        {
          const Placement *placement = &g_array_index (placements, Placement, left - 1);
          const LwTranscriptWord *word;

          if (placement->word < 0 && placement->phone != PAUSE)
            g_string_append_printf (added, " %s", lw_phone_get_name (placement->phone));
          else
            flush_addition (candidates, added);
          if (placement->word < 0)
            continue;

          while (line + 1 < transcript->lines->len
                 && lw_transcript_get_line (transcript, line + 1)->first_word
                      <= (guint) placement->word)
            line++;
          word = lw_transcript_get_word (transcript, placement->word);
          g_array_append_vals (
            candidates,
            &(LwCandidate){ g_strdup (word->text), g_strdupv (word->pronunciations), line }, 1);
        }

      flush_addition (candidates, added);
      g_ptr_array_add (groups, candidates);
    }

  return groups;
}

GPtrArray *
lw_transcript_segment (const LwTranscript *transcript,
                       const GPtrArray *sketches,
                       GCancellable *cancellable)
{
  Table table = { list_recognized (sketches), list_written (transcript) };
  g_autoptr (GArray) placements = fill (&table, cancellable) ? trace (&table) : NULL;

  g_array_unref (table.recognized);
  g_array_unref (table.written);
  g_free (table.first_columns);
  g_free (table.steps);
  g_free (table.scores);

  return placements != NULL ? group_by_stretch (placements, transcript, sketches->len) : NULL;
}
