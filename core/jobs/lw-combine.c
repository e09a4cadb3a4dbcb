/* Makes one document of the files that were opened together. */

#include "jobs/lw-combine.h"

#include "audio/lw-decode.h"
#include "bake/curves/lw-mix.h"
#include "face/lw-expression-stack.h"
#include "io/lw-path.h"
#include "jobs/lw-find-sound.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

/* A second "Voice 1" is named after its file, so that it can be chosen. */
static void
add_voices (LwDocument *document, const LwSource *source)
{
  for (guint i = 0; i < source->document->voices->len; i++)
    {
      const LwVoice *voice = source->document->voices->pdata[i];
      g_autofree char *file = g_filename_display_basename (source->path);
      LwVoice *copy = lw_voice_copy (voice);

      if (lw_document_find_voice (document, voice->name) != NULL)
        {
          g_free (copy->name);
          copy->name = g_strdup_printf ("%s (%s)", voice->name, file);
        }
      lw_document_add_voice (document, copy);
    }
}

static void
add_channels (LwDocument *document, const LwSource *source, LwNotes *notes)
{
  g_autofree char *file = g_filename_display_basename (source->path);
  g_autoptr (GPtrArray) earlier = g_ptr_array_new ();
  g_auto (LwNameList) doubled = { 0 };

  g_ptr_array_extend (earlier, document->channels, NULL, NULL);
  if (earlier->len == 0 && source->document->channels->len > 0)
    {
      document->rate = source->document->rate;
      document->timecode = source->document->timecode;
    }

  for (guint i = 0; i < source->document->channels->len; i++)
    {
      const LwChannel *channel = source->document->channels->pdata[i];

      if (lw_channel_array_find (earlier, channel->name) >= 0)
        lw_name_list_add (&doubled, channel->name);
      else
        lw_document_add_channel (document, lw_channel_ref (channel));
    }

  if (doubled.count > 0)
    lw_notes_add (notes,
                  _ ("another file already has these curves, so those of %s are not used: %s"),
                  file, lw_name_list_finish (&doubled));
}

static gboolean
has_stem_suffix (const char *path, const char *suffix)
{
  g_autofree char *stem = lw_path_dup_stem (path);

  return g_str_has_suffix (stem, suffix);
}

static gboolean
is_project (const LwSource *source)
{
  return source->format == &lw_format_project;
}

const LwSource *
lw_inputs_find_project (const LwInputs *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    if (is_project (self->sources->pdata[i]))
      return self->sources->pdata[i];

  return NULL;
}

static gboolean
is_expression (const LwSource *source)
{
  return source->format == &lw_format_expression;
}

static guint
count_captures (const GPtrArray *sources)
{
  guint count = 0;

  for (guint i = 0; i < sources->len; i++)
    count += ((const LwSource *) sources->pdata[i])->document->channels->len > 0;

  return count;
}

/* Lines are named for their mood too, so the name counts only for curves beside other curves. */
static gboolean
is_neutral (const LwSource *source, const GPtrArray *sources)
{
  return source->document->is_pose
         || (!is_project (source) && source->document->channels->len > 0
             && has_stem_suffix (source->path, "_neutral") && count_captures (sources) > 1);
}

static void
add_neutral (LwDocument *document, const LwSource *source, const GPtrArray *sources, LwNotes *notes)
{
  g_autofree char *name = g_filename_display_basename (source->path);

  for (guint i = 0; i < sources->len; i++)
    if (has_stem_suffix (((const LwSource *) sources->pdata[i])->path, "_cal"))
      {
        lw_notes_add (notes, _ ("%s is not used: %s"), name, _ ("the take is already calibrated"));
        return;
      }

  g_clear_pointer (&document->neutral, g_ptr_array_unref);
  document->neutral = g_ptr_array_ref (source->document->channels);
  lw_notes_add (notes, _ ("the neutral pose in %s is taken off the capture"), name);
}

