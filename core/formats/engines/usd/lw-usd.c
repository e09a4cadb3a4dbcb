/* USD as text: one SkelAnimation, for a Skeleton to name as its animation source. */

#include <math.h>

#include "formats/engines/lw-key-table.h"
#include "formats/engines/lw-performance.h"
#include "formats/engines/usd/lw-usd-clip.h"
#include "formats/engines/usd/lw-usd-names.h"

#define TICKS_PER_FRAME 1e5

/* Appends an array's items as they are at @time. @keys has where each column was last sampled. */
typedef void (*AppendItems) (GString *out, const GPtrArray *columns, double time, gsize *keys);

static void
append_string (GString *out, const char *before, const char *text)
{
  g_string_append_printf (out, "%s\"", before);

  for (const char *c = text; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      g_string_append_printf (out, "\\%03o", *c);
    else if (*c == '"' || *c == '\\')
      g_string_append_printf (out, "\\%c", *c);
    else
      g_string_append_c (out, *c);

  g_string_append_c (out, '"');
}

static void
append_tuple (GString *out, const char *before, const double *numbers, guint count)
{
  g_string_append (out, before);
  for (guint i = 0; i < count; i++)
    lw_engine_append (out, i > 0 ? ", " : "(", numbers[i]);
  g_string_append_c (out, ')');
}

/* A time code counts frames. A key that rounding has moved off its frame goes back there, or the
 * frame of a step would show the pose before it. */
static double
get_time_code (const LwWriting *writing, double time)
{
  double fps = lw_rate_get_fps (writing->track->rate);
  double frame = round (time * fps);

  return lw_time_round (frame / fps, LW_TIMES_FLOAT) == lw_time_round (time, LW_TIMES_FLOAT)
           ? frame
           : round (time * fps * TICKS_PER_FRAME) / TICKS_PER_FRAME;
}

/* An array is keyed as a whole, and a stage joins all its samples by lines. Returns their count. */
static gsize
write_samples (LwWriting *writing, const char *attribute, GPtrArray *channels, AppendItems append)
{
  g_auto (LwKeyTable) table = { 0 };
  g_autofree gsize *keys = g_new0 (gsize, channels->len);
  gsize count = 0;

  lw_key_table_init (&table, (LwChannel **) channels->pdata, channels->len,
                     lw_engine_get_length (writing), LW_STEPS_AS_PAIRS);
  g_string_append_printf (writing->out, "    %s.timeSamples = {\n", attribute);

  for (gsize i = 0; i < table.n_times && lw_output_flush (writing->output); i++)
    {
      double code = get_time_code (writing, table.times[i]);

      /* Of times that are written alike, the later stays. */
      if (i + 1 < table.n_times && get_time_code (writing, table.times[i + 1]) <= code)
        continue;

      lw_engine_append (writing->out, "        ", code);
      g_string_append (writing->out, ": [");
      append (writing->out, table.columns, table.times[i], keys);
      g_string_append (writing->out, "],\n");
      count++;
    }

  g_string_append (writing->out, "    }\n");
  return count;
}

static void
append_weights (GString *out, const GPtrArray *columns, double time, gsize *keys)
{
  for (guint i = 0; i < columns->len; i++)
    lw_engine_append (out, i > 0 ? ", " : "",
                      lw_channel_sample_near (columns->pdata[i], time, &keys[i]));
}

static void
write_shapes (LwWriting *writing, GPtrArray *shapes)
{
  g_string_append (writing->out, "    uniform token[] blendShapes = [");
  for (guint i = 0; i < shapes->len; i++)
    append_string (writing->out, i > 0 ? ", " : "", ((const LwChannel *) shapes->pdata[i])->name);
  g_string_append (writing->out, "]\n");

  writing->summary->n_keys +=
    shapes->len * write_samples (writing, "float[] blendShapeWeights", shapes, append_weights);
}

/* Each joint has four columns. USD puts w first. */
static void
append_rotations (GString *out, const GPtrArray *columns, double time, gsize *keys)
{
  for (guint first = 0; first < columns->len; first += 4)
    {
      double parts[4];
      LwRotation turn;

      for (guint i = 0; i < 4; i++)
        parts[i] = lw_channel_sample_near (columns->pdata[first + i], time, &keys[first + i]);
      turn = lw_rotation_normalize (parts);

      append_tuple (out, first > 0 ? ", " : "",
                    (double[]){ turn.xyzw[3], turn.xyzw[0], turn.xyzw[1], turn.xyzw[2] }, 4);
    }
}

/* Without translations and scales, UsdSkel ignores the rotations too. */
static void
write_joints (LwWriting *writing, const LwUsdClip *clip)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  GString *out = writing->out;

  g_string_append (out, "    uniform token[] joints = [");
  for (guint i = 0; i < clip->n_joints; i++)
    append_string (out, i > 0 ? ", " : "", clip->joints[i].path);

  g_string_append (out, "]\n    float3[] translations = [");
  for (guint i = 0; i < clip->n_joints; i++)
    append_tuple (out, i > 0 ? ", " : "", clip->joints[i].rest.translation, 3);

  g_string_append (out, "]\n    half3[] scales = [");
  for (guint i = 0; i < clip->n_joints; i++)
    append_tuple (out, i > 0 ? ", " : "", clip->joints[i].rest.scale, 3);
  g_string_append (out, "]\n");

  for (guint i = 0; i < clip->n_joints; i++)
    g_ptr_array_extend (parts, clip->joints[i].turn, NULL, NULL);
  writing->summary->n_keys +=
    clip->n_joints * write_samples (writing, "quatf[] rotations", parts, append_rotations);
}

