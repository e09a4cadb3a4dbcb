#include "audio/transcript/lw-text-file.h"

#include "io/lw-file-kind.h"
#include "model/lw-i18n.h"

LwInput *
lw_text_file_open (const char *path, const char *encoding, goffset max_bytes, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *limit = g_format_size (max_bytes);
  g_autoptr (LwInput) input = NULL;
  goffset size;

  if (!lw_input_check_path (path, &size, error) || !lw_unread_kind_check (path, error))
    return NULL;
  if (size > max_bytes)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_LIMIT, _ ("%s: the file is over the limit of %s"),
                   name, limit);
      return NULL;
    }

  input = lw_input_open (path, encoding, error);
  if (input == NULL)
    return NULL;

  if (strlen (input->text.data) < input->text.length)
    lw_input_fail (input, 0, _ ("this is not plain text; save it as text in UTF-8"));
  else
    lw_input_check_text (input);

  return lw_input_finish (input, error) ? g_steal_pointer (&input) : NULL;
}