static void
add_expressions (LwDocument *document, const LwDocument *other, LwNotes *notes)
{
  gboolean is_first = document->expression_stack->len == 0 && !lw_expression_is_composed (document);

  lw_expression_stack_join (document, other->expression_stack, notes);
  if (is_first)
    document->expression = other->expression;
  else if (lw_expression_is_composed (other))
    lw_notes_add (
      notes,
      _ ("another file already has an expression, so one that was composed by hand is not used"));

  for (guint i = 0; i < other->expression_clips->len; i++)
    g_ptr_array_add (document->expression_clips,
                     lw_expression_layer_ref (other->expression_clips->pdata[i]));
  lw_expression_clips_sort (document->expression_clips);
}

static void
add_source (LwDocument *document, const LwSource *source, LwNotes *notes)
{
  const LwDocument *other = source->document;

  add_voices (document, source);
  add_channels (document, source, notes);
  lw_document_inherit_sides (document, other);
  add_expressions (document, other, notes);
  if (other->corrections != NULL && document->corrections != NULL)
    lw_notes_add (notes, _ ("only the first project’s correction layer is used"));
  else if (other->corrections != NULL)
    document->corrections = g_ptr_array_ref (other->corrections);
  for (guint i = 0; i < other->events->len; i++)
    g_ptr_array_add (document->events, lw_event_ref (other->events->pdata[i]));

  document->duration = MAX (document->duration, other->duration);
  if (document->sound_name == NULL)
    document->sound_name = g_strdup (other->sound_name);
  lw_document_inherit_kept (document, other);
}

/* Cues come first and name the document. A calibrated take beats its raw twin. */
static int
get_rank (const LwSource *source, const GPtrArray *sources)
{
  if (is_expression (source))
    return 4;
  if (is_neutral (source, sources))
    return 3;
  if (source->document->voices->len > 0)
    return 0;

  return has_stem_suffix (source->path, "_raw") ? 2 : 1;
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer sources)
{
  return get_rank (*(const LwSource *const *) a, sources)
         - get_rank (*(const LwSource *const *) b, sources);
}

static gboolean
share_a_curve (const LwDocument *first, const LwDocument *second)
{
  for (guint i = 0; i < second->channels->len; i++)
    if (lw_channel_array_find (first->channels, ((LwChannel *) second->channels->pdata[i])->name)
        >= 0)
      return TRUE;

  return FALSE;
}

static gboolean
is_raw_twin (const LwSource *raw, const LwSource *calibrated)
{
  g_autofree char *stem = lw_path_dup_stem (raw->path);
  g_autofree char *other = lw_path_dup_stem (calibrated->path);

  return g_str_has_suffix (stem, "_raw") && g_str_has_suffix (other, "_cal")
         && strlen (stem) == strlen (other)
         && strncmp (stem, other, strlen (stem) - strlen ("raw")) == 0;
}

/* Whether the one at @index among the ranked @sources loses curves to an earlier take. */
static gboolean
is_rival (const GPtrArray *sources, guint index)
{
  const LwSource *later = sources->pdata[index];

  for (guint i = 0; i < index; i++)
    {
      const LwSource *earlier = sources->pdata[i];

      if (!is_neutral (later, sources) && !is_neutral (earlier, sources)
          && !is_raw_twin (later, earlier) && share_a_curve (earlier->document, later->document))
        return TRUE;
    }

  return FALSE;
}

/* The array borrows them. */
static GPtrArray *
rank_sources (const LwInputs *self)
{
  GPtrArray *sources = g_ptr_array_new ();

  g_ptr_array_extend (sources, self->sources, NULL, NULL);
  g_ptr_array_sort_with_data (sources, compare_ranks, self->sources);

  return sources;
}

const LwSource *
lw_inputs_find_rival_take (const LwInputs *self)
{
  g_autoptr (GPtrArray) sources = rank_sources (self);

  for (guint i = 1; i < sources->len; i++)
    if (is_rival (sources, i))
      return sources->pdata[i];

  return NULL;
}

gboolean
lw_inputs_check_takes (const LwInputs *self, GError **error)
{
  const LwSource *rival = lw_inputs_find_rival_take (self);
  g_autofree char *name = rival != NULL ? g_filename_display_name (rival->path) : NULL;

  return rival == NULL
         || lw_fail (
           error, LW_ERROR_USAGE,
           _ (
             "another input has the same curves as %s; leave it out, or join them with convert --splice"),
           name);
}

