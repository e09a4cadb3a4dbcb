#pragma once

#include "model/lw-cast.h"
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

/* Links the reference video at @path, or with %NULL removes the link. */
void lw_clip_link_video (LwClip *clip, const char *path);

/* Makes the voice at @index the active one. */
void lw_clip_choose_voice (LwClip *clip, guint index);

/* Gives @look to the voice that it names, unless that changes nothing. */
void
lw_clip_set_look (LwClip *clip, const LwCastMember *look, const char *label, const char *gesture);

/* Lays the drawings of @voice on their head. A scale of 0 leaves the place to the stage again. */
void lw_clip_place_mouth (LwClip *clip, const char *voice, LwMouthPlace place, const char *gesture);
