#pragma once

#include "model/lw-notes.h"

/* Appends what “inspect” says of a 3D model: its rig, and the shapes that curves can drive. */
gboolean lw_cli_describe_model (
  GString *out, const char *path, gboolean as_json, LwNotes *notes, GError **error);
