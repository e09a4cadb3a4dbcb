#include "files/lw-lifetime.h"

#include <glib-unix.h>

void
lw_lifetime_hold (void)
{
  if (g_application_get_default () != NULL)
    g_application_hold (g_application_get_default ());
}

void
lw_lifetime_release (void)
{
  if (g_application_get_default () != NULL)
    g_application_release (g_application_get_default ());
}

/* It stays, since a logout may send a second signal while the draft is being written. */
static gboolean
on_signal (gpointer application)
{
  g_action_group_activate_action (application, "quit", NULL);
  return G_SOURCE_CONTINUE;
}

void
lw_lifetime_quit_on_signals (GApplication *application)
{
  static const int signals[] = { SIGTERM, SIGHUP, SIGINT };

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_unix_signal_add_full (G_PRIORITY_HIGH, signals[i], on_signal, application, NULL);
}
