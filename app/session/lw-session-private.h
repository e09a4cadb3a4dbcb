#pragma once

#include "files/lw-keeper.h"
#include "session/lw-preview-bake.h"
#include "session/lw-session.h"

/* The files behind a step of the history. */
typedef struct
{
  LwInputs *inputs;
  LwNotes *notes;
  LwDocument *imported; /* what they made, if no edit went into it; else %NULL */
} LwOrigin;

struct _LwSession
{
  GObject parent_instance;

  LwHistory *history;
  LwOrigin *origin; /* attached to its present step */
  LwKeeper *keeper;
  LwDocument *document; /* the history's present one */
  LwDocument *trial; /* made by the last change of recipe, and taken back if it cannot be baked */
  LwSound *sound;
  LwCharacter *character;
  LwPreviewBake *bake; /* the latest to finish, whose recipe may be a step behind */
  LwRange focus;
  guint lull; /* the timeout after which a partial bake is completed */

  LwNotes *sound_notes;
  LwNotes *speech_notes;
  LwNotes *export_notes;

  GQueue openings; /* that wait for the one that runs */

  /* Each is set while its work runs. */
  GCancellable *opening;
  GCancellable *decoding;
  GCancellable *baking;
  GCancellable *completing; /* a partial bake */
  GCancellable *converting; /* the lanes into curves */
};

/* Runs @func in place of any earlier @work, whose result is then dropped. */
void _lw_session_start_work (LwSession *self,
                             GCancellable **work,
                             GTaskThreadFunc func,
                             gpointer data,
                             GDestroyNotify destroy,
                             GAsyncReadyCallback on_done);

/* Returns %FALSE if @result is stale. */
gboolean _lw_session_finish_work (LwSession *self, GCancellable **work, GAsyncResult *result);
void _lw_session_stop_work (GCancellable **work);

void _lw_session_start_bake (LwSession *self, gboolean focus_first);
void _lw_session_stop_baking (LwSession *self);

/* Shows the history's present document, after a step was made or retraced. */
void _lw_session_follow_history (LwSession *self);

/* Takes @sound, which may be %NULL. */
void _lw_session_set_sound (LwSession *self, LwSound *sound);

/* Takes @decoded as the document's sound, or with %NULL begins to decode that. */
void _lw_session_update_sound (LwSession *self, LwSound *decoded);
void _lw_session_forget_files (LwSession *self);

/* Gives a new document its keeper. Takes @draft, which may be %NULL. */
void _lw_session_start_keeping (LwSession *self, LwDraft *draft);
