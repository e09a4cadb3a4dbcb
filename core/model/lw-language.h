#pragma once

#include <glib.h>

#include "model/lw-choice.h"

/* The languages that a transcript may be in, by their BCP 47 codes. Plain "en" is American. */
extern const LwChoice lw_languages[];

/* The code among those that suits @text, such as "pt-BR" for "PT_br" and "de" for "de-AT"; or %NULL
 * if there is none. */
const char *lw_language_find (const char *text);

/* The translated name of @code, a result of lw_language_find(). */
const char *lw_language_get_name (const char *code);

/* Whether @code is @general or a variety of it, as "pt-BR" is of "pt". */
gboolean lw_language_is (const char *code, const char *general);
