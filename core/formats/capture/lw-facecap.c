/* The text export of the Face Cap app. Each line has a tag: "info" is a comment, "bs" names the
 * shapes, and "k" is a frame. */

#include <math.h>

#include "formats/capture/lw-measures.h"
#include "formats/capture/lw-take.h"
#include "io/lw-csv.h"
#include "io/lw-number.h"

/* A frame's cells. The head's position has no known unit, and is not read. */
enum
{
  CELL_TAG,
  CELL_MILLISECONDS,
  CELL_POSITION,
  CELL_ANGLES = CELL_POSITION + 3,
  CELL_WEIGHTS = CELL_ANGLES + 7,
};

/* Degrees about x, y and z. Importers turn the head by these as they are, and by the opposite of
 * Live Link Face's pitch and yaw. */
static const struct
{
  LwArkit unit;
  int sign;
} angles[CELL_WEIGHTS - CELL_ANGLES] = {
  { LW_ARKIT_HEAD_PITCH, -1 },    { LW_ARKIT_HEAD_YAW, -1 },    { LW_ARKIT_HEAD_ROLL, 1 },
  { LW_ARKIT_LEFT_EYE_PITCH, 1 }, { LW_ARKIT_LEFT_EYE_YAW, 1 }, { LW_ARKIT_RIGHT_EYE_PITCH, 1 },
  { LW_ARKIT_RIGHT_EYE_YAW, 1 },
};

static gboolean
has_tag (const LwCsv *row, const char *tag)
{
  return lw_span_is (lw_csv_get (row, CELL_TAG), tag);
}

static gboolean
is_names_row (const LwCsv *row)
{
  return row->n_cells > 1 && has_tag (row, "bs");
}

static LwSniff
sniff (LwInput *input)
{
  g_auto (LwCsv) csv = { 0 };
  g_auto (LwCsv) next = { 0 };

  if (!lw_csv_is_likely (input) || !lw_csv_open (&csv, input, is_names_row))
    return LW_SNIFF_NO;

  lw_csv_peek (&csv, &next);
  return next.n_cells == 0 || has_tag (&next, "k") || has_tag (&next, "info") ? LW_SNIFF_YES
                                                                              : LW_SNIFF_NO;
}

/* The weights come first in the document, as in every other capture. */
static gboolean
add_columns (LwFrames *frames, const LwCsv *names)
{
  for (guint cell = 1; cell < names->n_cells; cell++)
    {
      g_autofree char *name = lw_csv_dup_text (names, cell);

      if (!lw_frames_add_column (frames, name, names->line))
        return FALSE;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (angles); i++)
    if (!lw_frames_add_column (frames, lw_arkit_get_name (angles[i].unit), names->line))
      return FALSE;

  return TRUE;
}

static double
read_value (const LwCsv *row, guint cell)
{
  LwSpan text = lw_csv_get (row, cell);
  double value;

  if (lw_number_parse_value (text, &value) && lw_value_is_sane (value))
    return value;

  if (cell == CELL_MILLISECONDS || !lw_value_is_missing (text))
    lw_input_fail_expected (row->input, row->line, _ ("a finite number"), text);
  return NAN;
}

static gboolean
read_frame (LwFrames *frames, const LwCsv *row)
{
  guint n_weights = frames->names->len - G_N_ELEMENTS (angles);

  if (row->n_cells > CELL_WEIGHTS + n_weights || row->n_separators + 1 < CELL_WEIGHTS + n_weights)
    return lw_input_fail (row->input, row->line,
                          _ ("the frame has %u cells, but its pose and the named shapes take %u"),
                          row->n_cells, CELL_WEIGHTS + n_weights);

  lw_frames_add_frame (frames, read_value (row, CELL_MILLISECONDS), row->line);
  for (guint i = 0; i < n_weights; i++)
    lw_frames_set (frames, i, read_value (row, CELL_WEIGHTS + i));

  /* Adding zero turns a negative zero into a plain one. */
  for (guint i = 0; i < G_N_ELEMENTS (angles); i++)
    lw_frames_set (frames, n_weights + i,
                   angles[i].sign * read_value (row, CELL_ANGLES + i) * G_PI / 180 + 0.0);

  return lw_input_ok (row->input);
}

static gboolean
read_facecap (LwReading *reading)
{
  g_auto (LwCsv) csv = { 0 };
  g_auto (LwTake) take = { 0 };

  if (!lw_csv_open (&csv, reading->input, is_names_row))
    return lw_input_fail (reading->input, 0, _ ("there is no line “bs” that names the shapes"));

  lw_take_init (&take, reading);
  take.clock = (LwClock){ .kind = LW_CLOCK_NUMBERS, .unit = "milliseconds" };
  if (!add_columns (&take.frames, &csv))
    return FALSE;

  while (lw_csv_next (&csv))
    {
      if (has_tag (&csv, "info"))
        continue;
      if (!has_tag (&csv, "k"))
        return lw_input_fail_expected (reading->input, csv.line,
                                       _ ("a frame, which begins with “k”"),
                                       lw_csv_get (&csv, CELL_TAG));
      if (!read_frame (&take.frames, &csv))
        return FALSE;
    }

  lw_notes_add (reading->input->notes, _ ("the head’s position is not read"));
  return lw_take_finish (&take);
}

static const LwOption read_options[] = {
  LW_OPTION_TIME_UNIT, LW_OPTION_KEEP_START, LW_OPTION_FACE, LW_OPTION_SCALE, { 0 },
};

/* Any text may end in .txt, so the suffix says nothing. */
const LwFormat lw_format_facecap = {
  .id = "facecap",
  .label = N_ ("Face Cap text"),
  .suffixes = { ".facecap.txt" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff,
  .read = read_facecap,
  .read_options = read_options,
};
