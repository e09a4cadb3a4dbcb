#include "render/lw-picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <stdlib.h>

#include "io/lw-input.h"

#define MAX_FILE_BYTES ((goffset) 64 << 20)
#define MAX_SURFACE_SIDE 1440

/* Smaller steps, out of 255, are taken for the noise of compression. */
#define VISIBLE_STEP 40

#define THUMBNAIL_DENSITY 3
#define THUMBNAIL_MARGIN 1.0

static guint32 *
get_row (cairo_surface_t *surface, int y)
{
  return (void *) (cairo_image_surface_get_data (surface)
                   + (gsize) y * cairo_image_surface_get_stride (surface));
}

static guint32
premultiply (guint32 value, guint32 alpha)
{
  return (value * alpha + 127) / 255;
}

static cairo_surface_t *
convert (const GdkPixbuf *pixbuf)
{
  int width = gdk_pixbuf_get_width (pixbuf);
  int height = gdk_pixbuf_get_height (pixbuf);
  int n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  for (int y = 0; y < height; y++)
    {
      const guint8 *in =
        gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);
      guint32 *out = get_row (surface, y);

      for (int x = 0; x < width; x++, in += n_channels)
        {
          guint32 alpha = n_channels == 4 ? in[3] : 255;

          out[x] = alpha << 24 | premultiply (in[0], alpha) << 16 | premultiply (in[1], alpha) << 8
                   | premultiply (in[2], alpha);
        }
    }

  cairo_surface_mark_dirty (surface);
  return surface;
}

LwPicture *
lw_picture_load (const char *path, gboolean *is_oversized)
{
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  LwPicture picture = { 0 };
  GdkPixbufFormat *format = NULL;
  goffset size = 0;

  if (lw_input_check_path (path, &size, NULL) && size <= MAX_FILE_BYTES)
    format = gdk_pixbuf_get_file_info (path, &picture.width, &picture.height);

  *is_oversized =
    size > MAX_FILE_BYTES || MAX (picture.width, picture.height) > LW_MAX_PICTURE_SIDE;
  if (!*is_oversized && picture.width > 0 && picture.height > 0)
    pixbuf = gdk_pixbuf_new_from_file_at_size (path, MIN (picture.width, MAX_SURFACE_SIDE),
                                               MIN (picture.height, MAX_SURFACE_SIDE), NULL);
  if (pixbuf == NULL)
    return NULL;

  picture.surface = convert (pixbuf);
  picture.path = g_strdup (path);
  picture.is_scalable = gdk_pixbuf_format_is_scalable (format);
  return g_memdup2 (&picture, sizeof picture);
}

LwPicture *
lw_picture_load_finer (const LwPicture *self, double width, double height)
{
  double most =
    self->is_scalable ? LW_MAX_PICTURE_SIDE / (double) MAX (self->width, self->height) : 1;
  double scale = MIN (MAX (width / self->width, height / self->height), most);
  int wanted = round (scale * self->width);
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  LwPicture finer = { self->width, self->height };

  if (wanted > cairo_image_surface_get_width (self->surface))
    pixbuf = gdk_pixbuf_new_from_file_at_scale (self->path, wanted,
                                                MAX (1, round (scale * self->height)), FALSE, NULL);
  if (pixbuf == NULL)
    return NULL;

  finer.surface = convert (pixbuf);
  return g_memdup2 (&finer, sizeof finer);
}

void
lw_picture_free (LwPicture *self)
{
  g_free (self->path);
  cairo_surface_destroy (self->surface);
  g_free (self);
}

gboolean
lw_picture_has_size_of (const LwPicture *self, const LwPicture *other)
{
  return self->width == other->width && self->height == other->height;
}

void
lw_picture_draw (const LwPicture *self, cairo_t *cr, LwBox box)
{
  int width = cairo_image_surface_get_width (self->surface);
  int height = cairo_image_surface_get_height (self->surface);

  /* Scaling by zero would put the caller's context in error for good. */
  if (box.width <= 0 || box.height <= 0)
    return;

  cairo_save (cr);
  cairo_translate (cr, box.x, box.y);
  cairo_scale (cr, box.width / width, box.height / height);
  cairo_set_source_surface (cr, self->surface, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_fill (cr);
  cairo_restore (cr);
}

static gboolean
differ (guint32 first, guint32 second)
{
  for (int shift = 0; first != second && shift < 32; shift += 8)
    if (abs ((int) (first >> shift & 0xff) - (int) (second >> shift & 0xff)) > VISIBLE_STEP)
      return TRUE;

  return FALSE;
}

static LwBox
get_union (LwBox a, LwBox b)
{
  double x = MIN (a.x, b.x);
  double y = MIN (a.y, b.y);

  return (LwBox){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                  MAX (a.y + a.height, b.y + b.height) - y };
}

void
lw_picture_add_difference (const LwPicture *self, const LwPicture *other, LwBox *box)
{
  int width = cairo_image_surface_get_width (self->surface);
  int height = cairo_image_surface_get_height (self->surface);
  double scale = (double) self->width / width;

  for (int y = 0; y < height && lw_picture_has_size_of (self, other); y++)
    {
      const guint32 *row = get_row (self->surface, y);
      const guint32 *other_row = get_row (other->surface, y);
      int left = 0;
      int right = width;
      LwBox line;

      while (left < right && !differ (row[left], other_row[left]))
        left++;
      while (left < right && !differ (row[right - 1], other_row[right - 1]))
        right--;

      line = (LwBox){ left * scale, y * scale, (right - left) * scale, scale };
      if (left < right)
        *box = box->width > 0 ? get_union (*box, line) : line;
    }
}

cairo_surface_t *
lw_mouth_thumbnail_new (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (
    CAIRO_FORMAT_ARGB32, THUMBNAIL_DENSITY * LW_MOUTH_WIDTH, THUMBNAIL_DENSITY * LW_MOUTH_HEIGHT);

  cairo_surface_set_device_scale (surface, THUMBNAIL_DENSITY, THUMBNAIL_DENSITY);
  return surface;
}

cairo_surface_t *
lw_picture_make_thumbnail (const LwPicture *self, LwBox crop)
{
  LwBox room = { THUMBNAIL_MARGIN, THUMBNAIL_MARGIN, LW_MOUTH_WIDTH - 2 * THUMBNAIL_MARGIN,
                 LW_MOUTH_HEIGHT - 2 * THUMBNAIL_MARGIN };
  LwBox shown = lw_box_fit (crop.width, crop.height, room);
  double scale = shown.width / crop.width;
  cairo_surface_t *surface = lw_mouth_thumbnail_new ();
  cairo_t *cr = cairo_create (surface);

  cairo_set_source_rgb (cr, LW_PAPER_RGB);
  cairo_paint (cr);
  lw_picture_draw (self, cr,
                   (LwBox){ shown.x - scale * crop.x, shown.y - scale * crop.y, scale * self->width,
                            scale * self->height });
  cairo_destroy (cr);

  return surface;
}
