/* The episode's own file: JSON with a line of text for each line of dialogue, so that it diffs
 * well. Its paths and settings are written as a project's are. See docs/saved-files.md. */

#include "episode/lw-episode-file.h"

#include "formats/project/lw-project-private.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-recipe.h"

#define SIGNATURE "lipwright-episode"
#define VERSION 1

static const char *const status_ids[LW_N_LINE_STATUSES] = { "waiting",  "analysed", "fixed",
                                                            "approved", "failed",   "missing" };

static const LwField episode_fields[] = {
  { "sheet", LW_FIELD_PATH, offsetof (LwEpisode, sheet) },
  { "encoding", LW_FIELD_TEXT, offsetof (LwEpisode, encoding) },
  { 0 },
};

static const LwField target_fields[] = {
  { "folder", LW_FIELD_PATH, offsetof (LwEpisodeTarget, folder) },
  { 0 },
};

static const LwField line_fields[] = {
  { "id", LW_FIELD_TEXT, offsetof (LwEpisodeLine, id) },
  { "sound", LW_FIELD_PATH, offsetof (LwEpisodeLine, sound) },
  { "text", LW_FIELD_TEXT, offsetof (LwEpisodeLine, text) },
  { "imported_text", LW_FIELD_TEXT, offsetof (LwEpisodeLine, imported_text) },
  { "speaker", LW_FIELD_TEXT, offsetof (LwEpisodeLine, speaker) },
  { "language", LW_FIELD_TEXT, offsetof (LwEpisodeLine, language) },
  { "expression", LW_FIELD_TEXT, offsetof (LwEpisodeLine, expression) },
  { "project", LW_FIELD_PATH, offsetof (LwEpisodeLine, project) },
  { "duration", LW_FIELD_NUMBER, offsetof (LwEpisodeLine, duration), { 0, LW_MAX_SECONDS } },
  { "mismatch", LW_FIELD_BOOLEAN, offsetof (LwEpisodeLine, mismatches) },
  { "analysed_from", LW_FIELD_TEXT, offsetof (LwEpisodeLine, analysed_from) },
  { 0 },
};

/* Each of a list of strings is an object with one member. */
static const LwField path_fields[] = { { "path", LW_FIELD_PATH }, { 0 } };
static const LwField id_fields[] = { { "id", LW_FIELD_TEXT }, { 0 } };

gboolean
lw_episode_is_likely (const char *path)
{
  return lw_path_has_suffix (path, LW_EPISODE_SUFFIX);
}

char *
lw_episode_dup_project_path (const char *episode_path, const char *id)
{
  g_autofree char *target = lw_path_follow_links (episode_path);
  g_autofree char *folder = lw_project_dup_folder (episode_path);
  g_autofree char *name = lw_path_dup_stem (target);
  g_autofree char *stem = lw_episode_dup_file_stem (id);

  return g_strconcat (folder, "/", name, ".lines/", stem, lw_format_project.suffixes[0], NULL);
}

static void
put_columns (LwJsonWriter *json, const LwEpisode *episode)
{
  lw_json_begin_inline (json, "columns", '{');
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    if (episode->columns[column] != NULL)
      lw_json_put_string (json, lw_column_ids[column], episode->columns[column]);
  lw_json_end (json, '}');
}

static void
put_target (LwProjectWriter *self, const LwEpisodeTarget *target)
{
  lw_json_begin_inline (&self->json, NULL, '{');
  lw_json_put_string (&self->json, "format", target->format->id);
  lw_project_put_fields (self, target_fields, target);
  lw_project_put_settings (self, "write", target->settings);
  lw_json_end (&self->json, '}');
}

static void
put_strings (LwProjectWriter *self,
             const char *name,
             const LwField *fields,
             const GPtrArray *strings)
{
  if (strings->len == 0)
    return;

  lw_json_begin (&self->json, name, '[');
  for (guint i = 0; i < strings->len; i++)
    {
      lw_json_begin_inline (&self->json, NULL, '{');
      lw_project_put_fields (self, fields, &strings->pdata[i]);
      lw_json_end (&self->json, '}');
    }
  lw_json_end (&self->json, ']');
}

