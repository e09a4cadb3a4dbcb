/* A wavy bob, parted on the subject's left and tucked behind that ear. */

#include "render/lw-face-parts.h"

typedef enum
{
  HAIR,
  HAIR_LIGHT,
  HAIR_SHADE,
  HAIR_DEEP,
} Tone;

typedef struct
{
  LwFaceCurve curve;
  double width;
  Tone tone;
} Strand;

/* clang-format off */
static const LwFacePoint silhouette[] = {
  {   34, -163 },
  {  -10, -188 }, {  -94, -170 }, { -123, -102 },
  { -140,  -62 }, { -133,  -26 }, { -144,   14 },
  { -154,   50 }, { -164,   92 }, { -140,  128 },
  { -139,  124 }, { -138,  120 }, { -138,  116 },
  { -134,  156 }, { -104,  182 }, {  -56,  184 },
  {  -20,  186 }, {   20,  186 }, {   56,  184 },
  {   96,  182 }, {  124,  162 }, {  130,  128 },
  {  131,  131 }, {  131,  135 }, {  130,  139 },
  {  158,  108 }, {  152,   62 }, {  140,   22 },
  {  130,  -12 }, {  137,  -52 }, {  122,  -96 },
  {  108, -138 }, {   74, -168 }, {   34, -163 },
};

static const LwFacePoint nape[] = {
  {  -96,  -20 },
  { -116,   40 }, { -124,  120 }, {  -78,  176 },
  {  -30,  184 }, {   30,  184 }, {   76,  176 },
  {  120,  126 }, {  122,   40 }, {   96,  -20 },
};

/* The long lock that sweeps from the parting across the forehead and down the right cheek. */
static const LwFacePoint sweep[] = {
  {   36, -116 },
  {   22,  -88 }, {   -8,  -68 }, {  -44,  -62 },
  {  -37,  -66 }, {  -31,  -71 }, {  -27,  -76 },
  {  -52,  -62 }, {  -82,  -58 }, {  -91,  -20 },
  {  -98,   10 }, {  -96,   50 }, { -104,   78 },
  { -108,   92 }, { -114,  102 }, { -122,  110 },
  { -118,   90 }, { -130,   66 }, { -130,   30 },
  { -130,    0 }, { -132,  -56 }, { -116,  -98 },
  {  -92, -158 }, {  -14, -178 }, {   32, -158 },
  {   38, -146 }, {   39, -130 }, {   36, -116 },
};

/* The short side. */
static const LwFacePoint tuck[] = {
  {   33, -117 },
  {   52,  -98 }, {   80,  -82 }, {   88,  -48 },
  {   92,  -30 }, {   93,  -12 }, {   96,    8 },
  {   99,   -4 }, {  104,  -12 }, {  114,  -12 },
  {  130,  -30 }, {  128,  -66 }, {  116,  -96 },
  {  102, -132 }, {   72, -160 }, {   32, -158 },
  {   30, -146 }, {   30, -130 }, {   33, -117 },
};

static const Strand back_strands[] = {
  { { { -136,   20 }, { -148,   60 }, { -150,   90 }, { -138,  118 } }, 4, HAIR },
  { { { -128,   84 }, { -130,  120 }, { -122,  150 }, {  -96,  170 } }, 6, HAIR },
  { { {  124,    0 }, {  130,   40 }, {  150,   80 }, {  132,  122 } }, 8, HAIR },
  { { {  124,   64 }, {  130,  100 }, {  122,  144 }, {   96,  168 } }, 5, HAIR },
};

