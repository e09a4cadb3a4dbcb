#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-workspace.h"

typedef enum
{
  LW_TAB_SPEECH,
  LW_TAB_FACE,
  LW_TAB_ACTING,
  LW_TAB_NOTES,
  LW_N_TABS,
} LwTabId;

/* One titled group of the inspector. It holds rows for its options, then what @create makes. */
typedef struct
{
  LwTabId tab;
  const char *id; /* what show-page calls it; neighbours may share one */
  const char *title;
  const char *const *options;                                  /* of the recipe; nullable */
  GtkWidget *(*create) (LwWorkspace *workspace, LwClip *clip); /* nullable */
  gboolean (*applies) (LwClip *clip); /* if %NULL, it shows unless none of its options applies */
  gboolean is_folded;                 /* until the user opens it */
} LwGroup;

/* In the order in which they are shown. Ends with a zeroed entry. */
extern const LwGroup lw_groups[];

gboolean lw_group_applies (const LwGroup *self, LwClip *clip);

/* Whether any of its options is set. */
gboolean lw_group_is_changed (const LwGroup *self, LwClip *clip);

/* The group in which @option, of the recipe or of a file's reader, is set; or %NULL. */
const LwGroup *lw_group_find_for_option (LwClip *clip, const char *option);

/* The first group called @id, or %NULL. */
const LwGroup *lw_group_find (const char *id);
