/* Unity's AnimationClip, with every field that Unity itself writes, in its order. */

#include <zlib.h>

#include "formats/engines/lw-drawings.h"
#include "formats/engines/unity/lw-unity-curves.h"
#include "formats/engines/unity/lw-unity-yaml.h"
#include "model/lw-limits.h"

/* How a binding names a property that is not a plain number. */
#define ATTRIBUTE_QUATERNION 2
#define ATTRIBUTE_EULER 4
#define CUSTOM_NONE 0
#define CUSTOM_EULER 4
#define CUSTOM_MUSCLE 8
#define CUSTOM_BLEND_SHAPE 20
#define CUSTOM_SPRITE 23

#define USUAL_PATH "Body"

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
write_bindings (LwWriting *writing, const LwUnityClip *clip)
{
  const GArray *shapes = clip->motion.shapes;
  const LwChannel *mouth = clip->motion.mouth;
  gboolean has_head = lw_engine_clip_has_head (&clip->motion);
  gsize n_swaps = mouth != NULL ? mouth->n_keys : 0;
  GString *out = writing->out;

  g_string_append (out, "  m_ClipBindingConstant:\n");
  lw_unity_begin_list (out, "  genericBindings",
                       clip->rotations->len + has_head + shapes->len + clip->muscles->len
                         + (mouth != NULL));

  for (guint i = 0; i < clip->rotations->len; i++)
    write_binding (out, ((const LwEngineBone *) clip->rotations->pdata[i])->path,
                   ATTRIBUTE_QUATERNION, LW_UNITY_TRANSFORM, CUSTOM_NONE);
  if (has_head)
    write_binding (out, lw_settings_get (writing->settings, "head"), ATTRIBUTE_EULER,
                   LW_UNITY_TRANSFORM, CUSTOM_EULER);
  for (guint i = 0; i < shapes->len; i++)
    write_binding (out, lw_engine_shapes_get (shapes, i)->path,
                   hash (lw_engine_shapes_get (shapes, i)->weights->name), LW_UNITY_SKINNED_MESH,
                   CUSTOM_BLEND_SHAPE);
  for (guint i = 0; i < clip->muscles->len; i++)
    write_binding (out, "", g_array_index (clip->muscles, LwUnityMuscle, i).attribute,
                   LW_UNITY_ANIMATOR, CUSTOM_MUSCLE);
  if (mouth != NULL)
    write_binding (out, clip->sprite_path, 0, LW_UNITY_SPRITE_RENDERER, CUSTOM_SPRITE);

  lw_unity_begin_list (out, "  pptrCurveMapping", n_swaps);
  for (gsize key = 0; key < n_swaps && lw_output_flush (writing->output); key++)
    g_string_append_printf (out, "    - %s\n",
                            lw_unity_sprites_get_reference (&clip->sprites, mouth->values[key]));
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
write_clip (LwWriting *writing, const LwUnityClip *clip)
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
                          "  m_UseHighQualityCurve: 1\n",
                          is_legacy);
  lw_unity_write_rotation_curves (writing, clip);
  g_string_append (out, "  m_CompressedRotationCurves: []\n");
  lw_unity_write_euler_curves (writing, clip);
  g_string_append (out, "  m_PositionCurves: []\n  m_ScaleCurves: []\n");
  lw_unity_write_float_curves (writing, clip);
  lw_unity_write_sprite_curves (writing, clip);

  lw_engine_append (out, "  m_SampleRate: ", lw_rate_get_fps (get_sample_rate (writing)));
  g_string_append_printf (out,
                          "\n  m_WrapMode: %d\n"
                          "  m_Bounds:\n"
                          "    m_Center: {x: 0, y: 0, z: 0}\n"
                          "    m_Extent: {x: 0, y: 0, z: 0}\n",
                          is_legacy && lw_settings_get_boolean (writing->settings, "loop") ? 2 : 0);
  write_bindings (writing, clip);
  write_settings (writing, &clip->motion);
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

  if (lw_settings_get_boolean (settings, "legacy")
      && lw_settings_get_boolean (settings, "humanoid"))
    return lw_fail (error, LW_ERROR_USAGE, _ ("a legacy clip cannot move a Humanoid rig"));
  if (meta == NULL)
    return TRUE;
  if (lw_settings_get_boolean (settings, "legacy"))
    return lw_fail (error, LW_ERROR_USAGE, _ ("a legacy clip cannot swap sprites"));
  if (!lw_unity_sprites_init (&sprites, meta, error))
    return FALSE;

  lw_drawings_refine_needs (needs, settings, sprites.names);
  return TRUE;
}

