#pragma once

#include "jobs/lw-batch.h"

LwBatchItem *lw_batch_item_new (const char *path, const char *root, LwBatchState state);
void lw_batch_item_free (LwBatchItem *self);
