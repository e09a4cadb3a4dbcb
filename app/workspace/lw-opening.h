#pragma once

#include "files/lw-draft.h"
#include "jobs/lw-open.h"
#include "render/lw-preview-bake.h"
#include "workspace/lw-drop.h"
#include "workspace/lw-look.h"

typedef enum
{
  LW_OPENING_OPEN,    /* the tracks make a new clip */
  LW_OPENING_RECOVER, /* the draft does */
  LW_OPENING_ADD,     /* the tracks, if there are any, join the clip */
  LW_OPENING_REREAD,  /* the sources at those paths are read again */
  LW_OPENING_REVERT,  /* the project at that path takes the document's place */
  LW_OPENING_RELINK,  /* the sound at that path takes the sound's */
} LwOpeningKind;

/* What an opening builds on. Each is nullable. */
typedef struct
{
  LwInputs *inputs;
  LwDocument *document;
  LwMedia *sound;
  LwMedia *character;
} LwOpeningBase;

/* One change to the open files, read and baked away from the main thread. */
typedef struct
{
  /* What is asked for. The pointers but @drop are nullable. */
  LwOpeningKind kind;
  LwDrop *drop;
  char **paths;        /* that were sorted into @drop, as the user gave them */
  char *encoding;      /* of the tracks */
  char **first_recipe; /* of a new document */
  char *option;        /* of the reader, to read again with @value */
  char *value;
  LwDraft *draft;
  gboolean sorts_video; /* see lw_drop_sort_video() */

  /* What is open when it starts. Running it brings all but the document up to date. */
  LwOpeningBase base;
  LwLook look; /* that is to be put on */

  /* What the files combine into, without and with the change, where it revises the document. */
  LwDocument *before;
  LwDocument *after;
  gboolean replaces_edits;

  gboolean needs_choice; /* nothing was read, since an undecided model animates its face */
  LwFileVersion version; /* of the project among the tracks */
  LwNotes *notes;
  LwPreviewBake *bake; /* %NULL if no track was read */
} LwOpening;

/* Takes @drop. */
LwOpening *lw_opening_new (LwOpeningKind kind, LwDrop *drop);
void lw_opening_free (LwOpening *self);

static inline gboolean
lw_opening_makes_clip (const LwOpening *self)
{
  return self->kind == LW_OPENING_OPEN || self->kind == LW_OPENING_RECOVER;
}

/* Copies @base, and forgets the results of any earlier run. */
void lw_opening_start_from (LwOpening *self, const LwOpeningBase *base);

/* Any thread may call it. */
gboolean lw_opening_run (LwOpening *self, GCancellable *cancellable, GError **error);

/* The last part of that, for a caller that has found the document and its media itself. */
gboolean lw_opening_bake (LwOpening *self,
                          const LwDocument *document,
                          GCancellable *cancellable,
                          GError **error);

/* The document that results, if the open one has become @present since the start. */
LwDocument *lw_opening_dup_document (LwOpening *self, const LwDocument *present);

/* What the Edit menu calls the step. */
char *lw_opening_dup_label (const LwOpening *self);

/* The source that was read from just that @path, or %NULL. */
const LwSource *lw_inputs_find_source (const LwInputs *inputs, const char *path);
