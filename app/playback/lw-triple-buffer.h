#pragma once

#include <glib.h>
#include <stdatomic.h>

#define LW_TRIPLE_BUFFER_SLOTS 3

/* Passes the latest value from one thread to one other, and neither ever waits.
 * The values lie in an array of LW_TRIPLE_BUFFER_SLOTS beside it; this only says whose slot is
 * whose. */
typedef struct
{
  guint writing; /* the writer's slot */
  guint reading; /* the reader's slot */
  atomic_uint spare;
} LwTripleBuffer;

void lw_triple_buffer_init (LwTripleBuffer *self);

/* Hands over the slot @writing, and puts a free one in its place. */
void lw_triple_buffer_publish (LwTripleBuffer *self);

/* Makes @reading the slot that was published last. Returns whether that is a new one. */
gboolean lw_triple_buffer_fetch (LwTripleBuffer *self);
