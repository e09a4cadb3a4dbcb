/* Which files a batch converts, and where each goes. */

#include <glib/gstdio.h>

#include "audio/lw-decode.h"
#include "face/lw-character-file.h"
#include "formats/lw-sheet.h"
#include "io/lw-file-kind.h"
#include "io/lw-path.h"
#include "jobs/lw-batch-private.h"
#include "jobs/lw-combine.h"
#include "jobs/lw-export.h"
#include "jobs/lw-find-sound.h"
#include "jobs/lw-open.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"

#define NEUTRAL_SUFFIX "_neutral.csv"
#define RAW_SUFFIX "_raw.csv"

typedef struct
{
  LwBatch *batch;
  const char *root;
  GHashTable *visited; /* the folders above, so that a link cannot lead round in a circle */
  GCancellable *cancellable;
} Walk;

static LwBatchItem *
add_item (const Walk *self, const char *path, LwBatchState state)
{
  LwBatchItem *item = lw_batch_item_new (path, self->root, state);

  g_ptr_array_add (self->batch->items, item);

  return item;
}

static LwBatchItem *
plan_file (const Walk *self, const char *path)
{
  g_autofree char *relative = lw_path_dup_below (path, self->root);
  g_autofree char *below = relative != NULL ? g_path_get_dirname (relative) : NULL;
  g_autofree char *stem = lw_format_dup_stem (path);
  g_autofree char *name =
    g_strconcat (stem, lw_format_get_suffix (self->batch->format, self->batch->settings), NULL);
  g_autofree char *shown = g_filename_display_name (path);
  LwBatchItem *item =
    lw_batch_item_new (path, self->root, below != NULL ? LW_BATCH_WAITING : LW_BATCH_FAILED);

  if (below == NULL)
    item->error = g_strdup_printf (_ ("%s: this is not inside the root folder"), shown);
  else
    item->output =
      g_build_filename (self->batch->folder, g_str_equal (below, ".") ? "" : below, name, NULL);

  return item;
}

/* The other half of a raw take and its neutral pose, unless the user chose a pose for all. */
static char *
find_partner (const LwBatch *self, const char *path, const char *suffix, const char *other_suffix)
{
  return self->neutral == NULL ? lw_find_take_partner (path, suffix, other_suffix) : NULL;
}

/* A sheet is named like a capture or cues, so an output might take its place. */
static gboolean
pass_over_sheet (const Walk *self, const char *path)
{
  if (!lw_sheet_is_likely (path))
    return FALSE;

  lw_notes_add (add_item (self, path, LW_BATCH_PASSED_OVER)->notes,
                _ ("this dialogue sheet is not used; open it, or give it with --sheet"));
  g_ptr_array_add (self->batch->guarded, g_strdup (path));
  return TRUE;
}

static void
add_found_track (const Walk *self, const char *path)
{
  const char *unread_kind = lw_unread_kind_describe_file (path);
  LwBatchItem *item;

  /* A Spine skeleton is named like a track, but is not a broken one. */
  if (unread_kind != NULL)
    {
      lw_notes_add (add_item (self, path, LW_BATCH_PASSED_OVER)->notes, "%s", unread_kind);
      return;
    }
  if (pass_over_sheet (self, path))
    return;

  item = plan_file (self, path);
  item->companion = find_partner (self->batch, path, RAW_SUFFIX, NEUTRAL_SUFFIX);
  g_ptr_array_add (self->batch->items, item);
}

static gboolean
is_report (const LwBatch *self, const char *path)
{
  g_autoptr (LwInput) input = self->report != NULL && lw_path_is_same_file (path, self->report)
                                ? lw_input_open (path, NULL, NULL)
                                : NULL;

  return g_str_has_suffix (path, LW_BATCH_REPORT_NAME)
         || (input != NULL && strstr (input->text.data, "\"passed_over\":") != NULL);
}

/* “3 blind mice” begins as cues do, but cues have tabs, or a time on most of several lines. */
static gboolean
only_begins_like_cues (LwSpan text)
{
  guint n_lines = 0, n_timed = 0;

  text = lw_span_trim (text);
  if (!g_ascii_isdigit (text.data[0]) || memchr (text.data, '\t', text.length) != NULL)
    return FALSE;

  while (text.length > 0)
    {
      LwSpan line = lw_span_trim (lw_span_cut (&text, '\n'));

      n_lines += line.length > 0;
      n_timed += line.length > 0 && g_ascii_isdigit (line.data[0]);
    }

  return n_timed < 2 || 2 * n_timed <= n_lines;
}

static gboolean
is_text_of_a_sound (const LwBatch *self, const char *path)
{
  g_autofree char *sound = lw_find_sound_in (self->index, path, NULL);
  g_autofree char *text = sound != NULL ? lw_transcript_find_in (self->index, sound) : NULL;

  return text != NULL && lw_path_is_same_file (text, path);
}

static gboolean
is_read_source (const LwFormat *format)
{
  return format->read != NULL && format->group != LW_FORMAT_ENGINE;
}

/* A file that is named like a track is one, and fails if it is broken. A .txt or a .lab may as
 * well be a transcript, so there the content decides. */
