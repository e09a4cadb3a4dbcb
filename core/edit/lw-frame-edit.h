#pragma once

#include "model/lw-document.h"
#include "model/lw-ranges.h"

/* A capture has no frames where the face was lost. This puts back those within @range, in all the
 * sampled curves of @document so that they keep sharing their times, and returns whether there
 * were any. @document must be a fresh copy. */
gboolean lw_document_restore_frames (LwDocument *document, LwRange range);

/* The same for those from @start up to its first, which hold the first values. */
gboolean lw_document_begin_earlier (LwDocument *document, double start);

/* Makes @document, a fresh copy too, last until @end or the limit of a clip's length. Its sampled
 * curves get frames that hold their last values. Returns whether anything changed. */
gboolean lw_document_lengthen (LwDocument *document, double end);
