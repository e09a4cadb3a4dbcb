#pragma once

#include "formats/cues/lw-cue-writer.h"

extern const LwChoice lw_papagayo_vocabularies[];

#define LW_OPTION_PAPAGAYO_VOCABULARY                                                              \
  {                                                                                                \
    "vocabulary", N_ ("Mouth names"),                                                              \
      N_ ("Preston Blair, unless the source came from Papagayo or Moho"), LW_OPTION_CHOICE,        \
      .choices = lw_papagayo_vocabularies                                                          \
  }

gboolean lw_papagayo_refine_needs (LwWriterNeeds *needs,
                                   const LwDocument *document,
                                   const LwSettings *settings,
                                   GError **error);

/* What the writers of both Papagayo formats need: voices whose words give exactly their cues. */
typedef struct
{
  LwRate rate;
  gint64 n_frames;
  char *sound;
  GPtrArray *voices; /* of LwVoice */
} LwPapagayoProject;

/* Voices that had no words get @placeholder for text. */
gboolean lw_papagayo_project_init (LwPapagayoProject *self,
                                   const LwWriting *writing,
                                   const char *placeholder,
                                   GError **error);
void lw_papagayo_project_clear (LwPapagayoProject *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwPapagayoProject, lw_papagayo_project_clear)
