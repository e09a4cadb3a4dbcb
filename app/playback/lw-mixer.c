#include "playback/lw-mixer.h"

#include "model/lw-ease.h"
#include "playback/lw-samples.h"

void
lw_mixer_init (LwMixer *self, const LwSound *sound, int rate)
{
  *self = (LwMixer){ .sound = sound, .rate = rate };
}

void
lw_mixer_send_command (LwMixer *self, const LwMixerCommand *command)
{
  self->next = *command;
  self->has_next = TRUE;
}

static int
get_fade_length (const LwMixer *self)
{
  return (int) ceil (LW_CROSS_FADE_SECONDS * self->rate);
}

/* In samples of the sound. */
static double
get_elapsed (const LwMixer *self, const LwMixerState *state)
{
  return (double) state->n_frames * self->sound->rate / self->rate;
}

static gboolean
is_over (const LwMixer *self, const LwMixerState *state)
{
  if (state->command.kind == LW_MIXER_COMMAND_GRAIN)
    return (double) state->n_frames >= LW_GRAIN_SECONDS * self->rate;

  return state->command.kind == LW_MIXER_COMMAND_SILENCE;
}

static double
read_grain (const LwMixer *self, const LwMixerState *state)
{
  double seconds = (double) state->n_frames / self->rate;
  double to_edge = MIN (seconds, LW_GRAIN_SECONDS - seconds);
  double position = state->command.range.start + get_elapsed (self, state);

  return lw_ease (to_edge / LW_GRAIN_FADE_SECONDS) * lw_samples_interpolate (self->sound, position);
}

static double
read_range (const LwMixer *self, LwMixerState *state)
{
  const LwPlaybackRange *range = &state->command.range;
  double elapsed = get_elapsed (self, state);
  double position = lw_playback_range_get_position (range, elapsed);

  if (position >= range->end)
    return 0;

  if (range->speed == 1)
    return lw_samples_interpolate (self->sound, position);

  return lw_wsola_read (&state->wsola, self->sound, range, elapsed);
}

static double
read_frame (const LwMixer *self, LwMixerState *state)
{
  double sample = 0;

  if (state->command.kind == LW_MIXER_COMMAND_PLAY)
    sample = read_range (self, state);
  else if (!is_over (self, state))
    sample = read_grain (self, state);

  state->n_frames++;

  return sample;
}

/* Cutting off what is sounding would click, so it fades into what follows. */
static void
begin_next (LwMixer *self)
{
  gboolean same_run = self->next.run == self->state.command.run;

  self->fading = self->state;
  self->fade_left = is_over (self, &self->fading) ? 0 : get_fade_length (self);
  self->state =
    (LwMixerState){ .command = self->next, .n_frames = same_run ? self->fading.n_frames : 0 };
  self->has_next = FALSE;
}

void
lw_mixer_render (LwMixer *self, gint16 *frames, gsize n_frames)
{
  for (gsize i = 0; i < n_frames; i++)
    {
      double sample;

      if (self->has_next && self->fade_left == 0)
        begin_next (self);

      sample = read_frame (self, &self->state);

      if (self->fade_left > 0)
        {
          double share = lw_ease ((double) self->fade_left-- / get_fade_length (self));

          sample += share * (read_frame (self, &self->fading) - sample);
        }

      frames[i] = (gint16) lrint (CLAMP (sample, G_MININT16, G_MAXINT16));
    }
}

gboolean
lw_mixer_is_idle (const LwMixer *self)
{
  return !self->has_next && self->fade_left == 0 && is_over (self, &self->state);
}
