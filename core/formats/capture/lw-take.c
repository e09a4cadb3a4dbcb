#include "formats/capture/lw-take.h"

#include <math.h>

#include "io/lw-number.h"
#include "model/lw-parallel.h"

/* So many values are checked in the time that one takes to parse. */
#define LOOKS_PER_VALUE 10

void
lw_take_init (LwTake *self, LwReading *reading)
{
  *self = (LwTake){ .reading = reading };
  lw_frames_init (&self->frames, reading->input);
}

void
lw_take_clear (LwTake *self)
{
  lw_frames_clear (&self->frames);
  lw_clock_clear (&self->clock);
  lw_faces_clear (&self->faces);
}

void
lw_take_skip_frame (LwTake *self, LwSpan time, guint line)
{
  if (lw_take_count_frames (self) == 0)
    self->clock.has_lost_start =
      self->clock.column == NULL || lw_number_parse (time, &self->clock.lost_start);

  self->n_gaps += self->n_lost == 0 || self->frames.n_frames > self->n_frames_before_gap;
  self->n_frames_before_gap = self->frames.n_frames;
  if (self->n_lost++ == 0)
    self->first_lost_line = line;
}

void
lw_take_note_gaps (const LwTake *self)
{
  g_autofree char *gaps = g_strdup_printf (P_ ("%u gap", "%u gaps", self->n_gaps), self->n_gaps);
  LwNotes *notes = self->reading->input->notes;

  if (self->first_lost_line > 0)
    lw_notes_add (
      notes,
      P_ (
        "%u row has no values (the face was lost) and is skipped, leaving %s from line %u; the other rows keep their times",
        "%u rows have no values (the face was lost) and are skipped, leaving %s from line %u; the other rows keep their times",
        self->n_lost),
      self->n_lost, gaps, self->first_lost_line);
  else if (self->n_lost > 0)
    lw_notes_add (notes,
                  P_ ("%u frame has no values (the face was lost) and is skipped, leaving %s",
                      "%u frames have no values (the face was lost) and are skipped, leaving %s",
                      self->n_lost),
                  self->n_lost, gaps);
}

static gboolean
repeats_frame_before (const LwFrames *frames, gsize frame)
{
  for (guint column = 0; column < frames->names->len; column++)
    if (fabsf (frames->values[column][frame] - frames->values[column][frame - 1]) > 0)
      return FALSE;

  return TRUE;
}

/* Of the frames at each time, keeps the one in the @wanted place. */
static void
keep_face (LwFrames *frames, guint wanted)
{
  double previous = NAN;
  gsize n_kept = 0;
  guint place = 0;

  for (gsize i = 0; i < frames->n_frames; i++)
    {
      place = frames->times[i] == previous ? place + 1 : 0;
      previous = frames->times[i];
      if (place == wanted)
        lw_frames_move (frames, i, n_kept++);
    }

  frames->n_frames = n_kept;
}

/* Frames that differ at one frame number are faces. At one time they may as well come of a coarse
 * clock, so there the user must say. */
static gboolean
split_unnamed_faces (LwTake *self)
{
  LwFrames *frames = &self->frames;
  gboolean are_faces =
    self->faces.chosen == NULL
    && (self->clock.counts_frames || lw_settings_is_set (self->reading->settings, "face"));
  guint place = 0, n_faces = 1, first_line = 0;
  gsize n_shared = 0;

  for (gsize i = 1; i < frames->n_frames; i++)
    {
      place = frames->times[i] == frames->times[i - 1] ? place + 1 : 0;
      n_faces = MAX (n_faces, place + 1);
      if (place > 0 && !repeats_frame_before (frames, i) && n_shared++ == 0)
        first_line = frames->lines[i];
    }

  if (!are_faces)
    return !lw_many_times_are_shared (n_shared, frames->n_frames)
           || lw_input_fail (
             frames->input, first_line,
             _ (
               "%zu frames have the time of the one before; if they are other faces, pick one with the option “face”, counting from 0, and otherwise give the file a finer clock"),
             n_shared);

  lw_faces_add_numbered (&self->faces, n_shared > 0 ? n_faces : 1);
  if (!lw_faces_choose (&self->faces, self->reading))
    return FALSE;

  if (n_shared > 0)
    keep_face (frames, lw_faces_get_number (&self->faces));
  return TRUE;
}

/* Fills each run of missing values by linear interpolation, or holds the value beside it at either
 * end. Returns how many there were. */
static gsize
fill_holes (float *values, const double *times, gsize n_frames)
{
  gsize n_missing = 0;

  for (gsize first = 0; first < n_frames; first++)
    {
      gsize end = first;
      gsize before, after;

      while (end < n_frames && isnan (values[end]))
        end++;
      if (end == first)
        continue;
      if (end - first == n_frames)
        return n_frames;

      before = first > 0 ? first - 1 : end;
      after = end < n_frames ? end : before;
      n_missing += end - first;
      for (; first < end; first++)
        {
          double share = (times[first] - times[before]) / (times[after] - times[before]);

          values[first] =
            values[before] + (values[after] - values[before]) * fmin (fmax (share, 0), 1);
        }
    }

  return n_missing;
}

typedef struct
{
  LwFrames *frames;
  gsize *n_missing; /* for each column */
} Filling;

static void
fill_column (gsize column, gpointer data)
{
  const Filling *self = data;

  self->n_missing[column] =
    fill_holes (self->frames->values[column], self->frames->times, self->frames->n_frames);
}

static void
fill_columns (LwFrames *frames)
{
  g_autofree gsize *counts = g_new (gsize, frames->names->len);
  g_auto (LwNameList) filled = { 0 };
  g_auto (LwNameList) empty = { 0 };

  lw_parallel_for (frames->names->len, frames->names->len * frames->n_frames / LOOKS_PER_VALUE,
                   fill_column, &(Filling){ frames, counts });

  for (guint column = 0; column < frames->names->len && frames->n_frames > 0; column++)
    {
      gsize n_missing = counts[column];

      if (n_missing == frames->n_frames)
        memset (frames->values[column], 0, frames->n_frames * sizeof (float));
      if (n_missing > 0)
        lw_name_list_add (n_missing == frames->n_frames ? &empty : &filled,
                          frames->names->pdata[column]);
    }

  if (filled.count > 0)
    lw_notes_add (frames->input->notes,
                  _ ("missing values are filled in from the frames around them: %s"),
                  lw_name_list_finish (&filled));
  if (empty.count > 0)
    lw_notes_add (frames->input->notes, _ ("curves with no values stay at 0: %s"),
                  lw_name_list_finish (&empty));
}

gboolean
lw_take_finish (LwTake *self)
{
  if (self->frames.n_frames == 0 && self->n_lost > 0)
    return lw_input_fail (self->reading->input, 0,
                          _ ("no frame has values: the face was never found"));
  if (!lw_input_ok (self->reading->input))
    return FALSE;

  lw_take_note_gaps (self);
  lw_clock_resolve (&self->clock, &self->frames, self->reading);
  if (!split_unnamed_faces (self))
    return FALSE;

  fill_columns (&self->frames);
  return lw_frames_finish (&self->frames, self->reading);
}
