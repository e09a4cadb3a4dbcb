#include "audio/speech/lw-anchors.h"

#include <math.h>

#include "model/lw-time.h"

static gint64
get_frame (const LwSound *sound, double time)
{
  return llround ((time - (double) sound->lead / sound->rate) * LW_SOUND_LOUDNESS_RATE);
}

GArray *
lw_anchors_place (const LwTimedTranscript *timed, const LwSound *sound, const GArray *frames)
{
  GArray *placed = g_array_new (FALSE, FALSE, sizeof (LwPlacedWord));
  const LwSpeechFrame *heard = (const LwSpeechFrame *) frames->data;
  guint frame = 0;

  for (guint i = 0; i < timed->transcript->words->len; i++)
    {
      LwRange onset = timed->words[i].onset;
      LwFrameRun anchor = { get_frame (sound, onset.start), get_frame (sound, onset.end) + 1 };

      while (frame < frames->len && heard[frame].index < anchor.first - LW_ANCHOR_REACH)
        frame++;
      if (frame < frames->len && heard[frame].index < anchor.end + LW_ANCHOR_REACH)
        g_array_append_vals (placed, &(LwPlacedWord){ i, frame, anchor }, 1);
    }

  return placed;
}
