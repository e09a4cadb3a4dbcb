/* Exports through the menu, the dialog and the file chooser. */

#include "dialogs/lw-export-dialog.h"
#include "dialogs/lw-option-control.h"
#include "edit/lw-voice-edit.h"
#include "lw-studio.h"
#include "model/lw-cast.h"
#include "render/lw-speaker-colors.h"

static const char *
open_demo_file (LwStudio *studio, const char *name)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "..", "..", "resources", "demo", name, NULL);

  lw_studio_open (studio, path);

  return path;
}

static void
fill_in (GtkWidget *dialog, const char *option, const char *text)
{
  lw_user_click (lw_find_name (dialog, option));
  lw_user_press ("ctrl+a");
  lw_user_type (text);
}

static void
test_menu_fits (LwStudio *studio, gconstpointer data)
{
  GtkWidget *bar = lw_find_type (studio->window, GTK_TYPE_POPOVER_MENU_BAR);
  GtkWidget *item = gtk_widget_get_parent (lw_find_label (bar, "Export"));
  GtkRequisition size;

  gtk_widget_get_preferred_size (
    gtk_popover_get_child (GTK_POPOVER (gtk_widget_get_last_child (item))), NULL, &size);

  /* What a screen of 1280×720 leaves under a panel and the header bar. */
  g_assert_cmpint (size.height, >, 0);
  g_assert_cmpint (size.height, <=, 620);
  g_assert_cmpint (size.width, <=, 1280);
}

static void
test_writer (LwStudio *studio, gconstpointer data)
{
  const LwFormat *format = data;
  const char *source = open_demo_file (studio, "demo.pgo");
  g_autofree char *name = g_strconcat ("out", format->suffixes[0], NULL);
  const char *path = lw_studio_get_path (studio, name);
  GtkWidget *dialog = lw_studio_begin_export (studio, format->id);

  /* The row of the voice stands for "solo". */
  for (const LwOption *option = format->write_options; option != NULL && option->name != NULL;
       option++)
    g_assert_cmpint (lw_find_name (dialog, option->name) == NULL, ==,
                     (option->needs & (LW_NEEDS_CHARACTER | LW_NEEDS_PLAIN_CHARACTER)) != 0
                       || g_str_equal (option->name, "solo"));

  lw_studio_finish_export (studio, dialog, path);

  LW_ASSERT_SAME_AS_CLI (path, source, "--to", format->id);
}

static void
test_onto_character (LwStudio *studio, gconstpointer data)
{
  const char *model = lw_studio_write (studio, "model.gltf", LW_STUDIO_MODEL);
  const char *source = open_demo_file (studio, "demo.pgo");
  const char *path = lw_studio_get_path (studio, "speaking.glb");

  lw_clip_set_recipe (studio->clip, "character", model);
  lw_studio_finish_export (studio, lw_studio_begin_export (studio, "gltf"), path);

  LW_ASSERT_SAME_AS_CLI (path, source, "--character", model);
}

static void
test_options (LwStudio *studio, gconstpointer data)
{
  const char *source = open_demo_file (studio, "demo.csv");
  const char *path = lw_studio_get_path (studio, "take.anim");
  GtkWidget *dialog = lw_studio_begin_export (studio, "unity");

  fill_in (dialog, "path", "Rig/Face");
  fill_in (dialog, "scale", "much");
  LW_WAIT_UNTIL (!gtk_widget_is_sensitive (lw_find_action (dialog, "dialog.export")));
  fill_in (dialog, "scale", "2.5");
  lw_studio_finish_export (studio, dialog, path);

  LW_ASSERT_SAME_AS_CLI (path, source, "--retarget", "arkit", "--write", "path=Rig/Face", "--write",
                         "scale=2.5");

  /* What the file could not hold is told. */
  lw_user_click_label (studio->inspector, "Notes*");
  LW_WAIT_UNTIL (lw_find_label (studio->inspector, "*head*left out*") != NULL);
}

