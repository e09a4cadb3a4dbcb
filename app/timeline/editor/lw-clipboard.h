#pragma once

#include "model/lw-document.h"

/* The cues and the keys that were last copied, in any clip. */
typedef struct
{
  LwVoice *cues;     /* nullable */
  GPtrArray *curves; /* of LwChannel; nullable */
  LwRange range;     /* that was copied of them */
} LwClipboard;

const LwClipboard *lw_clipboard_get (void);

/* Both take what they are given, which is nullable. */
void lw_clipboard_set_cues (LwVoice *cues);
void lw_clipboard_set_curves (GPtrArray *curves, LwRange range);
