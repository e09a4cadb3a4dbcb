/* The user's own model in the window. It runs twice: with OpenGL, and without. */

#include <math.h>

#include "character/lw-character-view.h"
#include "dialogs/lw-export-dialog.h"
#include "expressions/lw-expression-card.h"
#include "lw-studio.h"

/* A red triangle whose one morph lifts its lower corner most of the way up. */
#define MODEL_OF(nodes, shape)                                                                           \
  "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [" nodes "],"          \
  "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 0, 0, 1]}}],"                    \
  "\"meshes\": [{\"extras\": {\"targetNames\": [\"" shape                                                \
  "\"]}, \"primitives\": [{\"material\": 0,"                                                             \
  "\"attributes\": {\"POSITION\": 0}, \"targets\": [{\"POSITION\": 1}]}]}],"                             \
  "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"      \
  "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}]," \
  "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 72}], \"buffers\": [{\"byteLength\": 72,"           \
  "\"uri\": \"data:application/octet-stream;base64,"                                                     \
  "zczMvc3MzD0AAAAAAAAAAM3MzL0AAAAAzczMPc3MzD0AAAAAAAAAAAAAAAAAAAAAAAAAAJqZGT4AAAAAAAAAAAAAAAAAAAAA\"}]}"
#define MODEL(shape) MODEL_OF ("{\"mesh\": 0}", shape)

/* The same, hung from two bones. */
#define RIGGED(shape)                                                                                       \
  MODEL_OF (                                                                                                \
    "{\"name\": \"Head\", \"children\": [1]}, {\"name\": \"my_<b>one\", \"children\": [2]}, {\"mesh\": 0}", \
    shape)

/* From 1 s on the head is turned by 60°, with the jaw open. */
#define TAKE                                                                                       \
  "time,jawOpen,noseSneerLeft,browInnerUp,mouthLeft,HeadYaw\n0,0,0,0,0,0\n1,1,1,1,1,1.0472\n2,1,1,1,1,1.0472\n"

static const char *
get_setting (LwStudio *studio, const char *name)
{
  return lw_settings_get (lw_clip_get_document (studio->clip)->recipe, name);
}

static void
open_track_with (LwStudio *studio, const char *track, const char *model)
{
  LW_STUDIO_DROP (studio, lw_studio_write (studio, "head.gltf", model), track);
  LW_WAIT_UNTIL (get_setting (studio, "character") != NULL);
  lw_studio_settle (studio);
  lw_user_focus (studio->window);
}

static void
open_with (LwStudio *studio, const char *model)
{
  open_track_with (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES), model);
}

static guint
count_red_in (LwStudio *studio, GtkWidget *widget)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (GdkTexture) texture = NULL;
  g_autofree guint32 *pixels = NULL;
  gsize n_pixels;
  guint count = 0;

  lw_user_await_frame (widget);
  gtk_widget_snapshot_child (gtk_widget_get_parent (widget), widget, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  if (node == NULL)
    return 0;

  texture =
    gsk_renderer_render_texture (gtk_native_get_renderer (GTK_NATIVE (studio->window)), node, NULL);

  n_pixels = (gsize) gdk_texture_get_width (texture) * gdk_texture_get_height (texture);
  pixels = g_new (guint32, n_pixels);
  gdk_texture_download (texture, (guchar *) pixels,
                        gdk_texture_get_width (texture) * sizeof *pixels);
  for (gsize i = 0; i < n_pixels; i++)
    count += (pixels[i] >> 16 & 0xff) > 128 && (pixels[i] >> 8 & 0xff) < 64;

  return count;
}

static guint
count_red (LwStudio *studio)
{
  return count_red_in (studio, GTK_WIDGET (studio->preview));
}

