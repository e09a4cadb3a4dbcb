#include "episode/lw-line-document.h"

#include <math.h>

#include "edit/lw-follow-words.h"
#include "episode/lw-line-digest.h"
#include "episode/lw-line-expression.h"
#include "jobs/lw-export.h"
#include "jobs/lw-recognize.h"
#include "jobs/lw-source.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-language.h"
#include "model/lw-recipe.h"
#include "model/lw-string.h"

#define KEPT_SPEAKER "episode.speaker"

gboolean
lw_line_document_is_fixed (const LwDocument *document)
{
  g_autofree char *content = lw_digest_content (document);

  return g_strcmp0 (content, lw_document_get_kept (document, LW_KEPT_ANALYSED_TO)) != 0;
}

static void
mark_as_analysed (LwDocument *document, const LwDocument *fresh)
{
  g_autofree char *content = lw_digest_content (fresh);

  lw_document_keep (document, LW_KEPT_ANALYSED_TO, content);
}

/* A name that the user gave the voice stays until the line gets another speaker. */
static void
name_voice (LwDocument *document, const char *speaker)
{
  gboolean is_fixed;
  LwVoice *voice;

  if (document->voices->len != 1
      || g_strcmp0 (speaker, lw_document_get_kept (document, KEPT_SPEAKER)) == 0)
    return;

  is_fixed = lw_line_document_is_fixed (document);
  voice = lw_voice_copy (document->voices->pdata[0]);
  lw_set_string (&voice->name, speaker != NULL ? speaker : LW_FIRST_VOICE_NAME);
  g_ptr_array_set_size (document->voices, 0);
  g_ptr_array_add (document->voices, voice);

  g_hash_table_remove (document->kept, KEPT_SPEAKER);
  if (speaker != NULL)
    lw_document_keep (document, KEPT_SPEAKER, speaker);
  if (!is_fixed)
    mark_as_analysed (document, document);
}

LwDocument *
lw_line_apply_settings (const LwLineRequest *request, LwNotes *notes)
{
  const LwEpisodeLine *line = request->line;
  LwDocument *document = lw_document_copy (request->document);

  lw_document_set_recipe (document, request->episode->recipe);
  for (char **name = line->resets; name != NULL && *name != NULL; name++)
    lw_settings_set (document->recipe, *name, NULL, NULL);
  if (line->overrides != NULL)
    lw_export_override_recipe (document, line->overrides);

  lw_document_set_cast (document, request->episode->cast);
  for (guint i = 0; line->cast != NULL && i < line->cast->len; i++)
    lw_document_set_member (document, line->cast->pdata[i]);

  if (line->sound != NULL && g_strcmp0 (document->sound_path, line->sound) != 0)
    {
      g_clear_pointer (&document->sound_name, g_free);
      lw_set_string (&document->sound_path, line->sound);
    }

  name_voice (document, line->speaker);
  lw_line_set_expression (document, request->episode, line->expression, request->library, notes);

  return document;
}

static void
set_override (LwEpisodeLine *line, const char *name, const char *value)
{
  if (line->overrides == NULL)
    line->overrides = lw_recipe_new ();
  lw_settings_set (line->overrides, name, value, NULL);
}

static LwLineStatus
get_document_status (const LwDocument *document)
{
  return lw_line_document_is_fixed (document) ? LW_LINE_FIXED : LW_LINE_ANALYSED;
}

LwEpisodeLine *
lw_line_update (const LwEpisode *episode, const LwEpisodeLine *line, const LwDocument *document)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  LwEpisodeLine *copy = lw_episode_line_copy (line);
  g_auto (GStrv) resets = NULL;

  g_clear_pointer (&copy->overrides, lw_settings_free);
  for (guint i = 0; i < lw_settings_get_n_options (episode->recipe); i++)
    {
      const char *name = lw_settings_get_option (episode->recipe, i)->name;
      const char *value = lw_settings_get (document->recipe, name);
      gboolean is_shared = lw_settings_is_set (episode->recipe, name);

      if (!lw_settings_is_set (document->recipe, name) && is_shared)
        g_strv_builder_add (builder, name);
      else if (lw_settings_is_set (document->recipe, name)
               && !(is_shared && lw_settings_equals (episode->recipe, name, value)))
        set_override (copy, name, value);
    }

  resets = g_strv_builder_end (builder);
  g_strfreev (copy->resets);
  copy->resets = *resets != NULL ? g_steal_pointer (&resets) : NULL;
  if (copy->status == LW_LINE_ANALYSED || copy->status == LW_LINE_FIXED)
    copy->status = get_document_status (document);

  return copy;
}