/* The lanes are blended, and these visemes are not until the dialog's row says so. */
static void
test_blending (LwStudio *studio, gconstpointer data)
{
  const char *source = open_demo_file (studio, "demo.pgo");
  const char *path = lw_studio_get_path (studio, "line.json");
  GtkWidget *dialog = lw_studio_begin_export (studio, "track-json");
  GtkDropDown *list =
    GTK_DROP_DOWN (lw_find_type (lw_find_name (dialog, "coarticulate"), GTK_TYPE_DROP_DOWN));

  g_assert_cmpstr (gtk_string_object_get_string (gtk_drop_down_get_selected_item (list)), ==,
                   "Automatic");
  gtk_drop_down_set_selected (list, 1);
  lw_studio_finish_export (studio, dialog, path);

  LW_ASSERT_SAME_AS_CLI (path, source, "--coarticulate");
}

static void
test_rig_of_voice (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwCastMember) bob = lw_cast_member_new ("BOB");
  g_autoptr (LwDocument) scene = NULL;
  GtkWidget *dialog;
  GtkDropDown *voices;
  LwOptionControl *rig;

  open_demo_file (studio, "demo.pgo");
  scene = lw_document_with_new_voice (lw_clip_get_document (studio->clip), "BOB",
                                      LW_VOCABULARY_RHUBARB, 1);
  g_assert_true (lw_settings_set (bob->settings, "retarget", "arkit", NULL));
  lw_document_set_member (scene, bob);
  lw_clip_edit (studio->clip, scene, "Add", NULL);

  dialog = lw_studio_begin_export (studio, "track-json");
  voices = GTK_DROP_DOWN (lw_find_type (lw_find_name (dialog, "voice"), GTK_TYPE_DROP_DOWN));
  rig = LW_OPTION_CONTROL (lw_find_name (dialog, "retarget"));

  /* The first choice is all of them. */
  gtk_drop_down_set_selected (voices, 1);
  g_assert_null (lw_option_control_get_value (rig));
  gtk_drop_down_set_selected (voices, 2);
  g_assert_cmpstr (lw_option_control_get_value (rig), ==, "arkit");
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
test_cancel (LwStudio *studio, gconstpointer data)
{
  g_autoptr (GDir) folder = NULL;
  GtkWidget *dialog;

  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  dialog = lw_studio_begin_export (studio, "godot");
  lw_user_click_label (dialog, "Cancel");
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);

  folder = g_dir_open (studio->folder, 0, NULL);
  g_assert_cmpstr (g_dir_read_name (folder), ==, "cues.tsv");
  g_assert_null (g_dir_read_name (folder));
}

static void
test_enter_offers_sounds_name (LwStudio *studio, gconstpointer data)
{
  g_autofree char *name = NULL;
  GtkWidget *dialog;

  open_demo_file (studio, "demo.ogg");
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "make-cues-from",
                                  g_variant_new_string ("Hello"));
  LW_WAIT_UNTIL (lw_clip_get_document (studio->clip)->voices->len == 1);
  lw_studio_settle (studio);
  lw_studio_begin_export (studio, "moho");
  LW_LEAKS_CHECK_NOW ();
  lw_user_press ("Return");

  dialog = lw_find_window_soon (GTK_TYPE_FILE_CHOOSER_DIALOG);
  name = gtk_file_chooser_get_current_name (GTK_FILE_CHOOSER (dialog));
  g_assert_cmpstr (name, ==, "demo.dat");

  lw_user_choose_file (lw_studio_get_path (studio, name));
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);
}

static void
pick (GtkWidget *dialog, const char *option, guint row)
{
  gtk_drop_down_set_selected (
    GTK_DROP_DOWN (lw_find_type (lw_find_name (dialog, option), GTK_TYPE_DROP_DOWN)), row);
}

static void
ask_for_path (GtkWidget *dialog)
{
  GtkWidget *button = lw_find_action (dialog, "dialog.export");

  LW_WAIT_UNTIL (gtk_widget_is_sensitive (button));
  LW_LEAKS_CHECK_NOW ();
  lw_user_click (button);
}

