/* Precompiled, since reading these is half of the compiler's work. The linter does without, and so
 * finds any file that fails to include what it uses. */

#ifndef __clang_analyzer__
#include <gio/gio.h>
#include <math.h>
#endif
