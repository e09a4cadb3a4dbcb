#include "formats/capture/lw-keyed.h"

#include "formats/capture/lw-frames.h"
#include "formats/capture/lw-survey.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

void
lw_keyed_init (LwKeyed *self, LwNotes *notes)
{
  self->notes = notes;
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->buffers = g_array_new (FALSE, TRUE, sizeof (LwKeyBuffer));
  self->indices = g_hash_table_new (g_str_hash, g_str_equal);
  self->meanings = g_hash_table_new (g_str_hash, g_str_equal);
  g_array_set_clear_func (self->buffers, (GDestroyNotify) lw_key_buffer_clear);
}

void
lw_keyed_clear (LwKeyed *self)
{
  g_clear_pointer (&self->indices, g_hash_table_unref);
  g_clear_pointer (&self->meanings, g_hash_table_unref);
  g_clear_pointer (&self->buffers, g_array_unref);
  g_clear_pointer (&self->names, g_ptr_array_unref);
}

/* One row's "AA" among the "aa" rows would otherwise become a channel that nothing plays. */
static const char *
get_meaning (const char *name)
{
  LwViseme viseme = lw_viseme_from_name (name);

  return viseme != LW_VISEME_UNKNOWN ? lw_viseme_get_name (viseme) : lw_channel_get_meaning (name);
}

static gboolean
add_channel (LwKeyed *self, const char *name, GError **error)
{
  char *copy;

  if (*name == '\0')
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("a channel has no name"));
  if (self->names->len == LW_MAX_CHANNELS)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("there are more channels than the limit of %d"),
                    LW_MAX_CHANNELS);
  if (g_hash_table_contains (self->meanings, get_meaning (name)))
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("duplicate channel: “%s” appears in two spellings"),
                    lw_span_excerpt (lw_span (name)).text);

  copy = g_strdup (name);
  g_ptr_array_add (self->names, copy);
  g_array_set_size (self->buffers, self->names->len);
  g_hash_table_insert (self->indices, copy, GUINT_TO_POINTER (self->names->len - 1));
  g_hash_table_add (self->meanings, (gpointer) get_meaning (copy));

  return TRUE;
}

int
lw_keyed_find (LwKeyed *self, const char *name, GError **error)
{
  if (!g_hash_table_contains (self->indices, name) && !add_channel (self, name, error))
    return -1;

  return GPOINTER_TO_INT (g_hash_table_lookup (self->indices, name));
}

/* Two keys at one time are a jump, so the first moves back by the last written decimal. */
static void
make_jump (LwKeyed *self, LwKeyBuffer *keys)
{
  double *last = &keys->times[keys->n_keys - 1];

  if (*last - (keys->n_keys > 1 ? last[-1] : 0) > 0.00015)
    *last -= 0.0001;
  else
    lw_notes_add_at (self->notes, *last, NULL,
                     _ ("where two keys have the same time, the later one is kept"));
}

gboolean
lw_keyed_add_key (LwKeyed *self, guint index, double time, double value, GError **error)
{
  LwKeyBuffer *keys = &g_array_index (self->buffers, LwKeyBuffer, index);

  if (time < 0)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("a key is at %g s, before the clip begins"), time);
  if (!lw_check_time (time, error))
    return FALSE;
  if (!lw_value_is_sane (value))
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the value %g is too large"), value);
  if (keys->n_keys > 0 && time < keys->times[keys->n_keys - 1])
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("time runs backwards, from %g s to %g s"),
                    keys->times[keys->n_keys - 1], time);

  if (keys->n_keys > 0 && time == keys->times[keys->n_keys - 1]
      && (float) value != keys->values[keys->n_keys - 1])
    make_jump (self, keys);

  lw_key_buffer_add (keys, time, value);
  return TRUE;
}

void
lw_keyed_finish (LwKeyed *self, LwMeasure measure, LwReading *reading)
{
  g_autofree LwMeasure *stated = g_new (LwMeasure, self->names->len);
  g_auto (LwNameList) empty = { 0 };

  for (guint i = 0; i < self->names->len; i++)
    {
      LwKeyBuffer *keys = &g_array_index (self->buffers, LwKeyBuffer, i);
      const char *name = self->names->pdata[i];

      stated[i] = measure;
      if (keys->n_keys == 0)
        lw_name_list_add (&empty, name);
      else
        lw_document_add_channel (
          reading->document,
          lw_key_buffer_finish (keys, name, lw_channel_kind_from_name (name), LW_KEYS_LINEAR));
    }

  if (empty.count > 0)
    lw_notes_add (self->notes, _ ("channels with no keys are left out: %s"),
                  lw_name_list_finish (&empty));

  lw_reading_survey_channels (reading, stated);
}
