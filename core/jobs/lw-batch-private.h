#pragma once

#include "jobs/lw-batch.h"
#include "jobs/lw-export-request.h"
#include "jobs/lw-fingerprint.h"
#include "jobs/lw-source.h"

LwBatchItem *lw_batch_item_new (const char *path, const char *root, LwBatchState state);
void lw_batch_item_free (LwBatchItem *self);
gboolean lw_batch_item_is_project (const LwBatchItem *self);

/* Fails the item, and takes @cause. An item keeps its first cause. */
void lw_batch_item_refuse (LwBatchItem *item, char *cause);

/* The files that were read once, for all items. */
GPtrArray *lw_batch_list_shared_sources (const LwBatch *self);

/* Before the run: fails or passes over each item whose output is another's, or an input. */
void lw_batch_refuse_clashes (LwBatch *self, GCancellable *cancellable);

/* Fails if one of the voice_outputs of @item is an input or another item's. From any thread. */
gboolean lw_batch_claim_voice_outputs (LwBatch *self, const LwBatchItem *item, GError **error);

/* Once @item is written: removes the files of its last run that it has no longer, unless somebody
 * has changed them, or that run had another @request. From any thread. */
void lw_batch_remove_superseded (LwBatch *self,
                                 LwBatchItem *item,
                                 const LwFingerprint *fingerprint,
                                 const char *request);

/* Reads a track with the batch's options. */
LwSource *lw_batch_read (const LwBatch *self, const char *path, GError **error);

/* How many times of their own the words of @item have, if it is a file of timed words; else -1. */
int lw_batch_count_timed_words (const LwBatch *self, const LwBatchItem *item);

/* Lays the batch's recipe, expressions and neutral pose over @document. */
void lw_batch_apply_options (const LwBatch *self, LwDocument *document, LwNotes *notes);

/* Whether speech is split among its speakers. The document's own "voice" has no say, since that is
 * only the one who was last edited. */
gboolean lw_batch_wants_each_voice (const LwBatch *self, const LwExport *export);

/* Settles @item and returns %TRUE, if the batch skips what is up to date and its outputs are. */
gboolean lw_batch_skip_item (LwBatch *self, LwBatchItem *item, const LwFingerprint *fingerprint);

/* Settles @item, whose outputs have just been written. */
void lw_batch_finish_item (LwBatch *self, LwBatchItem *item, const LwFingerprint *fingerprint);

/* Exports with the batch's character, which is loaded only once. A split export sets the
 * voice_outputs of @item, and fails if one is an input or another item's. Errors name the item. */
gboolean lw_batch_write_item (
  LwBatch *self, LwBatchItem *item, LwExport export, GCancellable *cancellable, GError **error);
