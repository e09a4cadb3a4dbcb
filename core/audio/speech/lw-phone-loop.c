#include "audio/speech/lw-phone-loop.h"

#include "model/lw-vocabulary.h"

#include <math.h>

/* The forward-backward algorithm over a loop of all phones gives the chance of each in each frame.
 * A Viterbi search then picks phones for the chance of their visemes, so that doubt between two
 * that look alike costs nothing. */

#define N_UNITS (LW_N_PHONES + 1) /* with silence */
#define LAST_THIRD (LW_STATES_PER_PHONE - 1)

/* Neighbouring frames say much the same, so each counts for less than it claims. */
#define ACOUSTIC_WEIGHT 0.6
#define BIGRAM_WEIGHT 0.7
#define PHONE_BONUS 2 /* lest short ones be passed over */

/* In frames that are sure to be right. */
#define SWITCH_COST 0.3f
#define PHONE_WEIGHT 0.2f /* beside 1 for the viseme */

#define MIN_PHONE 3
#define MIN_PAUSE 8

/* Music and effects give bursts of phones that are barely likelier than silence. A burst is parted
 * from other speech by this many frames, and silence must cost this much a frame within it. */
#define BURST_GAP 30
#define MIN_SILENCE_COST (5 * LW_NAT / 2)

typedef struct
{
  float likelihoods[G_MAXUINT8 + 1]; /* by cost */
  float follows[N_UNITS][N_UNITS];   /* the chance that the second follows the first */
  float precedes[N_UNITS][N_UNITS];  /* the same, transposed */
  LwViseme visemes[N_UNITS];
} Loop;

/* A value for each third of each unit. All the thirds of silence sound alike. */
typedef struct
{
  float of[LW_STATES_PER_PHONE][N_UNITS];
} Thirds;

typedef struct
{
  float of_phone[N_UNITS];
  float of_viseme[LW_N_VISEMES];
} Chances;

static gpointer
make_loop (gpointer unused)
{
  static Loop loop;

  for (int cost = 0; cost <= G_MAXUINT8; cost++)
    loop.likelihoods[cost] = exp (-ACOUSTIC_WEIGHT * cost / LW_NAT);

  for (LwPhone a = 0; a < N_UNITS; a++)
    {
      loop.visemes[a] = lw_vocabulary_get_viseme (
        LW_VOCABULARY_CMU39, lw_phone_get_shape (a, LW_SILENCE), LW_MODEL_NATURAL);
      for (LwPhone b = 0; b < N_UNITS; b++)
        loop.follows[a][b] = loop.precedes[b][a] =
          PHONE_BONUS * exp (-BIGRAM_WEIGHT * lw_phone_model_get_bigram (a, b));
    }

  return &loop;
}

/* Multiplies @values by how well each state fits @frame, and scales them so as not to underflow. */
static void
observe (const Loop *loop, const LwSpeechFrame *frame, Thirds *values)
{
  float sum = 0;

  for (int third = 0; third < LW_STATES_PER_PHONE; third++)
    for (int unit = 0; unit < N_UNITS; unit++)
      {
        int state = MIN (unit * LW_STATES_PER_PHONE + third, LW_SILENT_STATE);

        sum += values->of[third][unit] *= loop->likelihoods[frame->costs[state]];
      }

  for (int third = 0; third < LW_STATES_PER_PHONE; third++)
    for (int unit = 0; unit < N_UNITS; unit++)
      values->of[third][unit] = values->of[third][unit] / sum + 1e-12f;
}

/* Lets each state last or pass to the next, a frame forwards in time (@direction 1) or back (-1).
 */
static Thirds
advance (const Loop *loop, const Thirds *old, int direction)
{
  const float (*arcs)[N_UNITS] = direction > 0 ? loop->follows : loop->precedes;
  int entry = direction > 0 ? 0 : LAST_THIRD, exit = LAST_THIRD - entry;
  Thirds new = *old;

  for (int from = 0; from < N_UNITS; from++)
    for (int to = 0; to < N_UNITS; to++)
      new.of[entry][to] += old->of[exit][from] * arcs[from][to];

  for (int third = entry; third != exit; third += direction)
    for (int unit = 0; unit < N_UNITS; unit++)
      new.of[third + direction][unit] += old->of[third][unit];

  return new;
}

