/* The stage as a video with its sound, or as a GIF, through ffmpeg. */

#include "formats/pictures/lw-encoder.h"
#include "formats/pictures/lw-picture-writer.h"
#include "formats/pictures/lw-render-mark.h"
#include "formats/pictures/lw-soundtrack.h"
#include "model/lw-error.h"

#define COPY_BYTES ((gsize) 1 << 20)

/* The part of a GIF's progress that goes into finding its colours. */
#define PALETTE_SHARE 0.4

/* Without the tags, players guess another matrix and the colours shift. */
#define BT709 "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"

typedef struct
{
  const char *suffix;
  LwPictureTraits traits;
  const char *pixel_format;
  LwPixelsFunc convert;
  const char *picture_encoder;
  const char *sound_encoder; /* %NULL for a GIF, whose side input is its palette */
  const char *options;
} Kind;

static const Kind kinds[] = {
  { ".mp4",
    { 1280, 720, 120, .starts_opaque = TRUE, .is_always_opaque = TRUE, .needs_even_sides = TRUE },
    "yuv420p",
    lw_pixels_to_yuv420p,
    "libx264",
    "aac",
    "-vf " BT709 " -preset veryfast -crf 18 -movflags +faststart -f mp4" },
  { ".webm",
    { 1280, 720, 120 },
    "yuva420p",
    lw_pixels_to_yuva420p,
    "libvpx-vp9",
    "libopus",
    "-vf " BT709 " -crf 24 -b:v 0 -cpu-used 5 -row-mt 1 -f webm" },
  { ".mov",
    { 1280, 720, 120 },
    "rgba",
    lw_pixels_to_rgba,
    "prores_ks",
    "pcm_s16le",
    "-vf scale=out_color_matrix=bt709," BT709
    " -profile:v 4444 -pix_fmt yuva444p10le -qscale:v 4 -movflags +faststart -f mov" },

  /* Players take a frame of less than two hundredths of a second for a tenth. */
  { ".gif",
    { 640, 360, 50, .starts_opaque = TRUE },
    "rgba",
    lw_pixels_to_rgba,
    "gif",
    NULL,
    "-filter_complex paletteuse=dither=none:diff_mode=rectangle -f gif" },
};

/* Returns %NULL if @text ends in the suffix of none. */
static const Kind *
find_kind (const char *text)
{
  g_autofree char *lower = g_ascii_strdown (text, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_has_suffix (lower, kinds[i].suffix))
      return &kinds[i];

  return NULL;
}

static const char *
choose_suffix (const LwSettings *settings)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (lw_settings_equals (settings, "kind", kinds[i].suffix + 1))
      return kinds[i].suffix;

  return kinds[0].suffix;
}

/* A file must be what its name says. */
static const Kind *
choose_kind (const LwWriting *writing)
{
  const Kind *named = writing->path != NULL ? find_kind (writing->path) : NULL;
  const Kind *chosen = find_kind (choose_suffix (writing->settings));

  if (named != NULL && named != chosen && lw_settings_is_set (writing->settings, "kind"))
    lw_notes_add_for (writing->notes, "kind", _ ("the name ends in %s, so that kind is written"),
                      named->suffix);

  return named != NULL ? named : chosen;
}

static const char *
find_missing_encoder (const Kind *kind, const char *list)
{
  if (!lw_encoder_list_has (list, kind->picture_encoder))
    return kind->picture_encoder;

  return kind->sound_encoder == NULL || lw_encoder_list_has (list, kind->sound_encoder)
           ? NULL
           : kind->sound_encoder;
}

static gboolean
check_encoders (const Kind *kind, GCancellable *cancellable, GError **error)
{
  g_autofree char *list = lw_encoder_dup_list (cancellable);
  g_autoptr (GString) working = g_string_new (NULL);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (list == NULL)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("a video needs ffmpeg; install it, or export png-sequence, which does not"));
  if (find_missing_encoder (kind, list) == NULL)
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (find_missing_encoder (&kinds[i], list) == NULL)
      g_string_append_printf (working, "%s, ", kinds[i].suffix);

  return lw_fail (error, LW_ERROR_UNSUPPORTED,
                  _ ("%s needs the encoder %s, which this ffmpeg lacks; these still work: %s"),
                  kind->suffix, find_missing_encoder (kind, list),
                  g_string_append (working, "png-sequence")->str);
}

static gboolean
feed (gpointer encoder, gint64 frame, GBytes *pixels, GError **error)
{
  return lw_encoder_feed (encoder, pixels, error);
}

typedef struct
{
  const LwWriting *writing;
  const Kind *kind;
  LwScene *scene;
} Job;

/* Beside the output there is room for it, which the system's temporary folder may not have. */
static char *
dup_scratch_folder (const char *path)
{
  gboolean is_stream =
    g_str_equal (path, "-")
    || (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR));

  return is_stream ? g_strdup (g_get_tmp_dir ()) : g_path_get_dirname (path);
}

