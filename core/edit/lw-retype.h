#pragma once

#include "model/lw-voice.h"

/* Gives the phrase or word at @index the words of @text, and leaves the cues as they are. Words
 * that stay keep their times; where there are more or fewer, they share the time of the old ones
 * on frames of @rate. Returns %NULL if @text has no words. */
LwVoice *lw_voice_retype (
  const LwVoice *self, LwScriptLevel level, guint index, const char *text, LwRate rate);
