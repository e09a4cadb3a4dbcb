#include "formats/engines/unity/lw-unity-curves.h"

#include "formats/engines/unity/lw-unity-yaml.h"
#include "io/lw-append.h"
#include "io/lw-number.h"

/* A key's tangentMode is broken + 2 × left + 32 × right, where linear is 2 and constant 3. */
#define TANGENTS_LINEAR "69"
#define TANGENTS_STEPPED "103"

#define BEGIN_CURVE "  - curve:\n      serializedVersion: 2\n      m_Curve:\n"
#define END_KEYS "      m_PreInfinity: 2\n      m_PostInfinity: 2\n      m_RotationOrder: 4\n"

/* A key's words take about as long to print as its four numbers. */
#define VALUES_PER_KEY 8

/* A rotation as three angles or as a quaternion, whose parts have the same times. */
typedef struct
{
  const char *property;
  const char *path;
  guint n_parts;
  const LwChannel *parts[4];
  double scales[4];
} Rotation;

static const char part_names[] = "xyzw";

/* Degrees about X, Y and Z for a character that faces +Z. Unity is left-handed, and applies roll,
 * pitch and yaw in the order that we do. */
static Rotation
get_euler (const LwWriting *writing, const LwUnityClip *clip)
{
  LwChannel *const *head = clip->motion.head;

  return (
    Rotation){ "localEulerAnglesRaw",
               lw_settings_get (writing->settings, "head"),
               3,
               { head[LW_ENGINE_CLIP_PITCH], head[LW_ENGINE_CLIP_YAW], head[LW_ENGINE_CLIP_ROLL] },
               { -180 / G_PI, -180 / G_PI, 180 / G_PI } };
}

