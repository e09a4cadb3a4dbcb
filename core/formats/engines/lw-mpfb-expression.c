/* MPFB's expression file: a face at one instant, in ARKit's weights. */

#include "face/lw-data-roots.h"
#include "face/lw-expression-stack.h"
#include "formats/engines/lw-engine.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

static LwSniff
sniff_expression (LwInput *input)
{
  return lw_json_root_has (input, "face_units") ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static gboolean
read_expression (LwReading *reading)
{
  LwInput *input = reading->input;
  g_autoptr (LwExpressionFile) file = lw_expression_file_read (input);
  g_auto (GStrv) roots = input->path != NULL ? lw_data_roots_find (NULL) : NULL;
  g_autoptr (LwExpressionLayer) row = NULL;

  if (file == NULL)
    return FALSE;

  row = lw_expression_row_new (file, input->path != NULL ? input->path : input->name,
                               (const char *const *) roots,
                               lw_settings_get_number (reading->settings, "weight"));
  lw_expression_stack_put (reading->document, row);
  reading->document->rate = lw_reading_get_rate (reading, 24);

  return TRUE;
}

static gboolean
choose_time (const LwWriting *writing, double *time, GError **error)
{
  if (lw_settings_is_set (writing->settings, "time"))
    return lw_engine_get_pose_time (writing, time, error);

  *time = 0;
  if (writing->track->duration > 0)
    lw_notes_add (writing->notes, _ ("no time is given, so the pose is the first, at %.3f s"),
                  writing->track->origin);
  return TRUE;
}

static gboolean
is_unit (const LwChannel *channel)
{
  return channel->unit != LW_ARKIT_NONE && channel->unit < LW_ARKIT_N_WEIGHTS;
}

static LwUnitWeights
get_pose (const LwTrack *track, double time)
{
  LwPose pose = lw_track_get_pose (track, time);

  return lw_unit_weights_from_pose (&pose);
}

static gboolean
write_expression (LwWriting *writing, GError **error)
{
  static const char *const fields[] = { "description", "tags",    "author",
                                        "copyright",   "license", "homepage" };
  const char *name = lw_settings_get (writing->settings, "name");
  g_autoptr (LwExpressionFile) file = NULL;
  LwUnitWeights units;
  guint n_units = 0;
  double time;

  if (!choose_time (writing, &time, error))
    return FALSE;

  units = get_pose (writing->track, time);
  file = lw_expression_file_new (&units);
  lw_expression_file_set (file, "name", name != NULL ? name : writing->name);
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    lw_expression_file_set (file, fields[i], lw_settings_get (writing->settings, fields[i]));
  lw_expression_file_print (file, writing->out);

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    n_units += units.of[unit] != 0;
  if (n_units == 0)
    lw_notes_add (writing->notes, _ ("the face is at rest then, so the expression moves nothing"));
  lw_writing_note_left_out (writing, is_unit);
  lw_writing_note_events (writing);
  *writing->summary = (LwExportSummary){ .n_channels = n_units, .n_keys = n_units };

  return TRUE;
}

static const LwOption read_options[] = {
  { "weight", N_ ("Weight"), N_ ("How strongly the expression is applied"), LW_OPTION_NUMBER, "1",
    0, 10 },
  { 0 },
};

static const LwOption write_options[] = {
  { "time", N_ ("Pose at (s)"), N_ ("The moment whose face becomes the expression"),
    LW_OPTION_NUMBER, NULL, 0, LW_MAX_SECONDS, .placeholder = N_ ("The start") },
  { "name", N_ ("Name"), N_ ("What libraries call it"), LW_OPTION_TEXT,
    .placeholder = N_ ("The file’s name") },
  { "description", N_ ("Description"), N_ ("What it looks like"), LW_OPTION_TEXT,
    .placeholder = N_ ("None") },
  { "tags", N_ ("Tags"), N_ ("Words to find it by, with commas between them"), LW_OPTION_TEXT,
    .placeholder = N_ ("None") },
  { "author", N_ ("Author"), N_ ("Who made it"), LW_OPTION_TEXT, .placeholder = N_ ("None") },
  { "copyright", N_ ("Copyright"), N_ ("Who owns it"), LW_OPTION_TEXT, .placeholder = N_ ("None") },
  { "license", N_ ("Licence"), N_ ("The terms of its use, such as CC0"), LW_OPTION_TEXT,
    .placeholder = N_ ("None") },
  { "homepage", N_ ("Home page"), N_ ("Where it comes from"), LW_OPTION_TEXT,
    .placeholder = N_ ("None") },
  { 0 },
};

const LwFormat lw_format_expression = {
  .id = "expression",
  .label = N_ ("MPFB expression"),
  .suffixes = { ".expression.json" },
  .group = LW_FORMAT_ENGINE,

  .sniff = sniff_expression,
  .read = read_expression,
  .read_options = read_options,

  .write = write_expression,
  .write_options = write_options,
  .usage = N_ ("Put it in the expressions folder of MPFB’s user data, or drop it on a track here."),
  .needs = { LW_PAYLOAD_POSE, .only_rig = "arkit" },
};
