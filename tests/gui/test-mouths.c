/* The stage and its cast, and the user's own mouth drawings there and in the thumbnails. */

#include <glib/gstdio.h>

#include "edit/lw-voice-edit.h"
#include "lw-studio.h"

/* Each drawing is known by its width. */
static const char *
draw (LwStudio *studio, const char *name, int width)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, 8);
  const char *path = lw_studio_get_path (studio, name);

  gdk_pixbuf_fill (pixbuf, 0x2060c0ff);
  g_assert_true (
    gdk_pixbuf_save (pixbuf, path, g_str_has_suffix (name, ".jpg") ? "jpeg" : "png", NULL, NULL));

  return path;
}

static const LwDrawing *
get_drawing (LwStudio *studio)
{
  return lw_figure_view_get_drawing (lw_preview_get_active (studio->preview));
}

static cairo_surface_t *
get_thumbnail (LwStudio *studio, const char *shape)
{
  const LwDocument *document = lw_clip_get_document (studio->clip);
  g_auto (LwShapeMap) map = { 0 };

  lw_shape_map_init (&map, document->recipe, NULL);
  return lw_mouths_get_thumbnail (lw_editor_get_mouths (lw_timeline_get_editor (studio->timeline)),
                                  &map, lw_document_get_active_voice (document, NULL), shape);
}

static void
use_folder (LwStudio *studio)
{
  gtk_widget_activate_action (GTK_WIDGET (studio->window), "win.set-mouths", "s", studio->folder);
}

static void
open_with_mouths (LwStudio *studio)
{
  lw_studio_open (studio, lw_studio_write (studio, "line.tsv", LW_STUDIO_CUES));
  use_folder (studio);
  LW_WAIT_UNTIL (get_drawing (studio) != NULL);
  lw_studio_settle (studio);
}

static int
get_width_at (LwStudio *studio, double time)
{
  lw_viewport_set_playhead (studio->viewport, time);

  return get_drawing (studio) != NULL ? get_drawing (studio)->picture->width : 0;
}

static void
test_follows_cues_and_undo (LwStudio *studio, gconstpointer data)
{
  cairo_surface_t *own;

  draw (studio, "lisa-X.png", 10);
  draw (studio, "Lisa-d.PNG", 11);
  draw (studio, "lisa-A.png", 12);
  draw (studio, "lisa-F.png", 13);
  open_with_mouths (studio);

  for (int cue = 0; cue < 4; cue++)
    g_assert_cmpint (get_width_at (studio, 0.1 + 0.25 * cue), ==, 10 + cue);
  own = cairo_surface_reference (get_thumbnail (studio, "D"));
  LW_WAIT_UNTIL (lw_find_label (studio->preview, "No drawing for *“C”*") != NULL);

  lw_studio_choose_from_menu (studio, "File", "Use the Built-in Mouths");
  LW_WAIT_UNTIL (get_drawing (studio) == NULL);
  g_assert_true (get_thumbnail (studio, "D") != own);
  cairo_surface_destroy (own);
  g_assert_null (lw_find_label (studio->preview, "No drawing*"));

  lw_clip_undo (studio->clip);
  LW_WAIT_UNTIL (get_drawing (studio) != NULL);
  g_assert_cmpstr (lw_clip_get_document (studio->clip)->mouths_path, ==, studio->folder);
}

static void
test_other_vocabulary (LwStudio *studio, gconstpointer data)
{
  draw (studio, "rest.jpg", 10);
  draw (studio, "ai.png", 11);
  draw (studio, "MBP.png", 12);
  draw (studio, "O.png", 13);
  draw (studio, "E.png", 14);
  draw (studio, "L.png", 9000);
  lw_studio_write (studio, "etc.png", "not a picture");
  open_with_mouths (studio);

  /* Rhubarb's F has no U to show it, so the O stands in. */
  for (int cue = 0; cue < 4; cue++)
    g_assert_cmpint (get_width_at (studio, 0.1 + 0.25 * cue), ==, 10 + cue);
  g_assert_true (get_thumbnail (studio, "E") == get_drawing (studio)->thumbnail);
  LW_WAIT_UNTIL (lw_find_label (studio->preview, "Not readable*“etc.png”*limit*“L.png”*") != NULL);
}

