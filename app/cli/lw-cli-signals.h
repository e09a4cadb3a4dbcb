#pragma once

#include <gio/gio.h>

/* From now on SIGINT, SIGTERM and SIGHUP remove unfinished files before they end the program. */
void lw_cli_catch_signals (void);

/* The next signal only cancels @cancellable, so that the command can stop in good order. */
void lw_cli_cancel_on_signal (GCancellable *cancellable);
