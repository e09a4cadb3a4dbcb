#pragma once

#include <adwaita.h>

#include "files/lw-drafts.h"

/* A bar for each draft on offer. Hidden while there is none. */
#define LW_TYPE_DRAFT_BARS (lw_draft_bars_get_type ())
G_DECLARE_FINAL_TYPE (LwDraftBars, lw_draft_bars, LW, DRAFT_BARS, AdwBin)

void lw_draft_bars_set_drafts (LwDraftBars *self, LwDrafts *drafts);
