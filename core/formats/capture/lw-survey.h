#pragma once

#include "formats/lw-format.h"

/* Decides which of the document's channels are not weights, and notes what is unusual in them. */
void lw_reading_survey_channels (LwReading *reading);
