#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define LIPWRIGHT_ERROR (lipwright_error_quark ())

/**
 * LipwrightError:
 * @LIPWRIGHT_ERROR_SYNTAX: a file breaks its format's rules
 * @LIPWRIGHT_ERROR_LIMIT: an input or output passes a documented limit
 * @LIPWRIGHT_ERROR_UNSUPPORTED: a valid request that this input cannot meet
 * @LIPWRIGHT_ERROR_USAGE: an unknown format or option, or a value that it does not allow
 * @LIPWRIGHT_ERROR_IS_INPUT: an export would replace a file that goes into it
 * @LIPWRIGHT_ERROR_ENCODING: a file is not valid text; name its encoding in the option `encoding`
 *
 * A file that cannot be read or written may give an error in one of GLib's domains instead.
 */
typedef enum
{
  LIPWRIGHT_ERROR_SYNTAX = 0,
  LIPWRIGHT_ERROR_LIMIT = 1,
  LIPWRIGHT_ERROR_UNSUPPORTED = 2,
  LIPWRIGHT_ERROR_USAGE = 3,
  LIPWRIGHT_ERROR_IS_INPUT = 4,
  LIPWRIGHT_ERROR_ENCODING = 6,
} LipwrightError;

GQuark lipwright_error_quark (void);

G_END_DECLS
