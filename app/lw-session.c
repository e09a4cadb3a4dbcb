#include "lw-session.h"

#include "audio/lw-decode.h"
#include "jobs/lw-find-sound.h"
#include "lw-opening.h"
#include "model/lw-i18n.h"

/* A clip longer than this bakes what is in view before the rest. */
#define LONG_CLIP_SECONDS 120

struct _LwSession
{
  GObject parent_instance;

  LwInputs *inputs;
  LwDocument *document;
  LwSound *sound;
  LwPreviewBake *bake; /* the latest to finish, whose recipe may be a step behind */
  LwRange focus;

  LwNotes *open_notes;
  LwNotes *sound_notes;
  LwNotes *export_notes;

  GQueue openings; /* that wait for the one that runs */

  /* Each is set while its work runs. */
  GCancellable *opening;
  GCancellable *decoding;
  GCancellable *baking;
};

G_DEFINE_FINAL_TYPE (LwSession, lw_session, G_TYPE_OBJECT)

enum
{
  OPENED,
  CHANGED,
  BAKED,
  SOUND_CHANGED,
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

enum
{
  PROP_BUSY = 1,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static void
stop_work (GCancellable **work)
{
  if (*work != NULL)
    g_cancellable_cancel (*work);
  g_clear_object (work);
}

/* Runs @func in place of any earlier @work, whose result is then dropped. */
static void
start_work (LwSession *self,
            GCancellable **work,
            GTaskThreadFunc func,
            gpointer data,
            GDestroyNotify destroy,
            GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = NULL;

  stop_work (work);
  *work = g_cancellable_new ();
  task = g_task_new (self, *work, on_done, NULL);
  g_task_set_task_data (task, data, destroy);
  g_task_run_in_thread (task, func);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

/* Returns %FALSE if @result is stale. */
static gboolean
finish_work (LwSession *self, GCancellable **work, GAsyncResult *result)
{
  if (g_task_get_cancellable (G_TASK (result)) != *work)
    return FALSE;

  g_clear_object (work);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
  return TRUE;
}

static void
set_document (LwSession *self, const LwDocument *document)
{
  LwDocument *old = self->document;

  self->document = lw_document_ref (document);
  lw_document_unref (old);
  g_signal_emit (self, signals[CHANGED], 0);
}

/* Baking */

static void start_bake (LwSession *self, gboolean focus_first);

static void
bake_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lw_preview_bake_run (data, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_baked (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  LwPreviewBake *bake = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gboolean is_current = bake->document == self->document && bake->sound == self->sound;

  if (!finish_work (self, &self->baking, result))
    return;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      /* The task frees the old bake in place of the new. */
      LwPreviewBake old = *self->bake;

      *self->bake = *bake;
      *bake = old;
      if (!is_current || self->bake->is_partial)
        start_bake (self, !is_current);
      g_signal_emit (self, signals[BAKED], 0);
    }
  else if (is_current)
    {
      set_document (self, self->bake->document);
      if (self->bake->is_partial)
        start_bake (self, FALSE);
      g_signal_emit (self, signals[FAILED], 0, _ ("Could Not Apply the Setting"), error->message);
    }
  else
    {
      start_bake (self, TRUE);
    }
}

/* One bake runs at a time. Changes made meanwhile, as by a moving slider, share the next. */
static void
start_bake (LwSession *self, gboolean focus_first)
{
  double duration = self->document->duration;
  double margin = (self->focus.end - self->focus.start) / 2;
  LwRange range = { MAX (0, self->focus.start - margin), MIN (duration, self->focus.end + margin) };
  gboolean is_partial = focus_first && duration > LONG_CLIP_SECONDS && range.start < range.end
                        && range.end - range.start < duration / 2;

  if (self->baking == NULL)
    start_work (self, &self->baking, bake_thread,
                lw_preview_bake_new (self->document, self->sound, is_partial ? &range : NULL),
                (GDestroyNotify) lw_preview_bake_free, on_baked);
}

void
lw_session_set_recipe (LwSession *self, const char *option, const char *value)
{
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  if (self->document == NULL)
    return;

  document = lw_document_copy (self->document);
  if (!lw_settings_set (document->recipe, option, value, &error))
    {
      g_signal_emit (self, signals[FAILED], 0, _ ("Could Not Apply the Setting"), error->message);
      return;
    }

  set_document (self, document);
  start_bake (self, TRUE);
}

/* Sound */

static void
set_sound (LwSession *self, LwSound *sound)
{
  g_autoptr (LwSound) old = self->sound;

  self->sound = sound;
  if (sound != old)
    g_signal_emit (self, signals[SOUND_CHANGED], 0);
}

static void
decode_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  LwSound *sound = lw_sound_load (path, cancellable, &error);

  if (sound != NULL)
    g_task_return_pointer (task, sound, (GDestroyNotify) lw_sound_unref);
  else
    g_task_return_error (task, error);
}

static void
on_decoded (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  g_autoptr (GError) error = NULL;

  if (!finish_work (self, &self->decoding, result))
    return;

  set_sound (self, g_task_propagate_pointer (G_TASK (result), &error));
  if (self->sound != NULL)
    {
      lw_note_sound_length (self->document, lw_sound_get_duration (self->sound), self->sound_notes);
      start_bake (self, TRUE);
    }
  else
    {
      lw_notes_add (self->sound_notes, "%s", error->message);
      g_signal_emit (self, signals[FAILED], 0, _ ("Could Not Read the Sound"), error->message);
    }

  g_signal_emit (self, signals[CHANGED], 0);
}

/* A found sound follows its track, so that the lanes need not wait for it. */
static void
update_sound (LwSession *self, LwSound *decoded)
{
  const LwDocument *document = self->document;

  stop_work (&self->decoding);
  g_ptr_array_set_size (self->sound_notes, 0);
  set_sound (self, decoded);

  if (decoded != NULL)
    lw_note_sound_length (document, lw_sound_get_duration (decoded), self->sound_notes);
  else if (document->sound_path != NULL)
    start_work (self, &self->decoding, decode_thread, g_strdup (document->sound_path), g_free,
                on_decoded);
  else if (document->sound_name != NULL)
    lw_notes_add (self->sound_notes,
                  _ ("the sound “%s” was not found; drop it on the window to hear it"),
                  document->sound_name);
}

/* Opening */

static void
open_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lw_opening_run (data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
forget_files (LwSession *self)
{
  stop_work (&self->baking);
  g_clear_pointer (&self->inputs, lw_inputs_free);
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  g_clear_pointer (&self->open_notes, g_ptr_array_unref);
  g_clear_pointer (&self->export_notes, g_ptr_array_unref);
}

static void
announce_files (LwSession *self)
{
  g_signal_emit (self, signals[OPENED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
  g_signal_emit (self, signals[BAKED], 0);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void
take_opening (LwSession *self, LwOpening *opening)
{
  g_autoptr (LwDocument) document = lw_document_ref (opening->bake->document);
  gboolean is_stale = opening->earlier != NULL && opening->earlier != self->document;

  /* Settings that changed while the files were read carry over too. */
  if (is_stale)
    {
      lw_document_unref (document);
      document = lw_document_copy (opening->bake->document);
      lw_document_set_recipe (document, self->document->recipe);
    }

  forget_files (self);
  self->inputs = g_steal_pointer (&opening->inputs);
  self->open_notes = g_steal_pointer (&opening->notes);
  self->bake = g_steal_pointer (&opening->bake);
  self->document = g_steal_pointer (&document);

  update_sound (self, g_steal_pointer (&opening->sound));
  if (is_stale)
    start_bake (self, FALSE);
  announce_files (self);
}

static void open_next (LwSession *self);

static void
on_opened (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  g_autoptr (GError) error = NULL;

  if (!finish_work (self, &self->opening, result))
    return;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      take_opening (self, g_task_get_task_data (G_TASK (result)));
    }
  else
    {
      g_signal_emit (self, signals[CHANGED], 0);
      g_signal_emit (self, signals[FAILED], 0, _ ("Could Not Open the File"), error->message);
    }

  open_next (self);
}

/* One at a time, since each builds on the last: a sound joins the track that was dropped before. */
static void
open_next (LwSession *self)
{
  LwOpening *opening = self->opening == NULL ? g_queue_pop_head (&self->openings) : NULL;

  if (opening == NULL)
    return;

  lw_opening_start_from (opening, self->inputs, self->document, self->sound);
  start_work (self, &self->opening, open_thread, opening, (GDestroyNotify) lw_opening_free,
              on_opened);
}

void
lw_session_open (LwSession *self,
                 const char *const *paths,
                 gboolean adds,
                 const char *const *recipe)
{
  if (paths[0] != NULL)
    g_queue_push_tail (&self->openings, lw_opening_new (paths, adds, recipe));
  open_next (self);
}

void
lw_session_reread (LwSession *self, guint index, const char *option, const char *value)
{
  g_queue_push_tail (&self->openings,
                     lw_opening_new_reread (self->inputs->sources->pdata[index], option, value));
  open_next (self);
}

void
lw_session_cancel (LwSession *self)
{
  g_queue_clear_full (&self->openings, (GDestroyNotify) lw_opening_free);
  stop_work (&self->opening);
  stop_work (&self->decoding);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

void
lw_session_close (LwSession *self)
{
  lw_session_cancel (self);
  forget_files (self);
  g_ptr_array_set_size (self->sound_notes, 0);
  set_sound (self, NULL);
  announce_files (self);
}

/* State */

gboolean
lw_session_is_busy (LwSession *self)
{
  return self->opening != NULL || self->decoding != NULL || self->openings.length > 0;
}

gboolean
lw_session_is_baking (LwSession *self)
{
  return self->baking != NULL;
}

void
lw_session_set_focus (LwSession *self, LwRange range)
{
  self->focus = range;
}

const LwInputs *
lw_session_get_inputs (LwSession *self)
{
  return self->inputs;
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

  lw_notes_extend (notes, self->open_notes, NULL);
  lw_notes_extend (notes, self->sound_notes, NULL);
  lw_notes_extend (notes, self->bake != NULL ? self->bake->notes : NULL, NULL);
  lw_notes_extend (notes, self->export_notes, _ ("Last export"));

  return notes;
}

void
lw_session_set_export_notes (LwSession *self, LwNotes *notes)
{
  g_clear_pointer (&self->export_notes, g_ptr_array_unref);
  self->export_notes = g_ptr_array_ref (notes);
  g_signal_emit (self, signals[CHANGED], 0);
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

  forget_files (self);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_ptr_array_unref (self->sound_notes);

  G_OBJECT_CLASS (lw_session_parent_class)->finalize (object);
}

static void
lw_session_class_init (LwSessionClass *klass)
{
  static const char *const plain_signals[] = { "opened", "changed", "baked", "sound-changed" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lw_session_get_property;
  object_class->finalize = lw_session_finalize;

  properties[PROP_BUSY] =
    g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (gsize i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    signals[i] = g_signal_new (plain_signals[i], LW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", LW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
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
