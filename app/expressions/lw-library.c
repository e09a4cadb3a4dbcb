#include "expressions/lw-library.h"

#include "lw-preferences.h"

typedef struct
{
  LwExpressionLibrary *expressions;
  LwNotes *notes;
} Reading;

struct _LwLibrary
{
  GObject parent_instance;

  Reading *reading;
  GTask *task; /* the latest, while it runs; not owned */
};

G_DEFINE_FINAL_TYPE (LwLibrary, lw_library, G_TYPE_OBJECT)

static Reading *
reading_new (const char *const *roots)
{
  Reading *self = g_new (Reading, 1);

  self->notes = lw_notes_new ();
  self->expressions = lw_expression_library_load (roots, TRUE, self->notes);

  return self;
}

static void
reading_free (gpointer data)
{
  Reading *self = data;

  lw_expression_library_free (self->expressions);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
take_reading (LwLibrary *self, Reading *reading)
{
  reading_free (self->reading);
  self->reading = reading;
  self->task = NULL;
  g_signal_emit_by_name (self, "changed");
}

static void
read_thread (GTask *task, gpointer source, gpointer roots, GCancellable *cancellable)
{
  g_task_return_pointer (task, reading_new (roots), reading_free);
}

static void
on_read (GObject *object, GAsyncResult *result, gpointer data)
{
  LwLibrary *self = LW_LIBRARY (object);

  if (G_TASK (result) == self->task)
    take_reading (self, g_task_propagate_pointer (self->task, NULL));
}

void
lw_library_read (LwLibrary *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_read, NULL);

  self->task = task;
  g_task_set_task_data (task, lw_preferences_dup_data_roots (), (GDestroyNotify) g_strfreev);
  g_task_run_in_thread (task, read_thread);
}

const LwExpressionLibrary *
lw_library_get_expressions (LwLibrary *self)
{
  return self->reading->expressions;
}

const LwNotes *
lw_library_get_notes (LwLibrary *self)
{
  return self->reading->notes;
}

const LwExpressionEntry *
lw_library_get_entry (LwLibrary *self, const char *asset)
{
  const LwExpressionEntry *entry = lw_expression_library_find (self->reading->expressions, asset);

  return entry != NULL && g_str_equal (entry->asset, asset) ? entry : NULL;
}

const LwExpressionEntry *
lw_library_find (LwLibrary *self, const char *asset)
{
  if (self->task != NULL && lw_library_get_entry (self, asset) == NULL)
    take_reading (self, reading_new (g_task_get_task_data (self->task)));

  return lw_expression_library_find (self->reading->expressions, asset);
}

LwLibrary *
lw_library_get (void)
{
  static LwLibrary *library;

  if (library == NULL)
    library = g_object_new (LW_TYPE_LIBRARY, NULL);

  return library;
}

static void
lw_library_class_init (LwLibraryClass *klass)
{
  g_signal_new ("changed", LW_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_library_init (LwLibrary *self)
{
  self->reading = reading_new (NULL);
  g_signal_connect_swapped (lw_preferences_get (), "changed::data-roots",
                            G_CALLBACK (lw_library_read), self);
  lw_library_read (self);
}
