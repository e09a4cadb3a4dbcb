#include "audio/speech/lw-word-graph.h"

/* A junction lies before each word and after the last. Chains of nodes lead from it: a pause and a
 * filler back to itself, and each pronunciation of its word on to the next. A node takes one frame
 * or more, and a chain begins with an entry that takes none. */

#define PAUSE_COST (4 * LW_NAT)
#define VARIANT_COST (LW_NAT / 2) /* for any pronunciation but the first */

/* For beginning or ending a skip or a filler. Readers stray between sentences, and seldom within
 * one. */
#define STRAY_COST (8 * LW_NAT)
#define STRAY_COST_IN_SENTENCE (25 * LW_NAT)

#define SKIPPED_WORD_COST (4 * LW_NAT)

/* For each frame. The limit keeps one sound that is said otherwise from costing a whole word. */
#define FILLER_FRAME_COST (11 * LW_NAT / 4)
#define MAX_FRAME_COST (10 * LW_NAT)

#define MIN_PAUSE 4
#define MIN_FILLER 6
#define MAX_WORD_PHONES 200

/* A word that begins within the slack of its anchor is likelier than unwritten speech. Each frame
 * beyond that costs a little. Both count for each node, as a longer word has more to gain from
 * another place. */
#define ANCHOR_BONUS LW_NAT
#define ANCHOR_SLACK 25
#define MAX_ANCHOR_COST 1000

#define IMPOSSIBLE (G_MAXINT32 / 2)
#define ENTRY_STATE (LW_FILLER_STATE + 1)

typedef struct
{
  guint entry; /* nodes */
  guint last;
  guint from; /* junctions */
  guint to;
  int cost;
  LwFrameRun anchor;
} Chain;

struct LwWordGraph
{
  GByteArray *states;  /* of each node */
  GArray *stray_costs; /* of each junction */
  GArray *chains;      /* in the order of their junctions */
  guint n_words;
};

/* The cheapest way to a junction, and the chain that it left last. */
typedef struct
{
  gint32 cost;
  guint chain;
} Arrival;

typedef struct
{
  const LwWordGraph *graph;
  gint32 *costs;      /* of each node, after the latest frame */
  gint32 *next_costs; /* room for those after the next */
  Arrival *arrivals;  /* at each junction, after the latest frame */
  guint8 *has_moved;  /* by frame and node: whether the path came from the node before */
  guint16 *sources;   /* by frame and junction: the chain that led there before the frame */
} Search;

static inline const Chain *
get_chain (const LwWordGraph *self, guint index)
{
  return &g_array_index (self->chains, Chain, index);
}

static inline int
get_stray_cost (const LwWordGraph *self, guint junction)
{
  return g_array_index (self->stray_costs, int, junction);
}

static void
add_node (LwWordGraph *self, guint8 state)
{
  g_array_index (self->chains, Chain, self->chains->len - 1).last = self->states->len;
  g_byte_array_append (self->states, &state, 1);
}

static void
begin_chain (LwWordGraph *self, guint to, int cost)
{
  g_array_append_vals (self->chains, &(Chain){ self->states->len, 0, self->n_words, to, cost }, 1);
  add_node (self, ENTRY_STATE);
}

static void
add_loop (LwWordGraph *self, guint8 state, int min_frames, int cost)
{
  begin_chain (self, self->n_words, cost);
  for (int i = 0; i < min_frames; i++)
    add_node (self, state);
}

static void
add_junction (LwWordGraph *self, gboolean is_in_sentence)
{
  int stray_cost = is_in_sentence ? STRAY_COST_IN_SENTENCE : STRAY_COST;

  g_array_append_val (self->stray_costs, stray_cost);
  add_loop (self, LW_SILENT_STATE, MIN_PAUSE, PAUSE_COST);
  add_loop (self, LW_FILLER_STATE, MIN_FILLER, 2 * stray_cost);
}

