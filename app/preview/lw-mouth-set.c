#include "preview/lw-mouth-set.h"

#include "files/lw-mouth-files.h"
#include "io/lw-input.h"
#include "model/lw-i18n.h"
#include "model/lw-rig.h"
#include "model/lw-sort.h"
#include "preview/lw-mouth-size.h"

#define DENSITY 2
#define MAX_FILE_SIDE 8192
#define MAX_FILE_BYTES ((goffset) 64 << 20)
#define MAX_PICTURE_SIDE 768

struct _LwMouthSet
{
  LwVocabulary vocabulary;
  GHashTable *drawings; /* from an interned shape to its LwDrawing */
  const LwDrawing *by_viseme[LW_N_VISEMES];
  GString *problem;
};

cairo_surface_t *
lw_mouth_thumbnail_new (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (
    CAIRO_FORMAT_ARGB32, DENSITY * LW_MOUTH_WIDTH, DENSITY * LW_MOUTH_HEIGHT);

  cairo_surface_set_device_scale (surface, DENSITY, DENSITY);
  return surface;
}

static cairo_surface_t *
make_thumbnail (GdkPixbuf *pixbuf)
{
  double width = gdk_pixbuf_get_width (pixbuf);
  double height = gdk_pixbuf_get_height (pixbuf);
  double scale = MIN (LW_MOUTH_WIDTH / width, LW_MOUTH_HEIGHT / height);
  cairo_surface_t *surface = lw_mouth_thumbnail_new ();
  cairo_t *cr = cairo_create (surface);

  gdk_cairo_set_source_rgba (cr, &LW_DRAWING_PAPER);
  cairo_paint (cr);
  cairo_translate (cr, LW_MOUTH_WIDTH / 2.0, LW_MOUTH_HEIGHT / 2.0);
  cairo_scale (cr, scale, scale);
  gdk_cairo_set_source_pixbuf (cr, pixbuf, -width / 2, -height / 2);
  cairo_paint (cr);
  cairo_destroy (cr);

  return surface;
}

static void
free_drawing (gpointer data)
{
  LwDrawing *drawing = data;

  g_object_unref (drawing->picture);
  cairo_surface_destroy (drawing->thumbnail);
  g_free (drawing);
}