static void
test_speaks (LwStudio *studio, gconstpointer data)
{
  GtkWidget *view;
  guint at_rest;

  open_with (studio, MODEL ("jawOpen"));
  lw_clip_set_recipe (studio->clip, "coarticulate", "false");
  lw_studio_settle (studio);
  view = lw_find_type (studio->window, LW_TYPE_CHARACTER_VIEW);
  at_rest = count_red (studio);
  g_assert_cmpuint (at_rest, >, 10000);

  lw_studio_get_weight_at (studio, 0.375, LW_ARKIT_JAW_OPEN);
  g_assert_cmpuint (count_red (studio), <, at_rest * 0.7);
  lw_studio_get_weight_at (studio, 0, LW_ARKIT_JAW_OPEN);
  g_assert_cmpuint (count_red (studio), ==, at_rest);

  lw_user_point (view, 20, 100);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_point (view, 80, 100);
  lw_user_point (view, 140, 100);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
  g_assert_cmpuint (count_red (studio), <, at_rest * 0.6);

  lw_user_press ("Escape");
  g_assert_cmpuint (count_red (studio), ==, at_rest);
  lw_user_turn_wheel (-3);
  g_assert_cmpuint (count_red (studio), <, at_rest * 0.6);
}

/* A new theme, for one, draws every widget again. GtkGLArea then takes its other texture. */
static void
test_drawn_again (LwStudio *studio, gconstpointer data)
{
  guint speaking;

  open_with (studio, MODEL ("jawOpen"));
  lw_user_await_frame (GTK_WIDGET (studio->preview));
  lw_studio_get_weight_at (studio, 0.375, LW_ARKIT_JAW_OPEN);
  speaking = count_red (studio);

  gtk_widget_queue_draw (lw_find_type (studio->window, LW_TYPE_CHARACTER_VIEW));
  g_assert_cmpuint (count_red (studio), ==, speaking);
}

static const char *
get_rig (LwStudio *studio)
{
  lw_studio_settle (studio);
  return lw_clip_get_lane_track (studio->clip)->rig->id;
}

static void
test_without_gl (LwStudio *studio, gconstpointer data)
{
  open_with (studio, MODEL ("Fcl_MTH_A"));
  LW_WAIT_UNTIL (lw_find_label (studio->preview, "*cannot be shown without OpenGL*") != NULL);
  g_assert_null (lw_find_type (studio->window, LW_TYPE_CHARACTER_VIEW));
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.375, LW_ARKIT_JAW_OPEN), >, 0.1);
  g_assert_true (g_str_has_prefix (get_rig (studio), "vrm"));

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "clear-character", NULL);
  lw_studio_settle (studio);
  g_assert_cmpstr (get_rig (studio), ==, "arkit");
  g_assert_null (lw_find_label (studio->preview, "*OpenGL*"));
}

static void
test_correction (LwStudio *studio, gconstpointer data)
{
  GtkWidget *button;

  open_with (studio, MODEL ("my_chin"));
  lw_clip_page_show_settings (studio->page, "character");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "0 of * curves have a shape*") != NULL);

  button = lw_find_name (studio->inspector, "jawOpen");
  lw_user_click (button);
  LW_WAIT_UNTIL (lw_find_type (button, GTK_TYPE_POPOVER) != NULL);
  lw_user_click_label (lw_find_type (button, GTK_TYPE_POPOVER), "my_chin");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "1 of * curves have a shape*") != NULL);
  g_assert_cmpstr (get_setting (studio, "character-map"), ==, "jawOpen=my_chin");

  lw_clip_set_recipe (studio->clip, "character-map", "jawOpen=-");
  LW_WAIT_UNTIL (lw_find_label (button, "No Shape") != NULL);
}

static void
test_bad_model (LwStudio *studio, gconstpointer data)
{
  const char *path = lw_studio_write (
    studio, "bad.gltf",
    "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"KHR_draco_mesh_compression\"]}");

  open_with (studio, MODEL ("jawOpen"));
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "set-character",
                                  g_variant_new_string (path));
  lw_studio_dismiss_error (studio, "*KHR_draco_mesh_compression*");
  g_assert_true (g_str_has_suffix (get_setting (studio, "character"), "head.gltf"));
}

static void
match_shape (LwStudio *studio, const char *curve, const char *shape)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "match-shape",
                                  g_variant_new ("(ss)", curve, shape));
}

