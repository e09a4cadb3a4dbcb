#pragma once

#include <glib.h>

typedef struct
{
  char *text;
  const char *option; /* the option that changes what the note describes, or %NULL */
  double time;        /* of the place in the clip that it is about; NAN if it has none */
} LwNote;

/* What a job assumed, repaired or could not carry: an array of LwNote, each said once.
 * Every function that adds to one accepts %NULL, for callers that do not listen. */
typedef GPtrArray LwNotes;

LwNotes *lw_notes_new (void);
void lw_notes_add (LwNotes *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* @option must be a static string. */
void lw_notes_add_for (LwNotes *self, const char *option, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* A note about the place at @time. @option is nullable. */
void lw_notes_add_at (LwNotes *self, double time, const char *option, const char *format, ...)
  G_GNUC_PRINTF (4, 5);

/* Copies the notes of @other, each after "@prefix: " if that is given. */
void lw_notes_extend (LwNotes *self, const LwNotes *other, const char *prefix);

static inline const LwNote *
lw_notes_get (const LwNotes *self, guint index)
{
  return g_ptr_array_index (self, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwNotes, g_ptr_array_unref)

/* Gathers distinct names for one message, and keeps it short: “a”, “b” and 12 more. */
typedef struct
{
  GHashTable *seen;
  GString *text;
  guint count;
} LwNameList;

void lw_name_list_add (LwNameList *self, const char *name);

/* Ends the list; @self must hold at least one name. */
const char *lw_name_list_finish (LwNameList *self);
void lw_name_list_clear (LwNameList *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwNameList, lw_name_list_clear)
