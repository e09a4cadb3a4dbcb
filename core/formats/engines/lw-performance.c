#include "formats/engines/lw-performance.h"

#include "formats/engines/lw-turn.h"

/* The shapes are taken from a track without the angles that are written, lest those be noted as
 * left out. */
static GPtrArray *
get_shapes (const LwPerformance *self, const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  LwDocument document = *writing->document;
  LwTrack track = *writing->track;
  LwWriting rest = *writing;

  for (guint i = 0; i < track.channels->len; i++)
    {
      LwChannel *channel = track.channels->pdata[i];

      if (!(self->head != NULL && lw_turn_is_of_head (channel))
          && !(self->gaze != NULL && lw_turn_is_of_gaze (channel)))
        g_ptr_array_add (others, channel);
    }

  /* With a turn in the file, the shapes need not answer for the source's motion. */
  if (self->head != NULL || self->gaze != NULL)
    {
      document.channels = none;
      track.voice = NULL;
    }

  track.channels = others;
  rest.track = &track;
  rest.document = &document;
  return lw_engine_get_shapes (&rest, error);
}

gboolean
lw_performance_init (LwPerformance *self,
                     const LwWriting *writing,
                     gboolean with_gaze,
                     GError **error)
{
  self->length = lw_engine_get_length (writing);
  if (lw_settings_get_boolean (writing->settings, "head"))
    self->head = lw_turn_from_head (writing->track, self->length);
  if (with_gaze)
    self->gaze = lw_turn_from_gaze (writing->track, self->length);

  self->shapes = get_shapes (self, writing, error);
  if (self->shapes == NULL)
    return FALSE;
  if (self->shapes->len == 0 && self->head == NULL && self->gaze == NULL)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("there are no curves that this format can hold"));

  lw_writing_note_events (writing);
  writing->summary->n_channels = self->shapes->len + (self->head != NULL) + (self->gaze != NULL);
  writing->summary->duration = self->length;

  return TRUE;
}

void
lw_performance_clear (LwPerformance *self)
{
  g_clear_pointer (&self->shapes, g_ptr_array_unref);
  g_clear_pointer (&self->head, g_ptr_array_unref);
  g_clear_pointer (&self->gaze, g_ptr_array_unref);
}
