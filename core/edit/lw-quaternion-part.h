#pragma once

#include "model/lw-channel.h"

/* The four parts of a rotation mean nothing alone, so they are never edited or blended singly. */
static inline gboolean
lw_channel_is_quaternion_part (const LwChannel *channel)
{
  return channel->kind == LW_CHANNEL_POSE && strstr (channel->name, ".rotation.") != NULL;
}
