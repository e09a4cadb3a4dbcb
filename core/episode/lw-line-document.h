#pragma once

#include "audio/speech/lw-speech.h"
#include "episode/lw-episode.h"
#include "face/lw-expression-library.h"

/* From a line of an episode to its document, and back. A document remembers, also in its project,
 * what it was analysed from and what the analysis made. */

typedef struct
{
  const LwEpisode *episode;
  const LwEpisodeLine *line;
  const LwDocument *document;         /* one in memory, in place of the line's project; nullable */
  const LwExpressionLibrary *library; /* %NULL for the episode's, which is then read if needed */

  /* As in LwSpeechRequest. */
  void (*progress) (double fraction, gpointer data);
  gpointer data;

  GHashTable *read_options; /* as in LwRecognizeRequest */
} LwLineRequest;

typedef struct
{
  LwDocument *document;
  LwEpisodeLine *line; /* the request's, with its status and figures brought up to date */

  /* Both are %NULL unless the line was analysed just now, so that its project is behind. */
  LwSound *sound;
  LwSpeechResult *speech_result;
} LwLineResult;

/* The line's document, with the settings applied: its project if it has one, or else its sound
 * recognised. If the sound, the text or the speech settings have changed since, it is analysed
 * again; hand fixes follow their words, @notes lists those that cannot, and an approval lapses.
 *
 * Any thread may call it, and it writes nothing. @self must be cleared even after a failure, when
 * its line is failed or missing, with the cause; or as it was, if this was cancelled. */
gboolean lw_line_load (LwLineResult *self,
                       const LwLineRequest *request,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error);
void lw_line_result_clear (LwLineResult *self);

/* What the line's @analysed_from would be now; %NULL if it cannot be analysed. */
char *lw_line_digest_sources (const LwEpisode *episode, const LwEpisodeLine *line, GError **error);

/* Whether the line was never loaded, or has changed since. This reads the sound's bytes, but no
 * project. It is %FALSE if the sound is missing. */
gboolean lw_line_is_stale (const LwEpisode *episode, const LwEpisodeLine *line);

/* A copy of the request's document under the episode's recipe and cast, and the line's overrides,
 * speaker and expression. Given a library it reads nothing, so it suits an open document when one
 * of those changes. */
LwDocument *lw_line_apply_settings (const LwLineRequest *request, LwNotes *notes);

/* The inverse: a copy of @line whose overrides are where the recipe of @document, which was edited,
 * departs from the episode's. An analysed or fixed line gets whichever of the two it now is. */
LwEpisodeLine *
lw_line_update (const LwEpisode *episode, const LwEpisodeLine *line, const LwDocument *document);

/* Whether the cues, words, curves, events or clips are other than the analysis made them. */
gboolean lw_line_document_is_fixed (const LwDocument *document);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwLineResult, lw_line_result_clear)
