#pragma once

#include "jobs/lw-export-request.h"

/* Whether the export writes a file for each voice, named after it. It does not if the format holds
 * them all, or if there is only one and that has no name of its own. */
gboolean lw_export_is_split (const LwExport *self);

/* The paths that the export writes: its own, or for each voice in turn “scene-ANN.dat” in place of
 * “scene.dat”. They differ even where letter case is ignored. A trial has none. */
GPtrArray *lw_export_list_outputs (const LwExport *self);

/* Whether several voices speak in @document, and a file of @format holds only one. */
gboolean lw_export_has_several_speakers (const LwDocument *document, const LwFormat *format);

/* Whether the export would leave out speakers, though nobody chose one. */
gboolean lw_export_loses_speakers (const LwExport *self);

/* The name of @voice, made short and safe as a part of a file's name on any system. */
char *lw_voice_dup_file_tag (const LwVoice *voice);
