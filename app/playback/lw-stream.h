#pragma once

#include "playback/lw-mixer.h"

/* How far the audio callback has got. */
typedef struct
{
  guint run;       /* of the order that it is carrying out */
  double origin;   /* the monotonic time, in seconds, at which that run's first frame is heard */
  double rendered; /* seconds of the run that the device has been given */
} LwProgress;

/* One sound on its way through a mixer to PortAudio's default output. */
typedef struct _LwStream LwStream;

LwStream *lw_stream_new (const LwSound *sound);

/* The stream must be closed. */
void lw_stream_free (LwStream *self);

/* These two never wait. They belong to one thread, and work whether or not the stream is open. */
void lw_stream_order (LwStream *self, const LwOrder *order);
LwProgress lw_stream_get_progress (LwStream *self);

/* The rest may block, and belong to one other thread. */
gboolean lw_stream_open (LwStream *self);
gboolean lw_stream_start (LwStream *self);
void lw_stream_stop (LwStream *self);
void lw_stream_close (LwStream *self);

typedef enum
{
  LW_STREAM_BUSY,
  LW_STREAM_IDLE,    /* playing silence for want of orders */
  LW_STREAM_STALLED, /* the device has asked for nothing since the last look */
  LW_STREAM_DEAD,
} LwStreamState;

/* Looks at a started stream. */
LwStreamState lw_stream_poll (LwStream *self);
