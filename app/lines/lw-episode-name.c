#include "lines/lw-episode-name.h"

#include "io/lw-path.h"

char *
lw_episode_dup_name (LwDocumentSaver *saver)
{
  const char *path = lw_document_saver_get_path (saver);

  if (path == NULL)
    return lw_document_saver_dup_name (saver);

  return g_file_test (path, G_FILE_TEST_IS_DIR) ? g_path_get_basename (path)
                                                : lw_path_dup_stem (path);
}
