#include "bake/mouth/lw-stepped.h"

/* A frame with no shape above this is at rest. */
#define REST_THRESHOLD 0.1

void
lw_viseme_curves_clear (LwVisemeCurves *self)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    g_clear_pointer (&self->of[viseme], lw_channel_unref);
}

typedef struct
{
  LwKeyBuffer keys[LW_N_VISEMES];
  LwViseme shown;
  double start;
} Steps;

static void
switch_to (Steps *self, LwViseme viseme, double time)
{
  if (viseme == self->shown)
    return;

  if (self->shown != LW_VISEME_UNKNOWN)
    lw_key_buffer_add (&self->keys[self->shown], time, 0);
  if (self->keys[viseme].n_keys == 0)
    lw_key_buffer_add (&self->keys[viseme], self->start, 0);
  lw_key_buffer_add (&self->keys[viseme], time, 1);
  self->shown = viseme;
}

LwVisemeCurves
lw_stepped_from_voice (const LwVoice *voice, const LwShapeMap *map, LwRange range, double duration)
{
  LwVisemeCurves curves = { 0 };
  Steps steps = { .shown = LW_VISEME_UNKNOWN };
  double end = 0;

  for (guint i = lw_voice_find_cue (voice, range.start); i < voice->cues->len && end <= range.end;
       i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      LwViseme viseme = lw_shape_map_get (map, voice, cue->shape);

      if (steps.shown == LW_VISEME_UNKNOWN)
        steps.start = cue->start;
      switch_to (&steps, viseme != LW_VISEME_UNKNOWN ? viseme : LW_VISEME_SIL, cue->start);
      end = cue->end;
    }

  if (steps.shown == LW_VISEME_UNKNOWN || (end <= range.end && end < duration))
    {
      switch_to (&steps, LW_VISEME_SIL, end);
      end = duration;
    }

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (steps.keys[viseme].n_keys > 0)
      {
        lw_key_buffer_add (&steps.keys[viseme], end, viseme == steps.shown);
        curves.of[viseme] = lw_key_buffer_finish (&steps.keys[viseme], lw_viseme_get_name (viseme),
                                                  LW_CHANNEL_WEIGHT, LW_KEYS_STEPPED);
      }

  return curves;
}

/* Visemes that share a drawing count together. Of equal weights, the first name wins. */
static const char *
find_winner (const LwVisemeCurves *curves, const char *const *shapes, double time)
{
  const char *winner = shapes[LW_VISEME_SIL];
  double weights[LW_N_VISEMES] = { 0 };
  double highest = REST_THRESHOLD;

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    {
      LwViseme first = 0;

      while (shapes[first] != shapes[viseme])
        first++;
      if (curves->of[viseme] != NULL)
        weights[first] += lw_channel_sample (curves->of[viseme], time);
    }

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (weights[viseme] > highest
        || (weights[viseme] == highest && strcmp (shapes[viseme], winner) < 0))
      {
        winner = shapes[viseme];
        highest = weights[viseme];
      }

  return winner;
}

LwVoice *
lw_stepped_to_voice (const LwVisemeCurves *curves,
                     LwVocabulary vocabulary,
                     LwModel model,
                     LwGrid grid,
                     double duration)
{
  gint64 first = lw_grid_get_frame (grid, 0, LW_ROUND_DOWN);
  gint64 end = MAX (lw_grid_get_frame (grid, duration, LW_ROUND_NEAREST), first + 1);
  const char *shapes[LW_N_VISEMES];
  const char *shown = NULL;
  LwVoice *voice;

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    shapes[viseme] = lw_vocabulary_get_shape (vocabulary, viseme, model);

  voice = lw_voice_new (LW_FIRST_VOICE_NAME, shapes[LW_VISEME_SIL]);
  for (gint64 frame = first; frame < end; frame++)
    {
      double time = lw_grid_get_time (grid, frame);
      const char *winner = find_winner (curves, shapes, time);

      if (winner != shown)
        lw_voice_add_event (voice, time, winner);
      shown = winner;
    }

  lw_voice_finish (voice, vocabulary, lw_grid_get_time (grid, end));
  return voice;
}
