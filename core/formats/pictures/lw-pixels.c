#include "formats/pictures/lw-pixels.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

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

GBytes *
lw_pixels_to_png (cairo_surface_t *image)
{
  int width = cairo_image_surface_get_width (image);
  g_autoptr (GBytes) rgba = lw_pixels_to_rgba (image);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_bytes (
    rgba, GDK_COLORSPACE_RGB, TRUE, 8, width, cairo_image_surface_get_height (image), 4 * width);
  char *data;
  gsize size;

  return gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, "png", NULL, "compression", "3", NULL)
           ? g_bytes_new_take (data, size)
           : NULL;
}
