#pragma once

#include <gio/gio.h>

/* Questions to programs that answer line by line. Starting one costs as much as fifty answers, so
 * it is kept for the next question, from any thread, until this process exits. */

/* Writes @question, which must be short, to the program @argv, and returns what that prints before
 * @terminator. Fails with %LW_ERROR_PROGRAM if it is missing, dies or falls silent. */
char *lw_coprocess_ask (const char *const *argv,
                        const char *question,
                        const char *terminator,
                        GCancellable *cancellable,
                        GError **error);
