#pragma once

#include "lipwright-parts.h"

G_BEGIN_DECLS

/* Finished animation, from lipwright_document_bake(). It never changes, so any thread may read it,
 * and it may outlive its document. */
typedef struct LipwrightTrack LipwrightTrack;

/**
 * lipwright_track_ref:
 *
 * Returns: (transfer full): @self
 */
LipwrightTrack *lipwright_track_ref (LipwrightTrack *self);

/**
 * lipwright_track_unref:
 * @self: (transfer full): the track
 */
void lipwright_track_unref (LipwrightTrack *self);

/**
 * lipwright_track_get_rate:
 * @numerator: (out) (optional): of the exact rate, such as 30000
 * @denominator: (out) (optional): of the exact rate, such as 1001
 *
 * Returns: frames a second
 */
double lipwright_track_get_rate (const LipwrightTrack *self, int *numerator, int *denominator);

double lipwright_track_get_duration (const LipwrightTrack *self);

/* The time in the document's sound at which the track begins: 0, unless the recipe crops it. */
double lipwright_track_get_origin (const LipwrightTrack *self);

guint lipwright_track_get_n_channels (const LipwrightTrack *self);

/**
 * lipwright_track_get_channel:
 *
 * Returns: (transfer none): the channel
 */
const LipwrightChannel *lipwright_track_get_channel (const LipwrightTrack *self, guint index);

/**
 * lipwright_track_find_channel:
 * @name: the channel's; any usual spelling of an ARKit name will do
 *
 * Returns: (transfer none) (nullable): the channel, if the track has it
 */
const LipwrightChannel *lipwright_track_find_channel (const LipwrightTrack *self, const char *name);

guint lipwright_track_get_n_events (const LipwrightTrack *self);

/**
 * lipwright_track_get_event:
 *
 * Returns: (transfer none): the event
 */
const LipwrightEvent *lipwright_track_get_event (const LipwrightTrack *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LipwrightTrack, lipwright_track_unref)

G_END_DECLS
