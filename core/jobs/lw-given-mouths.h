#pragma once

#include "model/lw-document.h"

/* Folders of drawings that are given for one job, over whatever looks its documents have. They are
 * a cast, in which the member called "" stands for everyone. */

/* Each of @arguments is DIR or VOICE=DIR. Fails unless the folders hold drawings. */
GPtrArray *lw_given_mouths_parse (const char *const *arguments, GError **error);

/* Lays the nullable @mouths over @document. The drawings take the place of a character, but for
 * those of everyone where the same job's @recipe names one. */
void
lw_given_mouths_apply (const GPtrArray *mouths, const LwSettings *recipe, LwDocument *document);

/* Fails if the nullable @mouths name a voice that @document lacks. */
gboolean
lw_given_mouths_check_voices (const GPtrArray *mouths, const LwDocument *document, GError **error);
