/* The skin: ears, cheeks, jaw and nose, and the neck and shoulders below them. */

#include "render/lw-face-parts.h"

#define GOLD 0xf6c453
#define NOSTRIL 0x9c523e

#define NOSE_Y 44.0
#define NOSE_DEPTH ((LwFaceDepth){ 76, 76 })
#define EAR_DEPTH ((LwFaceDepth){ -6, -6 })

/* The chin covers this share of the teeth's travel, which keeps an open face in proportion. */
#define CHIN_FOLLOW 0.85

/* clang-format off */
static const LwFacePoint outline[] = {
  {    0, -136 },
  {   60, -136 }, {   99,  -96 }, {   99,  -30 },
  {   99,  -10 }, {  101,   10 }, {   99,   32 },
  {   97,   62 }, {   86,   88 }, {   62,  108 },
  {   42,  125 }, {   22,  136 }, {    0,  136 },
  {  -22,  136 }, {  -42,  125 }, {  -62,  108 },
  {  -86,   88 }, {  -97,   62 }, {  -99,   32 },
  { -101,   10 }, {  -99,  -10 }, {  -99,  -30 },
  {  -99,  -96 }, {  -60, -136 }, {    0, -136 },
};

static const LwFacePoint ear[] = {
  {   88,    2 },
  {  100,  -16 }, {  119,  -12 }, {  118,   10 },
  {  117,   28 }, {  110,   48 }, {   98,   48 },
  {   92,   48 }, {   86,   44 }, {   84,   40 },
};

static const LwFacePoint neck[] = {
  {  -39,   80 },
  {  -36,  130 }, {  -36,  160 }, {  -58,  176 },
  {  -50,  226 }, {   50,  226 }, {   58,  176 },
  {   36,  160 }, {   36,  130 }, {   39,   80 },
};

static const LwFacePoint sweater[] = {
  { -152,  226 },
  { -146,  194 }, { -104,  184 }, {  -54,  171 },
  {  -40,  212 }, {   40,  212 }, {   54,  171 },
  {  104,  184 }, {  146,  194 }, {  152,  226 },
};

static const LwFacePoint collar[] = {
  {  -50,  168 },
  {  -38,  208 }, {   38,  208 }, {   50,  168 },
  {   55,  169 }, {   60,  171 }, {   65,  173 },
  {   52,  225 }, {  -52,  225 }, {  -65,  173 },
  {  -60,  171 }, {  -55,  169 }, {  -50,  168 },
};
/* clang-format on */

static LwFacePoint
project_body (const LwFace *face, LwFacePoint point)
{
  return point;
}

static LwFacePoint
project_ear (const LwFace *face, LwFacePoint point)
{
  return lw_face_project (face, EAR_DEPTH, point);
}

/* Moves a point of the outline with the jaw and the cheeks. */
static LwFacePoint
project_outline (const LwFace *face, LwFacePoint point)
{
  const LwFaceSide *side = point.x > 0 ? &face->left : &face->right;
  LwFacePoint jaw = lw_face_get_jaw (face);
  double on_jaw = lw_face_ramp (point.y, 20, 136);

  /* Straight slopes keep the handles of each joint in line, so a puffed cheek has no kink. */
  double on_cheek = CLAMP (fmin ((point.y - 10) / 60, (170 - point.y) / 82), 0, 1);
  double swell =
    0.17 * face->puff + 0.035 * side->smile + 0.02 * side->cheek_squint - 0.035 * face->pucker;
  LwFaceDepth depth = { 22 + 30 * on_jaw, LW_FACE_SURFACE.rim };

  point.x *= 1 + swell * on_cheek + 0.1 * face->jaw_forward * on_jaw;
  point.x += jaw.x * on_jaw;
  point.y += (CHIN_FOLLOW * jaw.y + 5 * face->jaw_forward - 3 * face->shrug_lower) * on_jaw;

  return lw_face_project (face, depth, point);
}

