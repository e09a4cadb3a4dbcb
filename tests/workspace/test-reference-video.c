/* The reference video: the frame at each time, which video it is, and what a drop does. */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

#include "audio/lw-decode.h"
#include "episode/lw-episode-file.h"
#include "jobs/lw-export.h"
#include "lw-desk.h"
#include "lw-ramp.h"
#include "workspace/lw-reference-video.h"

#define FPS 30
#define N_FRAMES 45
#define BEEP_FRAME 30

/* The upper half of each frame spells its number in eight stripes, lowest bit first. */
#define PICTURES                                                                                   \
  "-f lavfi -i \"color=s=128x64:r=30:d=1.5,format=gray,"                                           \
  "geq='255*lt(Y,H/2)*mod(floor(N/pow(2,floor(X*8/W))),2)',format=yuv420p\" "
#define BEEP "-f lavfi -i \"aevalsrc='gte(t,1)*sin(6000*t)/2':s=48000:d=1.5\" "
#define MPEG4 "-c:v mpeg4 -q:v 2 -bf 2 -g 100 "
#define FILM PICTURES BEEP MPEG4

#define CAPTURE                                                                                    \
  "Timecode,BlendShapeCount,JawOpen,MouthClose\n10:00:00:00.000,2,0,0\n10:00:00:30.000,2,1,0\n"    \
  "10:00:01:00.000,2,0,0\n"

/* @options are as in a shell, in the folder of the file that is made. */
static const char *
run_ffmpeg (LwDesk *desk, const char *name, const char *options)
{
  const char *path = lw_desk_get_path (desk, name);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *quoted_folder = g_shell_quote (folder);
  g_autofree char *quoted_path = g_shell_quote (path);
  g_autofree char *command = g_strdup_printf ("cd %s && ffmpeg -nostdin -v error -y %s %s",
                                              quoted_folder, options, quoted_path);

  LW_RUN ("sh", "-c", command);
  return path;
}

static int
read_number (LwReferenceVideo *video, double time)
{
  int frame = lw_reference_video_find_frame (video, time);
  g_autoptr (GBytes) jpeg = NULL;
  g_autoptr (GdkPixbufLoader) loader = NULL;
  GdkPixbuf *picture;
  const guint8 *row;
  int number = 0;

  if (frame < 0)
    return -1;

  jpeg = lw_video_proxy_read_frame (lw_reference_video_get_proxy (video), frame);
  loader = gdk_pixbuf_loader_new_with_type ("jpeg", NULL);
  g_assert_true (gdk_pixbuf_loader_write_bytes (loader, jpeg, NULL));
  g_assert_true (gdk_pixbuf_loader_close (loader, NULL));
  picture = gdk_pixbuf_loader_get_pixbuf (loader);
  row = gdk_pixbuf_read_pixels (picture)
        + (gsize) gdk_pixbuf_get_height (picture) / 4 * gdk_pixbuf_get_rowstride (picture);
  for (int bit = 0; bit < 8; bit++)
    number |= (row[(gsize) (2 * bit + 1) * gdk_pixbuf_get_width (picture) / 16 * 3] > 127) << bit;

  return number;
}

static LwReferenceVideo *
load (const LwDocument *document)
{
  LwReferenceVideo *video = lw_reference_video_new ();

  lw_reference_video_follow (video, document);
  LW_WAIT_UNTIL (!lw_reference_video_is_loading (video));

  return video;
}

static LwReferenceVideo *
load_path (const char *path, gboolean is_linked)
{
  g_autoptr (LwDocument) document = lw_document_new ();

  *(is_linked ? &document->video_path : &document->sound_path) = g_strdup (path);
  return load (document);
}

static int
read_clip (LwClip *clip, double time)
{
  g_autoptr (LwReferenceVideo) video = load (lw_clip_get_document (clip));

  return read_number (video, time);
}

/* Frames */

typedef struct
{
  const char *name;
  const char *options;
  const char *remux; /* the options of a second run, which reads first.mov; nullable */
  double aspect;
  int first;        /* the number of the first frame that shows */
  gboolean is_thin; /* of every five frames, only the first two are there */
  gboolean is_turned;
} Film;

