#pragma once

#include <glib.h>
#include <string.h>

#define LW_FBX_SIGNATURE "Kaydara FBX Binary"
#define LW_GLB_SIGNATURE "glTF"
#define LW_VMD_SIGNATURE "Vocaloid Motion Data"

/* Whether @data, which a zero follows, begins as one of the binary formats that are read. */
static inline gboolean
lw_binary_has_signature (const char *data)
{
  return g_str_has_prefix (data, LW_FBX_SIGNATURE) || g_str_has_prefix (data, LW_GLB_SIGNATURE)
         || g_str_has_prefix (data, LW_VMD_SIGNATURE);
}

/* Little-endian fields of binary files. */

static inline void
lw_binary_append_u32 (GString *out, guint32 number)
{
  guint32 little = GUINT32_TO_LE (number);

  g_string_append_len (out, (const char *) &little, sizeof little);
}

static inline void
lw_binary_append_float (GString *out, float number)
{
  guint32 bits;

  memcpy (&bits, &number, sizeof bits);
  lw_binary_append_u32 (out, bits);
}

static inline void
lw_binary_append_floats (GString *out, const float *numbers, gsize count)
{
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    g_string_append_len (out, (const char *) numbers, (gssize) (count * sizeof *numbers));
  else
    for (gsize i = 0; i < count; i++)
      lw_binary_append_float (out, numbers[i]);
}

static inline guint16
lw_binary_get_u16 (const guint8 *bytes)
{
  return bytes[0] | bytes[1] << 8;
}

static inline guint32
lw_binary_get_u32 (const guint8 *bytes)
{
  return lw_binary_get_u16 (bytes) | (guint32) lw_binary_get_u16 (bytes + 2) << 16;
}

static inline float
lw_binary_get_float (const guint8 *bytes)
{
  guint32 bits = lw_binary_get_u32 (bytes);
  float number;

  memcpy (&number, &bits, sizeof number);
  return number;
}
