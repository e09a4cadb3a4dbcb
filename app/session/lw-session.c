/* The document and its history. */

#include "lw-task.h"
#include "model/lw-i18n.h"
#include "session/lw-session-private.h"

G_DEFINE_FINAL_TYPE (LwSession, lw_session, G_TYPE_OBJECT)

enum
{
  PROP_BUSY = 1,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

void
_lw_session_stop_work (GCancellable **work)
{
  if (*work != NULL)
    g_cancellable_cancel (*work);
  g_clear_object (work);
}

void
_lw_session_start_work (LwSession *self,
                        GCancellable **work,
                        GTaskThreadFunc func,
                        gpointer data,
                        GDestroyNotify destroy,
                        GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = NULL;

  _lw_session_stop_work (work);
  *work = g_cancellable_new ();
  task = lw_task_new (self, *work, on_done);
  g_task_set_task_data (task, data, destroy);
  g_task_run_in_thread (task, func);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

gboolean
_lw_session_finish_work (LwSession *self, GCancellable **work, GAsyncResult *result)
{
  if (g_task_get_cancellable (G_TASK (result)) != *work)
    return FALSE;

  g_clear_object (work);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
  return TRUE;
}

/* Editing */

void
_lw_session_follow_history (LwSession *self)
{
  g_autoptr (LwDocument) old = self->document;
  gboolean has_other_files = self->origin != lw_history_get_attachment (self->history);

  self->document = lw_document_ref (lw_history_get_document (self->history));
  self->origin = lw_history_get_attachment (self->history);
  if (self->document == old)
    return;

  if (g_strcmp0 (old->sound_path, self->document->sound_path) != 0)
    _lw_session_update_sound (self, NULL);
  else if (has_other_files && self->sound != NULL)
    _lw_session_update_sound (self, lw_sound_ref (self->sound));
  _lw_session_start_bake (self, TRUE);
  lw_keeper_set_document (self->keeper, self->document, self->document == self->origin->imported);

  if (has_other_files)
    g_signal_emit_by_name (self, "sources-changed");
  g_signal_emit_by_name (self, "changed");
}

void
lw_session_edit (LwSession *self,
                 const LwDocument *document,
                 const char *label,
                 const char *gesture)
{
  g_return_if_fail (self->history != NULL);

  lw_history_push (self->history, document, label, gesture);
  _lw_session_follow_history (self);
}

void
lw_session_seal (LwSession *self)
{
  if (self->history != NULL)
    lw_history_seal (self->history);
}

void
lw_session_abandon (LwSession *self, const char *gesture)
{
  if (self->history != NULL && lw_history_is_open (self->history, gesture)
      && lw_history_retract (self->history))
    _lw_session_follow_history (self);
}

void
lw_session_undo (LwSession *self)
{
  g_clear_pointer (&self->trial, lw_document_unref);
  if (self->history != NULL && lw_history_undo (self->history))
    _lw_session_follow_history (self);
}

void
lw_session_redo (LwSession *self)
{
  if (self->history != NULL && lw_history_redo (self->history))
    _lw_session_follow_history (self);
}

static gboolean
is_same_recipe (const LwSettings *a, const LwSettings *b)
{
  for (guint i = 0; i < lw_settings_get_n_options (a); i++)
    {
      const char *name = lw_settings_get_option (a, i)->name;

      if (lw_settings_is_set (a, name) != lw_settings_is_set (b, name)
          || g_strcmp0 (lw_settings_get (a, name), lw_settings_get (b, name)) != 0)
        return FALSE;
    }

  return TRUE;
}

void
lw_session_try_recipe (LwSession *self,
                       LwDocument *document,
                       const char *label,
                       const char *gesture)
{

  if (is_same_recipe (document->recipe, self->document->recipe))
    return;

  g_clear_pointer (&self->trial, lw_document_unref);
  self->trial = lw_document_ref (document);
  lw_session_edit (self, document, label, gesture);
}

void
lw_session_set_recipe (LwSession *self, const char *option, const char *value)
{
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *label = NULL;
  const LwOption *declared;

  if (self->document == NULL)
    return;

  document = lw_document_copy (self->document);
  if (!lw_settings_set (document->recipe, option, value, &error))
    {
      g_signal_emit_by_name (self, "failed", _ ("Could Not Apply the Setting"), error->message);
      return;
    }

  declared = lw_settings_find_option (document->recipe, option);
  label = g_strdup_printf (_ ("Change “%s”"), _ (declared->label));
  lw_session_try_recipe (self, document, label,
                         declared->slider.end > declared->slider.start ? option : NULL);

  /* Its control must show the rig that was picked, even if that is the one it had. */
  if (value == NULL && self->document != document && lw_settings_is_set (document->recipe, option))
    g_signal_emit_by_name (self, "changed");
}

void
lw_session_set_character (LwSession *self, LwCharacter *character)
{
  g_autoptr (LwCharacter) old = self->character;

  self->character = character != NULL ? lw_character_ref (character) : NULL;

  /* It picks the lanes' rig. */
  if (self->document != NULL && self->character != old)
    _lw_session_start_bake (self, TRUE);
}

LwCharacter *
lw_session_get_character (LwSession *self)
{
  return self->character;
}

/* State */

gboolean
lw_session_is_busy (LwSession *self)
{
  return self->opening != NULL || self->decoding != NULL || self->converting != NULL
         || self->openings.length > 0;
}

gboolean
lw_session_is_baking (LwSession *self)
{
  return self->baking != NULL || self->completing != NULL || self->lull != 0;
}

void
lw_session_set_focus (LwSession *self, LwRange range)
{
  self->focus = range;
}

const LwInputs *
lw_session_get_inputs (LwSession *self)
{
  return self->origin != NULL ? self->origin->inputs : NULL;
}

const LwHistory *
lw_session_get_history (LwSession *self)
{
  return self->history;
}

LwDocument *
lw_session_get_document (LwSession *self)
{
  return self->document;
}

LwSound *
lw_session_get_sound (LwSession *self)
{
  return self->sound;
}

LwTrack *
lw_session_get_lane_track (LwSession *self)
{
  return self->bake != NULL ? self->bake->lanes : NULL;
}

LwTrack *
lw_session_get_face_track (LwSession *self)
{
  return self->bake != NULL ? self->bake->face : NULL;
}

gboolean
lw_session_is_partial (LwSession *self)
{
  return self->bake != NULL && self->bake->is_partial;
}

double
lw_session_get_duration (LwSession *self)
{
  return MAX (self->document != NULL ? self->document->duration : 0,
              self->sound != NULL ? lw_sound_get_duration (self->sound) : 0);
}

LwNotes *
lw_session_dup_notes (LwSession *self)
{
  LwNotes *notes = lw_notes_new ();

  lw_notes_extend (notes, self->origin != NULL ? self->origin->notes : NULL, NULL);
  lw_notes_extend (notes, self->sound_notes, NULL);
  lw_notes_extend (notes, self->speech_notes, _ ("Last analysis"));
  lw_notes_extend (notes, self->bake != NULL ? self->bake->notes : NULL, NULL);
  lw_notes_extend (notes, self->export_notes, _ ("Last export"));

  return notes;
}

void
lw_session_set_speech_notes (LwSession *self, LwNotes *notes)
{
  g_clear_pointer (&self->speech_notes, g_ptr_array_unref);
  self->speech_notes = notes != NULL ? g_ptr_array_ref (notes) : NULL;
}

void
lw_session_set_export_notes (LwSession *self, LwNotes *notes)
{
  g_clear_pointer (&self->export_notes, g_ptr_array_unref);
  self->export_notes = g_ptr_array_ref (notes);
  g_signal_emit_by_name (self, "changed");
}

static void
lw_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_assert (id == PROP_BUSY);
  g_value_set_boolean (value, lw_session_is_busy (LW_SESSION (object)));
}

static void
lw_session_finalize (GObject *object)
{
  LwSession *self = LW_SESSION (object);

  _lw_session_forget_files (self);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  g_ptr_array_unref (self->sound_notes);
  g_clear_pointer (&self->speech_notes, g_ptr_array_unref);

  G_OBJECT_CLASS (lw_session_parent_class)->finalize (object);
}

static void
lw_session_class_init (LwSessionClass *klass)
{
  static const char *const plain_signals[] = {
    "opened", "closing", "sources-changed", "changed", "baked", "sound-changed", "draft-left",
  };
  static const char *const text_signals[] = { "file-used", "hinted", "draft-failed" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lw_session_get_property;
  object_class->finalize = lw_session_finalize;

  properties[PROP_BUSY] =
    g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (gsize i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], LW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (text_signals); i++)
    g_signal_new (text_signals[i], LW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("save-ended", LW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_BOOLEAN);
  g_signal_new ("failed", LW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_STRING, G_TYPE_STRING);
}

static void
lw_session_init (LwSession *self)
{
  self->sound_notes = lw_notes_new ();
}

LwSession *
lw_session_new (void)
{
  return g_object_new (LW_TYPE_SESSION, NULL);
}
