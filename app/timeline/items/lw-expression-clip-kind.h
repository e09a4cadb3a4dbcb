#pragma once

#include "timeline/items/lw-item-selection.h"

/* Expression clips, as the items of a lane. */
extern const LwItemKind lw_expression_clip_kind;
