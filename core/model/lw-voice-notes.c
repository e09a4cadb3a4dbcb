#include "model/lw-voice-notes.h"

LwNotes *
lw_voice_notes_begin (LwVoiceNotes *self, const char *name)
{
  LwNotes *part = lw_notes_new ();
  g_auto (LwNameList) quoted = { 0 };

  if (self->parts == NULL)
    {
      self->names = g_ptr_array_new_with_free_func (g_free);
      self->parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
    }

  lw_name_list_add (&quoted, name);
  g_ptr_array_add (self->names, g_strdup (lw_name_list_finish (&quoted)));
  g_ptr_array_add (self->parts, part);
  return part;
}

static gboolean
has_text (gconstpointer note, gconstpointer text)
{
  return g_str_equal (((const LwNote *) note)->text, text);
}

static gboolean
is_shared (const LwVoiceNotes *self, const LwNote *note)
{
  for (guint i = 0; i < self->parts->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->parts->pdata[i], note->text, has_text, NULL))
      return FALSE;

  return TRUE;
}

void
lw_voice_notes_clear (LwVoiceNotes *self)
{
  for (guint i = 0; self->parts != NULL && i < self->parts->len; i++)
    {
      const LwNotes *part = self->parts->pdata[i];

      for (guint j = 0; j < part->len; j++)
        {
          const LwNote *note = lw_notes_get (part, j);

          if (is_shared (self, note))
            lw_notes_add_at (self->whole, note->time, note->option, "%s", note->text);
          else
            lw_notes_add_at (self->whole, note->time, note->option, "%s: %s",
                             (const char *) self->names->pdata[i], note->text);
        }
    }

  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_pointer (&self->parts, g_ptr_array_unref);
}
