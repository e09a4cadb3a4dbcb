#include "model/lw-history.h"

typedef struct
{
  gpointer data;
  GDestroyNotify destroy;
} Attachment;

typedef struct
{
  LwDocument *document;
  char *label;
  guint mark;
  gsize size;             /* of what the step before does not share */
  Attachment *attachment; /* shared between steps; nullable */
} Step;

struct _LwHistory
{
  GArray *steps; /* of Step; the first is the document as it was opened */
  guint present;
  char *gesture; /* of the last step, while that is open */
  gsize size;
};

static Step *
get_step (const LwHistory *self, guint index)
{
  return &g_array_index (self->steps, Step, index);
}

static gsize
measure_change (const LwDocument *before, const LwDocument *after)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  gsize size = after->events->len * sizeof (gpointer);

  for (guint i = 0; i < before->voices->len; i++)
    g_hash_table_add (known, before->voices->pdata[i]);
  for (guint i = 0; i < before->channels->len; i++)
    {
      const LwChannel *channel = before->channels->pdata[i];

      g_hash_table_add (known, channel->time_bytes);
      g_hash_table_add (known, channel->value_bytes);
    }

  for (guint i = 0; i < after->voices->len; i++)
    {
      const LwVoice *voice = after->voices->pdata[i];

      if (!g_hash_table_contains (known, voice))
        size += voice->cues->len * sizeof (LwCue)
                + (voice->script[LW_SCRIPT_WORDS]->len + voice->script[LW_SCRIPT_PHONEMES]->len)
                    * sizeof (LwScriptItem);
    }
  for (guint i = 0; i < after->channels->len; i++)
    {
      const LwChannel *channel = after->channels->pdata[i];

      if (g_hash_table_add (known, channel->time_bytes))
        size += g_bytes_get_size (channel->time_bytes);
      if (g_hash_table_add (known, channel->value_bytes))
        size += g_bytes_get_size (channel->value_bytes);
    }

  return size;
}

static void
clear_attachment (gpointer data)
{
  Attachment *attachment = data;

  attachment->destroy (attachment->data);
}

static void
detach (Step *step)
{
  if (step->attachment != NULL)
    g_rc_box_release_full (g_steal_pointer (&step->attachment), clear_attachment);
}

static void
remove_step (LwHistory *self, guint index)
{
  Step *step = get_step (self, index);

  self->size -= step->size;
  lw_document_unref (step->document);
  g_free (step->label);
  detach (step);
  g_array_remove_index (self->steps, index);
}

static void
keep_steps (LwHistory *self, guint count)
{
  while (self->steps->len > count)
    remove_step (self, self->steps->len - 1);
}

LwHistory *
lw_history_new (const LwDocument *document)
{
  LwHistory *self = g_new0 (LwHistory, 1);

  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_append_vals (self->steps, &(Step){ lw_document_ref (document) }, 1);

  return self;
}

void
lw_history_free (LwHistory *self)
{
  keep_steps (self, 0);
  g_array_unref (self->steps);
  g_free (self->gesture);
  g_free (self);
}

LwDocument *
lw_history_get_document (const LwHistory *self)
{
  return get_step (self, self->present)->document;
}

void
lw_history_push (LwHistory *self,
                 const LwDocument *document,
                 const char *label,
                 const char *gesture)
{
  Step step = { lw_document_ref (document), g_strdup (label) };
  Attachment *attachment = get_step (self, self->present)->attachment;

  step.attachment = attachment != NULL ? g_rc_box_acquire (attachment) : NULL;

  if (lw_history_is_open (self, gesture))
    step.mark = get_step (self, self->present--)->mark;
  lw_history_seal (self);
  keep_steps (self, self->present + 1);

  step.size = measure_change (lw_history_get_document (self), document);
  g_array_append_val (self->steps, step);
  self->size += step.size;
  self->gesture = g_strdup (gesture);

  while (self->size > LW_HISTORY_MAX_BYTES && self->steps->len > 2)
    remove_step (self, 0);
  self->present = self->steps->len - 1;
}

void
lw_history_attach (LwHistory *self, gpointer data, GDestroyNotify destroy)
{
  Step *step = get_step (self, self->present);

  detach (step);
  step->attachment = g_rc_box_new (Attachment);
  *step->attachment = (Attachment){ data, destroy };
}

gpointer
lw_history_get_attachment (const LwHistory *self)
{
  const Attachment *attachment = get_step (self, self->present)->attachment;

  return attachment != NULL ? attachment->data : NULL;
}

void
lw_history_set_mark (LwHistory *self, guint mark)
{
  get_step (self, self->present)->mark = mark;
}

guint
lw_history_get_mark (const LwHistory *self)
{
  return get_step (self, self->present)->mark;
}

void
lw_history_map (LwHistory *self, LwHistoryMapFunc func, gpointer data)
{
  for (guint i = 0; i < self->steps->len; i++)
    {
      g_autoptr (LwDocument) old = get_step (self, i)->document;

      get_step (self, i)->document = func (old, data);
    }
}

void
lw_history_seal (LwHistory *self)
{
  g_clear_pointer (&self->gesture, g_free);
}

gboolean
lw_history_is_open (const LwHistory *self, const char *gesture)
{
  return gesture != NULL && g_strcmp0 (gesture, self->gesture) == 0;
}

gboolean
lw_history_retract (LwHistory *self)
{
  if (!lw_history_undo (self))
    return FALSE;

  keep_steps (self, self->present + 1);
  return TRUE;
}

gboolean
lw_history_undo (LwHistory *self)
{
  lw_history_seal (self);
  if (self->present == 0)
    return FALSE;

  self->present--;
  return TRUE;
}

gboolean
lw_history_redo (LwHistory *self)
{
  if (self->present + 1 == self->steps->len)
    return FALSE;

  self->present++;
  return TRUE;
}

const char *
lw_history_get_undo_label (const LwHistory *self)
{
  return self->present > 0 ? get_step (self, self->present)->label : NULL;
}

const char *
lw_history_get_redo_label (const LwHistory *self)
{
  return self->present + 1 < self->steps->len ? get_step (self, self->present + 1)->label : NULL;
}
