#pragma once

#include "audio/lw-sound.h"
#include "audio/speech/lw-phones.h"

/* The neural network that hears phones. It is compiled in, and any thread may use it.
 * resources/speech/README.md says how it was trained. */

/* A phone has a state for each of its thirds. Silence has one. */
#define LW_STATES_PER_PHONE 3
enum
{
  LW_SILENT_STATE = LW_STATES_PER_PHONE * LW_N_PHONES,
  LW_N_STATES,
};

/* Costs are negative log likelihoods, in these parts of a nat. */
#define LW_NAT 16

/* A hundredth of a second. */
typedef struct
{
  guint32 index;             /* in the recording */
  guint8 costs[LW_N_STATES]; /* the likeliest has none */
  LwPhone phone;             /* as heard with no text, or %LW_SILENCE */
  guint8 certainty;          /* of that phone's viseme, up to G_MAXUINT8 */
} LwSpeechFrame;

/* Sets the index and the costs of @n_frames @frames of @recording, from the one numbered @first. */
void lw_phone_model_score (const LwSound *recording,
                           gint64 first,
                           LwSpeechFrame *frames,
                           gsize n_frames);

/* The nats that it costs for @next to follow @phone. Either may be %LW_SILENCE. */
float lw_phone_model_get_bigram (LwPhone phone, LwPhone next);
