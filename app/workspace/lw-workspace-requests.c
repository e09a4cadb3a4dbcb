/* The ways to ask for files, and what each means for what is open. */

#include "workspace/lw-workspace-private.h"

#include "audio/lw-decode.h"
#include "episode/lw-episode-file.h"
#include "io/lw-path.h"
#include "video/lw-video-file.h"
#include "workspace/lw-episode-opening.h"

static gboolean
is_only_a_sound (LwClip *clip)
{
  const LwDocument *document = lw_clip_get_document (clip);

  return document->path == NULL && document->voices->len == 0
         && lw_document_saver_get_project_path (lw_clip_get_saver (clip)) == NULL;
}

static gboolean
replaces (const LwDrop *drop, LwClip *clip)
{
  return is_only_a_sound (clip) ? lw_drop_has_project (drop) : lw_drop_has_track (drop);
}

static gboolean
joins (const LwOpenRequest *request)
{
  const LwOpening *opening = request->opening;

  if (opening->drop->tracks[0] == NULL)
    return TRUE;
  if (request->clip == NULL || request->mode == LW_OPEN_BESIDE || opening->first_recipe != NULL)
    return FALSE;

  return request->mode == LW_OPEN_ADDING || !replaces (opening->drop, request->clip);
}

/* Sounds join an episode, and so does a folder of them if it lacks some. Another sheet is another
 * episode. */
static gboolean
joins_episode (LwWorkspace *self, const LwDrop *drop, LwOpenMode mode)
{
  if (self->episode == NULL || drop->episode != NULL || mode == LW_OPEN_BESIDE)
    return FALSE;
  if (mode == LW_OPEN_ADDING)
    return TRUE;
  if (drop->sheet != NULL)
    return g_strcmp0 (drop->sheet, lw_open_episode_get_episode (self->episode)->sheet) == 0;

  return !g_file_test (drop->sounds[0], G_FILE_TEST_IS_DIR)
         || lw_open_episode_count (self->episode, LW_OPEN_LINE_FAILED) > 0;
}

static gboolean
settle_lines (LwWorkspace *self, LwOpenRequest *request)
{
  /* One that is only to be read again may have been closed since. */
  if (request->episode != NULL && request->episode != self->episode)
    return FALSE;

  if (joins_episode (self, request->opening->drop, request->mode))
    {
      g_set_object (&request->episode, self->episode);
      request->lines->base = lw_episode_ref (lw_open_episode_get_episode (self->episode));
    }

  return TRUE;
}

static gboolean
is_recording (LwWorkspace *self, const LwOpenRequest *request)
{
  char **tracks = request->opening->drop->tracks;

  return self->episode != NULL && request->clip != NULL && request->mode != LW_OPEN_BESIDE
         && tracks[0] != NULL && tracks[1] == NULL && lw_sound_is_likely (tracks[0]);
}

gboolean
lw_workspace_settle_request (LwWorkspace *self, LwOpenRequest *request)
{
  LwOpening *opening = request->opening;
  const char *first = opening->drop->tracks[0];

  if (request->lines != NULL)
    return settle_lines (self, request);

  switch (opening->kind)
    {
    case LW_OPENING_OPEN:
    case LW_OPENING_ADD:
      g_set_object (&request->clip, self->active);
      opening->kind = is_recording (self, request) ? LW_OPENING_RELINK
                      : joins (request)            ? LW_OPENING_ADD
                                                   : LW_OPENING_OPEN;
      return request->clip != NULL || first != NULL || opening->drop->character != NULL
             || opening->drop->mouths != NULL;
    case LW_OPENING_RECOVER:
      g_set_object (&request->clip, self->active);
      return TRUE;
    case LW_OPENING_REREAD:
      return lw_workspace_has_clip (self, request->clip)
             && lw_inputs_find_source (lw_clip_get_inputs (request->clip), first) != NULL;
    case LW_OPENING_REVERT:
      return lw_workspace_has_clip (self, request->clip)
             && g_strcmp0 (first,
                           lw_document_saver_get_project_path (lw_clip_get_saver (request->clip)))
                  == 0;
    case LW_OPENING_RELINK:
    default:
      return lw_workspace_has_clip (self, request->clip);
    }
}

/* Takes @opening. @clip is nullable. */
static void
enqueue (LwWorkspace *self, LwOpening *opening, LwClip *clip, LwOpenMode mode)
{
  lw_workspace_push_request (self, lw_open_request_new (opening, clip, mode));
}

static LwDrop *
sort_files (LwWorkspace *self, const char *const *paths, LwModelUse use)
{
  return lw_drop_new (paths, self->active != NULL && lw_clip_get_sound (self->active) != NULL, use);
}

static LwOpening *
new_opening_of (LwOpeningKind kind, const char *path)
{
  LwDrop *drop = lw_drop_new_for_tracks ((const char *[]){ path, NULL });

  if (lw_episode_is_likely (path))
    drop->episode = g_steal_pointer (&drop->tracks[0]);

  return lw_opening_new (kind, drop);
}

/* The line whose id a lone video has, or %NULL. */
static LwOpenLine *
find_line_of_video (LwWorkspace *self, char **tracks)
{
  g_autofree char *stem = NULL;

  if (self->episode == NULL || g_strv_length (tracks) != 1 || !lw_video_has_suffix (tracks[0]))
    return NULL;

  stem = lw_path_dup_stem (tracks[0]);
  return lw_open_episode_find_line (self->episode, stem);
}

void
lw_workspace_open (LwWorkspace *self, const char *const *paths, LwOpenMode mode)
{
  lw_workspace_open_as (self, paths, mode, LW_MODEL_AS_CHARACTER, NULL);
}

