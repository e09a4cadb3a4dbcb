#pragma once

#include "model/lw-viseme.h"

/* Called once for each model that a row applies to. */
typedef void (*LwTableFunc) (
  const char *id, LwModel model, LwViseme viseme, const char *item, gpointer data);

/* The rows, each a GStrv, of a file in resources/tables, which are compiled in and so trusted. */
GPtrArray *lw_table_load_rows (const char *name);

/* Walks every item of such a file whose columns are an id, a model, a viseme and items. */
void lw_table_foreach (const char *name, LwTableFunc func, gpointer data);
