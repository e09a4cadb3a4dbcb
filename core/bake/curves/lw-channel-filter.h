#pragma once

#include "model/lw-arkit.h"
#include "model/lw-notes.h"

/* Channels that the user picked by a list of names, patterns and regions: "jawOpen, brow*, head".
 * A viseme is in the regions jaw and mouth. */
typedef struct
{
  char **items; /* %NULL picks every channel */
} LwChannelFilter;

/* @list is nullable. */
LwChannelFilter lw_channel_filter_parse (const char *list);
void lw_channel_filter_clear (LwChannelFilter *self);

gboolean lw_channel_filter_has (const LwChannelFilter *self, const char *name);

/* Whether it picks any of them. */
gboolean lw_channel_filter_has_visemes (const LwChannelFilter *self);

/* Notes the items that pick none of @names, and so are likely misspelled, as a fault of @option. */
void lw_channel_filter_note_unused (const LwChannelFilter *self,
                                    const GPtrArray *names,
                                    const char *option,
                                    LwNotes *notes);

/* The region of the face that a channel of this name moves, or %LW_N_REGIONS. Gaze is the eyes'. */
LwRegion lw_region_from_channel_name (const char *name);

/* "jaw", "mouth" and so on. */
const char *lw_region_get_id (LwRegion region);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwChannelFilter, lw_channel_filter_clear)