static void
test_video (LwStudio *studio, gconstpointer data)
{
  const char *source = lw_studio_write (
    studio, "cues.pgo",
    "lipsync version 1\nnone.wav\n24\n12\n2\n"
    "\tANN\n\tma\n\t1\n\t\tma\n\t\t0\n\t\t4\n\t\t1\n\t\t\tma 0 4 2\n\t\t\t\t0 MBP\n\t\t\t\t2 AI\n"
    "\tBOB\n\tno\n\t1\n\t\tno\n\t\t6\n\t\t10\n\t\t1\n\t\t\tno 6 10 2\n\t\t\t\t6 etc\n\t\t\t\t8 O\n");
  const char *path = lw_studio_get_path (studio, "cues-BOB.gif");
  g_autofree char *name = NULL;
  GtkWidget *dialog;

  lw_studio_open (studio, source);
  dialog = lw_studio_begin_export (studio, "video");
  fill_in (dialog, "size", "64x48");

  /* What cannot be done is said before a file is asked for. */
  gtk_widget_activate_action (
    lw_find_type (lw_find_name (dialog, "background"), GTK_TYPE_MENU_BUTTON), "preset.pick", "s",
    "transparent");
  LW_WAIT_UNTIL (lw_find_label (dialog, "MP4 cannot be transparent*") != NULL);
  pick (dialog, "kind", 4);
  pick (dialog, "voice", 2);

  ask_for_path (dialog);
  name = gtk_file_chooser_get_current_name (
    GTK_FILE_CHOOSER (lw_find_window_soon (GTK_TYPE_FILE_CHOOSER_DIALOG)));
  g_assert_cmpstr (name, ==, "cues-BOB.gif");
  lw_user_choose_file (path);
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);

  LW_ASSERT_SAME_AS_CLI (path, source, "--voice", "BOB", "--write", "size=64x48", "--write",
                         "background=transparent");
}

static guint
count_files (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;

  return count;
}

static GtkWidget *
begin_frames (LwStudio *studio, const char *folder)
{
  GtkWidget *dialog = lw_studio_begin_export (studio, "png-sequence");

  ask_for_path (dialog);
  lw_user_choose_file (folder);

  return dialog;
}

/* Ten minutes of frames last far longer than it takes to cancel them. */
static void
test_cancel_render (LwStudio *studio, gconstpointer data)
{
  const char *folder = lw_studio_get_path (studio, "frames");
  GtkWidget *dialog;

  g_mkdir_with_parents (folder, 0700);
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", "0\tX\n1\tD\n600\tX\n"));
  dialog = begin_frames (studio, folder);
  LW_WAIT_UNTIL (lw_find_label (dialog, "Rendering… *%") != NULL && count_files (folder) > 0);
  lw_user_focus (dialog);
  lw_user_click_label (dialog, "Cancel");
  LW_WAIT_UNTIL (count_files (folder) == 0);

  /* Three frames, and the list of them. */
  lw_clip_set_recipe (studio->clip, "out-fps", "30");
  lw_clip_set_recipe (studio->clip, "end", "0.1");
  lw_user_focus (studio->window);
  begin_frames (studio, folder);
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);
  g_assert_cmpuint (count_files (folder), ==, 4);

  lw_clip_set_recipe (studio->clip, "end", NULL);
  lw_user_focus (studio->window);
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "export-again", NULL);
  LW_WAIT_UNTIL (lw_find_label (studio->page, "Rendering “frames”… *%") != NULL
                 && count_files (folder) > 4);
  lw_user_click (lw_find_action (studio->page, "render.cancel"));
  LW_WAIT_UNTIL (count_files (folder) == 4 && lw_find_label (studio->page, "Rendering*") == NULL);
}

static void
test_replace_frames (LwStudio *studio, gconstpointer data)
{
  const char *folder = lw_studio_get_path (studio, "frames");
  GtkWidget *question;

  g_mkdir_with_parents (folder, 0700);
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  lw_clip_set_recipe (studio->clip, "end", "0.125");
  begin_frames (studio, folder);
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);

  lw_clip_set_recipe (studio->clip, "end", "0.05");
  lw_user_focus (studio->window);
  begin_frames (studio, folder);
  question = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_cmpuint (count_files (folder), ==, 4);
  lw_user_focus (question);
  lw_user_click_label (question, "Replace");
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);
  g_assert_cmpuint (count_files (folder), ==, 2);
}

