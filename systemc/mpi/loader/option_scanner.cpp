#include "mpi/loader/option_scanner.hpp"

#include <algorithm>
#include <utility>

namespace ouro::mpi {
namespace {

int scan_from(int start, const ouro_getopt_call& call) {
    optind = start;
    if (call.style == ouro_getopt_short) return getopt(call.argc, call.argv, call.letters);
    const auto scan = call.style == ouro_getopt_long ? getopt_long : getopt_long_only;
    return scan(call.argc, call.argv, call.letters, call.words, call.word_index);
}

}  // namespace

int OptionScanner::next(const ouro_getopt_call& call) {
    static const OptionScanner* last_user = nullptr;
    const bool was_interrupted = std::exchange(last_user, this) != this;
    const bool starts_anew = starts_.empty() || *call.next < next_ || std::ssize(unscanned_) != call.argc;
    if (starts_anew) {
        unscanned_.assign(call.argv, call.argv + call.argc);
        starts_.clear();
    }
    if (starts_anew || was_interrupted) {
        opterr = 0;
        ouro_getopt_call reset = call;
        reset.argc = 1;
        scan_from(0, reset);
        if (!starts_anew) std::ranges::copy(unscanned_, const_cast<char**>(call.argv));
        for (const int start : starts_) scan_from(start, call);
    }
    opterr = *call.complain;
    const int found = scan_from(starts_.emplace_back(*call.next), call);
    *call.next = next_ = optind;
    *call.letter = optopt;
    *call.argument = optarg;
    if (found == -1) starts_.clear();
    return found;
}

}  // namespace ouro::mpi
