#pragma once

#include "inspector/lw-inspector.h"
#include "lw-transport.h"
#include "lw-window.h"
#include "preview/lw-preview.h"
#include "timeline/lw-timeline.h"

struct _LwWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  GtkWidget *progress;
  GMenu *export_menu;
  LwPreview *greeter;
  LwPreview *preview;
  LwInspector *inspector;
  LwTransport *transport;
  LwTimeline *timeline;

  LwSession *session;
  LwPlayer *player;
  GHashTable *export_settings; /* from a format to the LwSettings last used with it */
  char *last_export;           /* its path, or %NULL */
  char *shown_path;            /* of the document that the playhead belongs to */
};

void _lw_window_init_actions (LwWindow *self);
void _lw_window_init_track_actions (LwWindow *self);

/* Enables the actions that suit what is open. */
void _lw_window_update_actions (LwWindow *self);

/* Shows plain @text for a moment, with a button to the notes if @has_notes. */
void _lw_window_toast (LwWindow *self, const char *text, gboolean has_notes);
