#include "timeline/lanes/lw-palette.h"

#include <adwaita.h>

static gboolean
is_dark (void)
{
  return adw_style_manager_get_dark (adw_style_manager_get_default ());
}

GdkRGBA
lw_palette_get (LwColor color)
{
  /* As 0xRRGGBBAA: light, then dark. */
  static const guint32 colors[LW_N_COLORS][2] = {
    [LW_COLOR_BODY] = { 0xffffffff, 0x1e1e22ff },
    [LW_COLOR_OUTSIDE] = { 0xf1f1f3ff, 0x17171aff },
    [LW_COLOR_HEADER] = { 0xf7f7f8ff, 0x28282cff },
    [LW_COLOR_LINE] = { 0x0000001a, 0xffffff17 },
    [LW_COLOR_GRID] = { 0x0000000f, 0xffffff0d },
    [LW_COLOR_TEXT] = { 0x26262bff, 0xf2f2f4ff },
    [LW_COLOR_DIM_TEXT] = { 0x6b6b73ff, 0xa3a3acff },
    [LW_COLOR_WAVE] = { 0x3584e4ff, 0x62a0eaff },
    [LW_COLOR_PLAYHEAD] = { 0xe01b24ff, 0xff6b5eff },
    [LW_COLOR_RANGE] = { 0x3584e4ff, 0x78aeedff },
    [LW_COLOR_WORD] = { 0xe9e9efff, 0x3a3a42ff },
    [LW_COLOR_EVENT] = { 0x9141acff, 0xdc8addff },
    [LW_COLOR_WARNING] = { 0xc64600ff, 0xffa348ff },
  };
  guint32 packed = colors[color][is_dark ()];

  return (GdkRGBA){ (packed >> 24) / 255.0f, (packed >> 16 & 0xff) / 255.0f,
                    (packed >> 8 & 0xff) / 255.0f, (packed & 0xff) / 255.0f };
}

static GdkRGBA
from_hue (float degrees, float saturation, float value)
{
  GdkRGBA color = { .alpha = 1 };

  gtk_hsv_to_rgb (degrees / 360, saturation, value, &color.red, &color.green, &color.blue);
  return color;
}

GdkRGBA
lw_palette_get_viseme (LwViseme viseme)
{
  /* Open vowels are warm, round ones green, and consonants cool. */
  static const float hues[LW_N_VISEMES] = {
    [LW_VISEME_PP] = 268, [LW_VISEME_FF] = 318, [LW_VISEME_TH] = 292, [LW_VISEME_DD] = 228,
    [LW_VISEME_KK] = 246, [LW_VISEME_CH] = 196, [LW_VISEME_SS] = 211, [LW_VISEME_NN] = 184,
    [LW_VISEME_RR] = 125, [LW_VISEME_AA] = 4,   [LW_VISEME_E] = 38,   [LW_VISEME_I] = 54,
    [LW_VISEME_O] = 92,   [LW_VISEME_U] = 155,
  };

  if (viseme == LW_VISEME_SIL || viseme == LW_VISEME_UNKNOWN)
    return from_hue (240, 0.03f, is_dark () ? 0.2f : 0.94f);

  /* Any lighter in the dark, and the names on yellow fall below a contrast of 4.5 to 1. */
  return is_dark () ? from_hue (hues[viseme], 0.56f, 0.46f) : from_hue (hues[viseme], 0.34f, 0.96f);
}

static GdkRGBA
get_line (float hue)
{
  return is_dark () ? from_hue (hue, 0.55f, 0.96f) : from_hue (hue, 0.82f, 0.78f);
}

GdkRGBA
lw_palette_get_region (LwRegion region)
{
  static const float hues[LW_N_REGIONS + 1] = { 22, 345, 305, 190, 265, 42, 140, 215, 165 };

  return get_line (hues[region]);
}

GdkRGBA
lw_palette_get_overlaid (guint index)
{
  static const float hues[] = { 24, 212, 135, 300, 50, 180, 345, 262, 85 };

  return get_line (hues[index % G_N_ELEMENTS (hues)]);
}
