#include "model/lw-rig.h"

#include "model/lw-table.h"

static void
clear_target (gpointer target)
{
  g_free (((LwTarget *) target)->name);
}

LwRig *
lw_rig_new (const char *id)
{
  LwRig *self = g_atomic_rc_box_new0 (LwRig);

  self->id = g_strdup (id);
  self->targets = g_array_new (FALSE, TRUE, sizeof (LwTarget));
  self->links = g_array_new (FALSE, FALSE, sizeof (LwLink));
  self->curve_links = g_array_new (FALSE, FALSE, sizeof (LwCurveLink));
  g_array_set_clear_func (self->targets, clear_target);

  return self;
}

LwRig *
lw_rig_ref (const LwRig *self)
{
  return g_atomic_rc_box_acquire ((LwRig *) self);
}

static void
clear_rig (gpointer data)
{
  LwRig *self = data;

  g_free (self->id);
  g_array_unref (self->targets);
  g_array_unref (self->links);
  g_array_unref (self->curve_links);
}

void
lw_rig_unref (LwRig *self)
{
  g_atomic_rc_box_release_full (self, clear_rig);
}

static LwTarget *
find_target (const LwRig *self, const char *name, int (*compare) (const char *, const char *))
{
  for (guint i = 0; i < self->targets->len; i++)
    if (compare (lw_rig_get_target (self, i)->name, name) == 0)
      return &g_array_index (self->targets, LwTarget, i);

  return NULL;
}

LwTarget *
lw_rig_ensure_target (LwRig *self, const char *name)
{
  LwTarget *target = find_target (self, name, strcmp);

  if (target == NULL)
    {
      g_array_set_size (self->targets, self->targets->len + 1);
      target = &g_array_index (self->targets, LwTarget, self->targets->len - 1);
      target->name = g_strdup (name);
    }

  return target;
}

void
lw_rig_add_link (LwRig *self, LwArkit unit, const char *target, double weight)
{
  g_array_append_vals (self->links, &(LwLink){ unit, g_intern_string (target), weight }, 1);
}

LwRig *
lw_rig_new_with_all_links (const LwRig *self)
{
  LwRig *rig = lw_rig_new (self->id);
  gboolean is_linked[LW_ARKIT_N_WEIGHTS] = { 0 };

  g_array_append_vals (rig->links, self->links->data, self->links->len);
  for (guint i = 0; i < self->links->len; i++)
    is_linked[g_array_index (self->links, LwLink, i).unit] = TRUE;

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (!is_linked[unit])
      lw_rig_add_link (rig, unit, lw_arkit_get_name (unit), 1);

  return rig;
}

const LwTarget *
lw_rig_find_target (const LwRig *self, const char *name)
{
  const LwTarget *target = find_target (self, name, strcmp);

  return target != NULL ? target : find_target (self, name, g_ascii_strcasecmp);
}

/* MPFB's packs name their shapes just as Ready Player Me does: viseme_aa and so on, with ARKit's
 * for the rest of the face. No curve could tell the two apart, so they are one rig. */
static const char *
resolve_alias (const char *id)
{
  return g_str_equal (id, "mpfb") ? "readyplayerme" : id;
}

gboolean
lw_rig_is (const LwRig *self, const char *id)
{
  return self != NULL && g_str_equal (self->id, resolve_alias (id));
}

gboolean
lw_rig_has_links (const LwRig *self)
{
  return self != NULL && self->links->len > 0;
}

gboolean
lw_rig_links_mouth (const LwRig *self)
{
  for (guint i = 0; self != NULL && i < self->links->len; i++)
    if (lw_arkit_is_speech (g_array_index (self->links, LwLink, i).unit))
      return TRUE;

  return FALSE;
}

static void
add_preset_links (LwRig *rig)
{
  static const struct
  {
    const char *rig;
    LwArkit unit;
    const char *target;
  } links[] = {
    { "vrm", LW_ARKIT_EYE_BLINK_LEFT, "blinkLeft" },
    { "vrm", LW_ARKIT_EYE_BLINK_RIGHT, "blinkRight" },
    { "vrm0", LW_ARKIT_EYE_BLINK_LEFT, "Blink_L" },
    { "vrm0", LW_ARKIT_EYE_BLINK_RIGHT, "Blink_R" },
    { "cc4", LW_ARKIT_EYE_BLINK_LEFT, "Eye_Blink_L" },
    { "cc4", LW_ARKIT_EYE_BLINK_RIGHT, "Eye_Blink_R" },
    { "cc4", LW_ARKIT_BROW_INNER_UP, "Brow_Raise_Inner_L" },
    { "cc4", LW_ARKIT_BROW_INNER_UP, "Brow_Raise_Inner_R" },
    { "cc4", LW_ARKIT_BROW_OUTER_UP_LEFT, "Brow_Raise_Outer_L" },
    { "cc4", LW_ARKIT_BROW_OUTER_UP_RIGHT, "Brow_Raise_Outer_R" },
  };
  gboolean has_arkit = lw_rig_is (rig, "arkit") || lw_rig_is (rig, "readyplayerme");

  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    if (lw_rig_is (rig, links[i].rig))
      lw_rig_add_link (rig, links[i].unit, links[i].target, 1);

  for (LwArkit unit = 0; has_arkit && unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (!lw_arkit_is_speech (unit))
      lw_rig_add_link (rig, unit, lw_arkit_get_name (unit), 1);
}

static void
add_preset_item (const char *id, LwModel model, LwViseme viseme, const char *item, gpointer data)
{
  GHashTable **presets = data;
  LwRig *rig = g_hash_table_lookup (presets[model], id);
  g_auto (GStrv) pair = g_strsplit (item, "=", 2);

  if (rig == NULL)
    {
      rig = lw_rig_new (id);
      g_hash_table_insert (presets[model], rig->id, rig);
      add_preset_links (rig);

      /* Speech moves only some of ARKit's targets, but the rig has all of them, in LwArkit's order.
       */
      for (LwArkit unit = 0; lw_rig_is (rig, "arkit") && unit < LW_ARKIT_N_WEIGHTS; unit++)
        lw_rig_ensure_target (rig, lw_arkit_get_name (unit));
    }

  lw_rig_ensure_target (rig, pair[0])->weights[viseme] =
    pair[1] ? g_ascii_strtod (pair[1], NULL) : 1;
}

const LwRig *
lw_rig_get_preset (const char *id, LwModel model)
{
  static GHashTable *presets[LW_N_MODELS];
  static gsize loaded;

  if (g_once_init_enter (&loaded))
    {
      for (LwModel m = 0; m < LW_N_MODELS; m++)
        presets[m] = g_hash_table_new (g_str_hash, g_str_equal);
      lw_table_foreach ("rigs.tsv", add_preset_item, presets);
      g_once_init_leave (&loaded, TRUE);
    }

  return g_hash_table_lookup (presets[model], resolve_alias (id));
}

gboolean
lw_target_speaks (const LwTarget *self)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (self->weights[viseme] != 0)
      return TRUE;

  return FALSE;
}

LwPose
lw_viseme_get_pose (LwViseme viseme)
{
  const LwRig *arkit = lw_rig_get_preset ("arkit", LW_MODEL_NATURAL);
  LwPose pose = { 0 };

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    pose.values[unit] = lw_rig_get_target (arkit, unit)->weights[viseme];

  return pose;
}
