/* Decoders take a file that was cut short for a shorter one, and joined files for the first of
 * them. So the chunks, pages or boxes are walked here first. */

#include "audio/lw-container.h"

#include "audio/lw-mp3.h"
#include "io/lw-file-kind.h"

/* Some writers count their header into the size of the samples. */
#define TOLERANCE_BYTES 128

#define RIFF_HEADER_BYTES 12
#define OGG_HEADER_BYTES 27
#define OGG_BEGINS_STREAM 2
#define OGG_ENDS_STREAM 4
#define MATROSKA_SEGMENT "\x18\x53\x80\x67"

/* A file of chunks, each an id, a size and the contents. */
typedef struct
{
  guint first; /* the offset of the first chunk */
  guint id_bytes;
  guint size_bytes;
  gboolean is_big_endian;
  gboolean size_counts_header;
  guint alignment;
  const char *samples_id; /* how the id of the chunk of samples begins */
} Layout;

static const Layout riff = { RIFF_HEADER_BYTES, 4, 4, FALSE, FALSE, 2, "data" };
static const Layout rifx = { RIFF_HEADER_BYTES, 4, 4, TRUE, FALSE, 2, "data" };
static const Layout aiff = { 12, 4, 4, TRUE, FALSE, 2, "SSND" };
static const Layout wave64 = { 40, 16, 8, FALSE, TRUE, 8, "data" };
static const Layout caf = { 8, 4, 8, TRUE, FALSE, 1, "data" };
static const Layout asf = { 0, 16, 8, FALSE, TRUE, 1, "\x36\x26\xb2\x75" };

typedef struct Kind Kind;

struct Kind
{
  const char *signature;
  const char *demuxer;
  gboolean needs_ffmpeg;
  void (*walk) (LwContainer *self, const Kind *kind, goffset start); /* nullable */
  const Layout *layout;
};

/* A number that the file ends before is 0. */
static guint64
read_number (LwContainer *self, goffset offset, guint n_bytes, gboolean is_big_endian)
{
  const guint8 *bytes = lw_file_window_peek (self->file, offset, n_bytes);
  guint64 number = bytes != NULL ? lw_get_big_endian (bytes, n_bytes) : 0;

  return is_big_endian ? number : GUINT64_SWAP_LE_BE (number) >> (64 - 8 * n_bytes);
}

/* A writer that cannot go back to its header leaves a size near the most that fits there, signed or
 * unsigned. */
static gboolean
is_unset (guint64 size)
{
  return (size >= 0x7f000000 && size <= 0x80001000) || (size >= 0xff000000 && size <= G_MAXUINT32)
         || size >= G_MAXINT64 / 2;
}

static void
expect_bytes (LwContainer *self, goffset offset, guint64 size)
{
  if (!is_unset (size) && offset + (goffset) size > self->file->size + TOLERANCE_BYTES)
    self->ending = LW_ENDING_CUT;
}

static void
add_part (LwContainer *self, LwSoundPart part)
{
  g_array_append_val (self->parts, part);
}

/* Returns the offset of the samples of the sound at @start, or 0 if there are none. */
static goffset
find_samples (LwContainer *self, const Layout *layout, goffset start, guint64 *size)
{
  guint header_bytes = layout->id_bytes + layout->size_bytes;

  for (goffset at = start + layout->first; at + header_bytes <= self->file->size;)
    {
      *size = read_number (self, at + layout->id_bytes, layout->size_bytes, layout->is_big_endian);
      if (layout->size_counts_header)
        *size -= MIN (*size, header_bytes);

      if (lw_file_window_has (self->file, at, layout->samples_id))
        return at + header_bytes;
      if (*size > (guint64) self->file->size)
        break;

      at += header_bytes + (goffset) (*size + -*size % layout->alignment);
    }

  return 0;
}

static void
walk_chunks (LwContainer *self, const Kind *kind, goffset start)
{
  guint64 size;
  goffset samples = find_samples (self, kind->layout, start, &size);

  if (samples > 0)
    expect_bytes (self, samples, size);
}

/* libsndfile reads to the end if the size is the largest, but not if it was left at 0. */
static void
unset_size (LwContainer *self, LwSoundPart *part, goffset samples)
{
  gsize length = samples - part->start;
  const guint8 *header = lw_file_window_peek (self->file, part->start, length);
  guint8 *copy;

  if (header == NULL)
    return;

  copy = g_memdup2 (header, length);
  memset (copy + 4, 0xff, 4);
  memset (copy + length - 4, 0xff, 4);
  *part = (LwSoundPart){ samples, part->end, g_bytes_new_take (copy, length) };
}

