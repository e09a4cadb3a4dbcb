#pragma once

#include "formats/engines/lw-imported.h"

/* What the glTF importer of Godot 4.5 and later makes of a character, or else that of 3.2. */
void lw_godot_import (LwImported *imported, gboolean is_version_4);
