#include "sim/waves3d/sources/guide_mode.h"

#include <Eigen/SparseLU>
#include <random>

// The Yee update of a mode comes to B·h = Q·e and B·e = P·h, where P and Q are
// symmetric. So the modes are the eigenvectors of P·Q, and two of them have e₁·Q·e₂ = 0.
namespace phasor::waves3d {
namespace {

using Sparse = Eigen::SparseMatrix<double>;
using Entries = std::vector<Eigen::Triplet<double>>;
using Eigen::VectorXd;

// For each face or node: the edges round it, with their weights in its difference.
using Stars = std::vector<std::vector<std::pair<int, double>>>;

// The diagonal, less the sum of gain·star·starᵀ/ω.
Sparse half_operator(const GuideSection& section, double GuideSection::Edge::* gain, const Stars& stars,
                     const std::vector<double>& star_gains) {
  Entries entries;
  for (int i = 0; const GuideSection::Edge& edge : section.edges) {
    entries.emplace_back(i, i, section.omega / edge.*gain);
    ++i;
  }
  for (std::size_t n = 0; n < stars.size(); ++n) {
    for (const auto& [row, first] : stars[n]) {
      for (const auto& [column, second] : stars[n])
        entries.emplace_back(row, column, -first * second * star_gains[n] / section.omega);
    }
  }
  Sparse matrix(std::ssize(section.edges), std::ssize(section.edges));
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

class ModeSolver {
 public:
  explicit ModeSolver(const GuideSection& section)
      : section_(section), faces_(section.face_gains.size()), nodes_(section.node_gains.size()) {
    for (int i = 0; const GuideSection::Edge& edge : section.edges) {
      for (const int side : {0, 1}) {
        faces_[edge.faces[side]].emplace_back(i, (1 - 2 * side) * section.courant[3 - section.normal - edge.part]);
        if (edge.nodes[side] >= 0)
          nodes_[edge.nodes[side]].emplace_back(i, (2 * side - 1) * section.courant[edge.part]);
      }
      // Where metal cuts a cell, its gains say nothing of the index.
      if (edge.magnetic_gain <= 1) densest_ = std::max(densest_, 1 / (edge.electric_gain * edge.magnetic_gain));
      ++i;
    }
    densest_ *= section.omega * section.omega;
    q_ = half_operator(section, &GuideSection::Edge::electric_gain, faces_, section.face_gains);
    both_ = half_operator(section, &GuideSection::Edge::magnetic_gain, nodes_, section.node_gains) * q_;
  }

  // By inverse iteration from just above the densest material's B², with a mode or two to spare.
  GuideMode solve() {
    constexpr int kMostRounds = 200;
    Sparse shifted(both_.rows(), both_.cols());
    shifted.setIdentity();
    shifted = shifted * (1.001 * densest_) - both_;
    const Eigen::SparseLU<Sparse> inverse(shifted);
    std::minstd_rand random;  // the same modes every time
    std::vector<VectorXd> basis(std::min<std::size_t>(section_.order + 3, section_.edges.size()),
                                VectorXd(both_.rows()));
    for (VectorXd& each : basis) {
      for (double& value : each) value = static_cast<double>(random() % 1000) - 500;
    }
    for (int round = 1; round <= kMostRounds; ++round) {
      for (std::size_t i = 0; i < basis.size(); ++i) {
        basis[i] = inverse.solve(VectorXd(basis[i]));
        for (const VectorXd& other : std::span(basis).first(i)) basis[i] -= other * other.dot(basis[i]);
        basis[i].normalize();
      }
      if (round % 10 != 0) continue;
      separate(basis);
      if (has_converged()) break;
    }
    choose_polarization();
    return scaled(modes_[section_.order]);
  }

 private:
  struct Guess {
    VectorXd electric;
    VectorXd driven{};  // Q·e
    double sign = 1;    // of e·Q·e, whose size is 1
    double square = 0;  // B²
  };

  void complete(Guess& mode) const {
    mode.driven = q_ * mode.electric;
    const double power = mode.electric.dot(mode.driven);
    mode.sign = std::copysign(1.0, power);
    mode.electric /= std::sqrt(std::abs(power));
    mode.driven /= std::sqrt(std::abs(power));
    mode.square = mode.sign * mode.driven.dot(both_ * mode.electric);
  }

  void mix(Guess& first, Guess& second, double angle) const {
    const VectorXd old = first.electric;
    first.electric = old * std::cos(angle) + second.electric * std::sin(angle);
    second.electric = second.electric * std::cos(angle) - old * std::sin(angle);
    complete(first);
    complete(second);
  }

  // Each of the basis is a mode and some of those before it. But iteration takes too long to part two modes that are
  // nearly alike, so each pair is then turned as Jacobi does.
  void separate(const std::vector<VectorXd>& basis) {
    modes_.clear();
    for (const VectorXd& each : basis) {
      Guess mode{each};
      for (const Guess& other : modes_)
        mode.electric -= other.electric * (other.sign * other.driven.dot(mode.electric));
      complete(mode);
      modes_.push_back(std::move(mode));
    }
    for (std::size_t i = 0; i < modes_.size(); ++i) {
      for (Guess& other : std::span(modes_).first(i)) {
        if (other.sign != modes_[i].sign || std::abs(other.square - modes_[i].square) > 0.1 * densest_) continue;
        const double shared = other.sign * other.driven.dot(both_ * modes_[i].electric);
        mix(other, modes_[i], std::atan2(2 * shared, other.square - modes_[i].square) / 2);
      }
    }
  }

  [[nodiscard]] bool has_converged() const {
    const Guess& mode = modes_[section_.order];
    return (both_ * mode.electric - mode.electric * mode.square).norm() < 1e-7 * densest_ * mode.electric.norm();
  }

  // E along the preferred way, weighted so that an odd mode has some too.
  [[nodiscard]] double lean(const Guess& mode) const {
    double sum = 0;
    for (int i = 0; const GuideSection::Edge& edge : section_.edges) {
      const double off = edge.cell[0] + edge.cell[1] + edge.cell[2];
      sum += mode.electric[i++] * (section_.preferred[edge.part] + 1e-5) * (1 + 1e-5 * off);
    }
    return sum;
  }

  // B times E along the guide, by node.
  [[nodiscard]] VectorXd lengthwise(const Guess& mode) const {
    VectorXd field = VectorXd::Zero(std::ssize(nodes_));
    for (Eigen::Index n = 0; n < field.size(); ++n) {
      for (const auto& [edge, weight] : nodes_[n])
        field[n] += weight * mode.driven[edge] * section_.node_gains[n] / section_.omega;
    }
    return field;
  }

  // Any mixture of two modes of the same speed is a mode too. Where they can be, the first is made TE and the second
  // TM. Otherwise, as in a round or a square guide, the first leans the preferred way.
  void choose_polarization() {
    for (std::size_t i = 1; i < modes_.size(); ++i) {
      Guess& first = modes_[i - 1];
      if (std::abs(first.square - modes_[i].square) >= 1e-3 * densest_ || first.sign != modes_[i].sign) continue;
      const VectorXd a = lengthwise(first);
      const VectorXd b = lengthwise(modes_[i]);
      const double both = a.squaredNorm() + b.squaredNorm();
      const bool has_te = both > 1e-2 * densest_ * first.electric.squaredNorm() &&
                          a.squaredNorm() * b.squaredNorm() - a.dot(b) * a.dot(b) < 1e-4 * both * both;
      mix(first, modes_[i],
          has_te ? std::atan2(-2 * a.dot(b), b.squaredNorm() - a.squaredNorm()) / 2
                 : std::atan2(lean(modes_[i]), lean(first)));
    }
  }

  [[nodiscard]] GuideMode scaled(const Guess& mode) const {
    const double scale = std::copysign(1 / mode.electric.cwiseAbs().maxCoeff(), lean(mode));
    GuideMode result{.square = mode.square, .lengthwise = std::abs(scale) * lengthwise(mode).lpNorm<Eigen::Infinity>()};
    for (const double value : mode.electric) result.electric.push_back(scale * value);
    for (const double value : mode.driven) result.driven.push_back(scale * value);
    return result;
  }

  const GuideSection& section_;
  Stars faces_;
  Stars nodes_;
  double densest_ = 1;
  Sparse q_;
  Sparse both_;
  std::vector<Guess> modes_;
};

}  // namespace

GuideMode solve_mode(const GuideSection& section) { return ModeSolver(section).solve(); }

}  // namespace phasor::waves3d
