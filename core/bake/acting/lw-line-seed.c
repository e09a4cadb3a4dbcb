#include "bake/acting/lw-line-seed.h"

/* Its length and where it is loudest. A hash of the samples would hang on a decoder's last bit. */
static guint32
identify_sound (const LwSound *sound)
{
  gsize loudest = 0;

  for (gsize i = 1; i < sound->n_samples / LW_SOUND_PEAK_BLOCK; i++)
    if (sound->peaks[i].max > sound->peaks[loudest].max)
      loudest = i;

  return (guint32) (sound->n_samples * 65599 + loudest);
}

guint32
lw_line_seed (const LwDocument *document, const LwSound *sound)
{
  const char *name = lw_document_get_kept (document, LW_KEPT_ORIGIN_STEM);
  guint32 line = sound != NULL ? identify_sound (sound) : g_str_hash (name != NULL ? name : "");
  guint voice;

  /* The speakers of a dialogue share its sound, and must not blink as one. */
  if (!g_ptr_array_find (document->voices, lw_document_get_active_voice (document, NULL), &voice))
    voice = 0;

  return line * 31 + voice;
}
