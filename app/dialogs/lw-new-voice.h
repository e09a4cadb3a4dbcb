#pragma once

#include "workspace/lw-clip.h"

/* What the user is asked about a new voice: "vocabulary" and "fps". */
extern const LwOption lw_new_voice_options[];

/* Whether a voice added to @document may choose its frame rate. */
gboolean lw_new_voice_sets_rate (const LwDocument *document);

/* The open document with a resting voice as @answers describe it. @name is nullable. */
LwDocument *lw_new_voice_add (LwClip *clip, const char *name, const LwSettings *answers);
char *lw_new_voice_dup_name (const LwDocument *document);
