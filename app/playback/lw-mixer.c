#include "playback/lw-mixer.h"

#include "model/lw-ease.h"
#include "playback/lw-samples.h"

void
lw_mixer_init (LwMixer *self, const LwSound *sound, int rate)
{
  *self = (LwMixer){ .sound = sound, .rate = rate };
}

void
lw_mixer_order (LwMixer *self, const LwOrder *order)
{
  self->next = *order;
  self->has_next = TRUE;
}

static int
get_fade_length (const LwMixer *self)
{
  return (int) ceil (LW_CROSS_FADE_SECONDS * self->rate);
}

/* In samples of the sound. */
static double
get_elapsed (const LwMixer *self, const LwTake *take)
{
  return (double) take->n_frames * self->sound->rate / self->rate;
}

static gboolean
is_over (const LwMixer *self, const LwTake *take)
{
  if (take->order.kind == LW_ORDER_GRAIN)
    return (double) take->n_frames >= LW_GRAIN_SECONDS * self->rate;

  return take->order.kind == LW_ORDER_SILENCE;
}

static double
read_grain (const LwMixer *self, const LwTake *take)
{
  double seconds = (double) take->n_frames / self->rate;
  double to_edge = MIN (seconds, LW_GRAIN_SECONDS - seconds);
  double position = take->order.course.start + get_elapsed (self, take);

  return lw_ease (to_edge / LW_GRAIN_FADE_SECONDS) * lw_samples_interpolate (self->sound, position);
}

static double
read_course (const LwMixer *self, LwTake *take)
{
  const LwCourse *course = &take->order.course;
  double elapsed = get_elapsed (self, take);
  double position = lw_course_get_position (course, elapsed);

  if (position >= course->end)
    return 0;

  if (course->speed == 1)
    return lw_samples_interpolate (self->sound, position);

  return lw_stretch_read (&take->stretch, self->sound, course, elapsed);
}

static double
read_frame (const LwMixer *self, LwTake *take)
{
  double sample = 0;

  if (take->order.kind == LW_ORDER_PLAY)
    sample = read_course (self, take);
  else if (!is_over (self, take))
    sample = read_grain (self, take);

  take->n_frames++;

  return sample;
}

/* Cutting off what is sounding would click, so it fades into what follows. */
static void
begin_next (LwMixer *self)
{
  gboolean same_run = self->next.run == self->take.order.run;

  self->fading = self->take;
  self->fade_left = is_over (self, &self->fading) ? 0 : get_fade_length (self);
  self->take = (LwTake){ .order = self->next, .n_frames = same_run ? self->fading.n_frames : 0 };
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

      sample = read_frame (self, &self->take);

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
  return !self->has_next && self->fade_left == 0 && is_over (self, &self->take);
}
