#include "formats/pictures/lw-pixels.h"

#include <png.h>
#include <zlib.h>

typedef struct
{
  int red;
  int green;
  int blue;
  int alpha;
} Color;

/* Rows of ARGB32 have no padding. */
static const guint32 *
get_pixels (cairo_surface_t *image)
{
  return (const void *) cairo_image_surface_get_data (image);
}

static gsize
count_pixels (cairo_surface_t *image)
{
  return (gsize) cairo_image_surface_get_width (image) * cairo_image_surface_get_height (image);
}

static inline Color
unpack (guint32 pixel)
{
  return (Color){ (int) (pixel >> 16 & 0xff), (int) (pixel >> 8 & 0xff), (int) (pixel & 0xff),
                  (int) (pixel >> 24) };
}

static inline Color
unpremultiply (Color c)
{
  if (c.alpha == 0 || c.alpha == 255)
    return c;

  return (Color){ (c.red * 255 + c.alpha / 2) / c.alpha, (c.green * 255 + c.alpha / 2) / c.alpha,
                  (c.blue * 255 + c.alpha / 2) / c.alpha, c.alpha };
}

GBytes *
lw_pixels_to_rgba (cairo_surface_t *image)
{
  const guint32 *pixels = get_pixels (image);
  gsize count = count_pixels (image);
  guint8 *data = g_malloc (4 * count);

  for (gsize i = 0; i < count; i++)
    {
      Color c = unpremultiply (unpack (pixels[i]));

      memcpy (data + 4 * i, (guint8[]){ c.red, c.green, c.blue, c.alpha }, 4);
    }

  return g_bytes_new_take (data, 4 * count);
}

/* The weights are in 65,536ths. */
static inline guint8
weigh (Color c, int red, int green, int blue, int offset)
{
  return (red * c.red + green * c.green + blue * c.blue + (offset << 16) + (1 << 15)) >> 16;
}

static Color
average (const guint32 block[4])
{
  Color sum = { 2, 2, 2, 2 };

  for (int i = 0; i < 4; i++)
    {
      Color c = unpack (block[i]);

      sum = (Color){ sum.red + c.red, sum.green + c.green, sum.blue + c.blue, sum.alpha + c.alpha };
    }

  return unpremultiply ((Color){ sum.red / 4, sum.green / 4, sum.blue / 4, sum.alpha / 4 });
}

/* One sample of each for every 2 × 2 pixels. Most of a picture is flat, and repeats the last. */
static void
fill_chroma (cairo_surface_t *image, guint8 *u, guint8 *v)
{
  gsize width = cairo_image_surface_get_width (image);
  gsize height = cairo_image_surface_get_height (image);

  for (gsize y = 0; y < height; y += 2)
    {
      const guint32 *upper = get_pixels (image) + y * width;
      const guint32 *lower = y + 1 < height ? upper + width : upper;

      for (gsize x = 0; x < width; x += 2, u++, v++)
        {
          gsize next = MIN (x + 1, width - 1);
          gboolean repeats = x > 0 && next > x
                             && memcmp (upper + x, upper + x - 2, 2 * sizeof *upper) == 0
                             && memcmp (lower + x, lower + x - 2, 2 * sizeof *lower) == 0;
          Color mean =
            repeats ? (Color){ 0 }
                    : average ((const guint32[]){ upper[x], upper[next], lower[x], lower[next] });

          *u = repeats ? u[-1] : weigh (mean, -6596, -22188, 28784, 128);
          *v = repeats ? v[-1] : weigh (mean, 28784, -26145, -2639, 128);
        }
    }
}

static GBytes *
to_planes (cairo_surface_t *image, gboolean has_alpha)
{
  const guint32 *pixels = get_pixels (image);
  gsize count = count_pixels (image);
  gsize n_chroma = (gsize) ((cairo_image_surface_get_width (image) + 1) / 2)
                   * ((cairo_image_surface_get_height (image) + 1) / 2);
  gsize size = (has_alpha ? 2 : 1) * count + 2 * n_chroma;
  guint8 *data = g_malloc (size);

  for (gsize i = 0; i < count; i++)
    data[i] = i > 0 && pixels[i] == pixels[i - 1]
                ? data[i - 1]
                : weigh (unpremultiply (unpack (pixels[i])), 11966, 40254, 4064, 16);
  fill_chroma (image, data + count, data + count + n_chroma);
  for (gsize i = 0; has_alpha && i < count; i++)
    data[count + 2 * n_chroma + i] = unpack (pixels[i]).alpha;

  return g_bytes_new_take (data, size);
}

GBytes *
lw_pixels_to_yuv420p (cairo_surface_t *image)
{
  return to_planes (image, FALSE);
}

GBytes *
lw_pixels_to_yuva420p (cairo_surface_t *image)
{
  return to_planes (image, TRUE);
}

static void
append_to_file (png_struct *png, png_byte *data, size_t size)
{
  g_byte_array_append (png_get_io_ptr (png), data, size);
}

static void
flush_nothing (png_struct *png)
{
}

/* Trying each filter on each row and searching for matches, as GdkPixbuf and cairo do, takes
 * several times as long as painting. Most of a row is the same as the one above. */
static gboolean
encode_png (png_struct *png, png_info *info, const guint8 *rgba, gsize width, gsize height)
{
  if (setjmp (png_jmpbuf (png)) != 0)
    return FALSE;

  png_set_IHDR (png, info, width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter (png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
  png_set_compression_strategy (png, Z_RLE);
  png_set_compression_mem_level (png, 5);

  png_write_info (png, info);
  for (gsize y = 0; y < height; y++)
    png_write_row (png, rgba + 4 * width * y);
  png_write_end (png, NULL);

  return TRUE;
}

GBytes *
lw_pixels_to_png (cairo_surface_t *image)
{
  g_autoptr (GBytes) rgba = lw_pixels_to_rgba (image);
  g_autoptr (GByteArray) file = g_byte_array_new ();
  png_struct *png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_info *info = png_create_info_struct (png);
  gboolean is_encoded;

  png_set_write_fn (png, file, append_to_file, flush_nothing);
  is_encoded =
    info != NULL
    && encode_png (png, info, g_bytes_get_data (rgba, NULL), cairo_image_surface_get_width (image),
                   cairo_image_surface_get_height (image));
  png_destroy_write_struct (&png, &info);

  return is_encoded ? g_byte_array_free_to_bytes (g_steal_pointer (&file)) : NULL;
}
