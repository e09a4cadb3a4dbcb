#pragma once

#include <glib.h>

/* What follows the last slash or backslash, since a path in a file may come from any system. */
const char *lw_path_get_last_part (const char *path);

/* The file's name without its folder and its last suffix. */
char *lw_path_dup_stem (const char *path);

/* Whether @path ends in @suffix, or in one of the %NULL-ended @suffixes, in any ASCII case. */
gboolean lw_path_has_suffix (const char *path, const char *suffix);
gboolean lw_path_has_any_suffix (const char *path, const char *const *suffixes);

/* Whether both paths lead to one existing file. */
gboolean lw_path_is_same_file (const char *first, const char *second);

/* Text that is equal for all paths to one existing file. A missing file gives its path. */
char *lw_path_dup_identity (const char *path);

/* Text that changes whenever the file does, even if its old time is put back; %NULL if it is
 * missing. */
char *lw_path_dup_stamp (const char *path);

/* Where the symbolic link at @path leads, even if nothing is there yet; or else @path itself. */
char *lw_path_follow_links (const char *path);

/* The absolute path, with no links in it if the file exists. */
char *lw_path_dup_real (const char *path);

/* @path as the disk spells it, since files made on Windows name each other in any letter case.
 * A part that is missing, or that could be several files, stays as it is. */
char *lw_path_dup_respelled (const char *path);

/* The way to @path from the absolute @folder, which begins with "./" or "../". */
char *lw_path_dup_relative (const char *path, const char *folder);

/* The same from a @folder with no links in it. The links among the folders of @path are followed
 * only as far as that makes the way climb less, so those that lead out of @folder stay. */
char *lw_path_dup_nearest_relative (const char *path, const char *folder);

/* The same for a @path within any @folder, with no "./"; %NULL for one that is not within. */
char *lw_path_dup_below (const char *path, const char *folder);

/* @text without the folders of this machine. A path in one of the %NULL-ended @roots counts from
 * the nearest, and any other absolute path loses as much of its beginning as exists. */
char *lw_text_dup_without_folders (const char *text, const char *const *roots);
