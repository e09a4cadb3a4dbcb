#include "formats/pictures/lw-picture-writer.h"

#include <errno.h>
#include <math.h>
#include <pango/pango.h>

#include "model/lw-error.h"
#include "render/lw-picture.h"

#define MIN_SIDE 2
#define MAX_FRAMES 250000
#define MAX_KEPT_BYTES ((gsize) 192 << 20)

static gboolean
parse_side (char *text, int *side)
{
  guint64 number;

  if (!g_ascii_string_to_unsigned (g_strstrip (text), 10, MIN_SIDE, LW_MAX_PICTURE_SIDE, &number,
                                   NULL))
    return FALSE;

  *side = (int) number;
  return TRUE;
}

static gboolean
parse_size (const char *text, LwSceneStyle *style, GError **error)
{
  g_auto (GStrv) sides = g_regex_split_simple ("[xX×]", text, 0, 0);

  return (g_strv_length (sides) == 2 && parse_side (sides[0], &style->width)
          && parse_side (sides[1], &style->height))
         || lw_fail (error, LW_ERROR_USAGE,
                     _ ("“%s” is not a value for size; it takes WIDTHxHEIGHT, each from %d to %d"),
                     text, MIN_SIDE, LW_MAX_PICTURE_SIDE);
}

static gboolean
parse_background (const char *text, LwSceneStyle *style, GError **error)
{
  g_autofree char *name = g_strstrip (g_ascii_strdown (text, -1));
  g_autofree char *hex = g_strconcat ("#", name, NULL);
  PangoColor color;

  style->is_opaque = !g_str_equal (name, "transparent") && !g_str_equal (name, "none");
  if (!style->is_opaque)
    return TRUE;

  if (!pango_color_parse (&color, name) && !pango_color_parse (&color, hex))
    return lw_fail (
      error, LW_ERROR_USAGE,
      _ ("“%s” is not a value for background; it takes transparent, #RRGGBB or a colour’s name"),
      text);

  style->background[0] = color.red / 65535.0;
  style->background[1] = color.green / 65535.0;
  style->background[2] = color.blue / 65535.0;
  return TRUE;
}

static gboolean
read_style (const LwWriting *self,
            const LwPictureTraits *traits,
            LwSceneStyle *style,
            GError **error)
{
  const char *size = lw_settings_get (self->settings, "size");
  const char *background = lw_settings_get (self->settings, "background");

  *style = (LwSceneStyle){ traits->width,
                           traits->height,
                           traits->starts_opaque,
                           { LW_PAPER_RGB },
                           lw_settings_get_boolean (self->settings, LW_SOLO),
                           lw_settings_get_boolean (self->settings, "words"),
                           lw_settings_get_boolean (self->settings, "frame-numbers") };

  if ((size != NULL && !parse_size (size, style, error))
      || (background != NULL && !parse_background (background, style, error)))
    return FALSE;
  if (traits->is_always_opaque && !style->is_opaque)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("MP4 cannot be transparent; WebM, ProRes and PNG can"));

  if (traits->needs_even_sides && (style->width % 2 != 0 || style->height % 2 != 0))
    {
      style->width += style->width % 2;
      style->height += style->height % 2;
      lw_notes_add_for (self->notes, "size", _ ("MP4 needs even sides, so the size is %dx%d"),
                        style->width, style->height);
    }

  return TRUE;
}

static gboolean
check_frames (const LwScene *scene, const LwPictureTraits *traits, GError **error)
{
  double fps = lw_rate_get_fps (scene->cues->rate);

  if (fps > traits->max_fps)
    return lw_fail (error, LW_ERROR_USAGE, _ ("this format takes a rate from 1 to %d fps, not %g"),
                    traits->max_fps, fps);

  return scene->n_frames <= MAX_FRAMES
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ (
             "the render would pass the limit of %d frames; lower its frame rate, or export a part"),
           MAX_FRAMES);
}

/* A rate that nobody asked for yields to the kind of file: 60 fps make a GIF of 30. */
static LwDocument *
dup_slow_enough (const LwWriting *self, int max_fps)
{
  const LwDocument *source = self->source;
  double fps = lw_rate_get_fps (lw_timing_get_drawing_rate (source, source->recipe));
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  LwDocument *document;

  if (fps <= max_fps || lw_settings_is_set (source->recipe, "out-fps"))
    return lw_document_ref (source);

  fps /= ceil (fps / max_fps);
  lw_notes_add_for (self->notes, "out-fps",
                    _ ("this kind of file takes at most %d fps, so it has %g"), max_fps, fps);
  document = lw_document_copy (source);
  lw_settings_set (document->recipe, "out-fps", g_ascii_dtostr (text, sizeof text, fps), NULL);
  return document;
}

LwScene *
lw_writing_new_scene (const LwWriting *self, const LwPictureTraits *traits, GError **error)
{
  g_autoptr (LwDocument) document = dup_slow_enough (self, traits->max_fps);
  g_autoptr (LwScene) scene = NULL;
  LwSceneStyle style;

  if (read_style (self, traits, &style, error))
    scene = lw_scene_new (document, &style, self->notes, self->cancellable, error);
  if (scene == NULL || !check_frames (scene, traits, error) || !lw_scene_check (scene, error))
    return NULL;

  self->summary->duration = lw_rate_get_time (scene->cues->rate, scene->n_frames);
  return g_steal_pointer (&scene);
}

static GBytes *
make_pixels (LwScene *scene, LwPixelsFunc convert, GError **error)
{
  cairo_surface_t *image = lw_scene_paint (scene, error);
  GBytes *pixels = image != NULL ? convert (image) : NULL;

  if (image != NULL && pixels == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror (ENOMEM));

  return pixels;
}

gboolean
lw_writing_run_pass (const LwWriting *self,
                     LwScene *scene,
                     const LwPicturePass *pass,
                     GError **error)
{
  g_autoptr (GHashTable) kept =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  gsize room = lw_scene_repeats (scene) ? MAX_KEPT_BYTES : 0;
  double share = (pass->progress.end - pass->progress.start) / scene->n_frames;

  for (gint64 frame = 0; frame < scene->n_frames; frame++)
    {
      g_autofree char *key = lw_scene_seek (scene, frame);
      GBytes *pixels = g_hash_table_lookup (kept, key);
      gboolean is_new = pixels == NULL;

      if (g_cancellable_set_error_if_cancelled (self->cancellable, error)
          || (is_new && (pixels = make_pixels (scene, pass->convert, error)) == NULL))
        return FALSE;

      if (is_new && g_hash_table_size (kept) * g_bytes_get_size (pixels) > room)
        g_hash_table_remove_all (kept);
      if (is_new)
        g_hash_table_insert (kept, g_steal_pointer (&key), pixels);

      if ((is_new || !pass->skips_repeats) && !pass->take (pass->data, frame, pixels, error))
        return FALSE;
      if (self->progress.report != NULL)
        self->progress.report (pass->progress.start + share * (frame + 1), self->progress.data);
    }

  return TRUE;
}
