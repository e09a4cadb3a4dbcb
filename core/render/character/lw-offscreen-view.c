#include "render/character/lw-offscreen-view.h"

#include <epoxy/gl.h>

#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "render/character/lw-egl.h"

struct _LwOffscreenView
{
  GThreadPool *thread;
  GAsyncQueue *finished; /* of Call */
  LwCharacterAsset *asset;

  /* These belong to that thread. */
  LwEglContext *context;
  LwCharacterRenderer *renderer;
  GLuint framebuffer;
  GLuint renderbuffer;
  int width;
  int height;
};

typedef struct Call Call;

struct Call
{
  void (*run) (LwOffscreenView *self, Call *call);
  GError **error;
  const LwShot *shot;
  const LwCharacterPose *pose;
  cairo_surface_t *picture;
};

static void
run_call (gpointer data, gpointer view)
{
  LwOffscreenView *self = view;
  Call *call = data;

  call->run (self, call);
  g_async_queue_push (self->finished, call);
}

static void
call_and_wait (LwOffscreenView *self, Call *call)
{
  g_thread_pool_push (self->thread, call, NULL);
  g_async_queue_pop (self->finished);
}

static void
set_up (LwOffscreenView *self, Call *call)
{
  self->context = lw_egl_context_new (call->error);
  if (self->context == NULL)
    return;

  self->renderer = lw_character_renderer_new (self->asset, call->error);
  glGenFramebuffers (1, &self->framebuffer);
  glGenRenderbuffers (1, &self->renderbuffer);
}

/* The framebuffer goes with its context. */
static void
tear_down (LwOffscreenView *self, Call *call)
{
  g_clear_pointer (&self->renderer, lw_character_renderer_free);
  g_clear_pointer (&self->context, lw_egl_context_free);
}

LwOffscreenView *
lw_offscreen_view_new (LwCharacterAsset *asset, GError **error)
{
  g_autoptr (LwOffscreenView) self = g_new0 (LwOffscreenView, 1);

  self->thread = g_thread_pool_new (run_call, self, 1, TRUE, NULL);
  self->finished = g_async_queue_new ();
  self->asset = lw_character_asset_ref (asset);
  call_and_wait (self, &(Call){ set_up, error });

  return self->renderer != NULL ? g_steal_pointer (&self) : NULL;
}

void
lw_offscreen_view_free (LwOffscreenView *self)
{
  call_and_wait (self, &(Call){ tear_down });
  g_thread_pool_free (self->thread, FALSE, TRUE);
  g_async_queue_unref (self->finished);
  lw_character_asset_unref (self->asset);
  g_free (self);
}

static void
bind_framebuffer (LwOffscreenView *self, int width, int height)
{
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  if (width == self->width && height == self->height)
    return;

  self->width = width;
  self->height = height;
  glBindRenderbuffer (GL_RENDERBUFFER, self->renderbuffer);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, width, height);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                             self->renderbuffer);
}

/* The shader's colours are premultiplied, as cairo's are, but OpenGL's rows run upward. */
static void
read_picture (cairo_surface_t *picture, int width, int height)
{
  guint8 *pixels = cairo_image_surface_get_data (picture);
  gsize stride = cairo_image_surface_get_stride (picture);
  g_autofree guint8 *spare = g_malloc (stride);

  glReadPixels (0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
  for (guint8 *top = pixels, *bottom = pixels + (height - 1) * stride; top < bottom;
       top += stride, bottom -= stride)
    {
      memcpy (spare, top, stride);
      memcpy (top, bottom, stride);
      memcpy (bottom, spare, stride);
    }
  cairo_surface_mark_dirty (picture);
}

static void
draw (LwOffscreenView *self, Call *call)
{
  int width = call->shot->width;
  int height = call->shot->height;

  bind_framebuffer (self, width, height);
  lw_character_renderer_draw (self->renderer, call->shot, call->pose, TRUE);

  call->picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  if (glGetError () == GL_NO_ERROR && cairo_surface_status (call->picture) == CAIRO_STATUS_SUCCESS)
    {
      read_picture (call->picture, width, height);
      return;
    }

  g_clear_pointer (&call->picture, cairo_surface_destroy);
  g_set_error (call->error, LW_ERROR, LW_ERROR_LIMIT,
               _ ("OpenGL cannot draw the character at %d×%d pixels"), width, height);
}

cairo_surface_t *
lw_offscreen_view_draw (LwOffscreenView *self,
                        const LwShot *shot,
                        const LwCharacterPose *pose,
                        GError **error)
{
  Call call = { draw, error, shot, pose };

  call_and_wait (self, &call);
  return call.picture;
}
