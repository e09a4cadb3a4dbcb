#include "formats/capture/lw-keyed.h"

#include "formats/capture/lw-frames.h"
#include "formats/capture/lw-survey.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

void
lw_keyed_init (LwKeyed *self)
{
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->buffers = g_array_new (FALSE, TRUE, sizeof (LwKeyBuffer));
  self->indices = g_hash_table_new (g_str_hash, g_str_equal);
  g_array_set_clear_func (self->buffers, (GDestroyNotify) lw_key_buffer_clear);
}

void
lw_keyed_clear (LwKeyed *self)
{
  g_clear_pointer (&self->indices, g_hash_table_unref);
  g_clear_pointer (&self->buffers, g_array_unref);
  g_clear_pointer (&self->names, g_ptr_array_unref);
}

LwKeyBuffer *
lw_keyed_get (LwKeyed *self, const char *name, GError **error)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->indices, name));

  if (count > 0)
    return &g_array_index (self->buffers, LwKeyBuffer, count - 1);

  if (*name == '\0')
    {
      g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("a channel has no name"));
      return NULL;
    }
  if (self->names->len == LW_MAX_CHANNELS)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_LIMIT,
                   _ ("there are more channels than the limit of %d"), LW_MAX_CHANNELS);
      return NULL;
    }

  g_ptr_array_add (self->names, g_strdup (name));
  count = self->names->len;
  g_array_set_size (self->buffers, count);
  g_hash_table_insert (self->indices, self->names->pdata[count - 1], GUINT_TO_POINTER (count));

  return &g_array_index (self->buffers, LwKeyBuffer, count - 1);
}

gboolean
lw_keyed_add_key (LwKeyBuffer *keys, double time, double value, GError **error)
{
  if (time > LW_MAX_SECONDS)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("a time of %.10g s is past the limit of %d hours"),
                    time, LW_MAX_HOURS);
  if (time < 0)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("a key is at %g s, before the clip begins"), time);
  if (!lw_value_is_sane (value))
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the value %g is too large"), value);
  if (keys->n_keys > 0 && time < keys->times[keys->n_keys - 1])
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("time runs backwards, from %g s to %g s"),
                    keys->times[keys->n_keys - 1], time);

  /* Two keys at one time are a jump, so the first moves back by the last written decimal. */
  if (keys->n_keys > 1 && time == keys->times[keys->n_keys - 1]
      && time - keys->times[keys->n_keys - 2] > 0.00015)
    keys->times[keys->n_keys - 1] -= 0.0001;

  lw_key_buffer_add (keys, time, value);
  return TRUE;
}

void
lw_keyed_finish (LwKeyed *self, LwReading *reading)
{
  g_auto (LwNameList) empty = { 0 };

  for (guint i = 0; i < self->names->len; i++)
    {
      LwKeyBuffer *keys = &g_array_index (self->buffers, LwKeyBuffer, i);
      const char *name = self->names->pdata[i];

      if (keys->n_keys == 0)
        lw_name_list_add (&empty, name);
      else
        lw_document_add_channel (
          reading->document,
          lw_key_buffer_finish (keys, name, lw_channel_kind_from_name (name), LW_KEYS_LINEAR));
    }

  if (empty.count > 0)
    lw_notes_add (reading->input->notes, _ ("channels with no keys are left out: %s"),
                  lw_name_list_finish (&empty));

  lw_reading_survey_channels (reading);
}
