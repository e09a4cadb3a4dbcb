#include "character/lw-offscreen-view.h"

#include <epoxy/gl.h>

struct _LwOffscreenView
{
  GdkGLContext *context;
  LwCharacterRenderer *renderer;
  GLuint framebuffer;
  GLuint renderbuffer;
};

LwOffscreenView *
lw_offscreen_view_new (LwCharacterAsset *asset, GdkDisplay *display)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);
  LwCharacterRenderer *renderer;
  LwOffscreenView *self = NULL;

  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return NULL;

  gdk_gl_context_make_current (context);
  renderer = lw_character_renderer_new (asset, context, NULL);
  if (renderer != NULL)
    {
      self = g_new (LwOffscreenView, 1);
      *self = (LwOffscreenView){ g_object_ref (context), renderer };
      glGenFramebuffers (1, &self->framebuffer);
      glGenRenderbuffers (1, &self->renderbuffer);
    }
  gdk_gl_context_clear_current ();

  return self;
}

void
lw_offscreen_view_free (LwOffscreenView *self)
{
  gdk_gl_context_make_current (self->context);
  lw_character_renderer_free (self->renderer);
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteRenderbuffers (1, &self->renderbuffer);
  gdk_gl_context_clear_current ();

  g_object_unref (self->context);
  g_free (self);
}

/* OpenGL's rows run upward, and GLES is sure to give them only as RGBA. */
static cairo_surface_t *
read_picture (int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  g_autofree guint8 *pixels = g_malloc_n ((gsize) width * height, 4);
  const guint8 *rgba = pixels;

  glReadPixels (0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (int y = height - 1; y >= 0; y--)
    {
      guint32 *row = (guint32 *) (cairo_image_surface_get_data (surface)
                                  + (gsize) y * cairo_image_surface_get_stride (surface));

      for (int x = 0; x < width; x++, rgba += 4)
        row[x] = (guint32) rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
    }

  cairo_surface_mark_dirty (surface);
  return surface;
}

cairo_surface_t *
lw_offscreen_view_draw (LwOffscreenView *self, const LwShot *shot, const LwCharacterPose *pose)
{
  cairo_surface_t *surface;

  gdk_gl_context_make_current (self->context);
  glBindRenderbuffer (GL_RENDERBUFFER, self->renderbuffer);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, shot->width, shot->height);
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                             self->renderbuffer);

  lw_character_renderer_draw (self->renderer, shot, pose);
  surface = read_picture (shot->width, shot->height);
  gdk_gl_context_clear_current ();

  return surface;
}
