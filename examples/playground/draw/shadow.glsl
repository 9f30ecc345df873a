// Records how far each prop is from the sun.
uniform vec3 place, size;
uniform vec4 rotation;

#ifdef VERTEX
vec4 position(mat4 unused, vec4 vertex) {
  return vec4(onShadowMap(place + rotate(rotation, vertex.xyz * size)), 1.0);
}
#endif
