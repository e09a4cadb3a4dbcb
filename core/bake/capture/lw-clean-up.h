#pragma once

#include "model/lw-document.h"
#include "model/lw-notes.h"

/* The document's curves within @range, or whole if that is %NULL, after the recipe's neutral pose,
 * gains, muting and mirroring. A curve that none of them touches is shared, not copied. */
GPtrArray *
lw_clean_up (const LwDocument *document, const LwRange *range, LwNotes *notes, GError **error);

/* Whether @unit is one of the four that "swap-sides" exchanges. */
gboolean lw_is_sideways_shift (LwArkit unit);