static void
walk_wav (LwContainer *self, const Kind *kind, goffset start)
{
  while (start < self->file->size)
    {
      guint64 size = 0;
      goffset samples = find_samples (self, kind->layout, start, &size);
      guint64 riff_size = read_number (self, start + 4, 4, FALSE);
      goffset end = start + 8 + (goffset) riff_size;
      gboolean has_next = samples > 0 && end >= samples
                          && lw_file_window_has (self->file, end, "RIFF")
                          && lw_file_window_has (self->file, end + 8, "WAVE");
      LwSoundPart part = { start, has_next ? end : self->file->size };

      if (samples > 0 && size > 0)
        expect_bytes (self, samples, size);
      else if (samples > 0 && !has_next && (end <= samples || is_unset (riff_size)))
        unset_size (self, &part, samples);

      add_part (self, part);
      start = part.end;
    }
}

/* The size of the samples is in the first chunk, "ds64". */
static void
walk_rf64 (LwContainer *self, const Kind *kind, goffset start)
{
  guint64 size;

  expect_bytes (self, find_samples (self, kind->layout, start, &size),
                read_number (self, start + 28, 8, FALSE));
}

static void
walk_au (LwContainer *self, const Kind *kind, goffset start)
{
  expect_bytes (self, start + (goffset) read_number (self, start + 4, 4, TRUE),
                read_number (self, start + 8, 4, TRUE));
}

/* A long AVI is several RIFF chunks. */
static void
walk_avi (LwContainer *self, const Kind *kind, goffset start)
{
  while (lw_file_window_has (self->file, start, "RIFF"))
    {
      guint64 size = read_number (self, start + 4, 4, FALSE);

      expect_bytes (self, start + 8, size);
      start += 8 + (goffset) size;
    }
}

static void
walk_mp3 (LwContainer *self, const Kind *kind, goffset start)
{
  self->ending = lw_mp3_split (self->file, start, self->parts);
}

/* The size of the page at @offset, which may pass the file's end. */
static goffset
measure_ogg_page (LwContainer *self, goffset offset)
{
  guint n_segments = read_number (self, offset + OGG_HEADER_BYTES - 1, 1, TRUE);
  const guint8 *sizes = lw_file_window_peek (self->file, offset + OGG_HEADER_BYTES, n_segments);
  goffset size = OGG_HEADER_BYTES + n_segments;

  for (guint i = 0; sizes != NULL && i < n_segments; i++)
    size += sizes[i];

  return size;
}

/* Many recorders never mark their last page, so only half a page proves a cut. */
static void
walk_ogg (LwContainer *self, const Kind *kind, goffset start)
{
  LwSoundPart part = { start, start };
  gboolean follows_beginning = FALSE;
  gboolean is_multiplexed = FALSE;

  for (goffset at = start; at < self->file->size; at = MAX (at + 1, part.end))
    {
      guint flags;
      gboolean begins;

      if (!lw_file_window_has (self->file, at, "OggS"))
        continue;

      flags = read_number (self, at + 5, 1, TRUE);
      begins = (flags & OGG_BEGINS_STREAM) != 0;
      self->ending = flags & OGG_ENDS_STREAM ? LW_ENDING_WHOLE : LW_ENDING_ABRUPT;
      is_multiplexed |= begins && follows_beginning;
      follows_beginning = begins;
      if (begins && at > start)
        {
          add_part (self, part);
          part.start = at;
        }
      part.end = at + measure_ogg_page (self, at);
    }

  add_part (self, part);
  if (part.end > self->file->size)
    self->ending = LW_ENDING_CUT;
  self->needs_ffmpeg = is_multiplexed;
}

/* Phones append data of their own, so only the boxes that matter must be whole. */
static void
walk_mp4 (LwContainer *self, const Kind *kind, goffset start)
{
  while (start < self->file->size)
    {
      guint64 size = read_number (self, start, 4, TRUE);

      if (size == 1)
        size = read_number (self, start + 8, 8, TRUE);
      if (size < 8)
        return;

      if (size > (guint64) (self->file->size - start))
        {
          if (lw_file_window_has (self->file, start + 4, "mdat")
              || lw_file_window_has (self->file, start + 4, "moov")
              || lw_file_window_has (self->file, start + 4, "moof"))
            self->ending = LW_ENDING_CUT;
          return;
        }
      start += (goffset) size;
    }
}

/* The leading zeros of an EBML id or size tell its length. */
static guint
measure_ebml_number (LwContainer *self, goffset offset)
{
  return 9 - g_bit_storage (read_number (self, offset, 1, TRUE));
}

/* In a live recording the segment's size is all ones, as its clusters' may be, and then the walk
 * goes on inside them. */
