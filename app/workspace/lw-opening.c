#include "workspace/lw-opening.h"

#include "face/lw-character-file.h"
#include "files/lw-project-file.h"
#include "jobs/lw-align-words.h"
#include "jobs/lw-revise.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"
#include "video/lw-video-file.h"

LwOpening *
lw_opening_new (LwOpeningKind kind, LwDrop *drop)
{
  LwOpening *self = g_new (LwOpening, 1);

  *self = (LwOpening){ kind, drop };
  return self;
}

static void
forget_run (LwOpening *self)
{
  g_clear_pointer (&self->base.inputs, lw_inputs_free);
  g_clear_pointer (&self->base.document, lw_document_unref);
  g_clear_pointer (&self->base.sound, lw_media_unref);
  g_clear_pointer (&self->base.character, lw_media_unref);
  lw_look_clear (&self->look);
  g_clear_pointer (&self->before, lw_document_unref);
  g_clear_pointer (&self->after, lw_document_unref);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
}

void
lw_opening_free (LwOpening *self)
{
  forget_run (self);
  lw_drop_free (self->drop);
  g_strfreev (self->paths);
  g_free (self->encoding);
  g_strfreev (self->first_recipe);
  g_free (self->option);
  g_free (self->value);
  g_clear_pointer (&self->draft, lw_draft_release);
  g_free (self);
}

static gboolean
revises_document (const LwOpening *self)
{
  return self->kind == LW_OPENING_ADD || self->kind == LW_OPENING_REREAD;
}

void
lw_opening_start_from (LwOpening *self, const LwOpeningBase *base)
{
  forget_run (self);
  self->notes = lw_notes_new ();
  self->base = (LwOpeningBase){
    revises_document (self) && base->inputs != NULL ? lw_inputs_copy (base->inputs)
                                                    : lw_inputs_new (),
    base->document != NULL ? lw_document_ref (base->document) : NULL,
    lw_media_ref (base->sound),
    lw_media_ref (base->character),
  };

  /* The sound may have been linked anew since the files were read. */
  if (revises_document (self) && base->document != NULL)
    lw_set_string (&self->base.inputs->sound_path, base->document->sound_path);
}

