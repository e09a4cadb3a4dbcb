#include "formats/engines/lw-stand-in.h"

int
lw_stand_in_add_joint (LwCharacter *self, const char *name, int parent, const double *metres)
{
  LwNode node = { .name = g_strdup (name),
                  .parent = parent,
                  .mesh = -1,
                  .skin = -1,
                  .is_joint = TRUE,
                  .rest = { { metres[0], metres[1], metres[2] }, LW_NO_ROTATION, { 1, 1, 1 } },
                  .orientation = LW_NO_ROTATION };

  g_array_append_val (self->nodes, node);
  return (int) self->nodes->len - 1;
}

gboolean
lw_stand_in_needs_joint (const LwTrack *track, gboolean (*is_followed) (const LwChannel *))
{
  for (guint i = 0; i < track->channels->len; i++)
    if (is_followed (track->channels->pdata[i]) && !lw_channel_is_idle (track->channels->pdata[i]))
      return TRUE;

  return FALSE;
}