static void
paint_neck_shadow (cairo_t *cr, const LwFace *face)
{
  LwFacePoint chin = project_outline (face, (LwFacePoint){ 0, 136 });

  cairo_save (cr);
  lw_face_trace (cr, face, project_body, neck, G_N_ELEMENTS (neck));
  cairo_clip (cr);

  lw_face_trace_ellipse (cr, (LwFacePoint){ chin.x / 2 + 8, chin.y - 46 }, 62, 70);
  lw_face_fill (cr, LW_FACE_SKIN_SHADE, 1);
  lw_face_trace_ellipse (cr, (LwFacePoint){ chin.x / 2 + 4, chin.y - 46 }, 66, 55);
  lw_face_fill (cr, LW_FACE_SKIN_LINE, 0.35);

  cairo_restore (cr);
}

void
lw_face_paint_body (cairo_t *cr, const LwFace *face)
{
  static const LwFaceCurve sheen = { { -72, 183 }, { -104, 191 }, { -130, 198 }, { -140, 218 } };
  static const LwFaceCurve shade = { { 70, 180 }, { 104, 191 }, { 136, 198 }, { 145, 225 } };

  lw_face_trace (cr, face, project_body, neck, G_N_ELEMENTS (neck));
  lw_face_fill (cr, LW_FACE_SKIN, 1);
  paint_neck_shadow (cr, face);

  lw_face_trace (cr, face, project_body, sweater, G_N_ELEMENTS (sweater));
  lw_face_fill (cr, face->colors->sweater, 1);
  lw_face_paint_line (cr, &sheen, 5, face->colors->sweater_light, 1);
  lw_face_paint_line (cr, &shade, 7, face->colors->sweater_shade, 0.6);

  lw_face_trace (cr, face, project_body, collar, G_N_ELEMENTS (collar));
  lw_face_fill (cr, face->colors->sweater_shade, 1);
}

/* Only the left ear shows; the hair covers the other. */
static void
paint_ear (cairo_t *cr, const LwFace *face)
{
  static const LwFaceCurve fold = { { 101, 6 }, { 112, -6 }, { 115, 14 }, { 103, 32 } };
  LwFacePoint slide = project_ear (face, (LwFacePoint){ 0, 0 });

  lw_face_trace (cr, face, project_ear, ear, G_N_ELEMENTS (ear));
  lw_face_fill (cr, LW_FACE_SKIN_SHADE, 1);

  cairo_save (cr);
  cairo_translate (cr, slide.x, slide.y);
  lw_face_paint_line (cr, &fold, 3.5, LW_FACE_SKIN_LINE, 0.7);

  /* The earring hangs plumb however the head rolls. */
  cairo_translate (cr, 104, 42);
  cairo_rotate (cr, -face->roll);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  lw_face_trace_ellipse (cr, (LwFacePoint){ 0, 14 }, 10, 15);
  lw_face_trace_ellipse (cr, (LwFacePoint){ 0, 13 }, 7, 11);
  lw_face_fill (cr, GOLD, 1);
  cairo_restore (cr);
}

static void
paint_cheek (cairo_t *cr, const LwFace *face, const LwFaceSide *side)
{
  static const LwFacePoint freckles[] = {
    { -16, -8 }, { -6, -3 }, { 3, -9 }, { -20, 1 }, { 10, -2 }
  };
  static const LwFaceCurve bulge = { { -18, 26 }, { -26, 34 }, { -26, 48 }, { -18, 56 } };
  static const LwFaceCurve apple = { { -28, -14 }, { -16, -20 }, { 0, -21 }, { 12, -16 } };
  double lift = 5 * side->smile + 6 * side->cheek_squint + 2 * side->sneer;
  double size = 1 + 0.2 * face->puff;

  cairo_save (cr);
  lw_face_move_onto (cr, face, (LwFacePoint){ side->sign * (59 + 6 * face->puff), 42 - lift });
  cairo_scale (cr, side->sign, 1);

  lw_face_paint_glow (cr, (LwFacePoint){ 0, 10 * face->puff }, 31 * size, 22 * size, LW_FACE_BLUSH,
                      0.42 + 0.025 * lift + 0.15 * face->puff);
  lw_face_paint_line (cr, &apple, 2, LW_FACE_SKIN_LINE,
                      0.35 * side->cheek_squint * side->cheek_squint);
  lw_face_paint_line (cr, &bulge, 2.4, LW_FACE_SKIN_LINE,
                      0.6 * lw_face_ramp (face->puff, 0.2, 0.9));

  for (gsize i = 0; i < G_N_ELEMENTS (freckles); i++)
    lw_face_trace_ellipse (cr, freckles[i], 1.2, 1.2);
  lw_face_fill (cr, LW_FACE_SKIN_LINE, 0.45);

  cairo_restore (cr);
}

