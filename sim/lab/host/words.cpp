#include "sim/lab/host/words.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/source/tokens.h"

namespace phasor::lab::host {
namespace {

using List = std::vector<std::string>;

constexpr std::size_t kMostExpanded = 500'000;
constexpr std::size_t kDeepestMacro = 64;

void append(List& words, const Token& token, const char*& last_end) {
  constexpr std::string_view kLongSigns = " << <<< <= >= == != && || -> :: ++ -- += -= *= /= <<= ## ** ";
  const bool touches = std::exchange(last_end, std::to_address(token.text.end())) == token.text.data();
  if (token.kind == Token::Kind::comment || token.text == "\\") return;
  if (token.kind == Token::Kind::sign && !words.empty()) {
    // Some editors write a launch as << < ... >> >.
    const std::string joined = words.back() + std::string(token.text);
    if ((touches || joined == "<<<") && kLongSigns.find(' ' + joined + ' ') != kNotFound) {
      words.back() = joined;
      return;
    }
  }
  words.emplace_back(token.text);
}

class Preprocessor {
 public:
  explicit Preprocessor(const std::function<bool(Words)>& is_true) : is_true_(is_true) { macros_["__CUDACC__"] = {}; }

  List read(std::string_view source) {
    List all;
    List waiting;
    const char* last_end = nullptr;
    for (const Token& token : tokens_of(source)) {
      if (token.kind == Token::Kind::directive) {
        expand(std::exchange(waiting, {}), all);
        obey(token.text.substr(1));
      } else if (is_active()) {
        append(waiting, token, last_end);
      }
    }
    expand(waiting, all);
    return all;
  }

 private:
  struct Macro {
    std::optional<List> parameters;
    List body;
  };
  enum class Branch { taken, not_yet, past };

  [[nodiscard]] bool is_active() const {
    return std::ranges::all_of(branches_, [](Branch each) { return each == Branch::taken; });
  }

  bool holds(Words condition) {
    List plain;
    for (std::size_t i = 0; i < condition.size(); ++i) {
      if (condition[i] != "defined" || i + 1 == condition.size()) {
        plain.push_back(condition[i]);
        continue;
      }
      const bool bracketed = condition[i + 1] == "(" && i + 2 < condition.size();
      plain.emplace_back(macros_.contains(condition[i + (bracketed ? 2 : 1)]) ? "1" : "0");
      i += bracketed ? 3 : 1;
    }
    List expanded;
    expand(plain, expanded);
    std::ranges::replace_if(expanded, is_name, "0");
    return is_true_(expanded);
  }

  void obey(std::string_view directive) {
    std::string text(directive);
    std::ranges::replace(text, '#', '`');  // or else it would start a directive
    const List words = words_of(text);
    if (words.empty()) return;
    const std::string& order = words[0];
    const Words rest = Words(words).subspan(1);
    const auto branch = [](bool taken) { return taken ? Branch::taken : Branch::not_yet; };
    if (order == "if") branches_.push_back(branch(holds(rest)));
    if (order == "ifdef" || order == "ifndef")
      branches_.push_back(branch(!rest.empty() && macros_.contains(rest[0]) == (order == "ifdef")));
    if (!branches_.empty() && (order == "else" || order == "elif"))
      branches_.back() = branches_.back() == Branch::not_yet ? branch(order == "else" || holds(rest)) : Branch::past;
    if (!branches_.empty() && order == "endif") branches_.pop_back();
    if (rest.empty() || !is_active()) return;
    if (order == "undef") macros_.erase(rest[0]);
    if (order == "define") define(rest, text.find(rest[0] + '(') == text.find(rest[0], text.find("define") + 6));
  }

  void define(Words words, bool takes_arguments) {
    Macro macro;
    Words body = words.subspan(1);
    if (takes_arguments) {
      macro.parameters.emplace();
      for (const Words each : split(inside(body), ","))
        macro.parameters->push_back(each.size() == 1 ? each[0] : "__VA_ARGS__");
      body = body.subspan(bracket_length(body));
    }
    macro.body.assign(body.begin(), body.end());
    macros_[words[0]] = std::move(macro);
  }

  static List substituted(const List& parameters, const List& body, Words call) {
    const std::vector<Words> arguments = split(call, ",");
    List result;
    for (const std::string& word : body) {
      const std::size_t place = std::ranges::find(parameters, word) - parameters.begin();
      if (place == parameters.size()) {
        result.push_back(word);
      } else if (!result.empty() && result.back() == "`") {
        result.back() = "\"\"";
      } else if (place < arguments.size() && result.size() < kMostExpanded) {
        result.insert(result.end(), arguments[place].data(),
                      std::to_address(word == "__VA_ARGS__" ? call.end() : arguments[place].end()));
      }
    }
    return result;
  }

  void expand(Words words, List& out) {
    while (!words.empty() && ++expanded_ < kMostExpanded) {
      const std::string& word = words[0];
      words = words.subspan(1);
      const auto found = macros_.find(word);
      const bool is_macro = found != macros_.end() && !open_.contains(word) && open_.size() < kDeepestMacro;
      const std::optional<List>& parameters = is_macro ? found->second.parameters : std::nullopt;
      if (!is_macro || (parameters && (words.empty() || words[0] != "("))) {
        out.push_back(word);
        continue;
      }
      List body = found->second.body;
      if (parameters) {
        List call;
        expand(inside(words), call);
        body = substituted(*parameters, body, call);
        words = words.subspan(bracket_length(words));
      }
      open_.insert(word);
      expand(body, out);
      open_.erase(word);
    }
  }

  const std::function<bool(Words)>& is_true_;
  std::map<std::string, Macro> macros_;
  std::vector<Branch> branches_;
  std::set<std::string> open_;  // a macro is not expanded within itself
  std::size_t expanded_ = 0;
};

int nesting_of(const std::string& word) {
  if (word == "(" || word == "[" || word == "{") return 1;
  return word == ")" || word == "]" || word == "}" ? -1 : 0;
}

}  // namespace

List preprocess(std::string_view source, const std::function<bool(Words)>& is_true) {
  return Preprocessor(is_true).read(source);
}

List words_of(std::string_view source) {
  List words;
  const char* last_end = nullptr;
  for (const Token& token : tokens_of(source)) append(words, token, last_end);
  return words;
}

bool is_name(const std::string& word) { return is_letter(word[0]); }
bool has(Words words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

std::size_t bracket_length(Words words) {
  const bool is_angled = !words.empty() && words[0] == "<";
  int depth = 0;
  int angles = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    depth += nesting_of(words[i]);
    if (is_angled && depth == 0) angles += (words[i] == "<" ? 1 : 0) - (words[i] == ">" ? 1 : 0);
    if (is_angled && (depth < 0 || words[i] == ";" || words[i] == "&&")) return 0;
    if (depth == 0 && angles == 0) return i + 1;
  }
  return is_angled ? 0 : words.size();
}

Words inside(Words words) {
  const std::size_t length = bracket_length(words);
  return length < 2 ? Words() : words.subspan(1, length - 2);
}

std::vector<Words> split(Words words, std::string_view separator, bool heeds_angles) {
  std::vector<Words> parts;
  for (std::size_t start = 0, at = 0; !words.empty() && at <= words.size();) {
    if (at == words.size() || words[at] == separator) {
      parts.push_back(words.subspan(start, at - start));
      start = ++at;
    } else {
      const bool opens = nesting_of(words[at]) > 0 || (heeds_angles && words[at] == "<");
      at += opens ? std::max<std::size_t>(1, bracket_length(words.subspan(at))) : 1;
    }
  }
  return parts;
}

}  // namespace phasor::lab::host