/* Runs ffmpeg with @options after those for the frames. */
static GBytes *
encode (
  const Job *self, const char *options, GBytes *side_input, LwPicturePass pass, GError **error)
{
  const LwScene *scene = self->scene;
  g_autofree char *folder = dup_scratch_folder (self->writing->path);
  g_autofree char *all =
    g_strdup_printf ("-f rawvideo -pix_fmt %s -s %dx%d -framerate %d/%d -i pipe:0 %s"
                     " -fflags +bitexact -flags +bitexact",
                     self->kind->pixel_format, scene->style.width, scene->style.height,
                     scene->cues->rate.numerator, scene->cues->rate.denominator, options);
  g_autoptr (LwEncoder) encoder =
    lw_encoder_new (all, side_input, folder, self->writing->cancellable, error);

  pass.convert = self->kind->convert;
  pass.take = feed;
  pass.data = encoder;

  return encoder != NULL && lw_writing_run_pass (self->writing, self->scene, &pass, error)
           ? lw_encoder_finish (encoder, error)
           : NULL;
}

/* In one pass, ffmpeg would hold every frame until it had the palette. */
static GBytes *
encode_gif (const Job *self, GError **error)
{
  g_autoptr (GBytes) palette =
    encode (self, "-vf palettegen -pix_fmt bgra -f rawvideo", NULL,
            (LwPicturePass){ .progress = { 0, PALETTE_SHARE }, .skips_repeats = TRUE }, error);
  g_autofree char *options = g_strconcat (
    "-f rawvideo -pix_fmt bgra -s 16x16 -i " LW_ENCODER_SIDE_INPUT " ", self->kind->options, NULL);

  return palette != NULL ? encode (self, options, palette,
                                   (LwPicturePass){ .progress = { PALETTE_SHARE, 1 } }, error)
                         : NULL;
}

static GBytes *
encode_video (const Job *self, GError **error)
{
  const LwScene *scene = self->scene;
  g_auto (LwSoundtrack) sound = { 0 };
  g_autoptr (GString) options = g_string_new (NULL);

  if (scene->sound != NULL)
    {
      sound = lw_soundtrack_cut (scene->sound, MAX (scene->cues->origin, 0),
                                 lw_rate_get_time (scene->cues->rate, scene->n_frames),
                                 self->writing->cancellable);
      g_string_printf (options, "-f s16le -ar %d -ac %d -i %s -ar 48000 -c:a %s ", sound.rate,
                       sound.n_channels, LW_ENCODER_SIDE_INPUT, self->kind->sound_encoder);
    }
  else
    lw_notes_add (self->writing->notes, _ ("there is no sound, so the video is silent"));
  g_string_append_printf (options, "-metadata:s:v handler_name=%s -c:v %s %s", LW_RENDER_MARK,
                          self->kind->picture_encoder, self->kind->options);

  return encode (self, options->str, sound.samples, (LwPicturePass){ .progress = { 0, 1 } }, error);
}

static void
copy_out (const LwWriting *writing, GBytes *file)
{
  gsize size;
  const char *data = g_bytes_get_data (file, &size);

  for (gsize done = 0; done < size && lw_output_flush (writing->output); done += COPY_BYTES)
    g_string_append_len (writing->out, data + done, (gssize) MIN (COPY_BYTES, size - done));
}

static gboolean
write_video (LwWriting *writing, GError **error)
{
  const Kind *kind = choose_kind (writing);
  g_autoptr (LwScene) scene = lw_writing_new_scene (writing, &kind->traits, error);
  const Job job = { writing, kind, scene };
  g_autoptr (GBytes) file = NULL;
  g_autoptr (GError) failure = NULL;

  if (scene == NULL)
    return FALSE;
  if (writing->path == NULL)
    return check_encoders (kind, writing->cancellable, error);
  if (!lw_scene_load (scene, &writing->assets, writing->notes, writing->cancellable, error))
    return FALSE;

  /* Starting ffmpeg takes as long as a short line does, so it is asked only after a failure. */
  file = kind->sound_encoder != NULL ? encode_video (&job, &failure) : encode_gif (&job, &failure);
  if (file != NULL)
    copy_out (writing, file);
  else if (check_encoders (kind, writing->cancellable, error))
    g_propagate_error (error, g_steal_pointer (&failure));

  return file != NULL;
}

static const LwChoice kind_choices[] = {
  { "mp4", N_ ("MP4") },
  { "webm", N_ ("WebM with alpha") },
  { "mov", N_ ("ProRes with alpha") },
  { "gif", N_ ("GIF") },
  { 0 },
};

static const LwOption write_options[] = {
  { "kind", N_ ("Kind"), N_ ("MP4, unless the file’s name ends in the suffix of another"),
    LW_OPTION_CHOICE, .choices = kind_choices },
  LW_OPTIONS_OF_PICTURES,
  { 0 },
};

const LwFormat lw_format_video = {
  .id = "video",
  .label = N_ ("Video or GIF"),
  .suffixes = { ".mp4", ".webm", ".mov", ".gif" },
  .group = LW_FORMAT_PICTURES,
  .write = write_video,
  .write_options = write_options,
  .choose_suffix = choose_suffix,
  .needs = LW_NEEDS_OF_PICTURES,
  .usage = N_ ("MP4 and GIF are for showing. Give a compositor ProRes or WebM, which have alpha."),
};
