/* Properties that hold for every format in the registry, on seeded random clips. */

#include "formats/lw-solo-option.h"
#include "lw-test.h"

#define N_SEEDS 12

static const char *const letters[] = { "A", "B", "C", "D", "E", "F", "G", "H", "X", NULL };
static const char *const mouths[] = { "AI", "E", "O", "U", "L", "MBP", "FV", "etc", "rest", NULL };
static const char *const columns[] = { "JawOpen", "MouthLeft", "MouthRight", "EyeBlinkLeft",
                                       "TongueOut" };

/* Rows of a number and a shape that begin at @first and rise by multiples of @step. */
static LwDocument *
make_cues (guint32 seed, const char *name, const char *const *shapes, int first, double step)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);
  int n_shapes = g_strv_length ((char **) shapes);
  int count = g_rand_int_range (random, 0, 5);

  /* The first cue tells the vocabularies apart. */
  for (int i = 0, n_cues = g_rand_int_range (random, 1, 60); i < n_cues; i++)
    {
      g_string_append_printf (text, "%g %s\n", first + count * step,
                              shapes[i > 0 ? g_rand_int_range (random, 0, n_shapes) : 0]);
      count += g_rand_int_range (random, 1, 20);
    }
  g_string_append_printf (text, "%g %s\n", first + count * step, shapes[n_shapes - 1]);

  return lw_test_read (name, text->str, NULL, NULL);
}

static LwDocument *
make_timed_cues (guint32 seed)
{
  return make_cues (seed, "a.tsv", letters, 0, 0.01);
}

static LwDocument *
make_framed_cues (guint32 seed)
{
  return make_cues (seed, "a.dat", mouths, 1, 1);
}

/* A second or so at 30 fps, with weights a little outside 0 to 1. */
static LwDocument *
make_capture (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new ("time");

  for (gsize column = 0; column < G_N_ELEMENTS (columns); column++)
    g_string_append_printf (text, ",%s", columns[column]);

  for (int frame = 0, n_frames = g_rand_int_range (random, 20, 50); frame < n_frames; frame++)
    {
      g_string_append_printf (text, "\n%.9f", frame / 30.0);
      for (gsize column = 0; column < G_N_ELEMENTS (columns); column++)
        g_string_append_printf (text, ",%.9f", g_rand_double_range (random, -0.02, 1.05));
    }

  return lw_test_read ("a.csv", text->str, NULL, NULL);
}

static void
assert_same_cues (const LwDocument *expected, const LwDocument *actual)
{
  g_autofree char *expected_text = lw_test_describe (expected);
  g_autofree char *actual_text = lw_test_describe (actual);

  g_assert_cmpstr (actual_text, ==, expected_text);
}

static void
test_second_pass (gconstpointer data)
{
  static LwDocument *(*const makers[]) (guint32) = { make_timed_cues, make_framed_cues,
                                                     make_capture };
  const LwFormat *format = data;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (LwDocument) source = makers[seed % G_N_ELEMENTS (makers)](seed);
      g_autoptr (LwDocument) copy = lw_test_pass_through (source, format->id, NULL);
      g_autofree char *first = lw_test_write (source, format->id, NULL, NULL);
      g_autofree char *second = lw_test_write (copy, format->id, NULL, NULL);

      g_assert_cmpstr (second, ==, first);
    }
}

static void
test_keeps_cues (gconstpointer data)
{
  const LwFormat *format = data;
  gboolean is_timed = g_str_has_prefix (format->id, "rhubarb");

  /* xLights has frames of its own, of 50 ms. */
  gboolean is_xlights = g_str_equal (format->id, "xlights");

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (LwDocument) source = is_timed     ? make_timed_cues (seed)
                                      : is_xlights ? make_cues (seed, "a.tsv", mouths, 0, 0.05)
                                                   : make_framed_cues (seed);
      g_autoptr (LwDocument) copy = lw_test_pass_through (source, format->id, NULL);

      assert_same_cues (source, copy);
    }
}

static void
test_keeps_curves (gconstpointer data)
{
  const LwFormat *format = data;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (LwDocument) source = make_capture (seed);
      g_autoptr (LwDocument) copy = lw_test_pass_through (source, format->id, NULL);
      guint n_found = 0;

      for (guint i = 0; i < source->channels->len * copy->channels->len; i++)
        {
          const LwChannel *ours = source->channels->pdata[i % source->channels->len];
          const LwChannel *theirs = copy->channels->pdata[i / source->channels->len];
          LwArkit unit = copy->has_reversed_shifts && lw_arkit_is_sideways_shift (theirs->unit)
                           ? lw_arkit_get_opposite (theirs->unit)
                           : theirs->unit;

          n_found += ours->unit == unit;
          for (gsize key = 0; ours->unit == unit && key < ours->n_keys; key++)
            g_assert_cmpfloat_with_epsilon (
              lw_channel_sample (theirs, ours->times[key]), ours->values[key],
              lw_format_has_stage (format, LW_STAGE_THIN) ? 0.015001 : 1e-4);
        }

      g_assert_cmpuint (n_found, ==, G_N_ELEMENTS (columns));
    }
}

static void
test_cues_through_a_track (gconstpointer options)
{
  for (guint32 seed = 0; seed < 2 * N_SEEDS; seed++)
    {
      g_autoptr (LwDocument) source = seed % 2 ? make_timed_cues (seed) : make_framed_cues (seed);
      g_autoptr (LwDocument) track = lw_test_pass_through (source, "track-json", options);
      g_autoptr (LwDocument) copy = lw_test_pass_through (track, source->format, options);

      assert_same_cues (source, copy);
    }
}

static void
add_for_format (const char *property, const LwFormat *format, GTestDataFunc func)
{
  g_autofree char *path = g_strconcat ("/round-trip/", property, "/", format->id, NULL);

  g_test_add_data_func (path, format, func);
}

static void
test_solo_has_its_option (void)
{
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      g_autoptr (LwSettings) settings = lw_settings_new ((*format)->write_options);

      g_assert_cmpint ((*format)->needs.can_solo, ==,
                       lw_settings_find_option (settings, LW_SOLO) != NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      /* An expression holds one instant, and an engine's file other names. They have their own
       * round trips. */
      if ((*format)->read == NULL || !lw_format_exports (*format)
          || *format == &lw_format_expression || (*format)->group == LW_FORMAT_ENGINE)
        continue;

      add_for_format ("second-pass", *format, test_second_pass);
      add_for_format ("keeps", *format,
                      (*format)->group == LW_FORMAT_CUES ? test_keeps_cues : test_keeps_curves);
    }

  g_test_add_data_func ("/round-trip/through-a-track/natural", "model=natural",
                        test_cues_through_a_track);
  g_test_add_data_func ("/round-trip/through-a-track/classic", "model=classic",
                        test_cues_through_a_track);
  g_test_add_func ("/registry/solo-has-its-option", test_solo_has_its_option);

  return g_test_run ();
}
