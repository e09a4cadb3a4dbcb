#include "lw-test.h"

typedef struct
{
  const char *name;
  double fps;
  LwRate exact;
  int usual;
} Rate;

static const Rate rates[] = {
  { "film", 24, { 24, 1 }, 24 },          { "ntsc-film", 23.976, { 24000, 1001 }, 24 },
  { "ntsc", 29.97, { 30000, 1001 }, 30 }, { "slow-phone", 59.9, { 599000, 10000 }, 60 },
  { "unusual", 37, { 37, 1 }, 37 },
};

static void
test_rate (gconstpointer data)
{
  const Rate *row = data;
  LwRate rate = lw_rate_from_fps (row->fps);

  g_assert_cmpint (rate.numerator, ==, row->exact.numerator);
  g_assert_cmpint (rate.denominator, ==, row->exact.denominator);
  g_assert_cmpfloat (lw_rate_get_fps (lw_rate_nearest_usual (row->fps)), ==, row->usual);

  /* A frame's own time is on that frame, however it is rounded and however late it is. */
  for (gint64 frame = 0; frame < 500000; frame += 97)
    for (LwRounding rounding = LW_ROUND_DOWN; rounding <= LW_ROUND_UP; rounding++)
      g_assert_cmpint (lw_rate_get_frame (rate, lw_rate_get_time (rate, frame), rounding), ==,
                       frame);
}

static void
test_median_step (void)
{
  static const double times[] = { 0, 0, 1, 2, 2, 9, 10 };

  g_assert_cmpfloat (lw_times_get_median_step (times, G_N_ELEMENTS (times)), ==, 1);
  g_assert_cmpfloat (lw_times_get_median_step (times, 2), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/time/rate", rates, test_rate);
  g_test_add_func ("/time/median-step", test_median_step);

  return g_test_run ();
}
