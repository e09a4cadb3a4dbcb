#include "model/lw-event.h"

LwEvent *
lw_event_new (double time, const char *type, const char *name)
{
  LwEvent *self = g_atomic_rc_box_new0 (LwEvent);

  self->time = time;
  self->type = g_strdup (type);
  self->name = g_strdup (name);

  return self;
}

LwEvent *
lw_event_copy (const LwEvent *self)
{
  LwEvent *copy = lw_event_new (self->time, self->type, self->name);

  copy->duration = self->duration;
  copy->blend_in = self->blend_in;
  copy->blend_out = self->blend_out;
  copy->payload = g_strdup (self->payload);
  copy->channel = g_strdup (self->channel);
  copy->id = g_strdup (self->id);
  copy->others = g_strdup (self->others);

  return copy;
}

LwEvent *
lw_event_ref (const LwEvent *self)
{
  return g_atomic_rc_box_acquire ((LwEvent *) self);
}

static void
clear_event (gpointer data)
{
  LwEvent *self = data;

  g_free (self->type);
  g_free (self->name);
  g_free (self->payload);
  g_free (self->channel);
  g_free (self->id);
  g_free (self->others);
}

void
lw_event_unref (LwEvent *self)
{
  g_atomic_rc_box_release_full (self, clear_event);
}

guint
lw_event_hash (gconstpointer self)
{
  const LwEvent *event = self;

  return g_str_hash (event->name) ^ (guint) (gint64) (event->time * 10000);
}

gboolean
lw_event_equal (gconstpointer self, gconstpointer other)
{
  const LwEvent *a = self;
  const LwEvent *b = other;

  return a == b
         || (a->time == b->time && a->duration == b->duration && a->blend_in == b->blend_in
             && a->blend_out == b->blend_out && g_str_equal (a->type, b->type)
             && g_str_equal (a->name, b->name) && g_strcmp0 (a->payload, b->payload) == 0
             && g_strcmp0 (a->channel, b->channel) == 0 && g_strcmp0 (a->id, b->id) == 0
             && g_strcmp0 (a->others, b->others) == 0);
}

GPtrArray *
lw_event_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lw_event_unref);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  const LwEvent *first = *(const LwEvent *const *) a;
  const LwEvent *second = *(const LwEvent *const *) b;

  return (first->time > second->time) - (first->time < second->time);
}

void
lw_event_array_sort (GPtrArray *events)
{
  g_ptr_array_sort (events, compare_times);
}