LwWordGraph *
lw_word_graph_new (void)
{
  LwWordGraph *self = g_new0 (LwWordGraph, 1);

  self->states = g_byte_array_new ();
  self->chains = g_array_new (FALSE, FALSE, sizeof (Chain));
  self->stray_costs = g_array_new (FALSE, FALSE, sizeof (int));
  add_junction (self, FALSE);

  return self;
}

void
lw_word_graph_free (LwWordGraph *self)
{
  g_byte_array_unref (self->states);
  g_array_unref (self->stray_costs);
  g_array_unref (self->chains);
  g_free (self);
}

void
lw_word_graph_add_word (LwWordGraph *self, const LwTranscriptWord *word, LwFrameRun anchor)
{
  g_autoptr (GByteArray) phones = g_byte_array_new ();

  for (guint i = 0; word->pronunciations[i] != NULL; i++)
    {
      lw_phones_append (g_byte_array_set_size (phones, 0), word->pronunciations[i]);
      if (phones->len == 0 || phones->len > MAX_WORD_PHONES)
        continue;

      begin_chain (self, self->n_words + 1, i > 0 ? VARIANT_COST : 0);
      g_array_index (self->chains, Chain, self->chains->len - 1).anchor = anchor;
      for (guint j = 0; j < phones->len; j++)
        for (guint third = 0; third < LW_STATES_PER_PHONE; third++)
          add_node (self, phones->data[j] * LW_STATES_PER_PHONE + third);
    }

  self->n_words++;
  add_junction (self, !word->ends_line);
}

gsize
lw_word_graph_count_nodes (const LwWordGraph *self)
{
  return self->states->len;
}

static int
get_frame_cost (const LwSpeechFrame *frame, guint8 state)
{
  /* An added passage goes on through its own pauses. */
  if (state == LW_FILLER_STATE)
    return MIN (frame->costs[LW_SILENT_STATE] + 1, FILLER_FRAME_COST);

  return MIN (frame->costs[state], MAX_FRAME_COST);
}

static void
skip_words (Search *self)
{
  Arrival skipping = { IMPOSSIBLE };

  for (guint i = 0; i <= self->graph->n_words; i++)
    {
      Arrival *arrival = &self->arrivals[i];
      int stray_cost = get_stray_cost (self->graph, i);

      if (skipping.cost + stray_cost < arrival->cost)
        *arrival = (Arrival){ skipping.cost + stray_cost, skipping.chain };
      else if (arrival->cost + stray_cost < skipping.cost)
        skipping = (Arrival){ arrival->cost + stray_cost, arrival->chain };
      skipping.cost += SKIPPED_WORD_COST;
    }
}

static int
get_anchor_cost (const Chain *chain, gint64 time)
{
  gint64 distance = MAX (chain->anchor.first - time, time - chain->anchor.end);

  if (lw_frame_run_is_empty (chain->anchor))
    return 0;

  return (int) (CLAMP (distance - ANCHOR_SLACK, 0, MAX_ANCHOR_COST) - ANCHOR_BONUS)
         * (int) (chain->last - chain->entry);
}

static void
enter_chains (Search *self, gsize frame, gint64 time)
{
  const LwWordGraph *graph = self->graph;

  for (guint i = 0; i <= graph->n_words; i++)
    self->sources[frame * (graph->n_words + 1) + i] = self->arrivals[i].chain;

  for (const Chain *chain = get_chain (graph, 0); chain < get_chain (graph, graph->chains->len);
       chain++)
    self->costs[chain->entry] =
      self->arrivals[chain->from].cost + chain->cost + get_anchor_cost (chain, time);
}

static void
pass_frame (Search *self, const LwSpeechFrame *frame, guint8 *restrict has_moved)
{
  const guint8 *states = self->graph->states->data;
  gint32 *old = self->costs, *restrict new = self->next_costs, emitted[ENTRY_STATE + 1] = { 0 };
  gsize n_nodes = self->graph->states->len;

  for (int state = 0; state < ENTRY_STATE; state++)
    emitted[state] = get_frame_cost (frame, state);

  for (gsize node = 1; node < n_nodes; node++)
    {
      has_moved[node] = old[node - 1] < old[node];
      new[node] = MIN (old[node - 1], old[node]);
    }
  for (gsize node = 1; node < n_nodes; node++)
    new[node] += emitted[states[node]];

  self->costs = new;
  self->next_costs = old;
}

