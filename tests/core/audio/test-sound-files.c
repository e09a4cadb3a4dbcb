/* Sounds as recorders, editors and interrupted copies leave them. ffmpeg makes the files. */

#include <glib/gstdio.h>

#include "audio/lw-decode.h"
#include "lw-test.h"

/* a.wav is a second of silence and one of a tone at half of full scale. "mix" makes floating-point
 * channels from expressions, in which $A is that sound. */
#define PRELUDE                                                                                    \
  "set -e; A='gte(t,1)*sin(t*2000)/2'\n"                                                           \
  "ff () { ffmpeg -nostdin -v error \"$@\"; }\n"                                                   \
  "mix () { ff -f lavfi -i \"aevalsrc='$1':d=2:s=48000\" -c:a pcm_f32le \"$2\"; }\n"               \
  "late () { ff -f lavfi -i color=s=16x16:d=3 -itsoffset 0.8 -i a.wav -c:v mpeg2video \"$@\"; }\n" \
  "cut () { head -c $(($(wc -c <$1) * 4 / 5)) $1 >x; }\n"                                          \
  "patch () { printf $2 | dd of=x bs=1 seek=$1 conv=notrunc status=none; }\n"                      \
  "test -f a.wav || ff -f lavfi -i \"aevalsrc='$A':d=2:s=48000\" -bitexact a.wav\n"

/* Codecs pad a sound by a frame or so. */
#define LENGTH_TOLERANCE 0.09
#define ONSET_TOLERANCE 0.05

#define CUT "*is cut short*"
#define ABRUPT "*may be cut short at 2.0 s*"

typedef struct
{
  const char *name;
  const char *script; /* makes the file "x" */
  double duration;
  double onset; /* of the last tone */
  double level;
  const char *notes;
} Readable;

