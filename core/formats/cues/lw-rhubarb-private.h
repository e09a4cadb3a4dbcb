#pragma once

#include "formats/lw-format.h"

LwSniff lw_rhubarb_sniff_tsv (LwInput *input);
gboolean lw_rhubarb_read_tsv (LwReading *reading);
gboolean lw_rhubarb_write_tsv (LwWriting *writing, GError **error);

LwSniff lw_rhubarb_sniff_xml (LwInput *input);
gboolean lw_rhubarb_read_xml (LwReading *reading);
gboolean lw_rhubarb_write_xml (LwWriting *writing, GError **error);

LwSniff lw_rhubarb_sniff_json (LwInput *input);
gboolean lw_rhubarb_read_json (LwReading *reading);
gboolean lw_rhubarb_write_json (LwWriting *writing, GError **error);
