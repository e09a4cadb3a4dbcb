#pragma once

#include "formats/lw-format.h"

/* Each writer's options as they were last used, kept in the user's configuration folder. */

LwSettings *lw_export_recall (const LwFormat *format);
gboolean lw_export_remember (const LwFormat *format, const LwSettings *settings, GError **error);
