#pragma once

#include <glib-object.h>

/* Calls @update on @view now, and after each @signal of @source for as long as @view lives. */
#define lw_follow(source, signal, update, view)                                                    \
  (g_signal_connect_object (source, signal, G_CALLBACK (update), view, G_CONNECT_SWAPPED),         \
   (update) (view))
