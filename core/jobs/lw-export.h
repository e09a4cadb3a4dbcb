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

/* What an export holds. */
typedef struct
{
  guint n_channels; /* 0 for a format of cues */
  gsize n_keys;
  double duration;
  double error; /* the most that thinning moved a weight */
} LwExportSummary;

/* Bakes and writes. A failure leaves any old file as it was. @summary is nullable. */
gboolean lw_export (const LwExport *self,
                    LwExportSummary *summary,
                    LwNotes *notes,
                    GCancellable *cancellable,
                    GError **error);

/* The file's name for a clip of @document: its stem and the format's suffix. */
char *lw_export_suggest_name (const LwDocument *document, const LwFormat *format);
