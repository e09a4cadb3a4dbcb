#pragma once

#include "audio/speech/lw-lexicon.h"
#include "model/lw-notes.h"

/* What is said in a recording: text as people write it, turned into words and their sounds. */

/* About seventeen hours of speech. */
#define LW_MAX_TRANSCRIPT_BYTES 1000000

typedef struct
{
  char *text;            /* as the user spelt it, with its punctuation: “$5.20,” is one word */
  char **pronunciations; /* at least one, likeliest first; each is like "HH AH L OW" */
  gboolean is_guessed;
} LwTranscriptWord;

/* A sentence, or as much of one as stands on a line of the text. It has at least one word. */
typedef struct
{
  char *text;
  guint first_word;
  guint n_words;
} LwTranscriptLine;

typedef struct
{
  GArray *lines;  /* of LwTranscriptLine */
  GArray *words;  /* of LwTranscriptWord; empty if the text has nothing to say */
  char **guessed; /* the words that no dictionary has, in lower case, each once */
} LwTranscript;

/* The notes say what was left out and which words were guessed. Fails with %LW_ERROR_UNSUPPORTED if
 * @text is mostly in a script other than Latin, and with %LW_ERROR_LIMIT if it is too long. */
LwTranscript *
lw_transcript_new (const char *text, const LwLexicon *lexicon, LwNotes *notes, GError **error);
void lw_transcript_free (LwTranscript *self);

static inline const LwTranscriptWord *
lw_transcript_get_word (const LwTranscript *self, guint index)
{
  return &g_array_index (self->words, LwTranscriptWord, index);
}

static inline const LwTranscriptLine *
lw_transcript_get_line (const LwTranscript *self, guint index)
{
  return &g_array_index (self->lines, LwTranscriptLine, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTranscript, lw_transcript_free)
