#include "audio/speech/lw-timed-phones.h"

/* The model's certainty about speech that it can barely follow, and about plain speech. */
#define POOR_CERTAINTY 0.7
#define FULL_CERTAINTY 0.92

#define MAX_TRIMMED 3 /* frames */

GArray *
lw_timed_phones_new (void)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (LwTimedPhone), 64);
}

void
lw_timed_phones_add (
  GArray *phones, const LwSpeechFrame *frame, LwPhone phone, int word, double confidence)
{
  LwTimedPhone *last =
    phones->len > 0 ? &g_array_index (phones, LwTimedPhone, phones->len - 1) : NULL;

  if (last != NULL && last->end == frame->index && last->phone == phone && last->word == word)
    {
      last->end++;
      last->confidence += confidence;
    }
  else if (phone != LW_SILENCE)
    g_array_append_vals (
      phones, &(LwTimedPhone){ frame->index, frame->index + 1, phone, word, confidence }, 1);
}

void
lw_timed_phones_add_heard (GArray *phones, const LwSpeechFrame *frame)
{
  double certainty = (double) frame->certainty / G_MAXUINT8;

  lw_timed_phones_add (phones, frame, frame->phone, LW_NO_WORD,
                       (certainty - POOR_CERTAINTY) / (FULL_CERTAINTY - POOR_CERTAINTY));
}

void
lw_timed_phones_trim_closures (GArray *phones)
{
  for (guint i = 0; i < phones->len; i++)
    {
      LwTimedPhone *timed = &g_array_index (phones, LwTimedPhone, i);
      guint32 length = timed->end - timed->start, kept = length - MIN (length / 2, MAX_TRIMMED);

      if (lw_phone_is_tongue_stop (timed->phone) && (i == 0 || timed[-1].end < timed->start))
        {
          timed->start = timed->end - kept;
          timed->confidence *= (double) kept / length;
        }
    }
}
