#pragma once

#include <adwaita.h>

#include "episode/lw-episode.h"

/* The rows of one target: its format, its folder and the format's options.
 *
 * Signals: "changed" (); "removed" (), when the user asks for that. */
#define LW_TYPE_TARGET_GROUP (lw_target_group_get_type ())
G_DECLARE_FINAL_TYPE (LwTargetGroup, lw_target_group, LW, TARGET_GROUP, AdwPreferencesGroup)

/* Until another is chosen, the folder is @stem with the format's id. */
LwTargetGroup *lw_target_group_new (const LwFormat *format, const char *stem);
void lw_target_group_load (LwTargetGroup *self, const LwEpisodeTarget *target);

/* %NULL while a typed value is not valid. */
LwEpisodeTarget *lw_target_group_dup_target (LwTargetGroup *self);
