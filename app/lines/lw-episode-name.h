#pragma once

#include "files/lw-document-saver.h"

/* What an episode is called, in the encoding of file names: its file or its sheet without the
 * suffix, or its folder. */
char *lw_episode_dup_name (LwDocumentSaver *saver);
