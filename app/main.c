#include <locale.h>

#include "lw-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (LwApplication) application = NULL;

  setlocale (LC_ALL, "");
  g_set_application_name ("Lipwright");
  application = lw_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
