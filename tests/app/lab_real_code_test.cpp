#include "app/lab/array_files.h"
#include "app/lab/host_code.h"
#include "app/scene/files/files.h"
#include "app/scene/files/npy.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "tests/support/lab.h"
#include "tests/support/scenes.h"

// Sources as people write them. The command runs them on a GPU if there is one.
namespace phasor::lab {
namespace {

class RealCode : public Lab {
 protected:
  // Returns one of the arrays that it saves.
  Array result_of(const std::string& text, Strings arguments, const std::string& array = "arg0",
                  const std::string& file = "k.cu") {
    io::write_file(folder / file, text);
    arguments.insert(arguments.begin(), {folder / file, "--out", folder / "out"});
    const Finished run = kernel_command(arguments);
    EXPECT_EQ(run.status, 0) << run.text;
    return lab::parse_npy(test::contents_of(folder / ("out/" + array + ".npy")));
  }

  static std::string host_launch(const std::string& text) {
    const Program program = compile_text(text);
    if (!program.compiled) return program.messages.at(0).text;
    const Kernel& kernel = first_kernel(program, text);
    return settings_text(kernel, completed({}, kernel));
  }
};

TEST_F(RealCode, AConstantHasTheValuesOfMainOrOfItsOwnControl) {
  const std::string text = R"(__constant__ float taps[3];
__global__ void blur(const float* in, float* out) { int i = threadIdx.x + 1; out[i] = taps[0] * in[i - 1] + taps[1] * in[i] + taps[2] * in[i + 1]; }
int main() { float t[3] = {0.25f, 0.5f, 0.25f}; cudaMemcpyToSymbol(taps, t, sizeof t); })";
  Strings arguments{"--block", "8", "--grid", "1", "--arg", "range:10", "--arg", "zeros:10"};
  EXPECT_EQ(result_of(text, arguments, "arg1").at(5), 5);
  arguments.insert(arguments.end(), {"--arg", "taps=1,0,-2"});
  EXPECT_EQ(result_of(text, arguments, "arg1").at(5), 4 - 12);
}

TEST_F(RealCode, ATemplateHasTheArgumentsAndTheLaunchOfMain) {
  const std::string text =
      R"(template <int TILE> __global__ void fill(float* out) { out[blockIdx.x * TILE + threadIdx.x] = TILE; }
int main() { float* d; cudaMalloc(&d, 4096); fill<32><<<32, 32>>>(d); })";
  for (const auto& [arguments, count] :
       {std::pair(Strings{}, 1024U), {{"--arg", "zeros:1024"}, 1024}, {{"--arg", "zeros:2048"}, 2048}}) {
    const Array out = result_of(text, arguments);
    EXPECT_EQ(out.count(), count);
    EXPECT_EQ(out.at(count - 1), 32);
  }
  EXPECT_EQ(result_of(text, {"--name", "fill<8>", "--block", "8", "--arg", "zeros:16"}).at(15), 8);
}

TEST_F(RealCode, TheToolkitsHeadersAreRead) {
  EXPECT_EQ(result_of(R"(#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void mirror(float* a) { __shared__ float s[256]; s[threadIdx.x] = a[threadIdx.x]; cg::this_thread_block().sync(); a[threadIdx.x] = s[255 - threadIdx.x]; })",
                      {"--arg", "range:256"})
                .at(0),
            255);
  // A half has 11 bits, and a tie goes to the even number.
  EXPECT_EQ(result_of("#include <cuda_fp16.h>\n__global__ void round_trip(float* a) { a[threadIdx.x] = "
                      "__half2float(__float2half(a[threadIdx.x])); }",
                      {"--block", "2", "--arg", "[2049, 2051]"})
                .text(1),
            "2052");
  const Array dice = result_of(R"(#include <curand_kernel.h>
__global__ void dice(float* a) { curandState s; curand_init(7, threadIdx.x, 0, &s); a[threadIdx.x] = curand_uniform(&s); })",
                               {"--arg", "zeros:256"});
  double sum = 0;
  for (std::size_t i = 0; i < 256; ++i) sum += static_cast<double>(dice.at(i));
  EXPECT_NEAR(sum / 256, 0.5, 3 / std::sqrt(12.0 * 256));
}

