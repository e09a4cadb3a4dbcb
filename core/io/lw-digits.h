#pragma once

#include <glib.h>
#include <string.h>

/* Reads up to eight digits at once, as the bytes of one integer (SWAR). A loop over them would
 * mispredict its end whenever the numbers of a file differ in length. */

#define LW_DIGITS_AT_ONCE 8
#define LW_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

typedef struct
{
  guint64 bytes; /* each less '0', and the first in the lowest */
  guint count;   /* of those at the start that are digits */
} LwDigits;

/* LW_DIGITS_AT_ONCE bytes must be readable at @text. */
static inline LwDigits
lw_digits_load (const char *text)
{
  guint64 bytes, others;

  memcpy (&bytes, text, sizeof bytes);
  bytes = GUINT64_FROM_LE (bytes) ^ LW_EACH_BYTE ('0');
  others = (bytes | (bytes + LW_EACH_BYTE (0x80 - 10))) & LW_EACH_BYTE (0x80);

  return (LwDigits){ bytes, others != 0 ? __builtin_ctzll (others) / 8 : LW_DIGITS_AT_ONCE };
}

/* Joins neighbours into pairs, fours and then all eight. */
static inline guint64
lw_digits_get_value (LwDigits self)
{
  guint64 value = self.count > 0 ? self.bytes << 8 * (LW_DIGITS_AT_ONCE - self.count) : 0;

  value = (value * 10 + (value >> 8)) & 0x00ff00ff00ff00ff;
  value = (value * 100 + (value >> 16)) & 0x0000ffff0000ffff;
  return (value * 10000 + (value >> 32)) & 0xffffffff;
}
