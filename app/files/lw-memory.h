#pragma once

#include "model/lw-settings.h"

/* What the user chose last time, kept as text in the configuration folder. */
typedef struct
{
  const char *file;
  const char *group;
} LwMemory;

/* That of the dialog @id. */
#define LW_DIALOG_MEMORY(id) ((LwMemory){ "dialogs.ini", id })

/* Gives %NULL if nothing is kept, and "" for a value that was stored as %NULL. */
char *lw_memory_dup (LwMemory self, const char *name);
void lw_memory_set (LwMemory self, const char *name, const char *value);

/* These two take every option of @settings but those named in the nullable @except. Recalling
 * leaves an option as it is if nothing is kept for it, or nothing that is still allowed. */
void lw_memory_recall (LwMemory self, LwSettings *settings, const char *const *except);
gboolean lw_memory_store (LwMemory self,
                          const LwSettings *settings,
                          const char *const *except,
                          GError **error);
