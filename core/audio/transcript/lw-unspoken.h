#pragma once

#include "audio/transcript/lw-speaker-labels.h"

typedef enum
{
  LW_TEXT_SCRIPT,
  LW_TEXT_TIMED, /* gathered from subtitles or the like, so its lines are no screenplay's */
} LwTextKind;

/* Overwrites with spaces what a script holds but nobody says: stage directions, speakers' names,
 * and the numbers, times and tags of subtitles. The notes say what went, and the names go to
 * @labels, an array of LwSpeakerLabel. */
void lw_unspoken_blank (char *text, LwTextKind kind, GArray *labels, LwNotes *notes);

/* @text with HTML's references as their characters, and without colour codes. */
char *lw_text_dup_plain (const char *text);
