uniform highp sampler2D picture;
uniform vec3 eye;
in vec2 place;
in vec3 position;
in vec3 normal;
out vec4 colour;

void main() {
  vec3 light = normalize(vec3(-0.5, -0.3, 0.8));
  vec3 facing = normalize(normal);
  float diffuse = max(dot(facing, light), 0.0);
  float gleam = pow(max(dot(facing, normalize(light + normalize(eye - position))), 0.0), 40.0);
  // Lifted a little, so that black ground shows its shape too.
  vec3 paint = mix(texture(picture, place).rgb, vec3(1.0), 0.07);
  colour = vec4(paint * (0.4 + 0.7 * diffuse) + 0.22 * gleam, 1.0);
}