/* A sheet may say “Spanish” for “es”. */
static const char *
find_language (const char *text)
{
  gsize length = strlen (text);

  for (const LwChoice *language = lw_languages; language->value != NULL; language++)
    if (g_ascii_strncasecmp (language->label, text, length) == 0
        && (language->label[length] == '\0' || g_str_has_prefix (language->label + length, " (")))
      return language->value;

  return text;
}

static LwSettings *
dup_speech_settings (const LwEpisode *episode, const LwEpisodeLine *line, GError **error)
{
  g_autoptr (LwSettings) speech = lw_settings_copy (episode->speech);

  if (line->language != NULL
      && !lw_settings_set (speech, "language", find_language (line->language), error))
    return NULL;

  return g_steal_pointer (&speech);
}

char *
lw_line_digest_sources (const LwEpisode *episode, const LwEpisodeLine *line, GError **error)
{
  g_autoptr (LwSettings) speech = dup_speech_settings (episode, line, error);

  if (speech != NULL && line->sound == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("no sound was found for this line"));
  if (speech == NULL || line->sound == NULL)
    return NULL;

  return lw_digest_sources (line->sound, line->text, speech, error);
}

gboolean
lw_line_is_stale (const LwEpisode *episode, const LwEpisodeLine *line)
{
  g_autofree char *sources = NULL;

  if (line->sound == NULL || !g_file_test (line->sound, G_FILE_TEST_EXISTS))
    return FALSE;

  sources = lw_line_digest_sources (episode, line, NULL);
  return sources == NULL || g_strcmp0 (sources, line->analysed_from) != 0;
}

/* The links of a project that an episode made are the episode's, which has answered for them. */
static void
forget_outside_links (LwDocument *document)
{
  for (guint i = document->files->len; i-- > 0;)
    if (g_array_index (document->files, LwDocumentFile, i).role == LW_FILE_OUTSIDE_LINK)
      g_array_remove_index (document->files, i);
}

/* A project that was saved on its own brings its recipe along. */
static void
adopt_recipe (LwEpisodeLine *line, const LwSettings *recipe)
{
  for (guint i = 0; i < lw_settings_get_n_options (recipe); i++)
    {
      const char *name = lw_settings_get_option (recipe, i)->name;

      if (lw_settings_is_set (recipe, name)
          && (line->overrides == NULL || !lw_settings_is_set (line->overrides, name)))
        set_override (line, name, lw_settings_get (recipe, name));
    }
}

/* A project that is gone is no loss unless it held work. */
static gboolean
read_project (LwLineResult *self, LwNotes *notes, GError **error)
{
  LwEpisodeLine *line = self->line;
  g_autoptr (LwSource) source = NULL;

  if (line->project == NULL
      || (line->status != LW_LINE_FIXED && line->status != LW_LINE_APPROVED
          && !g_file_test (line->project, G_FILE_TEST_EXISTS)))
    return TRUE;

  source = lw_source_read (line->project, &lw_format_project, NULL, error);
  if (source == NULL)
    return FALSE;

  lw_notes_extend (notes, source->notes, NULL);
  self->document = lw_document_copy (source->document);
  if (lw_document_get_kept (self->document, LW_KEPT_ANALYSED_FROM) != NULL)
    forget_outside_links (self->document);
  else if (line->analysed_from == NULL)
    adopt_recipe (line, self->document->recipe);

  return TRUE;
}

/* @old with the cues of @fresh. */
static LwDocument *
renew (const LwDocument *old, const LwDocument *fresh, LwNotes *notes, GError **error)
{
  g_autoptr (LwDocument) followed = NULL;
  LwDocument *document;

  if (lw_line_document_is_fixed (old))
    {
      followed = lw_document_follow_words (old, fresh, NULL, notes, error);
      return followed != NULL ? lw_document_copy (followed) : NULL;
    }

  document = lw_document_copy (old);
  document->duration = fresh->duration;
  g_ptr_array_set_size (document->voices, 0);
  for (guint i = 0; i < fresh->voices->len; i++)
    lw_document_add_voice (document, lw_voice_ref (fresh->voices->pdata[i]));
  if (lw_document_get_kept (fresh, LW_KEPT_SOUND_DIGEST) != NULL)
    lw_document_keep (document, LW_KEPT_SOUND_DIGEST,
                      lw_document_get_kept (fresh, LW_KEPT_SOUND_DIGEST));

  return document;
}

static double
round_to_thousandths (double number)
{
  return round (number * 1000) / 1000;
}

