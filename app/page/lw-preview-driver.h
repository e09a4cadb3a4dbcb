#pragma once

#include "preview/lw-preview.h"
#include "timeline/editor/lw-editor.h"
#include "workspace/lw-workspace.h"

/* Keeps all who speak in a clip on the stage, as they are at its playhead. */
#define LW_TYPE_PREVIEW_DRIVER (lw_preview_driver_get_type ())
G_DECLARE_FINAL_TYPE (LwPreviewDriver, lw_preview_driver, LW, PREVIEW_DRIVER, GObject)

LwPreviewDriver *
lw_preview_driver_new (LwPreview *preview, LwEditor *editor, LwWorkspace *workspace);
