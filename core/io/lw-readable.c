#include "io/lw-readable.h"

#include "io/lw-json-parser.h"
#include "io/lw-xml.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

gboolean
lw_check_readable_size (double n_bytes, GError **error)
{
  return n_bytes <= LW_MAX_FILE_BYTES
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ (
             "the export would pass the limit of 1 GiB for reading it; lower its frame rate, or export a part"));
}

gboolean
lw_check_readable_tree (const GString *text, GError **error)
{
  LwInput input = { .name = _ ("the export could not be read again"),
                    .text = { text->str, text->len } };

  /* No value is shorter than a byte. */
  if (text->len <= LW_MAX_TREE_VALUES)
    return TRUE;

  if (*text->str == '<')
    lw_xml_check_limits (&input);
  else
    input.json = lw_json_parse (&input);

  g_clear_pointer (&input.json, lw_json_file_free);
  return lw_input_finish (&input, error);
}
