#include "lw-opening.h"

#include "audio/lw-decode.h"

LwOpening *
lw_opening_new (const char *const *paths, gboolean adds, const char *const *recipe)
{
  LwOpening *self = g_new (LwOpening, 1);

  *self = (LwOpening){ g_strdupv ((char **) paths), g_strdupv ((char **) recipe), adds,
                       .notes = lw_notes_new () };
  return self;
}

LwOpening *
lw_opening_new_reread (const LwSource *source, const char *option, const char *value)
{
  LwOpening *self = lw_opening_new (NULL, FALSE, NULL);

  self->reread = g_strdup (source->path);
  self->option = g_strdup (option);
  self->value = g_strdup (value);

  return self;
}

void
lw_opening_free (LwOpening *self)
{
  g_strfreev (self->paths);
  g_strfreev (self->first_recipe);
  g_free (self->reread);
  g_free (self->option);
  g_free (self->value);
  g_clear_pointer (&self->inputs, lw_inputs_free);
  g_clear_pointer (&self->earlier, lw_document_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  g_free (self);
}

void
lw_opening_start_from (LwOpening *self,
                       const LwInputs *inputs,
                       const LwDocument *document,
                       const LwSound *sound)
{
  self->inputs = inputs != NULL ? lw_inputs_copy (inputs) : lw_inputs_new ();
  self->earlier = document != NULL ? lw_document_ref (document) : NULL;
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;
}

/* The file may have been closed while this waited its turn, and then nothing changes. */
static gboolean
read_again (LwOpening *self, GError **error)
{
  GPtrArray *sources = self->inputs->sources;

  for (guint i = 0; i < sources->len; i++)
    {
      LwSource *old = sources->pdata[i];
      LwSource *source;

      if (!g_str_equal (old->path, self->reread))
        continue;

      source = lw_source_reread (old, self->option, self->value, error);
      if (source == NULL)
        return FALSE;

      sources->pdata[i] = source;
      lw_source_unref (old);
    }

  return TRUE;
}

static gboolean
read_files (LwOpening *self, GError **error)
{
  gboolean brings_track = FALSE;

  if (self->paths == NULL)
    return read_again (self, error);

  for (char **path = self->paths; *path != NULL; path++)
    brings_track |= !lw_sound_is_likely (*path);

  if (brings_track && !self->adds && self->inputs->sources->len > 0)
    {
      lw_inputs_free (self->inputs);
      self->inputs = lw_inputs_new ();
      g_clear_pointer (&self->earlier, lw_document_unref);
    }

  return lw_inputs_add (self->inputs, (const char *const *) self->paths, NULL, NULL, error);
}

/* A sound that comes alone is decoded now, so that a bad one replaces nothing. */
static gboolean
settle_sound (LwOpening *self,
              const LwDocument *document,
              GCancellable *cancellable,
              GError **error)
{
  gboolean is_alone = self->paths != NULL && self->paths[1] == NULL
                      && g_strcmp0 (self->paths[0], document->sound_path) == 0;

  if (self->sound != NULL && (is_alone || g_strcmp0 (self->sound->path, document->sound_path) != 0))
    g_clear_pointer (&self->sound, lw_sound_unref);

  return !is_alone
         || (self->sound = lw_sound_load (document->sound_path, cancellable, error)) != NULL;
}

gboolean
lw_opening_run (LwOpening *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwDocument) document = NULL;

  if (!read_files (self, error))
    return FALSE;

  for (guint i = 0; i < self->inputs->sources->len; i++)
    {
      const LwSource *source = self->inputs->sources->pdata[i];
      g_autofree char *name = g_filename_display_basename (source->path);

      lw_notes_extend (self->notes, source->notes, self->inputs->sources->len > 1 ? name : NULL);
    }

  document = lw_inputs_combine (self->inputs, self->notes);
  if (self->earlier != NULL)
    lw_document_set_recipe (document, self->earlier->recipe);
  for (char **setting = self->first_recipe; setting != NULL && *setting != NULL; setting++)
    if (!lw_settings_assign (document->recipe, *setting, error))
      return FALSE;

  if (!settle_sound (self, document, cancellable, error))
    return FALSE;

  self->bake = lw_preview_bake_new (document, self->sound, NULL);
  return lw_preview_bake_run (self->bake, error);
}