static void
put_lost_fixes (LwJsonWriter *json, const LwNotes *notes)
{
  lw_json_begin (json, "lost_fixes", '[');
  for (guint i = 0; i < notes->len; i++)
    {
      lw_json_begin (json, NULL, '{');
      lw_json_put_exact_number (json, "time", lw_notes_get (notes, i)->time);
      lw_json_put_string (json, "text", lw_notes_get (notes, i)->text);
      lw_json_end (json, '}');
    }
  lw_json_end (json, ']');
}

/* The cause of a failure names this machine's folders, so it is not saved. */
static void
put_line (LwProjectWriter *self, const LwEpisodeLine *line)
{
  lw_json_begin_inline (&self->json, NULL, '{');
  lw_project_put_fields (self, line_fields, line);
  if (line->confidence >= 0)
    lw_json_put_exact_number (&self->json, "confidence", line->confidence);
  if (line->overrides != NULL)
    lw_project_put_settings (self, "recipe", line->overrides);

  if (line->resets != NULL)
    {
      lw_json_begin (&self->json, "resets", '[');
      for (char **name = line->resets; *name != NULL; name++)
        lw_json_put_string (&self->json, NULL, *name);
      lw_json_end (&self->json, ']');
    }

  lw_project_put_cast (self, line->cast);
  if (line->lost_fixes != NULL)
    put_lost_fixes (&self->json, line->lost_fixes);
  lw_json_put_string (&self->json, "status", status_ids[line->status]);
  lw_json_end (&self->json, '}');
}

static void
put_episode (LwProjectWriter *self, const LwEpisode *episode)
{
  lw_json_begin (&self->json, NULL, '{');
  lw_json_put_string (&self->json, "format", SIGNATURE);
  lw_json_put_integer (&self->json, "version", VERSION);
  lw_project_put_fields (self, episode_fields, episode);
  if (episode->sheet != NULL)
    put_columns (&self->json, episode);
  lw_project_put_settings (self, "speech", episode->speech);
  lw_project_put_settings (self, "recipe", episode->recipe);
  lw_project_put_cast (self, episode->cast);
  put_strings (self, "data_folders", path_fields, episode->data_roots);
  put_strings (self, "unlisted_sounds", path_fields, episode->unlisted_sounds);
  put_strings (self, "repeated_ids", id_fields, episode->repeated_ids);

  lw_json_begin (&self->json, "targets", '[');
  for (guint i = 0; i < episode->targets->len; i++)
    put_target (self, episode->targets->pdata[i]);
  lw_json_end (&self->json, ']');

  lw_json_begin (&self->json, "lines", '[');
  for (guint i = 0; i < episode->lines->len; i++)
    put_line (self, episode->lines->pdata[i]);
  lw_json_end (&self->json, ']');
  lw_json_end (&self->json, '}');
}

static gboolean
check_counts (guint n_lines, guint n_targets, GError **error)
{
  return (n_lines <= LW_MAX_EPISODE_LINES && n_targets <= LW_MAX_EPISODE_TARGETS)
         || lw_fail (error, LW_ERROR_LIMIT, _ ("an episode holds at most %d lines and %d targets"),
                     LW_MAX_EPISODE_LINES, LW_MAX_EPISODE_TARGETS);
}

gboolean
lw_episode_save (const LwEpisode *self, const char *path, GError **error)
{
  g_autofree char *folder = lw_project_dup_folder (path);
  g_autoptr (LwOutput) output = check_counts (self->lines->len, self->targets->len, error)
                                  ? lw_output_open (path, NULL, error)
                                  : NULL;

  if (output == NULL)
    return FALSE;

  put_episode (&(LwProjectWriter){ { lw_output_get_text (output) }, .folder = folder }, self);
  if (lw_output_get_text (output)->len > LW_MAX_TREE_BYTES)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("the episode would pass the limit of 128 MiB"));

  return lw_output_commit (output, error);
}

typedef struct
{
  LwProjectReader project; /* whose document only gathers the links that lead outside */
  LwEpisode *episode;
  GHashTable *keys; /* of the lines so far */
  LwNameList outside;
  LwNameList missing;
} Reader;

static void
gather_outside_links (Reader *self)
{
  GArray *files = self->project.document->files;

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name =
        g_filename_display_basename (g_array_index (files, LwDocumentFile, i).path);

      lw_name_list_add (&self->outside, name);
    }

  g_array_set_size (files, 0);
}

