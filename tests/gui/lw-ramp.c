#include "lw-ramp.h"

#include <sndfile.h>

LwSound *
lw_ramp_new (void)
{
  gint16 *samples = g_new (gint16, LW_RAMP_LENGTH);

  for (int i = 0; i < LW_RAMP_LENGTH; i++)
    samples[i] = lw_ramp_get_sample (i);

  return lw_sound_new ("ramp.wav", LW_RAMP_RATE, samples, LW_RAMP_LENGTH);
}

void
lw_ramp_save (const char *path)
{
  g_autoptr (LwSound) ramp = lw_ramp_new ();
  SF_INFO info = { .samplerate = LW_RAMP_RATE,
                   .channels = 1,
                   .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
  SNDFILE *file = sf_open (path, SFM_WRITE, &info);
  sf_count_t n_written;

  g_assert_nonnull (file);
  n_written = sf_write_short (file, ramp->samples, LW_RAMP_LENGTH);
  g_assert_cmpint (n_written, ==, LW_RAMP_LENGTH);
  sf_close (file);
}
