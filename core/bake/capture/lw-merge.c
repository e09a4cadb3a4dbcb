#include "bake/capture/lw-merge.h"

#include "bake/curves/lw-mix.h"

void
lw_merge_speech (GPtrArray *capture, const GPtrArray *speech, double amount, LwGrid grid)
{
  if (amount == 0)
    return;

  for (guint i = 0; i < capture->len; i++)
    {
      const LwChannel *own = capture->pdata[i];
      int index;

      if (!lw_arkit_is_speech (own->unit))
        continue;

      index = lw_channel_array_find (speech, own->name);
      if (index < 0)
        lw_channel_array_replace (capture, i, lw_mix_scale (own, 1 - amount, 0));
      else if (amount == 1)
        lw_channel_array_replace (capture, i,
                                  lw_channel_new_renamed (speech->pdata[index], own->name));
      else
        lw_channel_array_replace (
          capture, i,
          lw_mix_sum (own->name,
                      (LwTerm[]){ { own, 1 - amount }, { speech->pdata[index], amount } }, 2,
                      grid));
    }

  for (guint i = 0; i < speech->len; i++)
    {
      const LwChannel *spoken = speech->pdata[i];

      if (lw_channel_array_find (capture, spoken->name) < 0)
        g_ptr_array_add (capture, lw_mix_scale (spoken, amount, 0));
    }
}
