#include "playback/lw-wsola.h"

#include "model/lw-ease.h"
#include "playback/lw-samples.h"

#define HOP_SECONDS 0.015

/* Either way, so that the search spans one period of a deep voice. */
#define REACH_SECONDS 0.007

/* Pitch shows well enough at this rate, and comparing fewer samples keeps the callback short. */
#define SEARCH_RATE 8000

typedef struct
{
  const LwSound *sound;
  gint64 model; /* the start of the piece to be matched */
  int length;
  int stride;
} Search;

static double
get_likeness (const Search *search, gint64 candidate)
{
  double product = 0;
  double energy = 1;

  for (int i = 0; i < search->length; i += search->stride)
    {
      double sample = lw_samples_get (search->sound, candidate + i);

      product += sample * lw_samples_get (search->sound, search->model + i);
      energy += sample * sample;
    }

  return product / sqrt (energy);
}

/* In a tie, as in silence, @centre wins. */
static gint64
find_likest (const Search *search, gint64 centre, int reach, int step)
{
  gint64 best = centre;
  double best_likeness = get_likeness (search, centre);

  for (gint64 candidate = centre - reach; candidate <= centre + reach; candidate += step)
    {
      double likeness = get_likeness (search, candidate);

      if (likeness > best_likeness)
        {
          best = candidate;
          best_likeness = likeness;
        }
    }

  return best;
}

static void
begin_hop (LwWsola *self, const LwSound *sound, const LwPlaybackRange *range, int hop)
{
  Search search = { sound, self->entering + hop, hop, MAX (sound->rate / SEARCH_RATE, 1) };
  gint64 wanted;
  gint64 rough;

  self->hop_start += hop;

  /* A piece is loudest one hop after it enters, so that is when it should be at the right position.
   */
  wanted = llround (lw_playback_range_get_position (range, self->hop_start + hop)) - hop;
  rough = find_likest (&search, wanted, (int) (REACH_SECONDS * sound->rate), search.stride);

  self->leaving = search.model;
  self->entering = find_likest (&search, rough, search.stride - 1, 1);
}

double
lw_wsola_read (LwWsola *self, const LwSound *sound, const LwPlaybackRange *range, double elapsed)
{
  int hop = MAX ((int) (HOP_SECONDS * sound->rate), 1);
  double offset;
  double share;

  if (!self->started)
    {
      gint64 position = llround (lw_playback_range_get_position (range, elapsed));

      *self = (LwWsola){ TRUE, elapsed, position, position };
    }

  while (elapsed >= self->hop_start + hop)
    begin_hop (self, sound, range, hop);

  offset = elapsed - self->hop_start;
  share = lw_ease (offset / hop);

  return share * lw_samples_interpolate (sound, (double) self->entering + offset)
         + (1 - share) * lw_samples_interpolate (sound, (double) self->leaving + offset);
}