static Chances
combine (const Loop *loop, const Thirds *forward, const Thirds *backward)
{
  Chances chances = { 0 };
  float sum = 0;

  for (int third = 0; third < LW_STATES_PER_PHONE; third++)
    for (int unit = 0; unit < N_UNITS; unit++)
      chances.of_phone[unit] += forward->of[third][unit] * backward->of[third][unit];

  for (int unit = 0; unit < N_UNITS; unit++)
    sum += chances.of_phone[unit];
  for (int unit = 0; unit < N_UNITS; unit++)
    chances.of_viseme[loop->visemes[unit]] += chances.of_phone[unit] /= sum;

  return chances;
}

static Chances *
find_chances (const Loop *loop, const LwSpeechFrame *frames, gsize n_frames)
{
  g_autofree Thirds *forward = g_new (Thirds, n_frames);
  Chances *chances = g_new (Chances, n_frames);
  Thirds anywhere, backward;

  for (int third = 0; third < LW_STATES_PER_PHONE; third++)
    for (int unit = 0; unit < N_UNITS; unit++)
      anywhere.of[third][unit] = 1;

  for (gsize i = 0; i < n_frames; i++)
    {
      forward[i] = i > 0 ? advance (loop, &forward[i - 1], 1) : anywhere;
      observe (loop, &frames[i], &forward[i]);
    }

  backward = anywhere;
  for (gsize i = n_frames; i-- > 0;)
    {
      chances[i] = combine (loop, &forward[i], &backward);
      observe (loop, &frames[i], &backward);
      backward = advance (loop, &backward, -1);
    }

  return chances;
}

/* The best way to fill the frames before some moment, and the phone that it ends with. */
typedef struct
{
  float gain;
  LwPhone phone;
  gsize start;
} Ending;

static inline float
get_gain (const Loop *loop, const Chances *chances, LwPhone unit)
{
  return chances->of_viseme[loop->visemes[unit]] + PHONE_WEIGHT * chances->of_phone[unit];
}

/* Returns an ending for each moment from 0 to @n_frames. */
static Ending *
search (const Loop *loop, const Chances *chances, gsize n_frames)
{
  Ending *endings = g_new0 (Ending, n_frames + 1);
  Ending open[N_UNITS]; /* the best that ends with each unit */

  for (LwPhone unit = 0; unit < N_UNITS; unit++)
    open[unit] = (Ending){ unit == LW_SILENCE ? 0 : -INFINITY, unit };

  for (gsize end = 1; end <= n_frames; end++)
    for (LwPhone unit = 0; unit < N_UNITS; unit++)
      {
        gsize length = unit == LW_SILENCE && end < n_frames ? MIN_PAUSE : MIN_PHONE;

        open[unit].gain += get_gain (loop, &chances[end - 1], unit);
        if (end >= length)
          {
            Ending fresh = { endings[end - length].gain - SWITCH_COST, unit, end - length };

            for (gsize i = fresh.start; i < end; i++)
              fresh.gain += get_gain (loop, &chances[i], unit);
            if (fresh.gain > open[unit].gain)
              open[unit] = fresh;
          }

        if (unit == 0 || open[unit].gain > endings[end].gain)
          endings[end] = open[unit];
      }

  return endings;
}

static void
silence_faint_bursts (LwSpeechFrame *frames, gsize n_frames)
{
  for (gsize first = 0, end; first < n_frames; first = MAX (end, first + 1))
    {
      gint64 margin = 0;

      end = first;
      for (gsize i = first;
           frames[first].phone != LW_SILENCE && i < MIN (end + BURST_GAP, n_frames); i++)
        if (frames[i].phone != LW_SILENCE)
          {
            margin += frames[i].costs[LW_SILENT_STATE] - MIN_SILENCE_COST;
            end = i + 1;
          }

      for (gsize i = first; margin < 0 && i < end; i++)
        frames[i].phone = LW_SILENCE;
    }
}

void
lw_phone_loop_decode (LwSpeechFrame *frames, gsize n_frames)
{
  static GOnce once = G_ONCE_INIT;
  const Loop *loop = g_once (&once, make_loop, NULL);
  g_autofree Chances *chances = find_chances (loop, frames, n_frames);
  g_autofree Ending *endings = search (loop, chances, n_frames);

  for (gsize end = n_frames; end > 0; end = endings[end].start)
    for (gsize i = endings[end].start; i < end; i++)
      {
        frames[i].phone = endings[end].phone;
        frames[i].certainty =
          lroundf (G_MAXUINT8 * chances[i].of_viseme[loop->visemes[frames[i].phone]]);
      }

  silence_faint_bursts (frames, n_frames);
}
