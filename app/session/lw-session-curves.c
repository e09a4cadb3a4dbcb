#include "session/lw-session-curves.h"

#include "edit/lw-baked-curves.h"

#include "model/lw-i18n.h"
#include "session/lw-session-private.h"

typedef struct
{
  LwDocument *document;
  LwSound *sound;         /* nullable */
  LwCharacter *character; /* nullable */
  LwNotes *notes;
} Conversion;

static void
conversion_free (gpointer data)
{
  Conversion *self = data;

  lw_document_unref (self->document);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
convert_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Conversion *self = data;
  GError *error = NULL;
  LwDocument *baked =
    lw_document_bake_curves (self->document, &(LwPlanAssets){ self->sound, self->character },
                             self->notes, cancellable, &error);

  if (baked != NULL)
    g_task_return_pointer (task, baked, (GDestroyNotify) lw_document_unref);
  else
    g_task_return_error (task, error);
}

static void
on_converted (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  const Conversion *conversion = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (LwDocument) baked = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (GString) text = g_string_new (_ ("The curves are editable"));

  if (!_lw_session_finish_work (self, &self->converting, result))
    return;

  if (baked == NULL)
    {
      g_signal_emit_by_name (self, "failed", _ ("Could Not Make the Curves Editable"),
                             error->message);
    }
  else if (self->document != conversion->document)
    {
      g_signal_emit_by_name (self, "hinted",
                             _ ("The clip changed while its curves were baked. Try again"));
    }
  else
    {
      for (guint i = 0; i < conversion->notes->len; i++)
        g_string_append_printf (text, "; %s", lw_notes_get (conversion->notes, i)->text);
      lw_session_edit (self, baked, _ ("Make Curves Editable"), NULL);
      g_signal_emit_by_name (self, "hinted", text->str);
    }
}

void
lw_session_make_curves_editable (LwSession *self)
{
  Conversion *conversion;

  g_return_if_fail (self->document != NULL);

  conversion = g_new (Conversion, 1);
  *conversion = (Conversion){ lw_document_ref (self->document),
                              self->sound != NULL ? lw_sound_ref (self->sound) : NULL,
                              self->character != NULL ? lw_character_ref (self->character) : NULL,
                              lw_notes_new () };
  _lw_session_start_work (self, &self->converting, convert_thread, conversion, conversion_free,
                          on_converted);
}
