#pragma once

#include <gio/gio.h>

/* A file being written. It grows beside its target and takes the target's place only on commit,
 * so a failure leaves the old file as it was.
 *
 * Writers append to @text and call lw_output_flush() now and then. */
typedef struct _LwOutput LwOutput;

/* "-" is standard output. */
LwOutput *lw_output_open (const char *path, GCancellable *cancellable, GError **error);

/* Writes nowhere, and asks long loops to stop: for trying an export out. */
LwOutput *lw_output_new_discarding (void);

/* Discards the file unless it was committed. */
void lw_output_free (LwOutput *self);

/* Removes every unfinished file, and blocks any thread that goes on to open or finish one. It is
 * for a process that is about to end, and must not be called from a signal handler. */
void lw_output_abandon_all (void);

/* The file's name as messages show it; empty when discarding. */
const char *lw_output_get_name (const LwOutput *self);

/* Lowers its limit of size to that of a file that is read. */
void lw_output_keep_readable (LwOutput *self);

GString *lw_output_get_text (LwOutput *self);

/* Empties the text into the file if enough has gathered. Returns %FALSE once the write has failed
 * or been cancelled, so that long loops can stop; lw_output_commit() gives the cause. */
gboolean lw_output_flush (LwOutput *self);

/* Appends one @item to @out. It may run on any thread, and may change nothing else. */
typedef void (*LwPrintFunc) (GString *out, gsize item, gconstpointer data);

/* Writes @n_items in order, printing them on several cores if they are many. Each has about
 * @n_values numbers. It stops where lw_output_flush() would. */
void lw_output_print (
  LwOutput *self, gsize n_items, gsize n_values, LwPrintFunc print, gconstpointer data);

gboolean lw_output_commit (LwOutput *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwOutput, lw_output_free)
