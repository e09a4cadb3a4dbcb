#pragma once

#include "formats/engines/lw-engine.h"

/* For characters whose mouth is a set of drawings, shown one at a time. */

/* Rhubarb's mouths, which are assumed where the art is not known. */
#define LW_USUAL_DRAWINGS "ABCDEFGHX"

/* Asks for cues in the set of mouths that suits the drawings called @names. */
void
lw_drawings_refine_needs (LwWriterNeeds *needs, const LwSettings *settings, const GPtrArray *names);

/* A stepped channel whose values are indices into @names, keyed at 0 and at the end.
 *
 * A mouth shape gets the drawing that the "drawings" option gives it, else the one that is named
 * after it, else that of the nearest shape. Fails, naming @where, if that leaves one with none. */
LwChannel *lw_drawings_to_channel (const LwWriting *writing,
                                   const GPtrArray *names,
                                   const char *where,
                                   GError **error);

/* Appends to @names, which owns its strings, those in the option that it lacks. */
void lw_drawings_add_chosen (const LwSettings *settings, GPtrArray *names);

/* The same for the user's own drawings, such as "scream", that the cues show. */
void lw_drawings_add_extras (const LwWriting *writing, GPtrArray *names);

/* Whether the drawings stand for that channel of the track. */
gboolean lw_drawings_carry (const LwWriting *writing, const LwChannel *channel);
