#pragma once

#include <gio/gio.h>

/* Runs a program to its end, and returns what it printed on its standard output, whatever its
 * exit status. If that fails or is cancelled, the program is killed. */
char *lw_subprocess_dup_output (const char *const *argv, GCancellable *cancellable, GError **error);
