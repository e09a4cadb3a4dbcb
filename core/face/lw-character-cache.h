#pragma once

#include "face/lw-character.h"

/* Loads the model at @path, or shares the one that was loaded last if that is the same file,
 * unchanged. A batch or an export dialog asks for it many times, from any thread. */
LwCharacter *lw_character_load_cached (const char *path, GError **error);
