#pragma once

#include "audio/speech/lw-speech-result.h"

/* Whether a speaker or the user named @voice. */
static inline gboolean
lw_voice_has_own_name (const LwVoice *voice)
{
  return *voice->name != '\0' && !g_str_equal (voice->name, LW_FIRST_VOICE_NAME);
}

/* An empty LwVoice for each of the names in @speakers, which is nullable. */
GPtrArray *lw_speakers_new_voices (const GPtrArray *speakers, const char *rest);

/* Deals the voice of @result out to its transcript's speakers: an LwVoice for each, or just one if
 * there was no transcript. Speech that the words lack goes to whoever spoke last. Doubtful lines
 * are marked. A speaker who was never heard gets none, but one always remains. */
GPtrArray *lw_speech_result_split_voices (const LwSpeechResult *result);
