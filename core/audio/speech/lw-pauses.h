#pragma once

#include "audio/lw-sound.h"

/* Hundredths of a second from a recording's own start, from @first up to @end. */
typedef struct
{
  gint64 first;
  gint64 end;
} LwFrameRun;

static inline gboolean
lw_frame_run_is_empty (LwFrameRun self)
{
  return self.first >= self.end;
}

/* Cuts what can be heard within @all into stretches of some seconds, at pauses where there are any.
 * Returns them as LwFrameRun, in order and with a little quiet around each. */
GArray *lw_split_at_pauses (const LwSound *recording, LwFrameRun all);
