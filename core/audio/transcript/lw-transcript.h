#pragma once

#include <gio/gio.h>

#include "model/lw-notes.h"

/* What is said in a recording: text as people write it, turned into words and their sounds. */

/* About seventeen hours of speech. */
#define LW_MAX_TRANSCRIPT_BYTES 1000000

typedef struct
{
  char *text;            /* as the user spelt it, with its punctuation: “$5.20,” is one word */
  char **pronunciations; /* at least one, likeliest first; each is like "HH AX L OW" */
  gboolean is_guessed;   /* it is not in the script of the text's language, so its own is a guess */
  gboolean ends_line;    /* a sentence, or as much of one as stands on a line of the text */
  guint offset;          /* of its first byte in the spoken text */
  guint speaker;         /* an index into the transcript's */
} LwTranscriptWord;

typedef struct
{
  GArray *words;        /* of LwTranscriptWord; empty if the text has nothing to say */
  char **guessed;       /* the words that are guessed, without punctuation, each once */
  const char *language; /* the code that the text was read by, one of lw_languages */
  GPtrArray *speakers;  /* interned names, in the order in which they begin */
} LwTranscript;

/**
 * lw_transcript_new:
 * @language: (nullable): a code from lw_language_find(), or %NULL to tell it from @text
 * @dictionary: (nullable): the path of the user's own pronunciations
 * @notes: (nullable): told what was left out or guessed
 * @error: %LW_ERROR_PROGRAM if eSpeak NG or MeCab is missing or fails, and %LW_ERROR_LIMIT if @text
 *   is too long; or else the dictionary's, or that of cancelling
 *
 * Any thread may call it, and what was read before makes no difference.
 */
LwTranscript *lw_transcript_new (const char *text,
                                 const char *language,
                                 const char *dictionary,
                                 LwNotes *notes,
                                 GCancellable *cancellable,
                                 GError **error);

/* The same for text that is valid UTF-8, and has been through lw_unspoken_blank(). It has no
 * speakers yet. */
LwTranscript *lw_transcript_new_spoken (const char *spoken,
                                        const char *language,
                                        const char *dictionary,
                                        LwNotes *notes,
                                        GCancellable *cancellable,
                                        GError **error);

/* Gives each word a speaker: the one in @names, a nullable array with a nullable interned name for
 * each word, or else that of the last of @labels before it. Letter case tells none apart. */
void
lw_transcript_set_speakers (LwTranscript *self, const GArray *labels, const char *const *names);

/* Fails if a text of @n_bytes is too long. */
gboolean lw_transcript_check_size (gsize n_bytes, GError **error);
void lw_transcript_free (LwTranscript *self);

static inline const LwTranscriptWord *
lw_transcript_get_word (const LwTranscript *self, guint index)
{
  return &g_array_index (self->words, LwTranscriptWord, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTranscript, lw_transcript_free)