static const Readable readable[] = {
  { "vbr-mp3-without-header",
    "mix \"$A+lt(t,0.2)*(random(0)-0.5)\" b.wav; ff -i b.wav -q:a 2 -write_xing 0 -f mp3 x", 2, 1,
    0.5 },
  { "joined-mp3s", "ff -i a.wav a.mp3; cat a.mp3 a.mp3 a.mp3 >x", 6, 5, 0.5 },
  { "joined-mp3s-without-headers",
    "ff -i a.wav -q:a 2 -write_xing 0 -write_id3v1 1 -metadata title=A a.mp3; cat a.mp3 a.mp3 >x",
    4.06, 3.05, 0.5 },
  { "mp3-and-bare-frames",
    "ff -i a.wav a.mp3; ff -i a.wav -write_xing 0 -id3v2_version 0 b.mp3; cat a.mp3 b.mp3 >x", 4, 3,
    0.5 },
  { "joined-mp3s-of-two-rates",
    "ff -i a.wav -ar 22050 a.mp3; ff -i a.wav -ac 2 b.mp3; cat b.mp3 a.mp3 b.mp3 a.mp3 >x", 8, 7,
    0.5 },
  { "mp3-with-a-cover", "ff -i a.wav -f lavfi -i testsrc=d=1:r=1 -map 0 -map 1 -c:v mjpeg -f mp3 x",
    2, 1, 0.5 },
  { "chained-vorbis", "ff -i a.wav a.ogg; ff -i a.wav -ar 16000 b.ogg; cat b.ogg a.ogg >x", 4, 3,
    0.5 },
  { "chained-opus", "ff -i a.wav a.opus; cat a.opus a.opus >x", 4, 3, 0.5 },
  { "joined-wavs", "cat a.wav a.wav >x", 4, 3, 0.5 },

  { "loud", "mix \"$A*8\" b.wav; mv b.wav x", 2, 1, 1, "*lowered by 12 dB*" },
  { "scaled-as-integers", "mix \"$A*32768\" b.wav; mv b.wav x", 2, 1, 1, "*lowered by 84 dB*" },
  { "loud-through-ffmpeg", "mix \"$A*8\" b.mkv; mv b.mkv x", 2, 1, 1, "*lowered by 12 dB*" },
  { "quiet", "mix \"$A/100000\" b.wav; mv b.wav x", 2, 1, 0.25, "*raised by 94 dB*" },
  { "quiet-through-ffmpeg", "mix \"$A/100000\" b.mkv; mv b.mkv x", 2, 1, 0.25,
    "*raised by 94 dB*" },
  { "quiet-24-bit", "mix \"$A/10000\" b.wav; ff -i b.wav -f flac x", 2, 1, 0.25,
    "*raised by 74 dB*" },
  { "quiet-16-bit", "ff -i a.wav -af volume=0.01 -f wav x", 2, 1, 0.005 },
  { "quiet-start", "mix \"$A+sin(t*900)/100000\" b.wav; mv b.wav x", 2, 1, 0.5 },
  { "not-a-number", "mix \"if(mod(n,100),$A,if(mod(n,200),1/0,0/0))\" b.wav; mv b.wav x", 2, 1,
    0.5 },
  { "one-wild-sample", "mix \"$A+eq(n,10)*1e20\" b.wav; mv b.wav x", 2, 1, 0.5 },

  { "opposite-through-ffmpeg", "mix \"$A|-$A\" b.wav; ff -i b.wav -c:a alac -f ipod x", 2, 1, 0.5 },
  { "four-opposite", "mix \"$A|$A|-$A|-$A\" b.wav; mv b.wav x", 2, 1, 0.5 },
  { "opposite-pair-of-six", "mix \"0|0|0|0|$A|-$A\" b.mkv; mv b.mkv x", 2, 1, 0.5 / 3 },
  { "three-in-phase", "mix \"$A|$A|$A\" b.wav; mv b.wav x", 2, 1, 0.5 },

  { "late-in-mp4", "late -f mp4 x", 2.8, 1.8, 0.5 },
  { "late-in-mkv", "late -f matroska x", 2.8, 1.8, 0.5 },
  { "late-in-transport-stream", "late -f mpegts x", 2.8, 1.8, 0.5 },
  { "gap", "ff -i a.wav -af 'asetpts=PTS+gte(T\\,0.5)/TB' -c:a pcm_s16le -f matroska x", 3, 2,
    0.5 },
  { "channels-change", "ff -i a.wav a.aac; ff -i a.wav -ac 2 b.aac; cat a.aac b.aac >x", 4.05, 3.05,
    0.5 },
  { "silent-first-stream", "mix '0|0' b.wav; ff -i b.wav -i a.wav -map 0 -map 1 -f mp4 x", 2, 1,
    0.5, "*stream 2 is used*" },
  { "hiss-before-late-stream",
    "mix 'random(0)/5000' b.wav; ff -i b.wav -itsoffset 0.8 -i a.wav -map 0 -map 0 -map 1 -f matroska x",
    2.8, 1.8, 0.5, "*stream 3 is used*" },

  { "streamed-wav", "ff -i a.wav -f wav - >x", 2, 1, 0.5 },
  { "streamed-wav-as-sox-writes", "cp a.wav x; patch 40 '\\0\\360\\377\\177'", 2, 1, 0.5 },
  { "streamed-wav-of-length-0", "cp a.wav x; patch 4 '\\44\\0\\0\\0'; patch 40 '\\0\\0\\0\\0'", 2,
    1, 0.5 },
  { "streamed-flac", "ff -i a.wav -f flac - >x", 2, 1, 0.5 },
  { "streamed-mp3", "ff -i a.wav -f mp3 - >x", 2, 1, 0.5 },
  { "streamed-webm", "ff -i a.wav -f webm - >x", 2, 1, 0.5 },
  { "abrupt-webm", "ff -i a.wav -f webm - >a.webm; head -c -9 a.webm >x", 2, 1, 0.5, ABRUPT },
  { "abrupt-mp3", "ff -i a.wav -f mp3 - >a.mp3; head -c -9 a.mp3 >x", 2, 1, 0.5, ABRUPT },
  { "ogg-without-last-page",
    "ff -i a.wav -page_duration 20000 a.opus; head -c $(grep -abo OggS a.opus | sed -n '$s/:.*//p') a.opus >x",
    2, 1, 0.5, ABRUPT },

  { "wave64", "ff -i a.wav -f w64 x", 2, 1, 0.5 },
  { "rf64", "ff -i a.wav -rf64 always -f wav x", 2, 1, 0.5 },
  { "caf", "ff -i a.wav -f caf x", 2, 1, 0.5 },
  { "adpcm", "ff -i a.wav -c:a adpcm_ms -f wav x", 2, 1, 0.5 },
  { "mp2", "ff -i a.wav -f mp2 x", 2, 1, 0.5 },
  { "avi", "ff -i a.wav -c:a pcm_s16le -f avi x", 2, 1, 0.5 },
  { "wma", "ff -i a.wav -c:a pcm_s16le -f asf x", 2, 1, 0.5 },
  { "flv", "ff -i a.wav -c:a aac -f flv x", 2, 1, 0.5 },
  { "ac3", "ff -i a.wav -f ac3 x", 2, 1, 0.5 },
  { "flac-in-ogg", "ff -i a.wav -f oga x", 2, 1, 0.5 },
};

