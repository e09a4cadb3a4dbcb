#pragma once

#include "audio/lw-sound.h"
#include "formats/lw-format.h"

/* What is to be exported, how, and where. */
typedef struct
{
  const LwDocument *document;
  const LwFormat *format;
  const LwSettings *settings; /* of the format's write options */
  const char *path;     /* "-" is standard output; %NULL is a trial, for its notes and summary */
  const LwSound *sound; /* the document's, decoded; nullable */
  const LwCharacter *character; /* the recipe's, loaded; nullable */
  gboolean force;               /* lets the output replace one of the inputs */
  gboolean each_voice;          /* writes a file for each; see lw_export_list_outputs() */
  LwProgress progress;          /* only the writers of pictures report any */
} LwExport;
