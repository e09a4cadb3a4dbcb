#pragma once

#include "io/fbx/lw-fbx-writer.h"
#include "model/lw-channel.h"

/* The one animation of an FBX file that is being written. */
typedef struct
{
  LwFbxWriter *writer;
  LwRate rate;
  gint64 layer;
} LwFbxAnimation;

/* A time that is a frame's in single precision becomes exactly that frame's. */
gint64 lw_fbx_get_ticks (double seconds, LwRate rate);

/* Puts the stack and its layer. @length is in ticks. */
LwFbxAnimation
lw_fbx_put_animation (LwFbxWriter *writer, const char *name, LwRate rate, gint64 length);

/* Keys a @property of @object, which is one number, by @scale times @channel. */
void lw_fbx_animate_number (const LwFbxAnimation *self,
                            gint64 object,
                            const char *property,
                            const LwChannel *channel,
                            double scale);

/* Keys @model's rotation by @angles, as from lw_fbx_angles_from_turn(). */
void lw_fbx_animate_rotation (const LwFbxAnimation *self, gint64 model, const GPtrArray *angles);
