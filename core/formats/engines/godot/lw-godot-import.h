#pragma once

#include "formats/engines/lw-imported.h"

/* What Godot 4.5 and later makes of a glTF or an FBX, or else Godot 3.2 of a glTF. */
void lw_godot_import (LwImported *imported, gboolean is_version_4);
