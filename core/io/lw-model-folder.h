#pragma once

#include <glib.h>

/* The files that a model names, which must all lie in its own folder or below, and not be hidden.
 */
typedef struct _LwModelFolder LwModelFolder;

LwModelFolder *lw_model_folder_new (const char *model_path);
void lw_model_folder_free (LwModelFolder *self);

/* Whether @uri, which may be %NULL, is anything but a data: URI. */
gboolean lw_uri_names_file (const char *uri);

/* The way from the folder to the file at @uri, which need not exist. Fails if it may not be read.
 */
char *lw_model_folder_locate (const LwModelFolder *self, const char *uri, GError **error);

/* The bytes of a base64 data: URI, or of the file at a relative one. Each file is read once. */
GBytes *lw_model_folder_load (LwModelFolder *self, const char *uri, GError **error);

/* The size of the files read so far. */
guint64 lw_model_folder_get_size (const LwModelFolder *self);
