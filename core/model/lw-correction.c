#include "model/lw-correction.h"

static const char *
get_shape (const LwChannel *correction)
{
  const char *tab = strrchr (correction->name, '\t');

  return tab != NULL ? tab + 1 : correction->name;
}

/* What the names of @voice's channels begin with. @voice is nullable. */
static char *
dup_prefix (const LwDocument *document, const LwVoice *voice)
{
  return voice == NULL || voice == document->voices->pdata[0]
           ? g_strdup ("")
           : g_strconcat (voice->name, "\t", NULL);
}

static char *
dup_active_prefix (const LwDocument *document)
{
  return dup_prefix (document, lw_document_get_active_voice (document, NULL));
}

static gboolean
has_prefix (const LwChannel *correction, const char *prefix)
{
  return g_str_has_prefix (correction->name, prefix)
         && correction->name + strlen (prefix) == get_shape (correction);
}

static void
add_renamed (GPtrArray *channels, const char *prefix, const char *shape, const LwChannel *keys)
{
  g_autofree char *name = g_strconcat (prefix, shape, NULL);

  g_ptr_array_add (channels, lw_channel_new (name, keys->kind, LW_KEYS_LINEAR, keys->time_bytes,
                                             keys->value_bytes));
}

/* Takes @corrections. */
static void
replace_all (LwDocument *self, GPtrArray *corrections)
{
  g_clear_pointer (&self->corrections, g_ptr_array_unref);
  if (corrections->len > 0)
    self->corrections = corrections;
  else
    g_ptr_array_unref (corrections);
}

const LwChannel *
lw_document_find_correction (const LwDocument *self, const char *name)
{
  g_autofree char *prefix = NULL;
  const char *meaning;

  if (self->corrections == NULL)
    return NULL;

  prefix = dup_active_prefix (self);
  meaning = lw_channel_get_meaning (name);
  for (guint i = 0; i < self->corrections->len; i++)
    {
      const LwChannel *keys = self->corrections->pdata[i];

      if (has_prefix (keys, prefix)
          && g_str_equal (lw_channel_get_meaning (get_shape (keys)), meaning))
        return keys;
    }

  return NULL;
}

GPtrArray *
lw_document_list_corrections (const LwDocument *self)
{
  g_autofree char *prefix = dup_active_prefix (self);
  GPtrArray *list = lw_channel_array_new ();

  for (guint i = 0; self->corrections != NULL && i < self->corrections->len; i++)
    {
      const LwChannel *keys = self->corrections->pdata[i];
      const char *shape = get_shape (keys);

      if (has_prefix (keys, prefix))
        g_ptr_array_add (list,
                         lw_channel_new (shape, lw_channel_kind_from_name (shape), LW_KEYS_LINEAR,
                                         keys->time_bytes, keys->value_bytes));
    }

  return list;
}

gboolean
lw_document_has_corrections (const LwDocument *self)
{
  g_autoptr (GPtrArray) list = lw_document_list_corrections (self);

  return list->len > 0;
}

void
lw_document_put_correction (LwDocument *self, const char *name, const LwChannel *keys)
{
  const LwChannel *old = lw_document_find_correction (self, name);
  g_autofree char *prefix = dup_active_prefix (self);
  GPtrArray *all = lw_channel_array_new ();

  for (guint i = 0; self->corrections != NULL && i < self->corrections->len; i++)
    if (self->corrections->pdata[i] != old)
      g_ptr_array_add (all, lw_channel_ref (self->corrections->pdata[i]));
    else if (keys != NULL)
      add_renamed (all, prefix, get_shape (old), keys);
  if (old == NULL && keys != NULL)
    add_renamed (all, prefix, name, keys);

  replace_all (self, all);
}

void
lw_document_reassign_corrections (LwDocument *self, const LwDocument *old, guint index)
{
  gboolean is_removed = self->voices->len < old->voices->len;
  GPtrArray *all;

  /* With no voice left, the keys are still the clip's. */
  if (old->corrections == NULL || self->voices->len == 0)
    return;

  all = lw_channel_array_new ();
  for (guint i = 0; i < self->voices->len; i++)
    {
      g_autofree char *from = dup_prefix (old, old->voices->pdata[i + (is_removed && i >= index)]);
      g_autofree char *to = dup_prefix (self, self->voices->pdata[i]);

      for (guint j = 0; j < old->corrections->len; j++)
        if (has_prefix (old->corrections->pdata[j], from))
          add_renamed (all, to, get_shape (old->corrections->pdata[j]), old->corrections->pdata[j]);
    }

  replace_all (self, all);
}

gboolean
lw_correction_suits (const char *name)
{
  LwChannelKind kind = lw_channel_kind_from_name (name);

  return kind != LW_CHANNEL_POSE && kind != LW_CHANNEL_NUMBER && strchr (name, '\t') == NULL;
}

LwChannel *
lw_correction_new (LwKeyBuffer *keys, const char *name)
{
  LwChannelKind kind = lw_channel_kind_from_name (name);

  return lw_key_buffer_finish (keys, name, kind == LW_CHANNEL_WEIGHT ? LW_CHANNEL_NUMBER : kind,
                               LW_KEYS_LINEAR);
}

static double
get_chord_slope (const LwChannel *self, gsize key)
{
  return (self->values[key + 1] - self->values[key]) / (self->times[key + 1] - self->times[key]);
}

/* Fritsch and Butland's harmonic mean, which keeps a Hermite cubic monotone. */
static double
get_slope (const LwChannel *self, gsize key)
{
  double before = key > 0 ? get_chord_slope (self, key - 1) : 0;
  double after = key + 1 < self->n_keys ? get_chord_slope (self, key) : 0;

  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* @next is the first key that is not before @time. */
static double
interpolate (const LwChannel *self, gsize next, double time)
{
  double length, u, rise;

  if (next < self->n_keys && self->times[next] - time <= LW_SAME_TIME)
    return self->values[next];
  if (next == 0 || next == self->n_keys)
    return 0;

  length = self->times[next] - self->times[next - 1];
  u = (time - self->times[next - 1]) / length;
  rise = self->values[next] - self->values[next - 1];

  return self->values[next - 1] + rise * u * u * (3 - 2 * u)
         + length * u * (1 - u)
             * ((1 - u) * get_slope (self, next - 1) - u * get_slope (self, next));
}

double
lw_correction_sample (const LwChannel *self, double time)
{
  return self != NULL
           ? interpolate (self, lw_channel_find_keys (self, (LwRange){ time, time }).first, time)
           : 0;
}

void
lw_correction_sample_many (const LwChannel *self, const double *times, gsize n_times, float *values)
{
  gsize next = 0;

  for (gsize i = 0; i < n_times; i++)
    {
      while (self != NULL && next < self->n_keys && self->times[next] < times[i] - LW_SAME_TIME)
        next++;
      values[i] = self != NULL ? interpolate (self, next, times[i]) : 0;
    }
}
