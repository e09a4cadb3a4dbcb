#pragma once

#include "files/lw-episode-work.h"
#include "workspace/lw-drop.h"

/* The reading of an episode, a sheet or many sounds, away from the main thread. */
typedef struct
{
  /* What is asked for, beside a drop. Each is nullable. */
  char *columns[LW_N_COLUMNS]; /* as for lw_sheet_open() */
  LwEpisode *base;             /* that the lines join; it is read again if the drop has none */

  LwEpisodeWork *work;
  LwFileVersion version;  /* of the drop's episode */
  LwNotes *notes;         /* on that, such as that it links files outside its folder */
  gboolean needs_columns; /* the failure is that the sheet's were not found */
} LwEpisodeOpening;

/* @columns is nullable. */
LwEpisodeOpening *lw_episode_opening_new (const char *const *columns);
void lw_episode_opening_free (LwEpisodeOpening *self);

/* Reads the nullable @draft, or else @drop. @encoding is nullable. Any thread may call it. */
gboolean lw_episode_opening_run (LwEpisodeOpening *self,
                                 const LwDrop *drop,
                                 const LwDraft *draft,
                                 const char *encoding,
                                 GCancellable *cancellable,
                                 GError **error);
