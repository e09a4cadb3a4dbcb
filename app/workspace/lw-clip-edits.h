#pragma once

#include "workspace/lw-clip.h"

/* Steps of a clip's history that several views make. */

/* A %NULL @value restores the option's initial one. */
void lw_clip_set_recipe (LwClip *clip, const char *option, const char *value);

/* See lw_document_replace_events(). */
void lw_clip_replace_events (LwClip *clip,
                             const GPtrArray *removed,
                             const GPtrArray *added,
                             const char *label,
                             const char *gesture);

/* The offsets at which the sound still meets the track. */
LwRange lw_clip_get_offset_range (LwClip *clip);

/* Begins the sound at @offset, or as near to it as that range allows. */
void lw_clip_offset_sound (LwClip *clip, double offset, const char *gesture);
