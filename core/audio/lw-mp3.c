/* libsndfile stops at the length in an MP3's first Xing header, and without one guesses a length
 * from the first frame's bit rate. So the frames are counted here, and each run gets a header. */

#include "audio/lw-mp3.h"

#define ID3_HEADER_BYTES 10
#define ID3_HAS_FOOTER 0x10

/* Fields of a frame's header. */
#define SYNC_AND_LAYER 0xffe60000
#define LAYER_III 0xffe20000
#define VERSION_AND_RATE 0x00180c00
#define NO_CRC 0x00010000
#define BIT_RATE 0x0000f000
#define MIDDLE_BIT_RATE 0x00009000

#define XING_BYTES 12
#define XING_HAS_COUNT 1

/* Encoders differ on whether the Xing frame and the last one count. */
#define COUNT_TOLERANCE 2

/* Other data looks like one frame by chance, but not like this many in a row. */
#define FRAMES_TO_SYNC 3

/* The samples that mpg123 drops from the start once it has seen a Xing header. */
#define DECODER_DELAY 529

typedef struct
{
  guint32 header;
  guint size;
  guint xing_offset; /* past the side information */
  gboolean is_mono;
} Frame;

typedef struct
{
  LwSoundPart part;
  Frame first;
  guint32 n_frames;
  guint32 n_declared; /* or 0 */
} Run;

goffset
lw_id3_skip (LwFileWindow *file, goffset offset)
{
  const guint8 *tag;

  while ((tag = lw_file_window_peek (file, offset, ID3_HEADER_BYTES)) != NULL
         && memcmp (tag, "ID3", 3) == 0 && tag[3] <= 4
         && (tag[6] | tag[7] | tag[8] | tag[9]) < 0x80)
    offset += (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9])
              + (tag[5] & ID3_HAS_FOOTER ? 2 * ID3_HEADER_BYTES : ID3_HEADER_BYTES);

  return offset;
}

static gboolean
parse_header (guint32 header, Frame *frame)
{
  /* By version: MPEG-2.5, none, MPEG-2 and MPEG-1. */
  static const guint rates[4][4] = {
    { 11025, 12000, 8000 }, { 0 }, { 22050, 24000, 16000 }, { 44100, 48000, 32000 }
  };
  static const guint kilobits[2][16] = {
    { 0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160 },
    { 0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320 },
  };
  static const guint side_bytes[2][2] = { { 17, 9 }, { 32, 17 } };
  guint version = header >> 19 & 3;
  gboolean is_mpeg1 = version == 3;
  guint rate = rates[version][header >> 10 & 3];
  guint bit_rate = 1000 * kilobits[is_mpeg1][header >> 12 & 15];

  if ((header & SYNC_AND_LAYER) != LAYER_III || rate == 0 || bit_rate == 0)
    return FALSE;

  frame->header = header;
  frame->size = (is_mpeg1 ? 144 : 72) * bit_rate / rate + (header >> 9 & 1);
  frame->is_mono = (header >> 6 & 3) == 3;
  frame->xing_offset = sizeof header + side_bytes[is_mpeg1][frame->is_mono];
  return TRUE;
}

static gboolean
read_frame (LwFileWindow *file, goffset offset, Frame *frame)
{
  const guint8 *bytes = lw_file_window_peek (file, offset, 4);

  return bytes != NULL && parse_header (lw_get_big_endian (bytes, 4), frame)
         && offset + frame->size <= file->size;
}

static gboolean
are_one_stream (const Frame *first, const Frame *second)
{
  return ((first->header ^ second->header) & VERSION_AND_RATE) == 0
         && first->is_mono == second->is_mono;
}

static gboolean
begins_stream (LwFileWindow *file, goffset offset, const Frame *first)
{
  Frame next = *first;

  for (int i = 1; i < FRAMES_TO_SYNC; i++)
    {
      offset += next.size;
      if (!read_frame (file, offset, &next) || !are_one_stream (first, &next))
        return FALSE;
    }

  return TRUE;
}

/* Whether @frame holds a Xing header in place of sound. */
static gboolean
read_xing (LwFileWindow *file, goffset offset, const Frame *frame, guint32 *n_declared)
{
  const guint8 *xing = lw_file_window_peek (file, offset + frame->xing_offset, XING_BYTES);

  if (xing == NULL || (memcmp (xing, "Xing", 4) != 0 && memcmp (xing, "Info", 4) != 0))
    return FALSE;

  *n_declared = xing[7] & XING_HAS_COUNT ? lw_get_big_endian (xing + 8, 4) : 0;
  return TRUE;
}

static GBytes *
new_xing_frame (const Run *run)
{
  const guint32 xing[] = { GUINT32_TO_BE (XING_HAS_COUNT), GUINT32_TO_BE (run->n_frames) };
  Frame frame = run->first;
  guint32 header;
  guint8 *bytes;

  parse_header ((frame.header & ~BIT_RATE) | MIDDLE_BIT_RATE | NO_CRC, &frame);
  header = GUINT32_TO_BE (frame.header);
  bytes = g_malloc0 (frame.size);
  memcpy (bytes, &header, sizeof header);
  memcpy (bytes + frame.xing_offset, (const char[]){ 'X', 'i', 'n', 'g' }, 4);
  memcpy (bytes + frame.xing_offset + 4, xing, sizeof xing);

  return g_bytes_new_take (bytes, frame.size);
}

/* Returns whether @run is whole. */
static gboolean
end_run (Run *run, GArray *parts)
{
  if (run->n_frames > 0 && run->n_declared == 0)
    {
      run->part.header = new_xing_frame (run);
      run->part.lead = DECODER_DELAY;
    }
  if (run->n_frames > 0)
    g_array_append_val (parts, run->part);

  return run->n_declared <= run->n_frames + COUNT_TOLERANCE;
}

static gboolean
continues_run (const Run *run, goffset offset, const Frame *frame)
{
  return are_one_stream (&run->first, frame)
         && (run->n_declared > 0 ? run->n_frames < run->n_declared : offset == run->part.end);
}

static gboolean
ends_in_part_of_a_frame (LwFileWindow *file, const Run *run)
{
  const guint8 *bytes = run->n_frames > 0 ? lw_file_window_peek (file, run->part.end, 4) : NULL;
  Frame frame;

  return bytes != NULL && parse_header (lw_get_big_endian (bytes, 4), &frame);
}

LwEnding
lw_mp3_split (LwFileWindow *file, goffset offset, GArray *parts)
{
  Run run = { .part.end = -1 };

  while ((offset = lw_id3_skip (file, offset)) < file->size)
    {
      guint32 n_declared = 0;
      gboolean is_xing;
      Frame frame;

      if (!read_frame (file, offset, &frame)
          || (offset != run.part.end && !begins_stream (file, offset, &frame)))
        {
          offset++;
          continue;
        }

      is_xing = read_xing (file, offset, &frame, &n_declared);
      if (is_xing || !continues_run (&run, offset, &frame))
        {
          if (!end_run (&run, parts))
            return LW_ENDING_CUT;

          /* A header with no count makes way for ours. */
          run = (Run){ { is_xing && n_declared == 0 ? offset + frame.size : offset },
                       frame,
                       .n_declared = n_declared };
        }

      offset += frame.size;
      run.part.end = offset;
      run.n_frames += !is_xing;
    }

  if (!end_run (&run, parts))
    return LW_ENDING_CUT;

  return ends_in_part_of_a_frame (file, &run) ? LW_ENDING_ABRUPT : LW_ENDING_WHOLE;
}
