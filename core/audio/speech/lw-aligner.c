#include "audio/speech/lw-aligner.h"

#include "audio/speech/lw-word-graph.h"

/* In frames. A window's last part is searched again, with what follows it. */
#define WINDOW 3000
#define LOOKAHEAD 800

/* A window may take this many words that were placed after it. */
#define WORD_MARGIN 6

/* Far more than anyone can say in a window. */
#define MAX_NODES 16000

/* Any long passage has something like the next short word or two. */
#define MAX_STRAY_WORDS 2
#define LONG_PASSAGE 200

/* The cost of a frame under the right words, and under wrong ones. */
#define RIGHT_COST (0.6 * LW_NAT)
#define WRONG_COST (3.2 * LW_NAT)

static inline gboolean
is_in_word (const LwAlignedFrame *frame)
{
  return frame->state < LW_SILENT_STATE;
}

static inline const LwPlacedWord *
get_placed (const LwAligner *self, guint index)
{
  return &g_array_index (self->words, LwPlacedWord, index);
}

/* The words that are left and were placed before the frame @end, and a few more. */
static LwWordGraph *
make_graph (const LwAligner *self, guint end)
{
  LwWordGraph *graph = lw_word_graph_new ();

  for (guint i = self->next_word;
       i < self->words->len && lw_word_graph_count_nodes (graph) < MAX_NODES; i++)
    {
      const LwTranscriptWord *word =
        lw_transcript_get_word (self->transcript, get_placed (self, i)->word);

      if (i >= WORD_MARGIN && get_placed (self, i - WORD_MARGIN)->frame >= end)
        break;
      lw_word_graph_add_word (graph, word, get_placed (self, i)->anchor);
    }

  return graph;
}

static guint
count_words (const LwAlignedFrame *path, gsize n_frames)
{
  guint count = 0;

  for (gsize i = 0; i < n_frames; i++)
    count += is_in_word (&path[i]) && (i + 1 == n_frames || path[i + 1].word != path[i].word);

  return count;
}

/* Returns the end of the frames from @first that are all filler, or all not. */
static gsize
find_run_end (const LwAlignedFrame *path, gsize n_frames, gsize first, gboolean is_filler)
{
  while (first < n_frames && (path[first].state == LW_FILLER_STATE) == is_filler)
    first++;

  return first;
}

/* Gives words that stand alone within a long added passage back to it. The passage may have begun
 * some frames @before the path. */
static void
drop_strays (LwAlignedFrame *path, gsize n_frames, gsize before)
{
  for (gsize end = 0; end < n_frames;)
    {
      gsize first = find_run_end (path, n_frames, end, TRUE), after;

      before += first - end;
      end = find_run_end (path, n_frames, first, FALSE);
      after = find_run_end (path, n_frames, end, TRUE) - end;

      if (before > 0 && after > 0 && before + after >= LONG_PASSAGE
          && count_words (path + first, end - first) <= MAX_STRAY_WORDS)
        for (gsize i = first; i < end; i++)
          path[i].state = LW_FILLER_STATE;
      else
        before = 0;
    }
}

/* The frames to settle: at most @limit, and up to the end of a word if there is one. */
static gsize
find_cut (const LwAlignedFrame *path, gsize limit)
{
  for (gsize cut = limit; cut > 0; cut--)
    if (is_in_word (&path[cut - 1]) && path[cut].word != path[cut - 1].word)
      return cut;

  return limit;
}

/* Anchored words that were not heard in their time would crowd the later ones out of the graph. */
static void
drop_overdue_words (LwAligner *self, gint64 time)
{
  for (; self->next_word < self->words->len; self->next_word++)
    {
      LwFrameRun anchor = get_placed (self, self->next_word)->anchor;

      if (lw_frame_run_is_empty (anchor) || time < anchor.end + LW_ANCHOR_REACH)
        break;
    }
}

void
lw_aligner_advance (LwAligner *self)
{
  const LwSpeechFrame *frames = &g_array_index (self->frames, LwSpeechFrame, self->next_frame);
  gboolean is_final = self->frames->len - self->next_frame <= WINDOW;
  gsize n_frames = is_final ? self->frames->len - self->next_frame : WINDOW;
  g_autoptr (LwWordGraph) graph = make_graph (self, self->next_frame + n_frames);
  g_autofree LwAlignedFrame *path = lw_word_graph_search (graph, frames, n_frames, is_final);
  guint first_word = self->next_word;
  gsize n_settled;

  /* A word that was heard where its file has it is no stray. */
  if (self->words->len == 0 || lw_frame_run_is_empty (get_placed (self, 0)->anchor))
    drop_strays (path, n_frames, self->n_added);
  n_settled = is_final ? n_frames : find_cut (path, WINDOW - LOOKAHEAD);

  for (gsize i = 0; i < n_settled; i++)
    if (is_in_word (&path[i]))
      {
        lw_timed_phones_add (self->phones, &frames[i], path[i].state / LW_STATES_PER_PHONE,
                             get_placed (self, first_word + path[i].word)->word,
                             (WRONG_COST - path[i].cost) / (WRONG_COST - RIGHT_COST));
        self->next_word = first_word + path[i].word + 1;
      }
    else if (path[i].state == LW_FILLER_STATE)
      lw_timed_phones_add_heard (self->phones, &frames[i]);

  self->n_added = path[n_settled - 1].state == LW_FILLER_STATE ? n_settled : 0;
  self->next_frame += n_settled;
  drop_overdue_words (self, frames[n_settled - 1].index);
}
