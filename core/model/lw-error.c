#include "model/lw-error.h"

G_DEFINE_QUARK (LwError, lw_error)