static gboolean
analyse (LwLineResult *self,
         const LwLineRequest *request,
         LwNotes *notes,
         GCancellable *cancellable,
         GError **error)
{
  LwEpisodeLine *line = self->line;
  g_autoptr (LwSettings) speech = dup_speech_settings (request->episode, line, NULL);
  g_autoptr (LwDocument) old = g_steal_pointer (&self->document);
  g_auto (LwRecognition) fresh = { 0 };

  if (!lw_recognize (&fresh,
                     &(LwRecognizeRequest){ line->sound, NULL, speech, request->read_options,
                                            request->progress, request->data, .text = line->text },
                     notes, cancellable, error))
    return FALSE;

  name_voice (fresh.document, line->speaker);
  self->document =
    old != NULL ? renew (old, fresh.document, notes, error) : lw_document_copy (fresh.document);
  if (self->document == NULL)
    return FALSE;

  mark_as_analysed (self->document, fresh.document);
  self->sound = g_steal_pointer (&fresh.sound);
  self->speech_result = g_steal_pointer (&fresh.speech_result);
  line->mismatches = self->speech_result->mismatches;
  line->confidence = self->speech_result->method != LW_SPEECH_LOUDNESS
                       ? round_to_thousandths (self->speech_result->confidence)
                       : -1;

  return TRUE;
}

/* A project that was saved on its own is taken to be of the sound and the text as first seen. */
static gboolean
is_current (const LwDocument *document, const LwEpisodeLine *line, const char *sources)
{
  const char *from = lw_document_get_kept (document, LW_KEPT_ANALYSED_FROM);

  if (from == NULL)
    from = line->analysed_from;

  return from == NULL || g_str_equal (from, sources);
}

static gboolean
bring_up_to_date (LwLineResult *self,
                  const LwLineRequest *request,
                  LwNotes *notes,
                  GCancellable *cancellable,
                  GError **error)
{
  LwEpisodeLine *line = self->line;
  g_autofree char *sources = lw_line_digest_sources (request->episode, line, error);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  gboolean is_as_approved;

  if (sources == NULL)
    return FALSE;

  is_as_approved = line->analysed_from == NULL || g_str_equal (sources, line->analysed_from);
  if (self->document == NULL || !is_current (self->document, line, sources))
    {
      before = self->document != NULL ? lw_digest_content (self->document) : NULL;
      if (!analyse (self, request, notes, cancellable, error))
        return FALSE;

      /* A new word in the dictionary changes few lines, and the others stay approved. */
      after = lw_digest_content (self->document);
      is_as_approved = before != NULL ? g_str_equal (before, after) : is_as_approved;
    }

  lw_document_keep (self->document, LW_KEPT_ANALYSED_FROM, sources);
  g_free (line->analysed_from);
  line->analysed_from = g_steal_pointer (&sources);
  if (line->status != LW_LINE_APPROVED || !is_as_approved)
    line->status = get_document_status (self->document);

  return TRUE;
}

static gboolean
load (LwLineResult *self,
      const LwLineRequest *request,
      LwNotes *notes,
      GCancellable *cancellable,
      GError **error)
{
  g_autoptr (LwDocument) plain = NULL;

  if (request->document != NULL)
    self->document = lw_document_copy (request->document);
  else if (!read_project (self, notes, error))
    return FALSE;

  /* Cues can be used without their sound. */
  if ((lw_episode_line_check_sound (self->line) || self->document == NULL)
      && !bring_up_to_date (self, request, notes, cancellable, error))
    return FALSE;

  plain = self->document;
  self->document = lw_line_apply_settings (
    &(LwLineRequest){ request->episode, self->line, plain, request->library }, notes);
  self->line->duration = round_to_thousandths (self->document->duration);

  return TRUE;
}

gboolean
lw_line_load (LwLineResult *self,
              const LwLineRequest *request,
              LwNotes *notes,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (GError) failure = NULL;

  *self = (LwLineResult){ .line = lw_episode_line_copy (request->line) };
  g_clear_pointer (&self->line->error, g_free);
  load (self, request, notes, cancellable, &failure);
  if (failure == NULL)
    return TRUE;

  lw_line_result_clear (self);
  self->line = lw_episode_line_copy (request->line);
  if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      self->line->status = LW_LINE_FAILED;
      lw_episode_line_check_sound (self->line);
      g_free (self->line->error);
      self->line->error = g_utf8_make_valid (failure->message, -1);
    }

  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

void
lw_line_result_clear (LwLineResult *self)
{
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->line, lw_episode_line_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->speech_result, lw_speech_result_free);
}
