// Each instance is one row of the ground, as a strip with no buffer.
uniform highp sampler2D picture;
uniform mat4 to_clip;
uniform vec3 size;  // half the width, half the depth, and the whole height
uniform ivec2 quads;
out vec2 place;
out vec3 position;
out vec3 normal;

vec3 ground(vec2 at) {
  return vec3(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, textureLod(picture, at, 0.0).a - 0.5) * size;
}

void main() {
  vec2 pace = 1.0 / vec2(quads);
  place = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) * pace;
  position = ground(place);
  normal = cross(ground(place + vec2(pace.x, 0.0)) - ground(place - vec2(pace.x, 0.0)),
                 ground(place - vec2(0.0, pace.y)) - ground(place + vec2(0.0, pace.y)));
  gl_Position = to_clip * vec4(position, 1.0);
}