static void
read_settings (Reader *self, const LwJson *parent, const char *name, LwSettings *settings)
{
  LwJson json = lw_json_get_member (parent, name);

  lw_project_read_settings (&self->project, &json, settings);
}

static void
read_target (Reader *self, const LwJson *json)
{
  g_autoptr (GError) error = NULL;
  const LwFormat *format = lw_format_find_writer (lw_json_read_string (json, "format"), &error);
  LwEpisodeTarget *target;

  if (format == NULL)
    {
      lw_json_fail (json, "%s", error->message);
      return;
    }

  /* Only its presence is checked here: the fields resolve it. */
  target = lw_episode_target_new (format, NULL, lw_json_read_string (json, "folder"));
  lw_project_read_fields (&self->project, json, target_fields, target);
  read_settings (self, json, "write", target->settings);
  g_ptr_array_add (self->episode->targets, target);
}

static LwLineStatus
read_status (const LwJson *line)
{
  const char *id = lw_json_read_string_or (line, "status", status_ids[LW_LINE_WAITING]);

  for (LwLineStatus status = 0; status < LW_N_LINE_STATUSES; status++)
    if (g_str_equal (id, status_ids[status]))
      return status;

  lw_json_fail (line, _ ("“%s” is not a status"), lw_span_excerpt (lw_span (id)).text);
  return LW_LINE_WAITING;
}

static char **
read_resets (const LwJson *line)
{
  LwJson list = lw_json_get_member (line, "resets");
  guint count = lw_project_count (&list);
  char **names = count > 0 ? g_new0 (char *, count + 1) : NULL;

  for (guint i = 0; i < count; i++)
    {
      LwJson name = lw_json_get_element (&list, i);

      names[i] = g_strdup (lw_json_get_string (&name));
    }

  return names;
}

static void
read_strings (
  Reader *self, const LwJson *parent, const char *name, const LwField *fields, GPtrArray *strings)
{
  LwJson list = lw_json_get_member (parent, name);

  for (guint i = 0; i < lw_project_count (&list); i++)
    {
      LwJson json = lw_json_get_element (&list, i);
      char *string = NULL;

      lw_project_read_fields (&self->project, &json, fields, &string);
      if (string != NULL)
        g_ptr_array_add (strings, string);
    }
}

static LwNotes *
read_lost_fixes (const LwJson *line)
{
  LwJson list = lw_json_get_member (line, "lost_fixes");
  LwNotes *notes = lw_project_count (&list) > 0 ? lw_notes_new () : NULL;

  for (guint i = 0; i < lw_project_count (&list); i++)
    {
      LwJson json = lw_json_get_element (&list, i);
      double time = lw_json_read_number (&json, "time");

      lw_notes_add_at (notes, CLAMP (time, 0, LW_MAX_SECONDS), NULL, "%s",
                       lw_json_read_string (&json, "text"));
    }

  return notes;
}

static void
drop_empty_texts (LwEpisodeLine *line)
{
  char **texts[] = { &line->text, &line->speaker, &line->language, &line->expression };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (g_strcmp0 (*texts[i], "") == 0)
      g_clear_pointer (texts[i], g_free);
}

static void
read_line (Reader *self, const LwJson *json)
{
  LwEpisodeLine *line = lw_episode_line_new (lw_json_read_string (json, "id"));

  g_ptr_array_add (self->episode->lines, line);
  lw_project_read_fields (&self->project, json, line_fields, line);
  drop_empty_texts (line);
  line->confidence = MIN (lw_json_read_number_or (json, "confidence", -1), 1);
  line->status = read_status (json);
  line->resets = read_resets (json);
  line->lost_fixes = read_lost_fixes (json);
  line->cast = lw_project_read_cast (&self->project, json);
  if (lw_json_has (json, "recipe"))
    {
      line->overrides = lw_recipe_new ();
      read_settings (self, json, "recipe", line->overrides);
    }

  /* Trying again brings the cause back, if it is still there. */
  if (line->status == LW_LINE_FAILED)
    line->status = LW_LINE_WAITING;
  if (!lw_episode_line_check_sound (line))
    lw_name_list_add (&self->missing, line->id);

  if (*line->id == '\0' || !g_hash_table_add (self->keys, lw_episode_dup_key (line->id)))
    lw_json_fail (json, _ ("the id “%s” is empty or repeated"),
                  lw_span_excerpt (lw_span (line->id)).text);
  gather_outside_links (self);
}

