#include "bake/curves/lw-reduce.h"

#include <math.h>

/* Half of the last written decimal, and a little for single precision. */
#define VALUE_ROUNDING 0.000051

/* Always taking the farthest key can lead to a poor next one, so a few are followed at once. */
#define N_PATHS 3

double
lw_time_round (double time, LwTimePrecision precision)
{
  return precision == LW_TIMES_FLOAT ? (float) (rint (time * 1e6) / 1e6) : rint (time * 1e4) / 1e4;
}

typedef struct
{
  const LwChannel *channel;
  double tolerance;
  double *written;   /* each key's time as the file will have it */
  guint32 *previous; /* for each key reached, the key that it was reached from */
} Search;

/* The farthest keys that one more segment reaches, farthest first. */
typedef struct
{
  gsize keys[N_PATHS];
  gsize from[N_PATHS];
  guint length;
} Frontier;

static void
frontier_offer (Frontier *self, gsize key, gsize from)
{
  guint place = 0;

  while (place < self->length && self->keys[place] > key)
    place++;
  if (place == N_PATHS || (place < self->length && self->keys[place] == key))
    return;

  self->length = MIN (self->length + 1, N_PATHS);
  for (guint i = self->length - 1; i > place; i--)
    {
      self->keys[i] = self->keys[i - 1];
      self->from[i] = self->from[i - 1];
    }
  self->keys[place] = key;
  self->from[place] = from;
}

/* Each key passed narrows the slopes that a line from @from may take. A key can end the segment
 * if its own slope is among them, and the search stops when none is left. */
static void
extend (const Search *self, gsize from, gsize reached, Frontier *next)
{
  const LwChannel *channel = self->channel;
  double origin = self->written[from];
  double lowest = -INFINITY;
  double highest = INFINITY;
  gsize ends[N_PATHS + 1] = { 0 }; /* a ring of the last possible ends, and one on trial */
  gsize n_ends = 0;

  for (gsize key = from + 1; key < channel->n_keys && lowest <= highest; key++)
    {
      double rise = (double) channel->values[key] - channel->values[from];
      double run = MAX (self->written[key] - origin, 1e-9);
      double per_second = 1 / MAX (channel->times[key] - origin, 1e-9);

      /* Noise makes this a coin toss, so it is counted rather than branched on. */
      ends[n_ends % G_N_ELEMENTS (ends)] = key;
      n_ends += (key > reached) & (rise >= lowest * run) & (rise <= highest * run);

      lowest = MAX (lowest, (rise - self->tolerance) * per_second);
      highest = MIN (highest, (rise + self->tolerance) * per_second);
    }

  for (gsize back = 1; back <= MIN (n_ends, N_PATHS); back++)
    frontier_offer (next, ends[(n_ends - back) % G_N_ELEMENTS (ends)], from);
}

static void
search (Search *self)
{
  Frontier frontier = { .length = 1 };

  while (frontier.keys[0] + 1 < self->channel->n_keys)
    {
      Frontier next = { 0 };

      for (guint i = 0; i < frontier.length; i++)
        extend (self, frontier.keys[i], frontier.keys[0], &next);
      for (guint i = 0; i < next.length; i++)
        self->previous[next.keys[i]] = next.from[i];
      frontier = next;
    }
}

static double
measure_segment (const Search *self, gsize from, gsize to)
{
  const LwChannel *channel = self->channel;
  double slope = (channel->values[to] - channel->values[from])
                 / MAX (self->written[to] - self->written[from], 1e-9);
  double worst = 0;

  for (gsize key = from + 1; key < to; key++)
    {
      double miss =
        fabs (channel->values[from] + slope * (channel->times[key] - self->written[from])
              - channel->values[key]);

      worst = MAX (worst, miss);
    }

  return worst;
}

LwChannel *
lw_reduce (const LwChannel *channel, double epsilon, LwTimePrecision precision, double *worst)
{
  g_autofree double *written = g_new0 (double, channel->n_keys);
  g_autofree guint32 *previous = g_new0 (guint32, channel->n_keys);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_auto (LwKeyBuffer) keys = { 0 };
  Search self = { channel, MAX (epsilon - VALUE_ROUNDING, 1e-7), written, previous };

  for (gsize i = 0; i < channel->n_keys; i++)
    written[i] = lw_time_round (channel->times[i], precision);
  search (&self);

  for (gsize key = channel->n_keys - 1; key > 0; key = previous[key])
    {
      double miss = measure_segment (&self, previous[key], key);

      *worst = MAX (*worst, miss);
      g_array_append_val (path, key);
    }

  lw_key_buffer_add (&keys, channel->times[0], channel->values[0]);
  for (guint i = path->len; i-- > 0;)
    {
      gsize key = g_array_index (path, gsize, i);

      lw_key_buffer_add (&keys, channel->times[key], channel->values[key]);
    }

  return lw_key_buffer_finish (&keys, channel->name, channel->kind, LW_KEYS_LINEAR);
}
