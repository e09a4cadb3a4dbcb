#include "workspace/lw-voice-baker.h"

#include "lw-task.h"
#include "model/lw-cast.h"

/* An order, and once it has run its results. */
typedef struct
{
  LwVoiceOrder order;
  LwPreviewBake *bake;
  LwExposures *exposures;
} Job;

struct _LwVoiceBaker
{
  GObject parent_instance;

  LwVoiceOrder wanted;
  Job done;
  GCancellable *baking;
};

G_DEFINE_FINAL_TYPE (LwVoiceBaker, lw_voice_baker, G_TYPE_OBJECT)

static LwVoiceOrder
order_copy (const LwVoiceOrder *order)
{
  return (LwVoiceOrder){ lw_document_ref (order->document),
                         order->sound != NULL ? lw_sound_ref (order->sound) : NULL,
                         order->character != NULL ? lw_character_ref (order->character) : NULL,
                         order->mouths != NULL ? lw_mouth_set_ref (order->mouths) : NULL,
                         order->has_tracks };
}

static void
order_clear (LwVoiceOrder *order)
{
  g_clear_pointer (&order->document, lw_document_unref);
  g_clear_pointer (&order->sound, lw_sound_unref);
  g_clear_pointer (&order->character, lw_character_unref);
  g_clear_pointer (&order->mouths, lw_mouth_set_unref);
}

static void
job_clear (Job *job)
{
  order_clear (&job->order);
  g_clear_pointer (&job->bake, lw_preview_bake_free);
  g_clear_pointer (&job->exposures, lw_exposures_free);
}

static void
job_free (gpointer job)
{
  job_clear (job);
  g_free (job);
}

/* Documents share the parts that an edit leaves alone. */
static gboolean
has_same_items (const GPtrArray *a, const GPtrArray *b)
{
  return a->len == b->len
         && (a->len == 0 || memcmp (a->pdata, b->pdata, a->len * sizeof (gpointer)) == 0);
}

static gboolean
has_same_recipe (const LwDocument *first, const LwDocument *second)
{
  g_autoptr (LwDocument) a = lw_document_resolve_look (first);
  g_autoptr (LwDocument) b = lw_document_resolve_look (second);
  g_autoptr (LwSettings) recipe = lw_settings_copy (a->recipe);

  /* One voice can be asked for in several ways. */
  lw_settings_set (recipe, "voice", lw_settings_get (b->recipe, "voice"), NULL);
  return lw_settings_equal (recipe, b->recipe);
}

static gboolean
moves_alike (const LwDocument *a, const LwDocument *b)
{
  for (gsize i = 0; i < G_N_ELEMENTS (a->expression.of); i++)
    if (a->expression.of[i] != b->expression.of[i])
      return FALSE;

  return lw_document_get_active_voice (a, NULL) == lw_document_get_active_voice (b, NULL)
         && a->duration == b->duration && a->sound_offset == b->sound_offset
         && a->neutral == b->neutral && a->corrections == b->corrections
         && a->counts_frames == b->counts_frames
         && lw_rate_get_fps (a->rate) == lw_rate_get_fps (b->rate)
         && has_same_items (a->channels, b->channels)
         && has_same_items (a->expression_clips, b->expression_clips) && has_same_recipe (a, b);
}

static gboolean
is_current (LwVoiceBaker *self)
{
  const LwVoiceOrder *done = &self->done.order;
  const LwVoiceOrder *wanted = &self->wanted;

  return done->document != NULL && done->mouths == wanted->mouths && done->sound == wanted->sound
         && (!wanted->has_tracks || (done->has_tracks && done->character == wanted->character))
         && moves_alike (done->document, wanted->document);
}

static void
bake_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const LwVoiceOrder *order = &job->order;

  if (order->mouths != NULL)
    job->exposures = lw_exposures_new (order->document, order->mouths, order->sound, cancellable);
  if (order->has_tracks)
    {
      job->bake = lw_preview_bake_new (order->document,
                                       &(LwPlanAssets){ order->sound, order->character }, NULL);
      if (!lw_preview_bake_run (job->bake, cancellable, NULL))
        g_clear_pointer (&job->bake, lw_preview_bake_free);
    }

  g_task_return_boolean (task, TRUE);
}

static void on_baked (GObject *object, GAsyncResult *result, gpointer data);

/* Changes made while one runs, as by a moving slider, share the next. */
static void
catch_up (LwVoiceBaker *self)
{
  Job *job;

  if (self->baking != NULL || !(self->wanted.has_tracks || self->wanted.mouths != NULL)
      || is_current (self))
    return;

  job = g_new0 (Job, 1);
  job->order = order_copy (&self->wanted);
  lw_task_start (&self->baking, self, bake_thread, job, job_free, on_baked);
}

static void
on_baked (GObject *object, GAsyncResult *result, gpointer data)
{
  LwVoiceBaker *self = LW_VOICE_BAKER (object);
  Job *job = g_task_get_task_data (G_TASK (result));
  Job old = self->done;

  if (!lw_task_finish (&self->baking, result))
    return;

  /* The task frees the old results in place of the new. */
  self->done = *job;
  *job = old;
  catch_up (self);
  g_signal_emit_by_name (self, "baked");
}

void
lw_voice_baker_update (LwVoiceBaker *self, const LwVoiceOrder *order)
{
  LwVoiceOrder copy = order_copy (order);

  order_clear (&self->wanted);
  self->wanted = copy;
  catch_up (self);
}

void
lw_voice_baker_stop (LwVoiceBaker *self)
{
  lw_task_stop (&self->baking);
}

gboolean
lw_voice_baker_is_baking (LwVoiceBaker *self)
{
  return self->baking != NULL;
}

const LwPreviewBake *
lw_voice_baker_get_bake (LwVoiceBaker *self)
{
  return self->done.bake;
}

const LwExposures *
lw_voice_baker_get_exposures (LwVoiceBaker *self)
{
  return self->done.exposures;
}

static void
lw_voice_baker_finalize (GObject *object)
{
  LwVoiceBaker *self = LW_VOICE_BAKER (object);

  order_clear (&self->wanted);
  job_clear (&self->done);

  G_OBJECT_CLASS (lw_voice_baker_parent_class)->finalize (object);
}

static void
lw_voice_baker_class_init (LwVoiceBakerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_voice_baker_finalize;
  g_signal_new ("baked", LW_TYPE_VOICE_BAKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
lw_voice_baker_init (LwVoiceBaker *self)
{
}

LwVoiceBaker *
lw_voice_baker_new (void)
{
  return g_object_new (LW_TYPE_VOICE_BAKER, NULL);
}
