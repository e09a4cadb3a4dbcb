#include "face/gltf/lw-gltf-reader.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* How each version spells the parts of an expression, and of its gaze. */
static const struct
{
  const char *binds;
  const char *owner;
  float full_weight;
  const char *material_binds[3];
  const char *look;
  const char *look_type;
  const char *look_prefix;
  const char *look_range[2];
} dialects[] = {
  [LW_VRM_0] = { "binds",
                 "mesh",
                 100,
                 { "materialValues" },
                 "extensions.VRM.firstPerson",
                 "lookAtTypeName",
                 "lookAt",
                 { "xRange", "yRange" } },
  [LW_VRM_1] = { "morphTargetBinds",
                 "node",
                 1,
                 { "materialColorBinds", "textureTransformBinds" },
                 "extensions.VRMC_vrm.lookAt",
                 "type",
                 "rangeMap",
                 { "inputMaxValue", "outputScale" } },
};

/* These are VRM 1.0's, since 0.x has no overrides. */
static const struct
{
  const char *override;
  const char *presets[6];
} groups[LW_N_PRESET_GROUPS] = {
  [LW_PRESETS_MOUTH] = { "overrideMouth", { "aa", "ih", "ou", "ee", "oh" } },
  [LW_PRESETS_BLINK] = { "overrideBlink", { "blink", "blinkLeft", "blinkRight" } },
  [LW_PRESETS_LOOK] = { "overrideLookAt", { "lookUp", "lookDown", "lookLeft", "lookRight" } },
};

/* In the order of LwOverride. */
static const char *const override_names[] = { "none", "block", "blend", NULL };

LwVrmVersion
lw_vrm_get_version (const LwGltfFile *file)
{
  LwJson extensions = lw_json_get_member (&file->root, "extensions");

  if (lw_json_has (&extensions, "VRMC_vrm"))
    return LW_VRM_1;

  return lw_json_has (&extensions, "VRM") ? LW_VRM_0 : LW_VRM_NONE;
}

LwJson
lw_vrm_find_bone (const LwGltfFile *file, LwBone bone)
{
  static const char *const names[LW_N_BONES] = { "neck", "head", "leftEye", "rightEye", "jaw" };
  LwVrmVersion version = lw_vrm_get_version (file);

  /* A VRM Animation has the same map as VRM 1.0. */
  g_autofree char *path =
    g_strdup_printf ("extensions.%s.humanoid.humanBones.%s.node",
                     version == LW_VRM_1 ? "VRMC_vrm" : LW_VRMA_EXTENSION, names[bone]);
  LwJson bones = lw_json_follow (&file->root, "extensions.VRM.humanoid.humanBones");

  if (version != LW_VRM_0)
    return lw_gltf_file_find (file, LW_GLTF_NODES, &file->root, path);

  for (guint i = 0; i < lw_json_count (&bones); i++)
    {
      LwJson entry = lw_json_get_element (&bones, i);

      if (g_str_equal (lw_json_read_string_or (&entry, "bone", ""), names[bone]))
        return lw_json_read_number_or (&entry, "node", -1) >= 0
                 ? lw_gltf_file_require (file, LW_GLTF_NODES, &entry, "node")
                 : (LwJson){ file->input };
    }

  return (LwJson){ file->input };
}

/* Binds every part of the mesh or node. Editors leave binds to deleted morphs behind, often as -1.
 */
static void
read_bind (LwGltfReader *self, LwControl *control, const LwJson *json)
{
  const LwCharacter *character = self->character;
  double owner = lw_json_read_number_or (json, dialects[character->vrm].owner, -1);
  double morph = lw_json_read_number_or (json, "index", -1);
  LwJson weight = lw_json_get_member (json, "weight");
  LwMorphBind bind = { .weight = weight.node != NULL ? lw_gltf_get_weight (&weight)
                                                         / dialects[character->vrm].full_weight
                                                     : 0 };
  guint n_before = control->binds->len;

  for (bind.mesh = 0; bind.mesh < character->meshes->len; bind.mesh++)
    {
      const LwMesh *mesh = lw_character_get_mesh (character, bind.mesh);

      if (owner != (character->vrm == LW_VRM_0 ? self->nodes[mesh->node].mesh : mesh->node)
          || morph < 0 || morph >= mesh->morphs->len)
        continue;

      bind.morph = (guint) morph;
      g_array_append_val (control->binds, bind);
    }

  if (control->binds->len == n_before)
    lw_name_list_add (&self->losses[LW_LOSS_BROKEN_BINDS], control->name);
}

