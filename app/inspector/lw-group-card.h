#pragma once

#include <adwaita.h>

#include "inspector/lw-groups.h"
#include "timeline/editor/lw-viewport.h"

/* A group as it is shown: a title that folds it, over contents that are made when first unfolded.
 * It is hidden while it does not apply. */
#define LW_TYPE_GROUP_CARD (lw_group_card_get_type ())
G_DECLARE_FINAL_TYPE (LwGroupCard, lw_group_card, LW, GROUP_CARD, AdwBin)

/* What the cards of one inspector show, which outlasts them. */
typedef struct
{
  LwWorkspace *workspace;
  LwClip *clip;
  LwViewport *viewport;
  GHashTable *flipped; /* the groups that the user has folded or opened, against their default */
} LwCardSubject;

GtkWidget *lw_group_card_new (const LwGroup *group, const LwCardSubject *subject);
const LwGroup *lw_group_card_get_group (LwGroupCard *self);
void lw_group_card_unfold (LwGroupCard *self);
