#pragma once

#include "face/lw-character.h"
#include "files/lw-draft.h"
#include "jobs/lw-open.h"
#include "session/lw-preview-bake.h"

typedef enum
{
  LW_OPENING_OPEN,    /* the paths make a new document */
  LW_OPENING_RECOVER, /* the draft does */
  LW_OPENING_ADD,     /* the paths join the document */
  LW_OPENING_REREAD,  /* the sources at the paths are read again */
  LW_OPENING_REVERT,  /* the project at the path takes the document's place */
} LwOpeningKind;

/* One change to the open files, read and baked away from the main thread. */
typedef struct
{
  /* What is asked for. All but the first two are nullable. */
  LwOpeningKind kind;
  char **paths;
  char **first_recipe; /* of a new document */
  char *option;        /* of the reader, to read again with @value */
  char *value;
  LwDraft *draft;

  /* What is open when it starts, and then what will be. */
  LwInputs *inputs;
  LwDocument *earlier; /* nullable */
  LwSound *sound;      /* nullable */

  /* The document that a new one takes its face from, and its loaded model. Both are nullable. */
  LwDocument *replaced;
  LwCharacter *character;

  /* What the files combine into, without and with the change, where it revises the document. */
  LwDocument *before;
  LwDocument *after;
  gboolean replaces_edits;

  gboolean resets_settings; /* that could not be baked */
  LwNotes *notes;
  LwPreviewBake *bake;
} LwOpening;

LwOpening *lw_opening_new (LwOpeningKind kind, const char *const *paths);
void lw_opening_free (LwOpening *self);

/* Says what is open now. Each may be %NULL. */
void lw_opening_start_from (LwOpening *self,
                            const LwInputs *inputs,
                            const LwDocument *document,
                            const LwSound *sound,
                            const LwCharacter *character);

/* Any thread may call it. */
gboolean lw_opening_run (LwOpening *self, GCancellable *cancellable, GError **error);

/* The document that results, if the open one has become @present since the start. */
LwDocument *lw_opening_dup_document (LwOpening *self, const LwDocument *present);
