#pragma once

#include "model/lw-viseme.h"

/* Called once for each model that a row applies to. */
typedef void (*LwTableFunc) (
  const char *id, LwModel model, LwViseme viseme, const char *item, gpointer data);

/* Walks every item of a file in resources/tables, which are compiled in and so trusted. */
void lw_table_foreach (const char *name, LwTableFunc func, gpointer data);
