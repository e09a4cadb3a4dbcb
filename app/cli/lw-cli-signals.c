#include "cli/lw-cli-signals.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>

#include "io/lw-output.h"
#include "model/lw-i18n.h"

/* A handler may take no lock, so it only wakes a thread that does the work. */
static sem_t caught;
static int last_signal;         /* atomic */
static GCancellable *to_cancel; /* atomic; nullable */

static void
on_signal (int number)
{
  int code = errno;

  g_atomic_int_set (&last_signal, number);
  sem_post (&caught);
  errno = code;
}

static void *
wait_for_signals (void *data)
{
  int number;

  for (;;)
    {
      g_autoptr (GCancellable) cancellable = NULL;

      if (sem_wait (&caught) != 0)
        continue;

      cancellable = g_atomic_pointer_exchange (&to_cancel, NULL);
      if (cancellable == NULL)
        break;

      g_cancellable_cancel (cancellable);
      fputs (_ ("Stopping…\n"), stderr);
    }

  /* Ending by the signal itself tells a shell to stop its script too. */
  number = g_atomic_int_get (&last_signal);
  lw_output_abandon_all ();
  signal (number, SIG_DFL);
  raise (number);

  return NULL;
}

void
lw_cli_catch_signals (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  const struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART };
  pthread_t thread;

  /* A GThread would allocate, and so reserve a whole arena of address space. */
  if (sem_init (&caught, 0, 0) != 0 || pthread_create (&thread, NULL, wait_for_signals, NULL) != 0)
    return;
  pthread_detach (thread);

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction old;

      /* One that is ignored, as under nohup, stays so. */
      if (sigaction (numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        sigaction (numbers[i], &action, NULL);
    }
}

void
lw_cli_cancel_on_signal (GCancellable *cancellable)
{
  g_atomic_pointer_set (&to_cancel, g_object_ref (cancellable));
}
