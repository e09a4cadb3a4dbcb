#pragma once

#include <glib.h>

/* The files that a model names, which must all lie in its own folder or below. */
typedef struct _LwModelFolder LwModelFolder;

LwModelFolder *lw_model_folder_new (const char *model_path);
void lw_model_folder_free (LwModelFolder *self);

/* The bytes of a base64 data: URI, or of the file at a relative one. Each file is read once. */
GBytes *lw_model_folder_load (LwModelFolder *self, const char *uri, GError **error);

/* The size of the files read so far. */
guint64 lw_model_folder_get_size (const LwModelFolder *self);