static void
paint_nostril (cairo_t *cr, const LwFaceSide *side)
{
  static const LwFaceCurve wing = { { 12, -7 }, { 18, -3 }, { 18, 3 }, { 12, 5 } };
  static const LwFaceCurve hole = { { 4, 5.5 }, { 6, 2.5 }, { 9, 2 }, { 12, 4 } };
  static const LwFaceCurve wrinkle = { { 4, -28 }, { 9, -26 }, { 13, -22 }, { 15, -16 } };

  cairo_save (cr);
  cairo_scale (cr, side->sign, 1);
  cairo_translate (cr, side->sneer + side->smile, -5 * side->sneer);

  lw_face_paint_line (cr, &wing, 2, LW_FACE_SKIN_LINE, 0.45);
  lw_face_paint_line (cr, &hole, 2.6 + side->sneer, NOSTRIL, 0.75);
  lw_face_paint_line (cr, &wrinkle, 2, LW_FACE_SKIN_LINE,
                      0.7 * lw_face_ramp (side->sneer, 0.2, 0.9));

  cairo_restore (cr);
}

static void
paint_nose (cairo_t *cr, const LwFace *face)
{
  static const LwFaceCurve tip_top = { { -14, 2 }, { -6, 1 }, { 6, 1 }, { 15, 0 } };
  static const LwFaceCurve tip_bottom = { { -14, 2 }, { -5, 13 }, { 8, 13 }, { 15, 0 } };
  double lift = face->left.sneer + face->right.sneer;
  LwFacePoint tip = lw_face_project (face, NOSE_DEPTH, (LwFacePoint){ 0, NOSE_Y - lift });
  double lean = -14 * face->yaw;
  LwFaceCurve bridge = { { 9 + lean, -44 }, { 5 + lean, -28 }, { 8, -16 }, { 15, -3 } };

  cairo_save (cr);
  cairo_translate (cr, tip.x, tip.y);

  lw_face_paint_glow (cr, (LwFacePoint){ 0, -4 }, 17, 14, LW_FACE_BLUSH, 0.35);
  lw_face_paint_line (cr, &bridge, 4.5, LW_FACE_SKIN_SHADE, 0.55);
  lw_face_trace_between (cr, &tip_top, &tip_bottom);
  lw_face_fill (cr, LW_FACE_SKIN_SHADE, 0.9);
  lw_face_trace_ellipse (cr, (LwFacePoint){ -2.5, -7 }, 4.5, 3);
  lw_face_fill (cr, LW_FACE_SKIN_LIGHT, 0.75);

  paint_nostril (cr, &face->left);
  paint_nostril (cr, &face->right);

  cairo_restore (cr);
}

void
lw_face_paint_head (cairo_t *cr, const LwFace *face)
{
  paint_ear (cr, face);

  cairo_save (cr);
  lw_face_trace (cr, face, project_outline, outline, G_N_ELEMENTS (outline));
  lw_face_set_color (cr, LW_FACE_SKIN_RIM, 1);
  cairo_fill_preserve (cr);
  cairo_clip (cr);

  /* The light comes from the viewer's upper left, so a shifted outline leaves a rim of shade. */
  cairo_translate (cr, -8, -3);
  lw_face_trace (cr, face, project_outline, outline, G_N_ELEMENTS (outline));
  lw_face_fill (cr, LW_FACE_SKIN, 1);

  cairo_translate (cr, 9, 11);
  lw_face_trace_fringe (cr, face);
  lw_face_fill (cr, LW_FACE_SKIN_SHADE, 0.8);
  cairo_restore (cr);

  paint_cheek (cr, face, &face->left);
  paint_cheek (cr, face, &face->right);
  paint_nose (cr, face);
}
