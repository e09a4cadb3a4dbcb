uniform mat4 projection;
uniform mat4 view;
uniform mat4 turn;  // of the head
uniform vec2 neck;  // the heights between which the turn fades in

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 tint;

out vec3 seen_normal;
out vec2 texel;
out vec4 seen_tint;

void main()
{
  float share = smoothstep(neck.x, neck.y, position.y);
  vec3 turned = mix(position, (turn * vec4(position, 1.0)).xyz, share);

  seen_normal = mat3(view) * mix(normal, mat3(turn) * normal, share);
  texel = uv;
  seen_tint = tint;
  gl_Position = projection * view * vec4(turned, 1.0);
}
