#pragma once

#include "formats/engines/lw-imported.h"
#include "model/lw-settings.h"

/* The ways that a model gets into Unity. */
typedef enum
{
  LW_UNITY_FBX,
  LW_UNITY_GLTFAST,
  LW_UNITY_UNIVRM_0,
  LW_UNITY_UNIVRM_1,
} LwUnityImporter;

/* The one that the "importer" option names, or else the usual one for the nullable @character. */
LwUnityImporter lw_unity_importer_choose (const LwSettings *settings, const LwCharacter *character);

/* The blend shape value for a weight of 1. */
double lw_unity_importer_get_full_weight (LwUnityImporter self);

/* Unity is left-handed, and importers mirror different axes. This is what they multiply a
 * quaternion's x, y, z and w by. */
const double *lw_unity_importer_get_signs (LwUnityImporter self);

void lw_unity_import (LwImported *imported, LwUnityImporter importer);
