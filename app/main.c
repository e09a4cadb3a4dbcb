#include "lw-application.h"
#include "model/lw-i18n-setup.h"

int
main (int argc, char **argv)
{
  g_autoptr (LwApplication) application = NULL;

  lw_i18n_setup_program ();
  g_set_application_name ("Lipwright");
  application = lw_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
