/* Track ▸ Line Up with Sound. */

#include <math.h>

#include "lw-studio.h"

#define RATE 8000
#define N_SYLLABLES 120
#define DELAY 1.5

/* A tone that follows the capture of the same @seed, DELAY seconds late. */
static void
write_sound (LwStudio *studio, guint32 seed)
{
  gsize lead = (gsize) (DELAY * RATE);
  gsize length = lead + N_SYLLABLES * RATE / 10;
  guint32 header[] = { 0x2e736e64, 24, length, 2, RATE, 1 }; /* of 8-bit Sun audio */
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  int height = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (header); i++)
    g_string_append_len (bytes, (const char *) &(guint32){ GUINT32_TO_BE (header[i]) }, 4);
  for (gsize i = 0; i < length; i++)
    {
      if (i >= lead && i % (RATE / 10) == 0)
        height = g_rand_int_range (random, 0, 100);
      g_string_append_c (bytes, (char) (gint8) (height * sin (0.7 * (double) i)));
    }

  g_assert_true (
    g_file_set_contents (lw_studio_get_path (studio, "take.wav"), bytes->str, bytes->len, NULL));
}

static void
open_take (LwStudio *studio, guint32 sound_seed)
{
  g_autoptr (GString) text = g_string_new ("time,jawOpen\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (studio->window), "line-up"));

  for (int i = 0; i < N_SYLLABLES; i++)
    g_string_append_printf (text, "%d.%d5,0.%02d\n", i / 10, i % 10,
                            g_rand_int_range (random, 0, 100));

  write_sound (studio, sound_seed);
  lw_studio_open (studio, lw_studio_write (studio, "take.csv", text->str));
}

/* Returns the dialog, once it says what matches the glob @pattern. */
static GtkWidget *
line_up (LwStudio *studio, const char *pattern)
{
  GtkWidget *dialog;

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "line-up", NULL);
  dialog = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  LW_WAIT_UNTIL (lw_find_label (dialog, pattern) != NULL);
  lw_user_focus (dialog);

  return dialog;
}

static double
get_offset_after (LwStudio *studio, const char *keys)
{
  lw_user_press (keys);
  LW_WAIT_UNTIL (lw_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);

  return lw_clip_get_document (studio->clip)->sound_offset;
}

static void
test_accept (LwStudio *studio, gconstpointer data)
{
  open_take (studio, 1);
  lw_clip_offset_sound (studio->clip, 0.5, NULL);

  line_up (studio, "*2.00 s earlier*strong match*");
  g_assert_cmpfloat_with_epsilon (get_offset_after (studio, "Return"), -DELAY, 0.02);

  line_up (studio, "Already Lined Up");
  g_assert_cmpfloat_with_epsilon (get_offset_after (studio, "Escape"), -DELAY, 0.02);

  lw_clip_undo (studio->clip);
  g_assert_cmpfloat (lw_clip_get_document (studio->clip)->sound_offset, ==, 0.5);
}

static void
test_weak (LwStudio *studio, gconstpointer data)
{
  open_take (studio, 2);
  g_assert_nonnull (lw_find_label (line_up (studio, "*weak match*"), "Move Anyway"));
  g_assert_cmpfloat (get_offset_after (studio, "Return"), ==, 0);
}

static void
test_cancel (LwStudio *studio, gconstpointer data)
{
  GtkWidget *dialog;

  open_take (studio, 1);
  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "line-up", NULL);
  dialog = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *) &dialog);
  gtk_window_close (GTK_WINDOW (dialog));

  LW_WAIT_UNTIL (dialog == NULL);
  g_assert_cmpfloat (lw_clip_get_document (studio->clip)->sound_offset, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/sync/accept", test_accept, NULL);
  lw_studio_add_test ("/sync/weak", test_weak, NULL);
  lw_studio_add_test ("/sync/cancel", test_cancel, NULL);

  return lw_studio_run_tests ();
}
