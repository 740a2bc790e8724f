// A unit square, drawn as a strip of four vertices with no buffer.
uniform mat4 to_clip;
out vec2 place;

void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = to_clip * vec4(place, 0.0, 1.0);
}
