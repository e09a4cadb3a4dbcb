#pragma once

#include "timeline/editor/lw-editor.h"

/* The editor's falloff as it is read and typed: in frames or seconds, as the ruler counts. */

/* With its unit. */
char *lw_falloff_field_dup_text (LwEditor *editor);

/* Has @button show and set it. */
void lw_falloff_field_bind (GtkSpinButton *button, LwEditor *editor);
