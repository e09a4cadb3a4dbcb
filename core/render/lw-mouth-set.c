#include "render/lw-mouth-set.h"

#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-rig.h"
#include "model/lw-sort.h"

/* Of the drawings that belong to no set of mouths. A folder may hold a whole rendered shot. */
#define MAX_EXTRAS 40

struct _LwMouthSet
{
  char *folder;
  char *head_path; /* nullable, as are the next two */
  LwMouthFiles *files;
  LwPicture *head;
  char *stamp;
  GHashTable *drawings; /* from an interned shape to its LwDrawing */
  GPtrArray *extras;
  const LwDrawing *by_viseme[LW_N_VISEMES];
  LwBox canvas;
  GString *problem;
};

/* The names of the files that could not be used. */
typedef struct
{
  LwNameList unreadable;
  LwNameList oversized;
} Failures;

static void
free_drawing (gpointer data)
{
  LwDrawing *drawing = data;

  lw_picture_free (drawing->picture);
  cairo_surface_destroy (drawing->thumbnail);
  g_free (drawing);
}

G_GNUC_PRINTF (2, 3)
static void
add_problem (LwMouthSet *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_string_append_vprintf (g_string_append (self->problem, self->problem->len > 0 ? "\n" : ""),
                           format, args);
  va_end (args);
}

static LwPicture *
load_picture (const char *path, Failures *failures)
{
  g_autofree char *name = g_filename_display_basename (path);
  gboolean is_oversized;
  LwPicture *picture = lw_picture_load (path, &is_oversized);

  if (picture == NULL)
    lw_name_list_add (is_oversized ? &failures->oversized : &failures->unreadable, name);

  return picture;
}

static gboolean
load_drawing (LwMouthSet *self, const char *shape, const char *path, Failures *failures)
{
  LwDrawing drawing = { shape, load_picture (path, failures) };

  if (drawing.picture == NULL)
    return FALSE;

  self->canvas.width = MAX (self->canvas.width, drawing.picture->width);
  self->canvas.height = MAX (self->canvas.height, drawing.picture->height);
  g_hash_table_insert (self->drawings, (gpointer) shape, g_memdup2 (&drawing, sizeof drawing));
  return TRUE;
}

static void
load_pictures (LwMouthSet *self, const GList *shapes, GCancellable *cancellable)
{
  g_autoptr (GList) extras = lw_list_sorted_keys (self->files->extras);
  const char *head = self->head_path != NULL ? self->head_path : self->files->head;
  const GList *extra = extras;
  Failures failures = { 0 };
  LwBox canvas;

  for (; shapes != NULL && !g_cancellable_is_cancelled (cancellable); shapes = shapes->next)
    load_drawing (self, shapes->data, g_hash_table_lookup (self->files->shapes, shapes->data),
                  &failures);

  /* A stray picture of another size must not shrink all the mouths. */
  canvas = self->canvas;
  for (int n = 0; extra != NULL && n < MAX_EXTRAS && !g_cancellable_is_cancelled (cancellable);
       n++, extra = extra->next)
    if (load_drawing (self, extra->data, g_hash_table_lookup (self->files->extras, extra->data),
                      &failures))
      g_ptr_array_add (self->extras, extra->data);
  self->canvas = canvas;

  if (head != NULL)
    self->head = load_picture (head, &failures);

  if (failures.unreadable.count > 0)
    add_problem (self, _ ("Not readable as a picture: %s."),
                 lw_name_list_finish (&failures.unreadable));
  if (failures.oversized.count > 0)
    add_problem (self, _ ("Over the limit of %d pixels a side or 64 MiB: %s."), LW_MAX_PICTURE_SIDE,
                 lw_name_list_finish (&failures.oversized));
  if (extra != NULL)
    add_problem (self, _ ("Only the first %d extra drawings are shown."), MAX_EXTRAS);

  lw_name_list_clear (&failures.unreadable);
  lw_name_list_clear (&failures.oversized);
}

/* The usual shapes share one crop, so that their sizes can be compared. An extra may need more. */
static void
make_thumbnails (LwMouthSet *self, const GList *shapes)
{
  const LwPicture *rest = self->by_viseme[LW_VISEME_SIL]->picture;
  LwBox shared = { 0 };
  GHashTableIter iter;
  gpointer value;

  for (; shapes != NULL; shapes = shapes->next)
    if ((value = g_hash_table_lookup (self->drawings, shapes->data)) != NULL)
      lw_picture_add_difference (((LwDrawing *) value)->picture, rest, &shared);

  g_hash_table_iter_init (&iter, self->drawings);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      LwDrawing *drawing = value;
      LwBox crop = shared;

      if (g_ptr_array_find (self->extras, drawing->shape, NULL))
        lw_picture_add_difference (drawing->picture, rest, &crop);
      if (crop.width == 0 || !lw_picture_has_size_of (drawing->picture, rest))
        crop = (LwBox){ 0, 0, drawing->picture->width, drawing->picture->height };

      drawing->thumbnail = lw_picture_make_thumbnail (drawing->picture, crop);
    }
}

