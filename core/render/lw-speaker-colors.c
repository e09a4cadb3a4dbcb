#include "render/lw-speaker-colors.h"

#define KEPT_SPEAKERS "video.speakers"

void
lw_speaker_colors_set (LwDocument *document, const char *speakers)
{
  lw_document_keep (document, KEPT_SPEAKERS, speakers);
}

const char *
lw_speaker_colors_get_speakers (const LwDocument *document)
{
  return lw_document_get_kept (document, KEPT_SPEAKERS);
}

guint
lw_speaker_colors_get (const LwDocument *document, guint index)
{
  return lw_speaker_colors_find (lw_speaker_colors_get_speakers (document), document, index);
}

guint
lw_speaker_colors_find (const char *speakers, const LwDocument *document, guint index)
{
  const LwVoice *voice = index < document->voices->len ? document->voices->pdata[index] : NULL;
  g_auto (GStrv) names = g_strsplit (speakers != NULL ? speakers : "", "\n", -1);

  for (guint i = 0; voice != NULL && names[i] != NULL; i++)
    if (g_str_equal (names[i], voice->name))
      return i;

  return g_strv_length (names) + index;
}