TEST_F(RealCode, AKernelMayWaitForItsWholeGrid) {
  const std::string text = R"(#include <cooperative_groups.h>
__global__ void mirror(int* a, int n) {
  auto grid = cooperative_groups::this_grid();
  int own = a[n - 1 - grid.thread_rank()];
  grid.sync();
  a[grid.thread_rank()] = own;
}
int main() {
  int n = 64 * 100, *a;
  cudaMallocManaged(&a, n * sizeof(int));
  for (int i = 0; i < n; ++i) a[i] = i;
  void* arguments[] = {&a, (void*)&n};
  cudaLaunchCooperativeKernel((void*)mirror, dim3(100), dim3(64), arguments);
})";
  const Array out = result_of(text, {});
  ASSERT_EQ(out.count(), 6400U);
  for (std::size_t i = 0; i < out.count(); ++i) ASSERT_EQ(out.at(i), 6399 - i);
}

TEST_F(RealCode, ComplexHalfAndRecordFilesLoad) {
  io::write_file(folder / "z.npy", io::to_npy(std::vector<std::complex<float>>{{1, 2}, {0, 3}}, {2}));
  const std::string squares =
      "#include <cuComplex.h>\n__global__ void square(cuFloatComplex* z) { z[threadIdx.x] = cuCmulf(z[threadIdx.x], "
      "z[threadIdx.x]); }";
  const Array z = result_of(squares, {"--block", "2", "--arg", folder / "z.npy"});
  EXPECT_EQ(z.text(0) + z.text(1) + z.text(2), "-34-9");
  io::write_file(folder / "real.cu", "__global__ void k(float* a) {}");
  EXPECT_TRUE(kernel_command({folder / "real.cu", "--arg", folder / "z.npy"}).says("a complex array suits float2*"));

  const std::vector<std::uint16_t> halves{0x3c00, 0xc100};  // 1 and -2.5
  io::write_file(folder / "h.npy", io::to_npy("'<f2'", {2}, std::as_bytes(std::span(halves))));
  const Array h = result_of("#include <cuda_fp16.h>\n__global__ void k(half* h) { h[threadIdx.x] += h[threadIdx.x]; }",
                            {"--block", "2", "--arg", folder / "h.npy"});
  EXPECT_EQ(h.element, (Element{'f', 2}));
  EXPECT_EQ(h.at(1), -5);

  const std::string bodies =
      "struct Body { char kind; double mass; };\n__global__ void k(Body* b) { b[threadIdx.x].mass += "
      "b[threadIdx.x].kind; }";
  EXPECT_EQ(result_of(bodies, {"--block", "2", "--arg", "[1, 0.5, 2, 0.25]"}).text(1), "(2, 2.25)");
  EXPECT_EQ(result_of(bodies, {"--block", "2", "--arg", folder / "out/arg0.npy"}).text(1), "(2, 4.25)");
}

TEST_F(RealCode, AStructHasAValueForEachMemberAndATextureAnArray) {
  const std::string line =
      "struct Line { float slope, offset; };\n__global__ void apply(float* a, Line l) { a[threadIdx.x] = l.slope * "
      "a[threadIdx.x] + l.offset; }";
  for (const Strings& values : {Strings{"2,0.5"}, {"2", "0.5"}, {"l.offset=0.5", "l.slope=2"}, {"l={2, 0.5}"}}) {
    Strings arguments{"--arg", "range:256"};
    for (const std::string& value : values) arguments.insert(arguments.end(), {"--arg", value});
    EXPECT_EQ(result_of(line, arguments).at(10), 20.5) << values[0];
  }
  EXPECT_EQ(result_of("__global__ void sample(float* out, cudaTextureObject_t t) { out[threadIdx.x] = "
                      "tex1Dfetch<float>(t, threadIdx.x); }",
                      {"--arg", "zeros:256", "--arg", "range:256"})
                .at(200),
            200);
  EXPECT_EQ(
      result_of("__device__ int total = 4;\n__global__ void k() { atomicAdd(&total, 1); }", {"--block", "6"}, "total")
          .at(0),
      10);
}

