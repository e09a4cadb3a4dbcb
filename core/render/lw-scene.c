#include "render/lw-scene.h"

#include "audio/lw-decode.h"
#include "bake/lw-bake.h"
#include "edit/lw-voice-edit.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-voice-notes.h"
#include "render/character/lw-egl.h"
#include "render/lw-actor.h"
#include "render/lw-burn-in.h"
#include "render/lw-speaker-colors.h"
#include "render/lw-stage.h"

/* As many as switch data has, unless curves outlast the cues. */
static gint64
count_frames (const LwTrack *cues)
{
  gint64 count = MAX (1, lw_rate_get_frame (cues->rate, cues->duration, LW_ROUND_DOWN));

  for (guint i = 0; i < cues->voices->len; i++)
    count =
      MAX (count, lw_rate_get_frame (cues->rate, lw_voice_get_duration (cues->voices->pdata[i]),
                                     LW_ROUND_NEAREST));

  return count;
}

LwScene *
lw_scene_new (const LwDocument *document,
              const LwSceneStyle *style,
              LwNotes *notes,
              GCancellable *cancellable,
              GError **error)
{
  const LwWriterNeeds needs = {
    LW_PAYLOAD_CUES,          .is_preview = TRUE,    .vocabulary = LW_VOCABULARY_META,
    .keeps_vocabulary = TRUE, .counts_frames = TRUE, .holds_every_voice = TRUE
  };
  g_autoptr (LwPlan) plan = NULL;
  LwTrack *cues;
  LwScene *self;

  if (lw_settings_is_set (document->recipe, "voice")
      && lw_document_get_active_voice (document, error) == NULL)
    return NULL;

  plan = lw_plan_new (document, &needs, NULL, notes, cancellable, error);
  cues = plan != NULL ? lw_bake_and_cut (plan, NULL, cancellable, error) : NULL;
  if (cues == NULL)
    return NULL;

  self = g_new (LwScene, 1);
  *self = (LwScene){ lw_document_ref (document),
                     *style,
                     cues,
                     plan->map.source.start,
                     count_frames (cues),
                     .actors = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_actor_free),
                     .voices = g_ptr_array_new () };
  return self;
}

void
lw_scene_free (LwScene *self)
{
  lw_document_unref (self->document);
  lw_track_unref (self->cues);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_ptr_array_unref (self->actors);
  g_ptr_array_unref (self->voices);
  g_clear_pointer (&self->surface, cairo_surface_destroy);
  g_free (self);
}

static void
load_sound (LwScene *self, const LwSound *loaded, LwNotes *notes, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;

  if (loaded != NULL)
    self->sound = lw_sound_ref (loaded);
  else if (self->document->sound_path != NULL)
    self->sound = lw_sound_load (self->document->sound_path, cancellable, &error);

  if (error != NULL)
    lw_notes_add (notes, "%s", error->message);
}

static guint
list_voices (const LwScene *self, guint voices[LW_MAX_ON_STAGE], LwNotes *notes)
{
  const GPtrArray *all = self->document->voices;
  guint n_speakers = 0;

  voices[0] = lw_document_get_active_index (self->document);
  if (self->style.is_solo)
    return 1;

  for (guint i = 0; i < all->len; i++)
    n_speakers += lw_voice_speaks (all->pdata[i]);
  if (n_speakers > LW_MAX_ON_STAGE)
    lw_notes_add (notes, _ ("only %d of the voices have room on the stage"), LW_MAX_ON_STAGE);

  return lw_stage_list_voices (self->document, voices);
}

/* The document in which the voice at @index is the active one. */
static LwDocument *
dup_document_of (const LwScene *self, guint index)
{
  const GPtrArray *all = self->document->voices;

  return all->len > 1 ? lw_document_with_voice (self->document, index, all->pdata[index])
                      : lw_document_ref (self->document);
}

gboolean
lw_scene_check (const LwScene *self, GError **error)
{
  guint voices[LW_MAX_ON_STAGE];
  guint count = list_voices (self, voices, NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (LwDocument) own = dup_document_of (self, voices[i]);

      if (lw_document_get_character_path (own) != NULL)
        return lw_egl_check (error);
    }

  return TRUE;
}

