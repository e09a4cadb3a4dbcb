#pragma once

#include "files/lw-watch.h"
#include "workspace/lw-clip.h"

/* The history has changed, but not by a step of the user's. */
#define LW_CLIP_NO_STEP (-2)

/* The files behind a step of the history. */
typedef struct
{
  LwInputs *inputs;
  LwNotes *notes;
  LwDocument *imported; /* what they made, if no edit went into it; else %NULL */
} LwClipSources;

struct _LwClip
{
  GObject parent_instance;

  LwHistory *history;
  LwDocument *document;   /* the history's present one */
  LwClipSources *sources; /* attached to its present step */

  LwDocument *trial;            /* made by the last change of recipe */
  GHashTable *earlier_problems; /* of the bake before that */

  LwMediaLink *sound_link;
  LwSound *sound; /* that link's, where the document has it */
  LwMediaLink *character_link;
  LwBaker *baker;
  LwDocumentSaver *saver;
  LwWatch *watch;
  gboolean ignores_project; /* until it changes again */

  LwExporter *exporter;
  LwNotes *speech_notes;

  GCancellable *splicing;
  GQueue waiting_splices;
  GHashTable *unspliced_sounds; /* from a spliced sound's path to the first one's, or %NULL */
  GHashTable *spliced_curves;   /* the set of the names of those that a splice has added */

  GCancellable *converting; /* the lanes into curves */
  gboolean is_following;    /* the history */
  gboolean is_line;
  gboolean is_closed;
};

/* lw-clip.c */

void lw_clip_notify_busy (LwClip *self);

/* Whether the sound lies where the sandbox may not let it be read. */
gboolean lw_clip_is_sound_hidden (LwClip *self);

void
lw_clip_follow_history (LwClip *self, int step, const LwMedia *sound, const LwMedia *character);
void lw_clip_push (LwClip *self,
                   const LwDocument *document,
                   const char *label,
                   const char *gesture,
                   const LwMedia *sound,
                   const LwMedia *character);

/* lw-clip-export.c */

/* These handle the exporter's "written" and "failed" signals. */
void lw_clip_follow_export (LwClip *self);
void lw_clip_report_failed_export (LwClip *self, const char *cause);

/* lw-clip-files.c */

void lw_clip_attach_sources (LwClip *self, LwInputs *inputs, LwNotes *notes, gboolean is_imported);
void lw_clip_install (LwClip *self, LwOpening *opening, gboolean is_imported);
void lw_clip_watch_files (LwClip *self);
void lw_clip_follow_disk (LwClip *self);
void lw_clip_follow_saver (LwClip *self);

/* lw-clip-splice.c */

void lw_clip_cancel_splices (LwClip *self);

/* The document after @reloading. If that replaces the clip's curves, those that splices added go
 * too, and the sound is the one from before them. */
LwDocument *lw_clip_dup_unspliced (LwClip *self, LwOpening *reloading);