TEST_F(RealCode, TypesThatOnlyTheHostUsesAreLeftOut) {
  EXPECT_EQ(signatures(R"(#include <vector>
struct Job { std::vector<float> values; };   // only main() uses it
static std::vector<Job> jobs;
class Point {
 public:
  float x;
  Point(std::istream& in);
  __device__ float twice() const { return 2 * x; }
  void print() const { std::cout << x; }
};
Point::Point(std::istream& in) { in >> x; }
std::ostream& operator<<(std::ostream& out, const Point& p) { return out << p.x; }
__global__ void twice(Point* a) { a[threadIdx.x].x = a[threadIdx.x].twice(); }
int main() { Job j; })"),
            Strings{"twice(Point* a)"});
  // A mistake in a type that the kernel needs is still named.
  EXPECT_EQ(signatures("struct P {\n  flaot x;\n};\n__global__ void k(P* p) { p->x = 1; }").at(0),
            "2: error: identifier \"flaot\" is undefined");
}

TEST_F(RealCode, HeadersBesideTheFileAreReadAndTheirMistakesNamed) {
  io::write_file(folder / "parts/all.cuh",
                 "#pragma once\r\n#include <iostream>\r\n#include \"size.h\"\r\nvoid greet() { std::cout << 1; "
                 "}\r\n__device__ int f(int x) { return x * SIZE; }\r\n");
  io::write_file(folder / "parts/size.h", "\xEF\xBB\xBF#include \"all.cuh\"\n#define SIZE 12\n");
  const std::string text =
      "#include \"parts\\all.cuh\"\n__global__ void k(int* a) { a[threadIdx.x] = f(threadIdx.x); }\n"
      "int main() { int* a; cudaMalloc(&a, SIZE * sizeof(int)); k<<<1, SIZE>>>(a); }";
  EXPECT_EQ(result_of(text, {}).at(11), 132);
  EXPECT_TRUE(kernel_command({folder / "k.cu", "--arg", "zeros:11", "--grid", "1"})
                  .says("k.cu:2: The kernel wrote past the end"));
  io::write_file(folder / "parts/size.h", "\n");
  EXPECT_TRUE(
      kernel_command({folder / "k.cu"}).says("k.cu:1: error: parts/all.cuh:5: identifier \"SIZE\" is undefined"));
}

TEST_F(RealCode, AScriptGivesUpItsKernelsWithItsOwnLines) {
  const std::string script =
      "import pycuda.autoinit\nfrom pycuda.compiler import SourceModule\nm = SourceModule(\"\"\"\n"
      "__global__ void twice(float* a) { a[threadIdx.x] *= 2; }\n\"\"\")\n";
  EXPECT_EQ(result_of(script, {"--arg", "range:256"}, "arg0", "k.py").at(21), 42);
  EXPECT_TRUE(kernel_command({folder / "k.py", "--arg", "range:9"}).says("k.py:4: The kernel read past the end"));
  EXPECT_EQ(
      signatures("import cupy\n# it's a __global__ kernel;\ncode = ('__global__ void k() {\\n'\n  'oops; }')\n").at(0),
      "4: error: identifier \"oops\" is undefined");
  EXPECT_EQ(signatures("import cupy\na = r'''extern \"C\" __global__ void k(int a) {}'''\nb = '''extern \"C\" "
                       "__global__ void k(float b) {}'''\n"),
            (Strings{"k(int a)", "line3::k(float b)"}));
  for (const auto& [before, within, after] : {std::tuple("", "%(N)d %% 7", " % {'N': size}"),
                                              {"", "%d %% %s", " % (size, 7)"},
                                              {"", "{} % {}", ".format(size, 7)"},
                                              {"", "{1} % {0}", ".format(7, size)"},
                                              {"", "SIZE % 7", ".replace('SIZE', str(size))"},
                                              {"Module(", "N % M", ", options=['-DM=7', f'-DN={size}'])"},
                                              {"f", "{size * 1} % 7", ""},
                                              {"", "{N} % 7", ".format(N=size)"},
                                              {"Template(", "${N} % 7", ").substitute(N=size)"}}) {
    const bool doubles = *within == '{';
    const std::string text =
        fmt::format("import pycuda\nsize = 3 * 4\nt = {}'''__global__ void k(int* a) {}\n *a = {}; {}'''{}\n", before,
                    doubles ? "{{" : "{", within, doubles ? "}}" : "}", after);
    EXPECT_EQ(run_text(text).arguments.at(0).at(0), 5) << text;
  }
  EXPECT_EQ(signatures("/* Try it with\nimport pycuda\n*/\n__global__ void k() {}"), Strings{"k()"});
  const Kernel kernel = compile_text(script).kernels.at(0);
  const std::string saved = with_settings(script, kernel, {.block = "4"});
  EXPECT_EQ(saved, script + "\n# //> twice --block 4\n");
  EXPECT_EQ(written_settings(saved, kernel).block, "4");
}

