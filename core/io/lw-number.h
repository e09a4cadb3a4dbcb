#pragma once

#include "io/lw-span.h"

/* Numbers in files, whatever the user's locale. */

/* Passes over a number such as -0.25 or 1e-7 at the start of @text, and returns where it ends.
 * @number is NAN if there is none, or if it takes lw_number_parse() to tell its value. */
const char *lw_number_scan (LwSpan text, gboolean takes_comma, double *number);

/* Reads a finite decimal number that fills @text. Its decimal mark may be a point or a comma. */
gboolean lw_number_parse (LwSpan text, double *number);

/* The same, or a percentage as a spreadsheet saves it: "50%" is 0.5. */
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
