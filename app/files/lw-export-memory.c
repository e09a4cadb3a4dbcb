#include "files/lw-export-memory.h"

#include "files/lw-memory.h"
#include "formats/lw-solo-option.h"

#define FORMAT_MEMORY(format) ((LwMemory){ "export.ini", (format)->id })

/* These belong to one clip, and would be wrong for the next. */
static const char *const particular[] = { LW_SOLO, "sound", "time", NULL };

LwSettings *
lw_export_recall (const LwFormat *format)
{
  LwSettings *settings = lw_settings_new (format->write_options);

  lw_memory_recall (FORMAT_MEMORY (format), settings, particular);

  return settings;
}

gboolean
lw_export_remember (const LwFormat *format, const LwSettings *settings, GError **error)
{
  return lw_memory_store (FORMAT_MEMORY (format), settings, particular, error);
}
