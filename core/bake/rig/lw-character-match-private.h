#pragma once

#include "bake/rig/lw-character-match.h"
#include "face/lw-shape-finder.h"

typedef struct
{
  guint channel;
  LwArkit unit;
} Input;

/* A control, and the channels that add up to its value. */
typedef struct
{
  const LwControl *control;
  const LwShapeName *name;
  GArray *inputs; /* of Input */
  double gain;
} Drive;

/* What one drive does to one morph. */
typedef struct
{
  const Drive *drive;
  guint morph;
  float weight;
} Pull;

struct _LwCharacterMatch
{
  LwCharacter *character;
  LwShapeFinder *finder;
  GPtrArray *channels;
  const LwControl **controls; /* for each channel */
  GArray *drives;
  LwNotes *notes;
  LwBones bones;
  GPtrArray *pulls;      /* for each mesh, an array of Pull */
  GPtrArray *overriding; /* the drives that hold others back */
};

static inline const LwChannel *
get_channel (const LwCharacterMatch *self, guint index)
{
  return self->channels->pdata[index];
}

static inline Drive *
get_drive (const LwCharacterMatch *self, guint index)
{
  return &g_array_index (self->drives, Drive, index);
}

static inline gboolean
overrides (const LwControl *control)
{
  for (LwPresetGroup group = 0; group < LW_N_PRESET_GROUPS; group++)
    if (control->overrides[group] != LW_OVERRIDE_NONE)
      return TRUE;

  return FALSE;
}
