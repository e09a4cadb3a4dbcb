#include "workspace/lw-clip-private.h"

#include "files/lw-project-file.h"
#include "files/lw-sandbox.h"
#include "lw-task.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

G_DEFINE_FINAL_TYPE (LwClip, lw_clip, G_TYPE_OBJECT)

enum
{
  PROP_BUSY = 1,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

void
lw_clip_notify_busy (LwClip *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void
emit_changed (LwClip *self)
{
  g_signal_emit_by_name (self, "changed");
}

/* Following the document */

static void
update_bake (LwClip *self)
{
  if (!self->is_closed)
    lw_baker_update (self->baker, self->document,
                     &(LwPlanAssets){ self->sound, lw_clip_get_character (self) });
}

void
lw_clip_place_sound (LwClip *self)
{
  const LwMedia *media = lw_media_link_get_media (self->sound_link);
  g_autoptr (LwSound) old = self->sound;
  gboolean is_same = media != NULL && old != NULL && media->sound->samples == old->samples;

  self->sound = media != NULL
                  ? lw_sound_new_at (is_same ? old : media->sound, self->document->sound_offset)
                  : NULL;
  if (self->sound != old)
    g_signal_emit_by_name (self, "sound-changed");
}

gboolean
lw_clip_is_sound_hidden (LwClip *self)
{
  return self->document->sound_path != NULL && lw_sandbox_may_hide (self->document->sound_path);
}

/* Brings all else in line with the history's present step. @step is as "stepped" has it. @sound and
 * @character, which are nullable, spare reading those. */
void
lw_clip_follow_history (LwClip *self, int step, const LwMedia *sound, const LwMedia *character)
{
  g_autoptr (LwDocument) old = self->document;
  LwClipSources *old_sources = self->sources;
  LwDocument *document = self->document = lw_document_ref (lw_history_get_document (self->history));

  self->sources = lw_history_get_attachment (self->history);
  if (!self->is_line)
    lw_document_saver_set_document (self->saver, document, document == self->sources->imported);
  else if (step != LW_CLIP_NO_STEP)
    g_signal_emit_by_name (self, "stepped", old, step);

  self->is_following = TRUE;
  lw_media_link_set_path (
    self->sound_link, sound == NULL && lw_clip_is_sound_hidden (self) ? NULL : document->sound_path,
    sound);
  lw_media_link_set_path (self->character_link, lw_document_get_character_path (document),
                          character);
  self->is_following = FALSE;
  update_bake (self);

  if (self->sources != old_sources)
    {
      lw_clip_place_sound (self);
      lw_clip_watch_files (self);
      g_signal_emit_by_name (self, "sources-changed");
    }
  lw_clip_notify_busy (self);
  emit_changed (self);
}

static void
on_link_changed (LwClip *self, LwMediaLink *link)
{
  if (link == self->sound_link)
    lw_clip_place_sound (self);

  /* While a step is being followed, the other link may be yet to hear of it. */
  if (self->is_following)
    return;

  update_bake (self);
  lw_clip_notify_busy (self);
  emit_changed (self);
}

static void
on_sound_reloaded (LwClip *self)
{
  /* A line's clip may be out of view. */
  g_autofree char *name = g_filename_display_basename (lw_clip_get_document (self)->sound_path);
  g_autofree char *text =
    g_strdup_printf (_ ("“%s” has changed on disk, and was read again"), name);

  lw_clip_hint (self, text, FALSE);
}

static void
on_sound_failed (LwClip *self, const char *cause)
{
  /* An episode lists that, and the notes have it too. */
  if (!self->is_line)
    g_signal_emit_by_name (self, "failed", _ ("Could Not Read the Sound"), cause);
}

/* Editing */

void
lw_clip_push (LwClip *self,
              const LwDocument *document,
              const char *label,
              const char *gesture,
              const LwMedia *sound,
              const LwMedia *character)
{
  /* A dialog may outlast its clip. */
  if (self->is_closed)
    return;

  lw_history_push (self->history, document, label, gesture);
  lw_clip_follow_history (self, LW_CLIP_NEW_STEP, sound, character);
}

void
lw_clip_edit (LwClip *self, const LwDocument *document, const char *label, const char *gesture)
{
  lw_clip_push (self, document, label, gesture, NULL, NULL);
}

void
lw_clip_seal (LwClip *self)
{
  lw_history_seal (self->history);
}

static void
retrace (LwClip *self, gboolean (*move) (LwHistory *))
{
  guint left = lw_history_get_mark (self->history);

  g_clear_pointer (&self->trial, lw_document_unref);
  if (!self->is_closed && move (self->history))
    lw_clip_follow_history (
      self, (int) (move == lw_history_redo ? lw_history_get_mark (self->history) : left), NULL,
      NULL);
}

void
lw_clip_abandon (LwClip *self, const char *gesture)
{
  if (lw_history_is_open (self->history, gesture))
    retrace (self, lw_history_retract);
}

void
lw_clip_undo (LwClip *self)
{
  retrace (self, lw_history_undo);
}

void
lw_clip_redo (LwClip *self)
{
  retrace (self, lw_history_redo);
}

void
lw_clip_try_recipe (LwClip *self,
                    const LwDocument *document,
                    const char *label,
                    const char *gesture)
{
  if (lw_settings_equal (document->recipe, self->document->recipe)
      && lw_cast_equal (document->cast, self->document->cast))
    return;

  g_clear_pointer (&self->trial, lw_document_unref);
  g_clear_pointer (&self->earlier_problems, g_hash_table_unref);
  self->trial = lw_document_ref (document);
  self->earlier_problems = g_hash_table_ref (lw_baker_get_bake (self->baker)->problems);
  lw_clip_edit (self, document, label, gesture);
}

static void
refuse_trial (LwClip *self, const char *cause)
{
  g_autofree char *kept = g_strdup (cause);

  if (self->document == self->trial)
    retrace (self, lw_history_retract);
  g_signal_emit_by_name (self, "failed", _ ("Could Not Apply the Setting"), kept);
}

/* The cause of a problem that the last change of recipe has brought, or %NULL. */
static const char *
find_new_problem (LwClip *self, const LwPreviewBake *bake)
{
  GHashTableIter iter;
  gpointer option, cause;

  g_hash_table_iter_init (&iter, bake->problems);
  while (bake->document == self->trial && self->document == self->trial
         && g_hash_table_iter_next (&iter, &option, &cause))
    if (g_strcmp0 (cause, g_hash_table_lookup (self->earlier_problems, option)) != 0)
      return cause;

  return NULL;
}

static void
on_baked (LwClip *self)
{
  const LwPreviewBake *bake = lw_baker_get_bake (self->baker);
  const char *problem = find_new_problem (self, bake);

  if (problem != NULL)
    refuse_trial (self, problem);
  else if (bake->document == self->trial)
    g_clear_pointer (&self->trial, lw_document_unref);

  g_signal_emit_by_name (self, "baked");
}

void
lw_clip_cancel (LwClip *self)
{
  lw_task_stop (&self->converting);
  lw_clip_cancel_splices (self);
  lw_media_link_cancel (self->sound_link);
  lw_media_link_cancel (self->character_link);
}

gboolean
lw_clip_is_busy (LwClip *self)
{
  return self->converting != NULL || self->splicing != NULL
         || lw_media_link_is_loading (self->sound_link)
         || lw_media_link_is_loading (self->character_link);
}

/* State */

void
lw_clip_hint (LwClip *self, const char *text, gboolean has_notes)
{
  g_signal_emit_by_name (self, "hinted", text, has_notes);
}

gboolean
lw_clip_is_closed (LwClip *self)
{
  return self->is_closed;
}

LwDocument *
lw_clip_get_document (LwClip *self)
{
  return self->document;
}

const LwHistory *
lw_clip_get_history (LwClip *self)
{
  return self->history;
}

const LwInputs *
lw_clip_get_inputs (LwClip *self)
{
  return self->sources->inputs;
}

LwBaker *
lw_clip_get_baker (LwClip *self)
{
  return self->baker;
}

LwExporter *
lw_clip_get_exporter (LwClip *self)
{
  return self->exporter;
}

LwDocumentSaver *
lw_clip_get_saver (LwClip *self)
{
  return self->saver;
}

LwMediaLink *
lw_clip_get_character_link (LwClip *self)
{
  return self->character_link;
}

LwSound *
lw_clip_get_sound (LwClip *self)
{
  return self->sound;
}

const LwLastExport *
lw_clip_get_last_export (LwClip *self)
{
  return lw_exporter_get_last (self->exporter);
}

LwTrack *
lw_clip_get_lane_track (LwClip *self)
{
  return lw_baker_get_bake (self->baker)->shown;
}

LwTrack *
lw_clip_get_face_track (LwClip *self)
{
  return lw_baker_get_bake (self->baker)->face;
}

double
lw_clip_get_duration (LwClip *self)
{
  return MAX (self->document->duration,
              self->sound != NULL ? lw_sound_get_duration (self->sound) : 0);
}

LwCharacter *
lw_clip_get_character (LwClip *self)
{
  const LwMedia *media = lw_media_link_get_media (self->character_link);

  return media != NULL ? media->character : NULL;
}

/* Life */

void
lw_clip_close (LwClip *self)
{
  self->is_closed = TRUE;
  lw_clip_cancel (self);
  lw_baker_stop (self->baker);
  if (!self->is_line)
    lw_document_saver_close (self->saver);
  g_signal_emit_by_name (self, "closed");
}

static void
lw_clip_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_assert (id == PROP_BUSY);
  g_value_set_boolean (value, lw_clip_is_busy (LW_CLIP (object)));
}

static void
lw_clip_finalize (GObject *object)
{
  LwClip *self = LW_CLIP (object);

  lw_history_free (self->history);
  lw_document_unref (self->document);
  g_clear_pointer (&self->trial, lw_document_unref);
  g_clear_pointer (&self->earlier_problems, g_hash_table_unref);
  g_object_unref (self->sound_link);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_object_unref (self->character_link);
  g_object_unref (self->baker);
  g_object_unref (self->saver);
  g_object_unref (self->watch);
  g_object_unref (self->exporter);
  g_ptr_array_unref (self->speech_notes);
  g_hash_table_unref (self->unspliced_sounds);
  g_hash_table_unref (self->spliced_curves);

  G_OBJECT_CLASS (lw_clip_parent_class)->finalize (object);
}

static void
lw_clip_class_init (LwClipClass *klass)
{
  static const char *const plain_signals[] = {
    "changed",       "sources-changed", "disk-changed", "baked",
    "sound-changed", "mouths-renewed",  "exported",     "closed",
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lw_clip_get_property;
  object_class->finalize = lw_clip_finalize;

  properties[PROP_BUSY] =
    g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (gsize i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], LW_TYPE_CLIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  g_signal_new ("stepped", LW_TYPE_CLIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_POINTER, G_TYPE_INT);
  g_signal_new ("hinted", LW_TYPE_CLIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_STRING, G_TYPE_BOOLEAN);
  g_signal_new ("failed", LW_TYPE_CLIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_STRING, G_TYPE_STRING);
}

static void
lw_clip_init (LwClip *self)
{
  self->sound_link = lw_media_link_new (LW_MEDIA_SOUND);
  self->character_link = lw_media_link_new (LW_MEDIA_CHARACTER);
  self->watch = lw_watch_new ();
  self->speech_notes = lw_notes_new ();
  self->exporter = lw_exporter_new ();
  self->spliced_curves = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->unspliced_sounds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
follow (LwClip *self, gpointer part, const char *signal, GCallback callback)
{
  g_signal_connect_object (part, signal, callback, self, G_CONNECT_SWAPPED);
}

/* Takes @history and @saver. */
static LwClip *
clip_new (LwOpening *opening, LwHistory *history, LwDocumentSaver *saver)
{
  LwClip *self = g_object_new (LW_TYPE_CLIP, NULL);

  self->history = history;
  self->baker = lw_baker_new (g_steal_pointer (&opening->bake));
  self->saver = saver;

  follow (self, self->sound_link, "changed", G_CALLBACK (on_link_changed));
  follow (self, self->sound_link, "reloaded", G_CALLBACK (on_sound_reloaded));
  follow (self, self->sound_link, "failed", G_CALLBACK (on_sound_failed));
  follow (self, self->character_link, "changed", G_CALLBACK (on_link_changed));
  follow (self, self->baker, "notify::track", G_CALLBACK (on_baked));
  follow (self, self->baker, "failed", G_CALLBACK (refuse_trial));
  follow (self, self->saver, "changed", G_CALLBACK (lw_clip_follow_saver));
  follow (self, self->exporter, "written", G_CALLBACK (lw_clip_follow_export));
  follow (self, self->exporter, "failed", G_CALLBACK (lw_clip_report_failed_export));
  follow (self, self->watch, "changed", G_CALLBACK (lw_clip_follow_disk));

  return self;
}

LwClip *
lw_clip_new (LwOpening *opening)
{
  LwClip *self =
    clip_new (opening, lw_history_new (opening->bake->document),
              lw_document_saver_new (&lw_document_work_kind, g_steal_pointer (&opening->draft)));

  lw_clip_install (self, opening, opening->kind != LW_OPENING_RECOVER);
  return self;
}

LwClip *
lw_clip_new_for_line (LwOpening *opening, LwHistory *history, LwDocumentSaver *saver)
{
  LwClip *self = clip_new (opening, history, g_object_ref (saver));
  const LwClipSources *old = lw_history_get_attachment (history);

  self->is_line = TRUE;
  lw_clip_attach_sources (self, old != NULL ? lw_inputs_copy (old->inputs) : lw_inputs_new (),
                          g_steal_pointer (&opening->notes), FALSE);
  lw_clip_follow_history (self, LW_CLIP_NO_STEP, opening->base.sound, opening->base.character);

  return self;
}
