#pragma once

#include <glib.h>

/* The files of PocketSphinx's model. lw_recognizer_check() vets them. */

#define LW_SPEECH_ACOUSTIC_MODEL "en-us"
#define LW_SPEECH_DICTIONARY "cmudict-en-us.dict"
#define LW_SPEECH_WORD_MODEL "en-us.lm.bin"
#define LW_SPEECH_PHONE_MODEL "en-us-phone.lm.bin"

const char *lw_speech_model_get_folder (void);
char *lw_speech_model_dup_path (const char *name);
