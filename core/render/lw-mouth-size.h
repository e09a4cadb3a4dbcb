#pragma once

/* Of a thumbnail, in pixels at a scale of 1. */
#define LW_MOUTH_WIDTH 34
#define LW_MOUTH_HEIGHT 24
