#pragma once

#include "preview/lw-preview.h"
#include "timeline/editor/lw-editor.h"

/* Keeps a preview on the face of a clip at its playhead: the built-in one, the user's mouth
 * drawings or their 3D character. */
#define LW_TYPE_PREVIEW_DRIVER (lw_preview_driver_get_type ())
G_DECLARE_FINAL_TYPE (LwPreviewDriver, lw_preview_driver, LW, PREVIEW_DRIVER, GObject)

LwPreviewDriver *lw_preview_driver_new (LwPreview *preview, LwEditor *editor);