static double
measure_difference (LwViseme first, LwViseme second)
{
  LwPose a = lw_viseme_get_pose (first);
  LwPose b = lw_viseme_get_pose (second);
  double sum = 0;

  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    sum += (a.values[unit] - b.values[unit]) * (a.values[unit] - b.values[unit]);

  return sum;
}

/* The drawing that the vocabulary has for @viseme, or else the one that looks most like it. */
static const LwDrawing *
choose_drawing (const LwMouthSet *self, const GList *shapes, LwViseme viseme)
{
  const LwDrawing *best = g_hash_table_lookup (
    self->drawings, lw_vocabulary_get_shape (self->files->vocabulary, viseme, LW_MODEL_NATURAL));
  double least = G_MAXDOUBLE;

  if (best != NULL)
    return best;

  /* Pressed lips are far from a slack pose, but art with no rest is meant to rest on them. */
  if (viseme == LW_VISEME_SIL)
    return choose_drawing (self, shapes, LW_VISEME_PP);

  for (; shapes != NULL; shapes = shapes->next)
    {
      const LwDrawing *drawing = g_hash_table_lookup (self->drawings, shapes->data);
      double difference = measure_difference (
        viseme, lw_vocabulary_get_viseme (self->files->vocabulary, shapes->data, LW_MODEL_NATURAL));

      if (drawing != NULL && difference < least)
        {
          best = drawing;
          least = difference;
        }
    }

  return best;
}

static void
list_if_missing (const LwMouthSet *self, const char *shape, LwNameList *missing)
{
  if (shape != NULL && !g_hash_table_contains (self->drawings, shape))
    lw_name_list_add (missing, shape);
}

/* A whole set has a shape for each viseme, and for a drawn vocabulary all those of its rig. */
static void
note_missing (LwMouthSet *self)
{
  const LwRig *rig =
    lw_rig_get_preset (lw_vocabulary_get_id (self->files->vocabulary), LW_MODEL_NATURAL);
  g_auto (LwNameList) missing = { 0 };

  for (guint i = 0; rig != NULL && i < rig->targets->len; i++)
    list_if_missing (
      self, lw_vocabulary_spell (self->files->vocabulary, lw_rig_get_target (rig, i)->name),
      &missing);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    list_if_missing (
      self, lw_vocabulary_get_shape (self->files->vocabulary, viseme, LW_MODEL_NATURAL), &missing);

  /* No viseme leads to it, but Papagayo's cues do. */
  if (self->files->vocabulary == LW_VOCABULARY_PRESTON_BLAIR)
    list_if_missing (self, g_intern_static_string ("WQ"), &missing);

  if (missing.count > 0)
    add_problem (self, _ ("No drawing for %s; the nearest one stands in."),
                 lw_name_list_finish (&missing));
}

static char *
dup_stamp (const LwMouthSet *self)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  GString *stamps = g_string_new (NULL);

  lw_mouth_files_list (self->folder, paths);
  if (self->head_path != NULL)
    g_ptr_array_add (paths, g_strdup (self->head_path));

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *stamp = lw_path_dup_stamp (paths->pdata[i]);

      g_string_append_printf (stamps, "%s %s\n", (char *) paths->pdata[i],
                              stamp != NULL ? stamp : "");
    }

  return g_string_free (stamps, FALSE);
}

LwMouthSet *
lw_mouth_set_load (const char *folder, const char *head_path, GCancellable *cancellable)
{
  LwMouthSet *self = g_atomic_rc_box_new0 (LwMouthSet);
  g_autofree char *name = g_filename_display_basename (folder);
  g_autoptr (GList) shapes = NULL;

  self->folder = g_strdup (folder);
  self->head_path = g_strdup (head_path);
  self->stamp = dup_stamp (self);
  self->files = lw_mouth_files_find (folder);
  self->drawings = g_hash_table_new_full (NULL, NULL, NULL, free_drawing);
  self->extras = g_ptr_array_new ();
  self->problem = g_string_new (NULL);

  if (self->files == NULL)
    {
      add_problem (
        self, _ ("The folder “%s” is missing or unreadable, so the built-in mouths are shown."),
        name);
      return self;
    }

  shapes = lw_list_sorted_keys (self->files->shapes);
  load_pictures (self, shapes, cancellable);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    self->by_viseme[viseme] = choose_drawing (self, shapes, viseme);

  if (lw_mouth_set_is_empty (self))
    {
      add_problem (self,
                   _ ("The folder “%s” has no drawings to use, so the built-in mouths are shown."),
                   name);
      return self;
    }

  make_thumbnails (self, shapes);
  note_missing (self);
  return self;
}

