#pragma once

/* GTK leaks in its file chooser and as it reads a drop. Its stacks cannot be unwound cheaply, so no
 * suppression can tell those leaks from ours, and the tests steer LeakSanitizer instead. */

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Makes the process's one check now. Tests that open a file chooser do so first, and come last. */
#define LW_LEAKS_CHECK_NOW() __lsan_do_leak_check ()

/* What this thread allocates between these two is not checked. */
#define LW_LEAKS_BEGIN_IGNORING() __lsan_disable ()
#define LW_LEAKS_END_IGNORING() __lsan_enable ()
#else
#define LW_LEAKS_CHECK_NOW()
#define LW_LEAKS_BEGIN_IGNORING()
#define LW_LEAKS_END_IGNORING()
#endif
