#pragma once

#include "model/lw-document.h"

/* Short digests that are the same on any machine, so that they can be saved. */

/* What a line's document keeps, with lw_document_keep(). */
#define LW_KEPT_ANALYSED_FROM "episode.analysed-from" /* an lw_digest_sources() */
#define LW_KEPT_ANALYSED_TO "episode.analysed-to"     /* an lw_digest_content() */

/* Of all that an analysis depends on: the bytes of the sound and of the dictionary, the nullable
 * @text and the settings. Returns %NULL if one of the files cannot be read. */
char *
lw_digest_sources (const char *sound, const char *text, const LwSettings *speech, GError **error);

/* Of all that can be edited by hand, but not settings, links or the expression that is held. */
char *lw_digest_content (const LwDocument *document);