const LwSource *
lw_inputs_find_source (const LwInputs *inputs, const char *path)
{
  for (guint i = 0; i < inputs->sources->len; i++)
    if (g_str_equal (((const LwSource *) inputs->sources->pdata[i])->path, path))
      return inputs->sources->pdata[i];

  return NULL;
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
  GPtrArray *sources = self->base.inputs->sources;

  for (guint i = 0; i < sources->len; i++)
    {
      LwSource *old = sources->pdata[i];
      LwSource *source;

      if (!g_strv_contains ((const char *const *) self->drop->tracks, old->path))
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
  for (guint i = 0; i < self->base.inputs->sources->len; i++)
    {
      const LwSource *source = self->base.inputs->sources->pdata[i];
      g_autofree char *name = g_filename_display_basename (source->path);

      lw_notes_extend (self->notes, source->notes,
                       self->base.inputs->sources->len > 1 ? name : NULL);
    }

  return lw_inputs_join (self->base.inputs, self->notes);
}

/* Line after line is made for one character. */
static void
keep_face (const LwOpening *self, LwDocument *document)
{
  const LwSettings *old = self->base.document->recipe;

  document->mouths_path = g_strdup (self->base.document->mouths_path);
  lw_document_set_cast (document, self->base.document->cast);
  if (self->base.character == NULL)
    return;

  lw_settings_set (document->recipe, "character", lw_settings_get (old, "character"), NULL);
  lw_settings_set (document->recipe, "character-map", lw_settings_get (old, "character-map"), NULL);
  lw_settings_set (document->recipe, "bones", lw_settings_get (old, "bones"), NULL);
  lw_settings_set (document->recipe, "retarget", lw_settings_get (old, "retarget"), NULL);
}

/* The sound that was found beside a track may be an animatic that has none. */
static void
settle_silent_video (LwOpening *self, LwDocument *document, GCancellable *cancellable)
{
  const char *path = document->sound_path;
  LwVideoFile file;

  if (path == NULL || !lw_video_has_suffix (path)
      || g_strv_contains ((const char *const *) self->drop->tracks, path)
      || !lw_video_file_probe (&file, path, cancellable, NULL) || !file.has_pictures
      || file.has_sound)
    return;

  if (document->video_path == NULL && !revises_document (self))
    document->video_path = g_strdup (path);
  g_clear_pointer (&document->sound_path, g_free);
}

static LwDocument *
make_document (LwOpening *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwDocument) document = combine (self);

  settle_silent_video (self, document, cancellable);
  if (revises_document (self))
    {
      self->after = g_steal_pointer (&document);
      return lw_document_revise (self->base.document, self->before, self->after,
                                 &self->replaces_edits);
    }

  /* A draft is no file of the user's: its work goes by the old name, and has no sources. */
  if (self->draft != NULL)
    {
      lw_set_string (&document->path, self->draft->source_path);
      g_array_set_size (document->files, 0);
      g_ptr_array_set_size (self->base.inputs->sources, 0);
    }

  /* The demo, which alone comes with a recipe, starts clean. */
  if (self->kind == LW_OPENING_OPEN && self->base.document != NULL && self->first_recipe == NULL
      && lw_inputs_find_project (self->base.inputs) == NULL)
    keep_face (self, document);
  lw_look_apply (&self->look, document);

  for (char **setting = self->first_recipe; setting != NULL && *setting != NULL; setting++)
    if (!lw_settings_assign (document->recipe, *setting, error))
      return NULL;

  return g_steal_pointer (&document);
}

/* Replaces @media. */
static gboolean
load (
  LwMedia **media, LwMediaKind kind, const char *path, GCancellable *cancellable, GError **error)
{
  g_clear_pointer (media, lw_media_unref);
  return (*media = lw_media_load (kind, path, cancellable, error)) != NULL;
}

static gboolean
read_look (LwOpening *self, GCancellable *cancellable, GError **error)
{
  const LwDrop *drop = self->drop;

  if (drop->mouths != NULL && !g_utf8_validate (drop->mouths, -1, NULL))
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("the name of that folder of mouths is not valid UTF-8"));

  lw_look_merge (&self->look, &(LwLook){ .mouths = drop->mouths });
  return drop->character == NULL
         || load (&self->look.character, LW_MEDIA_CHARACTER, drop->character, cancellable, error);
}

static gboolean
read_tracks (LwOpening *self, GError **error)
{
  g_autoptr (GHashTable) options = g_hash_table_new (g_str_hash, g_str_equal);
  char **tracks = self->drop->tracks;

  g_hash_table_insert (options, (gpointer) "encoding", self->encoding);

  /* The version comes first, so that a change during the reading shows as one. */
  for (guint i = g_strv_length (tracks);
       i-- > 0 && !revises_document (self) && self->draft == NULL;)
    if (i == 0 || lw_project_file_is_likely (tracks[i]))
      self->version = lw_file_version_read (tracks[i]);

  if (revises_document (self))
    self->before = lw_inputs_join (self->base.inputs, NULL);

  return self->kind == LW_OPENING_REREAD
           ? read_again (self, error)
           : lw_inputs_add (self->base.inputs, (const char *const *) tracks, NULL, options, error);
}

/* Timed words are left alone once they have been lined up with the sound, or edited. */
static gboolean
align_words (LwOpening *self, GCancellable *cancellable, GError **error)
{
  const LwDocument *open = self->base.document;
  gboolean is_settled = revises_document (self) && open->sound_offset != 0;

  for (guint i = 0; self->kind == LW_OPENING_ADD && i < open->voices->len; i++)
    is_settled |= ((const LwVoice *) open->voices->pdata[i])->locks->len > 0;

  return is_settled || lw_inputs_align_words (self->base.inputs, cancellable, error);
}

