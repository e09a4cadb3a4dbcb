/* Godot's Animation resource, for versions 4 and 3. */

#include "formats/engines/godot/lw-godot-import.h"
#include "formats/engines/lw-drawings.h"
#include "formats/engines/lw-engine-clip.h"
#include "formats/engines/lw-turn.h"
#include "io/lw-number.h"

#define MAX_FRAME 999999

typedef struct
{
  LwWriting *writing;
  GString *out;
  gboolean is_version_4;
  guint n_tracks;
} Printer;

static void
append_string (GString *out, const char *before, const char *text)
{
  g_string_append_printf (out, "%s\"", before);

  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"' || *c == '\\' || *c == '\n' || *c == '\r')
        g_string_append_c (out, '\\');
      g_string_append_c (out, *c == '\n' ? 'n' : *c == '\r' ? 'r' : *c);
    }

  g_string_append_c (out, '"');
}

/* Writes a track up to its keys. */
static void
begin_track (Printer *self, const char *type, const char *path, gboolean is_linear)
{
  guint n = self->n_tracks++;

  g_string_append_printf (
    self->out,
    "tracks/%u/type = \"%s\"\ntracks/%u/imported = false\ntracks/%u/enabled = true\ntracks/%u/path = ",
    n, type, n, n, n);
  append_string (self->out, "NodePath(", path);
  g_string_append_printf (
    self->out, ")\ntracks/%u/interp = %d\ntracks/%u/loop_wrap = true\ntracks/%u/keys = ", n,
    is_linear, n, n);
}

static void
print_time (GString *out, gsize key, gconstpointer times)
{
  lw_engine_append (out, key > 0 ? ", " : "", ((const double *) times)[key]);
}

/* Opens a dictionary of keys with its times and transitions. */
static void
begin_keys (Printer *self, const double *times, gsize n_keys)
{
  const char *array = self->is_version_4 ? "PackedFloat32Array" : "PoolRealArray";

  g_string_append_printf (self->out, "{\n\"times\": %s(", array);
  lw_output_print (self->writing->output, n_keys, 1, print_time, times);

  g_string_append_printf (self->out, "),\n\"transitions\": %s(", array);
  for (gsize i = 0; i < n_keys; i++)
    g_string_append (self->out, i > 0 ? ", 1" : "1");
  g_string_append (self->out, "),\n");
}

static void
print_blend_shape_key (GString *out, gsize key, gconstpointer data)
{
  const LwChannel *shape = data;

  lw_engine_append (out, key > 0 ? ", " : "PackedFloat32Array(", shape->times[key]);
  lw_engine_append (out, ", 1, ", shape->values[key]);
}

static void
write_blend_shape_track (Printer *self, const char *node, const LwChannel *shape)
{
  g_autofree char *path = g_strconcat (node, ":", shape->name, NULL);

  begin_track (self, "blend_shape", path, shape->keying != LW_KEYS_STEPPED);
  lw_output_print (self->writing->output, shape->n_keys, 3, print_blend_shape_key, shape);
  g_string_append (self->out, ")\n");
}

/* Without its point, a weight would be interpolated as an integer. */
static void
print_weight (GString *out, gsize key, gconstpointer weights)
{
  g_string_append (out, key > 0 ? ", " : "\"update\": 0,\n\"values\": [");
  lw_number_append_real (out, ((const float *) weights)[key], 6);
}

static void
write_value_track (Printer *self, const char *node, const LwChannel *shape)
{
  g_autofree char *path = g_strconcat (node, ":blend_shapes/", shape->name, NULL);

  begin_track (self, "value", path, shape->keying != LW_KEYS_STEPPED);
  begin_keys (self, shape->times, shape->n_keys);
  lw_output_print (self->writing->output, shape->n_keys, 1, print_weight, shape->values);
  g_string_append (self->out, "]\n}\n");
}

/* Without "update": 1, the frames between two keys would show too. */
static void
write_frame_track (Printer *self, const char *node, const LwChannel *mouth, const GArray *frames)
{
  g_autofree char *path = g_strconcat (node, ":frame", NULL);

  begin_track (self, "value", path, TRUE);
  begin_keys (self, mouth->times, mouth->n_keys);

  for (gsize i = 0; i < mouth->n_keys && lw_output_flush (self->writing->output); i++)
    g_string_append_printf (self->out, "%s%u", i > 0 ? ", " : "\"update\": 1,\n\"values\": [",
                            g_array_index (frames, guint, (guint) mouth->values[i]));
  g_string_append (self->out, "]\n}\n");
}

