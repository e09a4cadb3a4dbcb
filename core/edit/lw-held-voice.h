#pragma once

#include "bake/mouth/lw-timing.h"

/* A voice as the recipe holds and snaps it, which is how it is exported and so how it is edited.
 * The document keeps the detail that the hold hides. Read-only. */
typedef struct
{
  LwVoice *source; /* the document's */
  LwVoice *shown;  /* the same if nothing holds it; its words are on the grid too */
  GArray *dropped; /* of LwCue: those of @source that are not shown */
  LwTiming timing;
  LwShapeMap map;
  LwRate rate; /* of the steps in which cues move */
} LwHeldVoice;

LwHeldVoice *lw_held_voice_new (const LwDocument *document, guint index);
LwHeldVoice *lw_held_voice_ref (const LwHeldVoice *self);
void lw_held_voice_unref (LwHeldVoice *self);

/* Whether the voice of @document at @index would give the same. */
gboolean
lw_held_voice_is_current (const LwHeldVoice *self, const LwDocument *document, guint index);

/* The nearest step of the grid, or @time if there is no grid. */
double lw_held_voice_round (const LwHeldVoice *self, double time, LwRounding rounding);

/* The voice for the document that will be shown as @edited, an edit of the shown one. It keeps the
 * source's detail, except under the edit and under any cue beside it that would otherwise shift. */
LwVoice *lw_held_voice_merge (const LwHeldVoice *self, const LwVoice *edited);

/* The dropped cue that begins nearest to @time, or %NULL if there are none. */
const LwCue *lw_held_voice_find_dropped (const LwHeldVoice *self, double time);

/* Where the @dropped cue can be laid over the shown ones: if possible, at the cost of no other. */
LwCue lw_held_voice_find_room (const LwHeldVoice *self, const LwCue *dropped);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwHeldVoice, lw_held_voice_unref)