static gboolean
is_track (const LwBatch *self, const char *path)
{
  const LwFormat *format = lw_format_find_by_suffix (path, NULL);
  gboolean may_be_text = lw_path_has_suffix (path, ".txt") || lw_path_has_suffix (path, ".lab");
  g_autoptr (LwInput) input = NULL;

  if (lw_is_take_sidecar (path) || lw_path_has_suffix (path, NEUTRAL_SUFFIX)
      || is_report (self, path))
    return FALSE;
  if (format != NULL && !may_be_text)
    return is_read_source (format);

  if (may_be_text)
    input = lw_input_open (
      path,
      self->read_options != NULL ? g_hash_table_lookup (self->read_options, "encoding") : NULL,
      NULL);

  /* A reader that is picked for its suffix alone has not recognised anything. */
  format = input != NULL ? lw_format_sniff (input) : NULL;
  return format != NULL && (format->sniff == NULL || format->sniff (input) != LW_SNIFF_NO)
         && !(only_begins_like_cues (input->text)
              && (lw_path_has_suffix (path, ".lab") || is_text_of_a_sound (self, path)));
}

/* The set of the stems of those among @paths that are named like cues, captures or projects. */
static GHashTable *
list_source_stems (const GPtrArray *paths)
{
  GHashTable *stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < paths->len; i++)
    if (lw_format_find_by_suffix (paths->pdata[i], is_read_source) != NULL)
      g_hash_table_add (stems, lw_format_dup_stem (paths->pdata[i]));

  return stems;
}

/* An engine's file is a track if it animates a face. Unless its format is asked for, it is not if
 * it is a model, or is named like a source beside it, from which it was probably made. */
static gboolean
is_face_animation (const LwBatch *self, const char *path, GHashTable *source_stems)
{
  const LwFormat *format = lw_format_find_by_suffix (path, NULL);
  g_autofree char *stem = lw_format_dup_stem (path);
  g_autoptr (LwSource) source = NULL;
  g_autoptr (GError) error = NULL;

  if (format == NULL || format->read == NULL || format->group != LW_FORMAT_ENGINE)
    return FALSE;
  if (self->from != NULL
        ? self->from != format
        : lw_character_is_likely (path) || g_hash_table_contains (source_stems, stem))
    return FALSE;

  source = lw_source_read (path, format, self->read_options, &error);
  return source != NULL || !g_error_matches (error, LW_ERROR, LW_ERROR_UNSUPPORTED);
}

static void
pass_over (const Walk *self, const char *path)
{
  LwBatchItem *item = add_item (self, path, LW_BATCH_PASSED_OVER);
  g_autofree char *take = find_partner (self->batch, path, NEUTRAL_SUFFIX, RAW_SUFFIX);

  if (g_str_has_suffix (path, NEUTRAL_SUFFIX) && take == NULL)
    lw_notes_add (item->notes, _ ("this neutral pose calibrates no take; a _cal file needs none"));
}

static void
add_folder (Walk *self, const char *path)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autofree char *identity = lw_path_dup_identity (path);
  g_autoptr (GDir) folder = NULL;
  g_autoptr (GHashTable) stems = NULL;
  const char *name;

  if (g_hash_table_contains (self->visited, identity))
    return;

  folder = g_dir_open (path, 0, &error);
  if (folder == NULL)
    {
      add_item (self, path, LW_BATCH_FAILED)->error = g_strdup (error->message);
      return;
    }

  while ((name = g_dir_read_name (folder)) != NULL)
    if (*name != '.')
      g_ptr_array_add (children, g_build_filename (path, name, NULL));
  g_ptr_array_sort (children, lw_compare_strings);
  stems = list_source_stems (children);
  g_hash_table_add (self->visited, identity);

  for (guint i = 0; i < children->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      const char *child = children->pdata[i];

      if (lw_path_is_same_file (child, self->batch->folder))
        continue;

      if (g_file_test (child, G_FILE_TEST_IS_DIR))
        add_folder (self, child);
      else if (lw_sound_is_likely (child))
        g_ptr_array_add (self->batch->sounds, plan_file (self, child));
      else if (is_track (self->batch, child) || is_face_animation (self->batch, child, stems))
        add_found_track (self, child);
      else
        pass_over (self, child);
    }

  g_hash_table_remove (self->visited, identity);
}

void
lw_batch_add (LwBatch *self, const char *path, const char *root, GCancellable *cancellable)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  gboolean is_sound = !is_folder && lw_sound_is_likely (path);
  g_autofree char *own_root = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  g_autoptr (GHashTable) visited = g_hash_table_new (g_str_hash, g_str_equal);
  Walk walk = { self, root != NULL ? root : own_root, visited, cancellable };

  if (is_folder)
    add_folder (&walk, path);
  else if (is_sound
           || (self->from == NULL && is_text_of_a_sound (self, path) && !is_track (self, path)))
    add_item (&walk, path, LW_BATCH_PASSED_OVER);
  else if (self->from != NULL || !pass_over_sheet (&walk, path))
    g_ptr_array_add (self->items, plan_file (&walk, path));

  if (is_sound)
    g_ptr_array_add (self->sounds, plan_file (&walk, path));
}
