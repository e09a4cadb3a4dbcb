#include "cli/lw-cli-inspect-model.h"

#include "bake/rig/lw-character-rig.h"
#include "face/lw-bone-names.h"
#include "face/lw-character-file.h"
#include "io/lw-json-writer.h"
#include "model/lw-i18n.h"

static const char *const version_ids[] = {
  [LW_VRM_NONE] = "gltf",
  [LW_VRM_0] = "vrm0",
  [LW_VRM_1] = "vrm",
};

static const char *const version_labels[] = {
  [LW_VRM_NONE] = "glTF",
  [LW_VRM_0] = "VRM 0.x",
  [LW_VRM_1] = "VRM 1.0",
};

static const char *
get_kind (const LwControl *control)
{
  return control->is_expression ? "expression" : "morph";
}

static const char *
get_bone_name (const LwCharacter *character, LwBone bone)
{
  int node = character->bones[bone];

  return node >= 0 ? lw_character_get_node (character, node)->name : NULL;
}

static void
describe_as_json (GString *out, const LwCharacter *character, const char *rig, const LwNotes *notes)
{
  LwJsonWriter json = { out };

  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "model", character->is_fbx ? "fbx" : version_ids[character->vrm]);
  lw_json_put_string (&json, "rig", rig);

  lw_json_begin_inline (&json, "bones", '{');
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    lw_json_put_string (&json, lw_bone_ids[bone], get_bone_name (character, bone));
  lw_json_end (&json, '}');

  lw_json_begin (&json, "shapes", '[');
  for (guint i = 0; i < character->controls->len; i++)
    {
      const LwControl *control = lw_character_get_control (character, i);

      lw_json_begin_inline (&json, NULL, '{');
      lw_json_put_string (&json, "name", control->name);
      lw_json_put_string (&json, "kind", get_kind (control));
      lw_json_put_integer (&json, "morphs", control->binds->len);
      lw_json_end (&json, '}');
    }
  lw_json_end (&json, ']');

  lw_json_put_notes (&json, "notes", notes);
  lw_json_end (&json, '}');
}

/* All of it, since it is there to be copied. */
static char *
dup_printable (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  GString *text = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    g_string_append_unichar (text,
                             g_unichar_iscntrl (g_utf8_get_char (p)) ? ' ' : g_utf8_get_char (p));

  return g_string_free (text, FALSE);
}

static void
describe_as_text (GString *out, const LwCharacter *character, const char *rig)
{
  guint n_shapes = character->controls->len;

  g_string_append_printf (out, P_ ("%s model, %u shape\n", "%s model, %u shapes\n", n_shapes),
                          character->is_fbx ? "FBX" : version_labels[character->vrm], n_shapes);
  /* That rig serves any model with these visemes, whoever made it. */
  if (g_strcmp0 (rig, "readyplayerme") == 0)
    g_string_append_printf (out, _ ("Rig for speech: %s\n"), _ ("Meta / Oculus visemes"));
  else if (rig != NULL)
    g_string_append_printf (out, _ ("Rig for speech: %s\n"), rig);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (get_bone_name (character, bone) != NULL)
      {
        g_autofree char *name = dup_printable (get_bone_name (character, bone));

        g_string_append_printf (out, _ ("Bone for %s: %s\n"), lw_bone_ids[bone], name);
      }

  if (n_shapes > 0)
    g_string_append_printf (out, "\n%-40s %-10s %7s\n", _ ("Shape"), _ ("Kind"), _ ("Morphs"));
  for (guint i = 0; i < n_shapes; i++)
    {
      const LwControl *control = lw_character_get_control (character, i);
      g_autofree char *name = dup_printable (control->name);

      g_string_append_printf (out, "%-40s %-10s %7u\n", name, get_kind (control),
                              control->binds->len);
    }
}

gboolean
lw_cli_describe_model (
  GString *out, const char *path, gboolean as_json, LwNotes *notes, GError **error)
{
  g_autoptr (LwCharacter) character = lw_character_load (path, notes, NULL, error);
  g_autoptr (GPtrArray) no_curves = g_ptr_array_new ();
  const char *rig;

  if (character == NULL)
    return FALSE;

  rig = lw_character_pick_rig_for (character, no_curves);
  if (as_json)
    describe_as_json (out, character, rig, notes);
  else
    describe_as_text (out, character, rig);

  return TRUE;
}
