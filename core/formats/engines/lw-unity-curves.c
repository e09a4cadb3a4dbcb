#include "formats/engines/lw-unity-curves.h"

#include "formats/engines/lw-unity-yaml.h"
#include "io/lw-number.h"

/* A key's tangentMode is broken + 2 × left + 32 × right, where linear is 2 and constant 3. */
#define TANGENTS_LINEAR "69"
#define TANGENTS_STEPPED "103"

#define BEGIN_CURVE "  - curve:\n      serializedVersion: 2\n      m_Curve:\n"
#define END_KEYS "      m_PreInfinity: 2\n      m_PostInfinity: 2\n      m_RotationOrder: 4\n"
#define EVEN_WEIGHTS "{x: 0.33333334, y: 0.33333334, z: 0.33333334}"

/* Degrees about X, Y and Z for a character that faces +Z. Unity is left-handed, and applies roll,
 * pitch and yaw in the order that we do. */
static const struct
{
  const char *attribute;
  const char *before;
  LwEngineClipAngle angle;
  double scale;
} axes[] = {
  { "localEulerAnglesRaw.x", "{x: ", LW_ENGINE_CLIP_PITCH, -180 / G_PI },
  { "localEulerAnglesRaw.y", ", y: ", LW_ENGINE_CLIP_YAW, -180 / G_PI },
  { "localEulerAnglesRaw.z", ", z: ", LW_ENGINE_CLIP_ROLL, 180 / G_PI },
};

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

static double
get_in_slope (const LwChannel *shape, gsize key, double scale)
{
  return key > 0 ? get_slope (shape, key - 1, scale) : 0;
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
      lw_engine_append (out, "\n        inSlope: ", get_in_slope (shape, key, scale));
      lw_engine_append (out, "\n        outSlope: ", get_slope (shape, key, scale));
      g_string_append (out, "\n        tangentMode: " TANGENTS_LINEAR);
    }

  g_string_append (
    out,
    "\n        weightedMode: 0\n        inWeight: 0.33333334\n        outWeight: 0.33333334\n");
}

static void
end_curve (GString *out, const char *attribute, const char *path, LwUnityClass class_id)
{
  lw_unity_append_text (out, "    attribute: ", attribute);
  lw_unity_append_text (out, "    path: ", path);
  g_string_append_printf (out, "    classID: %d\n    script: {fileID: 0}\n", class_id);
}

static void
write_keys (const LwWriting *writing, const LwChannel *channel, double scale)
{
  g_string_append (writing->out, BEGIN_CURVE);
  for (gsize key = 0; key < channel->n_keys && lw_output_flush (writing->output); key++)
    write_key (writing->out, channel, key, scale);
  g_string_append (writing->out, END_KEYS);
}

static void
write_shapes (const LwWriting *writing, const GPtrArray *shapes)
{
  for (guint i = 0; i < shapes->len; i++)
    {
      const LwChannel *shape = shapes->pdata[i];
      g_autofree char *attribute = g_strconcat ("blendShape.", shape->name, NULL);

      write_keys (writing, shape, lw_settings_get_number (writing->settings, "scale"));
      end_curve (writing->out, attribute, lw_settings_get (writing->settings, "path"),
                 LW_UNITY_SKINNED_MESH);
    }
}

void
lw_unity_write_float_curves (const LwWriting *writing, const LwEngineClip *clip)
{
  lw_unity_begin_list (writing->out, "m_FloatCurves", clip->shapes->len);
  write_shapes (writing, clip->shapes);
}

void
lw_unity_write_editor_curves (const LwWriting *writing, const LwEngineClip *clip)
{
  guint n_axes = lw_engine_clip_has_head (clip) ? G_N_ELEMENTS (axes) : 0;

  lw_unity_begin_list (writing->out, "m_EditorCurves", clip->shapes->len + n_axes);
  write_shapes (writing, clip->shapes);

  for (guint i = 0; i < n_axes; i++)
    {
      write_keys (writing, clip->head[axes[i].angle], axes[i].scale);
      end_curve (writing->out, axes[i].attribute, lw_settings_get (writing->settings, "head"),
                 LW_UNITY_TRANSFORM);
    }
}

static double
get_value (const LwChannel *channel, gsize key, double scale)
{
  return scale * channel->values[key];
}

static void
write_vector (GString *out,
              const char *name,
              const LwEngineClip *clip,
              gsize key,
              double (*get) (const LwChannel *, gsize, double))
{
  g_string_append_printf (out, "\n        %s: ", name);
  for (gsize i = 0; i < G_N_ELEMENTS (axes); i++)
    lw_engine_append (out, axes[i].before, get (clip->head[axes[i].angle], key, axes[i].scale));
  g_string_append_c (out, '}');
}

void
lw_unity_write_euler_curves (const LwWriting *writing, const LwEngineClip *clip)
{
  const LwChannel *yaw = clip->head[LW_ENGINE_CLIP_YAW];
  GString *out = writing->out;

  lw_unity_begin_list (out, "m_EulerCurves", lw_engine_clip_has_head (clip));
  if (!lw_engine_clip_has_head (clip))
    return;

  g_string_append (out, BEGIN_CURVE);
  for (gsize key = 0; key < yaw->n_keys && lw_output_flush (writing->output); key++)
    {
      lw_engine_append (out, "      - serializedVersion: 3\n        time: ", yaw->times[key]);
      write_vector (out, "value", clip, key, get_value);
      write_vector (out, "inSlope", clip, key, get_in_slope);
      write_vector (out, "outSlope", clip, key, get_slope);
      g_string_append (out, "\n        tangentMode: 0\n"
                            "        weightedMode: 0\n"
                            "        inWeight: " EVEN_WEIGHTS "\n"
                            "        outWeight: " EVEN_WEIGHTS "\n");
    }
  lw_unity_append_text (out, END_KEYS "    path: ", lw_settings_get (writing->settings, "head"));
}

void
lw_unity_write_sprite_curves (const LwWriting *writing,
                              const LwEngineClip *clip,
                              const LwUnitySprites *sprites)
{
  const LwChannel *mouth = clip->mouth;
  GString *out = writing->out;

  lw_unity_begin_list (out, "m_PPtrCurves", mouth != NULL);
  if (mouth == NULL)
    return;

  g_string_append (out, "  - curve:\n");
  for (gsize key = 0; key < mouth->n_keys && lw_output_flush (writing->output); key++)
    {
      lw_engine_append (out, "    - time: ", mouth->times[key]);
      g_string_append_printf (out, "\n      value: %s\n",
                              lw_unity_sprites_get_reference (sprites, mouth->values[key]));
    }
  end_curve (out, "m_Sprite", lw_settings_get (writing->settings, "path"),
             LW_UNITY_SPRITE_RENDERER);
}
