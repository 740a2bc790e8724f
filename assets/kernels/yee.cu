/// A Yee step
/// This is how the Waves tab moves light on by one moment. Each launch reads one array and writes the other, and then
/// the two are swapped, so no thread sees a neighbour half done.
/// Try: make S 0.75. Past 1/√2 the grid cannot keep up with the wave.
//> yee --block 16,16 --steps 2 --swap now,next
//> yee now=zeros:192x192 next=zeros:192x192
//> yee w=192 h=192 step=step --verify yee

// A cell holds Ez in x, Hx in y and Hy in z.
const float S = 0.5f;  // cells moved in a step

__device__ float new_hx(const float3* f, int i, int w) {
  return f[i].y - S * (f[i + w].x - f[i].x);
}

__device__ float new_hy(const float3* f, int i) {
  return f[i].z + S * (f[i + 1].x - f[i].x);
}

__global__ void yee(const float3* now, float3* next,
                    int w, int h, int step) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  int i = y * w + x;
  float3 f = now[i];
  if (x < w - 1 && y < h - 1) {
    f.y = new_hx(now, i, w);
    f.z = new_hy(now, i);
    if (x > 0 && y > 0)  // the walls keep Ez at 0
      f.x += S * (f.z - new_hy(now, i - 1) -
                  f.y + new_hx(now, i - w, w));
  }
  float t = (step - 90) / 40.0f;
  if (x == w / 3 && y == h / 2)
    f.x += sinf(10 * t) * expf(-t * t);
  next[i] = f;
}
