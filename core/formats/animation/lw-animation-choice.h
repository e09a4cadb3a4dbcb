#pragma once

#include "formats/animation/lw-animation.h"

/* Which of a model's animations is read. Their labels are an array of strings. */

extern const LwOption lw_animation_read_options[];

/* An empty @name gives way to its number. */
void lw_animation_labels_add (GPtrArray *labels, const char *name);

/* The one that the user asked for, or -1. Fails if there is no such. */
gboolean lw_animation_find_picked (LwReading *reading, const GPtrArray *labels, int *picked);

typedef LwAnimation *(*LwAnimationReadFunc) (guint index, gpointer data);

/* The first that moves a shape, or else the first that is of a face at all; -1 if there is none. A
 * lone one is taken unread. */
int lw_animation_find_best (guint count, LwAnimationReadFunc read, gpointer data);

void lw_animation_note_choice (LwNotes *notes, const GPtrArray *labels, guint index);
const char *lw_animation_explain_no_face (guint count, gboolean was_picked);