typedef struct
{
  const char *name;
  const char *script;
  const char *message;
} Refused;

static const Refused refused[] = {
  { "cut-wav", "cut a.wav", CUT },
  { "cut-rf64", "ff -i a.wav -rf64 always b.wav; cut b.wav", CUT },
  { "cut-wave64", "ff -i a.wav a.w64; cut a.w64", CUT },
  { "cut-aiff", "ff -i a.wav a.aiff; cut a.aiff", CUT },
  { "cut-caf", "ff -i a.wav a.caf; cut a.caf", CUT },
  { "cut-au", "ff -i a.wav a.au; cut a.au", CUT },
  { "cut-flac", "ff -i a.wav a.flac; cut a.flac", CUT },
  { "cut-vorbis", "ff -i a.wav a.ogg; cut a.ogg", CUT },
  { "cut-opus", "ff -i a.wav a.opus; cut a.opus", CUT },
  { "cut-mp3", "ff -i a.wav a.mp3; cut a.mp3", CUT },
  { "cut-second-mp3", "ff -i a.wav a.mp3; cat a.mp3 a.mp3 >b.mp3; cut b.mp3", CUT },
  { "cut-mp4", "ff -i a.wav a.mp4; cut a.mp4", CUT },
  { "cut-mp4-with-index-first", "ff -i a.wav -movflags faststart a.mp4; cut a.mp4", CUT },
  { "cut-fragmented-mp4", "ff -i a.wav -frag_duration 500000 a.mp4; cut a.mp4", CUT },
  { "cut-webm", "ff -i a.wav a.webm; cut a.webm", CUT },
  { "cut-avi", "ff -i a.wav a.avi; cut a.avi", CUT },
  { "cut-wma", "ff -i a.wav a.wma; cut a.wma", CUT },
  { "video-without-sound", "ff -f lavfi -i color=s=16x16:d=1 -f mp4 x", "*found no sound*" },
  { "list-of-files", "printf 'ffconcat version 1.0\\nfile a.wav\\n' >x", "*cannot be read*" },
  { "playlist",
    "ff -i a.wav a.ts; printf '#EXTM3U\\n#EXT-X-TARGETDURATION:2\\n#EXTINF:2,\\na.ts\\n#EXT-X-ENDLIST\\n' >x",
    "*cannot be read*" },
  { "picture", "ff -f lavfi -i color=s=16x16 -frames 1 a.png; mv a.png x", "*is a picture*" },
};

