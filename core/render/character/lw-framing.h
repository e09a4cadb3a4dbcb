#pragma once

#include <graphene.h>

#include "face/lw-character.h"

/* Where a character's head is, judged by what its morphs move. */
typedef struct
{
  graphene_point3d_t centre;
  float height; /* from the chin to the crown */
  float reach;  /* of the whole model from the centre */
} LwFraming;

/* @close_up is set to the features that the morphs move most. */
LwFraming lw_framing_find (const LwCharacter *character, LwFraming *close_up);
