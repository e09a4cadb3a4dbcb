#pragma once

#include <glib.h>

/* Spreads one loop over the idle cores. */

typedef void (*LwParallelFunc) (gsize item, gpointer data);

/* Calls @func once for each of @n_items, in no fixed order, and returns when all are done. Each
 * call may change only what is its item's own, so notes and errors are gathered afterwards, in
 * order.
 *
 * @n_values is roughly how many numbers the whole loop reads or prints. A small loop starts no
 * thread. The caller works too and never waits for a core, so loops may nest and run side by side.
 */
void lw_parallel_for (gsize n_items, gsize n_values, LwParallelFunc func, gpointer data);

/* The same in two halves, between which the caller can do something else. */
typedef struct _LwParallelLoop LwParallelLoop;

LwParallelLoop *
lw_parallel_begin (gsize n_items, gsize n_values, LwParallelFunc func, gpointer data);
void lw_parallel_finish (LwParallelLoop *loop);

/* Sets how many threads the loops of the calling thread may use; 0 is one for each core. A worker
 * that has its share of the cores already sets 1. */
void lw_parallel_set_max_threads (guint n_threads);