static const Strand front_strands[] = {
  { { {   34, -162 }, {   39, -146 }, {   38, -130 }, {   35, -114 } }, 3.5, HAIR_DEEP },
  { { {   30, -128 }, {   16, -104 }, {   -4,  -88 }, {  -30,  -74 } }, 3.5, HAIR_SHADE },
  { { {   22, -138 }, {  -30, -108 }, {  -96, -104 }, { -106,  -10 } }, 4.5, HAIR_SHADE },
  { { { -112,  -60 }, { -122,  -10 }, { -106,   40 }, { -117,   92 } }, 4, HAIR_SHADE },
  { { {   44, -128 }, {   76, -108 }, {  100,  -76 }, {  102,  -18 } }, 4, HAIR_SHADE },
  { { {   14, -150 }, {  -30, -152 }, {  -80, -130 }, { -104,  -82 } }, 11, HAIR_LIGHT },
  { { {    8, -118 }, {  -18,  -98 }, {  -52,  -94 }, {  -78,  -66 } }, 6, HAIR_LIGHT },
  { { {  -10, -162 }, {  -44, -160 }, {  -72, -148 }, {  -92, -124 } }, 3, HAIR_LIGHT },
  { { {   52, -146 }, {   82, -134 }, {  104, -106 }, {  113,  -66 } }, 8, HAIR_LIGHT },
  { { { -122,  -36 }, { -126,  -10 }, { -122,   16 }, { -123,   46 } }, 3.5, HAIR_LIGHT },
};
/* clang-format on */

/* The hairline moves with the skin, but the crown has to stay inside the silhouette. */
static LwFacePoint
project_front (const LwFace *face, LwFacePoint point)
{
  double forward = lw_face_ramp (point.y, -185, -70);
  LwFaceDepth depth = { LW_FACE_SURFACE.middle * forward, LW_FACE_SURFACE.rim * forward };

  return lw_face_project (face, depth, point);
}

static LwFacePoint
project_back (const LwFace *face, LwFacePoint point)
{
  /* The ends hang behind the neck, so they swing against the turn. */
  double z = -16 * lw_face_ramp (point.y, 20, 160);

  return lw_face_project (face, (LwFaceDepth){ z, z }, point);
}

static void
paint_strands (
  cairo_t *cr, const LwFace *face, LwFaceProjection project, const Strand *strands, gsize n_strands)
{
  const LwFaceColors *colors = face->colors;
  const LwFaceColor tones[] = { colors->hair, colors->hair_light, colors->hair_shade,
                                colors->hair_deep };

  for (gsize i = 0; i < n_strands; i++)
    {
      const LwFaceCurve *flat = &strands[i].curve;
      LwFaceCurve curve = {
        project (face, flat->from),
        project (face, flat->leave),
        project (face, flat->arrive),
        project (face, flat->to),
      };

      lw_face_paint_line (cr, &curve, strands[i].width, tones[strands[i].tone], 1);
    }
}

void
lw_face_paint_back_hair (cairo_t *cr, const LwFace *face)
{
  lw_face_trace (cr, face, project_back, silhouette, G_N_ELEMENTS (silhouette));
  lw_face_fill (cr, face->colors->hair_shade, 1);

  lw_face_trace (cr, face, project_back, nape, G_N_ELEMENTS (nape));
  lw_face_fill (cr, face->colors->hair_deep, 1);

  paint_strands (cr, face, project_back, back_strands, G_N_ELEMENTS (back_strands));
}

void
lw_face_trace_fringe (cairo_t *cr, const LwFace *face)
{
  lw_face_trace (cr, face, project_front, sweep, G_N_ELEMENTS (sweep));
  lw_face_trace (cr, face, project_front, tuck, G_N_ELEMENTS (tuck));
}

void
lw_face_paint_front_hair (cairo_t *cr, const LwFace *face)
{
  lw_face_trace (cr, face, project_front, tuck, G_N_ELEMENTS (tuck));
  lw_face_fill (cr, face->colors->hair, 1);

  lw_face_trace (cr, face, project_front, sweep, G_N_ELEMENTS (sweep));
  lw_face_fill (cr, face->colors->hair, 1);

  paint_strands (cr, face, project_front, front_strands, G_N_ELEMENTS (front_strands));
}
