#pragma once

#include "playback/lw-mixer.h"

/* How far the audio callback has got. */
typedef struct
{
  guint run;       /* of the command that it is carrying out */
  double origin;   /* the monotonic time, in seconds, at which that run's first frame is heard */
  double rendered; /* seconds of the run that the device has been given */
} LwProgress;

/* One sound on its way through a mixer to an output of PortAudio's. */
typedef struct _LwStream LwStream;

/* The names of the outputs. It may block, and any thread may call it. */
GStrv lw_stream_list_devices (void);

/* @device is one of those names, or %NULL for the default. */
LwStream *lw_stream_new (const LwSound *sound, const char *device);

/* The stream must be closed. */
void lw_stream_free (LwStream *self);

/* These three never wait. They belong to one thread, and work whether or not the stream is open.
 * A new @sound must have the rate of the first. */
void lw_stream_set_sound (LwStream *self, const LwSound *sound);
void lw_stream_send_command (LwStream *self, const LwMixerCommand *command);
LwProgress lw_stream_get_progress (LwStream *self);

/* The rest may block, and belong to one other thread. */
gboolean lw_stream_open (LwStream *self);
gboolean lw_stream_start (LwStream *self);
void lw_stream_stop (LwStream *self);
void lw_stream_close (LwStream *self);

/* Whether the default output was opened in place of the one that was asked for. */
gboolean lw_stream_has_fallen_back (const LwStream *self);

typedef enum
{
  LW_STREAM_BUSY,
  LW_STREAM_IDLE,    /* playing silence for want of commands */
  LW_STREAM_STALLED, /* the device has asked for nothing since the last look */
  LW_STREAM_DEAD,
} LwStreamState;

/* Looks at a started stream. */
LwStreamState lw_stream_poll (LwStream *self);