static void
append_numbers (GString *out, const double *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    lw_engine_append (out, ", ", numbers[i]);
}

/* Godot's frame is glTF's. Godot 3 keys a position and a scale with each rotation, and on a bone
 * all three are relative to its rest. */
static void
write_rotation_track (Printer *self, const LwEngineBone *bone)
{
  const LwChannel *first = bone->turn->pdata[0];
  gboolean is_relative = !self->is_version_4 && bone->is_in_skeleton;
  LwGltfRest rest =
    is_relative || bone->node == NULL ? (LwGltfRest){ .scale = { 1, 1, 1 } } : bone->node->rest;
  guint n_axes = self->is_version_4 ? 0 : 3;

  begin_track (self, self->is_version_4 ? "rotation_3d" : "transform", bone->path, TRUE);
  g_string_append (self->out, self->is_version_4 ? "PackedFloat32Array(" : "PoolRealArray(");

  for (gsize i = 0; i < first->n_keys && lw_output_flush (self->writing->output); i++)
    {
      LwRotation rotation =
        is_relative ? lw_engine_bone_get_change (bone, i) : lw_turn_get_key (bone->turn, i);

      lw_engine_append (self->out, i > 0 ? ", " : "", first->times[i]);
      g_string_append (self->out, ", 1");
      append_numbers (self->out, rest.translation, n_axes);
      append_numbers (self->out, rotation.xyzw, 4);
      append_numbers (self->out, rest.scale, n_axes);
    }
  g_string_append (self->out, ")\n");
}

/* For a node in Godot 3, which a transform track would also move to its parent's origin. */
static void
write_degrees_track (Printer *self, const char *node, LwChannel *const *head)
{
  g_autofree char *path = g_strconcat (node, ":rotation_degrees", NULL);
  const LwChannel *yaw = head[LW_ENGINE_CLIP_YAW];

  begin_track (self, "value", path, TRUE);
  begin_keys (self, yaw->times, yaw->n_keys);

  for (gsize i = 0; i < yaw->n_keys && lw_output_flush (self->writing->output); i++)
    {
      g_string_append (self->out, i > 0 ? ", " : "\"update\": 0,\n\"values\": [");
      lw_engine_append (self->out, "Vector3(", -head[LW_ENGINE_CLIP_PITCH]->values[i] * 180 / G_PI);
      lw_engine_append (self->out, ", ", yaw->values[i] * 180 / G_PI);
      lw_engine_append (self->out, ", ", -head[LW_ENGINE_CLIP_ROLL]->values[i] * 180 / G_PI);
      g_string_append_c (self->out, ')');
    }
  g_string_append (self->out, "]\n}\n");
}

static void
write_head (Printer *self, LwChannel *const *head)
{
  g_autofree char *path = g_strdup (lw_settings_get (self->writing->settings, "head"));
  g_autoptr (GPtrArray) turn = NULL;

  if (!self->is_version_4 && strchr (path, ':') == NULL)
    {
      write_degrees_track (self, path, head);
      return;
    }

  turn = lw_turn_from_head (self->writing->track, lw_engine_get_length (self->writing));
  write_rotation_track (self, &(LwEngineBone){ .turn = turn, .path = path });

  /* Quaternions need keys closer together than the angles that were counted. */
  self->writing->summary->n_keys -= head[LW_ENGINE_CLIP_YAW]->n_keys;
  self->writing->summary->n_keys += ((const LwChannel *) turn->pdata[0])->n_keys;
}

static void
write_method_track (Printer *self, const GPtrArray *events)
{
  const LwSettings *settings = self->writing->settings;
  g_autofree double *times = g_new (double, events->len);

  for (guint i = 0; i < events->len; i++)
    times[i] = ((const LwEvent *) events->pdata[i])->time;

  begin_track (self, "method", lw_settings_get (settings, "event-node"), TRUE);
  begin_keys (self, times, events->len);

  for (guint i = 0; i < events->len; i++)
    {
      append_string (self->out, i > 0 ? ", {\n\"args\": [" : "\"values\": [{\n\"args\": [",
                     ((const LwEvent *) events->pdata[i])->name);
      append_string (self->out, self->is_version_4 ? "],\n\"method\": &" : "],\n\"method\": ",
                     lw_settings_get (settings, "event-method"));
      g_string_append (self->out, "\n}");
    }
  g_string_append (self->out, "]\n}\n");
}

