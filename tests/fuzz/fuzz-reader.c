/* A libFuzzer target for the reader that $LIPWRIGHT_FUZZ_READER names, or for telling formats apart
 * if that is "sniff". Whatever is read is also written, and what is written must read back. */

#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

#include "jobs/lw-export.h"
#include "jobs/lw-source.h"

/* A few bytes can describe hours of frames, and writing those would only be slow. */
#define MAX_WRITTEN_FRAMES 3000

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static LwDocument *
read_input (LwInput *input)
{
  const char *id = g_getenv ("LIPWRIGHT_FUZZ_READER");
  const LwFormat *format =
    g_str_equal (id, "sniff") ? lw_format_sniff (input) : lw_format_find_reader (id, NULL);
  g_autoptr (LwSettings) settings = format != NULL ? lw_format_new_read_settings (format) : NULL;
  LwDocument *document = format != NULL ? lw_format_read (format, input, settings) : NULL;

  g_assert ((document != NULL) == lw_input_ok (input));
  g_assert (document != NULL || g_utf8_validate (input->error->message, -1, NULL));

  return document;
}

static void
check_document (const LwDocument *document)
{
  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];

      for (guint j = 0; j < voice->cues->len; j++)
        {
          const LwCue *cue = lw_voice_get_cue (voice, j);

          g_assert (cue->start == (j > 0 ? cue[-1].end : 0) && cue->start < cue->end);
          g_assert (*cue->shape != '\0' && g_utf8_validate (cue->shape, -1, NULL));
        }
    }

  for (guint i = 0; i < document->channels->len; i++)
    {
      const LwChannel *channel = document->channels->pdata[i];

      g_assert (channel->times[0] >= 0 && g_utf8_validate (channel->name, -1, NULL));
      for (gsize key = 1; key < channel->n_keys; key++)
        g_assert (channel->times[key - 1] < channel->times[key]);
    }
}

static void
write_and_read_back (const LwDocument *document, const LwFormat *format)
{
  g_autofree char *path = g_strdup_printf ("%s/lipwright-fuzz-%d", g_get_tmp_dir (), getpid ());
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (LwSource) copy = NULL;
  g_autoptr (GError) error = NULL;

  if (lw_export (&(LwExport){ document, format, settings, path }, NULL, NULL, NULL, NULL)
      && format->read != NULL)
    copy = lw_source_read (path, format, NULL, &error);
  g_unlink (path);

  /* A model's names have a limit that a table's have not. */
  if (format->group == LW_FORMAT_ENGINE && g_error_matches (error, LW_ERROR, LW_ERROR_LIMIT))
    return;

  g_prefix_error (&error, "%s: ", format->id);
  g_assert_no_error (error);
  if (copy != NULL)
    check_document (copy->document);
}

/* One writer for each input keeps the runs short, and those of pictures are too slow for it. */
static const LwFormat *
pick_writer (gsize number)
{
  g_autoptr (GPtrArray) writers = g_ptr_array_new ();

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if ((*format)->write != NULL && (*format)->group != LW_FORMAT_PICTURES)
      g_ptr_array_add (writers, (gpointer) *format);

  return writers->pdata[number % writers->len];
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (LwInput) input = lw_input_new ("input", data, size, NULL, NULL);
  g_autoptr (LwDocument) document = input != NULL ? read_input (input) : NULL;

  if (document == NULL)
    return 0;

  check_document (document);
  if (document->duration * lw_rate_get_fps (document->rate) <= MAX_WRITTEN_FRAMES)
    write_and_read_back (document, pick_writer (size));

  return 0;
}
