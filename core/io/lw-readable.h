#pragma once

#include <glib.h>

/* Whatever is written in a format that is also read must be within the limits of reading. */

gboolean lw_check_readable_size (double n_bytes, GError **error);

/* For the whole @text of a JSON or XML file. */
gboolean lw_check_readable_tree (const GString *text, GError **error);
