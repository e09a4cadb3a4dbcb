#pragma once

#include "model/lw-document.h"

/* Editing expression clips. Documents share them, so a clip is the same one across undo. Every
 * array is of LwExpressionLayer by start, and each function returns something new. */

/* @document without @removed and with @added, either of which may be %NULL. It grows to hold them.
 */
LwDocument *lw_document_replace_expression_clips (const LwDocument *document,
                                                  const GPtrArray *removed,
                                                  const GPtrArray *added);

/* A flag for each of @clips: whether it is among @wanted, which is nullable. */
gboolean *lw_expression_clips_match (const GPtrArray *clips, const GPtrArray *wanted);

/* @clips later by @seconds, or as near to that as keeps them all within 0 to @duration. */
GPtrArray *lw_expression_clips_move (const GPtrArray *clips, double seconds, double duration);

/* @clip over @span. Fades that no longer fit shrink in proportion. */
LwExpressionLayer *lw_expression_clip_stretch (const LwExpressionLayer *clip, LwRange span);
