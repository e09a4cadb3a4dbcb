#include "audio/speech/lw-pauses.h"

#include <math.h>

/* Lengths are in blocks of loudness, which are hundredths of a second. */
#define MIN_PAUSE 20
#define LONG_PAUSE 80 /* always parts two stretches */
#define MARGIN 25
#define MIN_SOUND 5
#define USUAL_LENGTH 800 /* a recogniser needs some seconds to get used to a voice */
#define MAX_LENGTH 1200
#define DIP_LENGTH 8

#define INAUDIBLE 0.0002

typedef struct
{
  gint64 first;
  gint64 end;
} Run;

/* Above the room's noise, and well below the voice. */
static double
find_threshold (const float *loudness, Run all)
{
  gsize n = all.end - all.first;
  g_autofree double *sorted = g_new (double, n);
  double noise, voice;

  for (gsize i = 0; i < n; i++)
    sorted[i] = loudness[all.first + i];
  qsort (sorted, n, sizeof *sorted, lw_compare_doubles);

  noise = sorted[n / 20];
  voice = sorted[n - 1 - n / 200];

  return MAX (CLAMP (2.5 * noise, voice / 60, voice / 5), INAUDIBLE);
}

static GArray *
find_runs (const float *loudness, Run all)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));
  double threshold = find_threshold (loudness, all);

  for (gint64 i = all.first; i < all.end; i++)
    if (loudness[i] > threshold)
      {
        Run run = { i, i + 1 };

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
find_dip (const float *loudness, Run run)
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
add_run (GArray *stretches, const float *loudness, Run run)
{
  if (stretches->len > 0)
    {
      Run *last = &g_array_index (stretches, Run, stretches->len - 1);

      if (run.first - last->end < LONG_PAUSE && run.end - last->first <= USUAL_LENGTH)
        {
          last->end = run.end;
          return;
        }
    }

  while (run.end - run.first > MAX_LENGTH)
    {
      Run head = { run.first, find_dip (loudness, run) };

      g_array_append_val (stretches, head);
      run.first = head.end;
    }

  g_array_append_val (stretches, run);
}

GArray *
lw_split_at_pauses (const LwSound *sound, LwRange range)
{
  const LwSound *recording = sound->owner != NULL ? sound->owner : sound;
  double offset = (double) sound->lead / sound->rate, n_blocks = recording->n_loudness;
  Run all = {
    CLAMP (ceil ((range.start - offset) * LW_SOUND_LOUDNESS_RATE - 1e-6), 0, n_blocks),
    CLAMP (floor ((range.end - offset) * LW_SOUND_LOUDNESS_RATE + 1e-6), 0, n_blocks),
  };
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (LwRange));
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Run));
  g_autoptr (GArray) runs = NULL;

  if (all.end <= all.first)
    return ranges;

  runs = find_runs (recording->loudness, all);
  for (guint i = 0; i < runs->len; i++)
    add_run (stretches, recording->loudness, g_array_index (runs, Run, i));

  for (guint i = 0; i < stretches->len; i++)
    {
      const Run *run = &g_array_index (stretches, Run, i);
      gint64 earliest = i > 0 ? (run[-1].end + run->first) / 2 : all.first;
      gint64 latest = i + 1 < stretches->len ? (run->end + run[1].first) / 2 : all.end;
      LwRange padded = {
        offset + (double) MAX (run->first - MARGIN, earliest) / LW_SOUND_LOUDNESS_RATE,
        offset + (double) MIN (run->end + MARGIN, latest) / LW_SOUND_LOUDNESS_RATE,
      };

      g_array_append_val (ranges, padded);
    }

  return ranges;
}