void
lw_workspace_open_as (LwWorkspace *self,
                      const char *const *paths,
                      LwOpenMode mode,
                      LwModelUse use,
                      const char *encoding)
{
  LwOpening *opening = lw_opening_new (LW_OPENING_OPEN, sort_files (self, paths, use));
  LwOpenLine *line = find_line_of_video (self, opening->drop->tracks);

  /* A line that has failed wants a recording. Any other comes into view for its reference. */
  opening->sorts_video = line == NULL || lw_open_line_get_status (line) != LW_OPEN_LINE_FAILED;
  if (line != NULL && opening->sorts_video)
    lw_open_episode_set_active (self->episode, line);

  opening->paths = g_strdupv ((char **) paths);
  opening->encoding = g_strdup (encoding);
  enqueue (self, opening, NULL, mode);
}

/* @path and @columns are nullable. */
static LwOpenRequest *
request_sheet (const char *path, const char *const *columns, LwOpenMode mode)
{
  LwDrop *drop = lw_drop_new_for_tracks ((const char *[]){ NULL });
  LwOpenRequest *request = lw_open_request_new (lw_opening_new (LW_OPENING_OPEN, drop), NULL, mode);

  drop->sheet = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  request->lines = lw_episode_opening_new (columns);

  return request;
}

void
lw_workspace_open_sheet (LwWorkspace *self, const char *path, const char *const *columns)
{
  lw_workspace_push_request (self, request_sheet (path, columns, LW_OPEN_IN_PLACE));
}

void
lw_workspace_reread_sheet (LwWorkspace *self, const char *const *columns)
{
  LwOpenRequest *request;

  g_return_if_fail (self->episode != NULL);

  request =
    request_sheet (lw_open_episode_get_episode (self->episode)->sheet, columns, LW_OPEN_ADDING);
  request->episode = g_object_ref (self->episode);
  lw_workspace_push_request (self, request);
}

void
lw_workspace_use_character (LwWorkspace *self, const char *path)
{
  LwDrop *drop = lw_drop_new_for_tracks ((const char *[]){ NULL });

  drop->character = g_canonicalize_filename (path, NULL);
  enqueue (self, lw_opening_new (LW_OPENING_OPEN, drop), NULL, LW_OPEN_ADDING);
}

gboolean
lw_workspace_would_replace (LwWorkspace *self, const char *const *paths, LwModelUse use)
{
  g_autoptr (LwDrop) drop = sort_files (self, paths, use);

  if (lw_drop_has_lines (drop))
    return lw_workspace_get_saver (self) != NULL && !joins_episode (self, drop, LW_OPEN_IN_PLACE);
  if (self->episode != NULL)
    return lw_drop_has_track (drop);

  return self->active != NULL && replaces (drop, self->active);
}

void
lw_workspace_open_demo (LwWorkspace *self, const char *const *paths, const char *const *recipe)
{
  LwOpening *opening = lw_opening_new (LW_OPENING_OPEN, lw_drop_new_for_tracks (paths));

  opening->first_recipe = g_strdupv ((char **) recipe);
  enqueue (self, opening, NULL, LW_OPEN_IN_PLACE);
}

gboolean
lw_workspace_recover (LwWorkspace *self, const char *id)
{
  LwDraft *draft = lw_draft_claim (id);

  if (draft != NULL)
    {
      LwOpening *opening = new_opening_of (LW_OPENING_RECOVER, draft->path);

      opening->draft = draft;
      enqueue (self, opening, NULL, LW_OPEN_IN_PLACE);
    }
  else
    {
      lw_workspace_take_back_discard (self, NULL);
    }

  lw_drafts_refresh (self->drafts);
  return draft != NULL;
}

void
lw_workspace_reread (
  LwWorkspace *self, LwClip *clip, guint index, const char *option, const char *value)
{
  const LwSource *source = lw_clip_get_inputs (clip)->sources->pdata[index];
  LwOpening *opening = new_opening_of (LW_OPENING_REREAD, source->path);

  opening->option = g_strdup (option);
  opening->value = g_strdup (value);
  enqueue (self, opening, clip, LW_OPEN_ADDING);
}

void
lw_workspace_reload (LwWorkspace *self, LwClip *clip)
{
  const char *project = lw_document_saver_get_project_path (lw_clip_get_saver (clip));
  g_auto (GStrv) changed = lw_clip_dup_files (clip, TRUE);
  g_auto (GStrv) all = lw_clip_dup_files (clip, FALSE);
  const char *const *paths = (const char *const *) (changed[0] != NULL ? changed : all);

  /* An episode is opened again, and what is unsaved stays as a draft. */
  if (lw_clip_is_line (clip) && project != NULL
      && g_strv_contains ((const char *const *) changed, project))
    enqueue (self, new_opening_of (LW_OPENING_OPEN, project), NULL, LW_OPEN_IN_PLACE);
  else if (lw_clip_is_line (clip) && changed[0] == NULL)
    lw_workspace_reread_sheet (self, NULL);
  else if (project != NULL && g_strv_contains (paths, project))
    enqueue (self, new_opening_of (LW_OPENING_REVERT, project), clip, LW_OPEN_ADDING);
  else if (paths[0] != NULL)
    enqueue (self, lw_opening_new (LW_OPENING_REREAD, lw_drop_new_for_tracks (paths)), clip,
             LW_OPEN_ADDING);
}

void
lw_workspace_relink_sound (LwWorkspace *self, LwClip *clip, const char *path)
{
  enqueue (self, new_opening_of (LW_OPENING_RELINK, path), clip, LW_OPEN_ADDING);
}