static Rotation
get_quaternion (const LwUnityClip *clip, guint index)
{
  const LwEngineBone *bone = clip->rotations->pdata[index];
  Rotation rotation = { "m_LocalRotation", bone->path, 4 };

  for (guint i = 0; i < rotation.n_parts; i++)
    {
      rotation.parts[i] = bone->turn->pdata[i];
      rotation.scales[i] = lw_unity_importer_get_signs (clip->importer)[i];
    }

  return rotation;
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

static double
get_in_slope (const LwChannel *shape, gsize key, double scale)
{
  return key > 0 ? get_slope (shape, key - 1, scale) : 0;
}

typedef struct
{
  const LwChannel *channel;
  double scale;
} Curve;

static void
print_key (GString *out, gsize key, gconstpointer curve)
{
  const LwChannel *shape = ((const Curve *) curve)->channel;
  double scale = ((const Curve *) curve)->scale;

  lw_engine_append (out, "      - serializedVersion: 3\n        time: ", shape->times[key]);
  lw_append (out, "\n        value: ");
  lw_number_append (out, scale * shape->values[key], scale >= 10 ? 4 : 6);

  if (shape->keying == LW_KEYS_STEPPED)
    {
      lw_append (
        out,
        "\n        inSlope: Infinity\n        outSlope: Infinity\n        tangentMode: " TANGENTS_STEPPED);
    }
  else
    {
      lw_engine_append (out, "\n        inSlope: ", get_in_slope (shape, key, scale));
      lw_engine_append (out, "\n        outSlope: ", get_slope (shape, key, scale));
      lw_append (out, "\n        tangentMode: " TANGENTS_LINEAR);
    }

  lw_append (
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
  lw_output_print (writing->output, channel->n_keys, VALUES_PER_KEY, print_key,
                   &(Curve){ channel, scale });
  g_string_append (writing->out, END_KEYS);
}

static void
write_floats (const LwWriting *writing, const LwUnityClip *clip)
{
  double scale = lw_settings_is_set (writing->settings, "scale")
                   ? lw_settings_get_number (writing->settings, "scale")
                   : lw_unity_importer_get_full_weight (clip->importer);

  for (guint i = 0; i < clip->motion.shapes->len; i++)
    {
      const LwEngineShape *shape = lw_engine_shapes_get (clip->motion.shapes, i);
      g_autofree char *attribute = g_strconcat ("blendShape.", shape->weights->name, NULL);

      write_keys (writing, shape->weights, scale);
      end_curve (writing->out, attribute, shape->path, LW_UNITY_SKINNED_MESH);
    }

  for (guint i = 0; i < clip->muscles->len; i++)
    {
      const LwChannel *muscle = g_array_index (clip->muscles, LwUnityMuscle, i).values;

      write_keys (writing, muscle, 1);
      end_curve (writing->out, muscle->name, "", LW_UNITY_ANIMATOR);
    }
}

void
lw_unity_write_float_curves (const LwWriting *writing, const LwUnityClip *clip)
{
  lw_unity_begin_list (writing->out, "m_FloatCurves",
                       clip->motion.shapes->len + clip->muscles->len);
  write_floats (writing, clip);
}

static void
write_parts (const LwWriting *writing, Rotation rotation)
{
  for (guint i = 0; i < rotation.n_parts; i++)
    {
      g_autofree char *attribute = g_strdup_printf ("%s.%c", rotation.property, part_names[i]);

      write_keys (writing, rotation.parts[i], rotation.scales[i]);
      end_curve (writing->out, attribute, rotation.path, LW_UNITY_TRANSFORM);
    }
}

void
lw_unity_write_editor_curves (const LwWriting *writing, const LwUnityClip *clip)
{
  gboolean has_head = lw_engine_clip_has_head (&clip->motion);

  lw_unity_begin_list (writing->out, "m_EditorCurves",
                       clip->motion.shapes->len + clip->muscles->len + clip->rotations->len
                         + has_head);
  write_floats (writing, clip);

  for (guint i = 0; i < clip->rotations->len; i++)
    write_parts (writing, get_quaternion (clip, i));
  if (has_head)
    write_parts (writing, get_euler (writing, clip));
}

static double
get_value (const LwChannel *channel, gsize key, double scale)
{
  return scale * channel->values[key];
}

/* With no @get, they are the weights that leave a spline as it is. */
static void
write_vector (GString *out,
              const char *name,
              const Rotation *rotation,
              gsize key,
              double (*get) (const LwChannel *, gsize, double))
{
  lw_append (out, name);
  for (guint i = 0; i < rotation->n_parts; i++)
    {
      lw_append (out, i > 0 ? ", " : "{");
      g_string_append_c (out, part_names[i]);
      if (get != NULL)
        lw_engine_append (out, ": ", get (rotation->parts[i], key, rotation->scales[i]));
      else
        lw_append (out, ": 0.33333334");
    }
  lw_append (out, "}\n");
}

static void
print_rotation_key (GString *out, gsize key, gconstpointer data)
{
  const Rotation *rotation = data;

  lw_engine_append (out,
                    "      - serializedVersion: 3\n        time: ", rotation->parts[0]->times[key]);
  write_vector (out, "\n        value: ", rotation, key, get_value);
  write_vector (out, "        inSlope: ", rotation, key, get_in_slope);
  write_vector (out, "        outSlope: ", rotation, key, get_slope);
  lw_append (out, "        tangentMode: 0\n        weightedMode: 0\n");
  write_vector (out, "        inWeight: ", rotation, key, NULL);
  write_vector (out, "        outWeight: ", rotation, key, NULL);
}

static void
write_rotation (const LwWriting *writing, Rotation rotation)
{
  GString *out = writing->out;

  g_string_append (out, BEGIN_CURVE);
  lw_output_print (writing->output, rotation.parts[0]->n_keys,
                   (gsize) rotation.n_parts * VALUES_PER_KEY, print_rotation_key, &rotation);
  lw_unity_append_text (out, END_KEYS "    path: ", rotation.path);
}

void
lw_unity_write_rotation_curves (const LwWriting *writing, const LwUnityClip *clip)
{
  lw_unity_begin_list (writing->out, "m_RotationCurves", clip->rotations->len);
  for (guint i = 0; i < clip->rotations->len; i++)
    write_rotation (writing, get_quaternion (clip, i));
}

void
lw_unity_write_euler_curves (const LwWriting *writing, const LwUnityClip *clip)
{
  lw_unity_begin_list (writing->out, "m_EulerCurves", lw_engine_clip_has_head (&clip->motion));
  if (lw_engine_clip_has_head (&clip->motion))
    write_rotation (writing, get_euler (writing, clip));
}

void
lw_unity_write_sprite_curves (const LwWriting *writing, const LwUnityClip *clip)
{
  const LwChannel *mouth = clip->motion.mouth;
  GString *out = writing->out;

  lw_unity_begin_list (out, "m_PPtrCurves", mouth != NULL);
  if (mouth == NULL)
    return;

  g_string_append (out, "  - curve:\n");
  for (gsize key = 0; key < mouth->n_keys && lw_output_flush (writing->output); key++)
    {
      lw_engine_append (out, "    - time: ", mouth->times[key]);
      g_string_append_printf (out, "\n      value: %s\n",
                              lw_unity_sprites_get_reference (&clip->sprites, mouth->values[key]));
    }
  end_curve (out, "m_Sprite", clip->sprite_path, LW_UNITY_SPRITE_RENDERER);
}
