#pragma once

#include "formats/lw-format.h"

/* Gathers frames, column by column. */
typedef struct
{
  LwInput *input;
  GPtrArray *names;
  GHashTable *columns; /* from a name's one meaning to its column, plus one */
  float **values;
  double *times;
  guint *lines; /* where each frame was, or 0 */
  gsize n_frames;
  gsize capacity;
} LwFrames;

void lw_frames_init (LwFrames *self, LwInput *input);
void lw_frames_clear (LwFrames *self);

/* Fails on a second column of the same meaning, or one too many. Columns come before frames. */
gboolean lw_frames_add_column (LwFrames *self, const char *name, guint line);

/* Returns -1 if there is no such column. */
int lw_frames_find_column (const LwFrames *self, const char *name);

/* What a column holds, by its name and those beside it. */
LwChannelKind lw_frames_get_kind (const LwFrames *self, guint column);

/* Adds a frame whose values are then set one by one. */
void lw_frames_add_frame (LwFrames *self, double time, guint line);

/* Whether a channel can hold @value with room for arithmetic on it. */
static inline gboolean
lw_value_is_sane (double value)
{
  return value > -1e15 && value < 1e15;
}

static inline void
lw_frames_set (LwFrames *self, guint column, double value)
{
  self->values[column][self->n_frames - 1] = value;
}

/* Makes the columns the document's channels, once the times are seconds. Unless the document has a
 * rate, it gets the user's or the frames' own. */
gboolean lw_frames_finish (LwFrames *self, LwReading *reading);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwFrames, lw_frames_clear)
