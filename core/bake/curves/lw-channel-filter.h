#pragma once

#include "model/lw-channel.h"
#include "model/lw-notes.h"
#include "model/lw-settings.h"

/* Channels that the user picked by a list of names, patterns and regions: "jawOpen, brow*, head".
 * A viseme is in the regions jaw and mouth. */
typedef struct
{
  const char *option;
  char **items;        /* %NULL if the option is not set */
  GHashTable *matched; /* the items that have picked something */
} LwChannelFilter;

/* @option must be a static string. */
void lw_channel_filter_init (LwChannelFilter *self, const LwSettings *recipe, const char *option);
void lw_channel_filter_clear (LwChannelFilter *self);

/* With no list, every channel is picked. */
gboolean lw_channel_filter_has (LwChannelFilter *self, const char *name);

/* Notes the items that picked nothing, which are likely misspelled. */
void lw_channel_filter_note_unused (const LwChannelFilter *self, LwNotes *notes);

/* The region of the face that a channel of this name moves, or %LW_N_REGIONS. Gaze is the eyes'. */
LwRegion lw_region_from_channel_name (const char *name);

/* "jaw", "mouth" and so on. */
const char *lw_region_get_id (LwRegion region);
