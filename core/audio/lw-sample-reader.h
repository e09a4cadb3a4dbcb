#pragma once

#include <gio/gio.h>
#include <sndfile.h>

/* Reads a sound forward at its full quality, in frames of doubles where full scale is 1. */
typedef struct LwSampleReader LwSampleReader;

LwSampleReader *lw_sample_reader_open (const char *path, GCancellable *cancellable, GError **error);
void lw_sample_reader_free (LwSampleReader *self);

/* Its rate, channels and encoding. The encoding is 0 for a sound that ffmpeg decodes. */
const SF_INFO *lw_sample_reader_get_info (const LwSampleReader *self);

/* Lends @count frames from @first, which never goes back, with silence outside the sound. */
const double *
lw_sample_reader_peek (LwSampleReader *self, gint64 first, gsize count, GError **error);

/* The number of its frames, or %G_MAXINT64 until a peek has passed the end. */
gint64 lw_sample_reader_get_length (const LwSampleReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSampleReader, lw_sample_reader_free)
