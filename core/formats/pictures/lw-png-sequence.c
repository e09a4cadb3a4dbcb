/* A folder of PNG files, numbered from 1 as the rows of switch data are. */

#include "formats/pictures/lw-picture-writer.h"
#include "io/lw-output-folder.h"
#include "model/lw-error.h"

#define MIN_DIGITS 4

typedef struct
{
  LwOutputFolder *folder;
  int n_digits;
} Sequence;

static int
count_digits (gint64 number)
{
  return number < 10 ? 1 : 1 + count_digits (number / 10);
}

static char *
dup_name (const Sequence *self, gint64 frame)
{
  return g_strdup_printf ("frame_%0*" G_GINT64_FORMAT ".png", self->n_digits, frame + 1);
}

static gboolean
add_frame (gpointer data, gint64 frame, GBytes *pixels, GError **error)
{
  Sequence *self = data;
  g_autofree char *name = dup_name (self, frame);

  return lw_output_folder_add (self->folder, name, pixels, error);
}

/* A file that is in the way is better found before the wait. */
static gboolean
check_names (const Sequence *self, gint64 n_frames, GError **error)
{
  for (gint64 frame = 0; frame < n_frames; frame++)
    {
      g_autofree char *name = dup_name (self, frame);

      if (!lw_output_folder_check_name (self->folder, name, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
write_sequence (LwWriting *writing, GError **error)
{
  static const LwPictureTraits traits = { 1280, 720, .max_fps = 120 };
  g_autoptr (LwScene) scene = lw_writing_new_scene (writing, &traits, error);
  g_autoptr (LwOutputFolder) folder = NULL;
  Sequence self;

  if (scene == NULL)
    return FALSE;

  lw_notes_add_for (
    writing->notes, "out-fps",
    _ ("the frames are at %g fps, which the file cannot say; use it in a scene at that rate"),
    lw_rate_get_fps (scene->cues->rate));
  if (writing->path == NULL)
    return TRUE;
  if (g_str_equal (writing->path, "-"))
    return lw_fail (error, LW_ERROR_USAGE, _ ("standard output cannot take a folder of pictures"));

  folder = lw_output_folder_open (writing->path, error);
  self = (Sequence){ folder, MAX (MIN_DIGITS, count_digits (scene->n_frames)) };

  return folder != NULL && check_names (&self, scene->n_frames, error)
         && lw_scene_load (scene, &writing->assets, writing->notes, writing->cancellable, error)
         && lw_writing_run_pass (
           writing, scene, &(LwPicturePass){ lw_pixels_to_png, add_frame, &self, { 0, 1 } }, error)
         && lw_output_folder_commit (folder, error);
}

static const LwOption write_options[] = {
  LW_OPTIONS_OF_PICTURES,
  { 0 },
};

const LwFormat lw_format_png_sequence = {
  .id = "png-sequence",
  .label = N_ ("PNG sequence"),
  .suffixes = { "" },
  .group = LW_FORMAT_PICTURES,
  .write = write_sequence,
  .write_options = write_options,
  .writes_folder = TRUE,
  .needs = LW_NEEDS_OF_PICTURES,
  .usage = N_ ("Import the folder’s first picture as an image sequence, with straight alpha."),
};
