#include "bake/mouth/lw-coarticulate.h"

#include <math.h>

#define BLOCK_FRAMES 2048
#define LEAST_WEIGHT 0.0001
#define CLOSURE_WEIGHT 0.9

/* A segment is left out of a frame once it is this small beside the weakest that any frame has. */
#define NEGLIGIBLE 1e-6

/* A segment's dominance peaks at its centre, and decays exponentially on each side. */
typedef struct
{
  LwViseme viseme;
  double centre;
  double strength;
  double rise; /* the decay a second before the centre */
  double fall; /* and from it on */
  LwRange reach;
  double earliest; /* that this segment or any later one reaches */
} Dominance;

static Dominance
describe (const LwSegment *segment)
{
  static const double lead_in[LW_N_ARTICULATORS] = { 0.40, 0.40, 0.30, 0.15 };
  static const double lead_out[LW_N_ARTICULATORS] = { 0.45, 0.45, 0.30, 0.15 };
  LwArticulator articulator = lw_viseme_get_articulator (segment->viseme);
  double decay =
    (segment->is_vowel ? 6 : 11) * sqrt (0.09 / MAX (segment->end - segment->start, 0.001));

  return (Dominance){
    segment->viseme,
    (segment->start + segment->end) / 2,
    segment->is_vowel ? 1 : 0.85,
    decay * lead_in[LW_ARTICULATOR_NONE] / lead_in[articulator],
    decay * lead_out[LW_ARTICULATOR_NONE] / lead_out[articulator],
  };
}

/* Each frame lies in some segment, whose dominance at its own edges bounds the frame's total from
 * below. That gives every segment a finite reach, and the blend a cost linear in the clip. */
static Dominance *
describe_all (const GArray *segments)
{
  Dominance *all = g_new (Dominance, segments->len);
  double earliest = INFINITY;
  double depth = 0;

  for (guint i = 0; i < segments->len; i++)
    {
      const LwSegment *segment = &g_array_index (segments, LwSegment, i);

      all[i] = describe (segment);
      depth = MAX (depth, MAX (all[i].rise, all[i].fall) * (segment->end - all[i].centre));
    }

  depth -= log (NEGLIGIBLE);
  for (guint i = segments->len; i-- > 0;)
    {
      all[i].reach =
        (LwRange){ all[i].centre - depth / all[i].rise, all[i].centre + depth / all[i].fall };
      all[i].earliest = earliest = MIN (earliest, all[i].reach.start);
    }

  return all;
}

typedef struct
{
  LwGrid grid;
  gint64 first;
  gint64 last;
  double sums[LW_N_VISEMES][BLOCK_FRAMES];
} Block;

/* From the centre outwards, each frame is the one before times a constant. */
static void
add_dominance (Block *block, const Dominance *d)
{
  gint64 middle = lw_grid_get_frame (block->grid, d->centre, LW_ROUND_UP);
  gint64 first = MAX (block->first, lw_grid_get_frame (block->grid, d->reach.start, LW_ROUND_UP));
  gint64 last = MIN (block->last, lw_grid_get_frame (block->grid, d->reach.end, LW_ROUND_DOWN));
  double step = lw_rate_get_time (block->grid.rate, 1);
  double *sums = block->sums[d->viseme];
  gint64 frame = MIN (middle - 1, last);
  double value = d->strength * exp (-d->rise * (d->centre - lw_grid_get_time (block->grid, frame)));

  for (double ratio = exp (-d->rise * step); frame >= first; frame--, value *= ratio)
    sums[frame - block->first] += value;

  frame = MAX (middle, first);
  value = d->strength * exp (-d->fall * (lw_grid_get_time (block->grid, frame) - d->centre));
  for (double ratio = exp (-d->fall * step); frame <= last; frame++, value *= ratio)
    sums[frame - block->first] += value;
}

static void
normalize (const Block *block, LwVisemeFrames *frames)
{
  for (gint64 i = 0; i <= block->last - block->first; i++)
    {
      double total = G_MINDOUBLE;

      for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
        total += block->sums[viseme][i];

      for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
        if (block->sums[viseme][i] >= LEAST_WEIGHT * total)
          lw_viseme_frames_ensure (frames, viseme)[block->first - frames->first + i] =
            block->sums[viseme][i] / total;
    }
}

void
lw_coarticulate (LwVisemeFrames *frames, const GArray *segments)
{
  g_autofree Dominance *all = describe_all (segments);
  g_autofree Block *block = g_new (Block, 1);
  guint n_past = 0;

  for (gsize done = 0; done < frames->n_frames; done += BLOCK_FRAMES)
    {
      gsize last = MIN (done + BLOCK_FRAMES, frames->n_frames) - 1;

      memset (block, 0, sizeof *block);
      block->grid = frames->grid;
      block->first = frames->first + done;
      block->last = frames->first + last;

      while (n_past < segments->len && all[n_past].reach.end < frames->times[done])
        n_past++;
      for (guint i = n_past; i < segments->len && all[i].earliest <= frames->times[last]; i++)
        if (all[i].reach.start <= frames->times[last] && all[i].reach.end >= frames->times[done])
          add_dominance (block, &all[i]);
      normalize (block, frames);
    }
}

static void
seal_frame (LwVisemeFrames *frames, gsize frame, LwViseme viseme)
{
  double others = 0, factor;

  if (lw_viseme_frames_ensure (frames, viseme)[frame] >= CLOSURE_WEIGHT)
    return;

  for (LwViseme other = 0; other < LW_N_VISEMES; other++)
    if (other != viseme && frames->of[other] != NULL)
      others += frames->of[other][frame];

  factor = others > 0 ? (1 - CLOSURE_WEIGHT) / others : 0;
  for (LwViseme other = 0; other < LW_N_VISEMES; other++)
    if (frames->of[other] != NULL)
      frames->of[other][frame] *= factor;
  frames->of[viseme][frame] = CLOSURE_WEIGHT;
}

static void
seal (LwVisemeFrames *frames, const LwSegment *segment)
{
  double centre = (segment->start + segment->end) / 2;
  double radius = MAX (MAX (segment->end - segment->start, 0.001) / 4, 1.0 / 120);
  gint64 nearest =
    lw_grid_get_frame (frames->grid, centre - 1e-7, LW_ROUND_NEAREST) - frames->first;
  LwKeySpan span = lw_viseme_frames_find (frames, (LwRange){ centre - radius, centre + radius });

  /* The nearest frame is within the radius whenever any is. */
  for (gsize frame = span.first; frame < span.end; frame++)
    if (fabs (frames->times[frame] - centre) <= radius || (gint64) frame == nearest)
      seal_frame (frames, frame, segment->viseme);
}

void
lw_seal_closures (LwVisemeFrames *frames, const GArray *segments, LwModel model)
{
  for (guint i = 0; i < segments->len; i++)
    {
      const LwSegment *segment = &g_array_index (segments, LwSegment, i);

      if (segment->viseme == LW_VISEME_PP || segment->viseme == LW_VISEME_FF)
        seal (frames, segment);

      /* Where the two want the same frame, closed lips matter more. */
      if (model == LW_MODEL_NATURAL && segment->viseme == LW_VISEME_FF && i > 0
          && segment[-1].viseme == LW_VISEME_PP)
        seal (frames, segment - 1);
    }
}
