#pragma once

#include <adwaita.h>

#include "model/lw-option.h"
#include "timeline/curves/lw-curve-selection.h"

/* Asks for the amount of @edit, as @option describes it, and shows each on the chosen curves at
 * once. Applying makes one step of the history, named @label. @option and @label must be static. */
void lw_amount_dialog_show (GtkWindow *parent,
                            LwCurveSelection *selection,
                            const LwCurveEdit *edit,
                            const LwOption *option,
                            const char *label,
                            const char *body);
