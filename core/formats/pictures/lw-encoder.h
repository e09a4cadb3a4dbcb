#pragma once

#include <gio/gio.h>

/* A run of the ffmpeg program that is fed raw frames. It is given open files and no names, so
 * nothing that a user wrote is on its command line. */
typedef struct _LwEncoder LwEncoder;

/* What ffmpeg's options call a second input. */
#define LW_ENCODER_SIDE_INPUT "pipe:3"

/* What `ffmpeg -encoders` prints, or %NULL if it cannot be run. */
char *lw_encoder_dup_list (GCancellable *cancellable);
gboolean lw_encoder_list_has (const char *list, const char *name);

/* @options, with spaces between them, are all but the name of the output. @side_input is nullable.
 * The result grows in a nameless file in @folder. */
LwEncoder *lw_encoder_new (const char *options,
                           GBytes *side_input,
                           const char *folder,
                           GCancellable *cancellable,
                           GError **error);

/* Ends the program if it still runs. */
void lw_encoder_free (LwEncoder *self);

gboolean lw_encoder_feed (LwEncoder *self, GBytes *frame, GError **error);

/* Waits for the program, and returns what it wrote. */
GBytes *lw_encoder_finish (LwEncoder *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwEncoder, lw_encoder_free)
