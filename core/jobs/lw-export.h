#pragma once

#include "audio/lw-sound.h"
#include "formats/lw-format.h"

typedef struct
{
  const LwDocument *document;
  const LwFormat *format;
  const LwSettings *settings; /* of the format's write options */
  const char
    *path; /* "-" is standard output; %NULL only tries the export out, for its summary and notes */
  const LwSound *sound; /* the document's, decoded; nullable */
} LwExport;

/* Bakes and writes. A failure leaves any old file as it was. @summary is nullable. */
gboolean lw_export (const LwExport *self,
                    LwExportSummary *summary,
                    LwNotes *notes,
                    GCancellable *cancellable,
                    GError **error);

/* The file's name for a clip of @document: its stem and the format's suffix. */
char *lw_export_suggest_name (const LwDocument *document, const LwFormat *format);
