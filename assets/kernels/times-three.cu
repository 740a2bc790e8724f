/// 512 numbers times 3
/// A kernel is a function that many threads run at once. Each thread knows its own number, threadIdx.x, and looks
/// after one element. Here one block has 512 threads.
/// Try: make the block 256 threads, and see in Launch which elements are left.
//> scale --grid 1 --block 512 --verify scale
//> scale in=random:512 out=zeros:512 factor=3

__global__ void scale(const float* in, float* out,
                      float factor) {
  int i = threadIdx.x;
  out[i] = in[i] * factor;
}
