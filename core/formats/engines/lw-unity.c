/* Unity's AnimationClip, with every field that Unity itself writes, in its order. */

#include <zlib.h>

#include "formats/engines/lw-engine.h"
#include "io/lw-number.h"

/* A key's tangentMode is broken + 2 × left + 32 × right, where linear is 2 and constant 3. */
#define TANGENTS_LINEAR "69"
#define TANGENTS_STEPPED "103"

static gboolean
is_plain_word (const char *text)
{
  static const char *const special[] = { "y",   "n",    "yes",   "no",   "on",
                                         "off", "true", "false", "null", NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);

  return g_ascii_isalpha (*text)
         && text[strspn (text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_./-")] == '\0'
         && !g_strv_contains (special, lower);
}

/* Appends "@before@text" and a line break. Whatever YAML might not take as text is quoted. */
static void
append_text (GString *out, const char *before, const char *text)
{
  g_string_append (out, before);

  if (*text == '\0' || is_plain_word (text))
    {
      g_string_append_printf (out, "%s\n", text);
      return;
    }

  g_string_append_c (out, '"');
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);

      if (letter == '"' || letter == '\\')
        g_string_append_printf (out, "\\%c", *c);
      else if (letter > 0xffff)
        g_string_append_printf (out, "\\U%08X", letter);
      else if (letter < ' ' || letter > '~')
        g_string_append_printf (out, "\\u%04X", letter);
      else
        g_string_append_c (out, *c);
    }
  g_string_append (out, "\"\n");
}

/* The slope from @key to the next, which makes Unity's Hermite spline a straight line. */
static double
get_slope (const LwChannel *shape, gsize key, double scale)
{
  if (key + 1 >= shape->n_keys)
    return 0;

  return scale * (shape->values[key + 1] - shape->values[key])
         / (lw_time_round (shape->times[key + 1], LW_TIMES_FLOAT)
            - lw_time_round (shape->times[key], LW_TIMES_FLOAT));
}

static void
write_key (GString *out, const LwChannel *shape, gsize key, double scale)
{
  lw_engine_append (out, "      - serializedVersion: 3\n        time: ", shape->times[key]);
  g_string_append (out, "\n        value: ");
  lw_number_append (out, scale * shape->values[key], scale >= 10 ? 4 : 6);

  if (shape->keying == LW_KEYS_STEPPED)
    {
      g_string_append (
        out,
        "\n        inSlope: Infinity\n        outSlope: Infinity\n        tangentMode: " TANGENTS_STEPPED);
    }
  else
    {
      lw_engine_append (out,
                        "\n        inSlope: ", key > 0 ? get_slope (shape, key - 1, scale) : 0);
      lw_engine_append (out, "\n        outSlope: ", get_slope (shape, key, scale));
      g_string_append (out, "\n        tangentMode: " TANGENTS_LINEAR);
    }

  g_string_append (
    out,
    "\n        weightedMode: 0\n        inWeight: 0.33333334\n        outWeight: 0.33333334\n");
}

static void
begin_list (GString *out, const char *name, guint length)
{
  g_string_append_printf (out, "  %s:%s\n", name, length > 0 ? "" : " []");
}

static void
write_curves (LwWriting *writing, const char *name, const GPtrArray *shapes)
{
  double scale = lw_settings_get_number (writing->settings, "scale");
  GString *out = writing->out;

  begin_list (out, name, shapes->len);
  for (guint i = 0; i < shapes->len; i++)
    {
      const LwChannel *shape = shapes->pdata[i];
      g_autofree char *attribute = g_strconcat ("blendShape.", shape->name, NULL);

      g_string_append (out, "  - curve:\n      serializedVersion: 2\n      m_Curve:\n");
      for (gsize key = 0; key < shape->n_keys && lw_output_flush (writing->output); key++)
        write_key (out, shape, key, scale);

      g_string_append (
        out, "      m_PreInfinity: 2\n      m_PostInfinity: 2\n      m_RotationOrder: 4\n");
      append_text (out, "    attribute: ", attribute);
      append_text (out, "    path: ", lw_settings_get (writing->settings, "path"));
      g_string_append (out, "    classID: 137\n    script: {fileID: 0}\n");
    }
}

static gulong
hash (const char *text)
{
  return crc32 (0, (const Bytef *) text, strlen (text));
}

static void
write_bindings (LwWriting *writing, const GPtrArray *shapes)
{
  gulong path = hash (lw_settings_get (writing->settings, "path"));

  g_string_append (writing->out, "  m_ClipBindingConstant:\n");
  begin_list (writing->out, "  genericBindings", shapes->len);

  for (guint i = 0; i < shapes->len; i++)
    g_string_append_printf (writing->out,
                            "    - serializedVersion: 2\n"
                            "      path: %lu\n"
                            "      attribute: %lu\n"
                            "      script: {fileID: 0}\n"
                            "      typeID: 137\n"
                            "      customType: 20\n"
                            "      isPPtrCurve: 0\n",
                            path, hash (((const LwChannel *) shapes->pdata[i])->name));

  g_string_append (writing->out, "    pptrCurveMapping: []\n");
}

