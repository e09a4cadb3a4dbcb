#pragma once

#include <gio/gio.h>

/* Keeps the application, if there is one, running until a file is written. */
void lw_lifetime_hold (void);
void lw_lifetime_release (void);

/* Has SIGTERM, SIGHUP and SIGINT activate the "quit" action of @application, which leaves unsaved
 * work as a draft. */
void lw_lifetime_quit_on_signals (GApplication *application);
