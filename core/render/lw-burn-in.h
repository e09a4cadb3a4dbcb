#pragma once

#include <cairo.h>

#include "model/lw-voice.h"
#include "render/lw-box.h"

/* Text over a render, for review. */

/* What a voice is saying. It borrows from the voice, and is all zero in a pause. */
typedef struct
{
  const char *text; /* the phrase */
  guint word_start; /* the bytes in it of the word */
  guint word_end;
} LwCaptionText;

LwCaptionText lw_burn_in_find_words (const LwVoice *voice, double time);

/* Along the bottom of @room, with the word marked. */
void lw_burn_in_words (cairo_t *cr, LwCaptionText words, LwBox room);

/* In the top left corner of @room. */
void lw_burn_in_number (cairo_t *cr, guint number, LwBox room);
