#include "workspace/lw-baker.h"

#include "bake/lw-patch.h"
#include "lw-task.h"

#define LONG_CLIP_SECONDS 120
#define MOST_MARGIN_SECONDS 30
#define LULL_MS 100

struct _LwBaker
{
  GObject parent_instance;

  /* What is wanted. */
  LwDocument *document;
  LwSound *sound;
  LwCharacter *character;
  LwRange focus;

  LwPreviewBake *bake;
  GCancellable *baking;
  GCancellable *completing; /* a partial bake, in a slot of its own so that an edit need not wait */
  guint lull;               /* the timeout after which that begins */
};

G_DEFINE_FINAL_TYPE (LwBaker, lw_baker, G_TYPE_OBJECT)

enum
{
  PROP_TRACK = 1,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

/* A bake puts the sound where its document has it, so a sound that was only moved is the same. */
static const gint16 *
get_recording (const LwSound *sound)
{
  return sound != NULL ? sound->samples : NULL;
}

static gboolean
is_current (LwBaker *self, const LwPreviewBake *bake)
{
  return bake->document == self->document && bake->character == self->character
         && get_recording (bake->sound) == get_recording (self->sound);
}

static void
bake_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lw_preview_bake_run (data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
lw_baker_start_task (GCancellable **slot,
                     gpointer owner,
                     LwPreviewBake *bake,
                     GAsyncReadyCallback on_done)
{
  lw_task_start (slot, owner, bake_thread, bake, (GDestroyNotify) lw_preview_bake_free, on_done);
}

static void start_bake (LwBaker *self);
static void on_completed (GObject *object, GAsyncResult *result, gpointer data);

static gboolean
on_lull (gpointer data)
{
  LwBaker *self = data;

  self->lull = 0;
  if (self->completing == NULL)
    lw_baker_start_task (
      &self->completing, self,
      lw_preview_bake_new (self->document, &(LwPlanAssets){ self->sound, self->character }, NULL),
      on_completed);

  return G_SOURCE_REMOVE;
}

static void
catch_up (LwBaker *self)
{
  if (!is_current (self, self->bake))
    start_bake (self);
  else if (self->bake->is_partial && self->lull == 0)
    self->lull = g_timeout_add (LULL_MS, on_lull, self);
}

static void
take_result (LwBaker *self, GTask *task)
{
  LwPreviewBake *bake = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (task, &error))
    {
      /* The task frees the old bake in place of the new. */
      LwPreviewBake old = *self->bake;

      *self->bake = *bake;
      *bake = old;
      g_clear_handle_id (&self->lull, g_source_remove);
      catch_up (self);
      g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TRACK]);
    }
  else if (is_current (self, bake))
    {
      g_signal_emit_by_name (self, "failed", error->message);
    }
  else
    {
      start_bake (self);
    }
}

static void
on_baked (GObject *object, GAsyncResult *result, gpointer data)
{
  LwBaker *self = LW_BAKER (object);

  if (lw_task_finish (&self->baking, result))
    take_result (self, G_TASK (result));
}

/* An edit may have overtaken it. If that is still being baked, its end will ask again. */
static void
on_completed (GObject *object, GAsyncResult *result, gpointer data)
{
  LwBaker *self = LW_BAKER (object);

  if (!lw_task_finish (&self->completing, result) || self->baking != NULL)
    return;

  if (is_current (self, g_task_get_task_data (G_TASK (result))))
    take_result (self, G_TASK (result));
  else if (is_current (self, self->bake))
    catch_up (self);
}

/* A patch copies the whole clip's curves, which is slower than baking a short view afresh. */
static gboolean
find_patch (LwBaker *self, LwRange view, LwRange *patch)
{
  const LwPreviewBake *base = self->bake;

  return view.end - view.start > LONG_CLIP_SECONDS && (base->is_patch || !base->is_partial)
         && lw_patch_find_range (base->document, self->document, patch)
         && patch->end - patch->start < (view.end - view.start) / 2;
}

