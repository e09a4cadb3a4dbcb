#pragma once

#include <glib.h>

/* The CMU phones that English spelling suggests for @word, of the letters a to z. Never empty,
 * unless @word is. */
char *lw_letter_rules_apply (const char *word);
