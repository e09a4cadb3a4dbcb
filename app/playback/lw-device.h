#pragma once

#include "playback/lw-stream.h"

/* The audio output as the main thread sees it. A thread of its own opens the stream, starts it
 * when there is something to hear, stops it when there has been nothing for a while, and notices
 * when it fails. Only lw_device_free() ever waits for that thread. */
typedef struct _LwDevice LwDevice;

/* Called from the main loop when opening or playing has failed. It should close the device. */
typedef void (*LwDeviceLostFunc) (gpointer data);

LwDevice *lw_device_new (LwDeviceLostFunc lost_func, gpointer data);
void lw_device_free (LwDevice *self);

/* Counts as open at once: an order that comes before the output is ready is heard when it is. */
void lw_device_open (LwDevice *self, const LwSound *sound);
void lw_device_close (LwDevice *self);
gboolean lw_device_is_open (const LwDevice *self);

/* A closed device ignores orders, and has no progress. */
void lw_device_order (LwDevice *self, const LwOrder *order);
LwProgress lw_device_get_progress (LwDevice *self);