TEST_F(RealCode, AScriptMayBuildItsKernelFromPieces) {
  // In each, line 5 reads a[N], and N is 7.
  for (const std::string pieces :
       {"n = 7; m = 1\ns = '''__global__ void k(int* a) {\n\n *a = a[''' + str(n * m) + ''']; }'''",
        "n: int = 7\ns = '__global__ void k(int* a) {\\n'\n\ns += f' *a = a[{n}]; }}'",
        "s = '\\n'.join([\n'__global__ void k(int* a) {',  # it's short\n'int n = 7;',\n'*a = a[n];', '}'])",
        "s = ('__global__ void k(int* a) {\\n'\n  # a remark\n\n '*a = a[%d]; }') % 7",
        "def build(n):\n  return dedent(f'''\n  {start}__global__ void k(int* a) {{\n *a = a[up({n})]; }}''')\n"
        "start = '__device__ int up(int x) { return x + 1; }\\n'\ns = build(6)",
        "class Maker:\n  SIZE = 3\n  def __init__(self, more):\n    SourceModule('__global__ void k(int* a) { *a = "
        "a[%(n)d]; }' % {'n': self.SIZE + more})\nMaker(4)"}) {
    const Outcome outcome = run_text("import pycuda\n" + pieces + "\nSourceModule(s)\n# //> k --block 1 a=[1]\n");
    EXPECT_NE(outcome.failure.find("at a[7]; its last element is a[0]. That was at line 5"), kNotFound)
        << pieces << outcome.failure;
  }
  EXPECT_EQ(signatures("import pycuda\ns = f'''__global__ void k(int* a) {{\n *a = {asked()};\n}}'''").at(0),
            "3: warning: the lab cannot tell a value that the script puts in here, and takes 32");
  io::write_file(folder / "own.cu", "__global__ void k(int* a) { *a = 9; }");
  EXPECT_EQ(
      result_of("import pycuda\nwith open('own.cu') as file:\n  SourceModule(file.read())", {}, "arg0", "k.py").at(0),
      9);
}

TEST_F(RealCode, ACurandStateIsReadyAndARecordIsReadByItsNames) {
  const Array draws = result_of(
      "#include <curand_kernel.h>\n__global__ void k(float* out, curandState* states) { out[threadIdx.x] = "
      "curand_uniform(states + threadIdx.x); }",
      {});
  long double sum = 0;
  for (std::size_t i = 0; i < 256; ++i) sum += draws.at(i);
  EXPECT_NEAR(static_cast<double>(sum / 256), 0.5, 0.06);  // three standard errors
  result_of("struct P { float v[2]; int id; };\n__global__ void k(P* p) { *p = {{1, 2}, 3}; }",
            {"--block", "1", "--arg", "zeros:1"});
  std::filesystem::copy(folder / "out/arg0.npy", folder / "p.npy");
  EXPECT_EQ(result_of("struct P { int id; float v[2]; };\n__global__ void k(int* a, P* p) { *a = 100 * p->id + 10 * "
                      "p->v[0] + p->v[1]; }",
                      {"--block", "1", "--grid", "1", "--arg", "zeros:1", "--arg", folder / "p.npy"})
                .at(0),
            312);
  EXPECT_EQ(result_of("#include <thrust/complex.h>\n__global__ void k(float* a) { *a = "
                      "thrust::abs(thrust::complex<float>(3, 4)); }",
                      {"--block", "1", "--arg", "zeros:1"})
                .at(0),
            5);
}

