#pragma once

#include <sndfile.h>

#include "audio/lw-sound.h"

/* Turns decoded sound of any level, rate and number of channels into 16-bit mono, in one pass. */
typedef struct LwMixdown LwMixdown;

LwMixdown *lw_mixdown_new (void);
void lw_mixdown_free (LwMixdown *self);

/* Fails if a sound of that length is past the limit. */
gboolean lw_mixdown_check_length (double seconds, GError **error);

/* Appends @lead silent samples, and then all that @decoder has. If @is_length_exact, it is an error
 * to get less than @info declares. */
gboolean lw_mixdown_append (LwMixdown *self,
                            SNDFILE *decoder,
                            const SF_INFO *info,
                            gboolean is_length_exact,
                            gsize lead,
                            GCancellable *cancellable,
                            GError **error);

/* The peak of what was mixed from floating point, where full scale is 1. */
float lw_mixdown_get_level (const LwMixdown *self);

/* Makes the sound, and leaves @self of no further use. */
LwSound *lw_mixdown_finish (LwMixdown *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMixdown, lw_mixdown_free)
