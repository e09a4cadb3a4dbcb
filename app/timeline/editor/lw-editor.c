#include "timeline/editor/lw-editor.h"

#include "edit/lw-correction-edit.h"

struct _LwEditor
{
  GObject parent_instance;

  LwClip *clip;
  LwViewport *viewport;
  LwMouths *mouths;
  LwEditable *target; /* weak */
  gboolean snaps;
  double falloff;
};

G_DEFINE_FINAL_TYPE (LwEditor, lw_editor, G_TYPE_OBJECT)

enum
{
  PROP_SNAPS = 1,
  PROP_FALLOFF,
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

double
lw_editor_get_falloff (LwEditor *self)
{
  return self->falloff;
}

void
lw_editor_step_falloff (LwEditor *self, int direction)
{
  static const double steps[] = { 0,   0.03, 0.05, 0.07, 0.1, 0.15,          0.2,
                                  0.3, 0.5,  0.75, 1,    1.5, LW_MAX_FALLOFF };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      double step = steps[direction < 0 ? G_N_ELEMENTS (steps) - 1 - i : i];

      if ((step - self->falloff) * direction > LW_SAME_TIME)
        {
          g_object_set (self, "falloff", step, NULL);
          return;
        }
    }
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
  if (id == PROP_SNAPS)
    g_value_set_boolean (value, LW_EDITOR (object)->snaps);
  else
    g_value_set_double (value, LW_EDITOR (object)->falloff);
}

static void
lw_editor_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_SNAPS)
    LW_EDITOR (object)->snaps = g_value_get_boolean (value);
  else
    LW_EDITOR (object)->falloff = g_value_get_double (value);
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
  g_object_class_install_property (
    object_class, PROP_FALLOFF,
    g_param_spec_double ("falloff", NULL, NULL, 0, LW_MAX_FALLOFF, LW_CORRECTION_FALLOFF,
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
