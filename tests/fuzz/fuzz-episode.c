/* A libFuzzer target for dialogue sheets and episode files, and for ids as the names of files. */

#include <stdint.h>

#include "episode/lw-episode-file.h"
#include "formats/lw-sheet.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
check_id (const char *id)
{
  g_autofree char *stem = lw_episode_dup_file_stem (id);

  g_assert (*stem != '\0' && *stem != '/' && *stem != '.' && strstr (stem, "/.") == NULL);
}

static void
read_as_sheet (LwInput *input)
{
  g_autoptr (LwSheet) sheet = lw_sheet_read (input, NULL, NULL);

  for (guint row = 0; sheet != NULL && row < sheet->rows->len; row++)
    for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
      if (lw_sheet_get (sheet, row, column) != NULL)
        check_id (lw_sheet_get (sheet, row, column));
}

static void
read_as_episode (LwInput *input)
{
  g_autoptr (LwEpisode) episode = lw_episode_read (input, NULL);

  for (guint i = 0; episode != NULL && i < episode->lines->len; i++)
    check_id (lw_episode_get_line (episode, i)->id);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (LwInput) input = lw_input_new ("input", data, size, NULL, NULL);

  if (input != NULL && lw_input_begins_as_json (input))
    read_as_episode (input);
  else if (input != NULL)
    read_as_sheet (input);

  return 0;
}