/* Returns %NULL after adding the file to one of the lists. */
static GdkPixbuf *
decode (const char *path, LwNameList *unreadable, LwNameList *oversized)
{
  g_autofree char *name = g_filename_display_basename (path);
  GdkPixbuf *pixbuf = NULL;
  goffset size = 0;
  int width = 0;
  int height = 0;

  if (lw_input_check_path (path, &size, NULL) && size <= MAX_FILE_BYTES)
    gdk_pixbuf_get_file_info (path, &width, &height);

  if (size > MAX_FILE_BYTES || MAX (width, height) > MAX_FILE_SIDE)
    {
      lw_name_list_add (oversized, name);
      return NULL;
    }

  if (width > 0 && height > 0)
    pixbuf = gdk_pixbuf_new_from_file_at_size (path, MIN (width, MAX_PICTURE_SIDE),
                                               MIN (height, MAX_PICTURE_SIDE), NULL);
  if (pixbuf == NULL)
    lw_name_list_add (unreadable, name);

  return pixbuf;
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

/* @shapes are the keys of @paths. */
static void
load_drawings (LwMouthSet *self, const GList *shapes, GHashTable *paths, GCancellable *cancellable)
{
  g_auto (LwNameList) unreadable = { 0 };
  g_auto (LwNameList) oversized = { 0 };

  for (; shapes != NULL && !g_cancellable_is_cancelled (cancellable); shapes = shapes->next)
    {
      g_autoptr (GdkPixbuf) pixbuf =
        decode (g_hash_table_lookup (paths, shapes->data), &unreadable, &oversized);
      LwDrawing *drawing;

      if (pixbuf == NULL)
        continue;

      drawing = g_new (LwDrawing, 1);
      *drawing = (LwDrawing){ gdk_texture_new_for_pixbuf (pixbuf), make_thumbnail (pixbuf) };
      g_hash_table_insert (self->drawings, shapes->data, drawing);
    }

  if (unreadable.count > 0)
    add_problem (self, _ ("Not readable as a picture: %s."), lw_name_list_finish (&unreadable));
  if (oversized.count > 0)
    add_problem (self, _ ("Over the limit of %d pixels a side or 64 MiB: %s."), MAX_FILE_SIDE,
                 lw_name_list_finish (&oversized));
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
    self->drawings, lw_vocabulary_get_shape (self->vocabulary, viseme, LW_MODEL_NATURAL));
  double least = G_MAXDOUBLE;

  if (best != NULL)
    return best;

  for (; shapes != NULL; shapes = shapes->next)
    {
      const LwDrawing *drawing = g_hash_table_lookup (self->drawings, shapes->data);
      double difference = measure_difference (
        viseme, lw_vocabulary_get_viseme (self->vocabulary, shapes->data, LW_MODEL_NATURAL));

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
  const LwRig *rig = lw_rig_get_preset (lw_vocabulary_get_id (self->vocabulary), LW_MODEL_NATURAL);
  g_auto (LwNameList) missing = { 0 };

  for (guint i = 0; rig != NULL && i < rig->targets->len; i++)
    list_if_missing (self, lw_vocabulary_spell (self->vocabulary, lw_rig_get_target (rig, i)->name),
                     &missing);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    list_if_missing (self, lw_vocabulary_get_shape (self->vocabulary, viseme, LW_MODEL_NATURAL),
                     &missing);

  /* No viseme leads to it, but Papagayo's cues do. */
  if (self->vocabulary == LW_VOCABULARY_PRESTON_BLAIR)
    list_if_missing (self, g_intern_static_string ("WQ"), &missing);

  if (missing.count > 0)
    add_problem (self, _ ("No drawing for %s; the nearest one stands in."),
                 lw_name_list_finish (&missing));
}

LwMouthSet *
lw_mouth_set_load (const char *folder, GCancellable *cancellable)
{
  LwMouthSet *self = g_new0 (LwMouthSet, 1);
  g_autofree char *name = g_filename_display_basename (folder);
  g_autoptr (GHashTable) paths = lw_mouth_files_find (folder, &self->vocabulary, NULL);
  g_autoptr (GList) shapes = paths != NULL ? lw_list_sorted_keys (paths) : NULL;

  self->drawings = g_hash_table_new_full (NULL, NULL, NULL, free_drawing);
  self->problem = g_string_new (NULL);
  load_drawings (self, shapes, paths, cancellable);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    self->by_viseme[viseme] = choose_drawing (self, shapes, viseme);

  if (paths == NULL)
    add_problem (self,
                 _ ("The folder “%s” is missing or unreadable, so the built-in mouths are shown."),
                 name);
  else if (g_hash_table_size (self->drawings) == 0)
    add_problem (
      self, _ ("The folder “%s” has no drawings to use, so the built-in mouths are shown."), name);
  else
    note_missing (self);

  return self;
}

void
lw_mouth_set_free (LwMouthSet *self)
{
  g_hash_table_unref (self->drawings);
  g_string_free (self->problem, TRUE);
  g_free (self);
}

LwVocabulary
lw_mouth_set_get_vocabulary (const LwMouthSet *self)
{
  return self->vocabulary;
}

const LwDrawing *
lw_mouth_set_find (const LwMouthSet *self, const char *shape, LwViseme viseme)
{
  const LwDrawing *named =
    shape != NULL
      ? g_hash_table_lookup (self->drawings, lw_vocabulary_spell (self->vocabulary, shape))
      : NULL;

  if (viseme == LW_VISEME_UNKNOWN)
    return named;

  /* Rhubarb's E is not Preston Blair's, so a name counts only where it means the same. */
  for (LwModel model = 0; named != NULL && model < LW_N_MODELS; model++)
    if (lw_vocabulary_get_viseme (self->vocabulary, shape, model) == viseme)
      return named;

  return self->by_viseme[viseme];
}

const char *
lw_mouth_set_get_problem (const LwMouthSet *self)
{
  return self->problem->len > 0 ? self->problem->str : NULL;
}
