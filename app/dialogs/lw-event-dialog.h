#pragma once

#include <adwaita.h>

#include "workspace/lw-clip.h"

/* Asks for an event's name, type, time, duration and payload, and makes the edit itself. */
#define LW_TYPE_EVENT_DIALOG (lw_event_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwEventDialog, lw_event_dialog, LW, EVENT_DIALOG, AdwMessageDialog)

/* Each shows one over the window of @owner. */
/* Times are shown as frames at @rate, if that is set; see LwNumberField. */
void
lw_event_dialog_place (GtkWidget *owner, LwClip *clip, double time, LwRate rate, int first_frame);
void lw_event_dialog_change (
  GtkWidget *owner, LwClip *clip, const LwEvent *event, LwRate rate, int first_frame);
