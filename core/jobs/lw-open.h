#pragma once

#include "io/lw-folder-index.h"
#include "jobs/lw-source.h"

/* Several files that make one document: cues, captures and a sound, in any order. */
typedef struct
{
  GPtrArray *sources;      /* of LwSource */
  char *sound_path;        /* given by the user rather than found; nullable */
  GPtrArray *unused_paths; /* of files that were given, but passed over */
  LwNotes *notes;          /* about those */
  LwFolderIndex *index;    /* lent by a batch, to find the sound with; nullable */
} LwInputs;

LwInputs *lw_inputs_new (void);
LwInputs *lw_inputs_copy (const LwInputs *self);
void lw_inputs_free (LwInputs *self);

/* Reads each of @paths that is a track, and remembers one that is a sound. @format and @options
 * are as for lw_source_read(). */
gboolean lw_inputs_add (LwInputs *self,
                        const char *const *paths,
                        const LwFormat *format,
                        GHashTable *options,
                        GError **error);

/* The same into new inputs, as a script asks for them: @id names the reader, and an option that no
 * source's format has is a usage error unless it is in the set @optional. Both are nullable. */
LwInputs *lw_inputs_read (const char *const *paths,
                          const char *id,
                          GHashTable *options,
                          GHashTable *optional,
                          GError **error);

/* The first source that is a project, or %NULL. */
const LwSource *lw_inputs_find_project (const LwInputs *self);

/* Whether @path is one of the files in a Live Link Face take's folder that only describe it. */
gboolean lw_is_take_sidecar (const char *path);

/* Joins the voices, curves and events of every source, and finds the sound if none was given.
 * @notes gets what the joining assumed, but not the sources' own notes. */
LwDocument *lw_inputs_join (const LwInputs *self, LwNotes *notes);

/* The same for a caller that will not load the sound: it also notes one that cannot be read, or
 * whose length does not fit. */
LwDocument *lw_inputs_combine (const LwInputs *self, LwNotes *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwInputs, lw_inputs_free)
