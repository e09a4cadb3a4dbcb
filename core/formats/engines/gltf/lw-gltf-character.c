#include "formats/engines/gltf/lw-gltf-character.h"

#include "bake/curves/lw-mix.h"
#include "face/gltf/lw-gltf-reader.h"
#include "formats/engines/lw-key-table.h"
#include "formats/engines/lw-on-character.h"
#include "formats/engines/lw-turn.h"
#include "io/gltf/lw-gltf-packer.h"
#include "io/gltf/lw-gltf-rest.h"

#define COMPONENT_FLOAT 5126

typedef struct _Job Job;

/* One of the character's meshes, which stands for all of its node's. */
typedef struct
{
  const Job *job;
  guint mesh;
} Face;

struct _Job
{
  const LwWriting *writing;
  const LwCharacter *character;
  double length;
  GPtrArray *shapes; /* the curves that drive a morph */
  LwBoneTurns turns;
  LwCharacterMatch *match;
  LwGltfFile *file;
  LwGltfPacker *packer;
  JsonObject *animation;
  LwJson joined;       /* that one, if it is the model's own */
  LwNameList replaced; /* the nodes whose motion in it gives way */

  /* For the rows, which are asked for as the file is written. */
  Face *faces;
  gsize *keys; /* where each of @shapes was last sampled */
};

static void
job_clear (Job *self)
{
  g_clear_pointer (&self->packer, lw_gltf_packer_free);
  g_clear_pointer (&self->file, lw_gltf_file_free);
  g_clear_pointer (&self->match, lw_character_match_free);
  g_clear_pointer (&self->shapes, g_ptr_array_unref);
  lw_bone_turns_clear (&self->turns);
  lw_name_list_clear (&self->replaced);
  g_free (self->faces);
  g_free (self->keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

/* What to animate. */

static void
note_idle_settings (const LwWriting *writing)
{
  const LwSettings *settings = writing->settings;
  g_auto (LwNameList) idle = { 0 };

  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const LwOption *option = lw_settings_get_option (settings, i);

      if (!lw_document_uses_option (writing->document, option)
          && !lw_settings_equals (settings, option->name, option->initial))
        lw_name_list_add (&idle, option->name);
    }

  if (idle.count > 0)
    lw_notes_add_for (writing->notes, "character-map",
                      _ ("the character has its own names, so these settings change nothing: %s"),
                      lw_name_list_finish (&idle));
}

static gboolean
check_motion (const Job *self, GError **error)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new ();

  g_ptr_array_extend (written, self->shapes, NULL, NULL);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self->turns.of[bone] != NULL)
      g_ptr_array_extend (written, self->turns.of[bone], NULL, NULL);

  for (guint i = 0; written->len == 0 && i < self->writing->track->channels->len; i++)
    if (lw_turn_is_of_head (self->writing->track->channels->pdata[i])
        && self->character->bones[LW_BONE_HEAD] < 0)
      return lw_fail (error, LW_ERROR_UNSUPPORTED,
                      _ ("only the head moves, and the character has no head bone"));

  return lw_engine_finish_some_channels (self->writing, written, error);
}

static gboolean
choose_motion (Job *self, GError **error)
{
  const GPtrArray *channels = self->writing->track->channels;
  LwBones bones;

  note_idle_settings (self->writing);
  self->match = lw_writing_match (self->writing, channels, error);
  if (self->match == NULL)
    return FALSE;

  self->shapes = lw_channel_array_new ();
  for (guint i = 0; i < channels->len; i++)
    if (lw_character_match_get_control (self->match, i) != NULL)
      g_ptr_array_add (self->shapes,
                       lw_engine_span_clip (self->writing, channels->pdata[i],
                                            ((const LwChannel *) channels->pdata[i])->name));

  bones = *lw_character_match_get_bones (self->match);
  if (!lw_settings_get_boolean (self->writing->settings, "head"))
    bones.nodes[LW_BONE_HEAD] = bones.nodes[LW_BONE_NECK] = -1;
  lw_bone_turns_init (&self->turns, self->writing, &bones);

  lw_bone_turns_note_left_out (&self->turns, self->writing, self->match);
  return check_motion (self, error);
}

