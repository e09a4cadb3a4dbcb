#include "formats/capture/lw-frames.h"

#include <math.h>

#include "formats/capture/lw-survey.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

/* Two times of four decimals, each rounded its own way. */
#define MAX_ROUNDING 0.00011

void
lw_frames_init (LwFrames *self, LwInput *input)
{
  *self = (LwFrames){
    .input = input,
    .names = g_ptr_array_new_with_free_func (g_free),
    .columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .measures = g_array_new (FALSE, TRUE, sizeof (LwMeasure)),
  };
}

void
lw_frames_clear (LwFrames *self)
{
  for (guint i = 0; self->values != NULL && i < self->names->len; i++)
    g_free (self->values[i]);

  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_pointer (&self->columns, g_hash_table_unref);
  g_clear_pointer (&self->measures, g_array_unref);
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->times, g_free);
  g_clear_pointer (&self->lines, g_free);
}

int
lw_frames_find_column (const LwFrames *self, const char *name)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self->columns, lw_channel_get_meaning (name))) - 1;
}

gboolean
lw_frames_add_column (LwFrames *self, const char *name, guint line)
{
  if (*name == '\0')
    return lw_input_fail (self->input, line, _ ("a channel has no name"));
  if (lw_frames_find_column (self, name) >= 0)
    return lw_input_fail (self->input, line, _ ("duplicate channel: “%s” appears twice"),
                          lw_span_excerpt (lw_span (name)).text);

  self->values = g_renew (float *, self->values, self->names->len + 1);
  self->values[self->names->len] = g_new0 (float, self->capacity);
  g_ptr_array_add (self->names, g_strdup (name));
  g_array_set_size (self->measures, self->names->len);
  g_hash_table_insert (self->columns, g_strdup (lw_channel_get_meaning (name)),
                       GUINT_TO_POINTER (self->names->len));

  return lw_input_check_channels (self->input, line, self->names->len);
}

void
lw_frames_state_measure (LwFrames *self, LwMeasure measure)
{
  g_array_index (self->measures, LwMeasure, self->measures->len - 1) = measure;
}

void
lw_frames_add_frame (LwFrames *self, double time, guint line)
{
  if (self->n_frames == self->capacity)
    {
      self->capacity += self->capacity / 2 + 64;
      self->times = g_renew (double, self->times, self->capacity);
      self->lines = g_renew (guint, self->lines, self->capacity);
      for (guint i = 0; i < self->names->len; i++)
        self->values[i] = g_renew (float, self->values[i], self->capacity);
    }

  self->times[self->n_frames] = time;
  self->lines[self->n_frames++] = line;
}

void
lw_frames_move (LwFrames *self, gsize from, gsize to)
{
  for (guint column = 0; from != to && column < self->names->len; column++)
    self->values[column][to] = self->values[column][from];

  self->times[to] = self->times[from];
  self->lines[to] = self->lines[from];
}

gboolean
lw_value_is_missing (LwSpan text)
{
  static const char *const words[] = {
    "", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-"
  };

  if (text.length > 0 && g_ascii_isdigit (lw_span_end (text)[-1]))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (lw_span_is (text, words[i]))
      return TRUE;

  return FALSE;
}

gboolean
lw_value_is_no (LwSpan text)
{
  double number;

  return lw_number_parse (text, &number) ? number == 0
                                         : lw_span_is (text, "false") || lw_span_is (text, "no");
}

