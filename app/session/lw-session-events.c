/* The events of the open document. */

#include "session/lw-session-events.h"

#include "edit/lw-event-edit.h"
#include "session/lw-session-private.h"

const GPtrArray *
lw_session_get_made_events (LwSession *self)
{
  return self->bake != NULL ? self->bake->made_events : NULL;
}

void
lw_session_replace_events (LwSession *self,
                           const GPtrArray *removed,
                           const GPtrArray *added,
                           const char *label,
                           const char *gesture)
{
  g_autoptr (LwDocument) edited = lw_document_replace_events (self->document, removed, added);

  lw_session_edit (self, edited, label, gesture);
}
