/* MikuMikuDance's motion file: morph keys, and bone keys for the head. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "formats/animation/lw-vmd-reader.h"
#include "formats/engines/lw-mouth-grid.h"
#include "formats/engines/lw-performance.h"
#include "formats/engines/vmd/lw-vmd-names.h"
#include "io/lw-binary.h"

/* Camera, light, self-shadow and IK keys. Some readers fail if their counts are missing. */
#define N_EMPTY_SECTIONS 4

/* The vowels go by their Japanese names, and the eyes blink as one. */
static GPtrArray *
get_morphs (const LwWriting *writing, const GPtrArray *shapes)
{
  const char *prefix = lw_settings_get (writing->settings, "prefix");
  gboolean is_vrm0 = lw_rig_is (writing->track->rig, "vrm0");
  GPtrArray *morphs = lw_channel_array_new ();
  LwTerm eyes[2];
  guint n_eyes = 0;

  for (guint i = 0; i < shapes->len; i++)
    {
      const LwChannel *shape = shapes->pdata[i];
      const char *name =
        shape->name + (g_str_has_prefix (shape->name, prefix) ? strlen (prefix) : 0);
      g_autofree char *morph = g_strconcat (prefix, lw_vmd_get_morph (name, is_vrm0), NULL);

      if (g_str_equal (name, is_vrm0 ? "Blink_L" : "blinkLeft")
          || g_str_equal (name, is_vrm0 ? "Blink_R" : "blinkRight"))
        eyes[n_eyes++].channel = shape;
      else
        g_ptr_array_add (morphs, lw_channel_new_renamed (shape, morph));
    }

  for (guint i = 0; i < n_eyes; i++)
    eyes[i].factor = 1.0 / n_eyes;
  if (n_eyes > 0)
    g_ptr_array_add (morphs, lw_mix_sum (lw_settings_get (writing->settings, "blink"), eyes, n_eyes,
                                         LW_GRID (LW_VMD_RATE)));

  return morphs;
}

/* The track with its weights, and its end, on MMD's frames. */
static LwTrack *
snap_to_frames (const LwTrack *track, LwNotes *notes)
{
  g_auto (LwMouthGrid) grid = { 0 };
  LwTrack *snapped;

  lw_mouth_grid_init (&grid, track, LW_VMD_RATE);
  if (grid.n_closures > 0)
    lw_notes_add (
      notes,
      P_ ("%u lip closure fell between MMD’s 30 frames a second, and is on the nearest",
          "%u lip closures fell between MMD’s 30 frames a second, and are on the nearest",
          grid.n_closures),
      grid.n_closures);

  snapped = lw_track_copy (track);
  snapped->rate = LW_VMD_RATE;
  snapped->duration = lw_rate_get_time (LW_VMD_RATE, grid.n_frames - 1);

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];

      if (channel->kind == LW_CHANNEL_WEIGHT)
        lw_channel_array_replace (snapped->channels, i, lw_mouth_grid_sample (&grid, channel));
    }

  return snapped;
}

/* The frames on either side of each of the turn's keys; between those it runs straight. */
static GArray *
choose_head_frames (const GPtrArray *head)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (guint32));
  const LwChannel *part = head != NULL ? head->pdata[0] : NULL;
  guint32 next = 0;

  for (gsize i = 0; part != NULL && i < part->n_keys; i++)
    {
      /* A key that single precision has nudged off its frame still counts as on it. */
      double frame = round (part->times[i] * lw_rate_get_fps (LW_VMD_RATE) * 64) / 64;

      for (next = MAX (next, (guint32) floor (frame)); next <= ceil (frame); next++)
        g_array_append_val (frames, next);
    }

  return frames;
}

static void
append_rotation (GString *out, const GPtrArray *head, double time)
{
  /* MMD's frame is glTF's, mirrored from front to back. */
  static const double mirror[4] = { -1, -1, 1, 1 };
  double parts[4];
  double squares = 0;

  for (int i = 0; i < 4; i++)
    {
      parts[i] = mirror[i] * lw_channel_sample (head->pdata[i], time);
      squares += parts[i] * parts[i];
    }

  for (int i = 0; i < 4; i++)
    lw_binary_append_float (out, squares > 0 ? parts[i] / sqrt (squares) : i == 3);
}

