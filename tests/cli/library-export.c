/* Exports a file as a program that uses the library would: library-export IN OUT FORMAT */

#include "api/lipwright.h"

int
main (int argc, char **argv)
{
  g_autoptr (LipwrightDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (argc, ==, 4);

  document = lipwright_document_open ((const char *[]){ argv[1], NULL }, NULL, NULL, NULL, &error);
  if (document != NULL)
    lipwright_document_export (document, argv[2], argv[3], NULL, NULL, NULL, &error);
  g_assert_no_error (error);

  return 0;
}