static void
leave_chains (Search *self)
{
  const LwWordGraph *graph = self->graph;

  for (guint i = 0; i <= graph->n_words; i++)
    self->arrivals[i].cost = IMPOSSIBLE;

  for (guint i = 0; i < graph->chains->len; i++)
    {
      const Chain *chain = get_chain (graph, i);

      if (self->costs[chain->last] < self->arrivals[chain->to].cost)
        self->arrivals[chain->to] = (Arrival){ self->costs[chain->last], i };
    }
}

/* The chain that the best whole path ends with. Words that are left over cost one skip. */
static const Chain *
find_last_chain (const Search *self)
{
  Arrival best = self->arrivals[self->graph->n_words];

  for (guint i = 0; i < self->graph->n_words; i++)
    {
      gint32 cost = self->arrivals[i].cost + 2 * get_stray_cost (self->graph, i);

      if (cost < best.cost)
        best = (Arrival){ cost, self->arrivals[i].chain };
    }

  return get_chain (self->graph, best.chain);
}

/* Returns the cheapest node of all, and sets its @chain. */
static guint
find_best_node (const Search *self, const Chain **chain)
{
  const GByteArray *states = self->graph->states;
  guint best = 1;

  for (guint node = 1; node < states->len; node++)
    if (states->data[node] != ENTRY_STATE && self->costs[node] < self->costs[best])
      best = node;
  for (*chain = get_chain (self->graph, 0); (*chain)->last < best;)
    (*chain)++;

  return best;
}

static LwAlignedFrame *
trace_back (const Search *self, const LwSpeechFrame *frames, gsize n_frames, gboolean is_final)
{
  const LwWordGraph *graph = self->graph;
  LwAlignedFrame *path = g_new (LwAlignedFrame, n_frames);
  const Chain *chain = find_last_chain (self);
  guint node = is_final && n_frames >= MIN_PAUSE ? chain->last : find_best_node (self, &chain);

  for (gsize i = n_frames; i-- > 0;)
    {
      guint8 state = graph->states->data[node];

      path[i] = (LwAlignedFrame){ chain->from, state, get_frame_cost (&frames[i], state) };
      node -= self->has_moved[i * graph->states->len + node];
      if (node == chain->entry)
        {
          chain = get_chain (graph, self->sources[i * (graph->n_words + 1) + chain->from]);
          node = chain->last;
        }
    }

  return path;
}

LwAlignedFrame *
lw_word_graph_search (const LwWordGraph *self,
                      const LwSpeechFrame *frames,
                      gsize n_frames,
                      gboolean is_final)
{
  gsize n_nodes = self->states->len, n_junctions = self->n_words + 1;
  g_autofree gint32 *costs = g_new (gint32, 2 * n_nodes);
  g_autofree Arrival *arrivals = g_new0 (Arrival, n_junctions);
  g_autofree guint8 *has_moved = g_new (guint8, n_frames * n_nodes);
  g_autofree guint16 *sources = g_new (guint16, n_frames * n_junctions);
  Search search = { self, costs, costs + n_nodes, arrivals, has_moved, sources };

  g_return_val_if_fail (self->chains->len <= G_MAXUINT16, NULL);

  for (gsize i = 0; i < n_nodes; i++)
    costs[i] = IMPOSSIBLE;
  for (gsize i = 0; i < n_junctions; i++)
    arrivals[i] = (Arrival){ i == 0 ? 0 : IMPOSSIBLE };
  skip_words (&search);

  for (gsize i = 0; i < n_frames; i++)
    {
      enter_chains (&search, i, frames[i].index);
      pass_frame (&search, &frames[i], has_moved + i * n_nodes);
      leave_chains (&search);
      skip_words (&search);
    }

  return trace_back (&search, frames, n_frames, is_final);
}
