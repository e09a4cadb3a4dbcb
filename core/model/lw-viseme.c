#include "model/lw-viseme.h"

static const char *const names[LW_N_VISEMES] = {
  "sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "I", "O", "U",
};

const char *
lw_viseme_get_name (LwViseme viseme)
{
  g_return_val_if_fail (viseme >= 0 && viseme < LW_N_VISEMES, NULL);

  return names[viseme];
}

LwViseme
lw_viseme_from_name (const char *name)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (g_ascii_strcasecmp (name, names[viseme]) == 0)
      return viseme;

  return LW_VISEME_UNKNOWN;
}
