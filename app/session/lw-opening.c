#include "session/lw-opening.h"

#include "audio/lw-decode.h"

#include "jobs/lw-revise.h"
#include "model/lw-i18n.h"

LwOpening *
lw_opening_new (LwOpeningKind kind, const char *const *paths)
{
  LwOpening *self = g_new (LwOpening, 1);

  *self = (LwOpening){ kind, g_strdupv ((char **) paths), .notes = lw_notes_new () };
  return self;
}

void
lw_opening_free (LwOpening *self)
{
  g_strfreev (self->paths);
  g_strfreev (self->first_recipe);
  g_free (self->option);
  g_free (self->value);
  g_clear_pointer (&self->draft, lw_draft_release);
  g_clear_pointer (&self->inputs, lw_inputs_free);
  g_clear_pointer (&self->earlier, lw_document_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->replaced, lw_document_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  g_clear_pointer (&self->before, lw_document_unref);
  g_clear_pointer (&self->after, lw_document_unref);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  g_free (self);
}

void
lw_opening_start_from (LwOpening *self,
                       const LwInputs *inputs,
                       const LwDocument *document,
                       const LwSound *sound,
                       const LwCharacter *character)
{
  gboolean revises =
    document != NULL && (self->kind == LW_OPENING_ADD || self->kind == LW_OPENING_REREAD);

  self->inputs = revises ? lw_inputs_copy (inputs) : lw_inputs_new ();
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;

  self->character = character != NULL ? lw_character_ref (character) : NULL;

  /* The demo, which alone comes with a recipe, starts clean. */
  if (document != NULL && self->kind == LW_OPENING_OPEN && self->first_recipe == NULL)
    self->replaced = lw_document_ref (document);

  if (!revises)
    return;

  /* The sound may have been linked anew since the files were read. */
  self->earlier = lw_document_ref (document);
  g_free (self->inputs->sound_path);
  self->inputs->sound_path = g_strdup (document->sound_path);
}

static LwSource *
reread (LwOpening *self, const LwSource *old, GError **error)
{
  const char *rate =
    lw_settings_is_set (old->settings, "fps") ? lw_settings_get (old->settings, "fps") : NULL;

  /* Every reader takes a rate, so giving it the same one changes nothing. */
  return self->option != NULL ? lw_source_reread (old, self->option, self->value, error)
                              : lw_source_reread (old, "fps", rate, error);
}

static gboolean
read_again (LwOpening *self, GError **error)
{
  GPtrArray *sources = self->inputs->sources;

  for (guint i = 0; i < sources->len; i++)
    {
      LwSource *old = sources->pdata[i];
      LwSource *source;

      if (!g_strv_contains ((const char *const *) self->paths, old->path))
        continue;

      source = reread (self, old, error);
      if (source == NULL)
        return FALSE;

      sources->pdata[i] = source;
      lw_source_unref (old);
    }

  return TRUE;
}

static LwDocument *
combine (LwOpening *self)
{
  for (guint i = 0; i < self->inputs->sources->len; i++)
    {
      const LwSource *source = self->inputs->sources->pdata[i];
      g_autofree char *name = g_filename_display_basename (source->path);

      lw_notes_extend (self->notes, source->notes, self->inputs->sources->len > 1 ? name : NULL);
    }

  return lw_inputs_combine (self->inputs, self->notes);
}

/* Line after line is made for one character. */
static void
keep_face (const LwOpening *self, LwDocument *document)
{
  const LwSettings *old = self->replaced->recipe;

  document->mouths_path = g_strdup (self->replaced->mouths_path);
  if (self->character == NULL)
    return;

  lw_settings_set (document->recipe, "character", lw_settings_get (old, "character"), NULL);
  lw_settings_set (document->recipe, "character-map", lw_settings_get (old, "character-map"), NULL);
  lw_settings_set (document->recipe, "retarget", lw_settings_get (old, "retarget"), NULL);
}

static LwDocument *
make_document (LwOpening *self, GError **error)
{
  g_autoptr (LwDocument) document = combine (self);

  if (self->earlier != NULL)
    {
      self->after = g_steal_pointer (&document);
      return lw_document_revise (self->earlier, self->before, self->after, &self->replaces_edits);
    }

  /* A draft is no file of the user's: its work goes by the old name, and has no sources. */
  if (self->draft != NULL)
    {
      g_free (document->path);
      document->path = g_strdup (self->draft->source_path);
      g_array_set_size (document->files, 0);
      g_ptr_array_set_size (self->inputs->sources, 0);
    }

  if (self->replaced != NULL && lw_inputs_find_project (self->inputs) == NULL)
    keep_face (self, document);

  for (char **setting = self->first_recipe; setting != NULL && *setting != NULL; setting++)
    if (!lw_settings_assign (document->recipe, *setting, error))
      return NULL;

  return g_steal_pointer (&document);
}

/* A sound that comes alone is decoded now, so that a bad one replaces nothing. */
static gboolean
settle_sound (LwOpening *self,
              const LwDocument *document,
              GCancellable *cancellable,
              GError **error)
{
  gboolean is_alone =
    self->paths[1] == NULL && g_strcmp0 (self->paths[0], document->sound_path) == 0;

  if (self->sound != NULL && (is_alone || g_strcmp0 (self->sound->path, document->sound_path) != 0))
    g_clear_pointer (&self->sound, lw_sound_unref);

  return !is_alone
         || (self->sound = lw_sound_load (document->sound_path, cancellable, error)) != NULL;
}

static gboolean
can_bake (const LwDocument *document, GError **error)
{
  g_autoptr (LwPreviewBake) bake = lw_preview_bake_new (
    document, &(LwPlanAssets){ 0 }, &(LwRange){ 0, MIN (document->duration, 1) });

  return lw_preview_bake_run (bake, NULL, error);
}

/* A file that the recipe names may have moved, which must not lock the user out of the work. */
static void
reset_bad_settings (LwOpening *self, LwDocument *document)
{
  g_autoptr (LwSettings) wanted = lw_settings_copy (document->recipe);
  guint n_options = lw_settings_get_n_options (wanted);

  for (guint i = 0; i < n_options; i++)
    lw_settings_set (document->recipe, lw_settings_get_option (wanted, i)->name, NULL, NULL);

  for (guint i = 0; i < n_options; i++)
    {
      const LwOption *option = lw_settings_get_option (wanted, i);
      g_autoptr (GError) error = NULL;

      if (!lw_settings_is_set (wanted, option->name))
        continue;

      lw_settings_set (document->recipe, option->name, lw_settings_get (wanted, option->name),
                       NULL);
      if (can_bake (document, &error))
        continue;

      lw_settings_set (document->recipe, option->name, NULL, NULL);
      lw_notes_add_for (self->notes, option->name, _ ("“%s” was reset: %s"), _ (option->label),
                        error->message);
      self->resets_settings = TRUE;
    }
}

static gboolean
bake_whole (LwOpening *self, const LwDocument *document, GError **error)
{
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  self->bake =
    lw_preview_bake_new (document, &(LwPlanAssets){ self->sound, self->character }, NULL);

  return lw_preview_bake_run (self->bake, NULL, error);
}

gboolean
lw_opening_run (LwOpening *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwDocument) document = NULL;

  if (self->earlier != NULL)
    self->before = lw_inputs_combine (self->inputs, NULL);

  if (self->kind == LW_OPENING_REREAD
        ? !read_again (self, error)
        : !lw_inputs_add (self->inputs, (const char *const *) self->paths, NULL, NULL, error))
    return FALSE;

  document = make_document (self, error);
  if (document == NULL || !settle_sound (self, document, cancellable, error))
    return FALSE;

  if (self->earlier == NULL)
    {
      if (bake_whole (self, document, NULL))
        return TRUE;
      reset_bad_settings (self, document);
    }

  return bake_whole (self, document, error);
}

LwDocument *
lw_opening_dup_document (LwOpening *self, const LwDocument *present)
{
  if (self->earlier == NULL || self->earlier == present)
    return lw_document_ref (self->bake->document);

  return lw_document_revise (present, self->before, self->after, &self->replaces_edits);
}
