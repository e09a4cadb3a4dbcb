#pragma once

#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-phone-model.h"
#include "audio/transcript/lw-transcript.h"

/* A hidden Markov model of a run of words, for forced alignment. Between two words there may be a
 * pause, or speech that is not written, and any word may be skipped. */
typedef struct LwWordGraph LwWordGraph;

/* The state of speech that no word stands for. */
#define LW_FILLER_STATE LW_N_STATES

/* What a frame was given to. */
typedef struct
{
  guint word;   /* the one being said, or else the next, counted from the graph's first */
  guint8 state; /* of the phone model, or %LW_FILLER_STATE */
  guint8 cost;
} LwAlignedFrame;

LwWordGraph *lw_word_graph_new (void);
void lw_word_graph_free (LwWordGraph *self);

/* Unless @anchor is empty, the word costs more the further from there it begins. */
void lw_word_graph_add_word (LwWordGraph *self, const LwTranscriptWord *word, LwFrameRun anchor);

/* A search takes time and memory for each node in each frame. */
gsize lw_word_graph_count_nodes (const LwWordGraph *self);

/* The likeliest path (Viterbi search), with an element for each frame. Unless it @is_final, it may
 * stop within a word, and leave any words over for nothing. */
LwAlignedFrame *lw_word_graph_search (const LwWordGraph *self,
                                      const LwSpeechFrame *frames,
                                      gsize n_frames,
                                      gboolean is_final);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwWordGraph, lw_word_graph_free)
