/* What a file that has been read, or could not be, does to what is open. */

#include "workspace/lw-workspace-private.h"

#include "audio/lw-decode.h"
#include "io/lw-path.h"
#include "jobs/lw-combine.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-i18n.h"
#include "workspace/lw-clip-edits.h"
#include "workspace/lw-episode-opening.h"

static void
take_new_clip (LwWorkspace *self, const LwOpenRequest *request)
{
  lw_look_clear (&self->look);
  lw_workspace_add_clip (self, lw_clip_new (request->opening),
                         request->mode != LW_OPEN_BESIDE ? request->clip : NULL);
}

static void
keep_look (LwWorkspace *self, const LwLook *look)
{
  lw_look_merge (&self->look, look);
  lw_workspace_hint (self,
                     look->character != NULL
                       ? _ ("The character is ready. Now drop cues, a capture or a sound")
                       : _ ("The mouths are ready. Now drop cues or a sound"),
                     FALSE);
}

static void
remember_files (LwWorkspace *self, const LwOpening *opening, LwClip *clip)
{
  char **tracks = opening->drop->tracks;

  for (char **path = tracks;
       *path != NULL && opening->first_recipe == NULL && opening->kind != LW_OPENING_RELINK; path++)
    if (lw_inputs_find_source (lw_clip_get_inputs (clip), *path) != NULL
        || (tracks[1] == NULL && lw_sound_is_likely (*path)))
      lw_recent_files_add (self->recent_files, *path);
}

/* A look is put on once there is a line to wear it. Both are nullable. */
static void
request_look (LwWorkspace *self, const char *character, const char *mouths)
{
  LwDrop *drop;

  if (character == NULL && mouths == NULL)
    return;

  drop = lw_drop_new_for_tracks ((const char *[]){ NULL });
  drop->character = g_strdup (character);
  drop->mouths = g_strdup (mouths);
  g_queue_push_head (&self->requests, lw_open_request_new (lw_opening_new (LW_OPENING_OPEN, drop),
                                                           NULL, LW_OPEN_ADDING));
}

static void
take_lines (LwWorkspace *self, const LwOpenRequest *request)
{
  const LwDrop *drop = request->opening->drop;
  const LwEpisodeOpening *lines = request->lines;
  LwDraft *draft = g_steal_pointer (&request->opening->draft);
  gboolean is_saved = draft == NULL && drop->episode != NULL;

  if (request->episode == NULL)
    lw_workspace_add_episode (
      self, lw_open_episode_new (lines->work, is_saved ? &lines->version : NULL, draft));
  else if (request->episode == self->episode)
    lw_open_episode_take_lines (self->episode, lines->work->episode);
  if (self->episode != NULL)
    lw_open_episode_add_data_roots (self->episode, (const char *const *) self->data_roots);

  if (is_saved || drop->sheet != NULL)
    lw_recent_files_add (self->recent_files, is_saved ? drop->episode : drop->sheet);
  for (guint i = 0; i < lines->notes->len; i++)
    lw_workspace_hint (self, lw_notes_get (lines->notes, i)->text, FALSE);

  request_look (self, drop->character, drop->mouths);
  request_look (self, self->look.character != NULL ? self->look.character->path : NULL,
                self->look.mouths);
  lw_look_clear (&self->look);
}

static void
take_words (LwWorkspace *self, LwOpenLine *line, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *words = lw_transcript_load (path, NULL, NULL, &error);

  if (words != NULL)
    lw_open_episode_set_text (self->episode, line, words);
  else
    lw_workspace_fail (self, _ ("Could Not Open the File"), error->message);
}

/* A sound that is dropped is for the line whose id it has, or else for the one in view. */
static void
take_recording (LwWorkspace *self, const LwOpenRequest *request)
{
  const LwDrop *drop = request->opening->drop;
  g_autofree char *stem = lw_path_dup_stem (drop->tracks[0]);
  g_autofree char *name = g_filename_display_basename (drop->tracks[0]);
  g_autofree char *text = NULL;
  LwOpenLine *line =
    request->opening->paths != NULL ? lw_open_episode_find_line (self->episode, stem) : NULL;

  if (line == NULL)
    line = lw_open_episode_find_clip (self->episode, request->clip);

  lw_open_episode_set_sound (self->episode, line, drop->tracks[0]);
  if (drop->transcript != NULL)
    take_words (self, line, drop->transcript);
  request_look (self, drop->character, drop->mouths);
  lw_open_episode_set_active (self->episode, line);

  text = g_strdup_printf (_ ("“%s” is now the sound of “%s”"), name, lw_open_line_get_id (line));
  lw_workspace_hint (self, text, FALSE);
}

