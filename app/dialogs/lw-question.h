#pragma once

#include <gtk/gtk.h>

#include "model/lw-settings.h"

/* Called only if the user accepts, and only while @owner lives. */
typedef void (*LwAnsweredFunc) (GtkWidget *owner, const LwSettings *answers);

/* A small dialog with a row for each option of @settings, which it takes. @accept labels its
 * button. An option that starts with a value cannot be left empty. */
void lw_ask (GtkWidget *owner,
             const char *heading,
             const char *accept,
             LwSettings *settings,
             LwAnsweredFunc func);
