#pragma once

#include <glib.h>

/* Listens to the null sink that with-desktop provides. */
typedef struct _LwSink LwSink;

/* Samples of the ramp that were heard unchanged and in order, from @start up to @end. */
typedef struct
{
  int start;
  int end;
} LwPassage;

/* Marks the test as skipped, and returns %TRUE, if there is no sink. */
gboolean lw_sink_skip_if_absent (void);

/* Returns once the recording is under way. */
LwSink *lw_sink_listen (void);
void lw_sink_free (LwSink *self);

/* The passages so far. Silence within one is passed over, since a busy machine causes some. */
GArray *lw_sink_get_passages (LwSink *self);

/* How many times the ramp's sample @index has been heard in a passage. */
guint lw_sink_count (LwSink *self, int index);

/* The largest magnitude so far, of any sound. */
int lw_sink_get_loudest (LwSink *self);

/* Takes the device away from whatever is playing, or brings it back. */
void lw_sink_unplug (void);
void lw_sink_plug_in (void);

/* Whether any program is feeding the sink, if only with silence. */
gboolean lw_sink_is_fed (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSink, lw_sink_free)