static void
test_automatic_rig (LwStudio *studio, gconstpointer data)
{
  g_autofree char *rig = NULL;

  open_with (studio, MODEL ("Fcl_MTH_A"));
  rig = g_strdup (get_rig (studio));
  g_assert_null (get_setting (studio, "retarget"));
  match_shape (studio, "E", "Fcl_MTH_A");

  lw_clip_set_recipe (studio->clip, "retarget", "arkit");
  lw_clip_set_recipe (studio->clip, "retarget", NULL);
  g_assert_cmpstr (get_rig (studio), ==, rig);

  lw_clip_undo (studio->clip);
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "reset-recipe", NULL);
  g_assert_cmpstr (get_rig (studio), ==, rig);
  g_assert_nonnull (get_setting (studio, "character"));
  g_assert_cmpstr (get_setting (studio, "character-map"), ==, "E=Fcl_MTH_A");
}

static void
change_to (LwStudio *studio, const char *name, const char *model)
{
  const char *path = lw_studio_write (studio, name, model);

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "set-character",
                                  g_variant_new_string (path));
  LW_WAIT_UNTIL (g_str_equal (get_setting (studio, "character"), path));
}

static void
test_later_version (LwStudio *studio, gconstpointer data)
{
  open_with (studio, MODEL ("my_chin"));
  match_shape (studio, "jawOpen", "my_chin");

  change_to (studio, "head-2.gltf", MODEL ("my_chin"));
  g_assert_cmpstr (get_setting (studio, "character-map"), ==, "jawOpen=my_chin");
  change_to (studio, "other.gltf", MODEL ("jawOpen"));
  g_assert_null (get_setting (studio, "character-map"));
}

static void
test_next_track (LwStudio *studio, gconstpointer data)
{
  const char *project = lw_studio_get_path (studio, "plain.lipwright");
  g_autoptr (LwCharacter) character = NULL;

  lw_studio_open (studio, lw_studio_write (studio, "plain.tsv", LW_STUDIO_CUES));
  lw_clip_save (studio->clip, project, TRUE);
  lw_studio_settle (studio);

  open_with (studio, MODEL ("Fcl_MTH_A"));
  match_shape (studio, "E", "Fcl_MTH_A");
  lw_clip_set_recipe (studio->clip, "retarget", "arkit");
  character = lw_character_ref (lw_clip_get_character (studio->clip));

  lw_studio_open (studio, lw_studio_write (studio, "next.tsv", LW_STUDIO_CUES));
  g_assert_true (lw_clip_get_character (studio->clip) == character);
  g_assert_cmpstr (get_setting (studio, "character-map"), ==, "E=Fcl_MTH_A");
  g_assert_cmpstr (get_rig (studio), ==, "arkit");
  g_assert_null (lw_history_get_undo_label (lw_clip_get_history (studio->clip)));
  g_assert_false (lw_document_saver_is_modified (lw_clip_get_saver (studio->clip)));

  LW_STUDIO_DROP (studio, lw_studio_write (studio, "other.gltf", MODEL ("jawOpen")),
                  lw_studio_write (studio, "third.tsv", LW_STUDIO_CUES));
  LW_WAIT_UNTIL (g_str_has_suffix (get_setting (studio, "character"), "other.gltf"));

  lw_studio_open (studio, project);
  g_assert_null (get_setting (studio, "character"));
}

static void
test_waits_for_answer (LwStudio *studio, gconstpointer data)
{
  const char *paths[] = { lw_studio_write (studio, "other.gltf", MODEL ("my_chin")),
                          lw_studio_write (studio, "next.tsv", LW_STUDIO_CUES), NULL };
  GtkWidget *question;

  open_with (studio, MODEL ("jawOpen"));
  lw_clip_set_recipe (studio->clip, "intensity", "0.5");
  lw_window_open_asking (studio->window, paths);
  question = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  lw_studio_settle (studio);
  g_assert_true (g_str_has_suffix (get_setting (studio, "character"), "head.gltf"));

  lw_user_focus (question);
  lw_user_click_label (question, "Discard");
  LW_WAIT_UNTIL (g_str_equal (get_setting (studio, "character"), paths[0]));
  g_assert_cmpstr (lw_document_saver_get_path (lw_clip_get_saver (studio->clip)), ==, paths[1]);
}

static void
test_starts_clean (LwStudio *studio, gconstpointer data)
{
  open_with (studio, MODEL ("jawOpen"));
  lw_window_open_demo (studio->window);
  lw_studio_settle (studio);
  g_assert_null (get_setting (studio, "character"));

  open_with (studio, MODEL ("jawOpen"));
  lw_workspace_close_all (studio->workspace);
  lw_studio_open (studio, lw_studio_get_path (studio, "cues.tsv"));
  g_assert_null (get_setting (studio, "character"));
}