static const Film films[] = {
  { "odd -y [a]|'b' %d.mp4", FILM, NULL, 2 },
  { "milliseconds.mkv", FILM "-c:a flac", NULL, 2 },
  { "edit-list.mov", FILM, "-ss 0.5 -i first.mov -c copy", 2, 15 },
  { "late-clock.mkv", FILM "-c:a flac -output_ts_offset 7", NULL, 2 },
  { "late-picture.mov", FILM "-vf trim=start_frame=9 -fps_mode passthrough", NULL, 2, 9 },
  { "late-picture.ts", FILM "-vf trim=start_frame=9 -fps_mode passthrough", NULL, 2, 9 },
  { "late-sound.ts", FILM "-af atrim=start=0.4", NULL, 2 },
  { "uneven.mp4", FILM "-vf \"select='lt(mod(n,5),2)'\" -fps_mode passthrough", NULL, 2, 0, TRUE },
  { "wide-pixels.mp4", FILM "-vf setsar=2", NULL, 4 },
  { "phone.mov", FILM "-vf scale=64:128,setsar=1,transpose=cclock", NULL, 0.5, 0, FALSE, TRUE },
};

/* Gives the first track the matrix of a phone that was held upright. */
static void
turn (const char *path)
{
  static const guint8 matrix[20] = { [5] = 1, [12] = 0xff, [13] = 0xff };
  g_autofree char *bytes = NULL;
  gsize size, at = 0;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  while (memcmp (bytes + at, "tkhd", 4) != 0)
    at++;
  memcpy (bytes + at + 44, matrix, sizeof matrix);
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
}

static double
find_beep (const char *path)
{
  g_autoptr (LwSound) sound = lw_sound_load (path, NULL, NULL);
  gsize at = 0;

  while (ABS (sound->samples[at]) < sound->loudest / 2)
    at++;

  return (double) at / sound->rate;
}

/* Times count from the beep as it is decoded, so picture and sound must agree. */
static void
test_frames (LwDesk *desk, gconstpointer data)
{
  const Film *film = data;
  const char *path = run_ffmpeg (desk, film->remux ? "first.mov" : film->name, film->options);
  g_autoptr (LwReferenceVideo) video = NULL;
  double beep;

  if (film->remux != NULL)
    path = run_ffmpeg (desk, film->name, film->remux);
  if (film->is_turned)
    turn (path);

  beep = find_beep (path);
  video = load_path (path, FALSE);
  g_assert_cmpstr (lw_reference_video_get_problem (video), ==, NULL);
  g_assert_cmpfloat (lw_video_proxy_get_aspect (lw_reference_video_get_proxy (video)), ==,
                     film->aspect);

  for (int i = 0; i < N_FRAMES; i++)
    {
      double start = beep + (double) (i - BEEP_FRAME) / FPS;
      int expected = film->is_thin ? i - MAX (i % 5 - 1, 0) : MAX (i, film->first);

      g_assert_cmpint (read_number (video, start + 0.002), ==, expected);
      g_assert_cmpint (read_number (video, start + 1.0 / FPS - 0.004), ==, expected);
    }
}

static void
test_frame_starts (LwDesk *desk, gconstpointer data)
{
  g_autoptr (LwReferenceVideo) video = load_path (run_ffmpeg (desk, "a.mkv", PICTURES MPEG4), TRUE);

  for (int i = 0; i < N_FRAMES; i++)
    g_assert_cmpint (read_number (video, (double) i / FPS), ==, i);
  g_assert_cmpint (read_number (video, 100), ==, N_FRAMES - 1);
}

/* Problems */

static void
assert_problem (const char *path, gboolean is_linked, const char *pattern)
{
  g_autoptr (LwReferenceVideo) video = load_path (path, is_linked);
  const char *problem = lw_reference_video_get_problem (video);

  g_assert_cmpint (read_number (video, 0), ==, -1);
  if (pattern == NULL || problem == NULL || !g_pattern_match_simple (pattern, problem))
    g_assert_cmpstr (problem, ==, pattern);
}

