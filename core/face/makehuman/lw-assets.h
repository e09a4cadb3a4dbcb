#pragma once

#include <gio/gio.h>

#include "face/lw-units.h"

/* The folders of a data root that hold children, in the order in which they are listed. */
typedef enum
{
  LW_CHILD_TEETH,
  LW_CHILD_TONGUE,
  LW_CHILD_EYES,
  LW_CHILD_EYEBROWS,
  LW_CHILD_EYELASHES,
  LW_CHILD_HAIR,
  LW_CHILD_CLOTHES,
  LW_CHILD_PROXY,
  LW_CHILD_OTHER,
} LwChildKind;

/* What MakeHuman's data roots held when they were scanned; to recheck, scan again. Read-only. */
typedef struct
{
  char **roots;
  char *base;          /* the path of the base mesh, or %NULL */
  GHashTable *targets; /* paths, by name in lower case */
  GPtrArray *children; /* paths, by kind */
} LwAssets;

/* Walks the disk, so it may be slow. Of two things with one name, the earlier root's wins. */
LwAssets *lw_assets_scan (const char *const *roots, GCancellable *cancellable);
LwAssets *lw_assets_ref (const LwAssets *self);
void lw_assets_unref (LwAssets *self);

/* The path of the target whose whole name is @name in any letter case, or %NULL. */
const char *lw_assets_find_target (const LwAssets *self, const char *name);

/* How many of the targets of @standard are there. */
guint lw_assets_count_targets (const LwAssets *self, LwStandard standard);

/* MPFB's probe for the pack faceunits01. */
gboolean lw_assets_has_face_units (const LwAssets *self);

/* The folder that the child at @path may read from: its data root, or else its own folder. */
char *lw_assets_dup_root_of (const LwAssets *self, const char *path);
LwChildKind lw_assets_get_child_kind (const LwAssets *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwAssets, lw_assets_unref)