TEST_F(RealCode, WhereMainLaunchesWithConstantsThoseAreTheLaunch) {
  const std::string add = "__global__ void add(const float* a, float* b, int n) {}\n";
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {add + R"(#define N (1 << 10)
#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)
int up(int a, int b) { return a % b != 0 ? a / b + 1 : a / b; }
int main(int argc, char** argv) {
  int n = N - 24, threads = 128;
  if (argc > 1) n = atoi(argv[1]);
  size_t bytes = n * sizeof(float);
  float *h = (float*)malloc(bytes), *a, *b;
  for (int i = 0; i < n; ++i) h[i] = i;
  CHECK(cudaMalloc((void**)&a, bytes)); CHECK(cudaMalloc(&b, bytes));
  cudaMemcpy(a, h, bytes, cudaMemcpyHostToDevice);
  add << <up(n, threads), threads, 4 * threads >> > (a, b + 2, n);
})",
            "add --grid 8 --block 128 --shared 512 a=range:1000 b=zeros:1000,at=2 n=1000"},
           {add + R"(void run(const float* from, unsigned size) {
  float* a = 0; cudaMalloc(&a, size * sizeof(*a)); cudaMemcpy(a, from, size * 4, cudaMemcpyHostToDevice);
  thrust::device_vector<float> b(size, 1.0f);
  add<<<1, size>>>(a, thrust::raw_pointer_cast(b.data()), b.size());
}
int main() { const float given[] = {1.5f, -2e-1, .25}; run(given, sizeof(given) / sizeof(given[0])); })",
            "add --grid 1 --block 3 a=[1.5,-0.2,0.25] b=ones:3 n=3"},
           {R"(typedef struct { int width; float* elements; } Matrix;
template <class T, int kSide> __global__ void turn(Matrix m, T* out) { out[blockIdx.y] = 0; }
template <class T> void run(T* out) {
  constexpr int side = 8;
  Matrix m; m.width = 3 * side;
  cudaMallocManaged(&m.elements, m.width * 16 * sizeof(float));
  for (int i = 0; i < 384; ++i) m.elements[i] = rand();
  dim3 block(side, side), grid; grid.x = ceil(m.width / 8.0); grid.y = 2;
  turn<T, side><<<grid, block>>>(m, out);
}
int main() { double* out; cudaMalloc(&out, 16); run(out); })",
            "turn<double, 8> --grid 3,2 --block 8,8 m.width=24 m.elements=random:24x16 out=zeros:2"},
           {"template <class T> __global__ void k(T* a) {}\nint main() { unsigned* a; cudaMalloc(&a, 8); k<<<1, "
            "2>>>(a); }",
            "k<unsigned int> --grid 1 --block 2 a=zeros:2"},
           {add + "int main() { float* a; cudaMalloc(&a, 1L << 32); add<<<1 << 20, 512>>>(a, a, 1 << 30); }",
            "add --grid auto --block 512 a=random:512 b=zeros:512 n=512"},
           {"import numpy as np, pycuda.driver as drv\nm = SourceModule('''" + add +
                "''')\nn, each = 400, 64\n"
                "a = np.random.randn(n).astype(np.float32)\nb = np.zeros_like(a)\nf = m.get_function('add')\n"
                "f(drv.In(a), drv.Out(b), np.int32(n),\n  block=(each, 1, 1), grid=(n // each + 1, 1))\n",
            "add --grid 7 --block 64 a=random:400 b=zeros:400 n=400"},
           {"import cupy as cp\nk = cp.RawKernel(r'''" + add + R"(''', 'add')
def blocks_for(n, each: int = 32) -> int:
    if n == 0:
        return 1
    size = n + each - 1
    return size // each
def main(scale=1):
    size = 100 * scale
    def go(first, second):
        k((blocks_for(size, each=16),), (16,), (first, second, size))
    go(cp.ones(size), cp.zeros(size))
main(3)
)",
            "add --grid 19 --block 16 a=ones:300 b=zeros:300 n=300"},
           {R"(struct P { float a; int n; };
__constant__ int table[2][3], taps[4];
__constant__ float mean[2];
template <int N> __global__ void k(const P* p, P q, int* out, float scale = 2.5f) {}
template <> __global__ void k<7>(const P* p, P q, int* out, float scale) { *out = table[1][1] + taps[*out] + mean[1]; }
int main() {
  enum { kSmall = 6, kLarge };
  int rows[2][3] = {{1, 2}, {4, 5, 6}}, last[] = {8, 9}, *out; float same[2];
  for (int i = 0; i < 2; ++i) same[i] = 1.0f / 4;
  cudaMemcpyToSymbol(table, rows, 24); cudaMemcpyToSymbol(taps, last, 8, 8); cudaMemcpyToSymbol(mean, same, 8);
  P own, *p; own.n = 3; own.a = 0.5f;
  cudaMalloc(&p, sizeof(P)); cudaMemcpy(p, &own, sizeof own, cudaMemcpyHostToDevice); cudaMalloc(&out, 4);
  P q = {.a = 1, .n = 2};
  switch (own.n) { case 2: k<kSmall><<<2, 2>>>(p, q, out); break; case 3: k<kLarge><<<1, 3>>>(p, q, out); break; }
})",
            "k<7> --grid 1 --block 3 p=[0.5,3] q.a=1 q.n=2 out=zeros:1 scale=2.5 table=[1,2,0,4,5,6] taps=[0,0,8,9] "
            "mean=[0.25,0.25]"},
           {"import pycuda\nSourceModule('" + add.substr(0, add.size() - 1) +
                "')\nm = SourceModule('''__constant__ int c[2];\n" +
                R"(__global__ void add(float* a) { extern __shared__ float s[]; *a = c[1] + *s; }''')
memcpy = drv.memcpy_htod(m.get_global('c')[0], np.array([4, 5]))
for n in [96, 1000]:
    a = np.zeros(n if n < 99 else 5)
    m.get_function('add').prepared_call((3, 1), (32, 1, 1), drv.mem_alloc(a.size * a.itemsize), shared_size=32 * a.itemsize)
)",
            "line3::add --grid 3 --block 32 --shared 128 a=zeros:96 c=[4,5]"},
           {R"(%%writefile count.cu
template <class T> __global__ void k(char* text, T* out, char wanted) { extern __shared__ int s[]; *out = s[0]; }
int main() {
  char h[] = "a\n\\", *d; cudaMalloc(&d, 3); cudaMemcpy(d, h, 3, cudaMemcpyHostToDevice);
  std::vector<int, Managed<int>> out(2);
  k<<<cuda::ceil_div(5, 2), 2>>>(d, out.data(), '\t');
})",
            "k<int> --grid 3 --block 2 --shared 0 text=[97,10,92] out=zeros:2 wanted=9"},
           {"import cupy as cp\nk = cp.RawKernel(r'''extern \"C\" " + add +
                "''', 'add')\na = cp.arange(25, dtype=cp.float32)\n"
                "k((5,), (5,), (a, cp.zeros((5, 5)), a.size))\n",
            "add --grid 5 --block 5 a=range:25 b=zeros:5x5 n=25"}})
    EXPECT_EQ(host_launch(text), expected);
}

