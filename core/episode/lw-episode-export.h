#pragma once

#include "episode/lw-episode.h"
#include "face/lw-expression-library.h"
#include "jobs/lw-batch.h"

/* Export All: a batch, ready for lw_batch_run(), with an item for each line and each target. Items
 * have their line's @id. It skips what is up to date, and analyses lines that need it.
 *
 * @documents is a nullable table from ids to the LwDocuments that stand in for those lines'
 * projects; the batch takes its own references. @library is nullable, and must outlive the batch.
 * The episode must have a target. */
LwBatch *lw_episode_new_batch (const LwEpisode *self,
                               GHashTable *documents,
                               const LwExpressionLibrary *library);

/* Adds an item for each of the episode's repeated ids, which fails, and for each sound with no row,
 * which is passed over, so that a report lists them all. */
void lw_episode_add_findings (const LwEpisode *self, LwBatch *batch);
