/* Prints the CPU time of each call that a program makes to the public library, in milliseconds. */

#include <lipwright.h>
#include <time.h>

typedef struct
{
  char **paths;
  char **recipe;
  gboolean bakes;
  char *format;
  char *output;
} Order;

static void
report (const char *call, clock_t began)
{
  g_print ("%s %.3f\n", call, (double) (clock () - began) * 1e3 / CLOCKS_PER_SEC);
}

static gboolean
set_recipe (LipwrightDocument *document, char **recipe, GError **error)
{
  for (; recipe != NULL && *recipe != NULL; recipe++)
    {
      g_auto (GStrv) halves = g_strsplit (*recipe, "=", 2);

      if (!lipwright_document_set_option (document, halves[0], halves[1], error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
bake (const LipwrightDocument *document, GError **error)
{
  clock_t began = clock ();
  g_autoptr (LipwrightTrack) track = lipwright_document_bake (document, NULL, NULL, error);

  report ("bake", began);
  return track != NULL;
}

static gboolean export(const LipwrightDocument *document, const Order *order, GError **error)
{
  clock_t began = clock ();
  gboolean is_written =
    lipwright_document_export (document, order->output, order->format, NULL, NULL, NULL, error);

  report ("export", began);
  return is_written;
}

static gboolean
run (const Order *order, GError **error)
{
  clock_t began = clock ();
  g_autoptr (LipwrightDocument) document =
    lipwright_document_open ((const char *const *) order->paths, NULL, NULL, NULL, error);

  report ("open", began);
  return document != NULL && set_recipe (document, order->recipe, error)
         && (!order->bakes || bake (document, error))
         && (order->output == NULL || export(document, order, error));
}

int
main (int argc, char **argv)
{
  Order order = { 0 };
  const GOptionEntry entries[] = {
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &order.recipe, "Set an option", "NAME=VALUE" },
    { "bake", 0, 0, G_OPTION_ARG_NONE, &order.bakes, "Bake a track" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &order.format, "The export's format", "ID" },
    { "output", 0, 0, G_OPTION_ARG_FILENAME, &order.output, "Export to this file", "FILE" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &order.paths, NULL, "FILE..." },
    { 0 },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (g_option_context_parse (context, &argc, &argv, &error) && order.paths != NULL
      && run (&order, &error))
    return 0;

  g_printerr ("%s\n", error != NULL ? error->message : "name a file to open");
  return 1;
}