static void
test_next_track (LwStudio *studio, gconstpointer data)
{
  const char *other = lw_studio_get_path (studio, "other");

  draw (studio, "X.png", 10);
  draw (studio, "D.png", 11);
  open_with_mouths (studio);

  lw_studio_open (studio, lw_studio_write (studio, "next.tsv", LW_STUDIO_CUES));
  LW_WAIT_UNTIL (get_width_at (studio, 0.3) == 11);
  g_assert_false (lw_document_saver_is_modified (lw_clip_get_saver (studio->clip)));

  g_mkdir (other, 0700);
  draw (studio, "other/X.png", 20);
  draw (studio, "other/D.png", 21);
  LW_STUDIO_DROP (studio, other, lw_studio_write (studio, "third.tsv", LW_STUDIO_CUES));
  LW_WAIT_UNTIL (get_width_at (studio, 0.3) == 21);
  g_assert_true (
    g_str_has_suffix (lw_document_saver_get_path (lw_clip_get_saver (studio->clip)), "third.tsv"));
}

static void
test_no_drawings (LwStudio *studio, gconstpointer data)
{
  draw (studio, "frame_1.png", 10);
  draw (studio, "frame_2.png", 10);
  lw_studio_open (studio, lw_studio_write (studio, "line.tsv", LW_STUDIO_CUES));
  use_folder (studio);

  lw_studio_dismiss_error (studio, "*not a folder of pictures named by shape*");
  g_assert_null (lw_clip_get_document (studio->clip)->mouths_path);
}

static void
test_two_voices (LwStudio *studio, gconstpointer data)
{
  g_autoptr (LwDocument) scene = NULL;
  LwFigureView *first, *second;

  draw (studio, "X.png", 10);
  draw (studio, "D.png", 11);
  lw_studio_open (studio, lw_studio_write (studio, "line.tsv", LW_STUDIO_CUES));
  scene = lw_document_with_new_voice (lw_clip_get_document (studio->clip), "<b>BOB",
                                      LW_VOCABULARY_RHUBARB, 1);
  lw_clip_edit (studio->clip, scene, "Add", NULL);
  g_assert_cmpuint (lw_preview_count_figures (studio->preview), ==, 2);
  first = lw_preview_get_figure (studio->preview, 0);
  second = lw_preview_get_figure (studio->preview, 1);
  LW_WAIT_UNTIL (lw_find_label (studio->preview, "<b>BOB") != NULL);

  /* Each moves by their own cues, whoever is active. */
  lw_clip_set_recipe (studio->clip, "coarticulate", "false");
  lw_studio_settle (studio);
  lw_viewport_set_playhead (studio->viewport, 0.4);
  LW_WAIT_UNTIL (lw_figure_view_get_pose (first)->values[LW_ARKIT_JAW_OPEN] > 0.3);
  g_assert_cmpfloat (lw_figure_view_get_pose (second)->values[LW_ARKIT_JAW_OPEN], ==, 0);

  use_folder (studio);
  LW_WAIT_UNTIL (lw_figure_view_get_drawing (second) != NULL);
  g_assert_cmpstr (lw_figure_view_get_drawing (second)->shape, ==, "X");
  g_assert_null (lw_figure_view_get_drawing (first));

  lw_user_click (first);
  LW_WAIT_UNTIL (lw_preview_get_active (studio->preview) == first);
  g_assert_cmpuint (lw_document_get_active_index (lw_clip_get_document (studio->clip)), ==, 0);

  /* Whoever says nothing is there only while active. */
  g_assert_cmpuint (lw_preview_count_figures (studio->preview), ==, 1);
}

static LwMouthPlace
get_place (LwStudio *studio)
{
  const LwDocument *document = lw_clip_get_document (studio->clip);
  g_autoptr (LwCastMember) look =
    lw_document_dup_look (document, lw_document_get_speaker (document));

  return look->place;
}

static void
test_on_a_head (LwStudio *studio, gconstpointer data)
{
  LwFigureView *figure;
  LwBox box;

  draw (studio, "X.png", 4);
  draw (studio, "D.png", 4);
  draw (studio, "head.png", 16);
  open_with_mouths (studio);
  figure = lw_preview_get_active (studio->preview);
  lw_user_await_frame (figure);

  /* From the middle of the head, by the mouth's own width. */
  box = lw_figure_view_get_mouth_box (figure);
  lw_user_point (figure, box.x + box.width / 2, box.y + box.height / 4);
  lw_user_hold_button (1);
  lw_user_point (figure, box.x + box.width, box.y + box.height / 4);
  lw_user_point (figure, box.x + 1.5 * box.width, box.y + box.height / 4);
  lw_user_release_button (1);
  LW_WAIT_UNTIL (get_place (studio).x == 12);
  g_assert_cmpfloat_with_epsilon (lw_figure_view_get_mouth_box (figure).x, box.x + box.width, 1);

  lw_clip_undo (studio->clip);
  g_assert_cmpfloat (get_place (studio).scale, ==, 0);

  lw_clip_page_show_settings (studio->page, "cast");
  LW_WAIT_UNTIL (lw_find_name (studio->inspector, "mouth-scale") != NULL);
  lw_user_click (lw_find_type (lw_find_name (studio->inspector, "mouth-scale"), GTK_TYPE_TEXT));
  lw_user_press ("ctrl+a");
  lw_user_type ("50");
  lw_user_press ("Return");
  LW_WAIT_UNTIL (get_place (studio).scale == 0.5);
  g_assert_cmpfloat (get_place (studio).x, ==, 8);
}

