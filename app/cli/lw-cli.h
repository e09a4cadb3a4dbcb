#pragma once

#include "jobs/lw-open.h"

enum
{
  LW_EXIT_OK,
  LW_EXIT_FAILED,
  LW_EXIT_USAGE,
};

/* Each command gets the arguments from its own name on. */
gboolean lw_cli_convert (char **args, GError **error);
gboolean lw_cli_batch (char **args, GError **error);
gboolean lw_cli_recognize (char **args, GError **error);
gboolean lw_cli_sync (char **args, GError **error);
gboolean lw_cli_character (char **args, GError **error);
gboolean lw_cli_from_cues (char **args, GError **error);
gboolean lw_cli_from_csv (char **args, GError **error);
gboolean lw_cli_inspect (char **args, GError **error);
gboolean lw_cli_formats (char **args, GError **error);
gboolean lw_cli_expression (char **args, GError **error);

/* Prints to standard error, each note with the flag that would change it. */
void lw_cli_print_notes (const LwNotes *notes, const char *file);

/* Prints UTF-8 as it is, whatever the locale. */
gboolean lw_cli_print (const GString *text, GError **error);
