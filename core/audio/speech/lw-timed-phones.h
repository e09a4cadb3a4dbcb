#pragma once

#include "audio/speech/lw-phone-model.h"

/* What recognition and alignment give: phones in order of time, with silence left out. */

#define LW_NO_WORD (-1)

typedef struct
{
  guint32 start; /* frames of the recording */
  guint32 end;
  LwPhone phone;
  int word;          /* its index in the transcript, or %LW_NO_WORD */
  double confidence; /* the sum over its frames, each of which has about 0 to 1 */
} LwTimedPhone;

GArray *lw_timed_phones_new (void);

/* Gives @frame to @phone of @word, which goes on from the frame before if it can. */
void lw_timed_phones_add (
  GArray *phones, const LwSpeechFrame *frame, LwPhone phone, int word, double confidence);

/* Gives @frame to the phone that was heard in it with no text. */
void lw_timed_phones_add_heard (GArray *phones, const LwSpeechFrame *frame);

/* After a pause, the closure of a T or a K is neither heard nor seen, so the mouth rests for
 * longer. */
void lw_timed_phones_trim_closures (GArray *phones);

static inline const LwTimedPhone *
lw_timed_phones_get (const GArray *phones, guint index)
{
  return &g_array_index (phones, LwTimedPhone, index);
}