static void
test_capture_joins (LwStudio *studio, gconstpointer data)
{
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *model = g_strconcat (shared, "/samples/characters/makehuman-head.glb", NULL);
  g_autofree char *take = g_strconcat (shared, "/samples/capture/a2f3d-frames.csv", NULL);

  if (shared == NULL)
    {
      g_test_skip ("needs the shared samples");
      return;
    }

  LW_STUDIO_DROP (studio, model, lw_studio_write_ramp (studio, "line.wav"));
  LW_WAIT_UNTIL (get_setting (studio, "character") != NULL);
  g_assert_cmpstr (get_rig (studio), !=, "arkit");

  lw_studio_open (studio, take);
  g_assert_cmpstr (get_rig (studio), ==, "arkit");
}

static void
test_comma_in_name (LwStudio *studio, gconstpointer data)
{
  open_with (studio, MODEL ("Chin, down=1"));
  lw_inspector_show_page (studio->inspector, "character");
  match_shape (studio, "jawOpen", "Chin, down=1");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "1 of * curves have a shape*") != NULL);
}

static void
match_bone (LwStudio *studio, const char *part, const char *joint)
{
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "match-bone",
                                  g_variant_new ("(ss)", part, joint));
  lw_studio_settle (studio);
}

static void
test_turns_bones (LwStudio *studio, gconstpointer data)
{
  double at_rest;

  open_track_with (studio, lw_studio_write (studio, "take.csv", TAKE), RIGGED ("my_chin"));
  at_rest = count_red (studio);
  g_assert_cmpfloat (at_rest, >, 10000);

  lw_studio_get_weight_at (studio, 1.5, LW_ARKIT_JAW_OPEN);
  g_assert_cmpfloat_with_epsilon (count_red (studio) / at_rest, 0.5, 0.03);

  match_bone (studio, "head", "-");
  g_assert_cmpfloat (count_red (studio), ==, at_rest);

  /* An open jaw tips by 20°, which here also brings the wide end nearer. */
  match_bone (studio, "jaw", "Head");
  g_assert_cmpfloat_with_epsilon (count_red (studio) / at_rest, 0.97, 0.02);
}

/* Over 30° to the performer's left, which is +X. */
static void
test_real_gaze (LwStudio *studio, gconstpointer data)
{
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *model =
    g_strconcat (shared, "/samples/characters/valid/Hispanic_F_2_Busi.glb", NULL);
  g_autofree char *take =
    g_strconcat (shared, "/samples/capture/llf-old-30fps-range-of-motion.csv", NULL);
  const LwCharacterPose *pose;
  graphene_vec3_t gaze;
  double yaw;

  if (shared == NULL)
    {
      g_test_skip ("needs the shared samples");
      return;
    }

  LW_STUDIO_DROP (studio, model, take);
  LW_WAIT_UNTIL (lw_figure_view_get_stand_in (lw_preview_get_active (studio->preview)) != NULL);
  lw_studio_settle (studio);
  yaw = lw_studio_get_weight_at (studio, 18.1, LW_ARKIT_LEFT_EYE_YAW);
  g_assert_cmpfloat (yaw, <, -0.53);

  pose = lw_character_view_get_pose (
    LW_CHARACTER_VIEW (lw_figure_view_get_stand_in (lw_preview_get_active (studio->preview))));
  graphene_matrix_transform_vec3 (&pose->skeleton.moves[LW_BONE_LEFT_EYE], graphene_vec3_z_axis (),
                                  &gaze);
  g_assert_cmpfloat_with_epsilon (atan2f (graphene_vec3_get_x (&gaze), graphene_vec3_get_z (&gaze)),
                                  -yaw, 0.005);
}

static void
choose_match (LwStudio *studio, const char *key, const char *choice)
{
  GtkWidget *button = lw_find_name (studio->inspector, key);

  lw_user_click (button);
  LW_WAIT_UNTIL (lw_find_type (button, GTK_TYPE_POPOVER) != NULL);
  lw_user_click_label (lw_find_type (button, GTK_TYPE_POPOVER), choice);
}

