#pragma once

#include "formats/cues/lw-cue-writer.h"

/* Papagayo's phrases, words and phonemes, shared by its two file formats. Frames count from 0, and
 * an item's last frame is part of it. */

extern const LwChoice lw_papagayo_vocabularies[];

#define LW_OPTION_PAPAGAYO_VOCABULARY                                                              \
  {                                                                                                \
    "vocabulary", N_ ("Mouth names"),                                                              \
      N_ ("Preston Blair, unless the source came from Papagayo or Moho"), LW_OPTION_CHOICE,        \
      .choices = lw_papagayo_vocabularies                                                          \
  }

/* Takes @text and @tags. */
void lw_papagayo_add_item (LwVoice *voice,
                           LwRate rate,
                           LwScriptLevel level,
                           char *text,
                           char *tags,
                           double first,
                           double last);

/* Gives the document @voices, with the cues that their words make: each phoneme, and a rest after
 * each word. All last for @duration, or until the latest such rest. */
gboolean lw_papagayo_add_voices (LwReading *reading,
                                 GPtrArray *voices,
                                 LwVocabulary preferred,
                                 double duration);

gint64 lw_papagayo_get_first_frame (const LwScriptItem *item, LwRate rate);
gint64 lw_papagayo_get_last_frame (const LwScriptItem *item, LwRate rate);

/* What either writer needs: voices whose words give exactly their cues. */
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
