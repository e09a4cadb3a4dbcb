#include "api/lipwright-error.h"

#include "model/lw-error.h"

/* Core's errors reach the caller as they are. */
G_STATIC_ASSERT ((int) LIPWRIGHT_ERROR_SYNTAX == (int) LW_ERROR_SYNTAX);
G_STATIC_ASSERT ((int) LIPWRIGHT_ERROR_LIMIT == (int) LW_ERROR_LIMIT);
G_STATIC_ASSERT ((int) LIPWRIGHT_ERROR_UNSUPPORTED == (int) LW_ERROR_UNSUPPORTED);
G_STATIC_ASSERT ((int) LIPWRIGHT_ERROR_USAGE == (int) LW_ERROR_USAGE);
G_STATIC_ASSERT ((int) LIPWRIGHT_ERROR_IS_INPUT == (int) LW_ERROR_IS_INPUT);
G_STATIC_ASSERT ((int) LIPWRIGHT_ERROR_ENCODING == (int) LW_ERROR_ENCODING);

GQuark
lipwright_error_quark (void)
{
  return LW_ERROR;
}
