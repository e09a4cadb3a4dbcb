#pragma once

#include "formats/engines/lw-engine-clip.h"
#include "formats/engines/lw-unity-sprites.h"

/* The lists of curves in a Unity clip, each under its heading. */

void lw_unity_write_euler_curves (const LwWriting *writing, const LwEngineClip *clip);
void lw_unity_write_float_curves (const LwWriting *writing, const LwEngineClip *clip);
void lw_unity_write_sprite_curves (const LwWriting *writing,
                                   const LwEngineClip *clip,
                                   const LwUnitySprites *sprites);

/* What the Animation window shows: the float curves again, and the head's angles one by one. */
void lw_unity_write_editor_curves (const LwWriting *writing, const LwEngineClip *clip);