/* Refuses time that runs backwards, and keeps the later of two frames at one time. */
static gboolean
put_in_order (LwFrames *self)
{
  gsize n_kept = 0;

  for (gsize i = 0; i < self->n_frames; i++)
    {
      double time = self->times[i];

      if (!lw_input_check_time (self->input, self->lines[i], time))
        return FALSE;
      if (i == 0 && time < 0)
        return lw_input_fail (self->input, self->lines[i],
                              _ ("a key is at %g s, before the clip begins"), time);
      if (n_kept > 0 && time < self->times[n_kept - 1])
        return lw_input_fail (self->input, self->lines[i],
                              _ ("time runs backwards at frame %zu, from %g s to %g s"), i + 1,
                              self->times[n_kept - 1], time);

      if (n_kept > 0 && time == self->times[n_kept - 1])
        n_kept--;
      lw_frames_move (self, i, n_kept++);
    }

  if (n_kept < self->n_frames)
    lw_notes_add (self->input->notes,
                  _ ("where two frames have the same time, the later one is kept"));
  self->n_frames = n_kept;

  return TRUE;
}

/* What a column holds, by its name and those beside it. */
static LwChannelKind
get_kind (const LwFrames *self, guint column)
{
  const char *name = self->names->pdata[column];
  LwChannelKind kind = lw_channel_kind_from_name (name);
  LwArkit unit = lw_arkit_from_name (name);

  /* OpenFaceFX's degrees are spelled headYaw, but so are Azure's radians, and Live Link Face's in
   * the dumps of other tools. Those have an angle for each eye too. */
  if (kind == LW_CHANNEL_DEGREES && unit != LW_ARKIT_NONE
      && lw_frames_find_column (self, lw_arkit_get_name (unit)) < 0
      && lw_frames_find_column (self, lw_arkit_get_name (LW_ARKIT_LEFT_EYE_ROLL)) >= 0)
    return LW_CHANNEL_RADIANS;

  return kind;
}

/* A phone's 60 fps also runs a little slow, so only frames that keep exactly to NTSC's grid, and
 * clearly better than to the whole rate's, are NTSC. */
static LwRate
infer_rate (const LwFrames *self, double step)
{
  LwRate whole = lw_rate_nearest_usual (1 / step);
  LwRate ntsc = lw_rate_get_ntsc (whole);
  double error = lw_times_get_frame_error (self->times, self->n_frames, self->times[0], ntsc);

  return error < MAX_ROUNDING
             && 3 * error
                  < lw_times_get_frame_error (self->times, self->n_frames, self->times[0], whole)
           ? ntsc
           : whole;
}

gboolean
lw_frames_finish (LwFrames *self, LwReading *reading)
{
  LwDocument *document = reading->document;
  g_autoptr (GBytes) times = NULL;
  LwKeying keying = LW_KEYS_SAMPLED;
  double step;

  if (!lw_input_ok (self->input) || self->names->len == 0)
    return lw_input_fail (self->input, 0, _ ("there are no channels"));
  if (self->n_frames == 0)
    return lw_input_fail (self->input, 0, _ ("there are no frames"));
  if (!put_in_order (self))
    return FALSE;

  /* Rows that are over a second apart are somebody's keys, not frames. */
  step = lw_times_get_median_step (self->times, self->n_frames);
  if (step > 1)
    keying = LW_KEYS_LINEAR;
  if (step > 0 && !lw_input_check_fps (self->input, 0, MAX (1, round (1 / step))))
    return FALSE;
  if (!lw_rate_is_set (document->rate))
    document->rate = lw_reading_get_rate (
      reading, step > 0 && step <= 1 ? lw_rate_get_fps (infer_rate (self, step)) : 60);

  times = g_bytes_new_take (g_steal_pointer (&self->times), self->n_frames * sizeof (double));
  for (guint i = 0; i < self->names->len; i++)
    {
      const char *name = self->names->pdata[i];
      g_autoptr (GBytes) values =
        g_bytes_new_take (g_steal_pointer (&self->values[i]), self->n_frames * sizeof (float));
      LwChannelKind kind = get_kind (self, i);

      if (kind != lw_channel_kind_from_name (name))
        lw_notes_add (self->input->notes,
                      _ ("the head’s angles are read as radians, like the eyes’"));
      lw_document_add_channel (document, lw_channel_new (name, kind, keying, times, values));
    }

  lw_reading_survey_channels (reading, &g_array_index (self->measures, LwMeasure, 0));
  return TRUE;
}
