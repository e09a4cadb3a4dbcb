#include "bake/capture/lw-repair.h"

#include "bake/capture/lw-repair-private.h"
#include "bake/curves/lw-lost-frames.h"
#include "model/lw-i18n.h"

void
lw_repair_clear (LwRepair *self)
{
  g_clear_pointer (&self->lip_sounds, g_array_unref);
  g_clear_pointer (&self->neutral, g_ptr_array_unref);
  g_clear_pointer (&self->ranges, g_free);
}

void
lw_repair_frames (const LwRepair *self, GPtrArray *channels, LwRate rate, GArray *marks)
{
  if (self->removes_spikes)
    _lw_remove_spikes (channels, rate, marks);
  if (self->ranges != NULL)
    lw_calibration_apply_ranges (self->ranges, channels);
}

void
lw_repair_closures (const LwRepair *self, GPtrArray *channels, GArray *marks)
{
  if (self->closes_blinks)
    _lw_close_blinks (channels, self->lid_frames, marks);
  if (self->lip_sounds != NULL)
    _lw_seal_lips (channels, self->lip_sounds, self->lip_frames, marks);
}

void
lw_repair_mark_lost_face (const GPtrArray *channels, LwRate rate, GArray *marks)
{
  const LwChannel *rows = NULL;

  for (guint i = 0; i < channels->len && rows == NULL; i++)
    if (((const LwChannel *) channels->pdata[i])->keying == LW_KEYS_SAMPLED)
      rows = channels->pdata[i];

  for (gsize key = 0; rows != NULL && key < rows->n_keys;)
    {
      key = lw_find_lost_frames (rows, (LwKeySpan){ key, rows->n_keys }, rate);
      if (key < rows->n_keys)
        lw_marks_add (marks, LW_MARK_FACE_LOST, (LwRange){ rows->times[key - 1], rows->times[key] },
                      rows->times[key - 1]);
    }
}

void
lw_repair_note (const LwRepair *self, const GArray *marks, LwNotes *notes)
{
  if (self->is_on)
    lw_notes_add (notes, _ ("blinks closed: %u, lips sealed: %u, spikes removed: %u"),
                  lw_marks_count (marks, LW_MARK_BLINK_CLOSED),
                  lw_marks_count (marks, LW_MARK_LIPS_SEALED),
                  lw_marks_count (marks, LW_MARK_SPIKE_REMOVED));
}