static void
test_problems (LwDesk *desk, gconstpointer data)
{
  g_autofree char *search_path = g_strdup (g_getenv ("PATH"));
  const char *film = run_ffmpeg (desk, "a.mov", FILM);
  const char *song = run_ffmpeg (
    desk, "song.mp4",
    BEEP "-f lavfi -i color=s=16x16:d=0.04 -map 0 -map 1 -c:v mjpeg -disposition:v attached_pic");

  assert_problem (song, FALSE, NULL);
  assert_problem (song, TRUE, "*has no video");
  assert_problem (lw_desk_get_path (desk, "gone.mov"), FALSE, NULL);
  assert_problem (lw_desk_get_path (desk, "gone.mov"), TRUE, "*gone.mov*");
  assert_problem (lw_desk_write (desk, "list.mov", "ffconcat version 1.0\nfile a.mov\n"), TRUE,
                  "*has no video");
  assert_problem (run_ffmpeg (desk, "odd.avi", PICTURES "-c:v huffyuv -tag:v QQQQ -strict -2"),
                  TRUE, "*decoder");

  g_setenv ("PATH", lw_desk_get_path (desk, "nowhere"), TRUE);
  assert_problem (film, FALSE, "*needs ffmpeg*");
  g_setenv ("PATH", search_path, TRUE);
}

static void
test_limit_and_cancel (LwDesk *desk, gconstpointer data)
{
  const char *path = run_ffmpeg (desk, "a.mov", FILM);
  g_autoptr (LwVideoProxy) small = lw_video_proxy_new (20000);
  g_autoptr (LwVideoProxy) unwanted = lw_video_proxy_new (LW_VIDEO_PROXY_MAX_BYTES);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) cache = NULL;
  LwVideoFile file;

  g_assert_true (lw_video_file_probe (&file, path, NULL, NULL));
  g_assert_false (lw_video_proxy_fill (small, path, &file, NULL, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_LIMIT);
  g_assert_cmpint (lw_video_proxy_find_frame (small, 1.0 / FPS), ==, 1);
  g_assert_cmpint (lw_video_proxy_find_frame (small, 1), ==, -1);

  g_clear_error (&error);
  g_cancellable_cancel (cancellable);
  g_assert_false (lw_video_proxy_fill (unwanted, path, &file, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  cache = g_dir_open (g_get_user_cache_dir (), 0, NULL);
  g_assert_null (g_dir_read_name (cache));
}

/* Clips */

static const char *
write_sound (LwDesk *desk, const char *name)
{
  lw_ramp_save (lw_desk_get_path (desk, name));
  return lw_desk_get_path (desk, name);
}

static void
test_own_sound (LwDesk *desk, gconstpointer data)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES));
  const char *film = run_ffmpeg (desk, "film.mov", FILM);

  LW_DESK_OPEN (desk, film);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, film);
  g_assert_null (lw_clip_get_document (clip)->video_path);

  lw_clip_offset_sound (clip, 0.5, NULL);
  g_assert_cmpint (read_clip (clip, 1), ==, 15);
}

static void
test_take (LwDesk *desk, gconstpointer data)
{
  const char *sound = write_sound (desk, "take.wav");
  LwClip *clip;

  run_ffmpeg (desk, "take.mov", FILM);
  clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "take_cal.csv", CAPTURE));
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, sound);

  lw_clip_offset_sound (clip, 0.5, NULL);
  g_assert_cmpint (read_clip (clip, 1), ==, 30);
}

static void
test_drop (LwDesk *desk, gconstpointer options)
{
  const char *sound = write_sound (desk, "a.wav");
  const char *cues = lw_desk_write (desk, "a.tsv", LW_DESK_CUES);
  const char *film = run_ffmpeg (desk, "animatic.mp4", options);
  const char *project = lw_desk_get_path (desk, "a.lipwright");
  LwClip *clip = LW_DESK_OPEN (desk, cues);

  LW_DESK_OPEN (desk, film);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, sound);
  g_assert_cmpint (read_clip (clip, 1), ==, 30);
  lw_clip_undo (clip);
  g_assert_cmpint (read_clip (clip, 1), ==, -1);

  LW_DESK_OPEN (desk, film, cues, sound);
  lw_desk_save (desk, project, FALSE);
  lw_workspace_close_active (desk->workspace);
  clip = LW_DESK_OPEN (desk, project);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, sound);
  g_assert_cmpstr (lw_clip_get_document (clip)->video_path, ==, film);
}

static void
test_drop_with_recording (LwDesk *desk, gconstpointer data)
{
  const char *sound = write_sound (desk, "a.wav");
  const char *film = run_ffmpeg (desk, "a.mp4", FILM);
  const LwDocument *document = lw_clip_get_document (LW_DESK_OPEN (desk, film, sound));

  g_assert_null (lw_workspace_get_episode (desk->workspace));
  g_assert_cmpstr (document->sound_path, ==, sound);
  g_assert_cmpstr (document->video_path, ==, film);
}

