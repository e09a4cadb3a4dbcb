/* As core's: precompiled for the compiler, and empty for the linter. */

#ifndef __clang_analyzer__
#include <adwaita.h>
#include <math.h>
#endif