char *
lw_find_take_partner (const char *path, const char *suffix, const char *other_suffix)
{
  g_autofree char *take = NULL;
  g_autofree char *other = NULL;

  if (!g_str_has_suffix (path, suffix))
    return NULL;

  take = g_strndup (path, strlen (path) - strlen (suffix));
  other = g_strconcat (take, other_suffix, NULL);
  return g_file_test (other, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&other) : NULL;
}

/* The first project brings its settings, whichever file names the document. */
static void
take_project_settings (LwDocument *document, const GPtrArray *sources)
{
  const LwDocument *project;
  GHashTableIter iter;
  gpointer id, settings;
  guint index = 0;

  while (index < sources->len && !is_project (sources->pdata[index]))
    index++;
  if (index == 0 || index == sources->len)
    return;

  project = ((const LwSource *) sources->pdata[index])->document;
  lw_document_set_recipe (document, project->recipe);
  document->sound_offset = project->sound_offset;
  document->video_path = g_strdup (project->video_path);
  document->mouths_path = g_strdup (project->mouths_path);
  lw_document_set_cast (document, project->cast);
  if (project->neutral != NULL && document->neutral == NULL)
    document->neutral = g_ptr_array_ref (project->neutral);

  g_hash_table_iter_init (&iter, project->exports);
  while (g_hash_table_iter_next (&iter, &id, &settings))
    lw_document_set_export (document, id, settings);
}

/* A project knows where its sound is, or that it has none. */
static char *
find_sound (const LwInputs *self, const LwSource *source)
{
  const LwDocument *document = source->document;

  if (is_expression (source))
    return NULL;
  if (is_project (source) && (document->sound_path != NULL || document->sound_name == NULL))
    return g_strdup (document->sound_path);

  return lw_find_sound_in (self->index, source->path, document->sound_name);
}

static void
link_sound (const LwInputs *self, const GPtrArray *sources, LwDocument *document)
{
  g_free (document->sound_path);
  document->sound_path = g_strdup (self->sound_path);

  /* A sound that the user gave replaces the link, unless it is the one that the link names. */
  if (self->sound_path != NULL && document->sound_name != NULL
      && !g_str_equal (lw_path_get_last_part (self->sound_path),
                       lw_path_get_last_part (document->sound_name)))
    g_clear_pointer (&document->sound_name, g_free);

  /* A second take's sound would not fit the first one's face. */
  for (guint i = 0; i < sources->len && document->sound_path == NULL; i++)
    if (!is_rival (sources, i))
      document->sound_path = find_sound (self, sources->pdata[i]);
}

LwDocument *
lw_inputs_join (const LwInputs *self, LwNotes *notes)
{
  g_autoptr (GPtrArray) sources = rank_sources (self);
  LwDocument *document;

  lw_notes_extend (notes, self->notes, NULL);

  if (sources->len > 0)
    {
      document = lw_document_copy (((const LwSource *) sources->pdata[0])->document);
    }
  else
    {
      document = lw_document_new ();
      document->rate = LW_RATE (24);
    }

  for (guint i = 1; i < sources->len; i++)
    {
      const LwSource *source = sources->pdata[i];

      lw_document_inherit_files (document, source->document);
      if (is_neutral (source, sources))
        add_neutral (document, source, sources, notes);
      else
        add_source (document, source, notes);
    }
  for (guint i = 0; i < self->unused_paths->len; i++)
    lw_document_add_file (document, self->unused_paths->pdata[i], LW_FILE_SOURCE);
  take_project_settings (document, sources);
  link_sound (self, sources, document);

  return document;
}

LwDocument *
lw_inputs_combine (const LwInputs *self, LwNotes *notes)
{
  LwDocument *document = lw_inputs_join (self, notes);
  g_autoptr (GError) failure = NULL;
  double duration;

  /* A project has already noted a sound that is missing. */
  if (document->sound_path == NULL || !g_file_test (document->sound_path, G_FILE_TEST_EXISTS))
    return document;

  /* A video that merely lies beside its track is not worth starting a program for. */
  if (lw_sound_probe (document->sound_path, self->sound_path != NULL, &duration, &failure))
    lw_note_sound_length (document, duration, notes);
  else
    lw_notes_add (notes, "%s", failure->message);

  return document;
}
