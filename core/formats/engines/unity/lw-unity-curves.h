#pragma once

#include "formats/engines/lw-engine-clip.h"
#include "formats/engines/unity/lw-unity-import.h"
#include "formats/engines/unity/lw-unity-muscles.h"
#include "formats/engines/unity/lw-unity-sprites.h"

typedef struct
{
  LwEngineClip motion;
  LwUnityImporter importer;
  GPtrArray *rotations; /* those of the motion's LwEngineBone that are keyed as they are */
  GArray *muscles;      /* of LwUnityMuscle, in place of the others */
  LwUnitySprites sprites;
  const char *sprite_path;
} LwUnityClip;

/* The lists of curves in a Unity clip, each under its heading. */

void lw_unity_write_rotation_curves (const LwWriting *writing, const LwUnityClip *clip);
void lw_unity_write_euler_curves (const LwWriting *writing, const LwUnityClip *clip);
void lw_unity_write_float_curves (const LwWriting *writing, const LwUnityClip *clip);
void lw_unity_write_sprite_curves (const LwWriting *writing, const LwUnityClip *clip);

/* What the Animation window shows: the float curves again, and the rotations' parts one by one. */
void lw_unity_write_editor_curves (const LwWriting *writing, const LwUnityClip *clip);