static gboolean
read_version (const LwJson *root)
{
  LwJson json;
  guint version;

  if (!lw_json_has (root, "format")
      || !g_str_equal (lw_json_read_string (root, "format"), SIGNATURE))
    return lw_input_fail (root->input, 0, _ ("this is not a Lipwright episode"));

  json = lw_json_get_member (root, "version");
  version = lw_json_get_index (&json, G_MAXINT);
  if (version > VERSION)
    return lw_input_fail (
      root->input, 0,
      _ ("this episode is version %u, from a newer Lipwright; this one reads up to version %d"),
      version, VERSION);

  return version > 0 || lw_json_fail (&json, _ ("there is no version 0"));
}

static void
read_episode (Reader *self, const LwJson *root)
{
  LwJson columns = lw_json_get_member (root, "columns");
  LwJson targets = lw_json_get_member (root, "targets");
  LwJson lines = lw_json_get_member (root, "lines");
  g_autoptr (GError) error = NULL;

  if (!check_counts (lw_project_count (&lines), lw_project_count (&targets), &error))
    lw_input_fail_with (root->input, 0, error);

  /* These are only named, so it is no matter where they are. */
  read_strings (self, root, "unlisted_sounds", path_fields, self->episode->unlisted_sounds);
  g_array_set_size (self->project.document->files, 0);

  read_strings (self, root, "repeated_ids", id_fields, self->episode->repeated_ids);
  read_strings (self, root, "data_folders", path_fields, self->episode->data_roots);
  lw_project_read_fields (&self->project, root, episode_fields, self->episode);
  for (LwColumn column = 0; columns.node != NULL && column < LW_N_COLUMNS; column++)
    self->episode->columns[column] =
      g_strdup (lw_json_read_string_or (&columns, lw_column_ids[column], NULL));
  read_settings (self, root, "speech", self->episode->speech);
  read_settings (self, root, "recipe", self->episode->recipe);
  self->episode->cast = lw_project_read_cast (&self->project, root);

  for (guint i = 0; i < lw_project_count (&targets); i++)
    {
      LwJson json = lw_json_get_element (&targets, i);

      read_target (self, &json);
    }

  gather_outside_links (self);
  for (guint i = 0; i < lw_project_count (&lines); i++)
    {
      LwJson json = lw_json_get_element (&lines, i);

      read_line (self, &json);
    }
}

/* Somebody else's episode can name any of the user's files, and write into any folder. */
static void
add_notes (Reader *self, LwNotes *notes)
{
  for (guint i = 0; i < self->episode->targets->len; i++)
    {
      const LwEpisodeTarget *target = self->episode->targets->pdata[i];
      g_autofree char *way = lw_path_dup_relative (target->folder, self->project.folder);
      g_autofree char *shown = g_filename_display_name (way);

      if (g_str_has_prefix (way, "../"))
        lw_notes_add (notes, _ ("the episode exports to %s, outside its folder"), shown);
    }

  if (self->outside.count > 0)
    lw_notes_add (notes, _ ("the episode links these files from outside its folder: %s"),
                  lw_name_list_finish (&self->outside));
  if (self->missing.count > 0)
    lw_notes_add (notes, _ ("the sounds of these lines are missing: %s"),
                  lw_name_list_finish (&self->missing));
}

LwEpisode *
lw_episode_read (LwInput *input, GError **error)
{
  g_autofree char *folder = lw_project_dup_folder (input->path);
  g_autoptr (LwDocument) links = lw_document_new ();
  g_autoptr (LwEpisode) episode = lw_episode_new ();
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader self = { { .input = input, .folder = folder, .document = links }, episode, keys };
  LwJson root = lw_json_get_root (input);

  if (read_version (&root))
    read_episode (&self, &root);
  add_notes (&self, input->notes);
  lw_name_list_clear (&self.outside);
  lw_name_list_clear (&self.missing);

  return lw_input_finish (input, error) ? g_steal_pointer (&episode) : NULL;
}

LwEpisode *
lw_episode_load (const char *path, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  LwEpisode *self = input != NULL ? lw_episode_read (input, error) : NULL;

  if (self != NULL)
    lw_notes_extend (notes, input->notes, NULL);

  return self;
}
