#pragma once

#include "audio/lw-sound.h"
#include "render/character/lw-character-asset.h"

typedef enum
{
  LW_MEDIA_SOUND,
  LW_MEDIA_CHARACTER,
} LwMediaKind;

/* A file that a document links, as it was when it was read. Read-only. */
typedef struct
{
  char *path;
  char *stamp;    /* see lw_path_dup_stamp() */
  LwSound *sound; /* by its kind, one of these two */
  LwCharacterAsset *model;
  LwCharacter *character; /* the model's */
} LwMedia;

/* Any thread may call it. */
LwMedia *
lw_media_load (LwMediaKind kind, const char *path, GCancellable *cancellable, GError **error);

/* These two take %NULL too. */
LwMedia *lw_media_ref (const LwMedia *self);
gboolean lw_media_is_at (const LwMedia *self, const char *path);
void lw_media_unref (LwMedia *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMedia, lw_media_unref)
