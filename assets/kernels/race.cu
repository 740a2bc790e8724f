/// A race, and its cure
/// 25,600 threads each add 1 to the same number. Each reads it, adds and writes it back, so most of them overwrite
/// another's work. An atomic does all three at once.
/// Try: choose the kernel count_atomically.
//> count --grid 100 --block 256 --verify count
//> count total=zeros:1

__global__ void count(int* total) {
  total[0] = total[0] + 1;
}

//> count_atomically --grid 100 --block 256
//> count_atomically total=zeros:1 --verify count

__global__ void count_atomically(int* total) {
  atomicAdd(&total[0], 1);
}