static LwControl *
read_expression (LwGltfReader *self, const LwJson *json, const char *name)
{
  LwVrmVersion version = self->character->vrm;
  LwControl *control = lw_character_add_control (self->character, name);
  LwJson binds = lw_json_get_member (json, dialects[version].binds);
  guint64 most_binds = (guint64) lw_json_count (&binds) * self->character->meshes->len;

  lw_gltf_check_name (json->input, name);
  control->is_expression = TRUE;
  control->is_binary = lw_json_read_flag (json, "isBinary");
  if (++self->n_expressions > LW_MAX_CHANNELS)
    lw_input_fail_limit (json->input, 0, _ ("the model has more expressions than the limit of %d"),
                         LW_MAX_CHANNELS);

  lw_gltf_file_spend (self->file, most_binds * sizeof (LwMorphBind) / sizeof (float));
  for (guint i = 0; i < lw_json_count (&binds) && lw_gltf_reader_goes_on (self); i++)
    {
      LwJson bind = lw_json_get_element (&binds, i);

      read_bind (self, control, &bind);
    }

  for (const char *const *member = dialects[version].material_binds; *member != NULL; member++)
    {
      LwJson list = lw_json_get_member (json, *member);

      if (lw_json_count (&list) > 0)
        lw_name_list_add (&self->losses[LW_LOSS_MATERIAL_BINDS], name);
    }

  return control;
}

static void
read_blend_shape_groups (LwGltfReader *self)
{
  LwJson list =
    lw_json_follow (&self->file->root, "extensions.VRM.blendShapeMaster.blendShapeGroups");

  for (guint i = 0; i < lw_json_count (&list) && lw_gltf_reader_goes_on (self); i++)
    {
      LwJson group = lw_json_get_element (&list, i);
      LwJson preset = lw_json_get_member (&group, "presetName");
      g_autofree char *preset_name = g_ascii_strdown (lw_gltf_get_name (&preset, "unknown"), -1);
      /* Not translated: projects and exports refer to a shape by its name. */
      g_autofree char *number = g_strdup_printf ("Expression %u", i);

      read_expression (self, &group,
                       g_str_equal (preset_name, "unknown") ? lw_gltf_read_name (&group, number)
                                                            : preset_name);
    }
}

static void
read_named_expressions (LwGltfReader *self, const char *path, gboolean are_presets)
{
  LwJson object = lw_json_follow (&self->file->root, path);
  g_autoptr (GList) names = lw_json_list_members (&object);

  for (const GList *name = names; name != NULL && lw_gltf_reader_goes_on (self); name = name->next)
    {
      LwJson json = lw_json_get_member (&object, name->data);
      LwControl *control = read_expression (self, &json, name->data);

      for (LwPresetGroup group = LW_PRESETS_MOUTH; group < LW_N_PRESET_GROUPS; group++)
        {
          control->overrides[group] =
            lw_gltf_read_choice (&json, groups[group].override, override_names);
          if (are_presets && g_strv_contains (groups[group].presets, name->data))
            control->group = group;
        }
    }
}

void
lw_vrm_read_expressions (LwGltfReader *self)
{
  if (self->character->vrm == LW_VRM_0)
    {
      read_blend_shape_groups (self);
    }
  else if (self->character->vrm == LW_VRM_1)
    {
      read_named_expressions (self, "extensions.VRMC_vrm.expressions.preset", TRUE);
      read_named_expressions (self, "extensions.VRMC_vrm.expressions.custom", FALSE);
    }
}

void
lw_vrm_read_look (LwGltfReader *self)
{
  static const char *const ways[LW_N_LOOKS] = { "HorizontalInner", "HorizontalOuter",
                                                "VerticalDown", "VerticalUp" };
  LwCharacter *character = self->character;
  LwVrmVersion version = character->vrm;
  LwJson look;

  if (version == LW_VRM_NONE)
    return;

  look = lw_json_follow (&self->file->root, dialects[version].look);
  character->looks_by_expression =
    g_ascii_strcasecmp (lw_json_read_string_or (&look, dialects[version].look_type, "bone"), "bone")
    != 0;

  for (LwLookWay way = 0; way < LW_N_LOOKS; way++)
    {
      g_autofree char *name = g_strconcat (dialects[version].look_prefix, ways[way], NULL);
      LwJson map = lw_json_get_member (&look, name);
      double gaze = lw_json_read_number_or (&map, dialects[version].look_range[0], 0);
      double turn = lw_json_read_number_or (&map, dialects[version].look_range[1], 0);

      character->look_ranges[way] =
        (LwLookRange){ CLAMP (gaze, 0, 180) * G_PI / 180, CLAMP (turn, 0, 90) * G_PI / 180 };
    }
}
