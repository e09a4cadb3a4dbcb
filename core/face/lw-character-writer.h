#pragma once

#include "face/lw-character.h"
#include "face/lw-skinning.h"
#include "io/lw-output.h"

/* Writes a GLB with a node for each mesh, and named, sparse morph targets. @skinning is nullable.
 */
gboolean lw_character_write (const LwCharacter *self,
                             const LwSkinning *skinning,
                             LwOutput *output,
                             GError **error);

/* The same to a file, which is replaced only on success. */
gboolean lw_character_save (const LwCharacter *self,
                            const LwSkinning *skinning,
                            const char *path,
                            GCancellable *cancellable,
                            GError **error);

/* The type of an image that glTF can hold, or %NULL for any other. */
const char *lw_texture_get_mime_type (GBytes *texture);
