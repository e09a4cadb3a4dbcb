/* Unity's AnimationClip, with every field that Unity itself writes, in its order. */

#include <zlib.h>

#include "formats/engines/lw-drawings.h"
#include "formats/engines/lw-on-character.h"
#include "formats/engines/lw-unity-curves.h"
#include "formats/engines/lw-unity-yaml.h"
#include "model/lw-limits.h"

/* How a binding names a property that is not a plain number. */
#define ATTRIBUTE_EULER 4
#define CUSTOM_EULER 4
#define CUSTOM_BLEND_SHAPE 20
#define CUSTOM_SPRITE 23

static gulong
hash (const char *text)
{
  return crc32 (0, (const Bytef *) text, strlen (text));
}

static void
write_binding (
  GString *out, const char *path, gulong attribute, LwUnityClass class_id, int custom_type)
{
  g_string_append_printf (out,
                          "    - serializedVersion: 2\n"
                          "      path: %lu\n"
                          "      attribute: %lu\n"
                          "      script: {fileID: 0}\n"
                          "      typeID: %d\n"
                          "      customType: %d\n"
                          "      isPPtrCurve: %d\n",
                          hash (path), attribute, class_id, custom_type,
                          custom_type == CUSTOM_SPRITE);
}

static void
write_bindings (LwWriting *writing, const LwEngineClip *clip, const LwUnitySprites *sprites)
{
  const char *path = lw_settings_get (writing->settings, "path");
  const LwChannel *mouth = clip->mouth;
  gsize n_swaps = mouth != NULL ? mouth->n_keys : 0;
  GString *out = writing->out;

  g_string_append (out, "  m_ClipBindingConstant:\n");
  lw_unity_begin_list (out, "  genericBindings",
                       lw_engine_clip_has_head (clip) + clip->shapes->len + (mouth != NULL));

  if (lw_engine_clip_has_head (clip))
    write_binding (out, lw_settings_get (writing->settings, "head"), ATTRIBUTE_EULER,
                   LW_UNITY_TRANSFORM, CUSTOM_EULER);
  for (guint i = 0; i < clip->shapes->len; i++)
    write_binding (out, path, hash (((const LwChannel *) clip->shapes->pdata[i])->name),
                   LW_UNITY_SKINNED_MESH, CUSTOM_BLEND_SHAPE);
  if (mouth != NULL)
    write_binding (out, path, 0, LW_UNITY_SPRITE_RENDERER, CUSTOM_SPRITE);

  lw_unity_begin_list (out, "  pptrCurveMapping", n_swaps);
  for (gsize key = 0; key < n_swaps && lw_output_flush (writing->output); key++)
    g_string_append_printf (out, "    - %s\n",
                            lw_unity_sprites_get_reference (sprites, mouth->values[key]));
}

static LwRate
get_sample_rate (const LwWriting *writing)
{
  if (lw_settings_get_number (writing->settings, "sample-rate") > 0)
    return lw_settings_get_rate (writing->settings, "sample-rate");

  return writing->track->rate;
}

static void
write_settings (LwWriting *writing, const LwEngineClip *clip)
{
  /* Unity shows the last sprite for a whole frame. */
  double tail = clip->mouth != NULL ? lw_rate_get_time (get_sample_rate (writing), 1) : 0;

  lw_engine_append (writing->out,
                    "  m_AnimationClipSettings:\n"
                    "    serializedVersion: 2\n"
                    "    m_AdditiveReferencePoseClip: {fileID: 0}\n"
                    "    m_AdditiveReferencePoseTime: 0\n"
                    "    m_StartTime: 0\n"
                    "    m_StopTime: ",
                    lw_engine_get_length (writing) + tail);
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

  lw_unity_begin_list (writing->out, "m_Events", events->len);
  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      lw_engine_append (writing->out, "  - time: ", event->time);
      lw_unity_append_text (writing->out, "\n    functionName: ",
                            lw_settings_get (writing->settings, "event-function"));
      lw_unity_append_text (writing->out, "    data: ", event->name);
      lw_engine_append (
        writing->out,
        "    objectReferenceParameter: {fileID: 0}\n    floatParameter: ", event->duration);
      g_string_append (writing->out, "\n    intParameter: 0\n    messageOptions: 1\n");
    }
}

