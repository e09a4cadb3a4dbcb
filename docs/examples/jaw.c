/* Prints how far the jaw opens in a track, then exports the track as ARKit curves. */

#include <lipwright.h>

static void
print_notes (char **notes)
{
  for (char **note = notes; *note != NULL; note++)
    g_printerr ("note: %s\n", *note);
}

static gboolean
print_jaw (const LipwrightDocument *document, GError **error)
{
  g_autoptr (LipwrightTrack) track = lipwright_document_bake (document, NULL, NULL, error);
  const LipwrightChannel *jaw;

  if (track == NULL)
    return FALSE;

  jaw = lipwright_track_find_channel (track, "jawOpen");
  for (int i = 0; jaw != NULL && i * 0.5 <= lipwright_track_get_duration (track); i++)
    g_print ("%.1f s\t%.3f\n", i * 0.5, lipwright_channel_sample (jaw, i * 0.5));

  return TRUE;
}

static gboolean
convert (const char *input, const char *output, GError **error)
{
  const char *paths[] = { input, NULL };
  g_auto (GStrv) read_notes = NULL;
  g_auto (GStrv) write_notes = NULL;
  g_autoptr (LipwrightDocument) document =
    lipwright_document_open (paths, NULL, NULL, &read_notes, error);

  if (document == NULL || !lipwright_document_set_option (document, "retarget", "arkit", error)
      || !print_jaw (document, error)
      || !lipwright_document_export (document, output, NULL, NULL, &write_notes, NULL, error))
    return FALSE;

  print_notes (read_notes);
  print_notes (write_notes);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc != 3)
    {
      g_printerr ("usage: jaw INPUT OUTPUT\n");
      return 2;
    }

  if (convert (argv[1], argv[2], &error))
    return 0;

  g_printerr ("jaw: %s\n", error->message);
  return 1;
}
