#pragma once

#include <glib.h>

/* Something that happens at a time: a beat, a marker, a cue for the game. Read-only once shared. */
typedef struct
{
  double time;
  double duration; /* 0 for an instant */
  double blend_in;
  double blend_out;
  char *type;
  char *name;
  char *payload; /* a JSON object, or %NULL for an empty one */
  char *channel; /* nullable */
  char *id;      /* nullable */
  char *others;  /* a JSON object of members that we only carry, or %NULL */
} LwEvent;

LwEvent *lw_event_new (double time, const char *type, const char *name);
LwEvent *lw_event_copy (const LwEvent *self);
LwEvent *lw_event_ref (const LwEvent *self);
void lw_event_unref (LwEvent *self);

/* By value, for a GHashTable. */
guint lw_event_hash (gconstpointer self);
gboolean lw_event_equal (gconstpointer self, gconstpointer other);

/* An empty array that owns the events put in it. */
GPtrArray *lw_event_array_new (void);

/* Sorts by time; events at one time keep their order. */
void lw_event_array_sort (GPtrArray *events);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwEvent, lw_event_unref)
