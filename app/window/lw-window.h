#pragma once

#include <adwaita.h>

#include "playback/lw-player.h"
#include "session/lw-session.h"

/* The studio. docs/using.md lists its actions. */
#define LW_TYPE_WINDOW (lw_window_get_type ())
G_DECLARE_FINAL_TYPE (LwWindow, lw_window, LW, WINDOW, AdwApplicationWindow)

LwWindow *lw_window_new (GtkApplication *application);
LwSession *lw_window_get_session (LwWindow *self);
LwPlayer *lw_window_get_player (LwWindow *self);

typedef enum
{
  LW_OPEN_AT_ONCE, /* unsaved work stays as a draft */
  LW_OPEN_ASKING,
  LW_OPEN_ADDING,
} LwOpenMode;

/* Opens tracks, a sound and a character. */
void lw_window_open (LwWindow *self, const char *const *paths, LwOpenMode mode);

/* Opens a list of GFile as a drop would, but leaves unsaved work as a draft without asking. */
void lw_window_open_files (LwWindow *self, GListModel *files);
void lw_window_open_demo (LwWindow *self);
