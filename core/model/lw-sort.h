#pragma once

#include <glib.h>
#include <string.h>

/* Strings in the order of their bytes, so that output depends on neither locale nor hashing. */

/* For g_ptr_array_sort() and qsort(), which pass pointers to the strings. */
static inline int
lw_compare_strings (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* The list borrows the keys of @table, which are strings. */
static inline GList *
lw_list_sorted_keys (GHashTable *table)
{
  return g_list_sort (g_hash_table_get_keys (table), (GCompareFunc) strcmp);
}