TEST_F(RealCode, WhereTheLabCannotLaunchAsMainWouldItSaysSo) {
  for (const auto& [launch, told] :
       {std::pair("<<<1, dim3(64, 64)>>>(a, b)", "2: warning: the host code gives this kernel a block of 4096 threads"),
        {"<<<100 / 256, 256>>>(a, b)", "2: warning: the host code gives this kernel a grid of 0 blocks"},
        {"<<<1, 4, 1 << 16>>>(a, b)", "2: warning: the host code gives this kernel 65536 bytes of shared memory"},
        {"<<<1, 4>>>(a, a)", "2: note: the host code passes one array as both in and out"},
        {"<<<1, 4>>>(a, huge)", "2: note: the host code's arrays have 1024 MB"},
        {"<<<1, 4>>>(a, b)", "k(int* in, int* out)"}}) {
    const Strings said =
        signatures(fmt::format("\n__global__ void k(int* in, int* out) {{}}\nint main() {{ int *a, *b, *huge; "
                               "cudaMalloc(&a, 16); cudaMalloc(&b, 16); cudaMalloc(&huge, 1 << 30); k{}; }}",
                               launch));
    EXPECT_TRUE(said.at(0).starts_with(told)) << said[0];
  }
  EXPECT_EQ(
      signatures("__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }"),
      (Strings{"2: warning: parent is left out, since the lab cannot run a kernel that launches another", "child()"}));
}

