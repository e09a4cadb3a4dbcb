#pragma once

#include "audio/speech/lw-speech.h"
#include "io/lw-json-writer.h"
#include "model/lw-document.h"

/* From a sound file to a document of its cues. */

typedef struct
{
  const char *sound_path;
  const char *text_path;      /* the transcript, plain or timed; nullable */
  const LwSettings *settings; /* of lw_speech_options */
  GHashTable *read_options;   /* the text's "encoding" and the document's "fps"; nullable */

  /* As in LwSpeechRequest. */
  void (*progress) (double fraction, gpointer data);
  gpointer data;

  const char *text; /* the transcript itself, where it has no file; nullable */
} LwRecognizeRequest;

typedef struct
{
  LwDocument *document; /* a voice for each speaker, linked to the sound */
  LwSound *sound;       /* so that an export need not decode it again */
  LwSpeechResult *speech_result;
} LwRecognition;

/* The document before it has a voice. It already knows its files, so that questions about them need
 * not wait for the recogniser. */
LwDocument *lw_recognize_new_document (const LwRecognizeRequest *request);

/* Gives @self, which is not shared yet, a voice for each speaker of @result in place of its own. */
void lw_document_set_speech (LwDocument *self, const LwSpeechResult *result);

/* Fills @self, which must be cleared even after a failure. Errors name the file at fault. */
gboolean lw_recognize (LwRecognition *self,
                       const LwRecognizeRequest *request,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error);
void lw_recognition_clear (LwRecognition *self);

/* "confidence 41%, the text does not match, guessed “zork”". */
char *lw_speech_result_describe (const LwSpeechResult *self);

/* Writes "method", "language",  "confidence", "mismatch", "guessed" and "lines" into the open
 * object. */
void lw_speech_result_put_members (const LwSpeechResult *self, LwJsonWriter *json);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwRecognition, lw_recognition_clear)
