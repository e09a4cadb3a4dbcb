#pragma once

#include "model/lw-channel.h"

/* Gives @capture's jaw, mouth and tongue @amount of @speech in place of their own. Both are in
 * ARKit's weights, and the capture's names and order stay. */
void lw_merge_speech (GPtrArray *capture, const GPtrArray *speech, double amount, LwGrid grid);
