#include "playback/lw-mailbox.h"

/* Marks the spare slot as posted and not yet fetched. */
#define UNREAD 0x100U

void
lw_mailbox_init (LwMailbox *self)
{
  self->writing = 0;
  self->reading = 1;
  atomic_init (&self->spare, 2);
}

void
lw_mailbox_post (LwMailbox *self)
{
  self->writing = atomic_exchange (&self->spare, self->writing | UNREAD) & ~UNREAD;
}

gboolean
lw_mailbox_fetch (LwMailbox *self)
{
  if ((atomic_load (&self->spare) & UNREAD) == 0)
    return FALSE;

  self->reading = atomic_exchange (&self->spare, self->reading) & ~UNREAD;

  return TRUE;
}
