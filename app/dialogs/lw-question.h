#pragma once

#include <adwaita.h>

#include "model/lw-ranges.h"

#include "model/lw-settings.h"

/* Called only if the user accepts, and only while @owner lives. */
typedef void (*LwAnsweredFunc) (GtkWidget *owner, const LwSettings *answers);

/* A small dialog with a row for each option of @settings, which it takes. @accept labels its
 * button. An option that starts with a value cannot be left empty. */
void lw_ask (GtkWidget *owner,
             const char *heading,
             const char *accept,
             LwSettings *settings,
             LwAnsweredFunc func);

/* The same, with its times as frames at @rate if that is set; see LwNumberField. */
void lw_ask_in_frames (GtkWidget *owner,
                       const char *heading,
                       const char *accept,
                       LwSettings *settings,
                       LwRate rate,
                       int first_frame,
                       LwAnsweredFunc func);

/* For a question with controls of its own: puts @controls in @dialog, above Cancel and the default
 * button, whose label is @accept and whose response is "accept". */
void lw_question_lay_out (AdwMessageDialog *dialog, GtkWidget *controls, const char *accept);

/* Reads the number in @entry, which is within such a dialog. Unless it is in @allowed, the entry is
 * marked and the dialog cannot be accepted. */
gboolean lw_question_read_number (GtkEditable *entry, LwRange allowed, double *number);
