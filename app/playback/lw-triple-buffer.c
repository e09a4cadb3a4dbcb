#include "playback/lw-triple-buffer.h"

/* Marks the spare slot as published and not yet fetched. */
#define UNREAD 0x100U

void
lw_triple_buffer_init (LwTripleBuffer *self)
{
  self->writing = 0;
  self->reading = 1;
  atomic_init (&self->spare, 2);
}

void
lw_triple_buffer_publish (LwTripleBuffer *self)
{
  self->writing = atomic_exchange (&self->spare, self->writing | UNREAD) & ~UNREAD;
}

gboolean
lw_triple_buffer_fetch (LwTripleBuffer *self)
{
  if ((atomic_load (&self->spare) & UNREAD) == 0)
    return FALSE;

  self->reading = atomic_exchange (&self->spare, self->reading) & ~UNREAD;

  return TRUE;
}
