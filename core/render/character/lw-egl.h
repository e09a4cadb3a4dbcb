#pragma once

#include <glib.h>

/* An OpenGL context that needs no display, through surfaceless EGL. It is current on the thread
 * that made it, which must have no other, until that thread frees it. */
typedef struct _LwEglContext LwEglContext;

/* EGL is loaded only by these two. The first names what is missing, without making a context. */
gboolean lw_egl_check (GError **error);
LwEglContext *lw_egl_context_new (GError **error);
void lw_egl_context_free (LwEglContext *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwEglContext, lw_egl_context_free)