/* The animation's parts. */

static guint
add_accessor (Job *self, guint view, gsize count, const char *type, JsonObject **accessor)
{
  guint index;

  *accessor = lw_gltf_packer_append (self->packer, NULL, "accessors", &index);
  json_object_set_int_member (*accessor, "bufferView", view);
  json_object_set_int_member (*accessor, "componentType", COMPONENT_FLOAT);
  json_object_set_int_member (*accessor, "count", (gint64) count);
  json_object_set_string_member (*accessor, "type", type);

  return index;
}

static void
set_bound (JsonObject *accessor, const char *name, float bound)
{
  JsonArray *array = json_array_new ();

  json_array_add_double_element (array, bound);
  json_object_set_array_member (accessor, name, array);
}

static void
fill_time (double time, float *row, gpointer data)
{
  *row = time;
}

/* The keys' times, which samplers share. */
typedef struct
{
  GBytes *times;
  gsize n_keys;
  LwKeying keying;
  guint accessor;
} Keys;

static Keys
add_keys (Job *self, GBytes *times, LwKeying keying)
{
  const double *seconds = g_bytes_get_data (times, NULL);
  Keys keys = { times, g_bytes_get_size (times) / sizeof (double), keying };
  guint view = lw_gltf_packer_add_table (self->packer, times, 1, fill_time, NULL);
  JsonObject *accessor;

  keys.accessor = add_accessor (self, view, keys.n_keys, "SCALAR", &accessor);
  set_bound (accessor, "min", seconds[0]);
  set_bound (accessor, "max", seconds[keys.n_keys - 1]);

  return keys;
}

/* An animation may move each part of a node only once. */
static JsonObject *
take_channel (Job *self, guint node, const char *path)
{
  LwJson channels = lw_json_get_member (&self->joined, "channels");

  for (guint i = 0; i < lw_json_count (&channels); i++)
    {
      LwJson channel = lw_json_get_element (&channels, i);
      LwJson target = lw_json_get_member (&channel, "target");

      if (lw_json_read_number_or (&target, "node", -1) == node
          && g_str_equal (lw_json_read_string_or (&target, "path", ""), path))
        {
          lw_name_list_add (&self->replaced, lw_character_get_node (self->character, node)->name);
          return json_node_get_object (channel.node);
        }
    }

  return lw_gltf_packer_append (self->packer, self->animation, "channels", NULL);
}

static void
add_motion (Job *self, guint node, const char *path, const Keys *keys, guint output)
{
  guint index;
  JsonObject *sampler = lw_gltf_packer_append (self->packer, self->animation, "samplers", &index);
  JsonObject *channel = take_channel (self, node, path);
  JsonObject *target = json_object_new ();

  json_object_set_int_member (sampler, "input", keys->accessor);
  json_object_set_int_member (sampler, "output", output);
  json_object_set_string_member (sampler, "interpolation",
                                 keys->keying == LW_KEYS_STEPPED ? "STEP" : "LINEAR");

  json_object_set_int_member (target, "node", node);
  json_object_set_string_member (target, "path", path);
  json_object_set_int_member (channel, "sampler", index);
  json_object_set_object_member (channel, "target", target);

  lw_gltf_split_matrix (self->file, node);
}

/* The face. */

static void
fill_weights (double time, float *row, gpointer data)
{
  const Face *face = data;

  lw_character_match_pose_mesh (face->job->match, face->mesh, time, face->job->keys, row);
}

