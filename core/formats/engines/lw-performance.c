#include "formats/engines/lw-performance.h"

#include "formats/engines/lw-turn.h"

static void
note_left_out (const LwPerformance *self, const LwWriting *writing)
{
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      LwChannel *channel = writing->track->channels->pdata[i];

      if (lw_engine_is_shape (channel) || (self->head != NULL && lw_turn_is_of_head (channel))
          || (self->gaze != NULL && lw_turn_is_of_gaze (channel)))
        g_hash_table_add (carried, channel);
    }

  lw_writing_note_all_but (writing, carried);
  lw_writing_note_events (writing);
}

static gboolean
finish (const LwPerformance *self, const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new ();

  g_ptr_array_extend (written, self->shapes, NULL, NULL);
  if (self->head != NULL)
    g_ptr_array_extend (written, self->head, NULL, NULL);
  if (self->gaze != NULL)
    g_ptr_array_extend (written, self->gaze, NULL, NULL);

  if (!lw_engine_finish_some_channels (writing, written, error))
    return FALSE;

  /* To an animator, a turn is one channel. */
  writing->summary->n_channels = self->shapes->len + (self->head != NULL) + (self->gaze != NULL);
  writing->summary->duration = self->length;
  return TRUE;
}

gboolean
lw_performance_init (LwPerformance *self,
                     const LwWriting *writing,
                     gboolean with_gaze,
                     GError **error)
{
  self->length = lw_engine_get_length (writing);
  self->shapes = lw_engine_name_channels (writing, lw_engine_is_shape, error);
  if (self->shapes == NULL)
    return FALSE;

  if (lw_settings_get_boolean (writing->settings, "head"))
    self->head = lw_turn_from_head (writing->track, self->length);
  if (with_gaze)
    self->gaze = lw_turn_from_gaze (writing->track, self->length);

  note_left_out (self, writing);
  return finish (self, writing, error);
}

void
lw_performance_clear (LwPerformance *self)
{
  g_clear_pointer (&self->shapes, g_ptr_array_unref);
  g_clear_pointer (&self->head, g_ptr_array_unref);
  g_clear_pointer (&self->gaze, g_ptr_array_unref);
}
