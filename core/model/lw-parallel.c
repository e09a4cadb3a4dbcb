#include "model/lw-parallel.h"

#include <stdatomic.h>

/* Half a millisecond's work, which is several times what a thread costs. */
#define MIN_VALUES_PER_THREAD 40000

/* The loops are short, and more threads would spend them on starting. */
#define MAX_THREADS 8

static _Thread_local guint max_threads;

/* Those of all loops together, so that several at once do not each take every core. */
static atomic_uint n_helpers;

struct _LwParallelLoop
{
  LwParallelFunc func;
  gpointer data;
  gsize n_items;
  atomic_size_t next;
  GThread *helpers[MAX_THREADS - 1];
  guint n_started;
};

static void
work (LwParallelLoop *loop)
{
  for (gsize item = loop->next++; item < loop->n_items; item = loop->next++)
    loop->func (item, loop->data);
}

static gpointer
help (gpointer loop)
{
  lw_parallel_set_max_threads (1);
  work (loop);

  return NULL;
}

/* Returns %NULL if the other cores are taken, or the system has no thread to give. */
static GThread *
start_helper (LwParallelLoop *loop)
{
  guint n_cores = max_threads > 0 ? max_threads : g_get_num_processors ();
  GThread *helper = ++n_helpers < n_cores ? g_thread_try_new ("parallel", help, loop, NULL) : NULL;

  if (helper == NULL)
    n_helpers--;

  return helper;
}

LwParallelLoop *
lw_parallel_begin (gsize n_items, gsize n_values, LwParallelFunc func, gpointer data)
{
  gsize n_wanted = MIN (n_items, n_values / MIN_VALUES_PER_THREAD);
  LwParallelLoop *loop = g_new (LwParallelLoop, 1);

  *loop = (LwParallelLoop){ func, data, n_items };
  while (loop->n_started + 1 < MIN (n_wanted, MAX_THREADS)
         && (loop->helpers[loop->n_started] = start_helper (loop)) != NULL)
    loop->n_started++;

  return loop;
}

void
lw_parallel_finish (LwParallelLoop *loop)
{
  work (loop);
  for (guint i = 0; i < loop->n_started; i++)
    g_thread_join (loop->helpers[i]);

  n_helpers -= loop->n_started;
  g_free (loop);
}

void
lw_parallel_for (gsize n_items, gsize n_values, LwParallelFunc func, gpointer data)
{
  lw_parallel_finish (lw_parallel_begin (n_items, n_values, func, data));
}

void
lw_parallel_set_max_threads (guint n_threads)
{
  max_threads = n_threads;
}
