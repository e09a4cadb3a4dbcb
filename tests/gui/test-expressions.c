/* The expression library, the composer and the clip lane, by pointer and by key. */

#include <glib/gstdio.h>

#include "expressions/lw-library.h"
#include "expressions/lw-save-expression.h"
#include "face/lw-expression-stack.h"
#include "lw-studio.h"

#define N_FILES 300

/* Heights in the lane. */
#define AT_KNOBS 4
#define BELOW_KNOBS 16

#define ACTIVATE(studio, ...)                                                                      \
  gtk_widget_activate_action (GTK_WIDGET ((studio)->window), __VA_ARGS__)

static const LwDocument *
get_document (LwStudio *studio)
{
  return lw_clip_get_document (studio->clip);
}

static double
get_unit (LwStudio *studio, LwArkit unit)
{
  return get_document (studio)->expression.of[unit];
}

static void
open_page (LwStudio *studio, const char *page)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  ACTIVATE (studio, "win.show-page", "s", page);
  lw_user_focus (studio->window);
  lw_user_await_frame (studio->window);
}

static void
drag (gpointer widget, double from, double to, double y)
{
  lw_user_point (widget, from, y);
  lw_user_hold_button (GDK_BUTTON_PRIMARY);
  lw_user_point (widget, (from + to) / 2, y);
  lw_user_point (widget, to, y);
  lw_user_release_button (GDK_BUTTON_PRIMARY);
}

static void
slide_to_end (GtkWidget *slider)
{
  lw_user_await_frame (slider);
  drag (slider, 20, gtk_widget_get_width (slider) + 20, gtk_widget_get_height (slider) / 2.0);
}

static void
write_library (LwStudio *studio)
{
  g_assert_no_errno (g_mkdir (lw_studio_get_path (studio, "expressions"), 0700));
  lw_studio_write (studio, "expressions/broken.json", "{");
  lw_studio_write (studio, "expressions/puff.json",
                   "{\"tags\": [\"windy\"], \"face_units\": {\"cheekPuff\": 0.5}}");

  for (int i = 0; i < N_FILES; i++)
    {
      g_autofree char *name = g_strdup_printf ("expressions/%d.json", i);

      lw_studio_write (studio, name, "{\"face_units\": {\"jawOpen\": 1}}");
    }
}

static void
test_library (LwStudio *studio, gconstpointer data)
{
  GtkWidget *inspector;
  GtkWidget *card;

  write_library (studio);
  open_page (studio, "library");
  inspector = GTK_WIDGET (studio->inspector);
  ACTIVATE (studio, "win.add-data-root", "s", studio->folder);
  LW_WAIT_UNTIL (lw_find_label (inspector, "1 note: *broken.json*") != NULL);

  lw_user_click (lw_find_type (inspector, GTK_TYPE_SEARCH_ENTRY));
  lw_user_type ("wind");
  LW_WAIT_UNTIL ((card = lw_find_name (inspector, "puff.json")) != NULL);
  slide_to_end (lw_find_type (card, GTK_TYPE_SCALE));
  LW_WAIT_UNTIL (lw_studio_get_weight_at (studio, 0.1, LW_ARKIT_CHEEK_PUFF) == 0.5);

  lw_studio_write (studio, "expressions/puff.json", "{\"face_units\": {\"cheekPuff\": 0.25}}");
  ACTIVATE (studio, "win.rebuild-expressions", NULL);
  LW_WAIT_UNTIL (get_unit (studio, LW_ARKIT_CHEEK_PUFF) == 0.25);

  ACTIVATE (studio, "win.apply-expression", "(sdb)",
            lw_studio_get_path (studio, "expressions/1.json"), 0.5, FALSE);
  g_assert_cmpfloat (get_unit (studio, LW_ARKIT_CHEEK_PUFF), ==, 0);
  g_assert_cmpfloat (get_unit (studio, LW_ARKIT_JAW_OPEN), ==, 0.5);

  for (int i = 0; i < 3; i++)
    lw_clip_undo (studio->clip);
  g_assert_null (lw_history_get_undo_label (lw_clip_get_history (studio->clip)));

  ACTIVATE (studio, "win.remove-data-root", "s", studio->folder);
  LW_WAIT_UNTIL (lw_library_get_entry (lw_library_get (), "puff.json") == NULL);
}

static GtkWidget *
begin_saving (LwStudio *studio, const char *typed)
{
  GtkWidget *dialog;

  lw_user_click (lw_find_action (studio->inspector, "win.save-expression"));
  dialog = lw_find_window_soon (LW_TYPE_SAVE_EXPRESSION_DIALOG);
  lw_user_focus (dialog);
  lw_user_type (typed);

  return dialog;
}