/* Returns the number of keys. */
static guint
write_head (const LwWriting *writing, const char *bone, const GPtrArray *head)
{
  /* Bézier handles on the diagonal, for X, Y, Z and rotation, laid out as MMD does: four rows, each
   * a byte on from the last, with the physics flags in the third and fourth bytes. */
  static const char straight[4][16] = {
    { 20, 20, 0, 0, 20, 20, 20, 20, 107, 107, 107, 107, 107, 107, 107, 107 },
    { 20, 20, 20, 20, 20, 20, 20, 107, 107, 107, 107, 107, 107, 107, 107, 0 },
    { 20, 20, 20, 20, 20, 20, 107, 107, 107, 107, 107, 107, 107, 107, 0, 0 },
    { 20, 20, 20, 20, 20, 107, 107, 107, 107, 107, 107, 107, 107, 0, 0, 0 },
  };
  g_autoptr (GArray) frames = choose_head_frames (head);
  GString *out = writing->out;

  lw_binary_append_u32 (out, frames->len);

  for (guint i = 0; i < frames->len && lw_output_flush (writing->output); i++)
    {
      guint32 frame = g_array_index (frames, guint32, i);

      g_string_append_len (out, bone, LW_VMD_NAME_BYTES);
      lw_binary_append_u32 (out, frame);
      for (int axis = 0; axis < 3; axis++)
        lw_binary_append_float (out, 0);
      append_rotation (out, head, lw_rate_get_time (LW_VMD_RATE, frame));
      g_string_append_len (out, (const char *) straight, sizeof straight);
    }

  return frames->len;
}

static void
write_morph (const LwWriting *writing, const char *name, const LwChannel *morph)
{
  for (gsize i = 0; i < morph->n_keys && lw_output_flush (writing->output); i++)
    {
      g_string_append_len (writing->out, name, LW_VMD_NAME_BYTES);
      lw_binary_append_u32 (writing->out,
                            lw_rate_get_frame (LW_VMD_RATE, morph->times[i], LW_ROUND_NEAREST));
      lw_binary_append_float (writing->out, morph->values[i]);
    }
}

static gboolean
write_motion (const LwWriting *writing, const LwPerformance *performance, GError **error)
{
  static const char signature[30] = LW_VMD_SIGNATURE " 0002";
  const LwSettings *settings = writing->settings;
  g_autoptr (GPtrArray) morphs = get_morphs (writing, performance->shapes);
  g_autoptr (GPtrArray) names = NULL;
  g_autofree char *model = NULL;
  g_autofree char *bone = NULL;
  guint n_head_keys;

  if ((names = lw_vmd_encode_morph_names (morphs, writing->notes, error)) == NULL
      || (model = lw_vmd_encode_name (lw_settings_get (settings, "model-name"),
                                      LW_VMD_MODEL_NAME_BYTES, writing->notes, error))
           == NULL
      || (bone = lw_vmd_encode_name (lw_settings_get (settings, "head-bone"), LW_VMD_NAME_BYTES,
                                     writing->notes, error))
           == NULL)
    return FALSE;

  g_string_append_len (writing->out, signature, sizeof signature);
  g_string_append_len (writing->out, model, LW_VMD_MODEL_NAME_BYTES);
  n_head_keys = write_head (writing, bone, performance->head);

  lw_writing_summarize (writing, morphs);
  lw_binary_append_u32 (writing->out, writing->summary->n_keys);
  for (guint i = 0; i < morphs->len; i++)
    write_morph (writing, names->pdata[i], morphs->pdata[i]);
  for (int i = 0; i < N_EMPTY_SECTIONS; i++)
    lw_binary_append_u32 (writing->out, 0);

  writing->summary->n_channels += n_head_keys > 0;
  writing->summary->n_keys += n_head_keys;
  return TRUE;
}

static gboolean
write_vmd (LwWriting *writing, GError **error)
{
  g_autoptr (LwTrack) track = snap_to_frames (writing->track, writing->notes);
  g_auto (LwPerformance) performance = { 0 };
  LwWriting snapped = *writing;

  if (lw_settings_equals (writing->settings, "blink", "")
      || lw_settings_equals (writing->settings, "head-bone", ""))
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("the blink morph and the head bone each need a name"));

  snapped.track = track;
  return lw_performance_init (&performance, &snapped, FALSE, error)
         && write_motion (&snapped, &performance, error);
}

static const LwOption options[] = {
  { "model-name", N_ ("Model name"),
    N_ ("MMD asks before it loads a motion made for another model"), LW_OPTION_TEXT, "" },
  LW_OPTION_NAMING (),
  LW_OPTION_PREFIX (),
  LW_OPTION_RENAME (),
  { "blink", N_ ("Blink morph"), N_ ("Closes both eyes; rename blinkLeft and blinkRight to wink"),
    LW_OPTION_TEXT, "まばたき" },
  LW_OPTION_HEAD_MOTION,
  { "head-bone", N_ ("Head bone"), N_ ("The bone that the head motion turns"), LW_OPTION_TEXT,
    LW_VMD_HEAD },
  { 0 },
};

const LwFormat lw_format_vmd = {
  .id = "vmd",
  .label = N_ ("MikuMikuDance motion"),
  .suffixes = { ".vmd" },
  .group = LW_FORMAT_ENGINE,
  .sniff = lw_vmd_sniff,
  .read = lw_vmd_read,
  .read_options = lw_vmd_read_options,
  .write = write_vmd,
  .write_options = options,
  .usage = N_ (
    "In MMD, select the model, go to the frame where the line starts, and load this as motion data."),
  .needs = { LW_PAYLOAD_KEYS, .usual_rig = "vrm", LW_ENGINE_NEEDS },
};