/* Godot keeps one key of a track for each time, to within a part in 100,000. */
static gboolean
is_same_key (const LwEvent *earlier, const LwEvent *later)
{
  return later->time - earlier->time < 2e-5 * MAX (1, later->time);
}

/* Events that fall together go on tracks of their own, so that all of them fire. */
static void
write_events (Printer *self)
{
  g_autoptr (GPtrArray) events = lw_engine_get_events (self->writing);
  g_autoptr (GPtrArray) tracks =
    g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0, track = 0; i < events->len; i++)
    {
      track = i > 0 && is_same_key (events->pdata[i - 1], events->pdata[i]) ? track + 1 : 0;
      if (track == tracks->len)
        g_ptr_array_add (tracks, g_ptr_array_new ());
      g_ptr_array_add (tracks->pdata[track], events->pdata[i]);
    }

  for (guint i = 0; i < tracks->len; i++)
    write_method_track (self, tracks->pdata[i]);
}

/* A path has no way to escape its own separators. A model's own shapes do have slashes, though. */
static gboolean
check_names (const LwWriting *writing, const char *node, const GArray *shapes, GError **error)
{
  if (node != NULL && strchr (node, ':') != NULL)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("Godot cannot have “:” in the node path “%s”"),
                    node);

  for (guint i = 0; i < shapes->len; i++)
    {
      const char *name = lw_engine_shapes_get (shapes, i)->weights->name;

      if (strpbrk (name, writing->plan->character != NULL ? ":" : ":/") != NULL)
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("Godot cannot have “:” or “/” in the shape name “%s”; rename it"), name);
    }

  return TRUE;
}

/* Names the sprite's frames, and appends the number of each to @frames. They are the user's own
 * numbers, or else the usual mouths in their order. */
static GPtrArray *
name_frames (const LwSettings *settings, GArray *frames, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  lw_drawings_add_chosen (settings, names);
  for (guint i = 0; i < names->len; i++)
    {
      guint64 frame;

      if (!g_ascii_string_to_unsigned (names->pdata[i], 10, 0, MAX_FRAME, &frame, NULL))
        {
          g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
                       _ ("“%s” in drawings is not a frame number"),
                       (const char *) names->pdata[i]);
          return NULL;
        }
      g_array_append_vals (frames, &(guint){ frame }, 1);
    }

  if (names->len == 0)
    for (guint frame = 0; frame < strlen (LW_USUAL_DRAWINGS); frame++)
      {
        g_ptr_array_add (names, g_strndup (&LW_USUAL_DRAWINGS[frame], 1));
        g_array_append_val (frames, frame);
      }

  return g_steal_pointer (&names);
}

static gboolean
refine_needs (LwWriterNeeds *needs,
              const LwDocument *document,
              const LwSettings *settings,
              GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) names = NULL;

  if (lw_engine_get_optional (settings, "sprite") == NULL)
    return TRUE;

  names = name_frames (settings, frames, error);
  if (names != NULL)
    lw_drawings_refine_needs (needs, settings, names);

  return names != NULL;
}

static LwImported *
import_character (const Printer *self)
{
  const LwCharacter *character = self->writing->plan->character;
  LwImported *imported;

  if (character == NULL)
    return NULL;

  imported = lw_imported_new (character, lw_settings_get (self->writing->settings, "root"));
  lw_godot_import (imported, self->is_version_4);

  if (character->is_fbx && !self->is_version_4)
    lw_notes_add (
      self->writing->notes,
      _ ("Godot 3’s names for an FBX vary, so these are as for a glTF; check the clip’s paths"));

  return imported;
}

static void
write_motion (Printer *self, const LwEngineClip *clip)
{
  for (guint i = 0; i < clip->shapes->len; i++)
    {
      const LwEngineShape *shape = lw_engine_shapes_get (clip->shapes, i);

      (self->is_version_4 ? write_blend_shape_track : write_value_track) (self, shape->path,
                                                                          shape->weights);
    }

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (clip->bones[bone].turn != NULL)
      write_rotation_track (self, &clip->bones[bone]);
  if (lw_engine_clip_has_head (clip))
    write_head (self, clip->head);
}

