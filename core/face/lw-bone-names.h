#pragma once

#include "face/lw-character.h"

/* As in the "bones" setting: "neck", "head", "left-eye", "right-eye" and "jaw". */
extern const char *const lw_bone_ids[LW_N_BONES];

/* Fills @bones with the nodes that have the usual names of common rigs, or with -1. */
void lw_bone_names_find (const LwCharacter *character, int bones[LW_N_BONES]);

/* The node called @name, or -1. A joint goes before a namesake, and the very spelling before
 * another letter case. */
int lw_bone_names_look_up (const LwCharacter *character, const char *name);