static void
animate_mesh (Job *self, guint index, const Keys *keys)
{
  const LwMesh *mesh = lw_character_get_mesh (self->character, index);
  gsize count = keys->n_keys * mesh->morphs->len;
  JsonObject *accessor;
  guint view;

  self->faces[index] = (Face){ self, index };
  view = lw_gltf_packer_add_table (self->packer, keys->times, mesh->morphs->len, fill_weights,
                                   &self->faces[index]);
  add_motion (self, mesh->node, "weights", keys,
              add_accessor (self, view, count, "SCALAR", &accessor));
  self->writing->summary->n_keys += count;
}

static void
animate_meshes (Job *self, const Keys *keys)
{
  guint n_meshes = self->character->meshes->len;
  g_autoptr (GHashTable) animated = g_hash_table_new (g_int_hash, g_int_equal);

  self->faces = g_new0 (Face, n_meshes);
  self->keys = g_new0 (gsize, self->shapes->len);

  for (guint i = 0; i < n_meshes; i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (self->character, i);

      if (lw_character_match_drives_mesh (self->match, i)
          && g_hash_table_add (animated, (gpointer) &mesh->node))
        animate_mesh (self, i, keys);
    }
}

/* The character has only what the preview shows, and so lacks levels of detail, for one. */
static void
note_unshown_meshes (const Job *self)
{
  guint n_nodes = lw_gltf_file_count (self->file, LW_GLTF_NODES);
  g_autoptr (GHashTable) shown = g_hash_table_new (g_int_hash, g_int_equal);
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < self->character->meshes->len; i++)
    g_hash_table_add (shown, (gpointer) &lw_character_get_mesh (self->character, i)->node);

  for (guint i = 0; i < n_nodes; i++)
    {
      LwJson node = lw_gltf_file_get (self->file, LW_GLTF_NODES, i);
      LwJson mesh = lw_gltf_file_find (self->file, LW_GLTF_MESHES, &node, "mesh");
      char number[16];

      g_snprintf (number, sizeof number, "%u", i);
      if (!g_hash_table_contains (shown, &i) && lw_gltf_count_morphs (&mesh) > 0)
        lw_name_list_add (&names, lw_gltf_read_name (&node, number));
    }

  if (names.count > 0)
    lw_notes_add (
      self->writing->notes,
      _ ("only the default scene’s triangles are animated, so the morphs of %s stay still"),
      lw_name_list_finish (&names));
}

/* Expressions that snap or override bend the weights between keys, so every frame gets one. */
static void
add_every_frame (const Job *self, GPtrArray *curves)
{
  g_autoptr (GBytes) frames =
    lw_mix_get_frame_times (LW_GRID (self->writing->track->rate), (LwRange){ 0, self->length });

  for (guint i = 0; i < curves->len; i++)
    if (((const LwChannel *) curves->pdata[i])->keying != LW_KEYS_STEPPED)
      {
        g_ptr_array_add (curves, lw_mix_resample (curves->pdata[i], frames));
        return;
      }
}

/* A step must fall on its key, whose time single precision has moved. */
static void
rematch (Job *self)
{
  const GPtrArray *shapes = self->shapes;
  g_auto (LwKeyTable) rounded = { 0 };

  lw_key_table_init (&rounded, (LwChannel **) shapes->pdata, shapes->len, self->length,
                     LW_STEPS_AS_PAIRS);
  lw_character_match_free (self->match);
  self->match =
    lw_character_match_new (self->character, rounded.columns, self->writing->plan->recipe);
}

static void
animate_face (Job *self)
{
  g_autoptr (GPtrArray) curves =
    g_ptr_array_copy (self->shapes, (GCopyFunc) (GCallback) lw_channel_ref, NULL);
  g_auto (LwKeyTable) table = { 0 };
  Keys keys;

  self->writing->summary->n_channels += curves->len;
  if (!lw_character_match_is_linear (self->match))
    add_every_frame (self, curves);

  lw_key_table_init (&table, (LwChannel **) curves->pdata, curves->len, self->length,
                     LW_STEPS_KEPT);
  rematch (self);
  keys = add_keys (self, table.time_bytes, table.keying);
  animate_meshes (self, &keys);
  note_unshown_meshes (self);
}

