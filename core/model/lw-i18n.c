#include "model/lw-i18n-setup.h"

#include <locale.h>

#include "lw-config.h"
#include "model/lw-i18n.h"

void
lw_i18n_bind (void)
{
  static gsize bound;

  if (g_once_init_enter (&bound))
    {
      bindtextdomain (GETTEXT_PACKAGE, LW_LOCALEDIR);
      bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
      g_once_init_leave (&bound, TRUE);
    }
}

/* The build leaves its programs in app/ and their translations in po/, beside it. */
static void
prefer_build_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;
  g_autofree char *po = NULL;

  if (folder == NULL || !g_str_has_suffix (folder, "/app"))
    return;

  po = g_canonicalize_filename ("../po", folder);
  if (g_file_test (po, G_FILE_TEST_IS_DIR))
    bindtextdomain (GETTEXT_PACKAGE, po);
}

void
lw_i18n_setup_program (void)
{
  setlocale (LC_ALL, "");
  lw_i18n_bind ();
  prefer_build_folder ();

  /* GtkBuilder and GOption look in the default domain. */
  textdomain (GETTEXT_PACKAGE);
}