LwMouthSet *
lw_mouth_set_ref (const LwMouthSet *self)
{
  return g_atomic_rc_box_acquire ((LwMouthSet *) self);
}

static void
clear_set (gpointer data)
{
  LwMouthSet *self = data;

  g_free (self->folder);
  g_free (self->head_path);
  g_free (self->stamp);
  g_clear_pointer (&self->files, lw_mouth_files_free);
  g_clear_pointer (&self->head, lw_picture_free);
  g_hash_table_unref (self->drawings);
  g_ptr_array_unref (self->extras);
  g_string_free (self->problem, TRUE);
}

void
lw_mouth_set_unref (LwMouthSet *self)
{
  g_atomic_rc_box_release_full (self, clear_set);
}

gboolean
lw_mouth_set_is_empty (const LwMouthSet *self)
{
  return self->by_viseme[LW_VISEME_SIL] == NULL;
}

gboolean
lw_mouth_set_is_stale (const LwMouthSet *self)
{
  g_autofree char *stamp = dup_stamp (self);

  return !g_str_equal (stamp, self->stamp);
}

const char *
lw_mouth_set_get_problem (const LwMouthSet *self)
{
  return self->problem->len > 0 ? self->problem->str : NULL;
}

const LwMouthFiles *
lw_mouth_set_get_files (const LwMouthSet *self)
{
  return self->files;
}

LwVocabulary
lw_mouth_set_get_vocabulary_for (const LwMouthSet *self, const LwVoice *voice)
{
  LwVocabulary drawn = self->files->vocabulary;

  /* Nothing is ever written in phones or vowels, so drawings of those are reached by visemes. */
  return lw_vocabulary_get_shape (drawn, LW_VISEME_SIL, LW_MODEL_NATURAL) == NULL
             && (voice == NULL || voice->vocabulary != drawn)
           ? LW_VOCABULARY_META
           : drawn;
}

const GPtrArray *
lw_mouth_set_get_extras (const LwMouthSet *self)
{
  return self->extras;
}

const LwPicture *
lw_mouth_set_get_head (const LwMouthSet *self)
{
  return self->head;
}

LwBox
lw_mouth_set_get_canvas (const LwMouthSet *self)
{
  return self->canvas;
}

static const LwDrawing *
find_for_viseme (const LwMouthSet *self, const char *shape, LwViseme viseme)
{
  LwVocabulary vocabulary = self->files->vocabulary;
  const char *spelled = lw_vocabulary_spell (vocabulary, shape);
  const LwDrawing *named = g_hash_table_lookup (self->drawings, spelled);

  if (viseme == LW_VISEME_UNKNOWN)
    return named;

  /* Rhubarb's E is not Preston Blair's, so a name counts only where it means the same. */
  for (LwModel model = 0; named != NULL && model < LW_N_MODELS; model++)
    if (lw_vocabulary_get_viseme (vocabulary, shape, model) == viseme)
      return named;

  return self->by_viseme[viseme];
}

const LwDrawing *
lw_mouth_set_find (const LwMouthSet *self,
                   const LwShapeMap *map,
                   const LwVoice *voice,
                   const char *shape)
{
  LwVocabulary vocabulary = self->files->vocabulary;
  const char *of_phone;

  if (lw_shape_is_own_drawing (shape, voice, self->files))
    return g_hash_table_lookup (self->drawings, lw_mouth_files_find_extra (self->files, shape));

  of_phone = lw_shape_map_get_phone_drawing (map, voice, shape, vocabulary);
  return of_phone != NULL ? find_for_viseme (
           self, of_phone, lw_vocabulary_get_viseme (vocabulary, of_phone, map->model))
                          : find_for_viseme (self, shape, lw_shape_map_get (map, voice, shape));
}

const LwDrawing *
lw_mouth_set_get_rest (const LwMouthSet *self)
{
  return self->by_viseme[LW_VISEME_SIL];
}
