#pragma once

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

/* The keys of the channel of that name, which is added if need be. Valid until the next call. On
 * failure, @error holds the cause without its place. */
LwKeyBuffer *lw_keyed_get (LwKeyed *self, const char *name, GError **error);
gboolean
lw_keyed_add_key (LwKeyed *self, LwKeyBuffer *keys, double time, double value, GError **error);

/* Makes those that have keys the document's channels. */
void lw_keyed_finish (LwKeyed *self, LwReading *reading);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwKeyed, lw_keyed_clear)
