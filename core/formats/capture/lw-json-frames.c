#include "formats/capture/lw-json-frames.h"

#include "model/lw-i18n.h"

gboolean
lw_frames_set_json (LwFrames *self, guint column, const LwJson *value)
{
  double number = lw_json_get_number (value);

  if (!lw_value_is_sane (number))
    return lw_json_fail (value, _ ("the value %g is too large"), number);

  lw_frames_set (self, column, number);
  return lw_input_ok (self->input);
}

gboolean
lw_frames_add_json_row (LwFrames *self, const LwJson *row, double time)
{
  guint length = lw_json_get_length (row);

  if (length != self->names->len)
    return lw_json_fail (row, _ ("the row has %u values, but there are %u channels"), length,
                         self->names->len);

  lw_frames_add_frame (self, time, 0);
  for (guint column = 0; column < length; column++)
    {
      LwJson value = lw_json_get_element (row, column);

      if (!lw_frames_set_json (self, column, &value))
        return FALSE;
    }

  return lw_input_ok (self->input);
}
