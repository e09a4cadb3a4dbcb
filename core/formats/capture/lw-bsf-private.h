#pragma once

#include "formats/lw-format.h"

/* The text around the frames, and the whole seconds that were taken off their times. */
#define LW_BSF_KEPT_BEFORE "bsf.before"
#define LW_BSF_KEPT_AFTER "bsf.after"
#define LW_BSF_KEPT_OFFSET "bsf.offset"

/* The pose's three groups: where each begins in lw_pose_part_names, and then the end. */
extern const guint lw_bsf_pose_groups[4];

LwSniff lw_bsf_sniff (LwInput *input);
gboolean lw_bsf_read (LwReading *reading);
gboolean lw_bsf_write (LwWriting *writing, GError **error);
