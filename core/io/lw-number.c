#include "io/lw-number.h"

#include <float.h>
#include <math.h>

/* Doubles hold every integer below 2^53 and these powers of ten exactly, so one division of the
 * two rounds just as strtod() does. */
#define MAX_EXACT_DIGITS 15
static const double powers_of_ten[MAX_EXACT_DIGITS + 1] = { 1e0,  1e1,  1e2,  1e3, 1e4,  1e5,
                                                            1e6,  1e7,  1e8,  1e9, 1e10, 1e11,
                                                            1e12, 1e13, 1e14, 1e15 };

/* Room for the largest double in fixed notation. */
#define MAX_NUMBER_LENGTH 400

/* Programs in Nordic locales write this in place of a hyphen. */
#define MINUS_SIGN "−"

static gboolean
parse_slowly (LwSpan text, double *number)
{
  char copy[MAX_NUMBER_LENGTH];
  gsize length = 0;
  char *end;

  if (text.length == 0 || text.length >= sizeof copy)
    return FALSE;

  /* strtod() would also take "nan", "inf" and hexadecimal. */
  for (const char *c = text.data; c < lw_span_end (text); c++)
    {
      if (lw_span_has_prefix (lw_span_between (c, lw_span_end (text)), MINUS_SIGN))
        {
          copy[length++] = '-';
          c += strlen (MINUS_SIGN) - 1;
        }
      else if (g_ascii_isdigit (*c) || strchr ("+-.,eE", *c) != NULL)
        copy[length++] = *c == ',' ? '.' : *c;
      else
        return FALSE;
    }
  copy[length] = '\0';

  *number = g_ascii_strtod (copy, &end);
  return end == copy + length && isfinite (*number);
}

gboolean
lw_number_parse (LwSpan text, double *number)
{
  const char *end = lw_span_end (text);
  gboolean is_negative = text.length > 0 && text.data[0] == '-';
  const char *first = text.data + is_negative;
  const char *mark = NULL;
  guint64 digits = 0;
  gsize n_digits;

  for (const char *c = first; c < end; c++)
    {
      guint digit = (guchar) *c - '0';

      if (G_LIKELY (digit <= 9))
        digits = digits * 10 + digit;
      else if ((*c == '.' || *c == ',') && mark == NULL)
        mark = c;
      else
        return parse_slowly (text, number);
    }

  n_digits = end - first - (mark != NULL);
  if (n_digits == 0 || n_digits > MAX_EXACT_DIGITS)
    return parse_slowly (text, number);

  *number = (double) digits / powers_of_ten[mark ? end - mark - 1 : 0];
  if (is_negative)
    *number = -*number;

  return TRUE;
}

gboolean
lw_number_from_digits (guint64 digits, gssize decimals, double *number)
{
  long double quotient = digits;

  if (decimals < 0 || decimals > (gssize) 3 * MAX_EXACT_DIGITS)
    return FALSE;

  if (decimals <= MAX_EXACT_DIGITS && digits >> DBL_MANT_DIG == 0)
    {
      *number = (double) digits / powers_of_ten[decimals];
      return TRUE;
    }

  /* With more precision the quotient is still a little off, which matters only near a tie. */
  for (; decimals > MAX_EXACT_DIGITS; decimals -= MAX_EXACT_DIGITS)
    quotient /= powers_of_ten[MAX_EXACT_DIGITS];
  quotient /= powers_of_ten[decimals];

  *number = (double) (quotient * (1 - 4 * LDBL_EPSILON));
  return *number == (double) (quotient * (1 + 4 * LDBL_EPSILON));
}

gboolean
lw_number_parse_value (LwSpan text, double *number)
{
  if (text.length == 0 || text.data[text.length - 1] != '%')
    return lw_number_parse (text, number);
  if (!lw_number_parse (lw_span_trim ((LwSpan){ text.data, text.length - 1 }), number))
    return FALSE;

  *number /= 100;
  return TRUE;
}

gboolean
lw_number_parse_whole (LwSpan text, gint64 *number)
{
  double real;

  if (!lw_number_parse (text, &real) || real != floor (real) || fabs (real) > 1e15)
    return FALSE;

  *number = real;
  return TRUE;
}

void
lw_number_append_printf (GString *out, const char *format, double number)
{
  char text[MAX_NUMBER_LENGTH];

  g_string_append (out, g_ascii_formatd (text, sizeof text, format, number));
}

void
lw_number_append_fixed (GString *out, double number, int decimals)
{
  double scaled = fabs (number) * powers_of_ten[decimals];
  char text[32];
  char *c = text + sizeof text;
  guint64 digits;

  /* The product is itself rounded, so only printf() can tell which way a near tie falls. */
  if (!(scaled < 1e12) || fabs (scaled - (double) (guint64) scaled - 0.5) < 1e-3)
    {
      gsize start = out->len;

      g_snprintf (text, sizeof text, "%%.%df", decimals);
      lw_number_append_printf (out, text, number);
      if (out->str[start] == '-' && strspn (out->str + start, "-0.") == out->len - start)
        g_string_erase (out, start, 1);
      return;
    }

  digits = (guint64) (scaled + 0.5);
  if (number < 0 && digits > 0)
    g_string_append_c (out, '-');

  for (int place = 0; place <= decimals || digits > 0; place++, digits /= 10)
    {
      if (place == decimals && decimals > 0)
        *--c = '.';
      *--c = '0' + digits % 10;
    }

  g_string_append_len (out, c, text + sizeof text - c);
}

void
lw_number_append_real (GString *out, double number, int decimals)
{
  gsize length;

  g_return_if_fail (decimals > 0);

  lw_number_append_fixed (out, number, decimals);
  for (length = out->len; out->str[length - 1] == '0' && out->str[length - 2] != '.';)
    length--;
  g_string_truncate (out, length);
}

void
lw_number_append (GString *out, double number, int decimals)
{
  lw_number_append_real (out, number, decimals);
  if (out->str[out->len - 1] == '0')
    g_string_truncate (out, out->len - 2);
}