static void
test_silent_namesake (LwDesk *desk, gconstpointer data)
{
  LwClip *clip;

  run_ffmpeg (desk, "a.mp4", PICTURES MPEG4);
  clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES));
  g_assert_null (lw_clip_get_document (clip)->sound_path);
  g_assert_cmpint (read_clip (clip, 1), ==, 30);

  lw_workspace_reload (desk->workspace, clip);
  lw_desk_settle (desk);
  g_assert_null (lw_clip_get_document (clip)->sound_path);
}

/* The video is the line's sound, or else only its reference. */
static void
test_render_spares_it (LwDesk *desk, gconstpointer is_linked)
{
  const LwFormat *format = lw_format_find_writer ("video", NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  const char *film = run_ffmpeg (desk, "a.mp4", is_linked ? PICTURES MPEG4 : FILM);
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES), film);
  const LwExport export = { lw_clip_get_document (clip), format, settings, film };
  g_autofree char *name = lw_export_suggest_name (&export);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (name, ==, "new-a.mp4");
  g_assert_false (lw_export (&export, NULL, NULL, NULL, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_IS_INPUT);
}

static void
test_overwritten (LwDesk *desk, gconstpointer data)
{
  const char *next = run_ffmpeg (desk, "next.mov", PICTURES "-vf reverse " MPEG4);
  const char *path = run_ffmpeg (desk, "a.mov", FILM);
  g_autoptr (LwReferenceVideo) video = load_path (path, TRUE);

  g_assert_no_errno (g_rename (next, path));
  LW_WAIT_UNTIL (read_number (video, 0) == N_FRAMES - 1 && !lw_reference_video_is_loading (video));
}

static void
test_line (LwDesk *desk, gconstpointer data)
{
  const char *first = write_sound (desk, "a.wav");
  const char *second = write_sound (desk, "b.wav");
  const char *saved = lw_desk_get_path (desk, "one" LW_EPISODE_SUFFIX);
  const char *film;
  LwOpenEpisode *episode;
  const LwDocument *document;

  LW_DESK_OPEN (desk, first, second);
  film = run_ffmpeg (desk, "b.mov", FILM);
  LW_DESK_OPEN (desk, film);
  lw_desk_save (desk, saved, FALSE);
  lw_workspace_close_all (desk->workspace);

  LW_DESK_OPEN (desk, saved);
  episode = lw_workspace_get_episode (desk->workspace);
  lw_open_episode_set_active (episode, lw_open_episode_find_line (episode, "b"));
  lw_desk_settle (desk);
  document = lw_clip_get_document (lw_workspace_get_active (desk->workspace));
  g_assert_cmpstr (document->sound_path, ==, second);
  g_assert_cmpstr (document->video_path, ==, film);
}

int
main (int argc, char **argv)
{
  g_autofree char *ffmpeg = g_find_program_in_path ("ffmpeg");

  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  if (ffmpeg == NULL)
    return g_test_run ();

  for (gsize i = 0; i < G_N_ELEMENTS (films); i++)
    {
      g_autofree char *path = g_strconcat ("/video/frames/", films[i].name, NULL);

      lw_desk_add_test (path, test_frames, &films[i]);
    }
  lw_desk_add_test ("/video/frame-starts", test_frame_starts, NULL);
  lw_desk_add_test ("/video/problems", test_problems, NULL);
  lw_desk_add_test ("/video/limit-and-cancel", test_limit_and_cancel, NULL);
  lw_desk_add_test ("/video/own-sound", test_own_sound, NULL);
  lw_desk_add_test ("/video/take", test_take, NULL);
  lw_desk_add_test ("/video/drop-with-sound", test_drop, FILM);
  lw_desk_add_test ("/video/drop-silent", test_drop, PICTURES MPEG4);
  lw_desk_add_test ("/video/drop-with-recording", test_drop_with_recording, NULL);
  lw_desk_add_test ("/video/silent-namesake", test_silent_namesake, NULL);
  lw_desk_add_test ("/video/render-spares-sound", test_render_spares_it, NULL);
  lw_desk_add_test ("/video/render-spares-link", test_render_spares_it, "linked");
  lw_desk_add_test ("/video/overwritten", test_overwritten, NULL);
  lw_desk_add_test ("/video/line", test_line, NULL);

  return lw_desk_run_tests ();
}
