#pragma once

#include <glib.h>
#include <stdatomic.h>

#define LW_MAILBOX_SLOTS 3

/* Passes the latest value from one thread to one other, and neither ever waits (a triple buffer).
 * The values lie in an array of LW_MAILBOX_SLOTS beside it; this only says whose slot is whose. */
typedef struct
{
  guint writing; /* the writer's slot */
  guint reading; /* the reader's slot */
  atomic_uint spare;
} LwMailbox;

void lw_mailbox_init (LwMailbox *self);

/* Hands over the slot @writing, and puts a free one in its place. */
void lw_mailbox_post (LwMailbox *self);

/* Makes @reading the slot that was posted last. Returns whether that is a new one. */
gboolean lw_mailbox_fetch (LwMailbox *self);