/* The bones. */

static void
fill_rotation (double time, float *row, gpointer data)
{
  const GPtrArray *turn = data;

  for (guint i = 0; i < 4; i++)
    row[i] = lw_channel_sample (turn->pdata[i], time);
}

static void
animate_bone (Job *self, guint node, GPtrArray *turn)
{
  const LwChannel *x = turn->pdata[0];
  Keys keys = add_keys (self, x->time_bytes, x->keying);
  guint view = lw_gltf_packer_add_table (self->packer, keys.times, 4, fill_rotation, turn);
  JsonObject *accessor;

  add_motion (self, node, "rotation", &keys,
              add_accessor (self, view, keys.n_keys, "VEC4", &accessor));
  self->writing->summary->n_channels++;
  self->writing->summary->n_keys += keys.n_keys;
}

/* Many players run one animation at a time, so naming one of the model's own puts the face in it.
 */
static gboolean
join_animation (Job *self)
{
  const char *name = lw_engine_get_optional (self->writing->settings, "animation");
  LwJson others = lw_json_get_member (&self->file->root, "animations");

  self->joined = (LwJson){ self->file->input };
  for (guint i = 0; name != NULL && i < lw_json_count (&others); i++)
    {
      LwJson other = lw_json_get_element (&others, i);

      if (g_str_equal (lw_json_read_string_or (&other, "name", ""), name))
        {
          self->joined = other;
          self->animation = json_node_get_object (other.node);
          lw_notes_add (self->writing->notes, _ ("the face joins the model’s animation “%s”"),
                        name);
          return TRUE;
        }
    }

  return FALSE;
}

/* Players choose an animation by its name, so ours must differ from the model's own. */
static void
add_animation (Job *self, const char *name)
{
  LwJson others = lw_json_get_member (&self->file->root, "animations");
  guint n_others = lw_json_count (&others);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *unique = g_strdup (name);

  for (guint i = 0; i < n_others; i++)
    {
      LwJson other = lw_json_get_element (&others, i);

      g_hash_table_add (taken, (char *) lw_json_read_string_or (&other, "name", ""));
    }

  for (guint number = 2; g_hash_table_contains (taken, unique); number++)
    {
      g_free (unique);
      unique = g_strdup_printf ("%s %u", name, number);
    }

  if (n_others > 0)
    lw_notes_add (self->writing->notes,
                  P_ ("the model keeps its %u animation; the new one is “%s”",
                      "the model keeps its %u animations; the new one is “%s”", n_others),
                  n_others, unique);

  self->animation = lw_gltf_packer_append (self->packer, NULL, "animations", NULL);
  json_object_set_string_member (self->animation, "name", unique);
}

gboolean
lw_gltf_write_character (LwWriting *writing, const char *name, LwGltfForm form, GError **error)
{
  g_auto (Job) self = { writing, writing->plan->character, lw_engine_get_length (writing) };

  if (!choose_motion (&self, error))
    return FALSE;

  self.file = lw_gltf_file_open (lw_settings_get (writing->document->recipe, "character"), error);
  self.packer = self.file != NULL ? lw_gltf_packer_new (self.file, writing->notes, error) : NULL;
  if (self.packer == NULL)
    return FALSE;

  writing->summary->n_channels = 0;
  writing->summary->n_keys = 0;
  if (!join_animation (&self))
    add_animation (&self, name);
  if (self.shapes->len > 0)
    animate_face (&self);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self.turns.of[bone] != NULL)
      animate_bone (&self, self.turns.bones.nodes[bone], self.turns.of[bone]);
  if (self.replaced.count > 0)
    lw_notes_add (writing->notes, _ ("it replaces that animation’s motion of %s"),
                  lw_name_list_finish (&self.replaced));

  return lw_input_finish (self.file->input, error)
         && lw_gltf_packer_write (self.packer, form, writing->output, error);
}
