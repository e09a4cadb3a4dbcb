#pragma once

#include <glib-object.h>

#include "files/lw-draft.h"

/* The drafts that are on offer: those that nobody has open, and that were not put off.
 *
 * Signal: "changed" (). */
#define LW_TYPE_DRAFTS (lw_drafts_get_type ())
G_DECLARE_FINAL_TYPE (LwDrafts, lw_drafts, LW, DRAFTS, GObject)

LwDrafts *lw_drafts_new (void);

/* An array of LwDraft, the newest first. They are locked until it is freed. */
GPtrArray *lw_drafts_claim_offered (LwDrafts *self);

/* For when a draft was left, or let go. */
void lw_drafts_refresh (LwDrafts *self);

/* A %NULL @id is every one on offer. Discarding fails if that one is gone or in use. */
void lw_drafts_postpone (LwDrafts *self, const char *id);
gboolean lw_drafts_discard (LwDrafts *self, const char *id);
