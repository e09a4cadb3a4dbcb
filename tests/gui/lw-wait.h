#pragma once

#include <glib.h>

/* Runs the main loop until @condition holds. The deadline only turns a hang into a message. */
#define LW_WAIT_UNTIL(condition)                                                                   \
  for (gint64 lw_wait_began = g_get_monotonic_time (); !(condition);)                              \
  lw_wait_step (lw_wait_began, G_STRLOC, #condition)

void lw_wait_step (gint64 began, const char *place, const char *condition);

/* Runs a program, which must succeed, while the main loop goes on. Returns what it printed. */
char *lw_wait_for_program (const char *const *argv);

/* Returns the id of any program's window whose title matches the regular expression @title. */
char *lw_wait_for_x_window (const char *title);

#define LW_RUN(...) g_free (LW_READ_FROM (__VA_ARGS__))
#define LW_READ_FROM(...) lw_wait_for_program ((const char *const[]){ __VA_ARGS__, NULL })
