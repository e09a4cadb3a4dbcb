#pragma once

#include "formats/capture/lw-headings.h"
#include "formats/lw-format.h"
#include "model/lw-i18n.h"

extern const LwChoice lw_angle_units[];

#define LW_OPTION_SCALE                                                                            \
  {                                                                                                \
    "scale", N_ ("Scale"), N_ ("Multiplies every weight; 0.01 reads percentages"),                 \
      LW_OPTION_NUMBER, NULL, 0.0001, 100                                                          \
  }
#define LW_OPTION_ANGLE_UNIT                                                                       \
  {                                                                                                \
    "angle-unit", N_ ("Angle unit"), N_ ("What HeadYaw, LeftEyePitch and the like count"),         \
      LW_OPTION_CHOICE, .choices = lw_angle_units                                                  \
  }

/* Brings the document's weights to fractions and its angles to radians, if the reader has those
 * options. The user has the say, then the nullable @stated measure of each channel, and then the
 * size of the values. */
void lw_reading_convert_measures (LwReading *reading, const LwMeasure *stated);
