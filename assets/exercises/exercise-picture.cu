/// 3. Rows and columns
/// Turn a picture upside down. It is stored row after row, so the pixel in column x of row y is at y * width + x. Its
/// sides are no multiples of the block's.
/// Try: take the column from threadIdx.x, so that a warp reads along a row.
//> flip --grid 7,4 --block 16,16
//> flip in=range:104x60 out=zeros:104x60
//> flip width=104 height=60
//> flip --verify in_turn --budget sectors=1560

__global__ void flip(const float* in, float* out,
                     int width, int height) {
  // Your code goes here.
}

// The right result, from one thread.
__global__ void in_turn(const float* in, float* out,
                        int width, int height) {
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      out[y * width + x] =
          in[(height - 1 - y) * width + x];
}
