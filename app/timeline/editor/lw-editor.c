#include "timeline/editor/lw-editor.h"

struct _LwEditor
{
  GObject parent_instance;

  LwClip *clip;
  LwViewport *viewport;
  LwMouths *mouths;
  LwEditable *target; /* weak */
  gboolean snaps;
};

G_DEFINE_FINAL_TYPE (LwEditor, lw_editor, G_TYPE_OBJECT)

enum
{
  PROP_SNAPS = 1
};

LwClip *
lw_editor_get_clip (LwEditor *self)
{
  return self->clip;
}

LwViewport *
lw_editor_get_viewport (LwEditor *self)
{
  return self->viewport;
}

LwMouths *
lw_editor_get_mouths (LwEditor *self)
{
  return self->mouths;
}

void
lw_editor_set_target (LwEditor *self, LwEditable *target)
{
  LwEditable *old = self->target;

  if (g_set_weak_pointer (&self->target, target))
    lw_editable_deselect (old);
  g_signal_emit_by_name (self, "selection-changed");
}

LwEditable *
lw_editor_get_target (LwEditor *self)
{
  return self->target;
}

double
lw_editor_snap (LwEditor *self, double time)
{
  LwRate rate = lw_viewport_get_rate (self->viewport);

  return self->snaps ? lw_rate_get_time (rate, lw_rate_get_frame (rate, time, LW_ROUND_NEAREST))
                     : time;
}

void
lw_editor_scrub (LwEditor *self, double time)
{
  g_signal_emit_by_name (self->viewport, "scrubbed", time);
}

void
lw_editor_hint (LwEditor *self, const char *text)
{
  lw_clip_hint (self->clip, text, FALSE);
}

static void
lw_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_assert (id == PROP_SNAPS);
  g_value_set_boolean (value, LW_EDITOR (object)->snaps);
}

static void
lw_editor_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_assert (id == PROP_SNAPS);
  LW_EDITOR (object)->snaps = g_value_get_boolean (value);
}

static void
lw_editor_finalize (GObject *object)
{
  LwEditor *self = LW_EDITOR (object);

  g_clear_weak_pointer (&self->target);
  g_object_unref (self->mouths);
  g_object_unref (self->clip);
  g_object_unref (self->viewport);

  G_OBJECT_CLASS (lw_editor_parent_class)->finalize (object);
}

static void
lw_editor_class_init (LwEditorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lw_editor_get_property;
  object_class->set_property = lw_editor_set_property;
  object_class->finalize = lw_editor_finalize;

  g_object_class_install_property (
    object_class, PROP_SNAPS,
    g_param_spec_boolean ("snaps", NULL, NULL, TRUE,
                          G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));
  g_signal_new ("selection-changed", LW_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_editor_init (LwEditor *self)
{
  self->mouths = lw_mouths_new ();
}

LwEditor *
lw_editor_new (LwClip *clip, LwViewport *viewport)
{
  LwEditor *self = g_object_new (LW_TYPE_EDITOR, NULL);

  self->clip = g_object_ref (clip);
  self->viewport = g_object_ref (viewport);

  return self;
}
