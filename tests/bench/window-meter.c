#include "window-meter.h"

#include <math.h>
#include <sys/resource.h>
#include <time.h>

static double woke_at;
static double longest_hold;

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

double
meter_get_wall (void)
{
  return read_clock (CLOCK_MONOTONIC);
}

double
meter_get_cpu (void)
{
  return read_clock (CLOCK_PROCESS_CPUTIME_ID);
}

double
meter_get_peak_megabytes (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (double) usage.ru_maxrss / 1024;
}

static void
end_hold (void)
{
  double now = read_clock (CLOCK_THREAD_CPUTIME_ID);

  longest_hold = MAX (longest_hold, now - woke_at);
  woke_at = now;
}

static int
poll_cb (GPollFD *fds, guint n_fds, int timeout)
{
  end_hold ();
  return g_poll (fds, n_fds, timeout);
}

double
meter_take_longest_hold (void)
{
  double hold;

  g_main_context_set_poll_func (NULL, poll_cb);
  end_hold ();
  hold = longest_hold;
  longest_hold = 0;

  return hold;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  double first = *(const double *) a;
  double second = *(const double *) b;

  return (first > second) - (first < second);
}

double
meter_get_median (GArray *values)
{
  g_array_sort (values, compare_doubles);
  return values->len > 0 ? g_array_index (values, double, values->len / 2) : NAN;
}

void
meter_report (const char *figure, double value, double target, const char *unit)
{
  g_print ("| %s | %.1f %s | %g %s | %s |\n", figure, value, unit, target, unit,
           fabs (value) <= target ? "yes" : "**no**");
}

static void
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static gboolean
timeout_cb (gpointer flag)
{
  raise_flag (flag);
  return G_SOURCE_REMOVE;
}

void
meter_run_for (double milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add ((guint) milliseconds, timeout_cb, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

void
meter_await_frame (LwWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gboolean is_painted = FALSE;
  gulong id = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (raise_flag), &is_painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!is_painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, id);
}

LwClip *
meter_get_clip (LwWindow *window)
{
  return lw_workspace_get_active (lw_window_get_workspace (window));
}

void
meter_close (LwWindow *window)
{
  if (meter_get_clip (window) != NULL)
    lw_document_saver_set_discarded (lw_clip_get_saver (meter_get_clip (window)), TRUE);
  lw_workspace_close_all (lw_window_get_workspace (window));
}

void
meter_await_work (LwWindow *window)
{
  while (lw_workspace_is_busy (lw_window_get_workspace (window))
         || lw_baker_is_baking (lw_clip_get_baker (meter_get_clip (window)))
         || lw_document_saver_is_saving (lw_clip_get_saver (meter_get_clip (window))))
    g_main_context_iteration (NULL, TRUE);
  meter_await_frame (window);
}

void
meter_open (LwWindow *window, const char *path, const char *sound)
{
  meter_close (window);
  lw_window_open (window, (const char *const[]){ path, sound, NULL }, LW_OPEN_IN_PLACE);
  meter_await_work (window);
  g_assert_nonnull (meter_get_clip (window));
}
