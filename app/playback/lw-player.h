#pragma once

#include "audio/lw-sound.h"
#include "model/lw-time.h"

/* Plays a sound and keeps the time. With no sound, or no device, it keeps the time on a timer.
 *
 * Properties: "playing" (read-only boolean) and "speed" (double).
 * Signals: "device-lost" (), once, when there is no audio device or it goes away. Each later
 * lw_player_play() looks for a device again. "device-replaced" (name), once for each choice of
 * device, when that is not available and the default plays instead. */
#define LW_TYPE_PLAYER (lw_player_get_type ())
G_DECLARE_FINAL_TYPE (LwPlayer, lw_player, LW, PLAYER, GObject)

LwPlayer *lw_player_new (void);

/* @sound may be %NULL. The device is opened in the background. Another view of the same file
 * takes over at once, with the device left open, so this may follow a drag. */
void lw_player_set_sound (LwPlayer *self, LwSound *sound);

/* @name is from lw_stream_list_devices(), or %NULL for the default. Playing goes on. */
void lw_player_set_device (LwPlayer *self, const char *name);

/* How much later the sound is heard than the device says; negative if the picture is the later. */
void lw_player_set_latency (LwPlayer *self, double seconds);

/* Where playing stops, which may lie past the sound's end. */
void lw_player_set_duration (LwPlayer *self, double duration);

/* A %NULL @range switches looping off. */
void lw_player_set_loop (LwPlayer *self, const LwRange *range);

/* 1, 0.5 or 0.25. Slow speech keeps its pitch. */
void lw_player_set_speed (LwPlayer *self, double speed);

/* Starts from the position, or from the beginning if that is the end or outside the loop. */
void lw_player_play (LwPlayer *self);
void lw_player_pause (LwPlayer *self);
gboolean lw_player_is_playing (LwPlayer *self);

/* Moves the position. Playing goes on from there. */
void lw_player_seek (LwPlayer *self, double time);

/* The same, and while paused the sound there is heard at once, as one short faded grain that
 * replaces any other. */
void lw_player_scrub (LwPlayer *self, double time);

/* The time that is being heard now. */
double lw_player_get_position (LwPlayer *self);
