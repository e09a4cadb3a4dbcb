#include "io/lw-path.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdlib.h>

#define MAX_LINKS 40

const char *
lw_path_get_last_part (const char *path)
{
  const char *part = path;

  /* What cannot be a path on Windows has no folders of that kind. */
  gboolean may_be_windows = strpbrk (path, "<>\"|") == NULL;

  for (const char *c = path; *c != '\0'; c++)
    if (*c == '/' || (*c == '\\' && may_be_windows))
      part = c + 1;

  return part;
}

char *
lw_path_dup_stem (const char *path)
{
  char *name = g_path_get_basename (path);
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';

  return name;
}

gboolean
lw_path_has_suffix (const char *path, const char *suffix)
{
  gsize length = strlen (path);
  gsize suffix_length = strlen (suffix);

  return length >= suffix_length && g_ascii_strcasecmp (path + length - suffix_length, suffix) == 0;
}

gboolean
lw_path_has_any_suffix (const char *path, const char *const *suffixes)
{
  while (*suffixes != NULL && !lw_path_has_suffix (path, *suffixes))
    suffixes++;

  return *suffixes != NULL;
}

gboolean
lw_path_is_same_file (const char *first, const char *second)
{
  GStatBuf a, b;

  return g_stat (first, &a) == 0 && g_stat (second, &b) == 0 && a.st_dev == b.st_dev
         && a.st_ino == b.st_ino;
}

char *
lw_path_dup_identity (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return g_strdup (path);

  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev,
                          (guint64) status.st_ino);
}

char *
lw_path_dup_stamp (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return NULL;

  return g_strdup_printf ("%ju %jd %jd.%ld %jd.%ld", (uintmax_t) status.st_ino,
                          (intmax_t) status.st_size, (intmax_t) status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec, (intmax_t) status.st_ctim.tv_sec,
                          status.st_ctim.tv_nsec);
}

char *
lw_path_follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (current, NULL);
      g_autofree char *folder = g_path_get_dirname (current);

      if (target == NULL)
        break;

      g_free (current);
      current = g_build_filename (g_path_is_absolute (target) ? "" : folder, target, NULL);
    }

  return current;
}

char *
lw_path_dup_real (const char *path)
{
  char real[PATH_MAX];

  return g_canonicalize_filename (realpath (path, real) != NULL ? real : path, NULL);
}

static char *
dup_folded (const char *name)
{
  g_autofree char *text = g_filename_display_name (name);

  return g_utf8_casefold (text, -1);
}

/* The one name in @folder that is @wanted but for its case, or %NULL. */
static char *
find_in_any_case (const char *folder, const char *wanted)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *key = dup_folded (wanted);
  g_autofree char *found = NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *folded = dup_folded (name);

      if (!g_str_equal (folded, key))
        continue;
      if (found != NULL)
        return NULL;
      found = g_strdup (name);
    }

  return g_steal_pointer (&found);
}

char *
lw_path_dup_respelled (const char *path)
{
  g_autofree char *written_folder = NULL;
  g_autofree char *written_name = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;

  /* No such path can be opened, and its parts would be many. */
  if (strlen (path) >= PATH_MAX || g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);

  written_folder = g_path_get_dirname (path);
  written_name = g_path_get_basename (path);
  folder =
    g_str_equal (written_folder, path) ? g_strdup (path) : lw_path_dup_respelled (written_folder);
  name = find_in_any_case (folder, written_name);

  return g_build_filename (folder, name != NULL ? name : written_name, NULL);
}

char *
lw_path_dup_relative (const char *path, const char *folder)
{
  g_autoptr (GFile) target = g_file_new_for_path (path);
  g_autoptr (GFile) base = g_file_new_for_path (folder);
  GString *way = g_string_new (NULL);
  g_autofree char *below = NULL;

  while (!g_file_equal (target, base) && !g_file_has_prefix (target, base)
         && g_file_has_parent (base, NULL))
    {
      g_autoptr (GFile) child = base;

      base = g_file_get_parent (child);
      g_string_append (way, "../");
    }

  below = g_file_get_relative_path (base, target);
  g_string_append_printf (way, "%s%s", way->len == 0 ? "./" : "", below != NULL ? below : "");

  return g_string_free (way, FALSE);
}

static guint
count_climbs (const char *way)
{
  guint count = 0;

  for (; g_str_has_prefix (way, "../"); way += strlen ("../"))
    count++;

  return count;
}

/* The way to the absolute @path, with the links in its first @length bytes followed. */
static char *
dup_way_through (const char *path, gsize length, const char *folder)
{
  g_autofree char *head = g_strndup (path, length);
  g_autofree char *real_head = lw_path_dup_real (head);
  g_autofree char *whole = g_build_filename (real_head, path + length, NULL);

  return lw_path_dup_relative (whole, folder);
}

char *
lw_path_dup_nearest_relative (const char *path, const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  gsize length = strlen (absolute);
  char *best = lw_path_dup_relative (absolute, folder);

  /* No longer path can be opened, and its parts would be many. */
  for (gsize i = 1; i <= length && length < PATH_MAX && count_climbs (best) > 0; i++)
    {
      gboolean ends_folder =
        absolute[i] == '/' || (i == length && g_file_test (absolute, G_FILE_TEST_IS_DIR));
      g_autofree char *way = ends_folder ? dup_way_through (absolute, i, folder) : NULL;

      if (way != NULL && count_climbs (way) < count_climbs (best))
        {
          g_free (best);
          best = g_steal_pointer (&way);
        }
    }

  return best;
}

char *
lw_path_dup_below (const char *path, const char *folder)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) base = g_file_new_for_path (folder);

  return g_file_get_relative_path (base, file);
}

/* The length of @folder and its slashes, as messages spell them, if @text begins so; or else 0. */
static gsize
match_folder (const char *text, const char *folder)
{
  g_autofree char *slashed = g_build_filename (folder, "/", NULL);
  g_autofree char *shown = g_filename_display_name (slashed);
  gsize length = strlen (shown);

  return g_str_has_prefix (text, shown) ? length + strspn (text + length, "/") : 0;
}

static gsize
match_roots (const char *text, const char *const *roots)
{
  gsize longest = 0;

  for (; *roots != NULL; roots++)
    {
      gsize length = match_folder (text, *roots);

      longest = MAX (longest, length);
    }

  return longest;
}

/* Names may hold spaces and quotes, so only the disk can tell where the folders of a path end. */
static gsize
match_existing_folders (const char *text)
{
  gsize length = 0;

  for (const char *slash = text; slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (text, slash + 1 - text);

      if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
        break;
      length = slash + 1 - text;
    }

  return length;
}

static gboolean
can_precede_path (gunichar letter)
{
  return g_unichar_isspace (letter)
         || (g_unichar_ispunct (letter) && g_utf8_strchr ("/._-)", -1, letter) == NULL)
         || letter == '=';
}

char *
lw_text_dup_without_folders (const char *text, const char *const *roots)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *result = g_string_new (NULL);
  gunichar last = ' ';

  for (const char *c = valid; *c != '\0';)
    {
      gsize length = can_precede_path (last) ? match_roots (c, roots) : 0;

      if (length == 0 && can_precede_path (last) && c[0] == '/' && !g_ascii_isspace (c[1]))
        length = match_existing_folders (c);

      last = length > 0 ? '/' : g_utf8_get_char (c);
      if (length == 0)
        g_string_append_unichar (result, last);
      c = length > 0 ? c + length : g_utf8_next_char (c);
    }

  return g_string_free (result, FALSE);
}
