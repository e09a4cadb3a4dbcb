#include "render/lw-speaker-colors.h"

#define KEPT_SPEAKERS "video.speakers"

void
lw_speaker_colors_set (LwDocument *document, const char *speakers)
{
  lw_document_keep (document, KEPT_SPEAKERS, speakers);
}

guint
lw_speaker_colors_get (const LwDocument *document, guint index)
{
  const char *speakers = lw_document_get_kept (document, KEPT_SPEAKERS);
  const LwVoice *voice = index < document->voices->len ? document->voices->pdata[index] : NULL;
  g_auto (GStrv) names = g_strsplit (speakers != NULL ? speakers : "", "\n", -1);

  for (guint i = 0; voice != NULL && names[i] != NULL; i++)
    if (g_str_equal (names[i], voice->name))
      return i;

  return g_strv_length (names) + index;
}
