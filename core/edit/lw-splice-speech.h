#pragma once

#include "model/lw-voice.h"

/* Whether the middle of @item is in @range. */
static inline gboolean
lw_script_item_is_within (const LwScriptItem *item, LwRange range)
{
  double middle = (item->start + item->end) / 2;

  return middle >= range.start && middle < range.end;
}

/* @old with the cues, words and doubts that @recognized, which is in the same vocabulary, has
 * within @range. Locked cues stay. The words go on the frames of @rate, if that is set. */
LwVoice *
lw_voice_splice_speech (const LwVoice *old, const LwVoice *recognized, LwRange range, LwRate rate);
