#include "workspace/lw-drop.h"

#include <glib/gstdio.h>

#include "audio/lw-decode.h"
#include "face/lw-character-file.h"
#include "files/lw-mouth-files.h"
#include "files/lw-project-file.h"
#include "jobs/lw-transcript-file.h"

#define MAX_EXPRESSION_BYTES (64 << 10)

static gboolean
is_transcript (const char *path)
{
  g_autofree char *found = lw_transcript_find (path);

  return g_strcmp0 (found, path) == 0;
}

/* The folder of drawings that @path is, or is a picture in; else %NULL. */
static char *
dup_mouths_folder (const char *path)
{
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *folder =
    g_str_has_prefix (type, "image/") && !g_file_test (path, G_FILE_TEST_IS_DIR)
      ? g_path_get_dirname (whole)
      : g_steal_pointer (&whole);

  return lw_mouth_files_are_in (folder) ? g_steal_pointer (&folder) : NULL;
}

LwDrop *
lw_drop_new (const char *const *paths, gboolean has_sound, LwModelUse use)
{
  g_autoptr (GStrvBuilder) tracks = g_strv_builder_new ();
  LwDrop *self = g_new0 (LwDrop, 1);
  const char *model = NULL;

  for (const char *const *path = paths; *path != NULL; path++)
    has_sound |= lw_sound_is_likely (*path);

  for (const char *const *path = paths; *path != NULL; path++)
    {
      g_autofree char *mouths = dup_mouths_folder (*path);

      if (mouths != NULL && self->mouths == NULL)
        self->mouths = g_steal_pointer (&mouths);
      else if (model == NULL && lw_character_is_likely (*path))
        model = *path;
      else if (self->transcript == NULL && has_sound && is_transcript (*path))
        self->transcript = g_strdup (*path);
      else if (mouths == NULL)
        g_strv_builder_add (tracks, *path);
    }

  if (model != NULL && use != LW_MODEL_AS_TRACK)
    self->character = g_canonicalize_filename (model, NULL);
  if (model != NULL && (use == LW_MODEL_AS_TRACK || use == LW_MODEL_AS_BOTH))
    g_strv_builder_add (tracks, model);
  self->tracks = g_strv_builder_end (tracks);

  if (model != NULL && use == LW_MODEL_UNDECIDED && !lw_drop_has_track (self))
    self->undecided = g_strdupv ((char **) paths);

  return self;
}

LwDrop *
lw_drop_new_for_tracks (const char *const *paths)
{
  LwDrop *self = g_new0 (LwDrop, 1);

  self->tracks = g_strdupv ((char **) paths);
  return self;
}

void
lw_drop_free (LwDrop *self)
{
  g_strfreev (self->tracks);
  g_free (self->character);
  g_free (self->mouths);
  g_free (self->transcript);
  g_strfreev (self->undecided);
  g_free (self);
}

/* Only its content tells an expression from a track, and it is small enough to read here. */
static gboolean
is_expression (const char *path)
{
  g_autoptr (LwInput) input = NULL;
  GStatBuf status;

  if (g_stat (path, &status) == 0 && S_ISREG (status.st_mode)
      && status.st_size <= MAX_EXPRESSION_BYTES)
    input = lw_input_open (path, NULL, NULL);

  return input != NULL && lw_format_sniff (input) == &lw_format_expression;
}

gboolean
lw_drop_has_track (const LwDrop *self)
{
  for (char **path = self->tracks; *path != NULL; path++)
    if (!lw_sound_is_likely (*path) && !is_expression (*path))
      return TRUE;

  return FALSE;
}

gboolean
lw_drop_has_project (const LwDrop *self)
{
  for (char **path = self->tracks; *path != NULL; path++)
    if (lw_project_file_is_likely (*path))
      return TRUE;

  return FALSE;
}
