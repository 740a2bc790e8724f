/// Julia, a thread for each pixel
/// Now each block is a tile of 16 × 16 pixels, so its warps are full. The picture is the same, and comes much sooner.
/// Try: slide cx and cy, or change the colours in make_uchar4.
//> julia --grid auto --block 16,16 --verify julia
//> julia pixels=zeros:512x512 width=512 height=512
//> julia cx=-0.8 cy=0.156

__device__ uchar4 shade(float x, float y,
                        float cx, float cy) {
  int n = 0;
  for (; n < 100 && x * x + y * y < 4; ++n) {
    float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }
  return make_uchar4(n * n / 40, 2 * n, 50 + 2 * n, 255);
}

__global__ void julia(uchar4* pixels, int width,
                      int height, float cx, float cy) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= width || row >= height) return;
  float size = 3.2f / width;
  pixels[row * width + column] =
      shade((column - width / 2.0f) * size,
            (height / 2.0f - row) * size, cx, cy);
}
