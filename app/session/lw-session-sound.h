#pragma once

#include "session/lw-session.h"

/* Decodes @path, and only then makes it the document's sound, as a step of the history. */
void lw_session_relink_sound (LwSession *self, const char *path);

/* The offsets at which the sound still meets the track. A document must be open. */
LwRange lw_session_get_offset_range (LwSession *self);

/* Makes a step that begins the sound at @offset, or as near to it as that range allows. */
void lw_session_offset_sound (LwSession *self, double offset, const char *gesture);

/* Moves the sound that is played to where the document has it. That reopens the audio device and
 * changes the clip's length, so it waits for the end of a drag. */
void lw_session_place_sound (LwSession *self);
