#include "face/makehuman/lw-human-build.h"

#include "face/makehuman/lw-human-skin.h"
#include "model/lw-i18n.h"

static void
note_lip_sync (const LwHuman *human, LwNotes *notes)
{
  LwLipSyncSlot slots[LW_N_LIP_SYNC_SLOTS];
  g_autoptr (GError) error = NULL;
  gboolean is_mapped = lw_human_map_lip_sync (human, slots, &error);
  g_autofree char *missing = lw_lip_sync_list_missing (slots);

  if (!is_mapped)
    lw_notes_add (notes, "%s", error->message);
  if (missing != NULL)
    lw_notes_add (notes, _ ("these lip-sync slots have no target: %s"), missing);
}

LwCharacter *
lw_human_build (const LwAssets *assets,
                guint standards,
                const char *const *children,
                LwSkinning **skinning,
                LwNotes *notes,
                GError **error)
{
  g_autoptr (LwHuman) human = lw_human_new (assets, error);

  if (human == NULL)
    return NULL;

  for (LwStandard standard = 0; standard < LW_N_STANDARDS; standard++)
    if ((standards & (1U << standard)) != 0
        && !lw_human_load_targets (human, standard, notes, error))
      return NULL;

  note_lip_sync (human, notes);

  for (gsize i = 0; children != NULL && children[i] != NULL; i++)
    if (!lw_human_add_child (human, children[i], notes, error))
      return NULL;

  lw_human_carry_targets (human);

  *skinning = lw_human_skin_new (human->base);
  if (*skinning == NULL)
    lw_notes_add (notes,
                  _ ("the base mesh does not mark its neck, head and eyes, so there are no bones"));

  return lw_human_to_character (human, *skinning);
}
