#include "render/character/lw-egl.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

#include "model/lw-error.h"
#include "model/lw-i18n.h"

struct _LwEglContext
{
  EGLDisplay display;
  EGLContext context;
};

typedef struct
{
  EGLDisplay display;
  const char *missing; /* if that could not be opened */
} Driver;

static gboolean
has_library (const char *name)
{
  return dlopen (name, RTLD_LAZY | RTLD_LOCAL) != NULL;
}

/* libepoxy aborts at a call that it cannot find, so each step is checked before it is taken. */
static const char *
open_display (EGLDisplay *display)
{
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_display;

  if (!epoxy_has_egl ())
    return "libEGL.so.1 (libegl1)";
  if (!has_library ("libGL.so.1") && !has_library ("libOpenGL.so.0"))
    return "libOpenGL.so.0 (libopengl0)";

  get_display = (PFNEGLGETPLATFORMDISPLAYEXTPROC) eglGetProcAddress ("eglGetPlatformDisplayEXT");
  if (get_display == NULL
      || !epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
    return "libEGL_mesa.so.0 (libegl-mesa0)";

  *display = get_display (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  if (*display == EGL_NO_DISPLAY || !eglInitialize (*display, NULL, NULL))
    return "swrast_dri.so (libgl1-mesa-dri)";

  return NULL;
}

/* A process has but one such display, and to close it would end the contexts of other threads. */
static gpointer
open_driver (gpointer data)
{
  static Driver driver;

  driver.missing = open_display (&driver.display);
  return &driver;
}

static const Driver *
get_driver (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, open_driver, NULL);
}

static gboolean
fail_without (const char *missing, GError **error)
{
  return lw_fail (error, LW_ERROR_PROGRAM,
                  _ ("a 3D character cannot be rendered without %s; drawings and the built-in face "
                     "still can"),
                  missing);
}

gboolean
lw_egl_check (GError **error)
{
  return get_driver ()->missing == NULL || fail_without (get_driver ()->missing, error);
}

LwEglContext *
lw_egl_context_new (GError **error)
{
  static const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                                    EGL_NONE };
  const Driver *driver = get_driver ();
  EGLContext context = EGL_NO_CONTEXT;

  if (!lw_egl_check (error))
    return NULL;

  if (eglBindAPI (EGL_OPENGL_API))
    context = eglCreateContext (driver->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  if (context != EGL_NO_CONTEXT
      && eglMakeCurrent (driver->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
    return g_memdup2 (&(LwEglContext){ driver->display, context }, sizeof (LwEglContext));

  if (context != EGL_NO_CONTEXT)
    eglDestroyContext (driver->display, context);
  fail_without ("OpenGL 3.2", error);
  return NULL;
}

void
lw_egl_context_free (LwEglContext *self)
{
  eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext (self->display, self->context);
  eglReleaseThread ();
  g_free (self);
}