/* Returns the path of the file, or skips the test. */
static char *
make_file (const char *script)
{
  /* Starting ffmpeg is most of a test's time, so a.wav is made once. */
  static char *tone;
  static gsize tone_size;

  g_autofree char *ffmpeg = g_find_program_in_path ("ffmpeg");
  g_autofree char *commands = g_strconcat (PRELUDE, script, NULL);
  const char *folder = lw_test_make_folder ();
  g_autofree char *tone_path = g_build_filename (folder, "a.wav", NULL);
  int status = -1;

  if (ffmpeg == NULL)
    {
      g_test_skip ("ffmpeg is not installed");
      return NULL;
    }

  if (tone != NULL)
    g_assert_true (
      g_file_set_contents_full (tone_path, tone, tone_size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  g_spawn_sync (folder, (char **) (const char *[]){ "sh", "-c", commands, NULL }, NULL,
                G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL);
  g_assert_cmpint (status, ==, 0);

  if (tone == NULL)
    g_assert_true (g_file_get_contents (tone_path, &tone, &tone_size, NULL));

  return g_build_filename (folder, "x", NULL);
}

static double
get_level (const LwSound *sound, double start, double end)
{
  return lw_sound_get_peak (sound, start, end).max / 32768.0;
}

static void
test_readable (gconstpointer data)
{
  const Readable *row = data;
  g_autofree char *path = make_file (row->script);
  g_autoptr (GError) error = NULL;
  g_autoptr (LwSound) sound = NULL;
  g_autofree char *notes = NULL;
  double tone = row->onset + ONSET_TOLERANCE;
  double duration;

  if (path == NULL)
    return;

  g_assert_true (lw_sound_is_likely (path));
  sound = lw_sound_load (path, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (lw_sound_get_length (sound), row->duration, LENGTH_TOLERANCE);
  g_assert_cmpfloat (get_level (sound, row->onset - 0.6, row->onset - ONSET_TOLERANCE), <,
                     row->level / 20);
  g_assert_cmpfloat (get_level (sound, tone, tone + 0.01), >, row->level / 2);
  g_assert_cmpfloat_with_epsilon (get_level (sound, tone + 0.1, tone + 0.8), row->level,
                                  row->level / 10);

  /* A sine's RMS shows that it is neither clipped nor rounded away. */
  g_assert_cmpfloat_with_epsilon (sound->loudness[(int) ((tone + 0.5) * LW_SOUND_LOUDNESS_RATE)],
                                  row->level / G_SQRT2, row->level / 10);

  notes = lw_test_join_notes (sound->notes);
  lw_test_assert_matches (notes, row->notes != NULL ? row->notes : "");

  g_assert_true (lw_sound_probe (path, FALSE, &duration, NULL));
  if (duration >= 0)
    g_assert_cmpfloat_with_epsilon (duration, lw_sound_get_length (sound), 0.03);
}

static void
test_refused (gconstpointer data)
{
  const Refused *row = data;
  g_autofree char *path = make_file (row->script);
  g_autofree char *video = g_strconcat (path, ".mp4", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) probe_error = NULL;
  double duration;

  if (path == NULL)
    return;

  g_assert_no_errno (g_rename (path, video));
  g_assert_null (lw_sound_load (video, NULL, &error));
  lw_test_assert_matches (error->message, row->message);
  g_assert_false (lw_sound_probe (video, TRUE, &duration, &probe_error));
  g_assert_cmpstr (probe_error->message, ==, error->message);
}

static void
test_spoiled_rate (void)
{
  g_autofree char *path = make_file ("cat a.wav a.wav >x; patch 24 '\\20\\0\\0\\0'");
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return;

  g_assert_null (lw_sound_load (path, NULL, &error));
  lw_test_assert_matches (error->message, "*sample rates are too far apart");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/sound-files/readable", readable, test_readable);
  lw_test_add_table ("/sound-files/refused", refused, test_refused);
  g_test_add_func ("/sound-files/spoiled-rate", test_spoiled_rate);

  return g_test_run ();
}
