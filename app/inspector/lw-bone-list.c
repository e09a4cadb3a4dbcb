#include "inspector/lw-bone-list.h"

#include "face/lw-bone-names.h"
#include "inspector/lw-match-button.h"
#include "inspector/lw-option-grid.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

static const struct
{
  LwBone bone;
  const char *label;
  const char *help;
} rows[LW_N_BONES] = {
  { LW_BONE_HEAD, NC_ ("bone", "Head"), N_ ("Turns the head") },
  { LW_BONE_NECK, NC_ ("bone", "Neck"), N_ ("Shares the head’s turn, if the head hangs from it") },
  { LW_BONE_LEFT_EYE, NC_ ("bone", "Left eye"), N_ ("Follows the gaze, unless shapes do") },
  { LW_BONE_RIGHT_EYE, NC_ ("bone", "Right eye"), N_ ("Follows the gaze, unless shapes do") },
  { LW_BONE_JAW, NC_ ("bone", "Jaw"), N_ ("Opens the mouth, unless shapes do") },
};

struct _LwBoneList
{
  GtkBox parent_instance;

  LwClip *clip;
  GtkWidget *buttons[LW_N_BONES]; /* one for each of the rows */
  GtkWidget *headless_hint;
};

G_DEFINE_FINAL_TYPE (LwBoneList, lw_bone_list, GTK_TYPE_BOX)

static const char *
get_label (guint row)
{
  return g_dpgettext2 (GETTEXT_PACKAGE, "bone", rows[row].label);
}

static void
mark_with_ancestors (const LwCharacter *character, int node, gboolean *marks)
{
  for (; node >= 0 && !marks[node]; node = lw_character_get_node (character, node)->parent)
    marks[node] = TRUE;
}

/* For each node, whether turning it moves anything. Rigs are full of ends that do not. */
static gboolean *
find_movers (const LwCharacter *character)
{
  gboolean *moves = g_new0 (gboolean, character->nodes->len);

  for (guint i = 0; i < character->meshes->len; i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (character, i);

      if (mesh->joints == NULL)
        mark_with_ancestors (character, mesh->node, moves);
      for (gsize j = 0; mesh->joints != NULL && j < mesh->n_vertices * LW_JOINTS_PER_VERTEX; j++)
        if (mesh->joint_weights[j] > 0)
          mark_with_ancestors (character, (int) mesh->joints[j], moves);
    }

  return moves;
}

static float
get_distance (const LwNode *node, const graphene_point3d_t *point)
{
  const float *place = node->position;

  return graphene_point3d_distance (&GRAPHENE_POINT3D_INIT (place[0], place[1], place[2]), point,
                                    NULL);
}

static int
compare_distances (gconstpointer first, gconstpointer second, gpointer point)
{
  float a = get_distance (*(const LwNode *const *) first, point);
  float b = get_distance (*(const LwNode *const *) second, point);

  return (a > b) - (a < b);
}

/* The nearest to the head come first, before the dozens of the hands. */
static void
add_joints (GPtrArray *names, LwCharacterAsset *model)
{
  g_autofree gboolean *moves = find_movers (model->character);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; i < model->character->nodes->len; i++)
    {
      const LwNode *node = lw_character_get_node (model->character, i);

      /* The setting is parted by these signs. */
      if (moves[i] && *node->name != '\0' && strpbrk (node->name, ",=") == NULL)
        g_ptr_array_add (nodes, (gpointer) node);
    }

  g_ptr_array_sort_with_data (nodes, compare_distances, &model->framing.centre);
  for (guint i = 0; i < nodes->len; i++)
    g_ptr_array_add (names, ((const LwNode *) nodes->pdata[i])->name);
}

static void
create_menu (GtkMenuButton *button, gpointer clip)
{
  const LwMedia *media = lw_media_link_get_media (lw_clip_get_character_link (clip));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  if (media != NULL)
    add_joints (names, media->model);
  lw_match_button_set_choices (button, "win.match-bone", _ ("Automatic"), _ ("No Bone"), names);
}

static void
show_row (LwBoneList *self, guint row, const LwBones *used, int node, const char *correction)
{
  GtkWidget *button = self->buttons[row];
  gboolean is_named = correction != NULL && !g_str_equal (correction, LW_MATCH_NONE);
  const char *name;
  g_autofree char *unused = NULL;

  if (node < 0 && is_named)
    node = lw_bone_names_look_up (used->character, correction);
  if (node < 0)
    {
      lw_match_button_show (button, get_label (row), is_named ? _ ("No match") : _ ("No Bone"),
                            is_named ? LW_MATCH_MISSING : LW_MATCH_STILL);
      return;
    }

  name = lw_character_get_node (used->character, node)->name;
  if (used->nodes[rows[row].bone] < 0)
    /* Translators: a bone that stays still. */
    unused = g_strdup_printf (_ ("%s (unused)"), name);

  lw_match_button_show (button, get_label (row), unused != NULL ? unused : name,
                        unused != NULL ? LW_MATCH_STILL : LW_MATCH_MOVES);
}

void
lw_bone_list_show (LwBoneList *self, const LwCharacterMatch *match)
{
  const LwSettings *recipe =
    lw_document_get_settings_for (lw_clip_get_document (self->clip), "character");
  g_autoptr (GHashTable) corrections = lw_settings_dup_pairs (recipe, "bones");
  const LwBones *used = lw_character_match_get_bones (match);
  LwBones found;

  lw_bones_init (&found, used->character, recipe, NULL);
  for (guint i = 0; i < LW_N_BONES; i++)
    show_row (self, i, used, found.nodes[rows[i].bone],
              g_hash_table_lookup (corrections, lw_bone_ids[rows[i].bone]));

  gtk_widget_set_visible (self->headless_hint, used->nodes[LW_BONE_HEAD] < 0);
}

static void
lw_bone_list_class_init (LwBoneListClass *klass)
{
}

static void
lw_bone_list_init (LwBoneList *self)
{
}

LwBoneList *
lw_bone_list_new (LwClip *clip)
{
  LwBoneList *self =
    g_object_new (LW_TYPE_BONE_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  GtkWidget *grid = lw_option_grid_new ();

  self->clip = clip;
  for (guint i = 0; i < LW_N_BONES; i++)
    {
      self->buttons[i] = lw_match_button_new (lw_bone_ids[rows[i].bone], create_menu, clip);
      lw_option_grid_add (grid, get_label (i), _ (rows[i].help), self->buttons[i]);
    }

  lw_box_add_heading (GTK_BOX (self), _ ("Bones"));
  lw_box_add_hint (GTK_BOX (self),
                   _ ("With no head bone the head stays still, here and in exports."));
  self->headless_hint = gtk_widget_get_last_child (GTK_WIDGET (self));
  gtk_box_append (GTK_BOX (self), grid);

  return self;
}