static LwPreviewBake *
new_first_bake (LwBaker *self)
{
  double duration = self->document->duration;
  double margin = MIN ((self->focus.end - self->focus.start) / 2, MOST_MARGIN_SECONDS);
  LwRange view = { MAX (0, self->focus.start - margin), MIN (duration, self->focus.end + margin) };
  gboolean is_partial =
    duration > LONG_CLIP_SECONDS && view.start < view.end && view.end - view.start < duration / 2;
  LwRange patch;

  if (find_patch (self, view, &patch))
    return lw_preview_bake_new_patch (
      self->document, &(LwPlanAssets){ self->sound, self->character }, patch, self->bake);

  return lw_preview_bake_new (self->document, &(LwPlanAssets){ self->sound, self->character },
                              is_partial ? &view : NULL);
}

/* Changes made while this runs, as by a moving slider, share the next. */
static void
start_bake (LwBaker *self)
{
  g_clear_handle_id (&self->lull, g_source_remove);

  if (self->baking == NULL)
    lw_baker_start_task (&self->baking, self, new_first_bake (self), on_baked);
}

static void
set_wanted (LwBaker *self, const LwDocument *document, const LwPlanAssets *assets)
{
  g_autoptr (LwDocument) old_document = self->document;
  g_autoptr (LwSound) old_sound = self->sound;
  g_autoptr (LwCharacter) old_character = self->character;

  self->document = lw_document_ref (document);
  self->sound = assets->sound != NULL ? lw_sound_ref (assets->sound) : NULL;
  self->character = assets->character != NULL ? lw_character_ref (assets->character) : NULL;
}

void
lw_baker_update (LwBaker *self, const LwDocument *document, const LwPlanAssets *assets)
{
  set_wanted (self, document, assets);
  catch_up (self);
}

void
lw_baker_adopt (LwBaker *self, LwPreviewBake *bake)
{
  lw_baker_stop (self);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  self->bake = bake;
  set_wanted (self, bake->document, &(LwPlanAssets){ bake->sound, bake->character });
}

void
lw_baker_stop (LwBaker *self)
{
  lw_task_stop (&self->baking);
  lw_task_stop (&self->completing);
  g_clear_handle_id (&self->lull, g_source_remove);
}

void
lw_baker_bake_again (LwBaker *self)
{
  lw_baker_stop (self);
  start_bake (self);
}

void
lw_baker_set_focus (LwBaker *self, LwRange range)
{
  self->focus = range;
}

const LwPreviewBake *
lw_baker_get_bake (LwBaker *self)
{
  return self->bake;
}

gboolean
lw_baker_is_completing (LwBaker *self)
{
  return self->completing != NULL;
}

gboolean
lw_baker_is_baking (LwBaker *self)
{
  return self->baking != NULL || self->completing != NULL || self->lull != 0;
}

static void
lw_baker_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_assert (id == PROP_TRACK);
  g_value_set_pointer (value, LW_BAKER (object)->bake->lanes);
}

static void
lw_baker_finalize (GObject *object)
{
  LwBaker *self = LW_BAKER (object);

  lw_baker_stop (self);
  lw_document_unref (self->document);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  lw_preview_bake_free (self->bake);

  G_OBJECT_CLASS (lw_baker_parent_class)->finalize (object);
}

static void
lw_baker_class_init (LwBakerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_baker_finalize;
  G_OBJECT_CLASS (klass)->get_property = lw_baker_get_property;

  properties[PROP_TRACK] =
    g_param_spec_pointer ("track", NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
  g_signal_new ("failed", LW_TYPE_BAKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
lw_baker_init (LwBaker *self)
{
}

LwBaker *
lw_baker_new (LwPreviewBake *bake)
{
  LwBaker *self = g_object_new (LW_TYPE_BAKER, NULL);

  lw_baker_adopt (self, bake);
  return self;
}
