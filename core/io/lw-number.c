#include "io/lw-number.h"

#include <float.h>
#include <math.h>

#include "io/lw-digits.h"

/* Doubles hold every integer below 2^53 and these powers of ten exactly, so one division of the
 * two rounds just as strtod() does. */
#define MAX_EXACT_DIGITS 15
static const double powers_of_ten[MAX_EXACT_DIGITS + 1] = { 1e0,  1e1,  1e2,  1e3, 1e4,  1e5,
                                                            1e6,  1e7,  1e8,  1e9, 1e10, 1e11,
                                                            1e12, 1e13, 1e14, 1e15 };

/* Room for the largest double in fixed notation. */
#define MAX_NUMBER_LENGTH 400

/* A sign, a point and the digits that are printed without printf(). */
#define MAX_QUICK_LENGTH (MAX_EXACT_DIGITS + 3)

/* How many a guint64 always holds. */
#define MAX_SUMMED_DIGITS 19

/* Programs in Nordic locales write this in place of a hyphen. */
#define MINUS_SIGN "−"

static gboolean
parse_slowly (LwSpan text, double *number)
{
  char copy[MAX_NUMBER_LENGTH];
  gsize length = 0;
  char *end;

  if (text.length == 0 || text.length >= sizeof copy || g_ascii_isalpha (*text.data))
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

/* With more precision the quotient is still a little off, which matters only near a tie. */
G_GNUC_NO_INLINE static gboolean
divide_finely (guint64 digits, gssize decimals, double *number)
{
  long double quotient = digits;

  if (decimals < 0 || decimals > (gssize) 3 * MAX_EXACT_DIGITS)
    return FALSE;

  for (; decimals > MAX_EXACT_DIGITS; decimals -= MAX_EXACT_DIGITS)
    quotient /= powers_of_ten[MAX_EXACT_DIGITS];
  quotient /= powers_of_ten[decimals];

  *number = (double) (quotient * (1 - 4 * LDBL_EPSILON));
  return *number == (double) (quotient * (1 + 4 * LDBL_EPSILON));
}

/* @digits with the point @decimals places from their end, rounded just as strtod() would. Returns
 * %FALSE in the rare case that it takes strtod() to tell. */
static gboolean
shift_point (guint64 digits, gssize decimals, double *number)
{
  if (decimals < 0 || decimals > MAX_EXACT_DIGITS || digits >> DBL_MANT_DIG != 0)
    return divide_finely (digits, decimals, number);

  *number = (double) digits / powers_of_ten[decimals];
  return TRUE;
}

/* Zeros in front do not count; a point among the rest does, which errs on the safe side. */
static gboolean
has_too_many_digits (const char *c, const char *end)
{
  while (end - c > MAX_SUMMED_DIGITS && (*c < '1' || *c > '9'))
    c++;

  return end - c > MAX_SUMMED_DIGITS;
}

/* Returns @start unless an exponent begins there. A huge one is cut down, and still huge. */
static const char *
scan_exponent (const char *start, const char *end, int *exponent)
{
  const char *first, *c;
  int size = 0;

  if (end - start < 2 || (*start != 'e' && *start != 'E'))
    return start;

  first = start + 1 + (start[1] == '-' || start[1] == '+');
  for (c = first; c < end && g_ascii_isdigit (*c); c++)
    size = MIN (size, G_MAXINT / 20) * 10 + (*c - '0');

  *exponent = start[1] == '-' ? -size : size;
  return c > first ? c : start;
}

/* Appends the digits at @c to @digits, and returns their end. */
static inline const char *
scan_decimals (const char *c, const char *end, guint64 *digits)
{
  if (end - c >= LW_DIGITS_AT_ONCE)
    {
      LwDigits first = lw_digits_load (c);

      *digits = *digits * (guint32) powers_of_ten[first.count] + lw_digits_get_value (first);
      c += first.count;
    }

  for (; c < end && *c >= '0' && *c <= '9'; c++)
    *digits = *digits * 10 + (*c - '0');

  return c;
}

const char *
lw_number_scan (LwSpan text, gboolean takes_comma, double *number)
{
  const char *end = lw_span_end (text);
  gboolean is_negative = text.length > 0 && text.data[0] == '-';
  const char *c = text.data + is_negative;
  gssize n_whole = 0, n_decimals = 0;
  guint64 digits = 0;
  int exponent = 0;
  const char *after;

  for (; c < end && *c >= '0' && *c <= '9'; c++, n_whole++)
    digits = digits * 10 + (*c - '0');
  if (c < end && (*c == '.' || (*c == ',' && takes_comma)))
    {
      const char *decimals = c + 1;

      c = scan_decimals (decimals, end, &digits);
      n_decimals = c - decimals;
    }

  after = scan_exponent (c, end, &exponent);
  if (n_whole + n_decimals == 0 || has_too_many_digits (text.data, c)
      || !shift_point (digits, n_decimals - exponent, number))
    *number = NAN;
  else if (is_negative)
    *number = -*number;

  return after;
}

gboolean
lw_number_parse (LwSpan text, double *number)
{
  double plain;

  if (lw_number_scan (text, TRUE, &plain) != lw_span_end (text) || isnan (plain))
    return parse_slowly (text, number);

  *number = plain;
  return TRUE;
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

/* The digits of @number's size, rounded to @decimals, without the point. Returns %FALSE if only
 * printf() can tell them: the product is itself rounded, so a near tie may fall either way. */
static inline gboolean
round_to_digits (double number, int decimals, guint64 *digits)
{
  double scaled = fabs (number) * powers_of_ten[decimals];
  double fraction;

  if (!(scaled < 1e12))
    return FALSE;

  fraction = scaled - (double) (gint64) scaled;
  *digits = (gint64) scaled + (fraction > 0.5);
  return fabs (fraction - 0.5) >= 1e-3;
}

static void
append_slowly (GString *out, double number, int decimals)
{
  gsize start = out->len;
  char format[16];

  g_snprintf (format, sizeof format, "%%.%df", decimals);
  lw_number_append_printf (out, format, number);
  if (out->str[start] == '-' && strspn (out->str + start, "-0.") == out->len - start)
    g_string_erase (out, start, 1);
}

/* Fills @count places with the last of @digits, two at a time, and returns those that are left. */
static inline guint64
put_digits (char *places, int count, guint64 digits)
{
  static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                              "25262728293031323334353637383940414243444546474849"
                              "50515253545556575859606162636465666768697071727374"
                              "75767778798081828384858687888990919293949596979899";

  for (; count >= 2; count -= 2, digits /= 100)
    memcpy (places + count - 2, pairs + digits % 100 * 2, 2);
  if (count == 0)
    return digits;

  *places = '0' + digits % 10;
  return digits / 10;
}

/* Ends the text at @length, which is within the string's room. */
static inline void
set_length (GString *out, gsize length)
{
  out->len = length;
  out->str[length] = '\0';
}

void
lw_number_append_fixed (GString *out, double number, int decimals)
{
  gsize start = out->len;
  int n_whole = 1;
  guint64 digits;
  char *c;

  if (!round_to_digits (number, decimals, &digits))
    {
      append_slowly (out, number, decimals);
      return;
    }

  while (n_whole + decimals <= MAX_EXACT_DIGITS
         && (double) (gint64) digits >= powers_of_ten[n_whole + decimals])
    n_whole++;

  /* Printing in place saves a call and a copy, which would take as long as all the rest. */
  if (start + MAX_QUICK_LENGTH >= out->allocated_len)
    g_string_set_size (out, start + MAX_QUICK_LENGTH);
  c = out->str + start;
  *c = '-';
  c += number < 0 && digits > 0;

  put_digits (c, n_whole, put_digits (c + n_whole + 1, decimals, digits));
  c[n_whole] = '.';
  set_length (out, c - out->str + n_whole + (decimals > 0) + decimals);
}

void
lw_number_append_real (GString *out, double number, int decimals)
{
  gsize length;

  g_return_if_fail (decimals > 0);

  lw_number_append_fixed (out, number, decimals);
  for (length = out->len; out->str[length - 1] == '0' && out->str[length - 2] != '.';)
    length--;
  set_length (out, length);
}

void
lw_number_append (GString *out, double number, int decimals)
{
  lw_number_append_real (out, number, decimals);
  if (out->str[out->len - 1] == '0')
    set_length (out, out->len - 2);
}

void
lw_number_append_float (GString *out, float number)
{
  double size = fabsf (number);
  int decimals = 1;

  if (size == 0)
    {
      g_string_append (out, signbit (number) ? "-0" : "0");
    }
  else if (size >= 1e-4 && size < 1e6)
    {
      while (size * powers_of_ten[decimals] < 1e6)
        decimals++;
      lw_number_append (out, number, decimals);
    }
  else
    {
      lw_number_append_printf (out, "%.7G", number);
    }
}
