#include "dialogs/lw-new-voice.h"

#include "edit/lw-voice-edit.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* The steps in which speech is recognised. */
#define FREE_FPS 100

static const LwChoice vocabularies[] = {
  { "cmu39", N_ ("CMU phones") },  { "preston_blair", N_ ("Preston Blair") },
  { "rhubarb", N_ ("Rhubarb") },   { "fleming_dobbs", N_ ("Fleming-Dobbs") },
  { "meta", N_ ("Meta visemes") }, { 0 },
};

const LwOption lw_new_voice_options[] = {
  { "vocabulary", N_ ("Mouths"), N_ ("Any set exports to any format"), LW_OPTION_CHOICE, "cmu39",
    .choices = vocabularies },
  { "fps", N_ ("Frame rate"), N_ ("The frames that cues snap to"), LW_OPTION_RATE, NULL, LW_MIN_FPS,
    LW_MAX_FPS, .placeholder = N_ ("None") },
  { 0 },
};

gboolean
lw_new_voice_sets_rate (const LwDocument *document)
{
  return document->voices->len == 0 && document->channels->len == 0;
}

char *
lw_new_voice_dup_name (const LwDocument *document)
{
  for (guint number = document->voices->len + 1;; number++)
    {
      g_autofree char *name = g_strdup_printf (_ ("Voice %u"), number);

      if (lw_document_find_voice (document, name) == NULL)
        return g_steal_pointer (&name);
    }
}

LwDocument *
lw_new_voice_add (LwClip *clip, const char *name, const LwSettings *answers)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));
  g_autofree char *numbered = lw_new_voice_dup_name (document);
  double duration = document->duration;

  if (lw_new_voice_sets_rate (document))
    {
      document->counts_frames = lw_settings_is_set (answers, "fps");
      document->rate =
        document->counts_frames ? lw_settings_get_rate (answers, "fps") : LW_RATE (FREE_FPS);
      duration = lw_rate_get_time (
        document->rate,
        lw_rate_get_frame (document->rate, lw_clip_get_duration (clip), LW_ROUND_UP));
    }

  return lw_document_with_new_voice (
    document, name != NULL ? name : numbered,
    lw_vocabulary_from_id (lw_settings_get (answers, "vocabulary")),
    MIN (duration, LW_MAX_SECONDS));
}
