#pragma once

#include "formats/capture/lw-headings.h"
#include "formats/lw-format.h"

/* What the readers of sparse keys share: channels that each have their own times. */
typedef struct
{
  LwNotes *notes;
  GPtrArray *names;
  GArray *buffers;      /* of LwKeyBuffer */
  GHashTable *indices;  /* from a name to its index */
  GHashTable *meanings; /* the set of what the names mean */
} LwKeyed;

void lw_keyed_init (LwKeyed *self, LwNotes *notes);
void lw_keyed_clear (LwKeyed *self);

/* The index of the channel of that name, which is added if need be, or -1. On failure, @error
 * holds the cause without its place. */
int lw_keyed_find (LwKeyed *self, const char *name, GError **error);
gboolean lw_keyed_add_key (LwKeyed *self, guint index, double time, double value, GError **error);

/* Makes those that have keys the document's channels. @measure is what all their values count. */
void lw_keyed_finish (LwKeyed *self, LwMeasure measure, LwReading *reading);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwKeyed, lw_keyed_clear)
