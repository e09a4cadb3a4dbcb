#pragma once

#include <glib.h>

#define LW_ERROR (lw_error_quark ())

typedef enum
{
  LW_ERROR_SYNTAX,      /* a file breaks its format's rules */
  LW_ERROR_LIMIT,       /* an input or output passes a limit in lw-limits.h */
  LW_ERROR_UNSUPPORTED, /* a sound request that this input cannot meet */
  LW_ERROR_USAGE,       /* an unknown option, or a value that it does not allow */
  LW_ERROR_IS_INPUT,    /* an export would replace a file that goes into it */
  LW_ERROR_PROGRAM,     /* another program that is needed is missing, or does not work */
  LW_ERROR_ENCODING,    /* a file is not valid in its encoding, and the user can name another */
} LwError;

GQuark lw_error_quark (void);

/* Sets @error and returns %FALSE, so that a failure takes one statement. */
#define lw_fail(error, code, ...) (g_set_error (error, LW_ERROR, code, __VA_ARGS__), FALSE)