static void
write_header (LwWriting *writing, const char *prim)
{
  double fps = lw_rate_get_fps (writing->track->rate);
  GString *out = writing->out;

  append_string (out, "#usda 1.0\n(\n    defaultPrim = ", prim);
  g_string_append (out, "\n    upAxis = \"Y\"\n    metersPerUnit = 1");
  lw_engine_append (out, "\n    framesPerSecond = ", fps);
  lw_engine_append (out, "\n    timeCodesPerSecond = ", fps);
  lw_engine_append (out, "\n    startTimeCode = 0\n    endTimeCode = ",
                    get_time_code (writing, lw_engine_get_length (writing)));
  g_string_append (out, "\n)\n\n");
}

static gboolean
write_usd (LwWriting *writing, GError **error)
{
  const char *typed = lw_engine_get_optional (writing->settings, "prim");
  g_autofree char *prim = lw_usd_make_identifier (typed != NULL ? typed : writing->name, TRUE);
  g_auto (LwUsdClip) clip = { 0 };

  if (typed != NULL && !g_str_equal (typed, prim))
    return lw_fail (error, LW_ERROR_USAGE, _ ("“%s” cannot name a USD prim, but “%s” can"), typed,
                    prim);
  if (!lw_usd_clip_init (&clip, writing, error))
    return FALSE;

  write_header (writing, prim);
  append_string (writing->out, "def SkelAnimation ", prim);
  g_string_append (writing->out, "\n{\n");

  writing->summary->n_channels = clip.shapes->len + clip.n_joints;
  writing->summary->n_keys = 0;
  if (clip.shapes->len > 0)
    write_shapes (writing, clip.shapes);
  if (clip.n_joints > 0)
    write_joints (writing, &clip);

  g_string_append (writing->out, "}\n");
  return TRUE;
}

static const LwOption options[] = {
  { "prim", N_ ("Animation name"), N_ ("Of ASCII letters, digits and underscores"), LW_OPTION_TEXT,
    .placeholder = N_ ("The file’s name") },
  { "root", N_ ("Parent joint"), N_ ("Goes before every joint’s path"), LW_OPTION_TEXT, "" },
  LW_OPTION_NAMING (),
  LW_OPTION_PREFIX (),
  LW_OPTION_RENAME (),
  LW_OPTION_HEAD_MOTION,
  { 0 },
};

const LwFormat lw_format_usd = {
  .id = "usd",
  .label = N_ ("USD skeletal animation"),
  .suffixes = { ".usda" },
  .group = LW_FORMAT_ENGINE,
  .write = write_usd,
  .write_options = options,
  .usage = N_ (
    "Reference it in the character’s stage, and make it the Skeleton’s animation source. Shapes and joints match by name."),
  .needs = { LW_PAYLOAD_KEYS, LW_ENGINE_NEEDS },
  .bytes_per_key = 3,
};