static void
take_video (LwWorkspace *self, LwClip *clip, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text =
    g_strdup_printf (_ ("“%s” is now the reference video. The sound stays as it was"), name);

  lw_clip_link_video (clip, path);
  lw_workspace_hint (self, text, FALSE);
}

/* Only the first of two takes is used, where the user may have hoped to join them. */
static void
offer_splice (const LwOpening *opening, LwClip *clip)
{
  const LwSource *rival = lw_inputs_find_rival_take (lw_clip_get_inputs (clip));
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (rival == NULL || opening->kind == LW_OPENING_REREAD
      || !g_strv_contains ((const char *const *) opening->drop->tracks, rival->path))
    return;

  name = g_filename_display_basename (rival->path);
  text = g_strdup_printf (
    _ ("%s is a second take. To use it, choose Curves ▸ Splice from Another Take"), name);
  lw_clip_hint (clip, text, TRUE);
}

void
lw_workspace_take_result (LwWorkspace *self, const LwOpenRequest *request)
{
  LwOpening *opening = request->opening;
  LwClip *clip;

  if (request->lines != NULL)
    {
      take_lines (self, request);
      return;
    }

  if (opening->kind == LW_OPENING_RELINK && self->episode != NULL
      && lw_workspace_has_clip (self, request->clip))
    {
      take_recording (self, request);
      return;
    }

  if (opening->needs_choice)
    {
      g_signal_emit_by_name (self, "model-undecided", opening->drop->character,
                             opening->drop->undecided, request->mode);
      return;
    }

  if (lw_opening_makes_clip (opening))
    take_new_clip (self, request);
  else if (request->clip == NULL)
    keep_look (self, &opening->look);
  else if (lw_workspace_has_clip (self, request->clip))
    lw_clip_take_opening (request->clip, opening);

  clip = lw_opening_makes_clip (opening) ? self->active : request->clip;
  if (!lw_workspace_has_clip (self, clip))
    return;

  remember_files (self, opening, clip);
  offer_splice (opening, clip);
  if (opening->drop->video != NULL)
    take_video (self, clip, opening->drop->video);
  if (opening->drop->transcript != NULL && lw_clip_is_line (clip))
    take_words (self, lw_open_episode_find_clip (self->episode, clip), opening->drop->transcript);
  else if (opening->drop->transcript != NULL && lw_clip_get_sound (clip) != NULL)
    g_signal_emit_by_name (self, "transcript-ready", clip, opening->drop->transcript);
}

/* The user gave up their work for files that have not come, and not for nothing. */
void
lw_workspace_take_back_discard (LwWorkspace *self, LwClip *clip)
{
  LwDocumentSaver *saver = clip != NULL ? lw_clip_get_saver (clip) : lw_workspace_get_saver (self);

  if (saver != NULL)
    lw_document_saver_set_discarded (saver, FALSE);
}

void
lw_workspace_report_failure (LwWorkspace *self, const LwOpenRequest *request, const GError *error)
{
  const LwOpening *opening = request->opening;

  lw_workspace_take_back_discard (self, request->clip);
  if (request->lines != NULL && request->lines->needs_columns)
    {
      g_signal_emit_by_name (self, "columns-needed", opening->drop->sheet, error->message);
      return;
    }

  if (opening->paths != NULL && g_error_matches (error, LW_ERROR, LW_ERROR_ENCODING))
    {
      g_signal_emit_by_name (self, "encoding-needed", opening->paths, request->mode,
                             error->message);
      return;
    }

  lw_workspace_fail (self,
                     opening->kind == LW_OPENING_RELINK ? _ ("Could Not Read the Sound")
                     : request->lines == NULL && opening->drop->tracks[0] == NULL
                         && opening->drop->character != NULL
                       ? _ ("Could Not Use the Character")
                       : _ ("Could Not Open the File"),
                     error->message);
}
