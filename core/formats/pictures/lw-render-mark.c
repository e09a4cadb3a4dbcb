#include "formats/pictures/lw-render-mark.h"

#include <glib/gstdio.h>

#define HEAD_BYTES 2048

gboolean
lw_render_mark_is_in (const char *path)
{
  FILE *file = g_fopen (path, "rbe");
  char head[HEAD_BYTES];
  gsize length;

  if (file == NULL)
    return FALSE;

  length = fread (head, 1, sizeof head, file);
  fclose (file);

  for (gsize i = 0; i + strlen (LW_RENDER_MARK) <= length; i++)
    if (memcmp (head + i, LW_RENDER_MARK, strlen (LW_RENDER_MARK)) == 0)
      return TRUE;

  return FALSE;
}
