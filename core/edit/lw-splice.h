#pragma once

#include "model/lw-document.h"
#include "model/lw-notes.h"

/* A range of another take, and where it lands. */
typedef struct
{
  const LwDocument *take;
  LwRange range;       /* in the take's own time */
  double shift;        /* by which that is made later */
  double crossfade;    /* in seconds, at each end and within the range */
  const char *regions; /* a list of names, patterns and regions; %NULL for all */
} LwSplice;

/* Whether a neutral pose is taken off the curves of @document, or its file's name says one was. */
gboolean lw_document_is_calibrated (const LwDocument *document);

/* Returns @document with the splice in its own curves, on its own frames and in its own terms for
 * the head, the sides and the neutral pose; or %NULL on error. It may be longer, and have more
 * curves. Nothing outside the range changes, nor does the sound. */
LwDocument *lw_document_splice (const LwDocument *document,
                                const LwSplice *splice,
                                LwNotes *notes,
                                GError **error);
