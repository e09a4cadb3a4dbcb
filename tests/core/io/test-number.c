#include <math.h>

#include "io/lw-number.h"
#include "lw-test.h"

#define N_TRIALS 50000

typedef struct
{
  const char *name;
  const char *text;
  double number; /* NAN if the text is refused */
} Spelling;

static const Spelling spellings[] = {
  { "comma", "0,25", 0.25 },
  { "bare-point", ".5", 0.5 },
  { "trailing-point", "5.", 5 },
  { "plus", "+1.5", 1.5 },
  { "minus-sign", "−1,5E−03", -1.5e-3 },
  { "exponent", "3,981014E-05", 3.981014e-05 },
  { "many-digits", "0.12345678901234567890", 0.12345678901234567890 },
  { "bare-exponent", "1e-", NAN },
  { "long-exponent", "1e-0002", 0.01 },
  { "empty", "", NAN },
  { "sign-alone", "-", NAN },
  { "point-alone", ".", NAN },
  { "nan", "nan", NAN },
  { "infinity", "-inf", NAN },
  { "overflow", "1e999", NAN },
  { "hexadecimal", "0x10", NAN },
  { "thousands", "1,234.5", NAN },
  { "unit", "1.5s", NAN },
  { "blank-inside", "1 5", NAN },
};

static void
test_spelling (gconstpointer data)
{
  const Spelling *row = data;
  double number = 0;

  g_assert_cmpint (lw_number_parse (lw_span (row->text), &number), ==, !isnan (row->number));
  if (!isnan (row->number))
    g_assert_cmpfloat (number, ==, row->number);
}

/* Of any size, and often on or beside a tie between two printed values. */
static double
draw_number (GRand *random, int decimals)
{
  double tie = (g_rand_int_range (random, -2000, 2000) + 0.5) / pow (10, decimals);

  switch (g_rand_int_range (random, 0, 3))
    {
    case 0:
      return tie;
    case 1:
      return nextafter (tie, g_rand_boolean (random) ? INFINITY : -INFINITY);
    default:
      return g_rand_double_range (random, -1, 1) * pow (10, g_rand_int_range (random, -12, 18));
    }
}

static void
test_parse_like_strtod (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < N_TRIALS; i++)
    {
      int decimals = g_rand_int_range (random, 0, 18);
      g_autofree char *text = g_strdup_printf ("%.*f", decimals, draw_number (random, decimals));
      double number;

      g_assert_true (lw_number_parse (lw_span (text), &number));
      g_assert_cmpfloat (number, ==, strtod (text, NULL));
    }
}

static void
test_print_like_printf (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (GString) out = g_string_new (NULL);

  for (int i = 0; i < N_TRIALS; i++)
    {
      int decimals = g_rand_int_range (random, 0, 11);
      double number = draw_number (random, decimals);
      g_autofree char *text = g_strdup_printf ("%.*f", decimals, number);
      gboolean is_negative_zero = text[0] == '-' && strtod (text, NULL) == 0;

      lw_number_append_fixed (g_string_truncate (out, 0), number, decimals);
      g_assert_cmpstr (out->str, ==, text + is_negative_zero);
    }
}

static void
test_float_like_printf (void)
{
  static const float edges[] = { 0, -0.0F, 1e-4F, 9.9999999e-5F, 0.99999997F, 1, 999999.97F, 1e7F };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) out = g_string_new (NULL);

  for (gsize i = 0; i < N_TRIALS; i++)
    {
      float number = i < G_N_ELEMENTS (edges)
                       ? edges[i]
                       : draw_number (random, g_rand_int_range (random, 0, 11));
      g_autofree char *text = g_strdup_printf ("%.7G", number);

      lw_number_append_float (g_string_truncate (out, 0), number);
      g_assert_cmpstr (out->str, ==, text);
    }
}

static void
test_trailing_zeros (void)
{
  g_autoptr (GString) out = g_string_new (NULL);

  lw_number_append (out, 100, 4);
  lw_number_append (g_string_append_c (out, ' '), 0.25, 4);
  lw_number_append (g_string_append_c (out, ' '), -1e-9, 4);
  lw_number_append_real (g_string_append_c (out, ' '), 100, 4);
  g_assert_cmpstr (out->str, ==, "100 0.25 0 100.0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/number/parse", spellings, test_spelling);
  g_test_add_func ("/number/parse-like-strtod", test_parse_like_strtod);
  g_test_add_func ("/number/print-like-printf", test_print_like_printf);
  g_test_add_func ("/number/float-like-printf", test_float_like_printf);
  g_test_add_func ("/number/trailing-zeros", test_trailing_zeros);

  return g_test_run ();
}
