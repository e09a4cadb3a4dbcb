#pragma once

#include <glib.h>

gboolean lw_cli_sync (char **args, GError **error);
