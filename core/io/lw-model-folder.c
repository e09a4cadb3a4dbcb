#include "io/lw-model-folder.h"

#include "io/lw-input.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

struct _LwModelFolder
{
  char *path;        /* absolute, with no links in it */
  GHashTable *files; /* GBytes, by identity */
  guint64 size;
};

LwModelFolder *
lw_model_folder_new (const char *model_path)
{
  g_autofree char *folder = g_path_get_dirname (model_path);
  LwModelFolder *self = g_new0 (LwModelFolder, 1);

  self->path = lw_path_dup_real (folder);
  self->files =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  return self;
}

void
lw_model_folder_free (LwModelFolder *self)
{
  g_free (self->path);
  g_hash_table_unref (self->files);
  g_free (self);
}

/* Hidden files hold keys and settings, never a model's data. */
static char *
dup_name (const LwModelFolder *self, const char *path, const char *uri, GError **error)
{
  g_autofree char *name = path != NULL ? lw_path_dup_below (path, self->path) : NULL;

  if (name != NULL && name[0] != '.' && strstr (name, "/.") == NULL)
    return g_steal_pointer (&name);

  g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
               name == NULL
                 ? _ ("“%s” is not in the model’s folder, and nothing outside it is read")
                 : _ ("“%s” leads to a hidden file or folder, and those are not read"),
               lw_span_excerpt (lw_span (uri)).text);
  return NULL;
}

char *
lw_model_folder_locate (const LwModelFolder *self, const char *uri, GError **error)
{
  g_autofree char *written = g_uri_unescape_string (uri, NULL);
  g_autofree char *named = NULL;
  g_autofree char *name = NULL;
  g_autofree char *found = NULL;
  g_autofree char *real = NULL;

  /* Some exporters write a file's name as it is, with any "%" or Windows separator in it. */
  if (written == NULL)
    written = g_strdup (uri);
  g_strdelimit (written, "\\", '/');

  if (g_uri_peek_scheme (uri) == NULL && !g_path_is_absolute (written))
    named = g_canonicalize_filename (written, self->path);
  name = dup_name (self, named, uri, error);
  if (name == NULL)
    return NULL;

  /* Once more, for where symbolic links lead. */
  found = lw_path_dup_respelled (named);
  real = lw_path_dup_real (found);
  return dup_name (self, real, uri, error);
}

static gboolean
read_file (LwModelFolder *self, const char *path, const char *identity, GError **error)
{
  goffset size;
  gsize length;
  char *data;

  if (!lw_input_check_path (path, &size, error))
    return FALSE;
  if (size > LW_MAX_FILE_BYTES - (goffset) self->size)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("the model’s files are over the limit of 1 GiB"));
  if (!g_file_get_contents (path, &data, &length, error))
    return FALSE;

  self->size += length;
  g_hash_table_insert (self->files, g_strdup (identity), g_bytes_new_take (data, length));
  return TRUE;
}

static GBytes *
load_file (LwModelFolder *self, const char *uri, GError **error)
{
  g_autofree char *name = lw_model_folder_locate (self, uri, error);
  g_autofree char *path = NULL;
  g_autofree char *identity = NULL;

  if (name == NULL)
    return NULL;

  path = g_build_filename (self->path, name, NULL);
  identity = lw_path_dup_identity (path);
  if (!g_hash_table_contains (self->files, identity) && !read_file (self, path, identity, error))
    return NULL;

  return g_bytes_ref (g_hash_table_lookup (self->files, identity));
}

static GBytes *
decode_data (const char *uri, GError **error)
{
  const char *marker = strstr (uri, ";base64,");
  gsize size;
  guchar *data;

  if (marker == NULL)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("the embedded data is not in base64"));
      return NULL;
    }

  data = g_base64_decode (marker + strlen (";base64,"), &size);
  return g_bytes_new_take (data, size);
}

gboolean
lw_uri_names_file (const char *uri)
{
  return uri != NULL && !lw_span_has_prefix (lw_span (uri), "data:");
}

GBytes *
lw_model_folder_load (LwModelFolder *self, const char *uri, GError **error)
{
  return lw_uri_names_file (uri) ? load_file (self, uri, error) : decode_data (uri, error);
}

guint64
lw_model_folder_get_size (const LwModelFolder *self)
{
  return self->size;
}
