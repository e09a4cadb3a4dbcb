#pragma once

#include "formats/lw-format.h"

/* The text around the frames, and the whole seconds that were taken off their times. */
typedef struct
{
  const char *before;
  const char *after;
  double offset;
} LwBsfKept;

/* What @document keeps of its .bsf. That may have come through a damaged project, so it is all left
 * out, with a note, unless it reads back as itself. */
LwBsfKept lw_bsf_get_kept (const LwDocument *document, LwNotes *notes);

/* The pose's three groups: where each begins in lw_pose_part_names, and then the end. */
extern const guint lw_bsf_pose_groups[4];

LwSniff lw_bsf_sniff (LwInput *input);
gboolean lw_bsf_read (LwReading *reading);
gboolean lw_bsf_write (LwWriting *writing, GError **error);
