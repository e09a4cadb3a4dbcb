#pragma once

#include "files/lw-watch.h"
#include "inspector/lw-inspector.h"
#include "preview/lw-preview.h"
#include "timeline/lw-timeline.h"
#include "window/lw-transport.h"
#include "window/lw-window.h"

typedef struct _LwLastExport LwLastExport;

typedef void (*LwLeaveFunc) (LwWindow *self, const char *const *arguments);

/* What is to happen once unsaved work has been seen to. */
typedef struct
{
  LwLeaveFunc func;
  char **arguments;    /* nullable */
  GtkWindow *question; /* while it is open */
  gboolean awaits_save;
} LwLeaving;

struct _LwWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  GtkWidget *progress;
  GtkPopoverMenuBar *menu_bar;
  GtkPaned *studio; /* over the timeline */
  GtkPaned *top;    /* beside the face */
  LwPreview *greeter;
  LwPreview *preview;
  LwInspector *inspector;
  LwTransport *transport;
  LwTimeline *timeline;
  GtkBox *recent_list;
  GtkWidget *drafts; /* scrolls their list */
  GtkBox *draft_list;
  GtkWidget *reload_bar;
  GtkLabel *reload_label;

  GtkBuilder *menus;
  LwSession *session;
  LwPlayer *player;
  LwLastExport *last_export; /* nullable */
  LwWatch *watch;
  LwLeaving leaving;
  GHashTable *postponed_drafts; /* a set of ids */
  char *transcript;             /* the path of one that waits for its sound */
  char *mouths;                 /* a folder of drawings that waits for its track */
};

void _lw_window_init_actions (LwWindow *self);
void _lw_window_init_file_actions (LwWindow *self);
void _lw_window_init_saving (LwWindow *self);
void _lw_window_init_reload (LwWindow *self);
void _lw_window_init_drafts (LwWindow *self);
void _lw_window_init_recent (LwWindow *self);
void _lw_window_init_edit_actions (LwWindow *self);
void _lw_window_init_cue_actions (LwWindow *self);
void _lw_window_init_curve_actions (LwWindow *self);
void _lw_window_init_event_actions (LwWindow *self);
void _lw_window_init_sound_actions (LwWindow *self);
void _lw_window_init_mouth_actions (LwWindow *self);
void _lw_window_init_character_actions (LwWindow *self);
void _lw_window_init_stack_actions (LwWindow *self);
void _lw_window_init_composer_actions (LwWindow *self);
void _lw_window_init_expression_clip_actions (LwWindow *self);
void _lw_window_init_data_root_actions (LwWindow *self);
void _lw_window_init_speech_actions (LwWindow *self);
void _lw_window_init_track_actions (LwWindow *self);
void _lw_window_init_export_actions (LwWindow *self);
void _lw_window_init_preferences (LwWindow *self);
void _lw_last_export_free (LwLastExport *self);

/* A part of lw-menus.ui, by its id. */
static inline GMenu *
_lw_window_get_menu (LwWindow *self, const char *id)
{
  return G_MENU (gtk_builder_get_object (self->menus, id));
}

/* @folder may be %NULL, to be chosen in the dialog. */
void _lw_window_show_batch (LwWindow *self, const char *folder);

/* Calls @func once unsaved work is saved or discarded, and not at all if the user cancels. */
void _lw_window_guard (LwWindow *self, LwLeaveFunc func, const char *const *arguments);

/* Makes the model at @path the character, once it is loaded and a document is open. */
void _lw_window_use_character (LwWindow *self, const char *path);

/* Uses the drawings in @folder, once the files that are being opened are in. */
void _lw_window_use_mouths (LwWindow *self, const char *folder);

/* Offers to make cues with the text at @path, once the files that are being opened are in. */
void _lw_window_use_transcript (LwWindow *self, const char *path);

/* A file beside which choosers start, or %NULL. */
const char *_lw_window_get_nearby_file (LwWindow *self);

/* Enables the actions that suit what is open. */
void _lw_window_update_actions (LwWindow *self);

/* Shows plain @text for a moment, with a button to the notes if @has_notes. */
void _lw_window_toast (LwWindow *self, const char *text, gboolean has_notes);
