#pragma once

/* One of the values that an option takes, with its untranslated name. */
typedef struct
{
  const char *value;
  const char *label;
} LwChoice;