static void
clear_clip (LwUnityClip *self)
{
  lw_engine_clip_clear (&self->motion);
  lw_unity_sprites_clear (&self->sprites);
  g_ptr_array_unref (self->rotations);
  g_array_unref (self->muscles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwUnityClip, clear_clip)

static LwImported *
import_character (const LwWriting *writing, LwUnityImporter importer)
{
  LwImported *imported;

  if (writing->plan->character == NULL)
    return NULL;

  imported =
    lw_imported_new (writing->plan->character, lw_settings_get (writing->settings, "root"));
  lw_unity_import (imported, importer);

  if (importer == LW_UNITY_GLTFAST && !lw_settings_is_set (writing->settings, "importer"))
    lw_notes_add (
      writing->notes,
      _ (
        "the clip is for the model as glTFast imports it, where a full weight is 1; if Unity has it as FBX, set the “importer” option"));

  return imported;
}

static void
sort_bones (LwUnityClip *clip, const LwWriting *writing, gboolean is_humanoid)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      LwEngineBone *turning = &clip->motion.bones[bone];

      if (turning->turn != NULL && is_humanoid)
        lw_unity_muscles_add (clip->muscles, bone, turning);
      else if (turning->turn != NULL)
        g_ptr_array_add (clip->rotations, turning);
    }

  if (clip->muscles->len > 0)
    lw_notes_add (
      writing->notes,
      _ (
        "muscle curves pose the whole body, so play the clip on a layer whose avatar mask has only the head"));
  else if (clip->rotations->len > 0 && clip->importer >= LW_UNITY_UNIVRM_0)
    lw_notes_add (
      writing->notes,
      _ (
        "UniVRM makes a Humanoid rig, whose bones ignore these curves while the Animator has its avatar; the “humanoid” option turns them by muscles"));
}

static gboolean
write_unity (LwWriting *writing, GError **error)
{
  const LwSettings *settings = writing->settings;
  const char *meta = lw_engine_get_optional (settings, "sprites");
  const char *path =
    lw_settings_equals (settings, "path", ".") ? "" : lw_settings_get (settings, "path");
  g_autofree char *where = meta != NULL ? g_filename_display_name (meta) : NULL;
  g_auto (LwUnityClip) clip = {
    .importer = lw_unity_importer_choose (settings, writing->plan->character),
    .rotations = g_ptr_array_new (),
    .muscles = lw_unity_muscles_new (),
    .sprite_path = path != NULL ? path : USUAL_PATH,
  };
  g_autoptr (LwImported) imported = meta == NULL ? import_character (writing, clip.importer) : NULL;
  LwEngineTarget target = { { imported, "path", path, USUAL_PATH },
                            .art = where,
                            .finds_head = lw_settings_get_boolean (settings, "humanoid") };

  if (!lw_engine_check_receiver (writing, "event-function", error))
    return FALSE;
  if (meta != NULL && !lw_unity_sprites_init (&clip.sprites, meta, error))
    return FALSE;

  target.drawings = clip.sprites.names;
  if (!lw_engine_clip_init (&clip.motion, writing, &target, error))
    return FALSE;

  sort_bones (&clip, writing, target.finds_head);
  write_clip (writing, &clip);
  return TRUE;
}

static const LwChoice importers[] = {
  { "gltfast", N_ ("glTF, by glTFast") },
  { "fbx", N_ ("FBX") },
  { 0 },
};

static const LwOption options[] = {
  { "importer", N_ ("Imported as"),
    N_ ("How the model got into Unity, which decides its paths, axes and full weight"),
    LW_OPTION_CHOICE, .choices = importers, .needs = LW_NEEDS_PLAIN_CHARACTER,
    .placeholder = N_ ("As its file suggests") },
  { "humanoid", N_ ("Humanoid rig"), N_ ("Turn the neck, head, eyes and jaw by muscle curves"),
    LW_OPTION_BOOLEAN, "false" },
  { "root", N_ ("Model object"),
    N_ ("The imported model’s path from the Animator’s object, unless it is that object"),
    LW_OPTION_TEXT, "", .needs = LW_NEEDS_CHARACTER },
  { "path", N_ ("Mesh or sprite object"),
    N_ ("From the Animator’s object down, such as Rig/Face; a dot for that object itself"),
    LW_OPTION_TEXT, .placeholder = N_ ("The character’s, or else Body") },
  LW_OPTION_NAMING (),
  LW_OPTION_PREFIX (),
  LW_OPTION_RENAME (),
  { "scale", N_ ("Full weight"), N_ ("The blend shape value for a weight of 1"), LW_OPTION_NUMBER,
    NULL, 0.01, 1000, .placeholder = N_ ("100, or 1 for glTFast") },
  { "head", N_ ("Head bone"),
    N_ ("Turns with the head; from the Animator’s object down, such as Rig/Neck/Head"),
    LW_OPTION_TEXT, .placeholder = N_ ("The character’s, or else none") },
  { "sprites", N_ ("Mouth sprites"),
    N_ ("The .meta beside a sheet of mouths, to swap sprites in place of blend shapes"),
    LW_OPTION_FILE, .placeholder = N_ ("None") },
  { "drawings", N_ ("Sprite names"),
    N_ ("Sprites that are not named after their shape, such as “closed” for A"), LW_OPTION_PAIRS },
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
    "Save it under Assets and add it to the character’s Animator or Timeline. Unless the model is chosen, the mesh object and shape names must match the character’s."),
  .needs = { LW_PAYLOAD_KEYS, LW_ENGINE_NEEDS, .binds_by_path = TRUE },
  .refine_needs = refine_needs,
  .bytes_per_key = 400,
};
