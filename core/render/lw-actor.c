#include "render/lw-actor.h"

#include <math.h>

#include "face/lw-character-file.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "render/character/lw-character-painter.h"
#include "render/lw-exposures.h"
#include "render/lw-figure.h"
#include "render/lw-preview-bake.h"

/* It has just one of @exposures, @face and @character. */
struct _LwActor
{
  LwFigure figure;
  LwExposures *exposures;
  LwTrack *face;
  LwCharacterPainter *character;
  double start;
  gsize n_moves;
};

static gboolean
load_drawings (LwActor *self,
               const LwDocument *document,
               const LwCastMember *look,
               const LwSound *sound,
               LwNotes *notes,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (LwMouthSet) mouths =
    lw_mouth_set_load (look->mouths_path, look->head_path, cancellable);
  const char *problem = lw_mouth_set_get_problem (mouths);
  g_auto (GStrv) lines = g_strsplit (problem != NULL ? problem : "", "\n", -1);
  g_autofree char *name = g_filename_display_name (look->mouths_path);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (lw_mouth_set_is_empty (mouths))
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("there are no readable drawings named after mouths in %s"), name);

  for (char **line = lines; *line != NULL; line++)
    lw_notes_add (notes, "%s", *line);

  self->figure.place = look->place;
  self->exposures = lw_exposures_new_cut (document, mouths, sound, cancellable, error);
  return self->exposures != NULL;
}

/* The stage does without a setting that it cannot use, but an export does not. */
static LwPreviewBake *
bake (const LwDocument *document,
      const LwPlanAssets *assets,
      GCancellable *cancellable,
      GError **error)
{
  g_autoptr (LwPreviewBake) result = lw_preview_bake_new (document, assets, NULL);
  g_autoptr (GList) problems = NULL;

  if (!lw_preview_bake_run (result, cancellable, error))
    return NULL;

  problems = g_hash_table_get_values (result->problems);
  if (problems == NULL)
    return g_steal_pointer (&result);

  g_set_error_literal (error, LW_ERROR, LW_ERROR_USAGE, problems->data);
  return NULL;
}

static gboolean
load_character (LwActor *self,
                const LwDocument *document,
                const LwPlanAssets *assets,
                LwNotes *notes,
                GCancellable *cancellable,
                GError **error)
{
  const char *path = lw_document_get_character_path (document);
  g_autoptr (LwCharacter) character =
    assets->character != NULL && g_strcmp0 (assets->character->path, path) == 0
      ? lw_character_ref (assets->character)
      : lw_character_load (path, notes, cancellable, error);
  g_autoptr (LwPreviewBake) baked =
    character != NULL
      ? bake (document, &(LwPlanAssets){ assets->sound, character }, cancellable, error)
      : NULL;

  if (baked != NULL)
    self->character = lw_character_painter_new (
      character, baked->lanes, baked->face, lw_document_get_settings_for (document, "character"),
      notes, cancellable, error);

  return self->character != NULL;
}

static gboolean
load_face (LwActor *self,
           const LwDocument *document,
           const LwPlanAssets *assets,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (LwPreviewBake) baked =
    bake (document, &(LwPlanAssets){ assets->sound }, cancellable, error);

  self->face = baked != NULL ? lw_track_ref (baked->face) : NULL;
  return self->face != NULL;
}

LwActor *
lw_actor_new (const LwDocument *document,
              double start,
              guint speaker,
              const LwPlanAssets *assets,
              LwNotes *notes,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LwCastMember) look =
    lw_document_dup_look (document, lw_document_get_speaker (document));
  g_autoptr (LwActor) self = g_new (LwActor, 1);
  gboolean is_loaded;

  *self = (LwActor){ { speaker, .rereads = TRUE }, .start = start };
  if (lw_document_get_character_path (document) != NULL)
    is_loaded = load_character (self, document, assets, notes, cancellable, error);
  else if (look->mouths_path != NULL)
    is_loaded = load_drawings (self, document, look, assets->sound, notes, cancellable, error);
  else
    is_loaded = load_face (self, document, assets, cancellable, error);

  return is_loaded ? g_steal_pointer (&self) : NULL;
}

void
lw_actor_free (LwActor *self)
{
  lw_figure_clear (&self->figure);
  g_clear_pointer (&self->exposures, lw_exposures_free);
  g_clear_pointer (&self->face, lw_track_unref);
  g_clear_pointer (&self->character, lw_character_painter_free);
  g_free (self);
}

gboolean
lw_actor_is_drawn (const LwActor *self)
{
  return self->exposures != NULL;
}

gsize
lw_actor_seek (LwActor *self, double time)
{
  LwPose pose;

  if (self->exposures != NULL)
    {
      lw_figure_set_drawing (&self->figure, lw_exposures_get_mouths (self->exposures),
                             lw_exposures_find (self->exposures, time));
      return GPOINTER_TO_SIZE (self->figure.drawing);
    }

  /* A frame's own time must find the step that begins on it. */
  time += self->start + LW_SAME_TIME;
  if (self->character != NULL)
    return self->n_moves += lw_character_painter_seek (self->character, time);

  pose = lw_track_get_pose (self->face, time);
  return self->n_moves += lw_figure_set_pose (&self->figure, &pose);
}

gboolean
lw_actor_paint (LwActor *self, cairo_t *cr, LwBox room, GError **error)
{
  cairo_surface_t *picture;

  if (self->character == NULL)
    {
      lw_figure_paint (&self->figure, cr, lw_figure_get_frame (&self->figure, room));
      return TRUE;
    }

  picture = lw_character_painter_get_picture (self->character, ceil (room.width),
                                              ceil (room.height), error);
  if (picture == NULL)
    return FALSE;

  cairo_save (cr);
  cairo_set_source_surface (cr, picture, round (room.x), round (room.y));
  cairo_paint (cr);
  cairo_restore (cr);
  return TRUE;
}
