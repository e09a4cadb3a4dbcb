/* Godot's Animation resource, for versions 4 and 3. */

#include "formats/engines/lw-engine.h"
#include "io/lw-number.h"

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

/* Opens a dictionary of keys with its times and transitions. */
static void
begin_keys (Printer *self, const double *times, gsize n_keys)
{
  const char *array = self->is_version_4 ? "PackedFloat32Array" : "PoolRealArray";

  g_string_append_printf (self->out, "{\n\"times\": %s(", array);
  for (gsize i = 0; i < n_keys && lw_output_flush (self->writing->output); i++)
    lw_engine_append (self->out, i > 0 ? ", " : "", times[i]);

  g_string_append_printf (self->out, "),\n\"transitions\": %s(", array);
  for (gsize i = 0; i < n_keys; i++)
    g_string_append (self->out, i > 0 ? ", 1" : "1");
  g_string_append (self->out, "),\n");
}

static void
write_blend_shape_track (Printer *self, const char *node, const LwChannel *shape)
{
  g_autofree char *path = g_strconcat (node, ":", shape->name, NULL);

  begin_track (self, "blend_shape", path, shape->keying != LW_KEYS_STEPPED);
  for (gsize i = 0; i < shape->n_keys && lw_output_flush (self->writing->output); i++)
    {
      lw_engine_append (self->out, i > 0 ? ", " : "PackedFloat32Array(", shape->times[i]);
      lw_engine_append (self->out, ", 1, ", shape->values[i]);
    }
  g_string_append (self->out, ")\n");
}

static void
write_value_track (Printer *self, const char *node, const LwChannel *shape)
{
  g_autofree char *path = g_strconcat (node, ":blend_shapes/", shape->name, NULL);

  begin_track (self, "value", path, shape->keying != LW_KEYS_STEPPED);
  begin_keys (self, shape->times, shape->n_keys);

  /* Without its point, a weight would be interpolated as an integer. */
  for (gsize i = 0; i < shape->n_keys && lw_output_flush (self->writing->output); i++)
    {
      g_string_append (self->out, i > 0 ? ", " : "\"update\": 0,\n\"values\": [");
      lw_number_append_real (self->out, shape->values[i], 6);
    }
  g_string_append (self->out, "]\n}\n");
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

/* A path has no way to escape its own separators. */
static gboolean
check_names (const char *node, const GPtrArray *shapes, GError **error)
{
  if (strchr (node, ':') != NULL)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("Godot cannot have “:” in the node path “%s”"),
                    node);

  for (guint i = 0; i < shapes->len; i++)
    {
      const LwChannel *shape = shapes->pdata[i];

      if (strpbrk (shape->name, ":/") != NULL)
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("Godot cannot have “:” or “/” in the shape name “%s”; rename it"),
                        shape->name);
    }

  return TRUE;
}

static gboolean
write_godot (LwWriting *writing, GError **error)
{
  Printer self = { writing, writing->out, lw_settings_equals (writing->settings, "version", "4") };
  const char *node = lw_settings_get (writing->settings, "node");
  g_autoptr (GPtrArray) shapes = lw_engine_get_shapes (writing, error);

  if (*node == '\0')
    node = ".";
  if (shapes == NULL || !check_names (node, shapes, error))
    return FALSE;

  g_string_append_printf (self.out, "[gd_resource type=\"Animation\" format=%d]\n\n[resource]\n",
                          self.is_version_4 ? 3 : 2);
  append_string (self.out, "resource_name = ", writing->name);
  g_string_append (self.out, "\nlength = ");
  lw_number_append_real (self.out, lw_engine_get_length (writing), 6);
  g_string_append_c (self.out, '\n');
  if (lw_settings_get_boolean (writing->settings, "loop"))
    g_string_append (self.out, self.is_version_4 ? "loop_mode = 1\n" : "loop = true\n");

  for (guint i = 0; i < shapes->len; i++)
    (self.is_version_4 ? write_blend_shape_track : write_value_track) (&self, node,
                                                                       shapes->pdata[i]);
  write_events (&self);

  return TRUE;
}

static const LwChoice versions[] = { { "4", N_ ("Godot 4") }, { "3", N_ ("Godot 3") }, { 0 } };

static const LwOption options[] = {
  { "version", N_ ("Version"), N_ ("Godot 3 cannot open a file for Godot 4"), LW_OPTION_CHOICE, "4",
    .choices = versions },
  { "node", N_ ("Mesh node"),
    N_ ("Its path from the AnimationPlayer’s parent, such as Armature/Skeleton3D/Head"),
    LW_OPTION_TEXT, "Head" },
  LW_OPTION_NAMING,
  LW_OPTION_PREFIX,
  LW_OPTION_RENAME,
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
    "Save it in the project and load it into an AnimationPlayer. The mesh node and shape names must match the character’s."),
  .bake = { .thins = TRUE, .precision = LW_TIMES_FLOAT, .needs_angles = TRUE },
  .bytes_per_key = 12,
};
