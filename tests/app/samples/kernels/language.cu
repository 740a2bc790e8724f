// Calls, structs, variables and textures.

struct Shape {
  virtual __device__ int area() const = 0;
};
struct Square : Shape {
  int side;
  __device__ Square(int s) : side(s) {}
  __device__ int area() const override { return side * side; }
};
struct Line : Shape {
  __device__ int area() const override { return -1; }
};
struct Pair {
  double wide;
  char narrow;
};

__noinline__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__noinline__ __device__ int chain(int n, const int* above) {
  int own[] = {n, above[0] + above[1]};
  return n == 0 ? own[1] : chain(n - 1, own) + own[n % 2];
}
__noinline__ __device__ Pair halved(Pair p) { return {p.wide / 2, char(p.narrow / 2)}; }
__device__ int (*const table[])(int) = {fibonacci, [](int n) { return 100 * n; }};

//> calls --grid 2 --block 40 in=random:80 out=zeros:80x6
__global__ void calls(const int* in, int* out) {
  int i = blockIdx.x * 40 + threadIdx.x, v = in[i], start[] = {v, 1};
  Square square(v);
  Line line;
  out[i] = (v % 2 ? (Shape*)&square : &line)->area();
  out[80 + i] = table[v % 2](v % 11);
  out[160 + i] = chain(v % 9, start);
  Pair p = halved({v * 3.0, char(-v)});
  out[240 + i] = p.wide * p.narrow;
  int* own = new int[v % 7 + 1];
  for (int k = 0; k <= v % 7; ++k) own[k] = k * v;
  out[320 + i] = own[v % 7];
  delete[] own;
  switch (v % 9) {
    case 0: v += 5;
    case 1: v *= 3; break;
    case 2: v = in[v % 80]; break;
    case 3: return;
    case 4: v = fibonacci(v % 5); break;
    case 5: v -= 9; break;
    case 7: v /= 4;
  }
  out[400 + i] = v;
}

//> prints --grid 1 --block 1 x=-2.5 n=-7
__global__ void prints(float x, int n) {
  const char* words[] = {"zero", "one"};
  printf("%d %5u %-4x| %03o %c %hd %lld %llu %% %s|%6.2s\n", n, 7, 255, 8, 'a' - n, 70000, n * (1LL << 40), ~0ULL, words[n & 1], words[0]);
  printf("%f %.2lf %e %g %+08.3f %G %*d\n", x, 1 / 3.0, x * 1e10, 1e-5, x, 1e20, 4, 2);
}

struct Matrix {
  int width;
  float* elements;
};
struct Body {
  float3 place;
  double mass;
  short kind;
};
struct Tuning {
  float gain;
  int taps[3];
  const float* offsets;
};
__constant__ Tuning tuning;
__constant__ float scales[2] = {0.5f, 4};
__device__ int counter = 5;
static __managed__ float last[4];

//> structs --grid 1 --block 16 in.width=4 in.elements=random:20,at=2 out.width=4 out.elements=zeros:16
//> structs bodies=random:16 rows=range:4x4 tuning.gain=1.5 tuning.taps=[3,2,1] tuning.offsets=range:16
__global__ void structs(const Matrix in, Matrix out, Body* bodies, float (*rows)[4]) {
  int t = threadIdx.x;
  out.elements[t] = in.elements[t - in.width / 2] * tuning.gain * tuning.taps[t % 3] + tuning.offsets[t] * scales[t % 2];
  bodies[t].mass += bodies[t].place.z * bodies[t].kind;
  rows[t / out.width][t % 4] *= 2;
  atomicAdd(&counter, t);
  if (t < 4) last[t] = out.elements[t];
}

//> fetches --grid 1 --block 64 t=random:50 out=zeros:64
__global__ void fetches(cudaTextureObject_t t, float2* out) { out[threadIdx.x] = tex1Dfetch<float2>(t, threadIdx.x - 5); }

//> points --grid 1 --block 256 clamped=random:7x5 wrapped=random:7x5,normalized,wrap
//> points mirrored=random:9,normalized,mirror bordered=random:4x3x5,border out=zeros:256x4
__global__ void points(cudaTextureObject_t clamped, cudaTextureObject_t wrapped, cudaTextureObject_t mirrored,
                       cudaTextureObject_t bordered, float* out) {
  int t = threadIdx.x;
  float x = t % 16 * 0.77f - 2.1f, y = t / 16 * 0.53f - 1.3f;
  out[t] = tex2D<uchar4>(clamped, x, y).z;
  out[256 + t] = tex2D<float>(wrapped, x / 3, y / 3);
  out[512 + t] = tex1D<int>(mirrored, x * y / 9);
  out[768 + t] = tex3D<float>(bordered, x / 2, y / 2, t % 7 - 0.5f);
}

//> about_filters --grid 1 --block 256 line=random:9,linear plane=random:7x5,linear,normalized,wrap out=zeros:256x2
__global__ void about_filters(cudaTextureObject_t line, cudaTextureObject_t plane, float* out) {
  int t = threadIdx.x;
  out[t] = 1 + tex1D<float>(line, t * 0.0431f - 1);
  out[256 + t] = 1 + tex2D<float>(plane, t % 16 * 0.177f - 0.6f, t / 16 * 0.093f);
}
