#pragma once

#include <glib.h>

/* Holds 16-bit samples. Past this many they move to a nameless file, so that an hour of sound takes
 * no more memory than a minute. Where no file can be written, they stay in memory. */
#define LW_MOST_SAMPLES_IN_MEMORY ((gsize) 1 << 22)

typedef struct LwSampleStore LwSampleStore;

LwSampleStore *lw_sample_store_new (void);

/* Takes over @samples, which stay in memory. */
LwSampleStore *lw_sample_store_new_take (gint16 *samples, gsize length);
void lw_sample_store_free (LwSampleStore *self);

gsize lw_sample_store_get_length (const LwSampleStore *self);

/* Overwrites or appends: @first is at most the length. */
gboolean lw_sample_store_write (
  LwSampleStore *self, gsize first, const gint16 *samples, gsize count, GError **error);

/* Copies a range that lies within the store. Several threads may read at once. */
void lw_sample_store_read (const LwSampleStore *self, gsize first, gsize count, gint16 *samples);

/* Ends the writing, after which the array can be had. */
gboolean lw_sample_store_finish (LwSampleStore *self, GError **error);

/* All the samples. Those of a file are mapped, and each page that is touched stays in memory. */
const gint16 *lw_sample_store_get_array (const LwSampleStore *self);

/* Has the array's pages from @first to @end read ahead, and lets the others go. */
void lw_sample_store_keep_ready (const LwSampleStore *self, gsize first, gsize end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSampleStore, lw_sample_store_free)
