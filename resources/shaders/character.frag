uniform sampler2D picture;
uniform vec4 color;
uniform vec2 alphas;   // what lies outside these is left to another pass
uniform float opaque;  // 1 to ignore alpha
uniform float lit;

in vec3 seen_normal;
in vec2 texel;
in vec4 seen_tint;

out vec4 result;

// Light that wraps a little past the terminator, as it does on skin.
float wrapped(vec3 normal, vec3 light)
{
  return max((dot(normal, normalize(light)) + 0.25) / 1.25, 0.0);
}

void main()
{
  vec4 base = color * seen_tint * texture(picture, texel);
  vec3 normal = normalize(gl_FrontFacing ? seen_normal : -seen_normal);
  vec3 light = mix(vec3(0.13, 0.11, 0.11), vec3(0.24, 0.25, 0.28), normal.y * 0.5 + 0.5)
             + vec3(0.78, 0.74, 0.68) * wrapped(normal, vec3(-0.5, 0.5, 0.8))
             + vec3(0.17, 0.19, 0.23) * wrapped(normal, vec3(0.9, -0.1, 0.4));
  float shine = 0.05 * pow(max(dot(normal, normalize(vec3(-0.25, 0.25, 0.95))), 0.0), 30.0);
  float alpha = max(base.a, opaque);

  if (base.a < alphas.x || base.a >= alphas.y)
    discard;

  // A premultiplied colour may not pass its alpha.
  vec3 shade = min(mix(base.rgb, base.rgb * light + shine, lit), 1.0);

  result = vec4(pow(shade, vec3(1.0 / 2.2)), 1.0) * alpha;
}
