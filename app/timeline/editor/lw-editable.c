#include "timeline/editor/lw-editable.h"

G_DEFINE_INTERFACE (LwEditable, lw_editable, G_TYPE_OBJECT)

gboolean
lw_editable_can_run (LwEditable *self, LwCommand command)
{
  return self != NULL && LW_EDITABLE_GET_IFACE (self)->can_run (self, command);
}

void
lw_editable_run (LwEditable *self, LwCommand command, int amount)
{
  if (lw_editable_can_run (self, command))
    LW_EDITABLE_GET_IFACE (self)->run (self, command, amount);
}

void
lw_editable_cut (LwEditable *self)
{
  if (!lw_editable_can_run (self, LW_COMMAND_COPY)
      || !lw_editable_can_run (self, LW_COMMAND_DELETE))
    return;

  lw_editable_run (self, LW_COMMAND_COPY, 0);
  if (LW_EDITABLE_GET_IFACE (self)->remove_cut != NULL)
    LW_EDITABLE_GET_IFACE (self)->remove_cut (self);
  else
    lw_editable_run (self, LW_COMMAND_DELETE, 0);
}

void
lw_editable_deselect (LwEditable *self)
{
  if (self != NULL)
    LW_EDITABLE_GET_IFACE (self)->deselect (self);
}

static void
lw_editable_default_init (LwEditableInterface *iface)
{
}
