#pragma once

#include <cairo.h>

#include "face/lw-character.h"
#include "model/lw-settings.h"
#include "model/lw-track.h"

/* Pictures of a character as it performs, seen from the front as on the stage. It needs no display.
 * Any one thread at a time may use it, and several may be at work at once. */
typedef struct _LwCharacterPainter LwCharacterPainter;

/* @lanes is baked for @character, and @face in ARKit's weights and angles; they may be one track.
 * @look, which is nullable, has the corrections of shapes and bones. It keeps what it needs.
 * Fails, saying what is missing, if OpenGL cannot be used. */
LwCharacterPainter *lw_character_painter_new (const LwCharacter *character,
                                              const LwTrack *lanes,
                                              const LwTrack *face,
                                              const LwSettings *look,
                                              LwNotes *notes,
                                              GCancellable *cancellable,
                                              GError **error);
void lw_character_painter_free (LwCharacterPainter *self);

/* Takes the pose at @time of the tracks, and returns whether that is another than before. */
gboolean lw_character_painter_seek (LwCharacterPainter *self, double time);

/* Lends an ARGB32 image of that pose until the next call. It is clear around the character, and is
 * drawn anew only if the pose or the size has changed. */
cairo_surface_t *
lw_character_painter_get_picture (LwCharacterPainter *self, int width, int height, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwCharacterPainter, lw_character_painter_free)