static gboolean
write_godot (LwWriting *writing, GError **error)
{
  Printer self = { writing, writing->out, lw_settings_equals (writing->settings, "version", "4") };
  const char *node = lw_settings_equals (writing->settings, "node", "")
                       ? "."
                       : lw_settings_get (writing->settings, "node");
  const char *sprite = lw_engine_get_optional (writing->settings, "sprite");
  g_autoptr (LwImported) imported = import_character (&self);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) drawings = NULL;
  g_auto (LwEngineClip) clip = { 0 };

  if (!lw_engine_check_receiver (writing, "event-method", error))
    return FALSE;
  if (sprite != NULL && (drawings = name_frames (writing->settings, frames, error)) == NULL)
    return FALSE;
  if (!lw_engine_clip_init (
        &clip, writing, &(LwEngineTarget){ { imported, "node", node, "Head" }, drawings, sprite },
        error)
      || !check_names (writing, sprite != NULL ? sprite : node, clip.shapes, error)
      || (imported != NULL && !check_names (writing, imported->root, clip.shapes, error)))
    return FALSE;

  g_string_append_printf (self.out, "[gd_resource type=\"Animation\" format=%d]\n\n[resource]\n",
                          self.is_version_4 ? 3 : 2);
  append_string (self.out, "resource_name = ", writing->name);
  g_string_append (self.out, "\nlength = ");
  lw_number_append_real (self.out, lw_engine_get_length (writing), 6);
  g_string_append_c (self.out, '\n');
  if (lw_settings_get_boolean (writing->settings, "loop"))
    g_string_append (self.out, self.is_version_4 ? "loop_mode = 1\n" : "loop = true\n");

  if (clip.mouth != NULL)
    write_frame_track (&self, sprite, clip.mouth, frames);
  write_motion (&self, &clip);
  write_events (&self);

  return TRUE;
}

static const LwChoice versions[] = { { "4", N_ ("Godot 4") }, { "3", N_ ("Godot 3") }, { 0 } };

static const LwOption options[] = {
  { "version", N_ ("Version"), N_ ("Godot 3 cannot open a file for Godot 4"), LW_OPTION_CHOICE, "4",
    .choices = versions },
  { "root", N_ ("Model node"),
    N_ ("The imported model’s path from the AnimationPlayer’s parent, unless it is that parent"),
    LW_OPTION_TEXT, "", .needs = LW_NEEDS_CHARACTER },
  { "node", N_ ("Mesh node"),
    N_ ("Its path from the AnimationPlayer’s parent, such as Armature/Skeleton3D/Head"),
    LW_OPTION_TEXT, .placeholder = N_ ("The character’s, or else Head") },
  LW_OPTION_NAMING (),
  LW_OPTION_PREFIX (),
  LW_OPTION_RENAME (),
  { "head", N_ ("Head node or bone"),
    N_ ("Turns with the head, such as Armature/Skeleton3D:Head for a bone"), LW_OPTION_TEXT,
    .placeholder = N_ ("The character’s, or else none") },
  { "sprite", N_ ("Mouth sprite"),
    N_ ("A sprite node whose frame is keyed in place of blend shapes"), LW_OPTION_TEXT,
    .placeholder = N_ ("None") },
  { "drawings", N_ ("Sprite frames"),
    N_ ("The frame for each mouth, such as 0 for X, unless the sheet runs A to H and then X"),
    LW_OPTION_PAIRS },
  { "event-node", N_ ("Event node"), N_ ("The node whose method receives events"), LW_OPTION_TEXT,
    "." },
  { "event-method", N_ ("Event method"), N_ ("Called with each event’s name"), LW_OPTION_TEXT,
    "on_cue" },
  LW_OPTION_LOOP,
  { 0 },
};

const LwFormat lw_format_godot = {
  .id = "godot",
  .label = N_ ("Godot animation"),
  .suffixes = { ".tres" },
  .group = LW_FORMAT_ENGINE,
  .write = write_godot,
  .write_options = options,
  .usage = N_ (
    "Save it in the project and load it into an AnimationPlayer. Unless the model is chosen, the mesh node and shape names must match the character’s."),
  .needs = { LW_PAYLOAD_KEYS, LW_ENGINE_NEEDS, .binds_by_path = TRUE },
  .refine_needs = refine_needs,
  .bytes_per_key = 12,
};
