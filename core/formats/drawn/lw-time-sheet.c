#include "formats/drawn/lw-time-sheet.h"

#include "audio/speech/lw-speaker-voices.h"
#include "bake/lw-bake.h"
#include "edit/lw-voice-edit.h"
#include "model/lw-cast.h"
#include "model/lw-sort.h"
#include "model/lw-voice-notes.h"
#include "render/lw-stage.h"

const LwChoice lw_time_sheet_vocabularies[] = {
  { "rhubarb", N_ ("Rhubarb letters") },
  { "preston_blair", N_ ("Preston Blair") },
  { 0 },
};

static const char *const rhubarb_mouths[] = { "A", "B", "C", "D", "E", "F", "G", "H", "X", NULL };
static const char *const preston_blair_mouths[] = { "AI", "E",    "etc", "FV", "L", "MBP",
                                                    "O",  "rest", "U",   "WQ", NULL };

static void
free_column (gpointer data)
{
  LwSheetColumn *column = data;

  g_free (column->name);
  g_clear_pointer (&column->mouths, lw_mouth_set_unref);
  g_array_unref (column->cels);
  g_array_unref (column->exposures);
  g_free (column);
}

static gboolean
has_name (gconstpointer column, gconstpointer name)
{
  return g_ascii_strcasecmp (((const LwSheetColumn *) column)->name, name) == 0;
}

static char *
dup_column_name (const LwTimeSheet *self, const GPtrArray *voices, guint index)
{
  const LwVoice *voice = index < voices->len ? voices->pdata[index] : NULL;
  char *name;

  if (voice == NULL || (voices->len == 1 && !lw_voice_has_own_name (voice)))
    return g_strdup ("");

  name = g_strdup (voice->name);
  for (guint number = index + 1;
       *name == '\0' || g_ptr_array_find_with_equal_func (self->columns, name, has_name, NULL);
       number++)
    {
      g_free (name);
      name = g_strstrip (g_strdup_printf ("%s %u", voice->name, number));
    }

  return name;
}

/* @source with only that voice, and its look. */
static LwDocument *
isolate_voice (const LwDocument *source, guint index)
{
  g_autoptr (LwDocument) document = lw_document_copy (source);

  if (index < source->voices->len)
    {
      g_ptr_array_set_size (document->voices, 0);
      g_ptr_array_add (document->voices, lw_voice_ref (source->voices->pdata[index]));
      lw_settings_set (document->recipe, "voice", NULL, NULL);
    }

  return lw_document_resolve_look (document);
}

static LwMouthSet *
load_mouths (const LwWriting *writing, const char *folder, const char *head_path)
{
  g_autoptr (LwMouthSet) mouths = lw_mouth_set_load (folder, head_path, writing->cancellable);
  g_autofree char *name = g_filename_display_basename (folder);

  if (lw_mouth_set_is_empty (mouths))
    {
      lw_notes_add (writing->notes, _ ("“%s” has no drawings to use, so the usual ones are named"),
                    name);
      return NULL;
    }

  if (lw_mouth_set_get_problem (mouths) != NULL)
    {
      g_autofree char *problem = g_strdup (lw_mouth_set_get_problem (mouths));

      lw_notes_add (writing->notes, "%s: %s", name, g_strdelimit (problem, "\n", ' '));
    }

  return g_steal_pointer (&mouths);
}

/* Unless the user says, it is Rhubarb's, or Preston Blair's if they name a mouth of those alone. */
static LwVocabulary
choose_usual_vocabulary (const LwTimeSheet *self, const LwSettings *settings)
{
  g_autoptr (GList) shapes = g_hash_table_get_keys (self->chosen);

  if (lw_settings_is_set (settings, "vocabulary"))
    return lw_vocabulary_from_id (lw_settings_get (settings, "vocabulary"));

  for (const GList *shape = shapes; shape != NULL; shape = shape->next)
    if (lw_vocabulary_spell (LW_VOCABULARY_PRESTON_BLAIR, shape->data) != NULL
        && lw_vocabulary_spell (LW_VOCABULARY_RHUBARB, shape->data) == NULL)
      return LW_VOCABULARY_PRESTON_BLAIR;

  return LW_VOCABULARY_RHUBARB;
}

static void
add_cel (LwSheetColumn *self, const char *shape, const char *path)
{
  LwCel cel = { g_intern_string (shape), path };

  g_array_append_val (self->cels, cel);
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  const char *first = ((const LwCel *) a)->path, *second = ((const LwCel *) b)->path;
  int order = g_ascii_strcasecmp (first, second);

  return order != 0 ? order : strcmp (first, second);
}