/* BOB is the episode's second speaker, though the only one of his line. */
static void
test_colors_of_line (LwStudio *studio, gconstpointer data)
{
  const char *path = lw_studio_get_path (studio, "b.gif");
  g_autoptr (LwDocument) again = NULL;
  LwOpenEpisode *episode;
  GtkWidget *dialog;

  lw_studio_write_ramp (studio, "a.wav");
  lw_studio_open (
    studio, lw_studio_write (studio, "sheet.csv", "id,sound,speaker\na,a.wav,ANN\nb,a.wav,BOB\n"));
  episode = lw_workspace_get_episode (studio->workspace);
  lw_open_episode_set_active (episode, lw_open_episode_find_line (episode, "b"));
  lw_studio_settle (studio);

  dialog = lw_studio_begin_export (studio, "video");
  fill_in (dialog, "size", "16x16");
  ask_for_path (dialog);
  lw_user_choose_file (path);
  LW_WAIT_UNTIL (lw_find_window (LW_TYPE_EXPORT_DIALOG) == NULL);

  again = lw_last_export_dup_document (lw_workspace_get_last_export (studio->workspace),
                                       lw_clip_get_document (studio->clip));
  g_assert_cmpuint (lw_speaker_colors_get (again, 0), ==, 1);
}

static void
assert_decimal_comma (void)
{
  g_autofree char *number = g_strdup_printf ("%.1f", 1.5);

  g_assert_cmpstr (number, ==, "1,5");
}

/* @data is a writer's id. */
static void
test_comma (LwStudio *studio, gconstpointer data)
{
  const char *source = open_demo_file (studio, "demo.csv");
  const char *path = lw_studio_get_path (studio, "take");
  g_autofree char *named =
    g_strconcat (path, lw_format_find_writer (data, NULL)->suffixes[0], NULL);

  assert_decimal_comma ();
  lw_studio_finish_export (studio, lw_studio_begin_export (studio, data), named);
  LW_ASSERT_SAME_AS_CLI (named, source, "--to", data, "--retarget", "arkit");
}

/* Built here, since few machines have it installed. GTK takes it up as it starts. */
static void
use_german_locale (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "de_DE.UTF-8", NULL);
  const char *argv[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", path, NULL };
  g_autoptr (GError) error = NULL;

  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                &error);
  g_assert_no_error (error);
  g_setenv ("LOCPATH", g_get_tmp_dir (), TRUE);
  g_setenv ("LC_ALL", "de_DE.UTF-8", TRUE);
  g_setenv ("LANGUAGE", "C", TRUE);
}

static void
add_comma_tests (void)
{
  use_german_locale ();
  lw_studio_add_test ("/export/comma/unity", test_comma, "unity");
  lw_studio_add_test ("/export/comma/godot", test_comma, "godot");
  lw_studio_add_test ("/export/comma/track-json", test_comma, "track-json");
  lw_studio_add_test ("/export/comma/long-csv", test_comma, "long-csv");
  lw_studio_add_test ("/export/comma/rhubarb-tsv", test_writer,
                      lw_format_find_writer ("rhubarb-tsv", NULL));
  lw_studio_add_test ("/export/comma/options", test_options, NULL);
}

static void
add_tests (void)
{
  lw_studio_add_test ("/export/blending", test_blending, NULL);
  lw_studio_add_test ("/export/cancel", test_cancel, NULL);

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      g_autofree char *path = g_strconcat ("/export/writer/", (*format)->id, NULL);

      if (lw_format_exports (*format) && (*format)->group != LW_FORMAT_PICTURES)
        lw_studio_add_test (path, test_writer, *format);
    }

  lw_studio_add_test ("/export/menu-fits", test_menu_fits, NULL);
  lw_studio_add_test ("/export/rig-of-voice", test_rig_of_voice, NULL);
  lw_studio_add_test ("/export/options", test_options, NULL);
  lw_studio_add_test ("/export/enter-offers-sounds-name", test_enter_offers_sounds_name, NULL);
  lw_studio_add_test ("/export/onto-character", test_onto_character, NULL);
  lw_studio_add_test ("/export/render/video", test_video, NULL);
  lw_studio_add_test ("/export/render/cancel", test_cancel_render, NULL);
  lw_studio_add_test ("/export/render/replace-frames", test_replace_frames, NULL);
  lw_studio_add_test ("/export/render/colors-of-line", test_colors_of_line, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* A process has one locale, so these are a run of their own. */
  if (g_strcmp0 (argv[1], "--decimal-comma") == 0)
    add_comma_tests ();
  else
    add_tests ();

  return lw_studio_run_tests ();
}
