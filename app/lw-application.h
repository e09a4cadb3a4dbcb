#pragma once

#include "window/lw-window.h"

#include "lw-application-id.h"

#define LW_TYPE_APPLICATION (lw_application_get_type ())
G_DECLARE_FINAL_TYPE (LwApplication, lw_application, LW, APPLICATION, AdwApplication)

LwApplication *lw_application_new (void);

/* A new window with all of its actions, which is not shown yet. */
LwWindow *lw_application_add_window (LwApplication *self);
