#pragma once

#include <glib-object.h>

/* What the Edit menu and its keys ask of whatever holds the selection. */
typedef enum
{
  LW_COMMAND_COPY,
  LW_COMMAND_PASTE, /* at the playhead */
  LW_COMMAND_DELETE,
  LW_COMMAND_INSERT,      /* at the playhead */
  LW_COMMAND_CHANGE,      /* the selected item's shape, value or text */
  LW_COMMAND_NUDGE,       /* by an amount of frames */
  LW_COMMAND_SELECT_ALL,  /* within the loop range, if there is one */
  LW_COMMAND_SELECT_NEXT, /* an amount of -1 or 1 gives the direction */
  LW_COMMAND_EXTEND,      /* likewise, keeping what is selected */
} LwCommand;

/* A part of the timeline that can hold the selection: cues, words, keys or events. */
#define LW_TYPE_EDITABLE (lw_editable_get_type ())
G_DECLARE_INTERFACE (LwEditable, lw_editable, LW, EDITABLE, GObject)

struct _LwEditableInterface
{
  GTypeInterface parent_iface;

  gboolean (*can_run) (LwEditable *self, LwCommand command);
  void (*run) (LwEditable *self, LwCommand command, int amount);
  void (*deselect) (LwEditable *self);

  /* Nullable; for a Cut that takes more than Delete does. */
  void (*remove_cut) (LwEditable *self);
};

/* These take a %NULL @self, which can do nothing. */
gboolean lw_editable_can_run (LwEditable *self, LwCommand command);
void lw_editable_run (LwEditable *self, LwCommand command, int amount);
void lw_editable_cut (LwEditable *self);
void lw_editable_deselect (LwEditable *self);