static void
walk_matroska (LwContainer *self, const Kind *kind, goffset start)
{
  gboolean is_live = FALSE;

  while (start < self->file->size)
    {
      gboolean is_segment = lw_file_window_has (self->file, start, MATROSKA_SEGMENT);
      goffset size_offset = start + measure_ebml_number (self, start);
      guint n_bytes = measure_ebml_number (self, size_offset);
      guint64 all_ones = ((guint64) 1 << 7 * n_bytes) - 1;
      guint64 size = read_number (self, size_offset, n_bytes, TRUE) & all_ones;

      is_live |= size == all_ones;
      start = size_offset + n_bytes + (size == all_ones ? 0 : (goffset) size);
      if (is_segment && !is_live)
        break;
    }

  if (start > self->file->size)
    self->ending = is_live ? LW_ENDING_ABRUPT : LW_ENDING_CUT;
}

/* None of these can name another file, as a playlist does. */
static const Kind kinds[] = {
  { "RIFF.{4}WAVE", "wav", FALSE, walk_wav, &riff },
  { "RIFX.{4}WAVE", "wav", FALSE, walk_chunks, &rifx },
  { "(?:RF|BW)64.{4}WAVE", "wav", FALSE, walk_rf64, &riff },
  { "riff\\x2e\\x91\\xcf\\x11", "w64", FALSE, walk_chunks, &wave64 },
  { "FORM.{4}AIF[FC]", "aiff", FALSE, walk_chunks, &aiff },
  { "caff\\x00", "caf", FALSE, walk_chunks, &caf },
  { "\\.snd\\x00", "au", FALSE, walk_au },
  { "fLaC[\\x00\\x80]", "flac", FALSE },
  { "OggS\\x00", "ogg", FALSE, walk_ogg },
  { "\\xff[\\xe2\\xe3\\xf2\\xf3\\xfa\\xfb]", "mp3", FALSE, walk_mp3 },
  { "\\xff[\\xf4\\xf5\\xfc\\xfd]", "mp3", FALSE },
  { "\\xff[\\xf0\\xf1\\xf8\\xf9]", "aac", TRUE },
  { "\\x00...ftyp|.{4}(?:moov|mdat|wide|free|skip)", "mov", TRUE, walk_mp4 },
  { "\\x1a\\x45\\xdf\\xa3", "matroska", TRUE, walk_matroska },
  { "RIFF.{4}AVI ", "avi", TRUE, walk_avi },
  { "\\x30\\x26\\xb2\\x75", "asf", TRUE, walk_chunks, &asf },
  { "(?:G.{187}){4}|(?:.{4}G.{187}){4}", "mpegts", TRUE },
  { "\\x00\\x00\\x01\\xba", "mpeg", TRUE },
  { "\\x06\\x0e\\x2b\\x34", "mxf", TRUE },
  { "FLV\\x01", "flv", TRUE },
  { "#!AMR", "amr", TRUE },
  { "\\x0b\\x77", "ac3", TRUE },
  { "wvpk", "wv", TRUE },
};

/* Stray bytes may come before the first frame. */
static const Kind padded_mp3 = { NULL, "mp3", FALSE, walk_mp3 };

/* libsndfile may still know it. */
static const Kind unknown = { NULL };

static const Kind *
find_kind (LwFileWindow *file, goffset start)
{
  LwSpan head = lw_file_window_peek_head (file, start);

  /* Text can spell some of the signatures. */
  if (lw_signature_matches ("[^\\x00-\\x08]*+.", head))
    for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
      if (lw_signature_matches (kinds[i].signature, head))
        return &kinds[i];

  return start > 0 ? &padded_mp3 : NULL;
}

gboolean
lw_container_is_known (LwFileWindow *file)
{
  return find_kind (file, lw_id3_skip (file, 0)) != NULL;
}

LwContainer *
lw_container_open (const char *path)
{
  LwFileWindow *file = lw_file_window_open (path);
  g_autofree char *lower = g_ascii_strdown (path, -1);
  LwContainer *self;
  const Kind *kind;
  goffset start;

  if (file == NULL)
    return NULL;

  start = lw_id3_skip (file, 0);
  kind = find_kind (file, start);
  if (kind == NULL)
    kind = g_str_has_suffix (lower, ".mp3") ? &padded_mp3 : &unknown;

  self = g_new (LwContainer, 1);
  *self = (LwContainer){ file, kind->demuxer, kind->needs_ffmpeg, lw_sound_part_array_new () };
  if (kind->walk != NULL)
    kind->walk (self, kind, start);
  if (self->parts->len == 0)
    add_part (self, (LwSoundPart){ 0, file->size });

  return self;
}

void
lw_container_free (LwContainer *self)
{
  lw_file_window_free (self->file);
  g_array_unref (self->parts);
  g_free (self);
}
