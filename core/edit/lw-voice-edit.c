#include "edit/lw-voice-edit.h"

#include "model/lw-cast.h"
#include "model/lw-correction.h"
#include "model/lw-string.h"

guint
lw_document_get_active_index (const LwDocument *self)
{
  guint index;

  return g_ptr_array_find (self->voices, lw_document_get_active_voice (self, NULL), &index) ? index
                                                                                            : 0;
}

/* By number, since names need not be distinct, unless that number is a voice's name. */
static void
activate (LwDocument *self, guint index)
{
  g_autofree char *number = g_strdup_printf ("%u", index + 1);
  gboolean is_name = lw_document_find_voice (self, number) != NULL;

  if (self->voices->len <= 1)
    lw_settings_set (self->recipe, "voice", NULL, NULL);
  else if (lw_document_get_active_voice (self, NULL) != self->voices->pdata[index])
    lw_settings_set (self->recipe, "voice",
                     is_name ? ((const LwVoice *) self->voices->pdata[index])->name : number, NULL);
}

static LwDocument *
replace_voice (const LwDocument *self, guint index, const LwVoice *voice, guint active)
{
  LwDocument *document = lw_document_copy (self);

  lw_voice_unref (document->voices->pdata[index]);
  document->voices->pdata[index] = lw_voice_ref (voice);
  document->duration = MAX (document->duration, lw_voice_get_duration (voice));
  activate (document, active);

  return document;
}

LwDocument *
lw_document_with_voice (const LwDocument *self, guint index, const LwVoice *voice)
{
  g_return_val_if_fail (index < self->voices->len, NULL);

  return replace_voice (self, index, voice, index);
}

LwDocument *
lw_document_with_new_voice (const LwDocument *self,
                            const char *name,
                            LwVocabulary vocabulary,
                            double duration)
{
  LwDocument *document = lw_document_copy (self);
  LwVoice *voice =
    lw_voice_new (name, lw_vocabulary_get_shape (vocabulary, LW_VISEME_SIL, LW_MODEL_NATURAL));

  lw_voice_finish (voice, vocabulary, duration);
  lw_document_add_voice (document, voice);
  activate (document, document->voices->len - 1);

  return document;
}

LwDocument *
lw_document_with_voice_like (const LwDocument *self,
                             const char *name,
                             const LwVoice *like,
                             double duration)
{
  LwDocument *document = lw_document_copy (self);
  LwVoice *voice = lw_voice_new (name, like->rest);

  lw_voice_finish (voice, like->vocabulary, duration);
  lw_document_add_voice (document, voice);

  return document;
}

LwDocument *
lw_document_with_voice_name (const LwDocument *self, guint index, const char *name)
{
  const LwVoice *old = self->voices->pdata[index];
  g_autoptr (LwVoice) voice = lw_voice_copy (old);
  LwDocument *document;

  lw_set_string (&voice->name, name);

  document = replace_voice (self, index, voice, lw_document_get_active_index (self));
  lw_document_rename_member (document, old->name, name);
  lw_document_reassign_corrections (document, self, index);
  return document;
}

LwDocument *
lw_document_without_voice (const LwDocument *self, guint index)
{
  guint active = lw_document_get_active_index (self);
  LwDocument *document = lw_document_copy (self);

  g_ptr_array_remove_index (document->voices, index);
  activate (document, active >= index && active > 0 ? active - 1 : active);
  lw_document_reassign_corrections (document, self, index);

  return document;
}
