#pragma once

#include <math.h>

#include "io/lw-span.h"

/* Numbers in files, whatever the user's locale. */

/* Doubles hold every integer below 2^53 and these powers of ten exactly, so one division of the
 * two rounds just as strtod() does. */
#define LW_MAX_EXACT_DIGITS 15
extern const double lw_powers_of_ten[LW_MAX_EXACT_DIGITS + 1];

/* Passes over a plain number such as -0.25 at the start of @text, and returns where it ends.
 * @number is NAN if there is none, or if it is too long to be read this quickly. */
static inline const char *
lw_number_scan (LwSpan text, gboolean takes_comma, double *number)
{
  const char *end = lw_span_end (text);
  gboolean is_negative = text.length > 0 && text.data[0] == '-';
  const char *c = text.data + is_negative;
  gsize n_whole = 0, n_decimals = 0;
  guint64 digits = 0;

  for (; c < end && *c >= '0' && *c <= '9'; c++, n_whole++)
    digits = digits * 10 + (*c - '0');
  if (c < end && (*c == '.' || (*c == ',' && takes_comma)))
    for (c++; c < end && *c >= '0' && *c <= '9'; c++, n_decimals++)
      digits = digits * 10 + (*c - '0');

  if (n_whole + n_decimals == 0 || n_whole + n_decimals > LW_MAX_EXACT_DIGITS)
    *number = NAN;
  else
    *number = (is_negative ? -1.0 : 1.0) * (double) (gint64) digits / lw_powers_of_ten[n_decimals];

  return c;
}

/* Reads a finite decimal number that fills @text. Its decimal mark may be a point or a comma. */
gboolean lw_number_parse (LwSpan text, double *number);

/* How many digits a guint64 always holds. */
#define LW_NUMBER_MAX_DIGITS 19

/* @digits with the point @decimals places from their end, rounded just as strtod() would. Returns
 * %FALSE in the rare case that it takes strtod() to tell. */
gboolean lw_number_from_digits (guint64 digits, gssize decimals, double *number);

/* As lw_number_parse(), or a percentage as a spreadsheet saves it: "50%" is 0.5. */
gboolean lw_number_parse_value (LwSpan text, double *number);

/* For a number with no fraction: "12", or "12.0" from a spreadsheet. */
gboolean lw_number_parse_whole (LwSpan text, gint64 *number);

/* Appends what printf's "%.*f" would, but never a negative zero. */
void lw_number_append_fixed (GString *out, double number, int decimals);

/* The same without trailing zeros: 0.5, 12. */
void lw_number_append (GString *out, double number, int decimals);

/* The same, but a whole number keeps one zero: 0.5, 12.0. */
void lw_number_append_real (GString *out, double number, int decimals);

/* Appends what printf's "%.7G" would, which is about all that single precision holds. */
void lw_number_append_float (GString *out, float number);

/* Appends @number by a printf @format such as "%.4f". */
void lw_number_append_printf (GString *out, const char *format, double number);