/* The extras come last, so that a new one renumbers none of the usual mouths. */
static void
add_own_cels (LwSheetColumn *self)
{
  const LwMouthFiles *files = lw_mouth_set_get_files (self->mouths);
  const GPtrArray *extras = lw_mouth_set_get_extras (self->mouths);
  GHashTableIter iter;
  gpointer shape, path;

  g_hash_table_iter_init (&iter, files->shapes);
  while (g_hash_table_iter_next (&iter, &shape, &path))
    add_cel (self, shape, path);
  g_array_sort (self->cels, compare_files);

  for (guint i = 0; i < extras->len; i++)
    add_cel (self, extras->pdata[i], g_hash_table_lookup (files->extras, extras->pdata[i]));
}

static void
add_usual_cels (LwSheetColumn *self, LwVocabulary vocabulary)
{
  const char *const *shape =
    vocabulary == LW_VOCABULARY_RHUBARB ? rhubarb_mouths : preston_blair_mouths;

  for (; *shape != NULL; shape++)
    add_cel (self, *shape, NULL);
}

static int
find_cel (const LwSheetColumn *self, const char *shape)
{
  for (guint i = 0; i < self->cels->len; i++)
    if (lw_sheet_column_get_cel (self, i)->shape == shape)
      return i;

  return -1;
}

/* The cel for @shape, a cue of @voice, or -1. */
static int
choose_cel (const LwSheetColumn *self,
            const LwShapeMap *map,
            const LwVoice *voice,
            const char *shape)
{
  const LwDrawing *drawing;
  LwViseme viseme;

  if (self->mouths != NULL)
    {
      drawing = lw_mouth_set_find (self->mouths, map, voice, shape);
      return drawing != NULL ? find_cel (self, drawing->shape) : -1;
    }

  viseme = lw_shape_map_get (map, voice, shape);
  if (find_cel (self, shape) < 0 && viseme != LW_VISEME_UNKNOWN)
    shape = lw_vocabulary_get_shape (voice->vocabulary, viseme, map->model);

  return find_cel (self, shape);
}

static void
expose (LwSheetColumn *self, gint64 frame, guint cel)
{
  GArray *exposures = self->exposures;
  LwExposure exposure = { exposures->len > 0 ? frame : 0, cel };

  if (exposures->len > 0 && lw_sheet_column_get_exposure (self, exposures->len - 1)->frame == frame)
    g_array_set_size (exposures, exposures->len - 1);
  if (exposures->len == 0 || lw_sheet_column_get_exposure (self, exposures->len - 1)->cel != cel)
    g_array_append_val (exposures, exposure);
}

static gboolean
expose_cues (
  LwTimeSheet *self, LwSheetColumn *column, const LwVoice *voice, LwModel model, GError **error)
{
  /* The bake has followed the user's mapping already. */
  g_auto (LwShapeMap) map = { model, g_hash_table_new (NULL, NULL) };
  LwCue closing = { .start = lw_voice_get_duration (voice), .shape = voice->rest };
  gint64 frame = 0;

  for (guint i = 0; i <= voice->cues->len; i++)
    {
      const LwCue *cue = i < voice->cues->len ? lw_voice_get_cue (voice, i) : &closing;
      int cel = choose_cel (column, &map, voice, cue->shape);

      if (cel < 0)
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("no drawing shows the shape “%s”; map it to a viseme"),
                        lw_span_excerpt (lw_span (cue->shape)).text);

      frame = lw_rate_get_frame (self->rate, cue->start, LW_ROUND_NEAREST);
      expose (column, frame, cel);
    }

  /* A mouth that is open to the end needs one more frame to close on. */
  frame = MAX (frame, lw_sheet_column_get_exposure (column, column->exposures->len - 1)->frame + 1);
  self->n_frames = MAX (self->n_frames, frame);
  return TRUE;
}