static void
write_clip (LwWriting *writing, const LwEngineClip *clip, const LwUnitySprites *sprites)
{
  gboolean is_legacy = lw_settings_get_boolean (writing->settings, "legacy");
  GString *out = writing->out;

  lw_unity_append_text (out,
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
                          "  m_CompressedRotationCurves: []\n",
                          is_legacy);
  lw_unity_write_euler_curves (writing, clip);
  g_string_append (out, "  m_PositionCurves: []\n  m_ScaleCurves: []\n");
  lw_unity_write_float_curves (writing, clip);
  lw_unity_write_sprite_curves (writing, clip, sprites);

  lw_engine_append (out, "  m_SampleRate: ", lw_rate_get_fps (get_sample_rate (writing)));
  g_string_append_printf (out,
                          "\n  m_WrapMode: %d\n"
                          "  m_Bounds:\n"
                          "    m_Center: {x: 0, y: 0, z: 0}\n"
                          "    m_Extent: {x: 0, y: 0, z: 0}\n",
                          is_legacy && lw_settings_get_boolean (writing->settings, "loop") ? 2 : 0);
  write_bindings (writing, clip, sprites);
  write_settings (writing, clip);
  lw_unity_write_editor_curves (writing, clip);

  g_string_append (
    out,
    "  m_EulerEditorCurves: []\n  m_HasGenericRootTransform: 0\n  m_HasMotionFloatCurves: 0\n");
  write_events (writing);
}

static gboolean
refine_needs (LwWriterNeeds *needs,
              const LwDocument *document,
              const LwSettings *settings,
              GError **error)
{
  const char *meta = lw_engine_get_optional (settings, "sprites");
  g_auto (LwUnitySprites) sprites = { 0 };

  if (meta == NULL)
    return TRUE;
  if (lw_settings_get_boolean (settings, "legacy"))
    return lw_fail (error, LW_ERROR_USAGE, _ ("a legacy clip cannot swap sprites"));
  if (!lw_unity_sprites_init (&sprites, meta, error))
    return FALSE;

  lw_drawings_refine_needs (needs, settings, sprites.names);
  return TRUE;
}

static gboolean
write_unity (LwWriting *writing, GError **error)
{
  const char *meta = lw_engine_get_optional (writing->settings, "sprites");
  g_autofree char *where = meta != NULL ? g_filename_display_name (meta) : NULL;
  g_auto (LwUnitySprites) sprites = { 0 };
  g_auto (LwEngineClip) clip = { 0 };

  if (!lw_engine_check_receiver (writing, "event-function", error))
    return FALSE;

  if (meta != NULL && !lw_unity_sprites_init (&sprites, meta, error))
    return FALSE;
  if (!lw_engine_clip_init (&clip, writing, sprites.names, where, error))
    return FALSE;

  if (clip.shapes->len > 0)
    lw_engine_note_meshes (writing, "path");

  write_clip (writing, &clip, &sprites);
  return TRUE;
}

static const LwOption options[] = {
  { "path", N_ ("Mesh or sprite object"),
    N_ ("From the Animator’s object down, such as Rig/Face; empty for that object itself"),
    LW_OPTION_TEXT, "Body" },
  LW_OPTION_NAMING (),
  LW_OPTION_PREFIX (),
  LW_OPTION_RENAME (),
  { "scale", N_ ("Full weight"), N_ ("The blend shape value for a weight of 1"), LW_OPTION_NUMBER,
    "100", 0.01, 1000 },
  { "head", N_ ("Head bone"),
    N_ ("Turns with the head; from the Animator’s object down, such as Rig/Neck/Head"),
    LW_OPTION_TEXT, .placeholder = N_ ("None") },
  { "sprites", N_ ("Mouth sprites"),
    N_ ("The .meta beside a sheet of mouths, to swap sprites in place of blend shapes"),
    LW_OPTION_FILE, .placeholder = N_ ("None") },
  { "drawings", N_ ("Sprite names"),
    N_ ("Sprites that are not named after their shape, as in A=closed, D=wide"), LW_OPTION_PAIRS },
  { "sample-rate", N_ ("Sample rate"),
    N_ ("The frames that Unity’s Animation window shows; it moves no key"), LW_OPTION_RATE, NULL,
    LW_MIN_FPS, LW_MAX_FPS, .placeholder = N_ ("The clip’s") },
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
  .needs = { LW_PAYLOAD_KEYS, LW_ENGINE_NEEDS },
  .refine_needs = refine_needs,
  .bytes_per_key = 400,
};
