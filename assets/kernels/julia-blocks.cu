/// Julia, a block for each pixel
/// The simplest picture: the grid is as large as the picture, and each block has one thread. But the GPU runs threads
/// in warps of 32, so 31 of every 32 places are empty.
/// Try: note the warp instructions, or on a GPU the time, and compare the next example's.
//> julia --grid 512,512 --block 1,1 --verify julia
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
  int column = blockIdx.x;
  int row = blockIdx.y;
  float size = 3.2f / width;
  pixels[row * width + column] =
      shade((column - width / 2.0f) * size,
            (height / 2.0f - row) * size, cx, cy);
}
