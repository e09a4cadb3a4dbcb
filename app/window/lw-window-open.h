#pragma once

#include "window/lw-window.h"

/* How files reach a window. Unsaved work that they replace stays as a draft, unless the user is
 * asked. */

/* The first is for scripts, so a model is the character. The next two ask what an animated one is
 * for. */
void lw_window_open (LwWindow *window, const char *const *paths, LwOpenMode mode);
void lw_window_add (LwWindow *window, const char *const *paths);
void lw_window_open_asking (LwWindow *window, const char *const *paths);
void lw_window_open_demo (LwWindow *window);

/* A list of GFile from the desktop, in which a folder of tracks is converted whole. */
void lw_window_open_files (LwWindow *window, GListModel *files, gboolean asks);

/* Answers the workspace's "model-undecided". */
void lw_window_ask_model_use (LwWindow *window,
                              const char *model,
                              const char *const *paths,
                              LwOpenMode mode);

/* @folder may be %NULL, to be chosen in the dialog. */
void lw_window_show_batch (LwWindow *window, const char *folder);
