#include "jobs/lw-find-sound.h"

#include <math.h>

#include "audio/lw-decode.h"
#include "formats/pictures/lw-render-mark.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "video/lw-video-file.h"

static char *
try_file (const char *folder, const char *name)
{
  g_autofree char *path =
    g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) && lw_sound_is_likely (path)
           ? g_steal_pointer (&path)
           : NULL;
}

/* For a name that is only a guess. */
static char *
try_namesake (LwFolderIndex *index, const char *folder, const char *name)
{
  gboolean is_absent = index != NULL && lw_folder_index_rules_out (index, folder, name);
  g_autofree char *path = is_absent ? NULL : try_file (folder, name);

  return path != NULL && !lw_render_mark_is_in (path) ? g_steal_pointer (&path) : NULL;
}

static char *
try_stem (LwFolderIndex *index, const char *folder, const char *stem, const char *const *suffixes)
{
  char *found = NULL;

  for (const char *const *suffix = suffixes; *suffix != NULL && found == NULL; suffix++)
    {
      g_autofree char *upper = g_ascii_strup (*suffix, -1);
      g_autofree char *name = g_strconcat (stem, *suffix, NULL);
      g_autofree char *upper_name = g_strconcat (stem, upper, NULL);

      found = try_namesake (index, folder, name);
      if (found == NULL)
        found = try_namesake (index, folder, upper_name);
    }

  return found != NULL ? found : try_namesake (index, folder, stem);
}

/* Shortens @stem to the next one worth trying: "line.cues" to "line", "take_cal" to "take". */
static gboolean
shorten (char *stem)
{
  char *dot = strrchr (stem, '.');
  gsize length = strlen (stem);

  if (length > 4
      && (g_ascii_strcasecmp (stem + length - 4, "_cal") == 0
          || g_ascii_strcasecmp (stem + length - 4, "_raw") == 0))
    stem[length - 4] = '\0';
  else if (dot != NULL && dot != stem && g_ascii_isalpha (dot[1]))
    *dot = '\0';
  else
    return FALSE;

  return TRUE;
}

static char *
find_namesake (LwFolderIndex *index, const char *path, const char *const *suffixes)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = lw_path_dup_stem (path);
  char *found;

  do
    found = try_stem (index, folder, stem, suffixes);
  while (found == NULL && shorten (stem));

  return found;
}

char *
lw_find_sound_in (LwFolderIndex *index, const char *path, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (path);
  char *found = NULL;

  if (name != NULL)
    {
      g_autofree char *local = g_strdelimit (g_strdup (name), "\\", '/');

      found = try_file (folder, local);
      if (found == NULL)
        found = try_file (folder, lw_path_get_last_part (name));
    }

  return found != NULL ? found : find_namesake (index, path, lw_sound_suffixes);
}

char *
lw_find_sound (const char *path, const char *name)
{
  return lw_find_sound_in (NULL, path, name);
}

char *
lw_find_video (const char *path)
{
  return find_namesake (NULL, path, lw_video_suffixes);
}

static gboolean
are_far_apart (double first, double second)
{
  return fabs (first - second) > MAX (0.5, 0.1 * MAX (first, second));
}

void
lw_note_sound_length (const LwDocument *document, double duration, LwNotes *notes)
{
  gboolean is_track = document->voices->len > 0 || document->channels->len > 0;

  /* Once they are lined up, it is enough that they end together. */
  if (is_track && duration > 0 && are_far_apart (duration, document->duration)
      && are_far_apart (duration + document->sound_offset, document->duration))
    lw_notes_add_for (
      notes, "fps",
      _ (
        "the track lasts %.2f s but its sound %.2f s; check the frame rate, and that they belong together"),
      document->duration, duration);
}

guint
lw_sound_rank_suffix (const char *path)
{
  guint rank = 0;

  while (lw_sound_suffixes[rank] != NULL && !lw_path_has_suffix (path, lw_sound_suffixes[rank]))
    rank++;

  return rank;
}
