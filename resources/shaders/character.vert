uniform mat4 projection;
uniform mat4 view;
uniform mat4 moves[5];  // of the neck, the head, the eyes and the jaw

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 tint;
in vec4 shares;  // of the first four bones in this vertex
in float last_share;

out vec3 seen_normal;
out vec2 texel;
out vec4 seen_tint;

void main()
{
  mat4 skin = mat4(1.0 - dot(shares, vec4(1.0)) - last_share)
            + moves[0] * shares.x + moves[1] * shares.y + moves[2] * shares.z + moves[3] * shares.w
            + moves[4] * last_share;

  seen_normal = mat3(view) * (mat3(skin) * normal);
  texel = uv;
  seen_tint = tint;
  gl_Position = projection * (view * (skin * vec4(position, 1.0)));
}