static gboolean
add_column (LwTimeSheet *self,
            const LwWriting *writing,
            guint index,
            LwVoiceNotes *voice_notes,
            GError **error)
{
  g_autoptr (LwDocument) document = isolate_voice (writing->source, index);
  const char *speaker = lw_document_get_speaker (document);
  g_autoptr (LwCastMember) look = lw_document_dup_look (writing->source, speaker);
  LwNotes *notes = lw_voice_notes_begin (voice_notes, speaker);

  /* As for the stage, so that extra drawings count beside mouths of any names. */
  LwWriterNeeds needs = { LW_PAYLOAD_CUES, .is_preview = TRUE, .counts_frames = TRUE };
  LwSheetColumn *column = g_new0 (LwSheetColumn, 1);
  g_autoptr (LwPlan) plan = NULL;
  g_autoptr (LwTrack) track = NULL;

  column->name = dup_column_name (self, writing->source->voices, index);
  column->cels = g_array_new (FALSE, FALSE, sizeof (LwCel));
  column->exposures = g_array_new (FALSE, FALSE, sizeof (LwExposure));
  g_ptr_array_add (self->columns, column);

  if (document->mouths_path != NULL)
    column->mouths = load_mouths (writing, document->mouths_path, look->head_path);
  if (column->mouths != NULL)
    {
      needs.vocabulary = lw_mouth_set_get_vocabulary_for (
        column->mouths, lw_document_get_active_voice (document, NULL));
      column->place = lw_stage_resolve_place (column->mouths, look->place);
      add_own_cels (column);
    }
  else
    {
      needs.vocabulary = choose_usual_vocabulary (self, writing->settings);
      add_usual_cels (column, needs.vocabulary);
    }

  /* A preview loads no sound, and a capture's lips are sealed by it. */
  plan = lw_plan_new (document, &needs, &(LwPlanAssets){ writing->plan->sound }, notes,
                      writing->cancellable, error);
  track = plan != NULL ? lw_bake_and_cut (plan, notes, writing->cancellable, error) : NULL;
  if (track == NULL)
    return FALSE;

  self->rate = track->rate;
  self->origin = track->origin;
  return expose_cues (self, column, lw_track_get_voice (track), plan->shapes.model, error);
}

/* Gives @name to each cel for @shape, and returns whether there is one. */
static gboolean
name_cels (LwTimeSheet *self, const char *shape, const char *name)
{
  gboolean is_found = FALSE;

  for (guint i = 0; i < self->columns->len; i++)
    {
      GArray *cels = ((LwSheetColumn *) self->columns->pdata[i])->cels;

      for (LwCel *cel = (LwCel *) cels->data; cel < (LwCel *) cels->data + cels->len; cel++)
        if (g_ascii_strcasecmp (cel->shape, shape) == 0)
          {
            cel->chosen = name;
            is_found = TRUE;
          }
    }

  return is_found;
}

gboolean
lw_time_sheet_init (LwTimeSheet *self, const LwWriting *writing, GError **error)
{
  const LwDocument *source = writing->source;
  gboolean is_solo = lw_settings_get_boolean (writing->settings, LW_SOLO);
  g_auto (LwVoiceNotes) voice_notes = { writing->notes };
  g_autoptr (GList) shapes = NULL;

  self->columns = g_ptr_array_new_with_free_func (free_column);
  self->chosen = lw_settings_dup_pairs (writing->settings, "drawings");

  if (is_solo && lw_settings_is_set (source->recipe, "voice")
      && lw_document_get_active_voice (source, error) == NULL)
    return FALSE;

  /* A capture has no voice, and makes one column. */
  for (guint i = 0; i < MAX (source->voices->len, 1); i++)
    if ((!is_solo || i == lw_document_get_active_index (source))
        && !add_column (self, writing, i, &voice_notes, error))
      return FALSE;

  shapes = lw_list_sorted_keys (self->chosen);
  for (const GList *shape = shapes; shape != NULL; shape = shape->next)
    if (!name_cels (self, shape->data, g_hash_table_lookup (self->chosen, shape->data)))
      return lw_fail (error, LW_ERROR_USAGE, _ ("“%s” in drawings is none of the mouths"),
                      (const char *) shape->data);

  return TRUE;
}

void
lw_time_sheet_clear (LwTimeSheet *self)
{
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->chosen, g_hash_table_unref);
}

char *
lw_sheet_column_dup_number (const LwSheetColumn *self, guint index, guint first)
{
  const char *chosen = lw_sheet_column_get_cel (self, index)->chosen;

  return chosen != NULL ? g_strdup (chosen) : g_strdup_printf ("%u", first + index);
}

void
lw_sheet_column_note_numbers (const LwSheetColumn *self, guint first, LwNotes *notes)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < self->cels->len; i++)
    {
      g_autofree char *number = lw_sheet_column_dup_number (self, i, first);

      g_string_append_printf (list, "%s%s=%s", i > 0 ? ", " : "",
                              lw_sheet_column_get_cel (self, i)->shape, number);
    }

  if (self->mouths != NULL && *self->name != '\0')
    lw_notes_add (notes, _ ("the drawings of “%s” are numbered %s"), self->name, list->str);
  else
    lw_notes_add (notes, _ ("the drawings are numbered %s"), list->str);
}
