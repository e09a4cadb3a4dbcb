#pragma once

#include <pocketsphinx.h>

#include "audio/speech/lw-phones.h"

/* The finite-state grammar for forced alignment in PocketSphinx. To the aligner each phone is a
 * word. One that begins a real word has a slash and a tag after its name, which shows how many
 * words were passed over. */

/* Adds every phone to the dictionary of @decoder, bare and with each tag. */
void lw_grammar_add_phones (ps_decoder_t *decoder);

/* The ways through @candidates, an array of LwCandidate. Free it with fsg_model_free(). */
fsg_model_t *lw_grammar_new (logmath_t *logs, const GArray *candidates);

/* The index of the candidate that @tag begins, given that of the one heard before it. */
guint lw_grammar_follow_tag (const char *tag, guint previous);
