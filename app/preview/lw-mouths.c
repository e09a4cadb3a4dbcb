#include "preview/lw-mouths.h"

#include "model/lw-rig.h"
#include "preview/lw-mouth-link.h"
#include "render/lw-face.h"

struct _LwMouths
{
  GObject parent_instance;

  GHashTable *links; /* from the name of each voice that has drawings to its LwMouthLink */
};

G_DEFINE_FINAL_TYPE (LwMouths, lw_mouths, G_TYPE_OBJECT)

static GHashTable *
links_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void
emit_changed (LwMouths *self)
{
  g_signal_emit_by_name (self, "changed");
}

void
lw_mouths_follow (LwMouths *self, const LwDocument *document)
{
  g_autoptr (GHashTable) old = g_steal_pointer (&self->links);
  gboolean has_changed = FALSE;

  self->links = links_new ();
  for (guint i = 0; i < document->voices->len; i++)
    {
      const char *name = ((const LwVoice *) document->voices->pdata[i])->name;
      g_autoptr (LwCastMember) look = lw_document_dup_look (document, name);
      LwMouthLink *link = g_hash_table_lookup (old, name);

      if (link != NULL)
        g_object_ref (link);
      has_changed |= lw_mouth_link_follow (&link, look, G_CALLBACK (emit_changed), self);
      if (link != NULL)
        g_hash_table_insert (self->links, g_strdup (name), link);
    }

  if (has_changed)
    emit_changed (self);
}

static const LwMouthSet *
get_own (LwMouths *self, const LwVoice *voice)
{
  return lw_mouth_link_get_mouths (g_hash_table_lookup (self->links, voice->name));
}

/* Every clip has the same, so a step to another line need not draw them again. */
static cairo_surface_t *
get_built_in (LwViseme viseme)
{
  static cairo_surface_t *built_in[LW_N_VISEMES];

  if (built_in[viseme] == NULL)
    {
      LwPose pose = lw_viseme_get_pose (viseme);
      cairo_t *cr;

      built_in[viseme] = lw_mouth_thumbnail_new ();
      cr = cairo_create (built_in[viseme]);
      lw_face_draw_mouth (cr, &pose, LW_MOUTH_WIDTH, LW_MOUTH_HEIGHT);
      cairo_destroy (cr);
    }

  return built_in[viseme];
}

cairo_surface_t *
lw_mouths_get_thumbnail (LwMouths *self,
                         const LwShapeMap *map,
                         const LwVoice *voice,
                         const char *shape)
{
  const LwMouthSet *own = get_own (self, voice);
  const LwDrawing *drawing = own != NULL ? lw_mouth_set_find (own, map, voice, shape) : NULL;
  LwViseme viseme;

  if (drawing != NULL)
    return drawing->thumbnail;

  viseme = lw_shape_map_get (map, voice, shape);
  return viseme != LW_VISEME_UNKNOWN ? get_built_in (viseme) : NULL;
}

gboolean
lw_mouths_is_extra (LwMouths *self, const LwVoice *voice, const char *shape)
{
  const LwMouthSet *own = get_own (self, voice);

  return own != NULL && lw_shape_is_own_drawing (shape, voice, lw_mouth_set_get_files (own));
}

void
lw_mouths_list_extras (LwMouths *self, const LwVoice *voice, GPtrArray *shapes)
{
  const LwMouthSet *own = get_own (self, voice);
  const GPtrArray *extras = own != NULL ? lw_mouth_set_get_extras (own) : NULL;

  for (guint i = 0; extras != NULL && i < extras->len; i++)
    if (lw_mouths_is_extra (self, voice, extras->pdata[i]))
      g_ptr_array_add (shapes, extras->pdata[i]);
}

static void
lw_mouths_finalize (GObject *object)
{
  LwMouths *self = LW_MOUTHS (object);

  g_hash_table_unref (self->links);

  G_OBJECT_CLASS (lw_mouths_parent_class)->finalize (object);
}

static void
lw_mouths_class_init (LwMouthsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_mouths_finalize;
  g_signal_new ("changed", LW_TYPE_MOUTHS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_mouths_init (LwMouths *self)
{
  self->links = links_new ();
}

LwMouths *
lw_mouths_new (void)
{
  return g_object_new (LW_TYPE_MOUTHS, NULL);
}
