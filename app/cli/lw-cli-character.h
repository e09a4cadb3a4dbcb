#pragma once

#include <glib.h>

gboolean lw_cli_character (char **args, GError **error);
