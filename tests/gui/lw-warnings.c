/* Every warning fails a test. This prints where it came from, and excuses one that is GTK's own. */

#include <execinfo.h>
#include <unistd.h>

#include "lw-find.h"

/* The chooser's path bar gives its arrows no place until a worker has looked up the folder, and on
 * a busy machine the first frame comes sooner. */
static gboolean
is_from_empty_path_bar (const char *message)
{
  return g_pattern_match_simple ("Trying to snapshot GtkButton * without a current allocation",
                                 message)
         && lw_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG) != NULL;
}

static GLogWriterOutput
write_log_cb (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  void *frames[64];

  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") && is_from_empty_path_bar (fields[i].value))
      return G_LOG_WRITER_HANDLED;

  /* A warning from within GTK names no caller, and may not come again under a debugger. */
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
    backtrace_symbols_fd (frames, backtrace (frames, G_N_ELEMENTS (frames)), STDERR_FILENO);

  return g_log_writer_default (level, fields, n_fields, data);
}

__attribute__ ((constructor)) static void
watch_warnings (void)
{
  g_log_set_writer_func (write_log_cb, NULL, NULL);
}