/* A found sound follows its track, so that the lanes need not wait for it. One that comes alone is
 * decoded now, so that a bad one replaces nothing, and so is one that has words waiting for it. */
static gboolean
settle_sound (LwOpening *self,
              const LwDocument *document,
              GCancellable *cancellable,
              GError **error)
{
  char **tracks = self->drop->tracks;
  const char *path = document->sound_path;
  gboolean is_alone = tracks[1] == NULL && g_strcmp0 (tracks[0], path) == 0;

  if (!lw_media_is_at (self->base.sound, path))
    g_clear_pointer (&self->base.sound, lw_media_unref);
  if (is_alone || (self->drop->transcript != NULL && path != NULL && self->base.sound == NULL))
    return load (&self->base.sound, LW_MEDIA_SOUND, path, cancellable, error);

  return TRUE;
}

gboolean
lw_opening_bake (LwOpening *self,
                 const LwDocument *document,
                 GCancellable *cancellable,
                 GError **error)
{
  const LwMedia *sound = self->base.sound;
  const LwMedia *character =
    self->look.character != NULL ? self->look.character : self->base.character;

  if (!lw_media_is_at (character, lw_document_get_character_path (document)))
    character = NULL;

  self->bake =
    lw_preview_bake_new (document,
                         &(LwPlanAssets){ sound != NULL ? sound->sound : NULL,
                                          character != NULL ? character->character : NULL },
                         NULL);
  return lw_preview_bake_run (self->bake, cancellable, error);
}

static gboolean
animates_face (const char *model)
{
  g_autoptr (LwSource) source = lw_source_read (
    model, lw_format_find_reader (lw_character_is_fbx_file (model) ? "fbx" : "gltf", NULL), NULL,
    NULL);

  return source != NULL;
}

gboolean
lw_opening_run (LwOpening *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwDocument) document = NULL;

  if (self->sorts_video)
    lw_drop_sort_video (self->drop, self->kind != LW_OPENING_OPEN ? self->base.document : NULL,
                        cancellable);
  if (self->kind == LW_OPENING_RELINK && self->drop->video != NULL)
    self->kind = LW_OPENING_ADD;

  if (self->kind == LW_OPENING_RELINK)
    return load (&self->base.sound, LW_MEDIA_SOUND, self->drop->tracks[0], cancellable, error);

  self->needs_choice = self->drop->undecided != NULL && animates_face (self->drop->character);
  if (self->needs_choice)
    return TRUE;
  if (!read_look (self, cancellable, error))
    return FALSE;
  if (self->drop->tracks[0] == NULL)
    return TRUE;

  return read_tracks (self, error) && align_words (self, cancellable, error)
         && (document = make_document (self, cancellable, error)) != NULL
         && settle_sound (self, document, cancellable, error)
         && lw_opening_bake (self, document, cancellable, error);
}

LwDocument *
lw_opening_dup_document (LwOpening *self, const LwDocument *present)
{
  if (!revises_document (self) || self->base.document == present)
    return lw_document_ref (self->bake->document);

  return lw_document_revise (present, self->before, self->after, &self->replaces_edits);
}

char *
lw_opening_dup_label (const LwOpening *self)
{
  char **tracks = self->drop->tracks;
  const LwSource *source = lw_inputs_find_source (self->base.inputs, tracks[0]);

  if (self->kind == LW_OPENING_ADD)
    return g_strdup (tracks[1] != NULL ? _ ("Add Files")
                     : source != NULL  ? _ ("Add File")
                                       : _ ("Add Sound"));
  if (self->option == NULL || source == NULL)
    return g_strdup (_ ("Reload"));

  return g_strdup_printf (_ ("Change “%s”"),
                          _ (lw_settings_find_option (source->settings, self->option)->label));
}