static gboolean
has_head (LwStudio *studio, const char *path)
{
  const LwDocument *document = lw_clip_get_document (studio->clip);
  g_autoptr (LwCastMember) look =
    lw_document_dup_look (document, lw_document_get_speaker (document));

  return g_strcmp0 (look->head_path, path) == 0;
}

static void
test_head_actions (LwStudio *studio, gconstpointer data)
{
  GtkWidget *window = GTK_WIDGET (studio->window);
  const char *head;

  draw (studio, "X.png", 4);
  draw (studio, "D.png", 4);
  open_with_mouths (studio);
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "clear-head"));

  gtk_widget_activate_action (window, "win.set-head", "s", lw_studio_get_path (studio, "line.tsv"));
  lw_studio_dismiss_error (studio, "Not readable as a picture*line.tsv*");

  head = draw (studio, "portrait", 16);
  gtk_widget_activate_action (window, "win.set-head", "s", head);
  LW_WAIT_UNTIL (has_head (studio, head));

  gtk_widget_activate_action (window, "win.place-mouth", "(ddd)", 5.0, 6.0, 2.0);
  g_assert_cmpfloat (get_place (studio).x, ==, 5);
  g_assert_cmpfloat (get_place (studio).y, ==, 6);
  g_assert_cmpfloat (get_place (studio).scale, ==, 2);

  gtk_widget_activate_action (window, "win.clear-head", NULL);
  LW_WAIT_UNTIL (has_head (studio, NULL));
  g_assert_cmpfloat (get_place (studio).scale, ==, 0);

  lw_clip_undo (studio->clip);
  LW_WAIT_UNTIL (has_head (studio, head));
  g_assert_cmpfloat (get_place (studio).scale, ==, 2);
}

static void
test_frames_of_drawings (LwStudio *studio, gconstpointer data)
{
  draw (studio, "X.png", 4);
  draw (studio, "D.png", 4);
  open_with_mouths (studio);
  LW_WAIT_UNTIL (lw_rate_get_fps (lw_viewport_get_rate (studio->viewport)) == 24);

  lw_clip_undo (studio->clip);
  LW_WAIT_UNTIL (lw_rate_get_fps (lw_viewport_get_rate (studio->viewport)) == 100);
}

static void
test_extra_shape (LwStudio *studio, gconstpointer data)
{
  draw (studio, "X.png", 10);
  draw (studio, "D.png", 11);
  draw (studio, "scream.png", 12);
  open_with_mouths (studio);

  lw_viewport_set_playhead (studio->viewport, 0.5);
  LW_WAIT_UNTIL (lw_find_name (studio->timeline, "scream") != NULL);
  lw_user_click (lw_find_name (studio->timeline, "scream"));
  LW_WAIT_UNTIL (get_width_at (studio, 0.51) == 12);
  g_assert_true (get_thumbnail (studio, "scream") == get_drawing (studio)->thumbnail);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/mouths/follows-cues-and-undo", test_follows_cues_and_undo, NULL);
  lw_studio_add_test ("/mouths/other-vocabulary", test_other_vocabulary, NULL);
  lw_studio_add_test ("/mouths/next-track", test_next_track, NULL);
  lw_studio_add_test ("/mouths/no-drawings", test_no_drawings, NULL);
  lw_studio_add_test ("/mouths/two-voices", test_two_voices, NULL);
  lw_studio_add_test ("/mouths/on-a-head", test_on_a_head, NULL);
  lw_studio_add_test ("/mouths/head-actions", test_head_actions, NULL);
  lw_studio_add_test ("/mouths/frames-of-drawings", test_frames_of_drawings, NULL);
  lw_studio_add_test ("/mouths/extra-shape", test_extra_shape, NULL);

  return lw_studio_run_tests ();
}