TEST_F(RealCode, AnArrayOfNoGivenSizeGrowsToFitUnlessItIsOnlyJustOverrun) {
  const std::string grey =
      "__global__ void k(const int* rgb, int* grey, int n) { int i = threadIdx.x; if (i < n) grey[i] = rgb[3 * i] + "
      "rgb[3 * i + 2]; }";
  const Array colours = result_of(grey, {});
  EXPECT_EQ(colours.count(), 768U);
  EXPECT_EQ(result_of(grey, {}, "arg1").at(255), colours.at(765) + colours.at(767));
  EXPECT_EQ(kernel_command({folder / "k.cu", "--arg", "rgb=ones:256"}).status, 1);
  Bench bench;
  bench.run_source(grey);
  EXPECT_EQ(bench.problem(), "");
  EXPECT_EQ(bench.settings().values.at("rgb"), "random:768");
  EXPECT_EQ(bench.source_to_save(), grey);
  bench.run_source("__global__ void k(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x + 1]; }");
  EXPECT_NE(bench.problem().find("at in[256]; its last element is in[255]"), kNotFound) << bench.problem();
  EXPECT_NE(bench.problem().find("only guessed the size of in"), kNotFound);
}

TEST_F(RealCode, AMistakeWhileAHeadersCodeRunsIsNamedByItsOwnLine) {
  io::write_file(folder / "next.cuh", "\n\n\n__device__ int next(const int* a, int i) { return a[i + 1]; }\n");
  io::write_file(
      folder / "k.cu",
      "\n#include \"next.cuh\"\n__global__ void k(int* a, int* b) { b[threadIdx.x] = next(a, threadIdx.x); }");
  const Finished run = kernel_command({folder / "k.cu", "--arg", "range:256", "--arg", "zeros:256"});
  EXPECT_TRUE(run.says("k.cu:2: The kernel read past") && run.says("at line 4 of next.cuh, in block 0, thread 255"))
      << run.text;
}

TEST_F(RealCode, NoBreakSpacesFromAWebPageAreSpacesButInAString) {
  std::string text;
  for (const char letter : std::string("//> k n=7\n__global__ void k(int n) {\n  printf(\"%d %d\", n, blockDim.x); "
                                       "}\nint main() { int b = 1; k<<<1, b>>>(0); }"))
    text += letter == ' ' ? "\u00a0" : std::string(1, letter);
  EXPECT_EQ(run_text(text).printed, "7\u00a01");
  EXPECT_THROW(gather_source(text + '\0'), InputError);
}

TEST_F(RealCode, HostCodeThatNeverEndsOrIsCutShortIsReadAllTheSame) {
  const std::string text =
      "#define A A B B\n#define B A A\n__global__ void k(int* a) {}\nint f(int x) { return f(x) + f(x) + f(x) + f(x) + "
      "f(x) + f(x); }\n"
      "int main() { int n = 1; while (n > 0) n += 1; A; k<<<f(1), 4>>>(0); " +
      std::string(3000, '(');
  EXPECT_EQ(signatures(text), Strings{"k(int* a)"});
}

TEST_F(RealCode, TheHostPagesProgramCompiles) {
  if (!test::kOnLinux) GTEST_SKIP() << "needs nvcc";
  const std::string text = sample("kernels/language.cu");
  const Program program = compile_text(text);
  for (const char* name : {"structs", "points"}) {
    const Kernel& kernel = *program.find_kernel(name);
    const Settings settings = completed(written_settings(text, kernel), kernel);
    io::write_file(folder / "host.cu", cuda_host_code(program, kernel, settings, make_launch(kernel, settings, {})));
    const std::filesystem::path tools = PHASOR_CUDA_TOOLS;
    test::Process nvcc({tools / "nvcc", "-ccbin", tools / "g++", "-ptx", "-arch=compute_90", folder / "host.cu", "-o",
                        folder / "host.ptx"});
    EXPECT_EQ(nvcc.wait(), 0) << nvcc.err();
  }
}

}  // namespace
}  // namespace phasor::lab
