#pragma once

#include "audio/lw-sound.h"
#include "audio/speech/lw-phones.h"

/* All that Lipwright asks of a speech recogniser. The build chooses between
 * lw-recognizer-sphinx.c and lw-recognizer-none.c. */
typedef struct LwRecognizer LwRecognizer;

/* Fails, with the cause, unless there is a recogniser and its model. It loads nothing. */
gboolean lw_recognizer_check (GError **error);

/* Lends a recogniser to the calling thread alone. What it heard before makes no difference. */
LwRecognizer *lw_recognizer_acquire (GError **error);
void lw_recognizer_release (LwRecognizer *self);

/* An LwLookUpFunc for the model's dictionary. */
char *lw_recognizer_look_up (const char *word, gpointer recognizer);

/* Chooses what the calls below listen to: some seconds that lie within the recording. */
void lw_recognizer_select (LwRecognizer *self, const LwSound *sound, LwRange range);

/* A sketch: phone recognition with no language model. It is cheap and rough. */
GArray *lw_recognizer_sketch (LwRecognizer *self);

/* The same, but preferring sequences that can be pronounced. */
GArray *lw_recognizer_hear_phones (LwRecognizer *self, GError **error);

/* English words, as candidates. */
GArray *lw_recognizer_hear_words (LwRecognizer *self, GError **error);

/* Forced alignment: the phones of @candidates, or %NULL if they cannot be fitted in. A word or two
 * that are plainly not said are passed over. */
GArray *lw_recognizer_align (LwRecognizer *self, const GArray *candidates);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRecognizer, lw_recognizer_release)