gboolean
lw_scene_load (LwScene *self,
               const LwPlanAssets *assets,
               LwNotes *notes,
               GCancellable *cancellable,
               GError **error)
{
  guint voices[LW_MAX_ON_STAGE];
  guint count = list_voices (self, voices, notes);
  g_auto (LwVoiceNotes) voice_notes = { notes };
  guint n_words = 0;

  load_sound (self, assets->sound, notes, cancellable);
  for (guint i = 0; i < count; i++)
    {
      LwVoice *voice = self->cues->voices->pdata[voices[i]];
      g_autoptr (LwDocument) own = dup_document_of (self, voices[i]);
      LwActor *actor =
        lw_actor_new (own, self->start, lw_speaker_colors_get (own, voices[i]),
                      &(LwPlanAssets){ self->sound, assets->character },
                      lw_voice_notes_begin (&voice_notes, voice->name), cancellable, error);

      if (actor == NULL)
        return FALSE;

      g_ptr_array_add (self->actors, actor);
      g_ptr_array_add (self->voices, voice);
      n_words += voice->script[LW_SCRIPT_PHRASES]->len + voice->script[LW_SCRIPT_WORDS]->len;
    }

  if (self->style.shows_words && n_words == 0)
    lw_notes_add (notes, _ ("there are no timed words to show"));

  self->surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->style.width, self->style.height);
  return TRUE;
}

gboolean
lw_scene_repeats (const LwScene *self)
{
  for (guint i = 0; i < self->actors->len; i++)
    if (!lw_actor_is_drawn (self->actors->pdata[i]))
      return FALSE;

  return !self->style.shows_numbers && !self->style.shows_words;
}

/* Words are not on frames, so a frame has those at its middle. */
static LwCaptionText
find_words (const LwScene *self, guint index)
{
  return self->style.shows_words ? lw_burn_in_find_words (
           self->voices->pdata[index], lw_rate_get_time (self->cues->rate, self->frame + 0.5))
                                 : (LwCaptionText){ 0 };
}

char *
lw_scene_seek (LwScene *self, gint64 frame)
{
  double time = lw_rate_get_time (self->cues->rate, frame);
  GString *key = g_string_new (NULL);

  self->frame = frame;
  if (self->style.shows_numbers)
    g_string_append_printf (key, "%" G_GINT64_FORMAT, frame);

  for (guint i = 0; i < self->actors->len; i++)
    {
      LwCaptionText words = find_words (self, i);

      g_string_append_printf (key, " %zx %p %u %u", lw_actor_seek (self->actors->pdata[i], time),
                              (const void *) words.text, words.word_start, words.word_end);
    }

  return g_string_free (key, FALSE);
}

static gboolean
paint (LwScene *self, cairo_t *cr, GError **error)
{
  const LwSceneStyle *style = &self->style;

  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source_rgba (cr, style->background[0], style->background[1], style->background[2],
                         style->is_opaque);
  cairo_paint (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_OVER);

  for (guint i = 0; i < self->actors->len; i++)
    {
      LwBox cell = lw_stage_get_cell (i, self->actors->len, style->width, style->height);
      LwCaptionText words = find_words (self, i);

      if (!lw_actor_paint (self->actors->pdata[i], cr, cell, error))
        return FALSE;
      if (words.text != NULL && *words.text != '\0')
        lw_burn_in_words (cr, words, cell);
    }

  if (style->shows_numbers)
    lw_burn_in_number (cr, self->frame + 1, (LwBox){ 0, 0, style->width, style->height });

  if (cairo_status (cr) == CAIRO_STATUS_SUCCESS)
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                       cairo_status_to_string (cairo_status (cr)));
  return FALSE;
}

cairo_surface_t *
lw_scene_paint (LwScene *self, GError **error)
{
  cairo_t *cr = cairo_create (self->surface);
  gboolean is_painted = paint (self, cr, error);

  cairo_destroy (cr);
  cairo_surface_flush (self->surface);
  return is_painted ? self->surface : NULL;
}
