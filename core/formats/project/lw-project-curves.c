/* A project's curves. Each run of times is stored once, and its channels give its index. */

#include <math.h>

#include "formats/project/lw-project-private.h"
#include "model/lw-i18n.h"

static const char *const kinds[] = {
  [LW_CHANNEL_WEIGHT] = "weight",   [LW_CHANNEL_RADIANS] = "radians",
  [LW_CHANNEL_DEGREES] = "degrees", [LW_CHANNEL_POSE] = "pose",
  [LW_CHANNEL_NUMBER] = "number",   NULL,
};

static const char *const keyings[] = {
  [LW_KEYS_SAMPLED] = "sampled",
  [LW_KEYS_LINEAR] = "linear",
  [LW_KEYS_STEPPED] = "stepped",
  NULL,
};

static void
put_channels (LwProjectWriter *self, const char *name, const GPtrArray *channels, GPtrArray *clocks)
{
  lw_json_begin (&self->json, name, '[');

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      guint clock = clocks->len;

      if (!g_ptr_array_find (clocks, channel->time_bytes, &clock))
        g_ptr_array_add (clocks, channel->time_bytes);

      lw_json_begin_inline (&self->json, NULL, '{');
      lw_json_put_string (&self->json, "name", channel->name);
      lw_json_put_string (&self->json, "kind", kinds[channel->kind]);
      lw_json_put_string (&self->json, "keying", keyings[channel->keying]);
      lw_json_put_integer (&self->json, "times", clock);
      lw_chunk_put (&self->chunk, &self->json, "values", channel->value_bytes, sizeof (float));
      lw_json_end (&self->json, '}');
    }

  lw_json_end (&self->json, ']');
}

void
lw_project_put_curves (LwProjectWriter *self, const LwDocument *document)
{
  g_autoptr (GPtrArray) clocks = g_ptr_array_new ();

  put_channels (self, "channels", document->channels, clocks);
  if (document->neutral != NULL)
    put_channels (self, "neutral", document->neutral, clocks);
  if (document->corrections != NULL)
    put_channels (self, "corrections", document->corrections, clocks);

  lw_json_begin (&self->json, "times", '[');
  for (guint i = 0; i < clocks->len; i++)
    lw_chunk_put (&self->chunk, &self->json, NULL, clocks->pdata[i], sizeof (double));
  lw_json_end (&self->json, ']');
}

static GBytes *
read_times (LwProjectReader *self, const LwJson *place)
{
  GBytes *bytes = lw_chunk_take (&self->chunk, place, sizeof (double));
  const double *times = g_bytes_get_data (bytes, NULL);
  gsize n_times = g_bytes_get_size (bytes) / sizeof (double);
  gboolean rises = n_times > 0 && times[0] >= 0;

  for (gsize i = 1; i < n_times && rises; i++)
    rises = times[i] > times[i - 1];

  if (rises)
    lw_input_check_time (self->input, 0, times[n_times - 1]);
  else
    lw_json_fail (place, _ ("expected times that rise from 0 or later"));

  return bytes;
}

static gboolean
are_finite (GBytes *bytes)
{
  gsize size;
  const float *values = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < size / sizeof (float); i++)
    if (!isfinite (values[i]))
      return FALSE;

  return TRUE;
}

/* The index in @words of the member @name; the first if it is absent. */
static guint
read_word (const LwJson *json, const char *name, const char *const *words)
{
  const char *word = lw_json_read_string_or (json, name, words[0]);

  for (guint i = 0; words[i] != NULL; i++)
    if (g_str_equal (word, words[i]))
      return i;

  lw_json_fail (json, _ ("“%s” is not a known %s"), lw_span_excerpt (lw_span (word)).text, name);
  return 0;
}

static void
read_channel (LwProjectReader *self,
              const LwJson *json,
              const GPtrArray *clocks,
              GPtrArray *channels)
{
  const char *name = lw_json_read_string (json, "name");
  LwChannelKind kind = read_word (json, "kind", kinds);
  LwKeying keying = read_word (json, "keying", keyings);
  LwJson index = lw_json_get_member (json, "times");
  LwJson place = lw_json_get_member (json, "values");
  guint clock = lw_json_get_index (&index, clocks->len);
  g_autoptr (GBytes) values = lw_chunk_take (&self->chunk, &place, sizeof (float));

  if (!lw_input_ok (self->input))
    return;

  if (g_bytes_get_size (values) / sizeof (float)
      != g_bytes_get_size (clocks->pdata[clock]) / sizeof (double))
    lw_json_fail (&place, _ ("expected one value for each time"));
  else if (kind == LW_CHANNEL_RADIANS && lw_arkit_from_name (name) < LW_ARKIT_N_WEIGHTS)
    lw_json_fail (json, _ ("“%s” is not an angle of the head or an eye"),
                  lw_span_excerpt (lw_span (name)).text);
  else if (!are_finite (values))
    lw_json_fail (&place, _ ("a value is not a finite number"));
  else
    g_ptr_array_add (channels, lw_channel_new (name, kind, keying, clocks->pdata[clock], values));
}

static GPtrArray *
read_channels (LwProjectReader *self, const LwJson *list, const GPtrArray *clocks)
{
  GPtrArray *channels = lw_channel_array_new ();

  lw_input_check_channels (self->input, 0, lw_project_count (list));
  for (guint i = 0; i < lw_project_count (list); i++)
    {
      LwJson json = lw_json_get_element (list, i);

      read_channel (self, &json, clocks, channels);
    }

  return channels;
}

void
lw_project_read_curves (LwProjectReader *self, const LwJson *root, LwDocument *document)
{
  g_autoptr (GPtrArray) clocks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) channels = NULL;
  LwJson times = lw_json_get_member (root, "times");
  LwJson list = lw_json_get_member (root, "channels");
  LwJson neutral = lw_json_get_member (root, "neutral");
  LwJson corrections = lw_json_get_member (root, "corrections");

  for (guint i = 0; i < lw_project_count (&times); i++)
    {
      LwJson place = lw_json_get_element (&times, i);

      g_ptr_array_add (clocks, read_times (self, &place));
    }

  channels = read_channels (self, &list, clocks);
  for (guint i = 0; i < channels->len; i++)
    lw_document_add_channel (document, lw_channel_ref (channels->pdata[i]));
  if (neutral.node != NULL)
    document->neutral = read_channels (self, &neutral, clocks);
  if (lw_project_count (&corrections) > 0)
    document->corrections = read_channels (self, &corrections, clocks);
}
