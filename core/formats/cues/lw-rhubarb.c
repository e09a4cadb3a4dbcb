/* Rhubarb Lip Sync's three forms of one list: TSV, XML and JSON. */

#include "formats/cues/lw-cue-writer.h"
#include "formats/cues/lw-rhubarb-private.h"

static const LwOption tsv_options[] = { LW_OPTION_RHUBARB_SHAPES, { 0 } };
static const LwOption linked_options[] = { LW_OPTION_RHUBARB_SHAPES, LW_OPTION_SOUND, { 0 } };

#define USAGE                                                                                      \
  N_ (                                                                                             \
    "Works wherever Rhubarb Lip Sync’s own output does. Each cue names a mouth, A to H, or X for rest.")

const LwFormat lw_format_rhubarb_tsv = {
  .id = "rhubarb-tsv",
  .label = N_ ("Rhubarb TSV"),
  .suffixes = { ".tsv" },
  .group = LW_FORMAT_CUES,
  .sniff = lw_rhubarb_sniff_tsv,
  .read = lw_rhubarb_read_tsv,
  .write = lw_rhubarb_write_tsv,
  .write_options = tsv_options,
  .usage = USAGE,
  .needs = { LW_PAYLOAD_CUES, .vocabulary = LW_VOCABULARY_RHUBARB },
};

const LwFormat lw_format_rhubarb_xml = {
  .id = "rhubarb-xml",
  .label = N_ ("Rhubarb XML"),
  .suffixes = { ".xml" },
  .group = LW_FORMAT_CUES,
  .sniff = lw_rhubarb_sniff_xml,
  .read = lw_rhubarb_read_xml,
  .write = lw_rhubarb_write_xml,
  .write_options = linked_options,
  .usage = USAGE,
  .needs = { LW_PAYLOAD_CUES, .vocabulary = LW_VOCABULARY_RHUBARB },
};

const LwFormat lw_format_rhubarb_json = {
  .id = "rhubarb-json",
  .label = N_ ("Rhubarb JSON"),
  .suffixes = { ".cues.json" },
  .group = LW_FORMAT_CUES,
  .sniff = lw_rhubarb_sniff_json,
  .read = lw_rhubarb_read_json,
  .write = lw_rhubarb_write_json,
  .write_options = linked_options,
  .usage = USAGE,
  .needs = { LW_PAYLOAD_CUES, .vocabulary = LW_VOCABULARY_RHUBARB },
};
