#pragma once

#include "formats/lw-format.h"
#include "formats/lw-solo-option.h"
#include "formats/pictures/lw-pixels.h"
#include "model/lw-i18n.h"
#include "render/lw-scene.h"

/* What the writers of pictures share. */

/* clang-format off */
#define LW_OPTIONS_OF_PICTURES                                                                     \
  { "size", N_ ("Size"), N_ ("WIDTHxHEIGHT in pixels; 1280x720, or 640x360 for a GIF"),            \
    LW_OPTION_TEXT },                                                                              \
  { "background", N_ ("Background"),                                                               \
    N_ ("A colour such as white or #00b140, or transparent, which all but MP4 and GIF start as"),  \
    LW_OPTION_TEXT },                                                                              \
  LW_OPTION_SOLO,                                                                                  \
  { "words", N_ ("Show words"), N_ ("Burn in what is being said"), LW_OPTION_BOOLEAN, "false" },   \
  { "frame-numbers", N_ ("Show frame numbers"), N_ ("Burn in each frame’s number, from 1"),        \
    LW_OPTION_BOOLEAN, "false" }
/* clang-format on */

/* The scene makes plans of its own. These only say which settings reach them. */
#define LW_NEEDS_OF_PICTURES                                                                       \
  {                                                                                                \
    LW_PAYLOAD_FRAMES, .is_for_engine = TRUE, .counts_frames = TRUE, .can_solo = TRUE              \
  }

/* What a kind of file can hold, and what it has unless the settings say otherwise. */
typedef struct
{
  int width;
  int height;
  int max_fps;
  gboolean starts_opaque;
  gboolean is_always_opaque;
  gboolean needs_even_sides;
} LwPictureTraits;

/* The scene that the settings describe, within the limits, but not loaded yet. */
LwScene *
lw_writing_new_scene (const LwWriting *self, const LwPictureTraits *traits, GError **error);

/* One run through a scene's frames. */
typedef struct
{
  LwPixelsFunc convert;
  gboolean (*take) (gpointer data, gint64 frame, GBytes *pixels, GError **error);
  gpointer data;
  LwRange progress;       /* the part of the whole export that it is */
  gboolean skips_repeats; /* a picture need only be taken once */
} LwPicturePass;

/* A picture is painted and converted once, for as long as it holds or keeps coming back. */
gboolean lw_writing_run_pass (const LwWriting *self,
                              LwScene *scene,
                              const LwPicturePass *pass,
                              GError **error);