static gboolean
shows_match (LwStudio *studio, const char *key, const char *match)
{
  GtkWidget *button = lw_find_name (studio->inspector, key);

  return button != NULL
         && g_str_equal (match, gtk_label_get_text (GTK_LABEL (
                                  gtk_menu_button_get_child (GTK_MENU_BUTTON (button)))));
}

static void
assert_order (LwStudio *studio, const char *const *labels)
{
  double last = -G_MAXDOUBLE;

  lw_user_await_frame (studio->inspector);
  for (; *labels != NULL; labels++)
    {
      double x, y;

      g_assert_true (gtk_widget_translate_coordinates (
        lw_find_label (studio->inspector, *labels), GTK_WIDGET (studio->inspector), 0, 0, &x, &y));
      g_assert_cmpfloat (y, >, last);
      last = y;
    }
}

static void
test_bone_list (LwStudio *studio, gconstpointer data)
{
  open_track_with (studio, lw_studio_write (studio, "take.csv", TAKE), RIGGED ("browInnerUp"));
  lw_inspector_show_page (studio->inspector, "character");
  LW_WAIT_UNTIL (shows_match (studio, "head", "Head"));
  g_assert_true (shows_match (studio, "jaw", "No Bone"));
  assert_order (studio, (const char *[]){ "1 of 4 curves*", "Unmatched: Jaw", "jawOpen",
                                          "Unmatched: Mouth", "mouthLeft", "Unmatched: Nose",
                                          "noseSneerLeft", "Bones", "Brows", "browInnerUp", NULL });

  choose_match (studio, "jaw", "my_<b>one");
  LW_WAIT_UNTIL (shows_match (studio, "jaw", "my_<b>one"));
  g_assert_cmpstr (get_setting (studio, "bones"), ==, "jaw=my_<b>one");
  g_assert_true (shows_match (studio, "jawOpen", "By a bone"));

  lw_inspector_show_page (studio->inspector, "files");
  lw_inspector_show_page (studio->inspector, "character");
  g_assert_null (lw_find_label (studio->inspector, "Unmatched: Jaw"));
  assert_order (studio, (const char *[]){ "2 of 4 curves*", "Bones", "jawOpen", NULL });

  lw_clip_undo (studio->clip);
  LW_WAIT_UNTIL (lw_find_label (studio->inspector, "Unmatched: Jaw") != NULL);
  g_assert_null (get_setting (studio, "bones"));

  match_bone (studio, "head", "-");
  g_assert_nonnull (lw_find_label (studio->inspector, "With no head bone*"));
  match_bone (studio, "head", "Skull");
  g_assert_true (shows_match (studio, "head", "No match"));
  match_bone (studio, "head", "");
  g_assert_null (get_setting (studio, "bones"));

  match_bone (studio, "neck", "my_<b>one");
  g_assert_true (shows_match (studio, "neck", "my_<b>one (unused)"));
}

static guint
count_red_on_card (LwStudio *studio, const char *label)
{
  GtkWidget *card;

  LW_WAIT_UNTIL (lw_find_label (studio->inspector, label) != NULL);
  card =
    gtk_widget_get_ancestor (lw_find_label (studio->inspector, label), LW_TYPE_EXPRESSION_CARD);
  return count_red_in (studio, gtk_widget_get_first_child (card));
}

static void
test_cards (LwStudio *studio, gconstpointer data)
{
  guint in_preview, shut;

  open_with (studio, MODEL ("jawOpen"));
  in_preview = count_red (studio);
  lw_inspector_show_page (studio->inspector, "library");
  LW_WAIT_UNTIL (count_red_on_card (studio, "Sad") > 1000);
  shut = count_red_on_card (studio, "Sad");
  LW_WAIT_UNTIL (count_red_on_card (studio, "Surprised") > 0);
  g_assert_cmpuint (count_red_on_card (studio, "Surprised"), <, shut * 0.9);

  /* The cards and the preview take turns with the same meshes. */
  lw_studio_get_weight_at (studio, 0.375, LW_ARKIT_JAW_OPEN);
  g_assert_cmpuint (count_red (studio), <, in_preview);
  match_shape (studio, "jawOpen", "-");
  LW_WAIT_UNTIL (count_red_on_card (studio, "Surprised") == shut);
  LW_WAIT_UNTIL (count_red (studio) == in_preview);
}

