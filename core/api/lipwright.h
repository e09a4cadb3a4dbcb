#pragma once

/* liblipwright reads, bakes and exports lip-sync and face capture. Include only this header.
 *
 * Times are in seconds. Text is UTF-8, and paths are in GLib's file name encoding. Nothing may be
 * %NULL unless it is marked (nullable) or (optional). An index must be below its count.
 * Enumerations may gain values. */

#include "lipwright-document.h"
#include "lipwright-error.h"
#include "lipwright-format.h"
#include "lipwright-parts.h"
#include "lipwright-track.h"
