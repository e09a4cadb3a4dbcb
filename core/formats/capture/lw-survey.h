#pragma once

#include "formats/capture/lw-measures.h"

/* Brings the document's channels to our own names and units, decides which are not weights, and
 * notes what is unusual in them. @stated is the measure of each, or %NULL. */
void lw_reading_survey_channels (LwReading *reading, const LwMeasure *stated);