static void
test_composer (LwStudio *studio, gconstpointer data)
{
  const LwExpressionEntry *entry;
  GtkWidget *dialog;

  open_page (studio, "composer");
  slide_to_end (lw_find_type (lw_find_name (studio->inspector, "browDownLeft"), GTK_TYPE_SCALE));
  LW_WAIT_UNTIL (get_unit (studio, LW_ARKIT_BROW_DOWN_RIGHT) == 1);

  begin_saving (studio, "cross\t\ta, b");
  lw_user_press ("Return");
  LW_WAIT_UNTIL ((entry = lw_library_get_entry (lw_library_get (), "cross.json")) != NULL);
  g_assert_cmpstrv (entry->file->tags, ((const char *const[]){ "a", "b", NULL }));
  g_assert_cmpfloat (entry->file->units.of[LW_ARKIT_BROW_DOWN_LEFT], ==, 1);

  lw_user_focus (studio->window);
  dialog = begin_saving (studio, "cross");
  LW_WAIT_UNTIL (lw_find_label (dialog, "*already exists*") != NULL);
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"));
  gtk_window_destroy (GTK_WINDOW (dialog));

  lw_clip_undo (studio->clip);
  g_assert_true (lw_unit_weights_are_zero (&get_document (studio)->expression));
  lw_studio_settle (studio);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.35, LW_ARKIT_JAW_OPEN), >, 0.1);
  ACTIVATE (studio, "win.take-pose", NULL);
  g_assert_cmpfloat (get_unit (studio, LW_ARKIT_JAW_OPEN), >, 0.1);
}

static void
test_drop (LwStudio *studio, gconstpointer data)
{
  open_page (studio, "library");
  ACTIVATE (studio, "win.add-expression-clip", "s", "sad.json");
  LW_STUDIO_DROP (studio,
                  lw_studio_write (studio, "puff.json", "{\"face_units\": {\"cheekPuff\": 0.5}}"));
  g_assert_cmpfloat (get_unit (studio, LW_ARKIT_CHEEK_PUFF), ==, 0.5);
  g_assert_cmpuint (get_document (studio)->voices->len, ==, 1);
  g_assert_cmpuint (get_document (studio)->expression_clips->len, ==, 1);

  lw_clip_undo (studio->clip);
  g_assert_cmpfloat (get_unit (studio, LW_ARKIT_CHEEK_PUFF), ==, 0);
  g_assert_cmpuint (get_document (studio)->expression_clips->len, ==, 1);
}

/* Each as START-END/FADE-IN/FADE-OUT*WEIGHT. */
static gboolean
has_clips (LwStudio *studio, const char *expected)
{
  const GPtrArray *clips = get_document (studio)->expression_clips;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < clips->len; i++)
    {
      const LwExpressionLayer *clip = clips->pdata[i];

      g_string_append_printf (text, "%g-%g/%g/%g*%g ", clip->span.start, clip->span.end,
                              clip->fade_in, clip->fade_out, clip->weight);
    }

  return g_str_equal (g_strchomp (text->str), expected);
}

static void
drag_clip (LwStudio *studio, double from, double to, double y)
{
  drag (lw_timeline_get_expression_clip_lane (studio->timeline),
        LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, from),
        LW_LANE_HEADER_WIDTH + lw_viewport_time_to_x (studio->viewport, to), y);
}

static void
test_clips (LwStudio *studio, gconstpointer data)
{
  open_page (studio, "library");
  g_assert_null (lw_find_type (studio->window, LW_TYPE_EXPRESSION_CLIP_LANE));
  lw_viewport_set_range (studio->viewport, (LwRange){ 0.1, 0.5 });
  lw_user_click (lw_find_type (lw_find_name (studio->inspector, "angry.json"), GTK_TYPE_BUTTON));
  LW_WAIT_UNTIL (has_clips (studio, "0.1-0.5/0.1/0.1*1"));

  lw_user_await_frame (studio->window);
  drag_clip (studio, 0.3, 0.4, BELOW_KNOBS);
  drag_clip (studio, 0.6, 0.7, BELOW_KNOBS);
  drag_clip (studio, 0.3, 0.4, AT_KNOBS);
  LW_WAIT_UNTIL (has_clips (studio, "0.2-0.7/0.2/0.1*1"));

  lw_user_press ("F2");
  lw_user_focus (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG));
  lw_user_type ("0.5");
  lw_user_press ("Return");
  lw_user_focus (studio->window);
  lw_user_press ("period");
  lw_user_press ("ctrl+c");
  lw_user_press ("Home");
  lw_user_press ("ctrl+v");
  LW_WAIT_UNTIL (has_clips (studio, "0-0.5/0.2/0.1*0.5 0.21-0.71/0.2/0.1*0.5"));

  lw_user_press ("ctrl+shift+Right");
  lw_user_press ("Delete");
  LW_WAIT_UNTIL (lw_find_type (studio->window, LW_TYPE_EXPRESSION_CLIP_LANE) == NULL);
}

/* The library is laid out for the first time in the frame that the hint comes in. */
static void
test_clip_of_nothing (LwStudio *studio, gconstpointer data)
{
  open_page (studio, "mouth");
  ACTIVATE (studio, "win.make-expression-clip", NULL);
  lw_user_await_frame (studio->window);

  g_assert_nonnull (lw_find_label (studio->window, "Choose or compose an expression first"));
  g_assert_nonnull (lw_find_type (studio->window, GTK_TYPE_GRID_VIEW));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* Before anything is copied: GDK leaks when the dragging program asks about our clipboard. */
  lw_studio_add_test ("/expressions/drop", test_drop, NULL);
  lw_studio_add_test ("/expressions/clip-of-nothing", test_clip_of_nothing, NULL);
  lw_studio_add_test ("/expressions/clips", test_clips, NULL);
  lw_studio_add_test ("/expressions/composer", test_composer, NULL);
  lw_studio_add_test ("/expressions/library", test_library, NULL);

  return lw_studio_run_tests ();
}
