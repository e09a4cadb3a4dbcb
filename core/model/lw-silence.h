#pragma once

#include <glib.h>

/* Whether @label is one of the many ways in which aligners mark a pause or a noise, such as "",
 * "sil", "pau", "[SIL]" and "<p:>". None of them is a word. */
gboolean lw_label_is_silence (const char *label);

/* The same among phones or shapes, where words such as "rest" mean it too. */
gboolean lw_shape_is_silence (const char *name);