static void
test_cards_without_gl (LwStudio *studio, gconstpointer data)
{
  guint built_in;

  open_with (studio, MODEL ("jawOpen"));
  lw_inspector_show_page (studio->inspector, "library");
  LW_WAIT_UNTIL (count_red_on_card (studio, "Happy") > 0);
  built_in = count_red_on_card (studio, "Happy");

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "clear-character", NULL);
  lw_studio_settle (studio);
  g_assert_cmpuint (count_red_on_card (studio, "Happy"), ==, built_in);
}

static void
test_export_asks (LwStudio *studio, gconstpointer data)
{
  static const char *const ids[] = { "unreal-curves", "godot", "unity" };
  const char *warning = "A clip cannot know its paths*";
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);
  const char *model = lw_studio_write (studio, "head.gltf", MODEL ("Fcl_MTH_A"));
  const char *path = lw_studio_get_path (studio, "speaking.glb");
  GtkWidget *dialog, *refusal;

  lw_studio_open (studio, cues);
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_action_group_activate_action (G_ACTION_GROUP (studio->window), "export",
                                      g_variant_new_string (ids[i]));
      dialog = lw_find_window_soon (LW_TYPE_EXPORT_DIALOG);
      LW_WAIT_UNTIL (lw_find_label (dialog, "* s · *") != NULL);
      g_assert_cmpint (lw_find_label (dialog, warning) != NULL, ==, i > 0);
      gtk_window_destroy (GTK_WINDOW (dialog));
    }

  lw_user_focus (studio->window);
  dialog = lw_studio_begin_export (studio, "gltf");
  lw_user_click (lw_find_name (dialog, "out-fps"));
  lw_user_type ("12");

  lw_workspace_use_character (studio->workspace, lw_studio_write (studio, "bad.gltf", "{"));
  refusal = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  lw_user_focus (refusal);
  lw_user_press ("Escape");
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  g_assert_nonnull (lw_find_label (dialog, warning));

  lw_user_focus (dialog);
  LW_LEAKS_CHECK_NOW ();
  lw_user_click_label (dialog, "Choose a Model…");
  lw_user_choose_file (model);
  LW_WAIT_UNTIL (lw_find_label (dialog, "*this rig: VRM*") != NULL);
  g_assert_null (lw_find_label (dialog, warning));
  g_assert_null (lw_find_name (dialog, "node"));
  g_assert_cmpstr (get_setting (studio, "character"), ==, model);

  lw_user_focus (dialog);
  lw_studio_finish_export (studio, dialog, path);
  LW_ASSERT_SAME_AS_CLI (path, cues, "--character", model, "--out-fps", "12");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  if (g_strcmp0 (g_getenv ("GSK_RENDERER"), "gl") == 0)
    {
      lw_studio_add_test ("/character/speaks", test_speaks, NULL);
      lw_studio_add_test ("/character/drawn-again", test_drawn_again, NULL);
      lw_studio_add_test ("/character/turns-bones", test_turns_bones, NULL);
      lw_studio_add_test ("/character/cards", test_cards, NULL);
    }
  else
    {
      lw_studio_add_test ("/character/without-gl", test_without_gl, NULL);
      lw_studio_add_test ("/character/correction", test_correction, NULL);
      lw_studio_add_test ("/character/bad-model", test_bad_model, NULL);
      lw_studio_add_test ("/character/comma-in-name", test_comma_in_name, NULL);
      lw_studio_add_test ("/character/capture-joins", test_capture_joins, NULL);
      lw_studio_add_test ("/character/next-track", test_next_track, NULL);
      lw_studio_add_test ("/character/waits-for-answer", test_waits_for_answer, NULL);
      lw_studio_add_test ("/character/starts-clean", test_starts_clean, NULL);
      lw_studio_add_test ("/character/later-version", test_later_version, NULL);
      lw_studio_add_test ("/character/automatic-rig", test_automatic_rig, NULL);
      lw_studio_add_test ("/character/real-gaze", test_real_gaze, NULL);
      lw_studio_add_test ("/character/bone-list", test_bone_list, NULL);
      lw_studio_add_test ("/character/cards-without-gl", test_cards_without_gl, NULL);
      lw_studio_add_test ("/character/export-asks", test_export_asks, NULL);
    }

  return lw_studio_run_tests ();
}
