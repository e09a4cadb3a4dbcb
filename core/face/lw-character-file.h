#pragma once

#include <gio/gio.h>

#include "face/lw-character.h"
#include "model/lw-notes.h"

/* ".glb" and the like, ended by %NULL. */
extern const char *const lw_character_suffixes[];

/* Whether @path ends in one of those, in any case. */
gboolean lw_character_is_likely (const char *path);

/* By its content. */
gboolean lw_character_is_fbx_file (const char *path);

/* Reads a glTF, GLB, VRM or FBX file, whatever its suffix. */
LwCharacter *
lw_character_load (const char *path, LwNotes *notes, GCancellable *cancellable, GError **error);

/* The same for a file in memory. Those that it names are looked for beside @path. */
LwCharacter *
lw_character_parse (const char *path, GBytes *contents, LwNotes *notes, GError **error);

/* Only the nodes, bones and gaze of @file, whose meshes may be of any kind. Records any error on
 * its input. */
LwCharacter *lw_character_read_skeleton (LwGltfFile *file);