static void
write_settings (LwWriting *writing)
{
  lw_engine_append (writing->out,
                    "  m_AnimationClipSettings:\n"
                    "    serializedVersion: 2\n"
                    "    m_AdditiveReferencePoseClip: {fileID: 0}\n"
                    "    m_AdditiveReferencePoseTime: 0\n"
                    "    m_StartTime: 0\n"
                    "    m_StopTime: ",
                    lw_engine_get_length (writing));
  g_string_append_printf (writing->out,
                          "\n    m_OrientationOffsetY: 0\n"
                          "    m_Level: 0\n"
                          "    m_CycleOffset: 0\n"
                          "    m_HasAdditiveReferencePose: 0\n"
                          "    m_LoopTime: %d\n"
                          "    m_LoopBlend: 0\n"
                          "    m_LoopBlendOrientation: 0\n"
                          "    m_LoopBlendPositionY: 0\n"
                          "    m_LoopBlendPositionXZ: 0\n"
                          "    m_KeepOriginalOrientation: 0\n"
                          "    m_KeepOriginalPositionY: 1\n"
                          "    m_KeepOriginalPositionXZ: 0\n"
                          "    m_HeightFromFeet: 0\n"
                          "    m_Mirror: 0\n",
                          lw_settings_get_boolean (writing->settings, "loop"));
}

static void
write_events (LwWriting *writing)
{
  g_autoptr (GPtrArray) events = lw_engine_get_events (writing);

  begin_list (writing->out, "m_Events", events->len);
  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      lw_engine_append (writing->out, "  - time: ", event->time);
      append_text (writing->out,
                   "\n    functionName: ", lw_settings_get (writing->settings, "event-function"));
      append_text (writing->out, "    data: ", event->name);
      lw_engine_append (
        writing->out,
        "    objectReferenceParameter: {fileID: 0}\n    floatParameter: ", event->duration);
      g_string_append (writing->out, "\n    intParameter: 0\n    messageOptions: 1\n");
    }
}

static gboolean
write_unity (LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) shapes = lw_engine_get_shapes (writing, error);
  gboolean is_legacy = lw_settings_get_boolean (writing->settings, "legacy");
  GString *out = writing->out;

  if (shapes == NULL)
    return FALSE;

  append_text (out,
               "%YAML 1.1\n"
               "%TAG !u! tag:unity3d.com,2011:\n"
               "--- !u!74 &7400000\n"
               "AnimationClip:\n"
               "  m_ObjectHideFlags: 0\n"
               "  m_CorrespondingSourceObject: {fileID: 0}\n"
               "  m_PrefabInstance: {fileID: 0}\n"
               "  m_PrefabAsset: {fileID: 0}\n"
               "  m_Name: ",
               writing->name);
  g_string_append_printf (out,
                          "  serializedVersion: 6\n"
                          "  m_Legacy: %d\n"
                          "  m_Compressed: 0\n"
                          "  m_UseHighQualityCurve: 1\n"
                          "  m_RotationCurves: []\n"
                          "  m_CompressedRotationCurves: []\n"
                          "  m_EulerCurves: []\n"
                          "  m_PositionCurves: []\n"
                          "  m_ScaleCurves: []\n",
                          is_legacy);
  write_curves (writing, "m_FloatCurves", shapes);

  lw_engine_append (out,
                    "  m_PPtrCurves: []\n  m_SampleRate: ", lw_rate_get_fps (writing->track->rate));
  g_string_append_printf (out,
                          "\n  m_WrapMode: %d\n"
                          "  m_Bounds:\n"
                          "    m_Center: {x: 0, y: 0, z: 0}\n"
                          "    m_Extent: {x: 0, y: 0, z: 0}\n",
                          is_legacy && lw_settings_get_boolean (writing->settings, "loop") ? 2 : 0);
  write_bindings (writing, shapes);
  write_settings (writing);
  write_curves (writing, "m_EditorCurves", shapes);

  g_string_append (
    out,
    "  m_EulerEditorCurves: []\n  m_HasGenericRootTransform: 0\n  m_HasMotionFloatCurves: 0\n");
  write_events (writing);

  return TRUE;
}

static const LwOption options[] = {
  { "path", N_ ("Mesh object"),
    N_ ("From the Animator’s object down, such as Rig/Face; empty for that object itself"),
    LW_OPTION_TEXT, "Body" },
  LW_OPTION_NAMING,
  LW_OPTION_PREFIX,
  LW_OPTION_RENAME,
  { "scale", N_ ("Full weight"), N_ ("The blend shape value for a weight of 1"), LW_OPTION_NUMBER,
    "100", 0.01, 1000 },
  { "event-function", N_ ("Event function"), N_ ("Called with each event’s name"), LW_OPTION_TEXT,
    "OnCue" },
  LW_OPTION_LOOP,
  { "legacy", N_ ("Legacy clip"), N_ ("For the old Animation component, not an Animator"),
    LW_OPTION_BOOLEAN, "false" },
  { 0 },
};

const LwFormat lw_format_unity = {
  .id = "unity",
  .label = N_ ("Unity animation clip"),
  .suffixes = { ".anim" },
  .group = LW_FORMAT_ENGINE,
  .write = write_unity,
  .write_options = options,
  .usage = N_ (
    "Save it under Assets and add it to the character’s Animator or Timeline. The mesh object and shape names must match the character’s."),
  .bake = { .thins = TRUE, .precision = LW_TIMES_FLOAT, .needs_angles = TRUE },
  .bytes_per_key = 400,
};
