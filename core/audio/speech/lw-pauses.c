#include "audio/speech/lw-pauses.h"

#include "model/lw-time.h"

#include <math.h>

/* Lengths are in blocks of loudness, which are hundredths of a second. */
#define MIN_PAUSE 20
#define LONG_PAUSE 200 /* always parts two stretches */
#define MARGIN 25
#define MIN_SOUND 5
#define USUAL_LENGTH 800 /* a voice's mean spectrum takes some seconds to measure */
#define MAX_LENGTH 1200
#define DIP_LENGTH 8

#define INAUDIBLE 0.0002
#define FAINT 0.02 /* beside the loud speech, as another actor's voice in this microphone is */

/* Only what is far below the voice is left out. The phone model tells speech from the rest. */
static double
find_threshold (const float *loudness, LwFrameRun all)
{
  gsize n = all.end - all.first;
  g_autofree double *sorted = g_new (double, n);

  for (gsize i = 0; i < n; i++)
    sorted[i] = loudness[all.first + i];
  qsort (sorted, n, sizeof *sorted, lw_compare_doubles);

  return MAX (FAINT * sorted[n - 1 - n / 200], INAUDIBLE);
}

static GArray *
find_runs (const float *loudness, LwFrameRun all)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (LwFrameRun));
  double threshold = find_threshold (loudness, all);

  for (gint64 i = all.first; i < all.end; i++)
    if (loudness[i] > threshold)
      {
        LwFrameRun run = { i, i + 1 };

        for (; i < MIN (run.end + MIN_PAUSE, all.end); i++)
          if (loudness[i] > threshold)
            run.end = i + 1;
        i--;

        if (run.end - run.first >= MIN_SOUND)
          g_array_append_val (runs, run);
      }

  return runs;
}

/* The middle of the quietest moment that leaves a fair stretch on both sides. */
static gint64
find_dip (const float *loudness, LwFrameRun run)
{
  gint64 last = MIN (run.first + MAX_LENGTH, run.end - MAX_LENGTH / 4), best = last;
  double least = INFINITY;

  for (gint64 i = run.first + MAX_LENGTH / 3; i < last; i++)
    {
      double sum = 0;

      for (int j = -DIP_LENGTH; j < DIP_LENGTH; j++)
        sum += loudness[i + j];
      if (sum < least)
        {
          least = sum;
          best = i;
        }
    }

  return best;
}

static void
add_run (GArray *stretches, const float *loudness, LwFrameRun run)
{
  if (stretches->len > 0)
    {
      LwFrameRun *last = &g_array_index (stretches, LwFrameRun, stretches->len - 1);

      if (run.first - last->end < LONG_PAUSE && run.end - last->first <= USUAL_LENGTH)
        {
          last->end = run.end;
          return;
        }
    }

  while (run.end - run.first > MAX_LENGTH)
    {
      LwFrameRun head = { run.first, find_dip (loudness, run) };

      g_array_append_val (stretches, head);
      run.first = head.end;
    }

  g_array_append_val (stretches, run);
}

GArray *
lw_split_at_pauses (const LwSound *recording, LwFrameRun all)
{
  GArray *padded = g_array_new (FALSE, FALSE, sizeof (LwFrameRun));
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (LwFrameRun));
  g_autoptr (GArray) runs = NULL;

  all = (LwFrameRun){ MAX (all.first, 0), MIN (all.end, (gint64) recording->n_loudness) };
  if (all.end <= all.first)
    return padded;

  runs = find_runs (recording->loudness, all);
  for (guint i = 0; i < runs->len; i++)
    add_run (stretches, recording->loudness, g_array_index (runs, LwFrameRun, i));

  for (guint i = 0; i < stretches->len; i++)
    {
      const LwFrameRun *run = &g_array_index (stretches, LwFrameRun, i);
      gint64 earliest = i > 0 ? (run[-1].end + run->first) / 2 : all.first;
      gint64 latest = i + 1 < stretches->len ? (run->end + run[1].first) / 2 : all.end;

      g_array_append_vals (
        padded,
        &(LwFrameRun){ MAX (run->first - MARGIN, earliest), MIN (run->end + MARGIN, latest) }, 1);
    }

  return padded;
}
