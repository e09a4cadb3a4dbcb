#pragma once

#include <gtk/gtk.h>

#include "formats/lw-format.h"

/* Called only if the user chose, and only while @owner lives. @paths ends with %NULL. */
typedef void (*LwChosenFunc) (GtkWidget *owner, const char *const *paths);

/* Any number of tracks and sounds. @near is a nullable file whose folder is shown first. */
void lw_choose_inputs (GtkWidget *owner, const char *title, const char *near, LwChosenFunc func);
void lw_choose_sound (GtkWidget *owner, const char *title, const char *near, LwChosenFunc func);
void lw_choose_file (GtkWidget *owner, const char *title, LwChosenFunc func);

/* One file. @kind names those with one of @suffixes. */
void lw_choose_file_of_kind (GtkWidget *owner,
                             const char *title,
                             const char *near,
                             const char *kind,
                             const char *const *suffixes,
                             LwChosenFunc func);

void lw_choose_folder (GtkWidget *owner, const char *title, const char *near, LwChosenFunc func);

/* Where to save a file that is first called @name. */
void lw_choose_output (
  GtkWidget *owner, const char *title, const char *near, const char *name, LwChosenFunc func);

/* The paths of @files, a list of GFile. One that is not local gives its address, which then fails
 * to open with that in the message. */
char **lw_files_dup_paths (GListModel *files);

/* Shows @cause, which is plain text. */
void lw_show_error (GtkWidget *owner, const char *title, const char *cause);

/* A note or cause with a capital first letter and a full stop, unless it begins with a file name.
 */
char *lw_dup_sentence (const char *text);
