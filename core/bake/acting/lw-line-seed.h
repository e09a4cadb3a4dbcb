#pragma once

#include "audio/lw-sound.h"
#include "model/lw-document.h"

/* The name of the file that a document was first imported from, without folder or suffix. */
#define LW_KEPT_ORIGIN_STEM "project.origin-stem"

/* A number that tells this line from others: from its @sound, which is nullable, or else its name,
 * and from which voice speaks. No edit of cues or curves changes it, nor does saving or moving. */
guint32 lw_line_seed (const LwDocument *document, const LwSound *sound);
