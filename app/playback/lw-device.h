#pragma once

#include "playback/lw-stream.h"

/* The audio output as the main thread sees it. A thread of its own opens the stream, starts it
 * when there is something to hear, stops it when there has been nothing for a while, and notices
 * when it fails. Only lw_device_free() ever waits for that thread. */
typedef struct _LwDevice LwDevice;

/* Both are called from the main loop: @lost_func when opening or playing has failed, and it should
 * close the device; @fallback_func when the default output stands in for the chosen one. */
LwDevice *lw_device_new (GSourceOnceFunc lost_func, GSourceOnceFunc fallback_func, gpointer data);
void lw_device_free (LwDevice *self);

/* Counts as open at once: a command that comes before the output is ready is heard when it is.
 * A %NULL @name is the default output. */
void lw_device_open (LwDevice *self, const LwSound *sound, const char *name);
void lw_device_close (LwDevice *self);
gboolean lw_device_is_open (const LwDevice *self);

/* A closed device ignores sounds and commands, and has no progress. @sound must have the same rate
 * as the one before. */
void lw_device_set_sound (LwDevice *self, const LwSound *sound);
void lw_device_send_command (LwDevice *self, const LwMixerCommand *command);
LwProgress lw_device_get_progress (LwDevice *self);
