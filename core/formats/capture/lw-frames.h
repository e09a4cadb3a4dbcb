#pragma once

#include "formats/capture/lw-headings.h"
#include "formats/lw-format.h"

/* Gathers frames, column by column. */
typedef struct
{
  LwInput *input;
  GPtrArray *names;
  GHashTable *columns; /* from a name's one meaning to its column, plus one */
  GArray *measures;    /* of LwMeasure */
  float **values;
  double *times;
  guint *lines; /* where each frame was, or 0 */
  gsize n_frames;
  gsize capacity;
} LwFrames;

void lw_frames_init (LwFrames *self, LwInput *input);
void lw_frames_clear (LwFrames *self);

/* Fails on a second column of the same meaning, or one too many. It is 0 in earlier frames. */
gboolean lw_frames_add_column (LwFrames *self, const char *name, guint line);

/* Says what the last column counts. */
void lw_frames_state_measure (LwFrames *self, LwMeasure measure);

/* Returns -1 if there is no such column. */
int lw_frames_find_column (const LwFrames *self, const char *name);

/* Adds a frame whose values are then set one by one. */
void lw_frames_add_frame (LwFrames *self, double time, guint line);

/* Copies a frame over another. */
void lw_frames_move (LwFrames *self, gsize from, gsize to);

/* Whether a cell is empty, or says that it has no value, as "NaN" does. */
gboolean lw_value_is_missing (LwSpan text);

/* Whether a cell is 0 or false. */
gboolean lw_value_is_no (LwSpan text);

/* Such a cell is read as a fraction already, whatever its heading says. */
static inline gboolean
lw_value_has_percent_sign (LwSpan text)
{
  return text.length > 0 && lw_span_end (text)[-1] == '%';
}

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
